"""A button that stays down may be stuck. Doubting it must not bend the rules."""

import json
import random

import pytest

from bombprop import catalogue
from bombprop.game import journal
from bombprop.game.game import Game
from bombprop.game.interventions import intervene
from bombprop_host.testing import start_game
from stories import CONTROL, SIMON, STOP, cycle_power, known_game, logged, phase, problems


def needy_game(module):
    return start_game(module, "wires", needy_after_ms=1000)


def test_a_time_out_strikes_on_letting_go():
    with known_game() as game:
        game.slot(SIMON).press(STOP)
        game.wait(3700)
        assert game.strikes == 0
        game.slot(SIMON).release(STOP)
        assert logged(game, "strike") == [f"{SIMON} time"]


@pytest.mark.parametrize(("after_ms", "struck"), [(2800, False), (3700, True)])
def test_simon_stops_allows_three_seconds_with_the_stop_button_held_too(after_ms, struck):
    with known_game() as game:
        game.slot(SIMON).press(STOP)
        game.wait(after_ms)
        game.slot(SIMON).tap(CONTROL)
        assert (f"{SIMON} time" in logged(game, "strike")) == struck


def test_a_late_lever_does_not_save_the_capacitor():
    with needy_game("capacitor_discharge") as game:
        game.wait_for_time(44_800)
        game.module.press("small")
        game.wait_for_time(48_000)
        game.module.press("big")
        assert game.strikes == 1


def test_the_capacitor_wakes_under_a_held_lever_after_the_other_button_was_tapped():
    with start_game("capacitor_discharge", "wires", needy_after_ms=3000) as game:
        game.module.press("big")
        game.module.tap("small")
        game.wait_for_time(3300)
        assert game.engine.bays[1].puzzle.phase == "running"


def test_a_knob_that_is_turned_right_too_late_strikes():
    with needy_game("knobs") as game:
        game.wait_for_time(39_800)
        game.module.press("up")
        game.module.arrange(pattern=6, position=0)  # one turn short
        game.wait_for_time(43_000)
        game.module.tap("centre")
        assert game.strikes == 1


def test_a_hold_of_the_button_lights_the_strip_with_the_small_button_down():
    with start_game("button") as game:
        game.module.arrange(action="tap")
        game.module.press("small")
        game.wait(1100)
        game.module.press("big")
        game.wait(600)
        assert game.module.sight.lamp("strip")
        game.module.release("big")
        assert game.strikes == 1


def test_the_last_arrow_wins_the_game_while_it_is_still_down():
    with start_game("green_arrows", time_ms=5000) as game:
        game.wait(2000)
        game.module.arrange(number=30, streak=6)
        game.module.press("left")
        game.wait(3500)
        assert phase(game) == "defused"


@pytest.mark.parametrize("module", ["memory", "whos_on_first"])
def test_the_next_stage_appears_while_the_key_is_still_down(module):
    with start_game(module) as game:
        game.wait(4000)
        puzzle = game.engine.bays[1].puzzle
        game.module.press(game.module.panel.description.controls[5])
        assert not puzzle.labels
        game.wait(3800)
        assert puzzle.labels


@pytest.mark.parametrize(("module", "key"), [("venting_gas", "key1"), ("knobs", "up")])
def test_leaning_on_a_key_that_a_needy_module_does_not_use_stops_nothing(module, key):
    with needy_game(module) as game:
        game.module.press(key)
        game.wait(200_000)
        assert game.strikes and game.ask("status")["stalled"] == []


def test_a_long_hold_costs_no_strike_but_the_operator_is_told_and_it_stays_on_record():
    with known_game() as game:
        game.slot(SIMON).press(STOP)
        game.wait(20_500)
        assert problems(game) == ["Slot 2 (ring): eight is stuck"]
        game.slot(SIMON).release(STOP)
        game.wait(300)
        assert (game.strikes, logged(game, "fault")) == (0, ["2 stuck eight"])
        cycle_power(game)
        assert game.ask("status")["stalled"] == [[SIMON, pytest.approx(19_500, abs=100)]]
        game.ask("solve")
        assert problems(game) == ["Slot 2 (ring): a held button stopped its clock for 20 s"]


def test_a_button_held_along_with_one_that_may_be_held_is_still_noticed():
    with start_game("navinums", strikes=0) as game:
        game.module.press("centre")
        game.module.press("up")
        game.wait(6000)  # the fault ends the hold, so that button is then reported too
        assert problems(game) == [f"Slot 1 (arrows): {name} is stuck" for name in ("up", "centre")]


@pytest.mark.parametrize("module", sorted(catalogue.scan()))
def test_unused_controls_are_exactly_those_that_never_do_anything(module):
    controls = catalogue.panel(catalogue.scan()[module].panel).controls
    with start_game(module, "wires", needy_after_ms=1000, strikes=0) as played:
        game, chance, used = played.engine, random.Random(1), set()
        setup, puzzle = game.setup, game.bays[1].puzzle
    for _ in range(600 if controls else 0):
        if game.phase != "running" or puzzle.solved:
            game = Game(setup | {"seed": chance.randrange(1000)}, catalogue.puzzle)
            intervene(game, "start")
            puzzle = game.bays[1].puzzle
        game.advance(game.now + chance.choice((50, 500, 4000)))
        control = chance.randrange(len(controls))
        before = puzzle_state(game)
        for down in (True, False):
            game.input(1, control, down)
            used |= {control} if puzzle_state(game) != before else set()
    assert set(puzzle.unused_controls) == set(range(len(controls))) - used


def puzzle_state(game):
    return json.loads(journal.state(game, 1))[1:], game.bomb.strikes
