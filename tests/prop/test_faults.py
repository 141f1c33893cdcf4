import random

import pytest

from bombprop.modules.simon_stops import SimonStops
from bombprop_host.autoplay import play_game
from bombprop_host.benchmark.scope import Scope
from bombprop_host.game_options import choose_game
from bombprop_host.testing import ready_game, start_game
from bombprop_host.virtual.player.saboteur import KINDS
from stories import CONTROL, SECOND, SIMON, STOP, THIRD, WIRES, known_game, logged, phase, problems


@pytest.fixture
def game():
    with known_game(strikes=0) as game:
        yield game


def short_taps(game, count):
    panel, chance = game.case.panels[SIMON], random.Random(1)
    for _ in range(count):
        panel.press(STOP)
        game.case.schedule(30_000, lambda: panel.release(STOP))
        game.wait(90 + 40 * chance.random())


@pytest.mark.parametrize("line", [{}, {0: True}, {0: False}], ids=["sound", "high", "low"])
def test_each_bouncing_30_ms_tap_is_one_press_whatever_the_interrupt_line_does(game, line):
    game.case.chatter = random.Random(2)
    game.case.stuck_interrupts = line
    short_taps(game, 60)
    assert len(logged(game, "press")) == len(logged(game, "release")) == 60


def test_a_tap_that_comes_and_goes_during_a_stall_still_counts(game):
    game.case.panels[SIMON].press(STOP)
    game.case.advance_to(game.case.now_us + 30_000)
    game.case.panels[SIMON].release(STOP)
    game.wait(50)
    assert logged(game, "press") == ["2 4"]


def test_a_spike_too_short_for_a_second_read_is_no_press(game):
    for _ in range(50):
        game.case.panels[SIMON].press(STOP)
        game.case.schedule(250, lambda: game.case.panels[SIMON].release(STOP))
        game.wait(37)
    assert logged(game, "press") == []


def test_noisy_readings_cut_nothing_and_a_brushing_plug_is_one_cut(game):
    game.case.chatter = game.case.panels[WIRES].adc.noise = random.Random(3)
    game.wait(60_000)
    assert logged(game, "press") == []
    game.slot(WIRES).pull(1)
    game.wait(1000)
    assert (logged(game, "press"), game.strikes) == (["1 0"], 1)


def test_a_broken_socket_return_is_a_fault_and_not_six_cuts(game):
    game.case.panels[WIRES].adc.fractions = [1.0] * 8
    game.wait(2000)
    assert game.strikes == 0
    assert problems(game) == ["Slot 1 (wires): the socket return does not answer"]


def test_a_button_that_sticks_is_named_and_its_time_out_waits(game):
    simon = game.slot(SIMON)
    simon.panel.jam(STOP, True)
    game.wait(20_000)
    assert problems(game) == ["Slot 2 (ring): eight is stuck"]
    assert game.message() == "Slot 2 (ring): eight is stuck"
    simon.panel.jam(STOP, False)
    game.wait(500)
    simon.tap(CONTROL, SECOND, THIRD)
    assert (game.strikes, problems(game), len(logged(game, "press"))) == (0, [], 4)


def test_a_button_stuck_for_good_can_be_bypassed(game):
    game.slot(SIMON).panel.jam(STOP, True)
    game.wait(6000)
    game.ask("solve-module 2")
    game.slot(WIRES).pull(3)
    assert logged(game, "end")[0].split()[::3] == ["defused", "1"]


def test_a_button_that_players_may_hold_is_only_reported():
    with start_game("button") as game:
        game.module.press("big")
        game.wait(32_000)
        assert problems(game) == ["Slot 1 (button): big is stuck"]
        assert game.module.sight.lamp("strip")


def test_chips_that_lose_their_set_up_are_set_up_again_with_no_ghosts(game):
    pictures = [panel.picture() for panel in game.case.panels.values()]
    for _ in range(10):
        game.case.buses[0].failures = 2
        for panel in game.case.panels.values():
            for chip in panel.chips.values():
                getattr(chip, "brown_out", chip.reset)()
        game.wait(1500)
    assert pictures == [panel.picture() for panel in game.case.panels.values()]
    assert (logged(game, "press"), logged(game, "fault")) == ([], [])
    assert game.countdown() == "09:44"
    game.slot(SIMON).tap(STOP)
    assert logged(game, "press") == ["2 4"]


def test_an_unplugged_panel_waits_while_the_others_play_on(game):
    simon = game.slot(SIMON)
    simon.tap(STOP)
    simon.panel.set_plugged(False)
    game.wait(10_000)
    assert problems(game) == ["Slot 2 (ring): the panel does not answer"]
    game.slot(WIRES).pull(3)
    assert game.slot(WIRES).solved
    simon.panel.set_plugged(True)
    game.wait(1000)
    assert (simon.sight.lit(), simon.sight.title()) == ([STOP], "SIMON STOPS")
    simon.tap(CONTROL)
    assert game.strikes == 0


def test_a_lead_pulled_from_an_unplugged_panel_is_asked_for_and_costs_nothing(game):
    wires = game.slot(WIRES)
    wires.panel.set_plugged(False)
    game.wait(1000)
    wires.pull(1)
    wires.panel.set_plugged(True)
    game.wait(1000)
    assert problems(game) == ["Slot 1 socket 1: plug in red"]
    assert wires.sight.lit() == ["led1", "star1"]
    wires.panel.plug(0, "red")
    game.wait(500)
    wires.pull(3)
    assert (game.strikes, wires.solved) == (0, True)


