"""With 2 batteries and serial AB1CD2, the codes are PP (8), SC (3) and 2P (4) in turn."""

import pytest

from bombprop.game.interventions import intervene
from bombprop_host.testing import edgework, start_game
from bombprop_host.testing.conformance import bare_game
from modules.lamps import lit_at

RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET = "twelve", "two", "four", "six", "eight", "ten"
# The flashes are red, green, orange, blue, violet; the stop is the first press.
STAGE_1 = [BLUE, YELLOW, RED, GREEN]


@pytest.fixture
def game():
    with start_game("simon_stops", edgework=edgework(holders=["AA"])) as game:
        game.module.arrange(flashes=[0, 3, 1, 4, 5], stop_after=1)
        yield game


def first_flash_comes_at(game, time):
    return lit_at(game, time - 30, time + 30, time + 370, time + 430) == ["", RED, RED, ""]


def test_playback_loops_with_its_timings_and_never_times_out(game):
    times = (370, 430, 770, 830, 1170, 1230, 2030, 2370, 2430, 3570, 3630)
    assert lit_at(game, *times) == ["", RED, RED, "", "", GREEN, ORANGE, ORANGE, "", "", RED]
    assert first_flash_comes_at(game, 400 + 30 * 3200)
    assert game.strikes == 0


def test_every_button_shows_its_colour_at_rest(game):
    game.wait(100)
    glows = [game.module.sight.glow(name) for name in (RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET)]
    assert glows == ["red", "orange", "yellow", "green", "blue", "violet"]


@pytest.mark.parametrize("colour, hz", list(enumerate([163, 173, 195, 218, 245, 260])))
def test_each_flash_has_its_tone_from_the_start_two_octaves_up(game, colour, hz):
    game.module.arrange(flashes=[colour] * 5)
    game.wait_for_time(500)
    assert game.tone_hz == 4 * hz


def test_a_right_press_stops_playback_and_lights_and_sounds_for_350_ms(game):
    game.module.arrange(stop_after=2)
    game.wait_for_time(1250)
    game.module.tap(BLUE)
    assert (game.module.sight.lit(), game.tone_hz) == ([BLUE], 4 * 245)
    assert lit_at(game, 1570, 1630, 2100, 3700) == [BLUE, "", "", ""]
    assert game.strikes == 0


def test_the_stop_stays_lit_and_silent(game):
    game.wait_for_time(100)
    tones = len(game.case.tones)
    game.module.tap(BLUE)
    game.wait(300)
    assert len(game.case.tones) == tones
    assert lit_at(game, 3000) == [BLUE]


def test_the_control_press_puts_the_stop_out_and_play_goes_on(game):
    game.wait_for_time(100)
    game.module.tap(BLUE, YELLOW)
    assert (game.module.sight.lit(), game.tone_hz) == ([YELLOW], 4 * 195)
    game.module.tap(RED, GREEN)
    assert game.strikes == 0


def test_the_next_stage_plays_1200_ms_after_the_last_light_and_is_longer(game):
    game.module.tap(*STAGE_1[:3])
    game.wait_for_time(1000)
    game.module.tap(GREEN)
    assert first_flash_comes_at(game, 2550)
    assert lit_at(game, 3400, 4200, 5000, 5800, 6600) == [GREEN, ORANGE, BLUE, "", RED]


def test_three_stages_solve_it_and_later_presses_never_strike():
    with start_game("simon_stops", "button", edgework=edgework(holders=["AA"])) as game:
        simon = game.module
        simon.arrange(flashes=[0, 3, 1, 4, 5], stop_after=1)
        simon.tap(*STAGE_1)
        simon.arrange(stop_after=3)
        simon.tap(YELLOW, VIOLET, YELLOW, YELLOW, ORANGE)
        simon.arrange(stop_after=4)
        simon.tap(YELLOW, VIOLET, ORANGE, RED, BLUE)
        assert not simon.solved
        simon.tap(RED)
        assert simon.solved
        simon.tap(RED, GREEN)
        assert lit_at(game, *range(4000, 9000, 200)) == [""] * 25
        assert game.strikes == 0


def test_ten_idle_seconds_restart_the_stage_without_a_strike(game):
    game.module.tap(BLUE)
    game.wait_for_time(2900)
    game.module.tap(YELLOW)  # the ten seconds run from here
    assert first_flash_comes_at(game, 2900 + 10_000 + 1200)
    game.module.tap(*STAGE_1)
    assert game.strikes == 0


def test_a_prompt_left_for_three_seconds_strikes_and_comes_again_at_the_same_press(game):
    game.wait_for_time(1000)
    game.module.tap(BLUE)
    assert (lit_at(game, 3980), game.strikes) == ([BLUE], 0)
    assert (lit_at(game, 4030), game.strikes) == ([""], 1)
    assert first_flash_comes_at(game, 5200)
    game.module.tap(*STAGE_1)
    assert game.strikes == 1


@pytest.mark.parametrize(
    "presses", [[VIOLET], [BLUE, RED], [BLUE, YELLOW, VIOLET]], ids=["playback", "prompt", "input"]
)
def test_a_wrong_press_lights_strikes_and_restarts_playback(game, presses):
    game.module.tap(*presses[:-1])
    game.wait_for_time(1000)
    game.module.tap(presses[-1])
    assert (game.module.sight.lit(), game.strikes) == ([presses[-1]], 1)
    assert first_flash_comes_at(game, 1000 + 350 + 1200)
    game.module.tap(*STAGE_1)
    assert game.strikes == 1


def test_a_wrong_press_sounds_its_own_tone_as_well_as_the_strike(game):
    game.wait_for_time(100)
    game.module.tap(VIOLET)
    assert {4 * 260, 220} <= {hz for _, hz, _ in game.case.tones}


def test_holding_the_lit_button_is_not_the_same_button_code(game):
    game.module.tap(*STAGE_1)
    game.module.arrange(stop_after=1)
    game.module.press(YELLOW)
    game.wait(3200)
    game.module.release(YELLOW)
    assert game.strikes == 1


def test_a_control_colour_that_equals_the_next_press_counts_only_once(game):
    game.module.arrange(flashes=[0, 2, 1, 4, 5])
    game.module.tap(BLUE, YELLOW, GREEN)
    assert game.strikes == 1


def test_the_stop_is_never_the_last_press_and_colours_may_repeat():
    puzzles = [bare_game(["simon_stops"], seed).bays[1].puzzle for seed in range(60)]
    assert {puzzle.stop_after for puzzle in puzzles} == {1, 2}
    assert any(puzzle.flashes[0] == puzzle.flashes[1] for puzzle in puzzles)


@pytest.mark.parametrize(
    "outage", [[("pause", "operator"), ("resume",)], [("fault", 1, "absent"), ("mended", 1)]]
)
def test_a_prompt_has_its_three_seconds_again_after_an_outage(outage):
    engine = bare_game(["simon_stops"], 1)
    puzzle = engine.bays[1].puzzle
    puzzle.flashes, puzzle.stop_after = [0] * 5, 1
    engine.input(1, 4, True)  # blue, for red
    engine.input(1, 4, False)
    engine.advance(2900)
    for command in outage:
        intervene(engine, *command)
    engine.advance(5899)
    assert engine.bomb.strikes == 0
    engine.advance(5900)
    assert engine.bomb.strikes == 1
