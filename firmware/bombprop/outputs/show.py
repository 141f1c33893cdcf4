"""All that players see and hear, and the one place that hands changes on to those outputs."""

from __future__ import annotations

from bombprop.game.game import EVERY_SLOT
from bombprop.outputs.digits import Digits
from bombprop.outputs.lamps import Lamps
from bombprop.outputs.screens import Screens
from bombprop.outputs.sound import Sound
from bombprop.slots import TIMER_SLOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build
    from bombprop.game.game import Game
    from bombprop.problems import Problems


class Show:
    def __init__(self, build: Build, problems: Problems) -> None:
        self.sound = Sound(build)
        self.lamps = Lamps(build, problems, self.sound)
        self.screens = Screens(build, problems)
        self.digits = Digits(build, problems)
        self._lamps_first = 0  # a bit for each slot

    def follow(self, game: Game | None) -> None:
        for output in (self.sound, self.lamps, self.screens, self.digits):
            output.follow(game)
        self.refresh()

    def refresh(self, slots: int = EVERY_SLOT) -> None:
        """Takes a bit for each slot whose look may have changed."""
        self.lamps.pending.stale |= slots
        self.screens.pending.stale |= slots

    def hurry(self, slot: int, lamps_first: bool = False) -> None:
        """The screen comes first, unless the lamps have yet to show that a press was heard."""
        self._lamps_first = self._lamps_first & ~(1 << slot) | lamps_first << slot
        self.lamps.pending.hurry(slot)
        self.screens.hurry(slot)
        self.screens.wake()

    def step_urgent(self, ticks: int) -> bool:
        """One step of what a player waits for, or False. The timer's ticking must stay even."""
        lamps, screens = self.lamps, self.screens
        first = lamps.pending.stale & (lamps.pending.urgent & self._lamps_first | 1 << TIMER_SLOT)
        if first and lamps.step(ticks, first):
            return True
        if screens.is_hurrying():
            return screens.step(ticks)
        return lamps.pending.urgent > 0 and lamps.step(ticks, lamps.pending.urgent)

    def note_time(self, now: int) -> None:
        """Finds the looks that change by themselves, such as a blinking lamp."""
        if now >= self.lamps.pending.soonest:
            self.lamps.pending.note_time(now)
        if now >= self.screens.pending.soonest:
            self.screens.pending.note_time(now)

    def is_answering(self) -> bool:
        """Whether some of the answer to a press is still to come."""
        return (
            self.sound.is_clicking() or self.screens.is_hurrying() or self.lamps.pending.stale > 0
        )
