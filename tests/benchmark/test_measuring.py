"""The benchmark's instruments, tried on answers whose times are known."""

import itertools
import statistics
import sys
from types import SimpleNamespace

import pytest

from bombprop.builds.case import wiring
from bombprop.settings.limits import MAX_STORY_BYTES
from bombprop.settings.story import story_bytes
from bombprop_host import cli
from bombprop_host.benchmark import games, presser, screens, tally
from bombprop_host.benchmark.play import Session
from bombprop_host.benchmark.result import Result
from bombprop_host.benchmark.scope import Press, Scope
from bombprop_host.electronics.case import FIXED_PANELS, Case
from bombprop_host.game_options import panels_for, with_settings
from bombprop_host.settings.config import require_that_it_fits
from bombprop_host.virtual.rig import Rig

GLOW, LAMP = bytes((9, 9, 9, 0, 0, 0)), bytes((0, 0, 0, 9, 0, 0))


class Stand:
    """Two panels, with a test in the firmware's place. Times are in milliseconds."""

    def __init__(self):
        self.case = Case(FIXED_PANELS | {1: "keys", 2: "keys"})
        self.case.set_power(True)
        self.scope = Scope(self.case)

    def at(self, ms, verb, slot=0, pixels=GLOW):
        self.case.advance_to(1000 * ms)
        panel = self.case.panels[slot]
        {
            "press": lambda: panel.press("key1"),
            "read": lambda: panel.expander.read(2),
            "tone": lambda: self.case.sound_tone(1000 + ms, 100),
            "show": lambda: self.case.show_pixels(wiring.FIRST_PIXEL_PIN + slot, pixels),
        }[verb]()

    def answers(self):
        return [(press.first_ms(), press.light_ms()) for press in self.scope.presses]


def test_presses_that_overlap_each_get_their_own_answer():
    stand = Stand()
    for step in [
        (10, "press", 1),
        (12, "press", 2),
        (30, "read", 1),
        (31, "tone"),
        (35, "show", 1),
    ]:
        stand.at(*step)
    for step in [(36, "read", 2), (37, "tone"), (44, "show", 2)]:
        stand.at(*step)
    assert stand.answers() == [(21, 25), (25, 32)]
    assert [press.overlaps for press in stand.scope.presses] == [False, True]


def test_a_blink_or_a_tick_before_the_press_was_read_is_no_answer():
    stand = Stand()
    for step in [(9, "read", 1), (10, "press", 1), (11, "show", 1, LAMP), (12, "tone")]:
        stand.at(*step)
    for step in [(20, "read", 1), (21, "read", 2), (22, "tone"), (23, "show", 1, LAMP)]:
        stand.at(*step)
    stand.at(26, "show", 1)
    assert stand.answers() == [(16, 16)]


def test_a_puzzles_own_lamp_counts_only_if_the_status_light_follows():
    stand = Stand()
    for step in [(10, "press", 1), (11, "read", 1), (14, "show", 1, LAMP), (18, "show", 1)]:
        stand.at(*step)
    for step in [(20, "press", 2), (21, "read", 2), (24, "show", 2, LAMP)]:
        stand.at(*step)
    assert stand.answers() == [(4, 4), (None, None)]


def test_the_gaps_are_exponential_with_lulls_of_seconds():
    gaps = [gap / 1000 for gap, _ in itertools.islice(presser.rhythm(1), 5000)]
    short = [gap for gap in gaps if gap < 2000]
    assert 70 < len(gaps) - len(short) < 130
    assert statistics.mean(short) == pytest.approx(250, rel=0.05)
    assert statistics.stdev(short) == pytest.approx(250, rel=0.07)
    assert sum(gap < 25 for gap in short) / len(short) == pytest.approx(0.095, abs=0.015)


def measured(spoil=lambda rig: None, mashing=False, **settings):
    """In this process, where only the wires take time."""
    modules = ["complicated_wires", "passwords", "mastermind", "button", "mazes"]
    game, result = with_settings(games.bench_game(modules=modules), **settings), Result()
    with Rig(game, panels_for(game)) as rig:
        rig.prepare()
        spoil(rig)
        if mashing:
            Session(rig).mash(result, 5, 1, lambda: None)
        else:
            Session(rig).time_presses(result, 100, 1, lambda: None)
    return result


@pytest.mark.parametrize("locale", ["en", "de"])
def test_every_press_of_a_game_is_matched_with_its_light_and_its_screen(locale):
    result = measured(locale=locale)
    figures = result.figures
    assert (figures["presses"], figures["presses_lost"], figures["presses_unlit"]) == (100, 0, 0)
    assert figures["presses_overlapping"] > 10
    assert figures["presses_changing_a_screen"] > 20
    assert max(result.samples["screen"]) < screens.PATIENCE_MS
    assert figures["leads_pulled"] > 1
    assert 0 < figures["lead_p99_ms"] < 1000


