"""An expert with only an edition's printed page solves its puzzles, and earns no strike.

Each expert sees what was dealt, but never the rules or the answer that the puzzle holds.
"""

import math
import re

import pytest

from bombprop.game.interventions import intervene
from modules.community import phrases
from modules.community.phrases import listed, meaning, of_the_bomb, tally
from modules.desk import EDITIONS, WAYS, Desk, routes_in

ARROW_KEYS = list(WAYS)


def backgrounds(desk):
    known = of_the_bomb(desk.game) | phrases.of_backgrounds(desk.dealt.backing, desk.dealt.button)
    true = [row for row in desk.rows("conditions") if meaning(row[1], known)] * 2
    desk.tap(*[0] * int(desk.cell("targets", true[0][2], true[1][3])), 1)


def bitwise_operations(desk):
    operator = list(desk.page["operators"].heading).index(desk.dealt.operator)
    for place, *conditions in desk.rows("bytes"):
        bits = tuple(str(int(meaning(each, of_the_bomb(desk.game)))) for each in conditions)
        [row] = [row for row in desk.rows("operators") if row[:2] == bits]
        desk.tap(*[int(place) - 1] * int(row[operator]))
    desk.tap(13)


def broken_buttons(desk):
    side, pressed = "left", []
    while len(pressed) < 5:
        board = list(desk.dealt.board)
        known = phrases.of_broken_buttons(board, pressed)
        _, condition, orders = next(row for row in desk.rows("rules") if meaning(row[1], known))
        *changes, order = orders.removesuffix(".").split(". ")
        for change in changes:
            swapped = "right" if side == "left" else "left"
            side = swapped if change == "Swap the side" else change.split("becomes ")[1]
        if order == "Submit":
            break
        keys = _keys_ordered(order, board, meaning(condition, known))
        assert keys == desk.dealt.correct  # the judge takes all of them, and no others
        key = desk.chance.choice(keys)
        pressed.append(board[key])
        desk.tap(key)
        desk.wait(300)
    desk.tap({"left": 12, "right": 13}[side])


def _keys_ordered(order, board, singled_out):
    return meaning(
        order,
        {
            "Press (?:that word|that place|either copy)": lambda: singled_out,
            r"Press key (\d+)": lambda key: [int(key) - 1],
            "Press any key in a row that has (.+)": lambda word: [
                key for key in range(12) if word in board[key - key % 3 :][:3]
            ],
            "Press ([A-Z].*)": lambda words: [k for k in range(12) if board[k] in listed(words)],
        },
    )


def green_arrows(desk):
    for _ in range(7):
        desk.wait(2000)
        tens, units = divmod(desk.dealt.number, 10)
        way = desk.cell("low" if tens < 5 else "high", f"_{units}", f"{tens}_")
        desk.tap(ARROW_KEYS.index(way))
    desk.wait(2500)


