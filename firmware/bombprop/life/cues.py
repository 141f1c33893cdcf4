"""Holds the room's cues that come while play is not running, and raises them once it is."""

from __future__ import annotations

from bombprop.game.interventions import intervene
from bombprop.problems import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.surface import Surface
    from bombprop.game.game import Game
    from bombprop.problems import Problem


def review(game: Game, timer: Surface | None, early: list[str]) -> list[Problem]:
    """Takes the `early` cues and those whose contacts are closed. Before the start, lists them."""
    if not game.story:
        return []
    closed = timer.held >> timer.panel.controls.index("cue1") if timer and not timer.fault else 0
    cues = game.story.room_cues
    waiting = [cues[n] for n in range(len(cues)) if closed >> n & 1 or cues[n] in early]
    for cue in waiting:
        if game.phase == "running":
            intervene(game, "cue", cue)
    return [notice("cue_early", cue) for cue in waiting if game.phase == "ready"]
