"""The scripted player keeps its bearings on a pad, and its needy modules quiet, through faults."""

import random

import pytest

from bombprop_host.autoplay import play_game
from bombprop_host.electronics.pad_design import design_of
from bombprop_host.game_options import choose_game, panels_for
from bombprop_host.scripts.scheduler import tick
from bombprop_host.virtual.player.pad_stage import PadStage
from bombprop_host.virtual.player.saboteur import kinds_for
from bombprop_host.virtual.player.stage import Stage
from bombprop_host.virtual.rig import Rig
from pad.pads import BREADBOARD, MACROPAD, config_for, journalled, turn_to


def play_with(config, mishap):
    """`mishap(stage)` is a script that runs beside the players."""
    with Rig(config, panels_for(config)) as rig:
        rig.prepare()
        rig.ask("watch")
        stage = (PadStage if rig.design else Stage)(rig)
        task = stage.backstage.spawn(mishap(stage))
        stage.play()
        assert task.result
        return rig.status()["phase"], rig.status()["strikes"]


async def until(seen):
    while not seen():
        await tick()


def test_clicks_are_not_counted_while_the_screen_is_frozen():
    async def hold_the_bus_on_the_way_to_the_last_module(stage):
        pad, branch = stage.rig.case, stage.rig.case.parts["screen"]
        await until(lambda: stage.team.briefed and stage.scene.panels[2].turned_green)
        branch.holding = "sda"
        pad.disturb()
        await stage.backstage.sleep(3000)
        branch.holding = ""
        return True

    config = config_for(BREADBOARD, "keypads mazes backgrounds")
    assert play_with(config, hold_the_bus_on_the_way_to_the_last_module) == ("defused", 0)


def test_start_is_not_pressed_for_a_puzzles_green_key_and_a_dark_screen():
    with Rig(config_for(BREADBOARD, "mastermind_cruel"), {}) as rig:
        rig.prepare()
        assert rig.pad_sight().offers_start()
        rig.start()
        rig.turn(2)
        for _ in range(100):
            if rig.pad_sight().lamp("key12") != "green":
                rig.tap_switch("key10")  # each query draws the colours afresh
        rig.case.screen.reset()
        sight = rig.pad_sight()
        assert (sight.side(), sight.lamp("key12"), sight.offers_start()) == ("", "green", False)


def test_an_answer_is_finished_after_a_pause():
    async def unplug_the_screen_in_the_second_stage(stage):
        pad, presses = stage.rig.case, []
        pad.on_press.append(presses.append)
        await until(lambda: stage.team.briefed and stage.in_view.facing == 1)
        presses.clear()
        await until(lambda: len(presses) == 2)
        await stage.backstage.sleep(20)
        pad.set_plugged("screen", False)
        await stage.backstage.sleep(1000)
        pad.jam("key2", True)  # which keeps the game paused after the screen is back
        await stage.backstage.sleep(4500)
        pad.set_plugged("screen", True)
        await stage.backstage.sleep(3000)
        stayed = stage.rig.heading() == "PAUSED" and stage.in_view.facing == 1
        pad.jam("key2", False)
        return stayed

    config = config_for(BREADBOARD, "simon_says capacitor_discharge knobs", needy_after_ms=1000)
    assert play_with(config, unplug_the_screen_in_the_second_stage) == ("defused", 0)


def test_a_held_button_is_let_go_when_the_game_pauses():
    """Or the pad would wait half a minute, and then take the key for a stuck one."""

    async def hold_the_bus_during_the_hold(stage):
        pad, branch = stage.rig.case, stage.rig.case.parts["screen"]
        await until(lambda: stage.in_view.holding_ms > 500)
        branch.holding = "sda"
        pad.disturb()
        await stage.backstage.sleep(3000)
        branch.holding = ""
        await stage.backstage.sleep(2000)
        return stage.rig.status()["phase"] == "running" and not stage.rig.status()["problems"]

    config = config_for(BREADBOARD, "button simon_says", seed=2)
    assert play_with(config, hold_the_bus_during_the_hold) == ("defused", 0)


@pytest.mark.parametrize("text", ["", MACROPAD], ids=["case", "macropad"])
def test_a_strike_that_nobody_meant_leads_to_no_more(text):
    async def strike_from_the_room(stage):
        await until(lambda: stage.team.briefed)
        stage.rig.send("strike")
        return True

    assert play_with(config_for(text, "simon_says"), strike_from_the_room) == ("defused", 1)


@pytest.mark.parametrize("text", ["", MACROPAD], ids=["case", "macropad"])
def test_freeing_a_key_that_is_free_makes_no_press(text):
    """The saboteur may jam a key twice over, and then frees it twice."""
    config = config_for(text, "mazes")
    with Rig(config, panels_for(config)) as rig:
        rig.prepare()
        rig.ask("watch")
        rig.start()
        if rig.design:
            turn_to(rig, 1)
        rig.case.chatter = random.Random(1)
        holder, control = (rig.case, "key2") if rig.design else (rig.case.panels[1], "up")
        for _ in range(20):
            holder.jam(control, False)
            rig.wait(100)
        assert journalled(rig, "press") == []


def result(config):
    summary = play_game(config, faults=kinds_for(design_of(config.settings))).summary
    return summary["outcome"], summary["strikes"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [3, 14, 20])
def test_no_module_is_overlooked(seed):
    config = choose_game(mission="half_dozen", seed=seed, build="breadboard")
    assert result(config) == ("defused", 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "modules"),
    [
        (39, "listening knobs morse_code capacitor_discharge keypads backgrounds"),
        (64, "whos_on_first morse_code simon_stops capacitor_discharge knobs simon_says"),
        (152, "morse_code capacitor_discharge keypads broken_buttons simon_stops knobs"),
    ],
)
def test_two_needy_modules_are_served_in_time_through_stuck_keys_and_mashing(seed, modules):
    assert result(config_for(MACROPAD, modules, seed, needy_after_ms=5000)) == ("defused", 0)
