"""How a pad plays: turning, calls, holds, the operator's keys and a resting screen."""

import pytest

from bombprop.builds.pad import pages, wiring
from bombprop.game.face import LARGE
from bombprop_host import knowledge
from bombprop_host.electronics.pad_picture import picture_of
from bombprop_host.game_options import choose_game, with_settings
from bombprop_host.recordings.recording import Recording
from bombprop_host.virtual.rig import Rig
from pad.pads import (
    BREADBOARD,
    MACROPAD,
    SIX_KEYS,
    SUBMARINE,
    config_for,
    hold,
    journalled,
    lit_keys,
    said,
    started,
    turn_to,
)
from story.plots import config_of


def test_the_knob_turns_the_bomb_both_ways_and_every_side_has_the_countdown():
    with started(MACROPAD, "mazes keypads") as rig:
        seen = []
        for _ in range(4):
            rig.turn(-1)
            sight = rig.pad_sight()
            seen.append(sight.read(0, left=42) if sight.side() == "module" else sight.side())
            assert sight.countdown() == "09:59"
        assert seen == ["KEYPADS", "MAZES", "edgework", "overview"]
        rig.turn(3)
        assert rig.pad_sight().has_title("KEYPADS")


@pytest.mark.parametrize(
    ("module", "keys"),
    [
        ("mazes", [2, 4, 6, 8]),
        ("simon_screams", [2, 4, 6, 7, 9, 11]),
        ("keypads", [1, 3, 7, 9]),
        ("passwords", [1, 2, 3, 4, 5, 12]),
        ("bitwise_operations", [1, 2, 3, 4, 5, 6, 7, 8, 12]),
    ],
)
def test_keys_in_use_are_lit_and_the_others_are_harmless(module, keys):
    with started(MACROPAD, module) as rig:
        turn_to(rig, 1)
        assert lit_keys(rig) == keys
        for key in set(range(1, 13)) - set(keys):
            rig.tap_switch(f"key{key}")
        assert journalled(rig, "press") == []


@pytest.mark.parametrize("text", [MACROPAD, BREADBOARD], ids=["macropad", "breadboard"])
def test_holding_turn_gives_broken_buttons_its_submit_keys(text):
    with started(text, "broken_buttons") as rig:
        turn_to(rig, 1)
        assert len(lit_keys(rig)) == 12
        assert "+10/12: SUBMIT" in rig.pad_sight().read(1)
        rig.case.press("turn")
        rig.wait(100)
        assert lit_keys(rig) == [10, 12]
        rig.tap_switch("key10")
        rig.case.release("turn")
        rig.wait(100)
        assert journalled(rig, "press") == [(1, 12)]
        assert rig.pad_sight().side() == "module"


def test_a_strike_shows_on_every_side():
    with started(MACROPAD, "passwords mazes") as rig:
        turn_to(rig, 1)
        rig.tap_switch("key12")
        assert rig.pad_sight().status() == "red"
        for clicks in (1, 2):  # the next module, and the edgework
            rig.turn(clicks)
            assert rig.pad_sight().number(30, 0, pages.PICTURES) == pages.STRIKE_BADGES + 1
        rig.turn(-1)
        assert rig.pad_sight().read(0, LARGE, left=64) == "X"


def test_turning_away_from_a_held_button_is_no_strike():
    with started(MACROPAD, "button mazes") as rig:
        turn_to(rig, 1)
        rig.case.press("key5")
        rig.wait(1000)
        assert 3 in lit_keys(rig)  # the strip
        rig.turn(1)
        rig.case.release("key5")
        rig.turn(-1)
        rig.wait(1000)
        assert lit_keys(rig) == [5]
        assert (journalled(rig, "let-go"), rig.status()["strikes"]) == ([(1,)], 0)


def test_a_needy_module_calls_from_out_of_view():
    with started(MACROPAD, "knobs mazes keypads memory", needy_after_ms=3000, volume=0) as rig:
        turn_to(rig, 2)
        rig.wait(3000)
        tops = set()
        for _ in range(8):
            rig.wait(300)
            tops.add(rig.pad_sight().read(0, left=42))
        assert tops == {"MAZES", "<<KNOBS"}
        rig.turn(-3)
        sight = rig.pad_sight()
        assert sight.number(104, 2, pages.PICTURES) == pages.CALLING
        assert 30 < int(sight.read(2, left=116)) < 40


def tones_in(rig, ms):
    rig.case.tones.clear()
    rig.case.tones.append((0, 0, 0))
    rig.wait(ms)
    return {hz for _, hz, _ in rig.case.tones}


def test_out_of_view_only_a_needy_module_is_heard():
    with started(BREADBOARD, "simon_stops venting_gas", needy_after_ms=2000) as rig:
        simons = {652, 692, 780, 872, 980, 1040}
        heard = tones_in(rig, 5000)
        assert 1920 in heard and not heard & simons
        turn_to(rig, 1)
        assert tones_in(rig, 6000) & simons


