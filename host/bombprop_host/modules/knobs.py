"""Knobs on the PC."""

from html import escape
from typing import Any

from bombprop.modules import knobs
from bombprop.modules.knobs import DIAL, TURN, WAYS, Knobs, points, position_for
from bombprop_host.common.translation import N_, _, pgettext
from bombprop_host.knowledge import Advice, Drawing, Figure, StrikeNote, Table, wait
from bombprop_host.modules._cases import Case
from bombprop_host.modules._maze import way_in_words
from bombprop_host.modules._needy import idle_advice, timer
from bombprop_host.modules.editions import rules_for
from bombprop_host.scripts.hands import Hands
from bombprop_host.scripts.sight import Sight

NAME = N_("Knobs")
DESIGNER = "Steel Crate Games"

_LED_X = (48, 60, 72, 92, 104, 116)
_SIDES = (N_("at the top"), N_("on the right"), N_("at the bottom"), N_("on the left"))


def _patterns(rules: Any) -> list[tuple[str, ...]]:
    return [tuple(knobs.leds(rules, pattern)) for pattern in range(8)]


def _position_in_words(position: int) -> str:
    """In capitals, to tell a position from a way on the panel."""
    return way_in_words(position).upper()


def solve(case: Case) -> dict[str, str]:
    field = case.puzzle["leds"]
    leds = tuple(row.text("[01]{6}", "six digits, each 0 or 1") for row in field.items(2))
    if leds not in _patterns(case.rules):
        raise field.must_be("one of the eight patterns in the manual, top row first")
    position = position_for(_patterns(case.rules).index(leds))
    mark = case.puzzle["up"].index(WAYS)
    return {"position": WAYS[position], "points": WAYS[points(mark, position)]}


def _with_position(sentence: str, puzzle: Knobs, position: int) -> str:
    direction = way_in_words(points(puzzle.mark, position))
    return sentence.format(position=_position_in_words(position), direction=direction)


def advise(puzzle: Knobs) -> Advice:
    if puzzle.phase != "running":
        return idle_advice(puzzle)
    position = position_for(puzzle.pattern)
    rule = _("Find the twelve LEDs in the manual. Positions count from the UP mark.")
    answer = _("The position is {position}, so the arrow must point {direction} on the panel.")
    answer = _with_position(answer, puzzle, position)
    if puzzle.position == position:
        return wait(_("Leave it: the knob is right."), rule, answer)
    return Advice("tap", TURN, _("Press the centre button."), rule, answer)


def explain_strike(puzzle: Knobs, control: int, released: bool) -> StrikeNote:
    did = _("Its time ran out with the arrow pointing {direction}, in position {position}.")
    right = _("The arrow had to point {direction}, in position {position}.")
    return StrikeNote(
        _with_position(did, puzzle, puzzle.position),
        _with_position(right, puzzle, position_for(puzzle.pattern)),
    )


def figures(settings: dict[str, Any]) -> dict[str, Figure]:
    patterns = _patterns(rules_for("knobs", settings))
    rows = [
        (_(side), *(way_in_words(points(mark, position)) for position in range(4)))
        for mark, side in enumerate(_SIDES)
    ]
    return {
        "patterns": [_drawing(leds, position_for(number)) for number, leds in enumerate(patterns)],
        "pointing": Table((_("UP mark"), *map(_position_in_words, range(4))), rows),
    }


def _drawing(pattern: tuple[str, ...], position: int) -> Drawing:
    way = _position_in_words(position)
    circles = "".join(
        f'<circle cx="{5.5 + 5 * column + 2 * (column > 2)}" cy="{5 + 5.5 * row}" r="1.9" '
        f'fill="{"black" if led == "1" else "white"}" stroke="black" stroke-width="0.3"/>'
        for row, leds in enumerate(pattern)
        for column, led in enumerate(leds)
    )
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="36mm" height="20mm" viewBox="0 0 38 21">'
        '<rect x="0.2" y="0.2" width="37.6" height="20.6" fill="white" stroke="black" '
        f'stroke-width="0.3"/>{circles}<text x="19" y="18.3" font-size="4" font-weight="bold" '
        f'font-family="sans-serif" text-anchor="middle">{escape(way)}</text></svg>'
    )
    states = {"1": pgettext("LED", "lit"), "0": pgettext("LED", "dark")}
    top, bottom = (", ".join(states[led] for led in leds) for leds in pattern)
    description = _("Top row {top}. Bottom row {bottom}. Position {position}.")
    return Drawing(svg, description.format(top=top, bottom=bottom, position=way))


def _needs_turning(rules: Any, sight: Sight) -> bool:
    if timer(sight) is None:
        return False
    leds = tuple(
        "".join("1" if sight.number(x, row, DIAL) == knobs.LED_ON else "0" for x in _LED_X)
        for row in (3, 5)
    )
    marks = [sight.number(*place, DIAL) for place in zip(knobs.MARK_X, knobs.MARK_ROW, strict=True)]
    if leds not in _patterns(rules) or knobs.UP_MARK not in marks:
        return False
    wanted = points(marks.index(knobs.UP_MARK), position_for(_patterns(rules).index(leds)))
    return not sight.lamp(WAYS[wanted])


async def play(hands: Hands) -> None:
    while True:
        hands.is_settled = not _needs_turning(hands.rules, await hands.look())
        await (hands.wait(500) if hands.is_settled else hands.tap("centre"))
