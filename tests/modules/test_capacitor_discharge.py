"""It wakes at 1 s, so left alone it overloads at 46 s."""

import pytest

from bombprop.game import looks
from bombprop.game.face import LARGE, Face
from bombprop.game.interventions import intervene
from bombprop_host.modules._needy import timer
from bombprop_host.sheets.format import unpack
from bombprop_host.testing import start_game
from bombprop_host.testing.conformance import bare_game


@pytest.fixture
def game():
    with start_game("capacitor_discharge", "simon_says", needy_after_ms=1000) as game:
        yield game


def timer_at(game, time):
    game.wait_for_time(time)
    return timer(game.module.sight)


def bar_pixels(game):
    """Above the bar's floor and below its lid."""
    image = unpack(game.module.sight.picture, 128)
    return sum(bool(image.getpixel((16, y))) for y in range(16, 61))


def sound_at(engine, time):
    engine.advance(time)
    face = Face(3)
    looks.show_bay(engine, engine.bays[1], face)
    return face.hz, face.loudness


def test_holding_winds_the_timer_back_and_it_falls_again_on_letting_go(game):
    assert (timer_at(game, 31_000), bar_pixels(game)) == (15, 30)
    game.module.press("big")
    assert timer_at(game, 33_100) in (25, 26)
    assert game.module.sight.lamp("backing") == "amber"
    game.wait_for_time(35_500)
    game.module.release("big")
    assert (timer_at(game, 36_500), bar_pixels(game)) == (37, 8)
    assert game.module.sight.lamp("backing") == ""


def test_an_overload_strikes_once_and_kills_it(game):
    assert (timer_at(game, 45_900), game.strikes) == (0, 0)
    assert (timer_at(game, 46_200), game.strikes) == (None, 1)
    game.module.press("big")
    game.wait(1000)
    sight = game.module.sight
    assert (sight.lit(), bar_pixels(game)) == (["strip"], 45)
    assert sight.read(3, LARGE, left=40) == "BURNT"
    game.module.release("big")
    assert (timer_at(game, 140_000), game.strikes) == (None, 1)


def test_a_lever_held_at_waking_counts_and_may_be_held_for_ever(game):
    game.module.press("big")
    assert (timer_at(game, 900), game.module.sight.lamp("backing")) == (None, "")
    assert (timer_at(game, 20_000), game.module.sight.lamp("backing")) == (45, "amber")
    game.wait(60_000)
    game.module.release("big")
    game.wait(5000)
    assert timer(game.module.sight) in (40, 41)
    assert game.strikes == 0


def test_tapping_is_safe_and_the_small_button_does_nothing(game):
    game.module.tap("big")
    game.wait_for_time(5000)
    game.module.tap(*["small"] * 10)
    assert timer_at(game, 11_000) == 35
    game.module.tap(*["big"] * 10)
    assert (timer_at(game, 12_600), game.strikes) == (37, 0)


def test_a_pause_ends_the_hold_and_keeps_what_it_gained():
    engine = bare_game(["capacitor_discharge", "button"], 1)
    engine.advance(41_000)
    engine.input(1, 0, True)
    engine.advance(41_900)
    intervene(engine, "pause", "operator")
    intervene(engine, "resume")
    engine.advance(41_900 + 5000 + 4600 - 1)
    assert engine.bomb.strikes == 0
    engine.advance(engine.now + 1)
    assert engine.bomb.strikes == 1


def test_the_hum_rises_under_25_seconds_and_the_warning_joins_it_at_5():
    engine = bare_game(["capacitor_discharge", "button"], 1)
    assert sound_at(engine, 21_000)[0] == 0
    assert sound_at(engine, 26_000) == (330, 20)
    assert sound_at(engine, 36_000) == (390, 60)
    assert [sound_at(engine, time)[0] for time in (40_999, 41_000, 41_250)] == [419, 1920, 421]
    assert sound_at(engine, 46_000)[0] == 0


def test_discharging_ends_the_warning_and_lowers_the_hum():
    engine = bare_game(["capacitor_discharge", "button"], 1)
    engine.advance(45_900)
    engine.input(1, 0, True)
    assert 1920 in [sound_at(engine, time)[0] for time in range(45_900, 46_800, 100)]
    hum = [sound_at(engine, time)[0] for time in range(47_000, 50_700, 100)]
    assert hum == sorted(set(hum), reverse=True)
    assert 300 <= hum[-1] < hum[0] < 420
    assert sound_at(engine, 50_800)[0] == 0


@pytest.mark.parametrize(
    "outage", [[("pause", "operator"), ("resume",)], [("fault", 1, "absent"), ("mended", 1)]]
)
def test_a_last_moment_hold_that_an_outage_ends_leaves_five_seconds_to_press_again(outage):
    engine = bare_game(["capacitor_discharge", "button"], 1)
    engine.advance(45_900)
    engine.input(1, 0, True)
    for command in outage:
        intervene(engine, *command)
    engine.advance(50_899)
    assert engine.bomb.strikes == 0
    engine.advance(50_900)
    assert engine.bomb.strikes == 1


@pytest.mark.parametrize("paused", [False, True])
def test_a_last_moment_tap_gains_no_such_grace(paused):
    engine = bare_game(["capacitor_discharge", "button"], 1)
    engine.advance(45_900)
    engine.input(1, 0, True)
    engine.input(1, 0, False)
    if paused:
        intervene(engine, "pause", "operator")
        intervene(engine, "resume")
    engine.advance(46_000)
    assert engine.bomb.strikes == 1
