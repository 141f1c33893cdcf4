"""The opening check's questions, asked in turn. A no is narrowed down to the part at fault."""

from __future__ import annotations

from bombprop.builds.case.check import questions
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

    from bombprop.builds.case.check.desk import Desk

_BEAT_MS = 700


def run(desk: Desk) -> Iterator[None]:
    for step, (question, slot) in enumerate(questions.for_case(desk.bench)):
        desk.count(step + 1)
        yield from _ask(desk, question, slot, "")


def _ask(
    desk: Desk, question: questions.Question, slot: int, part: Any
) -> Generator[None, None, bool]:
    """Gives whether a fault was noted."""
    bench = desk.bench
    began, beat = bench.rack.ticks_ms(), -1
    while beat < 0 or desk.key not in ("select", "change"):
        due = ms_between(began, bench.rack.ticks_ms()) // _BEAT_MS
        if due != beat:
            beat = due
            text = question.show(slot, part, beat)
            desk.say(question.heading, text, "SELECT yes  CHANGE no", "START: stop")
        yield
    question.hide()
    if desk.key == "select":
        return False
    fault = (slot, question.kind, part, 0)
    bench.fault(*fault)  # at once, in case the check is stopped here
    for narrower in question.narrower(slot, part):
        if (yield from _ask(desk, question, *narrower)) and fault in bench.faults:
            bench.faults.remove(fault)
    return True
