"""Runs the firmware in this very interpreter."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from bombprop_host.electronics.world import World
from bombprop_host.virtual import stand_ins
from bombprop_host.virtual.pace import Pace

if TYPE_CHECKING:
    from bombprop.prop import Prop


class Processor(Protocol):
    def start(self) -> None: ...

    def run_until(self, us: int) -> None: ...

    def stop(self) -> None: ...


class InProcess:
    """An exception in the firmware is passed on, where a board would restart."""

    def __init__(self, case: World, drive: Path) -> None:
        self._case = case
        self._drive = drive
        self._pace = Pace(case)
        self.board: stand_ins.Board | None = None
        self.prop: Prop | None = None

    def start(self) -> None:
        self.board = stand_ins.Board(self._case)

    def run_until(self, us: int) -> None:
        case = self._case
        if self.board and not self.prop:
            stand_ins.install(self.board)
            from bombprop.starting import start

            self.prop = start(self._drive.as_posix())
        while self.prop and case.now_us < us:
            self._pace.after_turn(self.prop.turn(), us)
        case.advance_to(us)

    def stop(self) -> None:
        if self.prop:
            self.prop.build.release()  # its open files
        self.board = self.prop = None
        self._case.release_pins()
