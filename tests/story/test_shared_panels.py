"""One panel for several modules that come one after another."""

import itertools
import random

import pytest

from bombprop import catalogue
from bombprop.game import casting, journal, looks
from bombprop.game.face import Screen
from bombprop.game.game import CannotHost
from bombprop.game.interventions import intervene
from bombprop_host.game_options import panels_for
from bombprop_host.testing.conformance import follow_advice, restored
from story.plots import bare_story, config_of

THREE_CODES = """mission = "m"
[missions.m]
cues = ["safe"]
modules = [
  { module = "c", after = ["second", "safe"], locked_text = "OPEN THE\\nSAFE" },
  { module = "a", name = "first", reveal = "Locker 7306" },
  { module = "b", name = "second", after = "first" },
]
""" + "".join(f'[puzzles.{n}]\nkind = "code"\nanswer = "{ord(n)}"\n' for n in "abc")
GRID = 4


def on_the_grid(game):
    screen = Screen()
    looks.draw_bay(game, game.bay_on(GRID), screen)
    return screen.texts


def solve_the_grid(game):
    bay = game.bay_on(GRID)
    while not bay.puzzle.solved:
        follow_advice(game, bay.slot)


def test_three_codes_take_turns_on_one_grid_and_a_reveal_moves_to_the_timer():
    game = bare_story(THREE_CODES, {GRID: "grid", 1: "ring"})
    assert [game.bay_on(panel) for panel in (1, 2, 3)] == [None] * 3
    assert on_the_grid(game)[0] == "A"
    solve_the_grid(game)
    assert on_the_grid(game)[0] == "B"
    assert game.story.captions(screens=1 << GRID) == ["Locker 7306"]
    twin = restored(game)
    assert on_the_grid(twin) == on_the_grid(game)
    assert "panel" not in journal.state(game, GRID)
    solve_the_grid(game)
    assert on_the_grid(game) == ["OPEN THE", "SAFE"]
    intervene(game, "cue", "safe")
    solve_the_grid(game)
    assert (game.phase, game.bomb.strikes) == ("defused", 0)


def test_a_rescue_out_of_turn_opens_nothing_behind_a_busy_panel():
    game = bare_story(THREE_CODES, {GRID: "grid"})
    last, _, second = game.setup["entries"]
    intervene(game, "cue", "safe")
    intervene(game, "solve-module", second)
    assert game.bays[last].locked
    solve_the_grid(game)
    assert on_the_grid(game)[0] == "C"


def test_a_case_with_enough_panels_shares_none():
    assert "shared" not in bare_story(THREE_CODES, dict.fromkeys((1, 2, 3), "grid")).setup


def test_the_panels_under_slots_are_shared_rather_than_added_to():
    panels = panels_for(config_of(THREE_CODES + '[slots]\n4 = "grid"'))
    assert sorted(panels.values()) == ["edgework", "grid", "timer"]


def can_be_hosted(kinds, before, panels):
    """By trying every way to put the modules on the panels."""
    choices = [[slot for slot in panels if panels[slot] in own] for own in kinds]
    return any(
        all(
            slots[i] != slots[j] or (i in before[j] and panels[slots[i]] != "wires")
            for i, j in itertools.combinations(range(len(kinds)), 2)
        )
        for slots in itertools.product(*choices)
    )


@pytest.mark.parametrize("batch", range(3))
def test_a_story_is_dealt_exactly_when_it_can_be_and_no_two_are_open_on_one_panel(batch):
    entries, modules, shared_deals = catalogue.scan(), ["wires", "button", "mazes", "passwords"], 0
    for seed in range(batch * 300, batch * 300 + 300):
        chance, pools, roles, before = random.Random(seed), [], [], []
        for index in range(chance.randint(2, 6)):
            after = chance.sample(range(index), min(index, chance.randint(0, 2)))
            pools.append(chance.sample(modules, chance.choice([1, 1, 2, 3])))
            roles.append({"name": str(index), "after": [str(other) for other in after]})
            before.append(set(after).union(*(before[other] for other in after)))
        kinds = [{entries[module].panel for module in pool} for pool in pools]
        slots = chance.sample(range(1, 12), chance.randint(1, 5))
        panels = {slot: entries[chance.choice(modules)].panel for slot in slots}
        try:
            placed, shared = casting.place({"pools": pools, "roles": roles}, entries, panels, seed)
        except CannotHost:
            assert not can_be_hosted(kinds, before, panels), seed
            continue
        shared_deals += bool(shared)
        index_of = {slot: index for index, (slot, _) in enumerate(placed)}
        panel_of = {slot: chain[0] for chain in shared for slot in chain}
        assert len(index_of) == len(pools) and set(index_of) <= set(range(1, 12))
        for (slot, module), pool in zip(placed, pools, strict=True):
            assert module in pool and entries[module].panel == panels[panel_of.get(slot, slot)]
        for chain in shared:
            assert panels[chain[0]] != "wires"
            assert all(index_of[a] in before[index_of[b]] for a, b in itertools.pairwise(chain))
    assert shared_deals > 20
