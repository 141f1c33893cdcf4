"""On CircuitPython the prop can stall, or fall behind when many panels are pressed at once."""

import pytest

from bombprop_host.scripts.hands import Briefing, Hands
from bombprop_host.testing import start_game
from bombprop_host.virtual.player.stage import Stage


@pytest.fixture
def game():
    with start_game("passwords") as game:
        game.wait(500)
        yield game


def stall(game, monkeypatch, ms):
    """The buses stay busy, but the loop gets nothing done."""
    run_until, ends_us = game.processor.run_until, game.case.now_us + 1000 * ms

    def run_late(us):
        game.case.buses[0].transfers += 1
        if us > ends_us:
            run_until(us)

    monkeypatch.setattr(game.processor, "run_until", run_late)


def test_lamps_that_lag_are_not_timed(game, monkeypatch):
    stage = Stage(game)
    for _ in range(50):
        stage.pass_a_tick()
    assert not stage.scene.freezes
    stall(game, monkeypatch, 400)
    for _ in range(20):
        stage.pass_a_tick()
    assert stage.scene.freezes


@pytest.mark.parametrize("ms", [100, 1000])
def test_a_screen_that_has_yet_to_be_redrawn_is_not_read(game, monkeypatch, ms):
    stage, before = Stage(game), game.module.sight.picture
    hands = Hands(stage.scene, 1, "PASSWORDS", Briefing(None, 0, "en"))
    game.case.panels[1].press("down1")
    stall(game, monkeypatch, ms)
    look = stage.team.scheduler.spawn(hands.look())
    while not look.done:
        stage.pass_a_tick()
    assert look.result.picture == game.module.sight.picture != before


def test_a_prop_that_began_to_draw_after_its_idle_moment_has_not_caught_up(game, monkeypatch):
    stage, run_until = Stage(game), game.processor.run_until
    stage.pass_a_tick()
    assert stage.scene.caught_up

    def draw_a_row_at_the_end(us):
        run_until(us)
        game.case.panels[1].screen.write(b"\x80\xb7\x40\x55\x55")

    monkeypatch.setattr(game.processor, "run_until", draw_a_row_at_the_end)
    stage.pass_a_tick()
    assert not stage.scene.caught_up


def test_whos_on_first_is_not_answered_before_its_display_is_drawn():
    """Rows are sent from the bottom up, and an empty display is one of the puzzle's words."""
    with start_game("whos_on_first") as game:
        game.wait(500)
        panel, pressed = game.case.panels[1], []
        panel.on_press.append(pressed.append)
        stage = Stage(game)
        stage.team.begin()
        whole = bytes(panel.screen.ram)
        panel.screen.ram[128:384] = bytes(256)
        for _ in range(100):
            stage.pass_a_tick()
        assert not pressed
        panel.screen.ram[:] = whole
        stage.team.scheduler.cancel_all()
        Stage(game).play()
        assert (game.case.won, game.status()["strikes"]) == (True, 0)
