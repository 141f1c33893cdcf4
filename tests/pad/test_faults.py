"""A part that is missing or falls off is named, and costs no strike."""

import pytest

from bombprop_host.virtual.rig import Rig
from pad.pads import (
    BREADBOARD,
    MACROPAD,
    SIX_KEYS,
    config_for,
    journalled,
    said,
    started,
    turn_to,
)


@pytest.mark.parametrize(("part", "name"), [("screen", "screen"), ("0x20", "MCP23017 at 0x20")])
def test_losing_the_screen_or_the_keys_pauses_the_game_until_they_are_back(part, name):
    with started(BREADBOARD, "button") as rig:
        turn_to(rig, 1)
        rig.case.press("key5")
        rig.wait(1000)
        rig.case.set_plugged(part, False)
        rig.wait(1000)
        rig.case.release("key5")
        assert said(rig) == [f"The {name} does not answer. Check its wires"]
        assert (rig.status()["phase"], rig.pad_sight().status()) == ("paused", "amber")
        assert part == "screen" or name in rig.message()
        rig.case.set_plugged(part, True)
        rig.wait(1000)
        assert (rig.status()["phase"], rig.status()["strikes"]) == ("running", 0)
        assert rig.pad_sight().has_title("THE BUTTON")


@pytest.mark.parametrize("text", [BREADBOARD, SIX_KEYS], ids=["TM1637", "HT16K33"])
def test_losing_the_digits_is_named_and_play_goes_on(text):
    with started(text, "mazes") as rig:
        rig.case.set_plugged("digits", False)
        rig.wait(1000)
        assert said(rig) == ["The countdown display does not answer. Check its wires"]
        assert rig.status()["phase"] == "running"
        rig.case.set_plugged("digits", True)
        rig.wait(1000)
        assert (said(rig), rig.case.digits.digits()[:3]) == ([], [0x3F, 0x66, 0x6D])  # 04:5x


def test_a_part_that_is_missing_at_the_start_blocks_it():
    with Rig(config_for(BREADBOARD, "mazes"), {}) as rig:
        rig.case.set_plugged("0x20", False)
        rig.wait(1000)
        assert (rig.heading(), "MCP23017" in rig.message()) == ("SET-UP", True)
        rig.case.set_plugged("0x20", True)
        assert rig.wait_until(lambda: rig.heading() == "READY")


def test_a_stuck_key_stops_a_needy_module_that_is_out_of_view():
    with started(MACROPAD, "mazes knobs", needy_after_ms=1000) as rig:
        rig.case.jam("key5", True)
        rig.wait(60_000)
        assert (said(rig)[-1], rig.status()["strikes"]) == ("Key 5 is stuck", 0)
        rig.case.jam("key5", False)
        rig.wait(500)
        assert said(rig) == []


@pytest.mark.parametrize("part", ["screen", "0x20"])
def test_a_key_that_is_still_down_after_an_outage_keeps_the_game_waiting(part):
    with started(BREADBOARD, "mazes") as rig:
        turn_to(rig, 1)
        rig.case.jam("key2", True)
        rig.wait(300)
        rig.case.set_plugged(part, False)
        rig.wait(1000)
        rig.case.set_plugged(part, True)
        rig.wait(1000)
        assert (rig.status()["phase"], "Key 2" in rig.message()) == ("paused", True)
        rig.wait(4000)
        assert (rig.status()["phase"], said(rig)) == ("running", ["Key 2 is stuck"])
        rig.case.jam("key2", False)
        rig.wait(500)
        assert said(rig) == []


def test_a_stuck_turn_button_pauses_the_game():
    with started(BREADBOARD, "mazes") as rig:
        rig.case.jam("turn", True)
        rig.wait(31_000)
        assert (said(rig), rig.status()["phase"]) == (["TURN is stuck"], "paused")
        rig.case.jam("turn", False)
        rig.wait(500)
        assert rig.status()["phase"] == "running"


def test_a_start_key_that_is_down_at_power_up_starts_nothing():
    with Rig(config_for(MACROPAD, "mazes"), {}) as rig:
        rig.case.jam("key12", True)
        rig.wait(1000)
        assert rig.status()["phase"] == "ready"


@pytest.mark.parametrize("text", [MACROPAD, BREADBOARD], ids=["macropad", "breadboard"])
def test_a_tap_while_the_loop_stands_still_is_not_lost(text):
    with started(text, "passwords") as rig:
        turn_to(rig, 1)
        pad = rig.case
        pad.schedule(5000, lambda: pad.press("key1"))
        pad.schedule(35_000, lambda: pad.release("key1"))
        pad.advance_to(pad.now_us + 60_000)  # as in a long garbage collection
        rig.wait(200)
        assert journalled(rig, "press") == [(1, 5)]


def test_a_real_lead_counts_whichever_side_is_in_view_and_is_asked_back_afterwards():
    with started(SIX_KEYS, "wires") as rig:
        assert rig.case.door_locked
        rig.case.pull(2)  # of red, blue and yellow, the manual says the last
        rig.wait(200)
        assert (rig.heading(), rig.case.won, rig.case.door_locked) == ("DEFUSED", True, False)
        rig.ask("reset")
        rig.wait(500)
        assert rig.heading() == "SET-UP"
        rig.case.plug(2)
        assert rig.wait_until(lambda: rig.heading() == "READY")


def test_leads_that_lose_their_ground_are_no_cuts():
    with started(SIX_KEYS, "wires") as rig:
        for lead in range(3):
            rig.case.pull(lead)
        rig.wait(500)
        assert said(rig)[0] == "Plug lead 1 back in: it is the red one"
        for lead in range(3):
            rig.case.plug(lead)
        rig.wait(500)
        assert (said(rig), journalled(rig, "press")) == ([], [])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('turn = "D9"', "Line 7: This board has no pin D9. Use a name from its pinout."),
        ('turn = "GP6"', "Line 7: GP6 is used twice"),
        ('turn = "0x20.A7"', "Line 7: GPA7 cannot be an input"),
    ],
)
def test_a_mistake_in_the_wiring_is_shown_on_the_board(typed, message):
    with Rig(config_for(SIX_KEYS, "mazes"), {}) as rig:
        (rig.drive / "bomb.toml").write_text(SIX_KEYS.replace('turn = "GP14"', typed))
        rig.wait(2000)
        assert rig.heading() == "SET-UP"
        assert rig.message().startswith(message)


def test_a_wiring_that_is_changed_on_the_drive_asks_for_a_restart():
    with Rig(config_for(SIX_KEYS, "mazes"), {}) as rig:
        rig.prepare()
        (rig.drive / "bomb.toml").write_text(SIX_KEYS.replace('"GP14"', '"GP12"'))
        rig.ask("reset")
        assert said(rig) == ["[wiring] has changed. Switch off and on"]
        rig.power_off()
        rig.power_on()
        assert rig.status()["phase"] == "ready"


def test_losing_the_digits_does_not_end_a_hold():
    """A key that is forgotten while it is stuck no longer keeps a puzzle from timing out."""
    with started(BREADBOARD, "capacitor_discharge wires") as rig:
        turn_to(rig, 1)
        rig.case.press("key5")
        rig.wait(200)
        for plugged in (False, True):
            rig.case.set_plugged("digits", plugged)
            rig.wait(1500)
        assert (journalled(rig, "press"), journalled(rig, "let-go")) == ([(1, 0)], [])
