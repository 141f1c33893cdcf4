"""Keeps how the last few games went, for a console that was away when they ended."""

from __future__ import annotations

from bombprop.game import journal
from bombprop.life.cycle import MOST_TOLD_BYTES
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.life.cycle import LifeCycle

_GAMES = 4
_FROM_SETUP = "seed mission title time_ms strikes steady_clock intro_ms left_out mission_ms"


def keep(life: LifeCycle) -> None:
    """Adds the game to `life.results`, if it has ended and is not there yet."""
    life.save()
    game, told = life.game, life.told
    if not (game and life.ending and b" end " in told):
        return
    facts = {key: game.setup[key] for key in _FROM_SETUP.split() if key in game.setup}
    facts["modules"] = [module[:2] for module in game.setup["modules"]]
    facts["penalty_ms"] = game.story.penalty_ms if game.story else 0
    facts["lines"] = told.decode().split("\n")[:-1]
    facts["cut"] = len(told) > MOST_TOLD_BYTES or not told.startswith(b"0 start")
    without_brace = journal.compact(facts).encode()[:-1]
    life.results = life.results[1 - _GAMES :] + [(life.ended_ticks, without_brace)]
    life.told = b""


def reply(life: LifeCycle, ticks: int) -> list[bytes]:
    keep(life)
    pieces = [b"ok results ["]
    for ended_ticks, text in life.results:
        pieces += [b"," if pieces[1:] else b"", text]
        pieces.append(b',"ago_ms":%d}' % ms_between(ended_ticks, ticks))
    return pieces + [b"]\n"]
