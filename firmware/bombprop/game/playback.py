"""Rebuilds a game from the lines of its journal: after a power cut, and on the PC."""

from __future__ import annotations

import json

from bombprop.game import journal
from bombprop.game.game import EVERY_SLOT, Game
from bombprop.game.interventions import intervene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bombprop.game.puzzle import Puzzle

VERDICTS = ("strike", "solved", "raised", "unlocked", "end")


def parse(line: str) -> tuple[Any, ...]:
    """(time, verb, arguments...). Raises ValueError."""
    time, verb, rest = (line + " ").split(" ", 2)
    if verb in ("setup", "say"):
        return int(time), verb, json.loads(rest)
    if verb in ("cue", "raised"):  # a name may be all digits
        return (int(time), verb) + tuple(rest.split())
    if verb == "state":
        slot, saved = rest.split(" ", 1)
        return int(time), verb, int(slot), json.loads(saved)
    words = [int(word) if word.lstrip("-").isdigit() else word for word in rest.split()]
    return (int(time), verb) + tuple(words)


def apply(game: Game | None, entry: tuple[Any, ...], load: Callable[..., type[Puzzle]]) -> Game:
    """Plays one entry. The game reaches its own verdicts, so recorded ones only move time on."""
    time, verb = entry[0], entry[1]
    if verb == "setup":
        return Game(entry[2], load)
    if game is None:
        raise ValueError("the setup line must come first")
    if verb == "state":
        _restore(game, entry[2], entry[3])
        game.now = time
        return game
    game.advance(time)
    if verb == "press":
        game.input(entry[2], entry[3], True)
    elif verb == "release":
        game.input(entry[2], entry[3], False, entry[4])
    elif verb not in VERDICTS and not (verb == "crash" and _is_out(game, entry[2])):
        intervene(game, verb, *entry[2:])
    return game


def _is_out(game: Game, slot: int) -> bool:
    return slot in game.bays and game.bays[slot].bypassed


def _restore(game: Game, slot: int, saved: list[list[Any]]) -> None:
    for part, fields in zip(journal.parts(game, slot), saved):
        for index in range(0, len(fields), 2):
            setattr(part, fields[index], fields[index + 1])
    game.due = 0
    game.stale = EVERY_SLOT
