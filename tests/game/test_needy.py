"""The life cycle that needy modules share. The engine runs alone where milliseconds matter."""

import pytest

from bombprop.game import looks
from bombprop.game.face import LARGE, Face, Screen
from bombprop.game.interventions import intervene
from bombprop_host.modules._needy import timer
from bombprop_host.testing import start_game
from bombprop_host.testing.conformance import bare_game, items_on

NEEDY, OTHER, SPARE = 1, 2, 3
SUBMIT = 1  # of Backgrounds: always wrong with the counter on 0
SEEDS = range(200)


def waiting_game(seed=1, modules=("venting_gas", "backgrounds", "backgrounds"), **setup):
    return bare_game(list(modules), seed, **{"needy_after_ms": 90_000} | setup)


def shown(game, at, slot=NEEDY):
    game.advance(at)
    screen = Screen()
    looks.draw_bay(game, game.bays[slot], screen)
    return "".join(item[3] for item in items_on(screen) if item[:3] == (104, 0, LARGE))


def starts_at(game, at, slot=NEEDY):
    return (shown(game, at - 1, slot), shown(game, at, slot)) == ("", "40")


def tone(game, at):
    game.advance(at)
    face = Face(7)
    looks.show_bay(game, game.bays[NEEDY], face)
    return face.hz


def strike(game, at):
    game.advance(at)
    game.input(OTHER, SUBMIT, True)
    game.input(OTHER, SUBMIT, False)


def solve(game, at):
    game.advance(at)
    intervene(game, "solve-module", SPARE)


def deaf_seed():
    """One on which the first event does not wake the module."""
    for seed in SEEDS:
        game = waiting_game(seed)
        strike(game, 0)
        if not shown(game, 2000):
            return seed
    raise AssertionError("the first event always wakes it")


def test_it_wakes_when_the_countdown_has_dropped_ninety_seconds():
    assert starts_at(waiting_game(), 90_000)


def test_a_mission_may_set_another_wait():
    assert starts_at(waiting_game(needy_after_ms=20_000), 20_000)


def test_a_strike_brings_that_moment_forward_but_the_timer_keeps_real_time():
    game = waiting_game(deaf_seed())
    strike(game, 10_000)
    assert starts_at(game, 10_000 + 64_000)
    assert shown(game, 74_000 + 30_000) == "10"


@pytest.mark.parametrize(("event", "reaction_ms"), [(solve, 250), (strike, 750)])
def test_the_first_event_wakes_it_85_times_in_100(event, reaction_ms):
    woken = 0
    for seed in SEEDS:
        game = waiting_game(seed)
        event(game, 1000)
        woken += starts_at(game, 1000 + reaction_ms)
    assert 155 <= woken <= 185


def test_the_second_event_always_wakes_it():
    for seed in SEEDS:
        game = waiting_game(seed)
        strike(game, 1000)
        solve(game, 2000)
        assert shown(game, 2250), seed


def test_an_event_during_a_reaction_is_not_counted():
    game = waiting_game(deaf_seed())
    strike(game, 1000)
    solve(game, 1700)
    strike(game, 5000)
    assert starts_at(game, 5750)


def test_a_knob_that_ends_right_wakes_the_others_and_is_no_solve():
    game = waiting_game(modules=("venting_gas", "backgrounds", "knobs"))
    knob = game.bays[3].puzzle
    knob.rouse()
    game.due = 0
    game.advance(1)
    knob.pattern = knob.position = 0
    assert starts_at(game, 40_250)
    assert (game.bomb.solved, game.bomb.strikes) == (0, 0)


def test_a_lead_pulled_in_the_dark_starts_no_timer_until_the_lights_are_on():
    game = waiting_game(modules=("venting_gas", "wires", "backgrounds"), intro_ms=80_000)
    socket = next(socket for socket, lead in enumerate(game.bays[2].puzzle.layout) if lead)
    game.input(2, socket, True)
    strikes = game.bomb.strikes
    assert starts_at(game, 60_000)
    assert game.bomb.strikes == strikes


def test_the_timer_rounds_to_the_nearest_second():
    game = waiting_game(needy_after_ms=0)
    times = (500, 501, 30_501, 39_500, 39_501, 40_000)
    assert [shown(game, time) for time in times] == ["40", "39", "09", "01", "00", ""]


def test_it_beeps_at_the_start_and_pulses_at_the_end():
    game = waiting_game(needy_after_ms=0)
    times = (0, 349, 350, 36_999, 37_000, 37_249, 37_250, 37_500, 40_000)
    assert [tone(game, time) for time in times] == [1920, 1920, 0, 0, 1920, 1920, 0, 1920, 0]


def test_each_rest_lasts_a_fresh_10_to_40_seconds():
    game = waiting_game(needy_after_ms=0, steady_clock=True)
    text = "".join("#" if shown(game, second * 1000) else " " for second in range(4000))
    rests = [len(rest) for rest in text.strip().split("#") if rest]
    assert 10 <= min(rests) <= 13
    assert 37 <= max(rests) <= 40
    assert {len(run) for run in text.split()[:-1]} == {40}


def test_events_do_not_disturb_a_run_or_a_rest():
    game = waiting_game(needy_after_ms=0)
    strike(game, 5000)
    assert shown(game, 10_000) == "30"
    strike(game, 41_000)
    solve(game, 43_000)
    assert [shown(game, time) for time in (44_000, 49_999)] == ["", ""]


@pytest.mark.parametrize("won", [True, False])
def test_it_goes_off_silently_when_the_game_ends(won):
    game = waiting_game(modules=("venting_gas", "backgrounds"), needy_after_ms=0, strikes=1)
    assert tone(game, 37_100) == 1920
    if won:
        intervene(game, "solve-module", OTHER)
    else:
        strike(game, 37_100)
    assert game.phase == ("defused" if won else "exploded")
    assert (tone(game, 37_100), shown(game, 37_100)) == (0, "")
    game.advance(200_000)
    assert game.bomb.strikes == (0 if won else 1)


def test_on_the_prop_its_timer_waits_while_its_panel_is_unplugged():
    with start_game("venting_gas", "backgrounds", needy_after_ms=1000) as game:
        game.wait_for_time(36_000)
        assert timer(game.module.sight) == 5
        game.module.panel.set_plugged(False)
        game.wait(10_000)
        game.module.panel.set_plugged(True)
        assert game.wait_until(lambda: timer(game.module.sight))
        assert timer(game.module.sight) in (4, 5)
        assert game.wait_until(lambda: game.strikes, 6000)
        game.wait(200)
        assert game.module.sight.status() == ""
