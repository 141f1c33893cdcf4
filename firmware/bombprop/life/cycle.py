"""The prop's life cycle, and the only part that sets the door and the won and lost contacts.

    setup <-> ready -> running <-> paused -> defused or exploded -> a new deal -> setup

"setup" is a bomb that cannot start yet, or none. Between games, "checking" replaces the bomb.
"""

from __future__ import annotations

from bombprop import memory
from bombprop.game import journal
from bombprop.game.game import LIVE
from bombprop.game.interventions import Refused, intervene
from bombprop.life import cues, diagnosis
from bombprop.life.fairness import Fairness
from bombprop.outputs import standby
from bombprop.problems import general, notice
from bombprop.saving import tally
from bombprop.slots import TIMER_SLOT
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Build, Check
    from bombprop.game.game import Game
    from bombprop.outputs.recorder import Recorder
    from bombprop.outputs.show import Show
    from bombprop.problems import Problem, Problems

MOST_TOLD_BYTES = 400
_UNTOLD = ("press", "release", "say", "raised", "unlocked", "fault", "mended", "note", "let-go")
_LOST_MS = 950  # a longer gap is a bus's one-second time-out, which is not charged to the players
_CLOCK_STOPS_MS = 700_000  # after the end of a game, so that its time stays a small integer


