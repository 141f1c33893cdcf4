"""The case as a build: it finds its panels, watches over them, and mends what it can."""

from __future__ import annotations

from bombprop.builds.case.rack import Rack
from bombprop.slots import MODULE_SLOTS, SLOTS, TIMER_SLOT
from bombprop.task import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Check
    from bombprop.panels import Panel
    from bombprop.problems import Problem, Problems

_VISIT_MS = 37  # one slot each, so all are seen twice a second


class Case(Rack):
    name = "case"
    _visited = 0  # the slot that was last looked after

    def discover(self, is_reset: bool) -> list[Problem]:
        from bombprop.builds.case.discovery import discover

        return discover(self, is_reset)

    def offer(self, out_of_play: set[int]) -> dict[int, Panel]:
        stations = [station for station in self.surfaces[1 : MODULE_SLOTS + 1] if station]
        return {s.slot: s.panel for s in stations if not s.fault or s.slot in out_of_play}

    def host(self, setup: dict[str, Any]) -> None:
        from bombprop.builds.case.discovery import expect_panels

        expect_panels(self, setup)

    def tasks(self) -> list[Task]:
        return [Task(self.controls.poll_next_panel, 100, 9), Task(self._visit_next, 200, _VISIT_MS)]

    def recover(self, error: OSError) -> None:
        """If every chip still answers it was a glitch, and the task that failed comes again."""
        slot = self.backplane.asked
        self.backplane.recover(error)
        station = self.surfaces[slot] if slot < SLOTS else None
        if station and not station.fault:
            station.check()
        self._report_faults()

    def show_countdown(self, reading: int) -> bool:
        timer = self.surfaces[TIMER_SLOT]
        if not timer or timer.fault or reading == timer.digits.reading:
            return False
        timer.digits.show(reading)
        return True

    def open_check(self, problems: Problems, has_fram: bool) -> Check:
        from bombprop.builds.case.check.session import Session

        return Session(self, problems, has_fram)

    def _visit_next(self, ticks: int) -> bool:
        """Mends what a dip in the supply has undone, or tries a failed panel again."""
        self._visited = (self._visited + 1) % SLOTS
        station = self.surfaces[self._visited]
        if not station:
            return False
        if station.fault:
            was = station.fault, station.part
            station.connect()
            if station.fault and was != (station.fault, station.part):
                self.listener.fault_changed(station)
        elif station.expander and not station.expander.verify():
            station.fault, station.part = "missing", station.expander.name
        else:
            if station.screen and station.screen.was_reset():
                station.screen.set_up()
                self.listener.redraw(station.slot)
            if station.digits:
                station.digits.set_up()
            if station.pixels:
                station.pixels.show()  # pixels cannot be read back either
        self._report_faults()
        return True

    def _report_faults(self) -> None:
        """Tells the listener of each station that has failed, or works again."""
        was_working, jammed = self._working, self.backplane.jammed
        for station in self.surfaces:
            if not station:
                continue
            newly_jammed = jammed >> station.slot & 1 and station.fault != "bus"
            if newly_jammed:
                station.fault, station.part = "bus", "panel"
            if newly_jammed or bool(station.fault) == was_working >> station.slot & 1:
                self.regroup()
                self.listener.fault_changed(station)
