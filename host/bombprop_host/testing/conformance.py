"""Checks that a module keeps to the interface, however it is pressed."""

import itertools
import json
import random
from typing import Any

from bombprop import VERSION, catalogue
from bombprop.game import dealer, journal, looks, playback
from bombprop.game.bomb import Edgework
from bombprop.game.chance import EDGEWORK_STREAM, Random
from bombprop.game.face import SHEETS, SMALL, Face, Screen
from bombprop.game.game import Game
from bombprop.game.interventions import intervene
from bombprop.game.packed import unpack
from bombprop.game.puzzle import Puzzle
from bombprop_host import knowledge
from bombprop_host.custom.mistakes import survived
from bombprop_host.modules import editions
from bombprop_host.modules.editions.packing import pack
from bombprop_host.sheets import small_font
from bombprop_host.sheets.format import Sheet

_PATIENCE_MS = 600_000
_STEP_MS = 100


class Nonconforming(AssertionError):
    pass


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise Nonconforming(complaint)


def bare_game(modules: list[str], /, seed: int, **overrides: Any) -> Game:
    """The engine alone, started, with no hardware under it and no strike limit.

    `overrides` replace keys of its setup. With `puzzles`, `as_played`, it can hold an owner's.
    """
    edition = overrides.get("edition", editions.STANDARD)
    edgework = dealer.deal_edgework(Random(seed, EDGEWORK_STREAM))
    own, placed = overrides.get("puzzles", {}), []
    for slot, module in enumerate(modules, 1):
        puzzle: Any = (
            catalogue.puzzle(module, own) if module in own else editions.puzzle(module, edition)
        )
        kind, chance = catalogue.scan(own)[module].panel, Random(seed, slot)
        layout: list[str] = []
        while catalogue.panel(kind).sockets and not layout:
            layout = puzzle.deal_layout(chance)
            layout = layout if puzzle.playable(layout, Edgework(edgework)) else []
        placed.append([slot, module, kind, layout])
    setup = {"firmware": VERSION, "seed": seed, "mission": "test", "title": "Test", "strikes": 0}
    setup |= {"time_ms": 5_999_000, "needy_after_ms": 1000, "intro_ms": 0, "language": "EN"}
    setup |= dict.fromkeys(("steady_clock", "gentle_ending", "colour_blind"), False)
    setup |= {"edgework": edgework, "dealt_edgework": True, "modules": placed}
    setup["clips"] = [["cow", 1500], ["oboe", 2000], ["zipper", 900]]
    game = Game(setup | overrides, editions.puzzle)
    intervene(game, "start")
    game.advance(0)
    return game


def follow_advice(game: Game, slot: int) -> None:
    """Does the next action that the console would give, and lets a moment pass."""
    advice = knowledge.advice_for(game, slot)
    _require(advice.text and advice.rule and advice.answer, "advice needs all three texts")
    if advice.action in ("tap", "hold", "pull"):
        game.input(slot, advice.control, True)
    if advice.action in ("tap", "release"):
        game.input(slot, advice.control, False, game.remaining_ms())
    game.advance(game.now + _STEP_MS)


def check_module(module: str, seed: int = 1, presses: int = 40, edition: int = 1) -> None:
    """Mashes buttons, then follows the hints to the end. Raises Nonconforming with the reason."""
    entry = catalogue.scan()[module]
    puzzle = catalogue.puzzle(module)
    _require(0 < len(puzzle.title) <= 16, "the title needs 1 to 16 characters")
    _require(entry.needy == puzzle.needy, "NEEDY must be set exactly when the class is Needy")
    # The second module is left alone, so that the game outlasts the first.
    game = bare_game([module, "button"], seed, colour_blind=seed % 2 == 1, edition=edition)
    check_game(game, seed, presses)
    if editions.is_packed(module):
        _check_with_packed_rules(game)


def check_game(game: Game, seed: int, presses: int) -> None:
    """What `check_module` does, for the module in slot 1 of a game that has just started."""
    chance, needy = random.Random(seed), game.bays[1].puzzle.needy
    for _ in range(presses):
        _mash(game, chance)
        _check_moment(game)
    intervene(game, "pause", "operator")
    intervene(game, "resume")
    if needy:  # a run that was already lost may end
        for _ in range(80):
            follow_advice(game, 1)
    strikes, end = game.bomb.strikes, game.now + (120_000 if needy else _PATIENCE_MS)
    for step in itertools.count():
        if game.bays[1].puzzle.solved or game.now >= end:
            break
        follow_advice(game, 1)
        if step < 100 or step % 25 == 0:
            _check_moment(game)
    _check_moment(game)
    _require(game.bomb.strikes == strikes, "following the advice cost a strike")
    _require(needy or game.bays[1].puzzle.solved, "following the advice did not solve it")


