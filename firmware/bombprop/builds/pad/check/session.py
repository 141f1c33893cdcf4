"""One check, from start to finish. It has the loop's turns, and never touches a contact.

`bombprop doctor` follows the same steps over USB, and may answer their questions.
"""

from __future__ import annotations

from bombprop.builds.pad.check.steps import Steps
from bombprop.builds.pad.switches import ignore
from bombprop.game.interventions import Refused
from bombprop.problems import notice
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.problems import Problems

IDLE_MS = 120_000
_STEP_MS = 30  # longer than a contact bounces


class Session:
    def __init__(self, pad: Any, problems: Problems) -> None:
        self._pad = pad
        self._problems = problems
        self._standing = [p.text for p in problems.found if p.kind in ("settings", "mission")]
        self._is_remote = self._is_over = False
        self._used_at = self._stepped_at = 0
        pad.parts.switches.on_change = ignore
        self._begin()

    def turn(self) -> bool:
        """True once the check is over."""
        pad, steps = self._pad, self._steps
        pad.watchdog.feed()
        ticks = pad.ticks_ms()
        if pad.parts.display not in pad.parts.silent and pad.parts.display.send_piece():
            return False
        if ms_between(self._stepped_at, ticks) >= _STEP_MS and not self._is_over:
            self._stepped_at = ticks
            pad.parts.look(ticks)
            if steps.sense():
                self._used_at = ticks
            self._is_over = not self._step()
        pc_has_gone = self._is_remote and not (pad.serial and pad.serial.connected)
        return self._is_over or pc_has_gone or ms_between(self._used_at, ticks) > IDLE_MS

    def answer(self, words: list[str]) -> Any:
        steps, verb = self._steps, " ".join(words)
        self._used_at = self._pad.ticks_ms()
        if verb == "begin":
            self._is_remote = True
            self._begin()
            self._steps.is_remote = True
            return {"build": self._pad.name}
        if not self._is_remote:
            raise Refused("the opening check is on; test begin takes over")
        if verb == "step":
            return {"step": steps.step, "asks": steps.asks, "faults": steps.faults}
        if verb in ("yes", "no"):
            steps.typed = verb
        elif verb == "end":
            self._is_over = True
        else:
            raise Refused("try test begin|end|no|step|yes")
        return None

    def close(self) -> None:
        steps, problems = self._steps, self._problems
        steps.be_quiet()
        if steps.faults:
            more = ", and %d more" % (len(steps.faults) - 1) if steps.faults[1:] else ""
            problems.notice = notice("check_found", steps.faults[0].partition(". ")[0] + more)
        elif steps.is_finished and problems.notice and problems.notice.code[0] == "check_found":
            problems.notice = None

    def _begin(self) -> None:
        self._steps = Steps(self._pad, list(self._standing))
        self._running = self._steps.run()
        self._used_at = self._stepped_at = self._pad.ticks_ms()

    def _step(self) -> bool:
        try:
            for _ in self._running:
                return True
        except OSError:  # that ends a generator, so the check goes on to its summary
            self._steps.note("A part stopped answering during the check")
            self._running = self._steps.sum_up()
            raise
        return False
