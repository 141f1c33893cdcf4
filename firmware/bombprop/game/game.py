"""The game: a pure function of its setup and of time-stamped events.

Times are milliseconds of play since the start; they stand still during a pause.
"""

from __future__ import annotations

from bombprop.game.bay import Bay
from bombprop.game.bomb import Bomb
from bombprop.game.chance import Random
from bombprop.game.countdown import Countdown
from bombprop.game.face import NEVER
from bombprop.game.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bombprop.game.story import Story

EVERY_SLOT = 0x1FFF
LIVE = ("running", "paused")


class CannotHost(Exception):
    """A mission cannot be dealt. It takes a name from the problems' catalogue, and arguments."""

    def code(self, mission: str) -> tuple[Any, ...]:
        return (self.args[0], mission) + self.args[1:]


class Game:
    fixed = ("setup", "bomb", "countdown", "bays", "order", "log", "now", "due", "stale")
    fixed += ("story", "errors")  # type: ignore[assignment]
    story: Story | None = None
    message = ""  # from the game master to the players

    def __init__(self, setup: dict[str, Any], load: Callable[..., type[Puzzle]]) -> None:
        """`load(module, edition=1)` gives a puzzle's class, with that edition's rules."""
        self.setup = setup
        self.bomb = Bomb(setup)
        self.countdown = Countdown(setup["time_ms"], setup["intro_ms"])
        self.phase = "ready"
        self.awake = False
        # Whether the needy modules' waiting time is up. Stored snapshots know it by this name.
        self.roused = False
        self.struck_at = -NEVER // 2
        self.ended_at = 0
        self.now = 0
        self.due = 0  # nothing happens by itself before this
        self.log: list[tuple[Any, ...]] = []  # events and verdicts, until the journal takes them
        self.errors: list[Exception] = []  # that modules have raised, until they are printed
        self.stale = EVERY_SLOT  # a bit for each panel whose look may have changed
        self.bays: dict[int, Bay] = {}
        edition = setup.get("edition", 1)
        for slot, module, _, layout in setup["modules"]:
            if module in setup.get("puzzles", ()):
                from bombprop.game import own_puzzles

                kind = own_puzzles.puzzle(setup["puzzles"][module])
            else:
                kind = load(module) if edition == 1 else load(module, edition)
            puzzle = kind(self.bomb, Random(setup["seed"], slot), layout)
            self.bays[slot] = Bay(slot, module, puzzle)
            self.bays[slot].own = module in setup.get("puzzles", ())
            puzzle.deal()
        self.order = [self.bays[slot] for slot in sorted(self.bays)]  # dictionaries keep none
        for slots in setup.get("shared", ()):  # those on one panel, in the order of play
            for earlier, slot in zip(slots, slots[1:]):
                self.bays[earlier].follower = self.bays[slot]
                self.bays[slot].panel = slots[0]
        if setup.get("message"):
            self.message = setup["message"]
        if "story" in setup:
            from bombprop.game.story import Story

            self.story = Story(setup["story"], self.bays, lambda: self.phase)

    @property
    def cues(self) -> list[str]:
        return self.story.cues if self.story else []

    def bay_on(self, panel: int) -> Bay | None:
        """The module that the panel in this slot shows now: its first unsolved one, or its last."""
        bay = self.bays.get(panel)
        if not bay or bay.panel != panel:
            return None
        while bay.follower and bay.puzzle.solved:
            bay = bay.follower
        return bay

    def remaining_ms(self) -> int:
        return self.countdown.quarters_at(self.now if self.phase in LIVE else self.ended_at) >> 2

    def score(self) -> tuple[int, int, int]:
        """Time left, strikes, and modules bypassed."""
        bypassed = sum(bay.bypassed for bay in self.bays.values())
        return self.remaining_ms(), self.bomb.strikes, bypassed

    def stalled(self) -> list[tuple[int, int]]:
        """Each slot whose clock a held or stuck button has stopped, and for how many ms."""
        now = self.now if self.phase in LIVE else self.ended_at
        return [(bay.slot, bay.stalled_ms(now)) for bay in self.order if bay.stalled_ms(now)]

    def advance(self, now: int) -> None:
        """Lets time pass, taking whatever falls due in order."""
        while self.due <= now and self.phase == "running":
            self.now = max(self.now, self.due)
            self._elapse()
        self.now = now

    def input(self, slot: int, control: int, down: bool, shown_ms: int = 0) -> None:
        """A press, cut or release at the present time. A pulled lead counts even in the dark."""
        bay = self.bays.get(slot)
        if not bay or self.phase != "running" or not bay.takes(control, down):
            return
        if not (self.awake or bay.puzzle.layout):
            return
        bay.note(self.now, control)
        if down:
            self.log.append((self.now, "press", slot, control))
        else:
            self.log.append((self.now, "release", slot, control, shown_ms))
            self.bomb.shown_ms = shown_ms
        self._catch_up(bay)
        if down:
            self.call(bay, bay.puzzle.press, control)
        elif type(bay.puzzle).release is not Puzzle.release:  # else its screen needs no redrawing
            self.call(bay, bay.puzzle.release, control)

    def crash(self, slot: int, error: Exception) -> None:
        """Takes out a module that has raised an error."""
        self.errors.append(error)
        self.log.append((self.now, "crash", slot, type(error).__name__))
        self.bypass(slot, type(error).__name__)

    def bypass(self, slot: int, error: str = "") -> None:
        bay = self.bays[slot]
        if error:  # even if it is solved, so that a broken `show` is not called again
            bay.crashed = bay.bypassed = True
        if not bay.puzzle.solved:
            if bay.locked:
                bay.locked = False
            bay.puzzle.solved = bay.bypassed = True
            self._count_solved(bay)
        self.due, self.stale = 0, EVERY_SLOT

    def _wake_at(self) -> int:
        return NEVER if self.awake else self.setup["intro_ms"] * 3 // 4

    def _rouse_at(self) -> int:
        if self.roused or not self.awake:
            return NEVER
        return self.countdown.reaches(self.bomb.start_ms - self.setup["needy_after_ms"])

    def _next_milestone(self) -> int:
        return min(self.countdown.reaches(0), self._wake_at(), self._rouse_at())

    def _elapse(self) -> None:
        if self.now >= self.countdown.reaches(0):
            self.end("exploded")
        if self.now >= self._wake_at():
            self.awake = True
            self.stale = EVERY_SLOT
            for bay in self.order:
                self.call(bay, bay.puzzle.wake)
        if self.now >= self._rouse_at():
            self.roused = True
            for bay in self.order:
                if bay.puzzle.needy:
                    self.call(bay, bay.puzzle.rouse)  # type: ignore[attr-defined]
        self.due = self._next_milestone()
        for bay in self.order:
            self._catch_up(bay)

    def _catch_up(self, bay: Bay) -> None:
        due = bay.due()
        while due <= self.now and self.phase == "running":
            self.call(bay, bay.puzzle.elapse, at=due)
            due = bay.due()
        self.due = min(self.due, due)

    def call(self, bay: Bay, hook: Callable[..., None], argument: int = -1, at: int = -1) -> None:
        """Runs one of a puzzle's hooks and acts on its verdict."""
        puzzle = bay.puzzle
        self.stale |= 1 << bay.panel
        if puzzle.solved or bay.locked or self.phase not in LIVE:
            return
        puzzle.now = bay.time(self.now if at < 0 else at)
        try:
            hook() if argument < 0 else hook(argument)
        except Exception as error:  # a broken module must not take the game with it
            puzzle.solved = False
            self.crash(bay.slot, error)
            return
        if puzzle.struck:
            puzzle.struck = False
            self.give_strike(bay, "input" if at < 0 else "time")
        if puzzle.solved:
            self._count_solved(bay)
        elif puzzle.needy and puzzle.handed_off:  # type: ignore[attr-defined]
            puzzle.handed_off = False  # type: ignore[attr-defined]
            self._nudge_needy(bay, 250)
        self.due = min(self.due, bay.due())

    def give_strike(self, bay: Bay | None, cause: str) -> None:
        self.log.append((self.now, "strike", bay.slot if bay else 0, cause))
        self.struck_at = self.now
        if bay:
            bay.struck_at = self.now
        self.count_strikes(1)
        if self.bomb.strikes == self.setup["strikes"] or not self.countdown.quarters_at(self.now):
            self.end("exploded")
        self._nudge_needy(bay, 750)

    def count_strikes(self, change: int) -> None:
        self.bomb.strikes += change
        if not self.setup["steady_clock"]:
            self.countdown.set_speed(self.now, 4 + min(self.bomb.strikes, 4))
        if self.story and self.story.penalty_ms:
            self.countdown.set(self.now, self.remaining_ms() - change * self.story.penalty_ms)
        self.due = min(self.due, self._next_milestone())
        self.stale |= 1

    def _count_solved(self, bay: Bay) -> None:
        if bay.puzzle.needy:
            return
        self.log.append((self.now, "solved", bay.slot))
        self.bomb.solved += 1
        self.raise_cue("")
        self._nudge_needy(bay, 250)

    def raise_cue(self, cue: str) -> None:
        """Raises this cue, if any, and the names of solved modules. That may win the game."""
        story = self.story
        self.stale |= 1
        for bay in story.advance(cue, self.now, self.log) if story else ():
            if self.bay_on(bay.panel) is bay:  # a rescue out of turn may leave its panel in use
                self._unlock(bay)
        solved = all(bay.puzzle.solved or bay.puzzle.needy for bay in self.order)
        if solved and not (story and story.still_needed()):
            self.end("defused")

    def _unlock(self, bay: Bay) -> None:
        """The puzzle wakes as it would have at the start, and is roused if the others were."""
        self.log.append((self.now, "unlocked", bay.slot))
        self.stale |= 1 << bay.panel
        bay.unlock(self.now, min(self.now, self.setup["intro_ms"] * 3 // 4))
        if self.awake:
            self.call(bay, bay.puzzle.wake)
        if self.roused and bay.puzzle.needy:
            self.call(bay, bay.puzzle.rouse)  # type: ignore[attr-defined]

    def _nudge_needy(self, source: Bay | None, reaction_ms: int) -> None:
        for bay in () if self.roused else self.bays.values():
            if bay.puzzle.needy and bay is not source:
                self.call(bay, bay.puzzle.notice, reaction_ms)  # type: ignore[attr-defined]

    def end(self, outcome: str) -> None:
        if self.phase in LIVE:
            self.log.append((self.now, "end", outcome) + self.score())
            self.phase = outcome
            self.ended_at = self.now
            self.stale = EVERY_SLOT
