"""Brings each slot's lamps up to date with the game, and passes its tone on to `Sound`."""

from __future__ import annotations

from bombprop.game import looks
from bombprop.game.face import Face
from bombprop.game.game import EVERY_SLOT
from bombprop.outputs import standby
from bombprop.outputs.pending import Pending
from bombprop.slots import TIMER_SLOT
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build
    from bombprop.builds.surface import Surface
    from bombprop.game.game import Game
    from bombprop.outputs.sound import Sound
    from bombprop.problems import Problems

_PIXEL_GAP_MS = 3  # CircuitPython would wait up to 2 ms between any two strips


class Lamps:
    def __init__(self, build: Build, problems: Problems, sound: Sound) -> None:
        self._build = build
        self._problems = problems
        self._sound = sound
        self._game: Game | None = None
        self._face = Face(0)  # shared by all slots
        self._lit_at = build.ticks_ms()
        self.pending = Pending()
        self.just_pressed = 0  # a bit for each slot that took a press since it was last lit in play

    def follow(self, game: Game | None) -> None:
        self._game, self.just_pressed = game, 0
        lamps = [len(surface.panel.lamps) for surface in self._build.surfaces if surface]
        self._face = Face(max(lamps + [0]))

    def step(self, ticks: int, among: int = EVERY_SLOT) -> bool:
        """Lights one of those slots, if any is out of date."""
        pending = self.pending
        among &= pending.stale
        if not among or ms_between(self._lit_at, ticks) < _PIXEL_GAP_MS:
            return False
        surface = self._build.surfaces[pending.take(among)]
        if surface:
            self._light(surface)
        return True

    def _light(self, surface: Surface) -> None:
        game, face = self._game, self._face
        slot = surface.slot
        bay = game.bay_on(slot) if game else None
        if game and bay:
            try:
                looks.show_bay(game, bay, face)
            except Exception as error:
                self._problems.note_crash(bay.slot, error)
        elif game and slot == TIMER_SLOT:
            looks.show_timer(game, face)
        else:
            face.clear(0)
        if not game or game.phase in ("ready", "paused") or (bay and bay.fault):
            standby.guide(face, slot, surface.panel.sockets, self._problems.found)
        if not (game and game.phase == "paused"):
            self.just_pressed &= ~(1 << slot)
        elif self.just_pressed >> slot & 1:  # or players could not tell that it had counted
            face.pixels[0] |= looks.HEARD
        if surface.show(face):
            self._lit_at = self._build.ticks_ms()
        self._sound.follow_face(slot, face)
        self.pending.plan(slot, face, game.now if game else 0)