def test_a_dead_screen_is_named(game):
    del game.case.panels[SIMON].chips[0x3C]
    game.wait(1000)
    assert problems(game) == ["Slot 2 (ring): the screen does not answer"]


def test_losing_the_countdown_pauses_the_game_until_it_is_back(game):
    game.case.panels[0].set_plugged(False)
    game.wait(30_000)
    assert phase(game) == "paused"
    game.case.panels[0].set_plugged(True)
    game.wait(1000)
    assert (phase(game), game.countdown()) in [("running", "09:58"), ("running", "09:59")]


@pytest.mark.parametrize("line", ["sda", "scl"])
def test_a_panel_that_holds_the_bus_is_quarantined_and_the_lost_second_given_back(game, line):
    before, before_us = game.engine.now, game.case.now_us
    game.case.panels[SIMON].holding = line
    longest_unfed_us = 0
    for _ in range(200):
        game.wait(100)
        longest_unfed_us = max(longest_unfed_us, game.case.now_us - game.processor.board.fed_us)
    lost_ms = (game.case.now_us - before_us) // 1000 - (game.engine.now - before)
    assert 950 < lost_ms < 1100
    assert longest_unfed_us < 2_000_000
    assert problems(game) == ["Slot 2 (ring): the panel holds the bus low"]
    game.slot(WIRES).pull(3)
    assert game.slot(WIRES).solved


def test_a_bus_held_from_power_up_is_named_and_the_rest_works():
    with ready_game("button", "simon_stops") as game:
        game.power_off()
        game.case.panels[2].holding = "sda"
        game.power_on()
        game.wait(3000)
        assert problems(game) == ["Mission test: needs one more ring panel", "Slot 2 holds the bus"]


@pytest.mark.parametrize("hook", ["press", "show", "draw", "timeout"])
def test_an_exception_takes_out_only_its_module(game, monkeypatch, hook):
    def broken(*arguments):
        raise KeyError

    monkeypatch.setattr(SimonStops, hook, broken)
    game.slot(SIMON).tap(STOP)
    game.wait(3500)
    assert logged(game, "crash") == ["2 KeyError"]
    assert problems(game) == ["Slot 2 (ring): taken out after an error"]
    game.slot(WIRES).pull(3)
    assert (game.case.won, game.strikes) == (True, 0)


def test_a_pc_that_stops_reading_or_writes_to_the_drive_changes_nothing(game):
    game._replies = None  # nobody empties the port now
    (game.drive / "bomb.toml").write_text("nonsense")
    for _ in range(300):
        game.case.usb.to_board += b"status\n"
        game.slot(SIMON).tap(SECOND)
    game.slot(WIRES).pull(3)
    assert (game.strikes, game.slot(WIRES).solved) == (300, True)


def test_a_lost_fram_is_named_and_takes_the_game_up_again_when_it_returns(game):
    branch = game.case.branches[13]
    branch.powered = False
    game.slot(WIRES).pull(1)
    assert problems(game) == ["The FRAM is silent: a power cut ends the game"]
    branch.powered = True
    game.wait(1500)
    game.power_off()
    game.power_on()
    game.wait(1000)
    assert (phase(game), game.strikes) == ("paused", 1)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_fault_alone_spoils_no_game(kind):
    result = play_game(choose_game(seed=4), faults=[kind]).summary
    assert (result["outcome"], result["strikes"], result["bypassed"]) == ("defused", 0, 0)
    assert result["faults"] >= 1


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_all_faults_together_spoil_no_full_case(seed):
    result = play_game(choose_game(mission="everything", seed=seed), faults=KINDS).summary
    assert (result["outcome"], result["strikes"], result["bypassed"]) == ("defused", 0, 0)
    assert len(result["modules"]) == 11 and result["faults"] >= len(KINDS)


def test_a_press_that_is_still_chattering_when_a_stall_ends_counts_once(game):
    expander, pin = game.case.panels[SIMON].expander, game.case.panels[SIMON].pins[STOP]
    game.case.advance_to(game.case.now_us + 30_000)
    expander.ground(pin, True)
    expander.ground(pin, False)
    game.case.schedule(15_000, lambda: expander.ground(pin, True))
    game.wait(100)
    assert (logged(game, "press"), logged(game, "release")) == (["2 4"], [])


def test_a_release_that_still_chatters_as_its_panel_comes_back_is_no_press(game):
    panel = game.case.panels[SIMON]
    panel.set_plugged(False)
    game.wait(600)
    read = panel.expander.read

    def read_between_two_bounces(count):
        panel.expander.read = read
        game.case.schedule(100, lambda: panel.press(STOP))
        game.case.schedule(19_000, lambda: panel.release(STOP))
        return read(count)

    panel.expander.read = read_between_two_bounces
    panel.set_plugged(True)
    game.wait(1000)
    assert (logged(game, "mended"), logged(game, "press")) == ([str(SIMON)], [])


def test_a_press_that_was_lit_counts_though_the_timers_fault_pauses_the_game(game):
    scope = Scope(game.case)
    game.case.panels[0].holding = "sda"
    game.case.schedule(900_000, lambda: game.case.panels[SIMON].press(STOP))  # in the time-out
    game.wait(3000)
    assert scope.presses[0].lit_us and phase(game) == "paused"
    assert logged(game, "press") == ["2 4"]
