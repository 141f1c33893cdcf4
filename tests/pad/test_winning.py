"""The scripted player wins on each pad, from its keys and its screen."""

import pytest

from bombprop import catalogue
from bombprop_host.autoplay import play_game
from bombprop_host.electronics.pad_design import design_of
from bombprop_host.game_options import choose_game
from bombprop_host.recordings.recording import Recording
from bombprop_host.virtual.player.saboteur import kinds_for
from pad.pads import BOMBS, BREADBOARD, MACROPAD, SIX_KEYS, SUBMARINE, config_for


def result(played):
    assert Recording(played.journal).agrees_with_the_rules()
    return played.summary["outcome"], played.summary["strikes"], played.summary["bypassed"]


def test_the_bombs_have_every_module():
    assert sorted(" ".join(BOMBS).split()) == sorted(catalogue.scan())


@pytest.mark.parametrize("modules", BOMBS)
def test_on_a_macropad(modules):
    assert result(play_game(config_for(MACROPAD, modules))) == ("defused", 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("modules", BOMBS)
@pytest.mark.parametrize("text", [MACROPAD, BREADBOARD], ids=["macropad", "breadboard"])
def test_with_every_fault_that_applies(text, modules):
    config = config_for(text, modules.replace("listening", "" if text == BREADBOARD else "wires"))
    kinds = kinds_for(design_of(config.settings))
    played = play_game(config, faults=kinds)
    assert result(played) == ("defused", 0, 0)
    assert played.summary["faults"] >= len(kinds)


@pytest.mark.slow
def test_the_player_stays_with_a_prompt_while_a_stuck_bus_freezes_the_pad():
    config = choose_game(
        modules="simon_stops,knobs,venting_gas,button", seed=56, build="breadboard"
    )
    played = play_game(config, faults=kinds_for(design_of(config.settings)))
    assert result(played) == ("defused", 0, 0)


@pytest.mark.parametrize(
    "modules",
    [
        "wires complicated_wires morse_code listening whos_on_first knobs",
        "backgrounds keypads navinums simon_screams wire_sequences",
    ],
)
def test_on_six_keys_and_real_leads(modules):
    assert result(play_game(config_for(SIX_KEYS, modules))) == ("defused", 0, 0)


@pytest.mark.parametrize("locale", ["de", "es", "fr"])
def test_in_each_language_with_colour_blind_play_and_two_mistakes(locale):
    modules = "complicated_wires wire_sequences mastermind_cruel passwords broken_buttons knobs"
    config = config_for(MACROPAD, modules, locale=locale, colour_blind=True, edition=2)
    assert result(play_game(config, mistakes=2)) == ("defused", 2, 0)


@pytest.mark.parametrize("build", ["macropad", "breadboard", "case"])
def test_a_story_of_an_owners_puzzles(build):
    assert result(play_game(choose_game(SUBMARINE, seed=1, build=build))) == ("defused", 0, 0)
