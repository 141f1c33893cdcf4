"""Asks a panel what it is."""

from __future__ import annotations

from bombprop.builds.case import wiring
from bombprop.builds.case.backplane import Channel
from bombprop.chips.mcp23017 import Expander, pin_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.case.backplane import Backplane

_GPIO = b"\x12"
_OUTPUTS_HIGH = 0x80


def read_identity(backplane: Backplane, slot: int, address: int) -> int:
    """Pulls GPA7 low, to see whether a tag diode takes an input down with it. Raises OSError."""
    i2c, levels = Channel(backplane, slot), bytearray(2)

    def read_with(port_a: int) -> int:
        i2c.writeto(address, _GPIO + bytes([port_a]))
        i2c.writeto_then_readfrom(address, _GPIO, levels)
        return levels[0] | levels[1] << 8

    Expander(i2c, address, 0).set_up()
    fallen = 0
    for _ in range(2):  # noise on the bus can make a read all ones, which would hide the tag
        found = read_with(_OUTPUTS_HIGH) & ~read_with(_OUTPUTS_HIGH ^ 1 << wiring.TAG_PIN)
        fallen |= found & read_with(_OUTPUTS_HIGH)  # a button that closed just then is still down
    tags = [index + 1 for index in range(14) if fallen >> pin_of(index) & 1]
    return address - wiring.EXPANDER_ADDRESS + 8 * (tags[0] if tags else 0)
