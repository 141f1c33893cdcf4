"""Empty here. For an RP2040, `flash` writes several hundred of the firmware's names into it.

CircuitPython's table of names grows in blocks, and the last one takes 4 KB. Loading this file at
the start gets that block while the heap still has one. In the middle of a game it may not.
"""