def _check_with_packed_rules(game: Game) -> None:
    """Plays the same events again, with the rules in the form that the board has them."""

    def load(module: str, edition: int = editions.STANDARD) -> type[Puzzle]:
        plain = editions.puzzle(module, edition)
        return type(plain.__name__, (plain,), {"rules": unpack(pack(plain.rules or ()))})

    twin = Game(game.setup, load)
    if not twin.bays[1].puzzle.rules_in_play:
        type(twin.bays[1].puzzle).rules = None
    for entry in game.log:
        playback.apply(twin, entry, load)
        for _, verb, *details in twin.log:
            _require(verb != "crash", f"with its rules packed for the board, it raised {details}")
        twin.log.clear()
        if twin.awake and twin.phase == "running":
            _look(twin)
    twin.advance(game.now)
    same = journal.state(twin, 1) == journal.state(game, 1) and _look(twin) == _look(game)
    _require(same, "it plays differently with its rules packed for the board")


def _mash(game: Game, chance: random.Random) -> None:
    bay = game.bays[1]
    controls = [socket for socket, lead in enumerate(bay.puzzle.layout) if lead]
    if controls and chance.random() < 0.95:
        return
    panel = catalogue.panel(game.setup["modules"][0][2])
    control = chance.choice(controls or range(len(panel.controls)))
    game.input(1, control, True)
    game.advance(game.now + chance.choice((30, 30, 30, 600, 2500)))
    if chance.random() < 0.9:
        game.input(1, control, False, game.remaining_ms())
    game.advance(game.now + chance.choice((30, 30, 400, 1500, 3500, 11_000)))


def _check_moment(game: Game) -> None:
    bay = game.bays[1]
    for entry in game.log:
        if entry[1] == "crash":
            raise Nonconforming(survived[-1] if survived else f"it raised {entry[3]}")
    for name, value in vars(bay.puzzle).items():
        _require(name in bay.puzzle.fixed or _is_plain(value), f"{name} is not plain data")
    saved = journal.state(game, 1)
    looked = _look(game)
    knowledge.advice_for(game, 1)
    _require(journal.state(game, 1) == saved, "show, draw or advise changed the state")
    twin = restored(game)
    _require(_look(twin) == looked, "it looks different after a snapshot")
    _require(journal.state(twin, 1) == saved, "a snapshot does not restore it")


def restored(game: Game) -> Game:
    """A twin of the game, by way of a snapshot."""
    snapshot = [b"".join(journal.state_line(game, slot)) for slot in [*sorted(game.bays), 0]]
    text = b"".join([*journal.opening(game), *snapshot]).decode()
    twin = None
    for line in text.splitlines()[1:]:
        twin = playback.apply(twin, playback.parse(line), editions.puzzle)
    assert twin
    return twin


def _is_plain(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_plain, value))
    if isinstance(value, str):
        return json.dumps(value)[1:-1] == value
    return value is None or (isinstance(value, int) and abs(value) < 2**30)


def items_on(screen: Screen) -> list[tuple[int, int, Any, str]]:
    """Each one's x, row, sheet and text."""
    pairs = zip(screen.places, screen.texts, strict=True)
    return [(at % 128, at // 128 % 8, SHEETS[at // 1024], text) for at, text in pairs]


def _look(game: Game) -> tuple[Any, ...]:
    panel = catalogue.panel(game.setup["modules"][0][2])
    face, screen = Face(len(panel.lamps)), Screen()
    looks.show_bay(game, game.bays[1], face)
    looks.draw_bay(game, game.bays[1], screen)
    _require(face.changes_at > face.now and screen.changes_at > screen.now, "a change is overdue")
    taken: set[tuple[int, int]] = set()
    for x, top, sheet, text in items_on(screen):
        stored = Sheet.load(sheet.name)
        _require((stored.width, stored.rows) == sheet[1:], f"{sheet} does not match its file")
        beyond = [c for c in text if not 0 <= ord(c) - 32 < len(stored.glyphs)]
        lacking = small_font.missing_from("".join(beyond)) if sheet is SMALL else beyond
        _require(not lacking, f"no glyph in {text!r}")
        columns = range(x, x + len(text) * sheet.width)
        cells = set(itertools.product(columns, range(top, top + sheet.rows)))
        _require(not cells & taken, f"{text!r} overlaps another item")
        taken |= cells
    _require(screen.texts[0] == game.bays[1].puzzle.title, "the title must always show")
    return face.pixels, face.hz, face.clip, items_on(screen)
