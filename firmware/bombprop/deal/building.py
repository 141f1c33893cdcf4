"""Builds the game for a setup, new or resumed."""

from __future__ import annotations

from bombprop import memory, tracebacks
from bombprop.deal import editions
from bombprop.game.game import CannotHost, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Build


class Builder:
    """Its methods raise CannotHost."""

    def __init__(self, build: Build, setup: dict[str, Any], earlier: Game | None = None) -> None:
        """The puzzles of an `earlier` build of the same bomb need not be loaded again."""
        self._build = build
        self._edition = setup["edition"]
        self._own = setup.get("puzzles", {})
        bays = earlier.order if earlier else []
        self._puzzles = {b.module: type(b.puzzle) for b in bays}
        try:  # first, while the heap has large blocks
            build.open_speaker(setup["clips"][0][0] if setup["clips"] else "events/start")
        except (OSError, ValueError) as error:
            if setup["clips"]:  # a game can do without the events' sounds
                raise CannotHost("deal_failed", repr(error)) from None

    def puzzle(self, module: str, *edition: int) -> Any:
        """Its class, with the rules of the setup's edition."""
        if module not in self._puzzles:
            self._build.watchdog.feed()
            memory.collect()
            if module in self._own:
                from bombprop.game import own_puzzles

                self._puzzles[module] = own_puzzles.puzzle(self._own[module])
                return self._puzzles[module]
            try:
                drive = self._build.choices.drive
                self._puzzles[module] = editions.puzzle(drive, module, self._edition)
            except Exception as error:
                raise self._failure(error, "load_failed", module) from None
        return self._puzzles[module]

    def game(self, setup: dict[str, Any]) -> Game:
        if "story" in setup:
            _share_names(setup["story"])
        try:
            return Game(setup, self.puzzle)
        except Exception as error:
            raise self._failure(error, "deal_failed") from None

    def _failure(self, error: Exception, *code: str) -> Exception:
        """Any other error than these two is a mistake in somebody's own module."""
        if isinstance(error, (CannotHost, MemoryError)):
            return error
        tracebacks.report(self._build.console, error)
        return CannotHost(*(code + (repr(error),)))


def _share_names(plot: dict[str, Any]) -> None:
    """Read from JSON, each mention of a cue is a string of its own. This leaves one of each."""
    names = plot["cues"] + [role[1] for role in plot["roles"]]
    for awaited in [plot["needs"]] + [role[2] for role in plot["roles"]]:
        awaited[:] = [names[names.index(name)] for name in awaited]
