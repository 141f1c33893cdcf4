"""When to collect garbage. A collection stops the loop for some 20 ms.

Left to itself, CircuitPython collects when the heap is full, which is nearly always in the middle
of answering a press. So the loop collects first, between answers: when the heap is low, or once
in each lull if it is half spent, since presses come in bursts.

Asking how much is free takes 6 ms, so it is asked only when a cautious estimate says it is time.
"""

from __future__ import annotations

from bombprop import memory
from bombprop.task import ms_between

# Counted as free, but outside the heap or in gaps too small to use. A large heap has more of both.
_UNUSABLE_BYTES = 8500 if memory.HEAP_IS_SMALL else 50_000
_LOW_BYTES = _UNUSABLE_BYTES * 4 // 3
_HALF_SPENT_BYTES = _UNUSABLE_BYTES * 2
# More than each usually leaves:
_PRESS_BYTES = 1800  # with its release, its lamps and its screen
_MASHED_PRESS_BYTES = 900
_HALF_SECOND_BYTES = 900
_MOST_TRUSTED_BYTES = 4 * _UNUSABLE_BYTES  # it looks again before a wrong estimate matters
_LULL_MS = 1500


class Garbage:
    def __init__(self) -> None:
        self._free_estimate = 0
        self._limit = _LOW_BYTES  # collect if less than this is free
        self._is_low = False
        self._pressed_at = -1  # of the latest press, until the lull after it has been used

    def note_press(self, ticks: int, is_mashed: bool) -> None:
        self._pressed_at = ticks
        self._free_estimate -= _MASHED_PRESS_BYTES if is_mashed else _PRESS_BYTES

    def note_half_second(self, ticks: int) -> None:
        self._free_estimate -= _HALF_SECOND_BYTES
        if self._pressed_at >= 0 and ms_between(self._pressed_at, ticks) >= _LULL_MS:
            self._pressed_at, self._free_estimate, self._limit = -1, 0, _HALF_SPENT_BYTES

    def is_due(self) -> bool:
        return self._free_estimate <= _UNUSABLE_BYTES

    def step(self) -> None:
        """Measures or collects. Each takes long enough for a turn of its own."""
        if self._is_low:
            self._is_low = False
            memory.collect()
            self._free_estimate = _HALF_SPENT_BYTES
        else:
            free = memory.free_bytes()
            self._is_low, self._limit = free < self._limit, _LOW_BYTES
            self._free_estimate = 0 if self._is_low else min(free, _MOST_TRUSTED_BYTES)
