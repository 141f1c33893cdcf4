"""Brings the screens up to date with the game, in steps that are short enough to poll between."""

from __future__ import annotations

from bombprop.game import looks
from bombprop.game.face import Screen
from bombprop.game.game import EVERY_SLOT
from bombprop.outputs import standby
from bombprop.outputs.captions import Captions
from bombprop.outputs.pending import Pending
from bombprop.slots import EDGEWORK_SLOT, TIMER_SLOT
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bombprop.builds.build import Build
    from bombprop.builds.surface import Surface
    from bombprop.game.game import Game
    from bombprop.problems import Problems

# OLEDs burn in. So while no game runs and nothing is touched, the screens go dark in two stages.
_AWAKE, _TEXTS_ONLY, _DARK = 0, 1, 2
_TEXTS_ONLY_MS = 600_000  # a reveal or an ending may be a code that players still need
_DARK_MS = 3_600_000


class Screens:
    def __init__(self, build: Build, problems: Problems) -> None:
        self._build = build
        self._problems = problems
        self._game: Game | None = None
        self._captions = Captions()
        self._screen = Screen()  # shared by all slots
        self._sending: Surface | None = None  # one screen is finished before the next is begun
        self._is_urgent = False  # that one
        self._is_drawn = False  # its items are in `_screen`, and have yet to go to its display
        self._rest, self._woke_at = _AWAKE, build.ticks_ms()
        self.pending = Pending()
        self.words: dict[int, str] = {}  # each screen's, in the players' language
        self.draw_menu: Callable[[Screen], None] | None = None  # it takes over the timer's screen

    def follow(self, game: Game | None) -> None:
        if game:
            self.wake()
        self._game, self._captions, self.words = game, Captions(), {}
        self._put_back()

    def wake(self) -> None:
        self._woke_at = self._build.ticks_ms()
        if self._rest:
            self._set_rest(_AWAKE)

    def hurry(self, slot: int) -> None:
        """Redraws this slot's screen next, unless another urgent one is half sent."""
        if self._sending and (self._sending.slot == slot or not self._is_urgent):
            self._put_back()
        self.pending.hurry(slot)

    def is_hurrying(self) -> bool:
        return self.pending.urgent > 0 or self._is_urgent

    def keep_time(self) -> None:
        """Turns the timer's pages, and rests the screens."""
        ticks = self._build.ticks_ms()
        if self._captions.turns_page(ticks):
            self.pending.stale |= 1 << TIMER_SLOT
        if self._game and self._game.phase == "running":
            self.wake()
        idle_ms = ms_between(self._woke_at, ticks)
        rest = _DARK if idle_ms > _DARK_MS else _TEXTS_ONLY if idle_ms > _TEXTS_ONLY_MS else _AWAKE
        if rest > self._rest:
            self._set_rest(rest)

    def step(self, ticks: int) -> bool:
        """Draws a screen, finds what has changed on it, or sends a piece of that."""
        pending, surface = self.pending, self._sending
        if not (surface or pending.stale):
            return False
        if not surface:
            self._begin()
        elif self._is_drawn:
            self._is_drawn = False
            surface.screen.show(self._screen)
            pending.plan(surface.slot, self._screen, self._game.now if self._game else 0)
        elif surface.fault or not (surface.in_view and surface.screen.send_piece()):
            self._sending, self._is_urgent = None, False
        return True

    def _begin(self) -> None:
        pending = self.pending
        is_urgent = pending.urgent > 0
        surface = self._build.surfaces[pending.take(pending.urgent or pending.stale)]
        if surface and surface.screen and surface.in_view:
            self._draw(surface)
            self._sending, self._is_urgent = surface, is_urgent
            self._is_drawn = True

    def _put_back(self) -> None:
        if self._sending:
            self.pending.stale |= 1 << self._sending.slot
        self._sending, self._is_urgent = None, False

    def _set_rest(self, rest: int) -> None:
        self._rest, self.pending.stale = rest, EVERY_SLOT
        self._build.darken(rest == _DARK)

    def _draw(self, surface: Surface) -> None:
        game, screen = self._game, self._screen
        slot = surface.slot
        screen.clear(0, looks.words_for(game, slot, self.words), surface.screen.texts)
        bay = game.bay_on(slot) if game else None
        if self._rest == _DARK:
            return
        if slot == TIMER_SLOT:
            self._draw_timer(game, screen)
        elif game and slot == EDGEWORK_SLOT:
            looks.draw_edgework(game, screen)
        elif game and bay:
            try:
                looks.draw_bay(game, bay, screen)
            except Exception as error:
                self._problems.note_crash(bay.slot, error)

    def _draw_timer(self, game: Game | None, screen: Screen) -> None:
        build, found = self._build, self._problems.found
        caption = (
            self._captions.current(game, build.surfaces, found, build.ticks_ms()) if game else ""
        )
        phase = standby.phase_of(game, found)
        if self.draw_menu:
            self.draw_menu(screen)
        elif caption or not self._rest or (phase != "setup" and not game):
            standby.draw(screen, phase, game, found, caption)
