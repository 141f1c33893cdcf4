"""The operator's menu on the timer panel: SELECT steps through it, and CHANGE acts.

A small board loads it at the first press of SELECT, and frees it when it closes.
"""

from __future__ import annotations

from bombprop.game.face import LARGE
from bombprop.game.game import LIVE
from bombprop.life import results
from bombprop.listings import locales_on
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bombprop.builds.build import Build
    from bombprop.game.face import Screen
    from bombprop.life.cycle import LifeCycle
    from bombprop.problems import Problems

_IDLE_MS = 20_000
_ASKS_FIRST = ("BYPASS", "CUE", "END GAME")
_LANGUAGE_NAMES = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français"}


class Menu:
    def __init__(
        self,
        build: Build,
        problems: Problems,
        life: LifeCycle,
        click: Callable[[], None],
    ) -> None:
        self._build = build
        self._choices = choices = build.choices
        self._life = life
        self._click = click
        self._live = life.phase() in LIVE
        self._items = self._list_items([problem.slot for problem in problems.found])
        self._index = 0
        self._confirming = False
        self._mission = choices.mission  # the one on show, which may not have been taken yet
        self._mission_title = choices.loaded_mission.get("title", "")
        self._lack = ""  # what keeps that mission from being dealt
        self._locale = choices.wanted_locale()  # on show, like the mission
        self._used_at = build.ticks_ms()

    def _list_items(self, troubled: list[int]) -> list[tuple[str, int]]:
        """Each is a heading and a slot, or a cue's number. Slots with a problem come first."""
        game = self._life.game
        if not (self._live and game):
            items = [("MISSION", 0)] if self._choices.settings else []
            return items + [("VOLUME", 0), ("CHECK", 0), ("NEW BOMB", 0), ("LANGUAGE", 0)]
        slots = [(bay.panel not in troubled, bay.slot) for bay in game.order]
        bypasses = [("BYPASS", s) for _, s in sorted(slots) if not game.bays[s].puzzle.solved]
        room_cues = game.story.room_cues if game.story else []
        cues = [("CUE", index) for index, cue in enumerate(room_cues) if cue not in game.cues]
        return [("ADD TIME", 0), ("VOLUME", 0), ("STRIKE", 0), ("END GAME", 0)] + cues + bypasses

    def is_stale(self) -> bool:
        """Nobody has used it for a while, or a game has begun or ended under it."""
        idle_ms = ms_between(self._used_at, self._build.ticks_ms())
        return idle_ms > _IDLE_MS or self._live != (self._life.phase() in LIVE)

    def press(self, control: str) -> bool:
        """Whether the menu stays open. START leaves it, and does nothing else."""
        if self.is_stale():
            return False
        self._used_at = self._build.ticks_ms()
        if control == "change":
            return self._change(*self._items[self._index])
        self._confirming = False
        choices = self._choices
        if self._has_chosen():
            if self._mission != choices.mission:
                choices.mission = self._mission
            else:
                choices.locale = self._locale
            self._life.reset()
            return False
        self._index += 1
        return control == "select" and self._index < len(self._items)

    def _change(self, heading: str, slot: int) -> bool:
        life = self._life
        if heading in _ASKS_FIRST and not self._confirming:
            self._confirming = True
        elif heading == "MISSION":
            from bombprop.operator.mission_list import following

            self._mission, self._mission_title, self._lack = following(self._mission, self._build)
        elif heading == "LANGUAGE":
            known = locales_on(self._choices.drive)
            place = known.index(self._locale) + 1 if self._locale in known else 0
            self._locale = known[place % len(known)]
        elif heading == "VOLUME":
            self._choices.volume = (self._choices.volume + 1) % 11
            self._click()
        elif heading == "ADD TIME":
            life.command("add-time", 60)
        elif heading == "STRIKE":
            life.command("remove-strike")
        else:
            if heading == "BYPASS":
                life.command("solve-module", slot)
            elif heading == "CUE":
                life.command("cue", self._cue(slot))
            elif heading == "CHECK":
                results.keep(life)
                life.begin_check()
            else:
                life.reset()
            return False
        return True

    def draw(self, screen: Screen) -> None:
        heading, slot = self._items[self._index]
        screen.text(0, 0, heading, LARGE)
        screen.paragraph(3, self._describe(heading, slot)[:42], 6)
        if heading == "MISSION":
            screen.text(0, 2, self._lack)
        screen.text(0, 6, "CHANGE again if sure" if self._confirming else "CHANGE: do it")
        screen.text(0, 7, "SELECT: take this one" if self._has_chosen() else "SELECT: next item")

    def _has_chosen(self) -> bool:
        """Whether the mission or the language on show is not the one in use."""
        choices = self._choices
        return self._mission != choices.mission or self._locale != choices.wanted_locale()

    def _cue(self, index: int) -> str:
        game = self._life.game
        assert game and game.story
        return game.story.room_cues[index]

    def _describe(self, heading: str, slot: int) -> str:
        game = self._life.game
        if heading == "BYPASS" and game:
            return "Slot %d: %s" % (slot, game.bays[slot].puzzle.title)
        if heading == "CUE":
            return self._cue(slot)
        return {
            "MISSION": self._mission_title,
            "LANGUAGE": _LANGUAGE_NAMES.get(self._locale, self._locale),
            "VOLUME": "%d of 10" % self._choices.volume,
            "CHECK": "Test every lamp, screen and button",
            "ADD TIME": "One more minute",
            "STRIKE": "Take one strike away",
        }.get(heading, "Deal a new bomb")
