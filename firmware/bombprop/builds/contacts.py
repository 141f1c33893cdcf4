"""Filters the room's contacts, whose long wires pick up spikes from relays and maglocks."""

from __future__ import annotations

from bombprop.task import ms_between

STEADY_MS = 30


class Contacts:
    """A contact counts as closed, or as open again, once every reading for a while has said so."""

    def __init__(self, closed: int = 0) -> None:
        self.closed = closed  # a bit for each
        self.moving = 0  # those that read otherwise. While there are any, read as often as possible
        self._moved_at: dict[int, int] = {}

    def update(self, reading: int, ticks: int) -> int:
        """Takes a bit for each contact that is closed just now. Gives those that have changed."""
        moving = reading ^ self.closed
        changed = number = 0
        while moving >> number:
            if (moving & ~self.moving) >> number & 1:
                self._moved_at[number] = ticks
            elif moving >> number & 1 and ms_between(self._moved_at[number], ticks) >= STEADY_MS:
                changed |= 1 << number
            number += 1
        self.closed ^= changed
        self.moving = moving ^ changed
        return changed
