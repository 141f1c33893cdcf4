"""A kind of work for the loop, and its clock. `loop/scheduler.py` decides which task runs."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TICKS_MASK = 0x1FFFFFFF  # `ticks_ms` wraps here, first about 65 s after power-on
_LONGEST_AGO_MS = 0x1FFFF000  # 4 s short of that


class Task:
    """`run(ticks)` does one short step, and gives False if it found nothing to do.

    It is tried at least every `longest_wait_ms`, and at most every `rest_ms`.
    """

    def __init__(self, run: Callable[[int], bool], longest_wait_ms: int, rest_ms: int = 0) -> None:
        self.run = run
        self.longest_wait_ms = longest_wait_ms
        self.rest_ms = rest_ms


def ms_between(then: int, now: int) -> int:
    """The time between two readings of `ticks_ms`.

    A task's `now` is read before it runs, so `then` may be newer. That gives 0, and not six days.
    """
    ms = (now - then) & TICKS_MASK
    return ms if ms < _LONGEST_AGO_MS else 0