def red_arrows(desk):
    """Reads the walls and digits off the drawing, in which a cell is 10 units wide."""
    svg = desk.page["maze"].svg
    texts = re.findall(r'<text x="(\d+)" y="(\d+)[^>]*>(\d)<', svg)
    digits = {int(digit): (int(x), int(y) // 10 * 10 + 5) for x, y, digit in texts}
    routes = routes_in(svg, 10, digits[desk.dealt.start])
    assert len(routes) == 100 and len(digits) == 10  # so every deal has a route
    desk.wait(500)
    desk.tap(*routes[digits[tally(desk.game)["last serial digit"]]])
    desk.wait(2500)


def listening(desk):
    codes = {re.sub(r"\W", "_", sound.lower()): code for sound, _, code in desk.rows("codes")}
    assert len(set(codes.values())) == 41
    desk.tap(*(2 + "#$&*".index(symbol) for symbol in codes[desk.dealt.clip].split()))


def mastermind_cruel(desk):
    """Decodes the replies to some queries, and compares them with the counts of the code."""
    cycle, secret = desk.rows("cycle")[0], desk.dealt.secret
    intervene(desk.game, "solve-module", 2)
    desk.game.bomb.strikes = 2
    for _ in range(6):
        desk.tap(*desk.chance.choices(range(5, 10), k=3), 10)
        guess, (left, right) = desk.dealt.guess, (cycle[colour] for colour in desk.dealt.colours)
        exact = sum(one == other for one, other in zip(secret, guess, strict=True))
        matched = sum(min(secret.count(colour), guess.count(colour)) for colour in range(6))
        counts = {"A": exact, "B": matched - exact, "C": 5 - matched}
        for side, number in zip(("left", "right"), desk.dealt.numbers, strict=True):
            added = tally(desk.game)[desk.cell("added", right, f"Take from the {side}")]
            assert number - added == counts[desk.cell("counts", left, f"The {side} is now")]
    desk.game.bomb.strikes = 0
    for place in range(5):
        desk.tap(*[5 + place] * ((secret[place] - desk.dealt.guess[place]) % 6))
    desk.tap(11)


def navinums(desk):
    grid, centre = desk.rows("grid"), str(desk.dealt.centre)
    [(x, y)] = [(row.index(centre), y) for y, row in enumerate(grid) if centre in row]
    for press in range(1, 9):
        outer = desk.dealt.outer
        key = outer.index(sorted(outer)[int(desk.cell("ranks", centre, f"#{press}")) - 1])
        desk.tap(key)
        across, down = WAYS[ARROW_KEYS[key]]
        x, y = (x + across) % 3, (y + down) % 3
    desk.wait(1000 * desk.dealt.loop.index(int(grid[y][x])))
    desk.tap(4)


def not_wire_sequences(desk):
    for panel in range(4):
        desk.wait(1400)
        for line, (letter, colour, number) in enumerate(desk.dealt.wires[3 * panel :][:3]):
            if letter in desk.cell("low" if int(number) < 25 else "high", number, colour):
                desk.tap(line)
        desk.tap(4)


def simon_screams(desk):
    colours = {colour[0].upper(): colour for colour in desk.page["letters"].heading[1:]}
    ring = [colours[initial] for initial in desk.dealt.ring]
    for (_, flash, letter), length in zip(desk.rows("stages"), desk.dealt.lengths, strict=True):
        flashes = desk.dealt.flashes[:length]
        known = phrases.of_simon_screams(ring, flashes)
        row = next(number for number, phrase in desk.rows("rows") if meaning(phrase, known))
        cell = desk.cell("letters", row, ring[flashes[int(flash[-1]) - 1]])
        for line, *_ in desk.rows("presses"):
            if meaning(line, of_the_bomb(desk.game)):
                desk.tap(ring.index(desk.cell("presses", line, cell[int(letter[-1]) - 1])))


def simon_stops(desk):
    ring = ["red", "orange", "yellow", "green", "blue", "violet"]
    count = tally(desk.game) | {"2": 2, "3": 3}
    for stage, formula in desk.rows("sums"):
        terms = (term.split(" × ") for term in formula.split(" + "))
        total = sum(math.prod(count[factor] for factor in term) for term in terms)
        code = desk.cell("codes", stage, str(total + count["last serial digit"])[-1])
        for flash in desk.dealt.flashes[: int(stage) + 2]:
            press = desk.cell("presses", ring[flash], f"Stage {stage}")
            if press == "+ batteries":
                press = ring[(flash + count["batteries"]) % 6]
            desk.tap(ring.index(press))
            if desk.dealt.mode == "prompt":
                desk.tap(ring.index(desk.cell("steps", code, press)))


EXPERTS = [
    *(backgrounds, bitwise_operations, broken_buttons, green_arrows, red_arrows, listening),
    *(mastermind_cruel, navinums, not_wire_sequences, simon_screams, simon_stops),
]


@pytest.mark.parametrize("expert", EXPERTS)
def test_the_page_solves_the_deal(expert):
    """Edition 1, which most people play, gets as many deals as all the others together."""
    pages = set()
    for seed, edition in enumerate([*EDITIONS, *[1] * 200]):
        desk = Desk(expert.__name__, edition, seed)
        expert(desk)
        verdict = desk.dealt.solved, desk.game.bays[1].bypassed, desk.game.bomb.strikes
        assert verdict == (True, False, 0), f"edition {edition}, seed {seed}"
        pages.add(repr(desk.page))
    assert len(pages) == len(EDITIONS)
