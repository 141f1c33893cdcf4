"""A pad made of loose parts, as `[wiring]` describes it."""

from __future__ import annotations

from bombprop.builds.pad.parts import Parts
from bombprop.chips.speaker import Speaker
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.pad.bus import Bus

_VISIT_MS = 100


class Breadboard(Parts):
    """`assembly.assemble` fits its parts."""

    bus: Bus

    def __init__(self) -> None:
        self.chips: list[Any] = []  # those that can say whether they are there
        self.silent: list[Any] = []
        self.inputs: dict[Any, bytearray] = {}  # for each expander, the switch on each input
        self._visited = 0
        self._visited_at = 0

    def open_speaker(self, folder: str, any_clip: str) -> Speaker | None:
        return Speaker(self.speaker_pin, folder, any_clip) if self.speaker_pin else None

    def look(self, ticks: int) -> None:
        if ms_between(self._visited_at, ticks) < _VISIT_MS:
            return
        self._visited_at = ticks
        self._visited = (self._visited + 1) % len(self.chips)
        chip = self.chips[self._visited]
        if chip in self.silent:
            self.connect(chip, ticks)
        elif not self.answers(chip) or (chip in self.inputs and not chip.verify()):
            self._lose(chip)
        elif chip is self.digits or (chip is self.display and chip.was_reset()):
            chip.set_up()
        self.bus_is_low = self.bus.is_low

    def recover(self, error: OSError) -> None:
        """If every chip still answers it was a glitch, and the task that failed comes again."""
        self.bus.recover(error)
        for chip in self.chips:
            if chip not in self.silent and not self.answers(chip):
                self._lose(chip)
        self.bus_is_low = self.bus.is_low

    def answers(self, chip: Any) -> bool:
        return self.bus.answers(chip.address) if hasattr(chip, "address") else chip.answers()

    def connect(self, chip: Any, ticks: int) -> None:
        """Sets a silent chip up, if it answers again."""
        self.bus.open()
        if not self.answers(chip):
            return
        try:
            chip.set_up()
        except OSError as error:
            self.bus.recover(error)
            return
        if chip in self.inputs:  # while it still counts as silent, so that this is no press
            self.switches.take_levels(chip.held, self.inputs[chip], ticks)
        self.silent.remove(chip)
        self._regroup()

    def working(self) -> list[Any]:
        return [chip for chip in self.chips if chip not in self.silent]

    def _lose(self, chip: Any) -> None:
        self.silent.append(chip)
        self._regroup()

    def _regroup(self) -> None:
        working = [chip for chip in self.working() if chip in self.inputs]
        self.switches.expanders = [(chip, self.inputs[chip]) for chip in working]
