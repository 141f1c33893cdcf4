"""Who's on First on the PC."""

from functools import partial
from typing import Any

from bombprop.game.face import LARGE
from bombprop.modules.whos_on_first import WhosOnFirst, key_to_press, key_to_read
from bombprop.panels.keys import PANEL
from bombprop_host.common.translation import N_, _, pgettext
from bombprop_host.knowledge import Advice, Figure, StrikeNote, Table, wait
from bombprop_host.modules._cases import Case
from bombprop_host.modules._reading import when_legible
from bombprop_host.modules._words import KEY_PLACES, two_abreast
from bombprop_host.modules.editions import rules_for
from bombprop_host.scripts.hands import Hands
from bombprop_host.scripts.sight import Sight

NAME = N_("Who's on First")
DESIGNER = "Steel Crate Games"
ENGLISH_WORDS = True


def _displays(rules: Any) -> list[str]:
    return [text for text, _key in rules["displays"]]


def _labels(rules: Any) -> list[str]:
    return [label for group in rules["groups"] for label in group]


def solve(case: Case) -> int:
    display = case.puzzle["display"].index(_displays(case.rules))
    buttons = case.puzzle["buttons"]
    labels = [button.choice(_labels(case.rules)) for button in buttons.items(6)]
    if len(set(labels)) < 6:
        raise buttons.must_be("six different labels")
    return key_to_press(case.rules, display, labels) + 1


def _key_in_words(puzzle: WhosOnFirst, key: int) -> str:
    return f'"{puzzle.labels[key]}" ({_(KEY_PLACES[key])})'


def _rule(puzzle: WhosOnFirst) -> str:
    display, read = (
        _displays(puzzle.rules)[puzzle.display],
        key_to_read(puzzle.rules, puzzle.display),
    )
    sentence = _("The empty display points to the list for {key}.")
    if display:
        sentence = _('The display "{display}" points to the list for {key}.')
    return sentence.format(display=display, key=_key_in_words(puzzle, read))


def advise(puzzle: WhosOnFirst) -> Advice:
    if not puzzle.labels:
        return wait(_("Wait for the next words."))
    key = key_to_press(puzzle.rules, puzzle.display, puzzle.labels)
    text = _("Press {key}.").format(key=_key_in_words(puzzle, key))
    return Advice("tap", key, text, _rule(puzzle), text)


def explain_strike(puzzle: WhosOnFirst, control: int, released: bool) -> StrikeNote | None:
    if not puzzle.labels:
        return None
    key = key_to_press(puzzle.rules, puzzle.display, puzzle.labels)
    right = _("The right key was {key}.").format(key=_key_in_words(puzzle, key))
    return StrikeNote(
        _("They pressed {key}.").format(key=_key_in_words(puzzle, control)),
        f"{_rule(puzzle)} {right}",
    )


def figures(settings: dict[str, Any]) -> dict[str, Figure]:
    rules = rules_for("whos_on_first", settings)
    displays = [
        (text or _("(empty)"), _(KEY_PLACES[key - 1])) for text, key in sorted(rules["displays"])
    ]
    lists = sorted(
        # With no-break spaces: a YOU ARE that wraps would read as YOU.
        (label, ", ".join(word.replace(" ", "\xa0") for word in words))
        for group in rules["groups"]
        for label, words in group.items()
    )
    return {
        "displays": two_abreast((_("Display"), pgettext("column", "Read")), displays),
        "lists": Table((_("Label"), _("Press the first of these that is on a key")), lists),
    }


def _read(rules: Any, sight: Sight) -> tuple[int, list[str]] | None:
    if sight.read(1, LARGE, right=12) != "[":  # a display that is not drawn yet is no empty one
        return None
    display = sight.read(1, LARGE, 12, 116)
    labels = [sight.read(row, left=x, right=x + 64) for row in (3, 5, 7) for x in (0, 64)]
    legible = display in _displays(rules) and set(labels) <= set(_labels(rules))
    return (_displays(rules).index(display), labels) if legible else None


async def _answer(hands: Hands, keys_off: int) -> None:
    read = partial(_read, hands.rules)
    words = await when_legible(hands, read)
    await hands.tap(PANEL.controls[key_to_press(hands.rules, *words) - keys_off])
    await hands.until(lambda sight: read(sight) != words)


async def play(hands: Hands) -> None:
    while not hands.solved:
        await _answer(hands, keys_off=0)


async def blunder(hands: Hands) -> bool:
    await _answer(hands, keys_off=1)
    return True