@pytest.mark.parametrize("delay_ms", range(0, 3200, 400))
def test_a_pattern_that_is_turned_to_is_seen_whole_or_not_at_all(delay_ms):
    with started(MACROPAD, "simon_stops") as rig:
        rig.wait(3000 + delay_ms)
        turn_to(rig, 1)
        assert rig.pad_sight().is_waiting() == (rig.pad_sight().read(1) == "WAIT")
        flashes, dark_ms = [], 0
        while not flashes or dark_ms < 1000:
            lit = rig.pad_sight().lit()
            flashes += lit if dark_ms or not flashes else []
            dark_ms = 0 if lit else dark_ms + 20
            rig.wait(20)
        assert len(flashes) == 3  # the first stage's


def test_a_macropads_one_speaker_plays_clips_and_then_tones_again():
    with started(MACROPAD, "listening") as rig:
        rig.wait(3000)
        turn_to(rig, 1)
        rig.tap_switch("key1")
        assert rig.case.clip
        rig.turn(1)
        assert not rig.case.clip
        assert 1850 in tones_in(rig, 1500)


def test_a_message_is_called_until_it_has_been_read():
    with started(MACROPAD, "mazes") as rig:
        turn_to(rig, 1)
        rig.ask("say Look under the mat")
        assert rig.wait_until(lambda: rig.pad_sight().read(0, left=42) == ">>MESSAGE", 3000)
        rig.turn(2)
        assert (rig.pad_sight().side(), rig.message()) == ("message", "Look under the mat")
        rig.turn(2)
        assert not rig.wait_until(lambda: rig.pad_sight().is_called(), 3000)


@pytest.mark.parametrize("gesture", [("key1", "key3"), ("start",)])
def test_only_a_long_hold_reaches_the_operators_keys_in_a_game(gesture):
    with started(BREADBOARD, "mazes") as rig:
        for switch in ("key10", "key11", "key12", "start"):
            rig.tap_switch(switch)
        hold(rig, 1500, *gesture)
        hold(rig, 2500, "key1", "key2", "key3")
        assert (rig.status()["phase"], rig.status()["menu"], lit_keys(rig)) == (
            "running",
            False,
            [],
        )
        hold(rig, 2200, *gesture)
        assert (rig.heading(), lit_keys(rig)) == ("PAUSED", [10, 12])
        rig.tap(0, "select")
        assert (rig.heading(), lit_keys(rig)) == ("ADD TIME", [10, 11, 12])
        rig.tap(0, "start")
        rig.tap(0, "start")
        assert (rig.status()["phase"], lit_keys(rig)) == ("running", [])


def test_a_game_masters_pause_cannot_be_ended_by_a_press_and_keeps_the_side():
    with started(MACROPAD, "mazes") as rig:
        turn_to(rig, 1)
        rig.ask("pause")
        rig.tap_switch("key12")
        assert rig.heading() == "PAUSED"
        rig.ask("resume")
        rig.wait(100)
        assert rig.pad_sight().has_title("MAZES")
        assert rig.pad_sight().lit() == ["key2", "key4", "key6", "key8"]


def test_a_press_just_after_the_end_does_not_deal_a_new_bomb():
    with started(MACROPAD, "mazes") as rig:
        rig.ask("explode")
        rig.tap_switch("key12")
        assert rig.heading() == "GAME OVER"
        rig.wait(2000)
        rig.tap_switch("key12")
        assert rig.wait_until(lambda: rig.heading() == "READY")


def test_the_last_modules_reveal_stays_in_view():
    story = 'mission = "m"\nintro = 0\n[missions.m]\ntime = "5:00"\n'
    story += 'modules = [{ module = "mazes", reveal = "Code 4711" }]'
    with Rig(config_of(MACROPAD + story), {}) as rig:
        rig.prepare()
        rig.start()
        turn_to(rig, 1)
        rig.ask("solve-module 1")
        rig.wait(200)
        assert rig.message() == "Code 4711"
        rig.turn(1)
        assert rig.heading() == "DEFUSED"


def test_the_screen_rests_and_the_touch_that_wakes_it_starts_nothing():
    with Rig(config_for(MACROPAD, "mazes"), {}) as rig:
        rig.prepare()
        rig.wait(610_000)
        assert not any(rig.case.picture())
        rig.tap(0, "start")
        assert (rig.heading(), rig.status()["phase"]) == ("READY", "ready")


def test_the_last_minute_has_hundredths_on_the_screen_and_on_the_digits():
    with started(BREADBOARD, "mazes") as rig:
        rig.ask("set-time 8")
        rig.ask("pause")
        rig.wait(100)
        assert rig.countdown()[:3] in ("08.", "07.")
        assert rig.case.digits.digits()[:2] in ([0x3F, 0x7F], [0x3F, 0x07])


def test_six_keys_are_not_dealt_the_row_and_grid_panels():
    with Rig(config_for(SIX_KEYS, "mazes passwords"), {}) as rig:
        assert rig.status()["phase"] == "setup"
        assert "row" in said(rig)[0]
        assert rig.wait_until(lambda: rig.heading() == "SET-UP")


