"""Finds buttons that have been down for too long, and marks them on their surfaces."""

from __future__ import annotations

from bombprop.slots import TIMER_SLOT
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.surface import Surface
    from bombprop.game.game import Game
    from bombprop.problems import Problems

STUCK_MS = 4000
STUCK_HOLD_MS = 30_000  # for a control that the rules let players hold
_TIMER_BUTTONS = 0b111  # the key switch and the room's contacts, which follow, may stay closed


class StuckButtons:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._down_since: dict[int, int] = {}  # in ticks, by 16 * slot + control

    def note_edge(self, surface: Surface, control: int) -> None:
        self._down_since.pop(surface.slot << 4 | control, None)
        if surface.stuck:
            surface.stuck &= ~(1 << control)
            self._problems.invalidate()

    def forget(self, surface: Surface) -> None:
        """After an outage, nothing is known of how long its buttons have been down."""
        for control in range(16):
            self._down_since.pop(surface.slot << 4 | control, None)

    def look(self, surfaces: list[Surface | None], game: Game | None, ticks: int) -> None:
        for surface in surfaces:
            if not surface or surface.fault:
                continue
            suspects = surface.held & ~surface.stuck
            suspects &= _TIMER_BUTTONS if surface.slot == TIMER_SLOT else suspects
            control = 0
            while suspects >> control:
                if suspects >> control & 1 and self._is_stuck(surface.slot, control, game, ticks):
                    surface.stuck |= 1 << control
                    self._problems.invalidate()
                control += 1

    def _is_stuck(self, slot: int, control: int, game: Game | None, ticks: int) -> bool:
        down_since = self._down_since.setdefault(slot << 4 | control, ticks)
        limit_ms = STUCK_MS
        bay = game.bay_on(slot) if game else None
        if game and bay and control in bay.puzzle.holds:
            # A pause or a fault ends a hold. If the player never let go, the puzzle must not run
            # on as if they had.
            forgotten = game.phase == "running" and game.awake and bay.is_hindered_by(control)
            limit_ms = 0 if forgotten else STUCK_HOLD_MS
        return ms_between(down_since, ticks) >= limit_ms
