"""The language on the prop's screens, with an owner's catalogue whose words are known."""

import re
from functools import partial

import pytest

from bombprop.game.face import LARGE
from bombprop_host import game_options
from bombprop_host.autoplay import play_game
from bombprop_host.common.errors import UserError
from bombprop_host.drive import screen_words
from bombprop_host.settings import config
from bombprop_host.virtual.micropython.processor import MicroPython
from bombprop_host.virtual.rig import PropRefused, Rig
from programs import needs
from stories import cycle_power, operate

ITALIAN = {"READY": "PRONTO", "MEMORY": "MEMORIA", "PORT": "USC.", "LIT": "ACCESO"}
GAME = """\
mission = "mine"
seed = 3
intro = "0:00"
[missions.mine]
modules = ["memory", "button"]
"""


def room(folder, general="", mission="", words=ITALIAN):
    (folder / "locales").mkdir(exist_ok=True)
    entries = (f'msgctxt "screen"\nmsgid "{key}"\nmsgstr "{words[key]}"\n\n' for key in words)
    (folder / "locales/it.po").write_text("".join(entries), "utf-8")
    (folder / "bomb.toml").write_text(f"{general}\n{GAME}{mission}", "utf-8")
    return config.load(folder)


def prop(game):
    return Rig(game, game_options.panels_for(game))


def heading(rig):
    rig.wait(1500)
    return rig.sight(0).read(0, LARGE)


def titles(rig):
    rig.wait(1500)
    return {rig.sight(slot).title() for slot in (1, 2)}


def labels_language(rig):
    rig.ask("watch")
    rig.ask("status")  # its reply follows the journal's opening
    return re.findall(r'"language": ?"(\w+)"', "\n".join(rig.journal))[-1]


@pytest.mark.parametrize(
    ("general", "mission", "language"),
    [
        ('locale = "IT"', "", "IT"),
        ('locale = "de"', 'locale = "it"', "IT"),
        ('locale = "it"', 'language = "FI"', "FI"),
        ('locale = "it"\nlanguage = "EN"', "", "EN"),
    ],
)
def test_the_settings_choose_it_and_the_buttons_label_follows(tmp_path, general, mission, language):
    game = game_options.with_settings(room(tmp_path, general, mission), volume=5)
    assert game.in_play["language"] == language
    with prop(game) as rig:
        rig.prepare()
        assert heading(rig) == "PRONTO" and labels_language(rig) == language


def test_the_game_master_switches_between_games_and_a_power_cut_keeps_the_game_in_it(tmp_path):
    with prop(room(tmp_path)) as rig:
        rig.prepare()
        assert rig.ask("hello")["locales"] == ["en", "de", "es", "fr", "it"]
        assert heading(rig) == "READY" and "locale" not in rig.status()
        rig.ask("locale it")
        assert heading(rig) == "PRONTO" and labels_language(rig) == "IT"
        rig.ask("start")
        assert titles(rig) == {"MEMORIA", "THE BUTTON"}
        with pytest.raises(PropRefused, match="the game is running"):
            rig.ask("locale de")
        cycle_power(rig)
        rig.ask("resume")
        assert titles(rig) == {"MEMORIA", "THE BUTTON"} and rig.status()["locale"] == "it"


def test_the_command_refuses_an_unknown_language_and_goes_back_when_given_none(tmp_path):
    with prop(room(tmp_path, 'locale = "it"')) as rig:
        rig.prepare()
        with pytest.raises(PropRefused, match="no such language; try en de es fr it"):
            rig.ask("locale xx")
        rig.ask("locale en")
        assert heading(rig) == "READY"
        rig.ask("locale")
        assert heading(rig) == "PRONTO"


def test_the_menu_switches_it(tmp_path):
    with prop(room(tmp_path)) as rig:
        rig.prepare()
        operate(rig, *["select"] * 5, "change", "change")
        assert heading(rig) == "LANGUAGE" and rig.sight(0).read(3) == "Español"
        operate(rig, "change", "change", "select")
        assert heading(rig) == "PRONTO"


def test_a_language_that_was_not_flashed_is_named_and_english_is_played(tmp_path):
    with prop(room(tmp_path)) as rig:
        (rig.drive / "bomb.toml").write_text(f'locale = "nl"\n{GAME}')
        cycle_power(rig)
        rig.prepare()
        assert heading(rig) == "READY" and labels_language(rig) == "EN"
        assert "Language nl is not on the drive" in rig.sight(0).text(2)


def test_a_locked_module_says_so_in_it(tmp_path):
    story = '[missions.vault]\ncues = ["key"]\nmodules = [{ module = "memory", after = "key" }]'
    game = room(tmp_path, 'locale = "it"', story, ITALIAN | {"LOCKED": "CHIUSO"})
    with prop(game_options.with_settings(game, mission="vault")) as rig:
        rig.prepare()
        rig.ask("start")
        rig.wait(1500)
        assert rig.sight(1).read(3, LARGE) == "CHIUSO"
        rig.ask("cue key")
        rig.wait(1500)
        assert rig.sight(1).title() == "MEMORIA"


def test_the_scripted_player_reads_it(tmp_path):
    assert play_game(room(tmp_path, 'locale = "it"'), 0, ()).summary["outcome"] == "defused"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ({"READY": "PRONTISSIMO"}, "too long. There is room for 10"),
        ({"READY": "ГОТОВ"}, 'needs a "Г"'),
        ({"READY": "Pronto"}, 'needs a "r"'),
        ({"LIT": "LUCE", "UNLIT": "LUCE"}, "Tell them apart"),
    ],
)
def test_a_word_that_a_screen_cannot_show_is_refused_before_flashing(tmp_path, words, complaint):
    room(tmp_path, words=words)
    with pytest.raises(UserError, match=f"it.po: .*{complaint}"):
        screen_words.files(tmp_path)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [('locale = "German"', "line 1: locale: .* no language code"), ('locale = "nl"', "en, de, es")],
)
def test_an_unknown_language_in_the_settings_is_refused(tmp_path, text, complaint):
    with pytest.raises(UserError, match=complaint):
        room(tmp_path, text)


@needs("micropython")
def test_micropython_shows_it_too(tmp_path):
    played = play_game(
        room(tmp_path, 'locale = "it"'), 0, (), partial(MicroPython, heap_bytes=320_000)
    )
    assert played.summary["outcome"] == "defused" and '"locale":"it"' in "".join(played.journal)
