"""One check, from start to finish. It has the loop's turns, and never touches a contact."""

from __future__ import annotations

from bombprop import memory
from bombprop.files import load
from bombprop.game.interventions import Refused
from bombprop.problems import notice
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.case.rack import Rack
    from bombprop.problems import Problems

IDLE_MS = 120_000


class Session:
    def __init__(self, rack: Rack, problems: Problems, has_fram: bool) -> None:
        """Loads nothing yet: the caller's stack is deep, and still holds the last bomb."""
        self._rack = rack
        self._problems = problems
        self._has_fram = has_fram
        kinds = ("settings", "mission")  # problems that no test of the hardware would find again
        self._standing = [(p.kind, p.text) for p in problems.found if p.kind in kinds]
        self._bench: Any = None
        self._driver: Any = None  # the opening check's, or that of a PC
        self._remote = False
        self._out_of_memory = False

    def turn(self) -> bool:
        """True once the check is over."""
        rack = self._rack
        rack.watchdog.feed()
        rack.led.value = bool(rack.ticks_ms() & 512)
        try:
            if not (self._driver or self._out_of_memory):
                self._take_driver("opening")
            if not (self._out_of_memory or self._bench.over):
                self._driver.turn()
        except MemoryError:
            self._out_of_memory = True
        if self._out_of_memory or self._bench.over:
            return True
        pc_has_gone = self._remote and not (rack.serial and rack.serial.connected)
        return pc_has_gone or ms_between(self._bench.used_at, rack.ticks_ms()) > IDLE_MS

    def answer(self, words: list[str]) -> Any:
        """`test begin` also takes over from an opening check."""
        try:
            if words == ["begin"]:
                self._take_driver("remote")
                self._remote = True
            if not self._remote:
                raise Refused("the opening check is on; test begin takes over")
            self._bench.note_use()
            return self._driver.answer(words)
        except MemoryError:
            self._out_of_memory = True
            raise Refused(notice("no_room").text) from None

    def close(self) -> None:
        if self._bench:
            self._problems.notice = self._bench.notice
            self._bench.close()
        if self._out_of_memory:
            self._problems.notice = notice("no_room")

    def _take_driver(self, name: str) -> None:
        self.close()
        self._driver = self._bench = None
        memory.unload()
        from bombprop import catalogue
        from bombprop.builds.case.check.bench import Bench

        noisy = [entry.panel for entry in catalogue.scan().values() if entry.clips]
        self._bench = Bench(
            self._rack, noisy, self._has_fram, self._standing, self._problems.notice
        )
        self._driver = load("builds.case.check." + name).Driver(self._bench)
