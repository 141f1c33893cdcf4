"""Deals the games that the manual's pictures show. They run on the engine alone, with no chips."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from bombprop import VERSION, catalogue
from bombprop.deal import wording
from bombprop.game import dealer, looks, own_puzzles
from bombprop.game.bomb import Edgework
from bombprop.game.chance import EDGEWORK_STREAM, Random
from bombprop.game.face import Face, Screen
from bombprop.game.game import Game
from bombprop.game.interventions import intervene
from bombprop.glyphs import MARGIN, Glyphs
from bombprop_host.drive import screen_words
from bombprop_host.modules import editions
from bombprop_host.settings.config import Config

SLOT = 1  # of the module that is pictured
_SEED = 7  # never the owner's, which would give their game away
_EDGEWORK_SEED = 92  # deals one of everything
_GLANCES = range(100, 4001, 100)  # ms
_STAND_INS: dict[str, dict[str, Any]] = {
    "code": {"answer": ["0"]},
    "word": {"answer": ["A" * 10]},
    "order": {"answer": ["red"] * 4},
    "cut": {"leads": ["white", "red", "yellow", "blue"], "answer": ["red"]},
    "lookup": {"rounds": 3, "table": {"???": "up", "????": "down"}},
}


@dataclass(frozen=True)
class Sample:
    game: Game
    words: dict[int, str]  # each screen's, in the players' language
    translations: dict[str, dict[str, str]]  # the same, in the form that a pad's picture takes

    def look(self) -> tuple[Face, Screen]:
        """The lamps and the screen of the module that is pictured."""
        bay = self.game.bays[SLOT]
        panel = catalogue.panel(self.game.setup["modules"][0][2])
        face, screen = Face(len(panel.lamps)), Screen(0, self.words.get(SLOT, ""))
        looks.show_bay(self.game, bay, face)
        looks.draw_bay(self.game, bay, screen)
        return face, screen


class Samples:
    """Games that look as the chosen mission does: in its edition, language and colour setting."""

    def __init__(self, config: Config, for_players: bool = True) -> None:
        """Pictures `for_players` give away nothing of an owner's puzzles."""
        self._in_play = config.in_play
        self._words = screen_words.lines(self._in_play["locale"], config.folder)
        self._translations = screen_words.translated(self._in_play["locale"], config.folder)
        self._puzzles = {
            name: _stand_in(it) if for_players else it
            for name, it in config.settings["puzzles"].items()
        }
        self._entries = catalogue.scan(self._puzzles)

    def of_module(self, module: str) -> Sample:
        """At the moment of its first seconds when it shows the most."""
        modules = [module, "button"] if self._entries[module].needy else [module]
        trial, busyness = self._dealt(modules), {}
        for now in _GLANCES:
            trial.game.advance(now)
            face, screen = trial.look()
            busyness[now] = sum(map(int.bit_count, face.pixels)), sum(map(len, screen.texts))
        sample = self._dealt(modules)
        sample.game.advance(max(busyness, key=busyness.__getitem__))
        return sample

    def after_one_strike(self, modules: Sequence[str] = ("button",)) -> Sample:
        """Of several modules, the first is solved."""
        sample = self._dealt(modules)
        sample.game.advance(1000)
        if len(modules) > 1:
            intervene(sample.game, "solve-module", SLOT)
        intervene(sample.game, "room-strike")
        sample.game.advance(4000)
        return sample

    def _dealt(self, modules: Sequence[str]) -> Sample:
        edgework = dealer.deal_edgework(Random(_EDGEWORK_SEED, EDGEWORK_STREAM))
        kept = ("edition", "language", "colour_blind", "steady_clock", "gentle_ending")
        setup = {key: self._in_play[key] for key in kept} | {
            "firmware": VERSION,
            "seed": _SEED,
            "mission": "picture",
            "title": "",
            "strikes": 3,
            "time_ms": 300_000,
            "needy_after_ms": 1000,
            "intro_ms": 0,
            "edgework": edgework,
            "dealt_edgework": True,
            "clips": [["cow", 1500]],
            "puzzles": {
                m: own_puzzles.as_played(self._puzzles[m]) for m in self._puzzles if m in modules
            },
            "modules": [
                [slot, module, self._entries[module].panel, self._layout(module, edgework)]
                for slot, module in enumerate(modules, SLOT)
            ],
        }
        game = Game(setup, editions.puzzle)
        intervene(game, "start")
        return Sample(game, wording.pick(self._words, setup), self._translations)

    def _layout(self, module: str, edgework: dict[str, Any]) -> list[str]:
        """The most colourful of some that could be dealt."""
        sockets = catalogue.panel(self._entries[module].panel).sockets
        if not sockets:
            return []
        if module in self._puzzles:
            return [*self._puzzles[module]["leads"], *[""] * sockets][:sockets]
        puzzle: Any = editions.puzzle(module, self._in_play["edition"])
        chance = Random(_SEED, SLOT)
        layouts = (puzzle.deal_layout(chance) for _ in count())
        playable = (layout for layout in layouts if puzzle.playable(layout, Edgework(edgework)))
        return max(islice(playable, 20), key=lambda layout: len(set(layout)))


def _stand_in(puzzle: dict[str, Any]) -> dict[str, Any]:
    """An owner's puzzle without its prompt, and with an answer unrelated to the real one."""
    return (
        {key: puzzle[key] for key in ("kind", "title", "wrong")}
        | {"prompt": ""}
        | _STAND_INS[puzzle["kind"]]
    )


def pixels(screen: Screen) -> str:
    """The OLED's bytes in base 64, as the drawings take them."""
    glyphs, rows = Glyphs(), []
    for row in range(8):
        glyphs.render(screen.places, screen.texts, row, 0, 128)
        rows.append(bytes(glyphs.line[MARGIN:]))
    glyphs.forget()
    return base64.b64encode(b"".join(rows)).decode()
