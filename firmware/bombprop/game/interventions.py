"""What the operator, the room and a fault can do to a game, and in which of its phases."""

from __future__ import annotations

from bombprop.game.game import EVERY_SLOT, LIVE, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bombprop.game.bay import Bay


class Refused(Exception):
    """An event that makes no sense at this point of the game. Nothing was changed."""


def intervene(game: Game, verb: str, *arguments: Any) -> None:
    """At the game's present time. The verb and its arguments go into the journal."""
    handler, phases = _VERBS[verb]
    if game.phase not in phases:
        raise Refused("the game is " + game.phase)
    if verb in _ON_A_SLOT and arguments[0] not in game.bays:
        raise Refused("slot %d has no module" % arguments[0])
    if verb == "solve-module" and game.bays[arguments[0]].puzzle.solved:
        raise Refused("slot %d is solved already" % arguments[0])
    if verb == "remove-strike" and not game.bomb.strikes:
        raise Refused("there is no strike to remove")
    if verb == "cue":
        known = game.story.room_cues if game.story else []
        if arguments[0] not in known:
            raise Refused("no such cue; this mission has " + (" ".join(known) or "none"))
        if arguments[0] in game.cues:
            return
    game.log.append((game.now, verb) + arguments)
    handler(game, *arguments)
    game.due, game.stale = 0, EVERY_SLOT


def _start(game: Game) -> None:
    game.phase = "running"
    if game.story:
        game.raise_cue("")


def _pause(game: Game, reason: str) -> None:
    game.phase = "paused"
    for bay in game.order:
        _interrupt(game, bay)


def _interrupt(game: Game, bay: Bay) -> None:
    bay.let_go(game.now)
    game.call(bay, bay.puzzle.interrupt)


def _set_fault(game: Game, slot: int, fault: str = "", part: str = "") -> None:
    game.bays[slot].set_fault(game.now, fault)
    _interrupt(game, game.bays[slot])


_ON_A_SLOT = ("solve-module", "crash", "fault", "mended", "let-go")
# Each verb's handler, and the phases that allow it.
_VERBS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "start": (_start, ("ready",)),
    "pause": (_pause, ("running",)),
    "resume": (lambda game: setattr(game, "phase", "running"), ("paused",)),
    "add-time": (lambda game, seconds: game.countdown.add(game.now, seconds * 1000), LIVE),
    "remove-strike": (lambda game: game.count_strikes(-1), LIVE),
    "set-time": (lambda game, seconds: game.countdown.set(game.now, seconds * 1000), LIVE),
    "room-strike": (lambda game: game.give_strike(None, "room"), LIVE),
    "cue": (Game.raise_cue, LIVE),
    "say": (lambda game, text: setattr(game, "message", text), LIVE + ("defused", "exploded")),
    "explode": (lambda game: game.end("exploded"), LIVE),
    "solve": (lambda game: game.end("defused"), LIVE),
    "reset": (lambda game: game.end("abandoned"), LIVE),
    "solve-module": (Game.bypass, LIVE),
    "crash": (Game.bypass, LIVE + ("defused",)),
    "fault": (_set_fault, LIVE),
    "mended": (_set_fault, LIVE),
    # A pad was turned to another side while a key was held.
    "let-go": (lambda game, slot: _interrupt(game, game.bays[slot]), LIVE),
    "note": (lambda game, *what: None, LIVE),  # only for the record
}
