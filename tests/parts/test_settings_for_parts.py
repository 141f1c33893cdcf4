"""Games on red-first pixels and SH1106 screens."""

import itertools
from functools import partial
from pathlib import Path

import pytest

from bombprop_host.autoplay import play_on
from bombprop_host.electronics.chips.sh1106 import Sh1106
from bombprop_host.emulator.processor import Emulator
from bombprop_host.game_options import choose_game, panels_for, with_settings
from bombprop_host.settings import config
from bombprop_host.virtual.in_process import InProcess
from bombprop_host.virtual.rig import Rig
from programs import UF2, needs

ORDERS = ["".join(order) for order in itertools.permutations("RGB")]


def rig_with(settings, processor=InProcess, modules="wires,button,simon_stops"):
    """Every pixel but the ring's status light takes red first, and every screen is an SH1106."""
    game = with_settings(choose_game(modules=modules, seed=1), intro_ms=0, **settings)
    rig = Rig(game, panels_for(game), processor)
    for panel in rig.case.panels.values():
        panel.pixel_orders = ["RGB"] * len(panel.pixels)
        if panel.kind == "ring":
            panel.pixel_orders[0] = "GRB"
        if panel.screen:
            panel.fit_screen(Sh1106())
    return rig


SUITED = {"pixels": {"all": ["RGB"], "ring": ["GRB", "RGB"]}, "screens": {"all": "SH1106"}}
ON_THE_EMULATOR = pytest.param(
    partial(Emulator, uf2=Path(UF2)),
    marks=needs("uf2"),
    id="emulator",
)


@pytest.mark.parametrize("processor", [InProcess, ON_THE_EMULATOR])
def test_a_game_is_won_with_red_first_pixels_and_sh1106_screens(processor):
    with rig_with(SUITED, processor) as rig:
        summary = play_on(rig).summary
        assert (summary["outcome"], summary["strikes"]) == ("defused", 0)
        rig.wait(1000)
        assert [rig.sight(slot).lamp("status") for slot in range(4)] == ["green"] * 4
        assert rig.heading() == "DEFUSED"


def test_the_simulated_case_has_the_parts_that_the_settings_name():
    game = with_settings(choose_game(seed=1), intro_ms=0, **SUITED)
    with Rig(game, panels_for(game)) as rig:
        assert play_on(rig).summary["outcome"] == "defused"
        rig.wait(1000)
        assert [rig.sight(slot).lamp("status") for slot in range(4)] == ["green"] * 4


def test_the_settings_hold_from_the_next_reset_and_through_a_power_cut():
    with rig_with({}, modules="button") as rig:
        rig.prepare()
        askew = rig.case.panels[0].picture()
        (rig.drive / "bomb.toml").write_bytes(with_settings(rig.config, **SUITED).data)
        rig.ask("reset")
        rig.prepare()
        assert rig.case.panels[0].picture() != askew and rig.heading() == "READY"
        rig.start()
        rig.power_off()
        rig.power_on()
        rig.wait(2000)
        assert (rig.heading(), rig.sight(0).lamp("status")) == ("PAUSED", "amber")


def test_each_of_the_six_orders_gets_each_colour_and_a_slot_overrules_a_kind():
    pixels = {"all": ["BGR"], "ring": ["RBG"], "1": ["GRB", *ORDERS]}
    with rig_with({"pixels": pixels, "brightness": 100}, modules="simon_stops") as rig:
        ring = rig.case.panels[1]
        ring.pixel_orders = pixels["1"]
        rig.prepare()
        for line in ("test begin", "test survey", "test lamps 1 0xFF8001 -1"):
            rig.ask(line)
        assert ring.pixels == [(0xFF, 0x80, 0x01)] * 7


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[pixels]\nall = "RGBW"', 'line 2: pixels.all: "RGBW" is not an order of colours'),
        ('[pixels]\n12 = "RGB"', '"12" is not "all", a kind of panel or a slot'),
        ('[screens]\nring = "SH1107"', 'Did you mean "SH1106"'),
        ('screens = "SH1106"', "Write [screens]"),
    ],
)
def test_a_mistake_in_them_is_explained(text, complaint):
    with pytest.raises(config.SettingsError) as refusal:
        config.parse(text.encode())
    assert complaint in str(refusal.value)
