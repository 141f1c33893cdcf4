"""Keeps faults from costing the players anything, by stopping the clocks that they affect."""

from __future__ import annotations

from bombprop.game.interventions import intervene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.surface import Surface
    from bombprop.game.game import Game
    from bombprop.problems import Problem, Problems


class Fairness:
    """One for each game."""

    def __init__(self) -> None:
        self._paused_by_fault = False
        self._done_without: list[int] = []  # slots whose outage the operator has accepted

    def protect(self, game: Game, problems: Problems, surfaces: list[Surface | None]) -> None:
        """Suspends each puzzle whose panel is at fault, and wakes those that are mended."""
        for bay in game.order:
            own = [p for p in problems.found if p.suspends and p.slot == bay.panel]
            own = own if game.bay_on(bay.panel) is bay else []
            if own and own[0].kind != bay.fault:
                intervene(game, "fault", bay.slot, own[0].kind, own[0].part)
            elif bay.fault and not own:
                intervene(game, "mended", bay.slot)
            surface = surfaces[bay.panel]
            if surface and not own and game.bay_on(bay.panel) is bay:
                surface.leads_in_doubt = False
        self._pause_for_outages(game, problems)

    def accept(self, game: Game, problems: Problems) -> None:
        """The operator has resumed, whatever is missing."""
        self._paused_by_fault = False
        self._done_without = [problem.slot for problem in _outages(game, problems)]

    def _pause_for_outages(self, game: Game, problems: Problems) -> None:
        outages = _outages(game, problems)
        self._done_without = [p.slot for p in outages if p.slot in self._done_without]
        new = [problem for problem in outages if problem.slot not in self._done_without]
        if new and game.phase == "running":
            self._paused_by_fault = True
            intervene(game, "note", new[0].slot, new[0].kind, new[0].part)
            intervene(game, "pause", "fault")
        elif self._paused_by_fault and not new and not problems.blocker():
            self._paused_by_fault = False
            intervene(game, "resume")
            problems.invalidate()  # for the cue contacts that closed meanwhile


def _outages(game: Game, problems: Problems) -> list[Problem]:
    """Of the timer or the edgework, which every puzzle depends on."""
    return [p for p in problems.found if p.suspends and not game.bay_on(p.slot)]
