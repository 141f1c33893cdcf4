"""Reads a pad's switches, wherever they are wired. A press counts at once, and is then debounced.

`keypad` scans the board's own pins from an interrupt, and an MCP23017 latches a press. So neither
loses one while the loop stands still for a garbage collection.
"""

from __future__ import annotations

import keypad

from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

DEBOUNCE_MS = 25
UNUSED = 255
_SCAN_S = 0.001  # `keypad` would debounce by scanning slowly, which delays every press
_MOST_EVENTS = 64


def ignore(number: int, closed: bool, ticks: int) -> None:
    """An `on_change` that does nothing."""


class Switches:
    """They are numbered in the order of `wiring.switches`."""

    def __init__(self, names: list[str], pins: dict[int, Any]) -> None:
        """`pins` has those that are on the board itself, by their numbers."""
        self.names = names
        self.closed = 0  # a bit for each
        self.expanders: list[tuple[Any, bytearray]] = []  # with the switch on each of its inputs
        self._numbers = bytes(sorted(pins))
        self._keys: Any = pins and keypad.Keys(
            [pins[number] for number in self._numbers],
            value_when_pressed=False,
            interval=_SCAN_S,
            max_events=_MOST_EVENTS,
        )
        self._event = keypad.Event()
        self.on_change: Callable[[int, bool, int], None] = ignore
        self._held_back = 0  # a bit for each that has moved while its contact was settling
        self._changed_at = [-1] * len(names)

    def poll(self, ticks: int) -> bool:
        """Whether any changed. Raises OSError if an expander is silent."""
        before = self.closed
        self.poll_pins(ticks)
        for expander, numbers in self.expanders:
            if expander.poll(ticks, True):
                self.take_levels(expander.held, numbers, ticks)
        return self.closed != before

    def take_levels(self, closed: int, numbers: bytearray, ticks: int) -> None:
        for place in range(len(numbers)):
            number = numbers[place]
            if number != UNUSED and (self.closed >> number ^ closed >> place) & 1:
                self._flip(number, ticks)

    def poll_pins(self, ticks: int) -> None:
        if not self._keys:
            return
        events, event = self._keys.events, self._event
        if events.overflowed:  # start afresh, with an event for each that is still closed
            events.clear()
            self._keys.reset()
            self._held_back = self.closed & sum([1 << number for number in self._numbers])
        while events.get_into(event):
            number = self._numbers[event.key_number]
            self._held_back &= ~(1 << number)
            if event.pressed != self.closed >> number & 1:
                self._move(number, event.timestamp)
        for number in self._numbers if self._held_back else ():
            if self._held_back >> number & 1:
                self._move(number, ticks)

    def _move(self, number: int, ticks: int) -> None:
        since = self._changed_at[number]
        if since >= 0 and ms_between(since, ticks) < DEBOUNCE_MS:
            self._held_back |= 1 << number
        else:
            self._held_back &= ~(1 << number)
            self._changed_at[number] = ticks
            self._flip(number, ticks)

    def _flip(self, number: int, ticks: int) -> None:
        self.closed ^= 1 << number
        self.on_change(number, bool(self.closed >> number & 1), ticks)