def test_a_dead_button_and_a_frozen_screen_show_in_the_figures():
    def break_things(rig):
        rig.case.panels[4].expander.ground = lambda pin, closed: None
        rig.case.panels[2].picture = lambda: bytes(1024)
        rig.case.panels[1].pull = lambda socket: None

    figures = measured(break_things).figures
    assert figures["presses_lost"] == figures["presses_unlit"] > 5
    assert figures["screen_p99_ms"] == screens.PATIENCE_MS
    assert figures["lead_p99_ms"] == tally.UNJUDGED_MS


def test_mashing_taps_every_panel_ten_times_a_second_and_notices_a_lost_game():
    def spoil(rig):
        power_on, fram = rig.power_on, rig.case.fram

        def power_on_with_a_blank_fram():
            fram.memory[:] = bytes(len(fram.memory))
            power_on()

        rig.power_on = power_on_with_a_blank_fram

    sound, spoilt = measured(mashing=True).figures, measured(spoil, mashing=True).figures
    assert sound["mash_presses"] == pytest.approx(4 * 10 * 5, abs=6)
    assert (sound["mash_presses_lost"], sound["mash_resumes"]) == (0, True)
    assert sound["mash_clock_error_ms"] < 10
    assert spoilt["mash_resumes"] is False


def test_a_macropads_presses_and_turns_are_all_answered_and_a_frozen_screen_shows():
    game, sound, frozen = games.bench_game(6, build="macropad"), Result(), Result()
    with Rig(game, {}) as rig:
        Session(rig).time_presses(sound, 60, 1, lambda: None)
    with Rig(game, {}) as rig:
        rig.case.picture = lambda: bytes(1024)
        Session(rig).time_presses(frozen, 30, 1, lambda: None)
    figures = sound.figures
    assert (figures["presses"], figures["presses_lost"], figures["presses_unlit"]) == (60, 0, 0)
    assert min(figures["turns"], figures["presses_changing_a_screen"]) > 5
    assert max(figures["screen_p99_ms"], figures["turn_p99_ms"]) < screens.PATIENCE_MS
    assert frozen.figures["screen_p50_ms"] == frozen.figures["turn_p50_ms"] == screens.PATIENCE_MS


def test_a_press_is_lost_unless_the_journal_has_it_or_its_module_was_already_solved():
    made = [(1, 0), (1, 1), (1, 2), (1, 3), (2, 0), (2, 1)]
    entries = [(5, "press", 1, 0), (6, "press", 1, 2), (6, "solved", 1), (7, "press", 2, 0)]
    presses = [Press(slot, control, 0, False) for slot, control in made]
    assert tally.presses_lost(presses, SimpleNamespace(entries=entries)) == 2


def test_the_worst_seed_gives_each_time_and_the_counts_are_added():
    by_seed = {1: Result(), 2: Result()}
    for result, ours, theirs in zip(by_seed.values(), (2, 5), (10, 30), strict=True):
        result.add("screen", [ours])
        result.add("baseline_screen", [theirs])
        result.count(presses_lost=ours)
        result.compare_with_the_baseline()
    worst = Result()
    worst.take_the_worst(by_seed)
    keys = ("screen_p99_ms", "baseline_screen_p99_ms", "screen_speed_up_p99", "presses_lost")
    assert [worst.figures[key] for key in keys] == [5, 10, 5, 7]


def test_the_largest_story_is_within_a_cue_of_the_limit_and_can_be_flashed():
    game = games.with_largest_story(games.bench_game(6))
    assert MAX_STORY_BYTES - 25 < story_bytes(game.in_play) <= MAX_STORY_BYTES
    require_that_it_fits(game)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--only heap", "needs --uf2"),
        ("--only haep --uf2 x", 'Did you mean "heap"'),
        ("--board pico --panels 7", "holds 6 modules"),
        ("--board macropad", "needs --uf2"),
        ("--board pico_w", "Choose from: macropad, pico, pico2"),
    ],
)
def test_a_part_that_cannot_be_run_is_refused(monkeypatch, capsys, arguments, advice):
    monkeypatch.setattr(sys, "argv", ["bombprop", "bench", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert advice in capsys.readouterr().err


def test_a_lead_that_is_pulled_from_a_solved_module_is_not_late():
    recording = SimpleNamespace(entries=[(1040, "press", 3, 0), (1040, "solved", 3)])
    pulls = [(500_000, 3, 2), (1_000_000, 3, 0), (2_000_000, 3, 1)]
    assert tally.lead_delays_ms(pulls, recording, 0) == [tally.UNJUDGED_MS, 40]
