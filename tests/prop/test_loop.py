"""What the loop does first, and what it lets go of."""

import gc
import runpy
import weakref

import pytest

from bombprop import memory
from bombprop.game.game import Game
from bombprop.loop import garbage
from bombprop_host.benchmark.scope import Scope
from bombprop_host.testing import start_game
from bombprop_host.virtual import pace
from stories import SIMON, WRONG, known_game, logged


def test_a_screen_that_a_player_waits_for_is_finished_before_a_later_press_is_shown():
    with start_game("whos_on_first", "mastermind") as game:
        game.wait(2000)
        scope = Scope(game.case)
        game.slot(1).panel.press("key1")
        while not scope.pictures[1]:
            game.wait(1)
        game.slot(2).panel.press("left")
        game.wait(200)
        assert len(scope.pictures[1]) > 3
        finished_us = min(us for us, seen in scope.pictures[1] if seen == scope.pictures[1][-1][1])
        assert finished_us < scope.pictures[2][0][0]


def test_the_old_bomb_is_off_the_heap_before_the_next_is_dealt(monkeypatch):
    with start_game("button") as game:
        old, still_there = weakref.ref(game.engine), []
        build = Game.__init__

        def look_and_build(*arguments):
            gc.collect()
            still_there.append(old() is not None)
            build(*arguments)

        monkeypatch.setattr(Game, "__init__", look_and_build)
        game.ask("reset")
        game.wait(500)
        assert still_there == [False]


@pytest.mark.parametrize("low", [False, True])
def test_a_lull_has_a_collection_only_when_the_heap_runs_low(monkeypatch, low):
    monkeypatch.setattr(memory, "free_bytes", lambda: 40_000 if low else 70_000)  # a Pico 2's
    with start_game("button") as game:
        collections = []
        monkeypatch.setattr(memory, "collect", lambda: collections.append(game.case.now_us))
        game.wait(30_000)
        assert bool(collections) == low


def test_a_snapshot_for_the_console_does_not_keep_the_screens_waiting():
    with start_game(*["button"] * 11) as game:
        game.wait(2000)
        scope = Scope(game.case)
        game.send("watch")
        game.wait(3)
        game.send("pause")
        game.wait(300)
        assert any(" state 0 " in line for line in game.journal)
        assert game.heading() == "PAUSED" and any(scope.pictures.values())


def test_a_pulled_lead_is_noticed_while_another_panel_is_mashed():
    with start_game("wires", "mastermind", leads=["red", "blue", "white"]) as game:
        game.slot(1).panel.pull(2)
        for _ in range(3):
            game.slot(2).press("up1")
            game.wait(20)
            game.slot(2).release("up1")
            game.wait(20)
        assert game.slot(1).solved


@pytest.mark.parametrize(("free", "collections"), [(80_000, 1), (120_000, 0)])
def test_a_half_spent_heap_is_collected_once_in_the_lull_after_presses(
    monkeypatch, free, collections
):
    with start_game("mastermind") as game:
        collected = []
        monkeypatch.setattr(memory, "collect", lambda: collected.append(game.case.now_us))
        monkeypatch.setattr(memory, "free_bytes", lambda: free)
        for _ in range(5):
            game.module.tap("up1")
            game.wait(600)
        assert not collected
        game.wait(10_000)
        assert len(collected) == collections


def test_a_press_is_lit_before_it_is_saved_but_a_strike_only_after():
    with known_game() as game:
        panel, fram, seen = game.slot(SIMON).panel, game.case.fram, []

        def look():
            saved = b" strike " in fram.memory
            seen.append((panel.pixels[0][0] > panel.pixels[0][2], any(panel.pixels[0]), saved))

        panel.on_pixels.append(look)
        game.slot(SIMON).press(WRONG)
        lit = [(red, saved) for red, any_light, saved in seen if any_light]
        assert lit[:2] == [(False, False), (True, True)]


def test_a_press_that_is_lit_only_once_saved_does_not_wait_for_its_screen():
    with start_game("red_arrows") as game:
        game.wait(2000)
        scope = Scope(game.case)
        game.module.tap("up")
        game.wait(200)
        assert scope.presses[0].lit_us < scope.pictures[1][0][0]


@pytest.mark.parametrize("delay_ms", range(0, 60, 5))
def test_a_tap_that_begins_while_its_contact_is_still_debounced_counts(monkeypatch, delay_ms):
    """Turns are as slow as a busy CircuitPython's, so the tap ends before its panel's next poll."""
    with start_game("passwords", *["memory"] * 10) as game:
        game.ask("watch")
        game.wait(500)
        monkeypatch.setattr(pace, "TURN_US", 6000)
        game.wait(delay_ms)
        for move, ms in (("press", 60), ("release", 12), ("press", 45), ("release", 300)):
            getattr(game.case.panels[1], move)("down1")
            game.wait(ms)
        assert logged(game, "press") == ["1 5", "1 5"]


@pytest.mark.parametrize(("free", "collections"), [(10_000, 1), (25_000, 0)])
def test_an_rp2040_collects_before_its_heap_is_full_but_not_with_its_usual_room(
    monkeypatch, free, collections
):
    collected = []
    monkeypatch.setattr(memory, "HEAP_IS_SMALL", True)
    monkeypatch.setattr(memory, "free_bytes", lambda: free)
    monkeypatch.setattr(memory, "collect", lambda: collected.append(free))
    small = runpy.run_path(garbage.__file__)["Garbage"]()
    while small.is_due():
        small.step()
    assert len(collected) == collections


def test_a_press_that_counted_just_before_a_pause_glows_until_play_goes_on():
    with start_game("red_arrows") as game:
        game.ask("watch")
        game.wait(2000)
        prop, panel = game.processor.prop, game.slot(1).panel
        write_log = prop.recorder.write_log

        def save_and_pause(engine):
            write_log(engine)
            if engine.bays[1].held:
                prop.life.command("pause", "fault")

        prop.recorder.write_log = save_and_pause
        game.slot(1).tap("up")
        game.wait(1000)
        assert (logged(game, "press"), game.heading()) == (["1 0"], "PAUSED")
        assert min(panel.pixels[0]) > 0
        game.ask("resume")
        game.wait(1200)
        assert not any(panel.pixels[0])