class LifeCycle:
    """Each of the operator's commands raises Refused if the phase does not allow it."""

    def __init__(self, build: Build, problems: Problems, show: Show, recorder: Recorder) -> None:
        self._build = build
        self._problems = problems
        self._show = show
        self._recorder = recorder
        self._fairness = Fairness()
        self._ticks = build.ticks_ms()
        self._has_run = False  # this bomb, since power-up: one that is resumed starts unlocked
        self._early_cues: list[str] = []
        self._saved_choices: list[Any] = []
        # For life/results.py: the game's main lines, when it ended, and the earlier games.
        self.told, self.ended_ticks = b"", 0
        self.results: list[tuple[int, bytes]] = []
        self.game: Game | None = None
        self.ending = ""  # the game's last phase, once that is saved
        self.standing: list[Problem] = []  # what the last deal found wrong
        # For a bomb that waits to start:
        self.dealt_leads: dict[int, list[str]] = {}  # a layout for each slot with sockets
        self.lead_problems: list[Problem] = []
        self.changes: dict[str, Any] = {}  # to its setup, which the next turn makes
        self.check: Check | None = None  # which has the loop to itself while it is on
        self.wants_deal = "power"  # the reason: "power", "reset", "retry" or "amend"; or empty

    def phase(self) -> str:
        return "checking" if self.check else standby.phase_of(self.game, self._problems.found)

    def advance(self, ticks: int) -> None:
        elapsed = ms_between(self._ticks, ticks)
        self._ticks = ticks
        game = self.game
        if not (game and 0 < elapsed < _LOST_MS) or game.phase in ("ready", "paused"):
            return
        if game.phase == "running" or game.now < game.ended_at + _CLOCK_STOPS_MS:
            game.advance(game.now + elapsed)
            self._show.note_time(game.now)

    def save(self) -> bool:
        """Writes the journal, and only then lets the outputs and the room know what happened."""
        game = self.game
        if not (game and (game.log or game.stale)):
            return False
        if game.log:
            self._recorder.write_log(game)
            for entry in game.log:
                if entry[1] != "press" and entry[1] != "release":
                    self._pass_on(game, entry)
            game.log.clear()
        self._show.refresh(game.stale)
        game.stale = 0
        if not self.ending and game.phase not in LIVE and game.phase != "ready":
            self.ending, self.ended_ticks = game.phase, self._ticks
            self._set_contacts()
            tally.note_end(self._build.nvm, game.phase)
            self._problems.invalidate()
        return True

    def _pass_on(self, game: Game, entry: tuple[Any, ...]) -> None:
        self._show.sound.note(game, entry)
        if entry[1] == "end" or (entry[1] not in _UNTOLD and len(self.told) <= MOST_TOLD_BYTES):
            self.told += journal.lines([entry])
        if entry[1] in ("crash", "unlocked"):
            self._problems.invalidate()
        while game.errors:
            from bombprop.tracebacks import report

            report(self._build.console, game.errors.pop())

    def review(self) -> None:
        """Lists the problems afresh, and keeps them from costing the players anything."""
        problems, game, surfaces = self._problems, self.game, self._build.surfaces
        while problems.crashes:
            slot, error = problems.crashes.pop()
            if game and game.phase in LIVE + ("defused",) and not game.bays[slot].crashed:
                game.crash(slot, error)
        early = cues.review(game, surfaces[TIMER_SLOT], self._early_cues) if game else []
        found = self.standing + self.lead_problems
        found += self._build.problems() + diagnosis.find(surfaces, game) + early
        if self._recorder.store_lost:
            found.append(general("fram", "", ("fram_silent",), False))
        if self.check:
            found.append(notice("checking"))
        elif game and game.phase == "paused" and not self._has_run:
            found.append(notice("power_cut"))
        elif problems.notice:
            found.append(problems.notice)
        found = [p for p in found if p.blocks] + [p for p in found if not p.blocks]
        if found != problems.found:
            self._show.screens.wake()
        problems.found, problems.out_of_date = found, False
        if game and game.phase in LIVE:
            self._fairness.protect(game, problems, surfaces)
        self._set_contacts()
        self._show.refresh()

    def _set_contacts(self) -> None:
        """The door holds through a game, but not while the timer is dead and nobody could pause."""
        timer = self._build.surfaces[TIMER_SLOT]
        door = bool(self._has_run and not self.ending and timer and not timer.fault)
        self._build.set_contacts(door, self.ending == "defused", self.ending == "exploded")

    def save_choices(self) -> None:
        """What the operator chose outlasts a power cut in a game, and any cut with `remember`."""
        choices = self._build.choices
        if choices.settings.get("remember") or (self.game and self.game.phase != "ready"):
            made = choices.to_save()
            if made != self._saved_choices:
                from bombprop.saving.saved_choices import keep

                self._saved_choices = made if keep(self._build.nvm, made) else []
                memory.unload()

    def start(self) -> None:
        if self.phase() not in LIVE and not (self.ending or self.wants_deal):
            self._refuse_unless_clear()
        if self.wants_deal:
            raise Refused("a new bomb is being dealt")
        self.save()
        self._recorder.finish_opening()
        self.command("start")
        assert self.game
        memory.free_dealing_rules(self.game.order)
        if self._recorder.is_watched():  # so that PC has had the earlier results
            self.results = []
        self.standing = []
        self.expect_leads_back()
        self.save_choices()
        self.save()
        self._recorder.game_began()
        self.game.advance(0)  # with no intro, the modules wake before the first press
        self._run_on()

    def resume(self) -> None:
        if self.phase() == "paused":
            self._refuse_unless_clear()
        self.command("resume")
        assert self.game
        self._fairness.accept(self.game, self._problems)
        self._run_on()

    def reset(self) -> None:
        """Deals a new bomb, in the next turn. A game in progress is abandoned."""
        if self.phase() in LIVE:
            self.command("reset")
        self.wants_deal = "reset"

    def command(self, verb: str, *arguments: Any) -> None:
        """One of the game's own commands, such as "pause" or "add-time"."""
        if self.game is None:
            raise Refused("no bomb is dealt")
        intervene(self.game, verb, *arguments)
        self._problems.invalidate()
        self._show.screens.wake()

    def cue_later(self, cue: str) -> None:
        """It is raised as soon as play runs, unless the prop is reset first."""
        if cue not in self._early_cues:
            self._early_cues.append(cue)
            self._problems.invalidate()

    def amend(self, **changes: Any) -> bool:
        """Has a waiting bomb follow its leads, and these changes. False if none is waiting."""
        if not (self.game and self.game.phase == "ready"):
            return False
        self.changes.update(changes)
        self.wants_deal = self.wants_deal or "amend"
        return True

    def begin_check(self) -> None:
        self.refuse_during_a_game()
        self._drop_bomb()
        self.check = self._build.open_check(self._problems, bool(self._recorder.store))
        self._problems.invalidate()

    def refuse_during_a_game(self) -> None:
        if self.phase() in LIVE:
            raise Refused("the game is " + self.phase())

    def expect_leads_back(self) -> None:
        """Five leads of six are a legal layout, so one that players take must be asked for."""
        for surface in self._build.surfaces:
            if surface and self.game:
                bay = self.game.bay_on(surface.slot)
                for socket, lead in enumerate(bay.puzzle.layout if bay else surface.leads):
                    surface.leads_to_replace |= bool(lead) << socket

    def set_game(self, game: Game | None) -> None:
        self.save()
        self.game, self.told = game, b""
        self._fairness = Fairness()
        self._problems.crashes.clear()
        for follower in (self._recorder, self._build, self._show):
            follower.follow(game)
        self._problems.invalidate()

    def begin_deal(self) -> str:
        """Gives the reason for it."""
        reason, self.wants_deal = self.wants_deal, ""
        self._drop_bomb()
        self.ending, self._early_cues = "", []
        if reason == "reset" and tally.last_game(self._build.nvm):
            self._recorder.forget_game(True)
        self._set_contacts()
        return reason

    def _drop_bomb(self) -> None:
        """Discards the game or the hardware check, to free its memory. The contacts stay."""
        if self.check:
            self.check.close()
        self.set_game(None)
        self.check, self._has_run = None, False
        self.standing, self.lead_problems, self.dealt_leads, self.changes = [], [], {}, {}
        self._build.release()

    def _refuse_unless_clear(self) -> None:
        self.review()
        blocker = self._problems.blocker()
        if blocker:
            raise Refused(blocker.text)

    def _run_on(self) -> None:
        self._has_run = True
        self._problems.notice = None
        self._set_contacts()
        self._ticks = self._build.ticks_ms()  # getting here took time that is not the players'
