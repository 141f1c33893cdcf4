"""The flashed tree on a second interpreter, whose heap can be capped as the board's is."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import adafruit_bus_device
import pytest

from bombprop import catalogue
from bombprop_host.autoplay import play_game, play_on
from bombprop_host.common.shipped import FIRMWARE
from bombprop_host.drive.board import PICO_2
from bombprop_host.game_options import choose_game, panels_for, with_settings
from bombprop_host.virtual.guest import FirmwareCrashed
from bombprop_host.virtual.micropython.processor import MicroPython
from bombprop_host.virtual.player.saboteur import KINDS
from bombprop_host.virtual.rig import Rig
from programs import needs

pytestmark = needs("micropython")

# CircuitPython 10 leaves 162,272 bytes on a plain Pico. The same code takes 1.5 times as much on a
# 64-bit MicroPython (8,000 bytes against 5,300 for 300 lines), which makes 238 KB. Our stand-ins
# and the collector's tables take about 32 KB more, and its larger table of names 18 KB.
HEAP_BYTES = 288 * 1024
capped = partial(MicroPython, heap_bytes=HEAP_BYTES)
roomy = partial(MicroPython, heap_bytes=700 * 1024)  # a Pico 2, likewise
FIRST_THREE = "wires,button,simon_stops"
NEEDY = sorted(module for module, entry in catalogue.scan().items() if entry.needy)
SOLVABLE = sorted(catalogue.scan().keys() - NEEDY)


def game(modules):
    return with_settings(choose_game(modules=modules, seed=1), intro_ms=0)


def rig_for(modules, processor=capped):
    config = game(modules)
    return Rig(config, panels_for(config), processor)


def verdict(played):
    return played.summary["outcome"], played.summary["strikes"]


@pytest.mark.parametrize("first", range(0, len(SOLVABLE), 4))
def test_every_module_is_defused_four_at_a_time(first):
    modules = ",".join(SOLVABLE[first : first + 4])
    assert verdict(play_game(game(modules), processor=capped)) == ("defused", 0)


def test_every_needy_module_is_kept_quiet():
    config = game(",".join(["button", *NEEDY]))
    mission = config.settings["missions"]["free_play"] | {"needy_after_ms": 1000}
    config = with_settings(config, missions={"free_play": mission})
    assert verdict(play_game(config, processor=capped)) == ("defused", 0)


def test_a_small_heap_refuses_a_seventh_module_and_goes_on_to_deal_six():
    with rig_for(f"{FIRST_THREE},{FIRST_THREE},mazes") as rig:
        assert rig.status()["codes"] == [["too_large", "free_play", 6]]
        rig.ask("mission half_dozen")
        rig.prepare()


def test_a_large_heap_defuses_a_full_case_from_the_source_as_it_is():
    config = game(",".join([FIRST_THREE] * 3 + ["wires", "button"]))
    with Rig(config, panels_for(config), roomy, board=PICO_2) as rig:
        for path in FIRMWARE.rglob("*.py"):
            copy = rig.drive / "lib" / path.relative_to(FIRMWARE.parent)
            assert copy.read_bytes() == path.read_bytes()
        assert verdict(play_on(rig)) == ("defused", 0)


@pytest.mark.parametrize("spare_kb", [0, 6])
def test_six_modules_are_defused_through_every_kind_of_fault(spare_kb):
    """One size can pass by the luck of where its free blocks lie."""
    config = with_settings(choose_game(mission="plate_spinner", seed=1), intro_ms=0)
    smaller = partial(MicroPython, heap_bytes=HEAP_BYTES - 1024 * spare_kb)
    assert verdict(play_game(config, faults=KINDS, processor=smaller)) == ("defused", 0)


def test_three_mistakes_explode_the_bomb():
    assert verdict(play_game(game(FIRST_THREE), mistakes=3, processor=capped)) == ("exploded", 3)


def test_the_seed_deals_the_bomb_that_cpython_deals():
    def deal(rig):
        rig.prepare()
        return [rig.ask(f"check {slot}") for slot in (1, 2, 3)]

    config = game(FIRST_THREE)
    with Rig(config, panels_for(config)) as here, rig_for(FIRST_THREE) as there:
        assert deal(there) == deal(here)


def test_idle_turns_allocate_nothing():
    with rig_for(FIRST_THREE) as rig:
        rig.prepare()
        waiting = rig.processor.allocation_during(2000)
        rig.start()
        rig.case.panels[0].press("lock")
        rig.wait(100)
        running = rig.processor.allocation_during(5000)
        assert min(waiting.idle_turns, running.idle_turns) > 50
        assert (waiting.idle_bytes, running.idle_bytes) == (0, 0)
        rig.send("status")
        assert rig.processor.allocation_during(100).bytes > 0  # so allocation can be seen


def test_the_heap_does_not_depend_on_where_things_are_kept(monkeypatch, tmp_path_factory):
    def free_heap():
        with rig_for(FIRST_THREE) as rig:
            rig.prepare()
            return rig.processor.heap_at_start, rig.processor.free_heap()

    usual = free_heap()
    elsewhere = tmp_path_factory.mktemp("a-folder-with-a-long-name")
    link = elsewhere / "libraries"
    link.symlink_to(Path(adafruit_bus_device.__file__).parents[1])
    monkeypatch.syspath_prepend(link)
    monkeypatch.delitem(sys.modules, "adafruit_bus_device")
    monkeypatch.setattr(tempfile, "tempdir", str(elsewhere))
    monkeypatch.setenv("HOME", str(elsewhere))
    assert free_heap() == usual


def test_a_heap_that_is_too_small_is_noticed():
    with (
        rig_for("wires", partial(MicroPython, heap_bytes=130 * 1024)) as rig,
        pytest.raises(FirmwareCrashed, match="MemoryError"),
    ):
        rig.prepare()