def test_a_breadboard_without_a_speaker_is_not_dealt_listening():
    with Rig(config_for(BREADBOARD, "listening"), {}) as rig:
        assert rig.status()["codes"][0][0] == "not_installed"


def test_the_lights_keep_within_a_usb_ports_current():
    config = with_settings(config_for(BREADBOARD, "mazes"), brightness=100)
    with Rig(config, {}) as rig:
        rig.prepare()
        full = max(max(colour) for colour in rig.case.pixels)  # START's green
        assert 280 < 12 * 60 * full / 255 <= wiring.PIXEL_BUDGET_MA


def test_a_knob_that_is_held_in_for_the_shifted_keys_does_not_turn_the_bomb():
    with started(MACROPAD, "passwords mazes") as rig:
        turn_to(rig, 1)
        rig.case.press("turn")
        rig.wait(100)
        rig.turn(1)
        assert rig.pad_sight().has_title("PASSWORDS")


def test_each_needy_module_has_its_turn_to_call_and_one_that_sleeps_says_so():
    with started(MACROPAD, "mazes knobs venting_gas", needy_after_ms=3000) as rig:
        turn_to(rig, 2)
        assert rig.pad_sight().number(116, 1, pages.PICTURES) == pages.ASLEEP
        rig.turn(-1)
        tops = set()
        for _ in range(16):
            rig.wait(500)
            tops.add(rig.pad_sight().read(0, left=42))
        assert tops == {"MAZES", ">>KNOBS", ">>VENTING GAS"}


def test_a_hint_says_to_cut_a_wire_on_a_line():
    with started(SIX_KEYS, "wires") as rig:
        rig.ask("status")
        bay = Recording(rig.journal).rerun().bays[1]
        assert knowledge.of_bay(bay).advise(bay.puzzle).text == "Cut the yellow wire on line 3."


@pytest.mark.parametrize(("lines", "order"), [("", "RGB"), ('[pixels]\nall = "GRB"', "GRB")])
def test_the_guides_red_first_pixels_and_others_show_the_right_colours(lines, order):
    with Rig(config_for(BREADBOARD + lines, "mazes"), {}) as rig:
        rig.prepare()
        assert (rig.case.pixel_orders, rig.pad_sight().lamp("key12")) == ([order], "green")


@pytest.mark.parametrize(
    ("text", "module", "hints"),
    [
        (MACROPAD, "backgrounds", {(14, 1): 5, (116, 1): 11}),
        (MACROPAD, "passwords", {(7, 5): 1, (107, 5): 5, (116, 7): 12}),
        (MACROPAD, "button", {(116, 1): 0}),
        (SIX_KEYS, "whos_on_first", {(46, 5): 2, (70, 5): 5}),
    ],
)
def test_the_screen_says_which_key_is_which(text, module, hints):
    with started(text, module) as rig:
        turn_to(rig, 1)
        assert {at: rig.pad_sight().number(*at, pages.PICTURES) for at in hints} == hints


def test_a_picture_of_a_side_has_its_lit_keys():
    with started(MACROPAD, "simon_stops") as rig:
        rig.ask("status")
        picture = picture_of(rig.design, Recording(rig.journal).rerun(), 1)
        assert [key + 1 for key in range(12) if picture.colours[key]] == [2, 4, 6, 7, 9, 11]


def test_a_bomb_of_an_owners_puzzles_has_no_edgework_side():
    with Rig(with_settings(choose_game(SUBMARINE, build="macropad"), intro_ms=0), {}) as rig:
        rig.prepare()
        rig.start()
        seen = set()
        for _ in range(9):
            rig.turn(1)
            seen.add(rig.pad_sight().side())
        assert seen == {"overview", "message", "module"}


def test_a_strike_is_marked_in_the_same_picture_as_the_press():
    with started(MACROPAD, "memory") as rig:
        turn_to(rig, 1)
        view, seen = rig.processor.prop.build.view, []
        show = view.display.show
        view.display.show = lambda page: (seen.append(list(page.places)), show(page))
        for key in "key1", "key2", "key3", "key4":
            rig.wait(4000)
            seen.clear()
            rig.tap_switch(key)
            if rig.status()["strikes"]:
                break
        without_labels = [places for places in seen if len(places) <= len(seen[-1])]
        assert rig.status()["strikes"] == 1
        assert all(places == seen[-1] for places in without_labels)


def test_red_arrows_lights_a_press_before_judging_it_since_a_pad_saves_nothing():
    with started(MACROPAD, "red_arrows") as rig:
        turn_to(rig, 1)
        rig.wait(2000)
        bay, held_when_lit = rig.processor.prop.life.game.bays[1], []
        rig.case.on_pixels.append(lambda: held_when_lit.append(bay.held))
        rig.case.press("key2")
        rig.wait(50)
        assert (held_when_lit[0], bay.held) == (0, 1)
