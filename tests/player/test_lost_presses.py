"""A power cut can fall between a press's glow and its line in the FRAM, or just after both."""

import os
import random

import pytest

from bombprop import catalogue
from bombprop_host import knowledge
from bombprop_host.game_options import choose_game, panels_for, with_settings
from bombprop_host.scripts.scheduler import tick
from bombprop_host.virtual.player.stage import Stage
from bombprop_host.virtual.player.team import PlayerStuck
from bombprop_host.virtual.rig import Rig

SEEDS = range(1, 21 if os.environ.get("BOMBPROP_THOROUGH") else 2)
ENTRIES = catalogue.scan()
PRESSED = sorted(m for m in ENTRIES if ENTRIES[m].panel != "wires" and not ENTRIES[m].needy)
MOST_CUTS = 6


def an_hour_of(module, seed):
    config = choose_game(modules=module, seed=seed)
    mission = config.settings["missions"]["free_play"] | {"time_ms": 3_600_000}
    config = with_settings(config, intro_ms=0, missions={"free_play": mission})
    return Rig(config, panels_for(config))


def play_through_cuts(rig, chance, mistakes=0):
    """The first press is lost. Of the others, some are lost and some are only just saved."""
    rig.prepare()
    stage, case, cuts = Stage(rig, mistakes), rig.case, []

    def pressed(control):
        if not cuts or (len(cuts) < MOST_CUTS and chance.random() < 0.3):
            cuts.append(control)
            if len(cuts) == 1 or chance.random() < 0.5:
                case.fram.cut_at = case.fram.bytes_written
            else:
                stage.backstage.spawn(cut_after_this_tick())

    async def cut_after_this_tick():
        if not case.won:
            rig.power_off()

    async def restore_power():
        while True:
            if not case.powered:
                await stage.backstage.sleep(200)
                rig.power_on()
            await tick()

    case.panels[1].on_press.append(pressed)
    stage.backstage.spawn(restore_power())
    stage.play()
    assert stage.scene.dark_ticks
    return rig.status()["phase"], rig.status()["strikes"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("module", PRESSED)
def test_each_module_is_solved_whether_a_press_was_saved_or_not(module, seed):
    with an_hour_of(module, seed) as rig:
        assert play_through_cuts(rig, random.Random(f"{module} {seed}")) == ("defused", 0)


@pytest.mark.parametrize("seed", range(1, 5))
def test_deliberate_mistakes_are_counted_rightly_whether_they_were_saved_or_not(seed):
    with an_hour_of("memory", seed) as rig:
        assert play_through_cuts(rig, random.Random(seed), mistakes=2) == ("defused", 2)


def test_a_player_who_is_stuck_says_where_and_does_not_wait_for_the_end(monkeypatch):
    async def do_nothing(hands):
        pass

    monkeypatch.setattr(knowledge.of("mazes"), "play", do_nothing)
    with an_hour_of("mazes", 1) as rig:
        rig.prepare()
        with pytest.raises(PlayerStuck, match="mazes in slot 1"):
            Stage(rig).play()
        assert rig.status()["remaining_ms"] > 3_000_000


def test_time_without_power_is_not_held_against_the_player():
    async def cut_the_power_for_seven_minutes(stage):
        while not stage.team.briefed:
            await tick()
        for _ in range(4):
            await stage.backstage.sleep(1000)
            stage.rig.power_off()
            await stage.backstage.sleep(105_000)
            stage.rig.power_on()
            await stage.backstage.sleep(1000)

    with an_hour_of("simon_says", 1) as rig:
        rig.prepare()
        stage = Stage(rig)
        stage.backstage.spawn(cut_the_power_for_seven_minutes(stage))
        stage.play()
        assert (rig.case.won, stage.scene.now_ms > 420_000) == (True, True)
