"""Whole games on real CircuitPython. They take some minutes each, and need a UF2."""

import re
from functools import partial
from pathlib import Path

import pytest

from bombprop import catalogue
from bombprop_host.autoplay import play_on
from bombprop_host.benchmark.games import bench_game
from bombprop_host.drive import tree
from bombprop_host.drive.board import PICO_2
from bombprop_host.emulator.processor import Emulator
from bombprop_host.game_options import choose_game, panels_for, with_settings
from bombprop_host.virtual.guest import FirmwareCrashed
from bombprop_host.virtual.player.saboteur import KINDS
from bombprop_host.virtual.player.stage import Stage
from bombprop_host.virtual.rig import Rig
from programs import UF2, needs

pytestmark = needs("uf2")
ENTRIES = catalogue.scan()
# Listening has a test of its own.
SEEN = sorted((m for m in ENTRIES if not ENTRIES[m].clips), key=lambda m: (not ENTRIES[m].needy, m))
OWN_MODULE = """
PANEL = "button"
from bombprop.game.puzzle import Puzzle

class PUZZLE(Puzzle):
    def wake(self):
        MISTAKE
"""


def emulated(modules, edition=1):
    config = choose_game(modules=",".join(modules), seed=1, edition=edition)
    mission = config.settings["missions"]["free_play"] | {"needy_after_ms": 1000}
    config = with_settings(config, intro_ms=0, missions={"free_play": mission})
    return Rig(config, panels_for(config), partial(Emulator, uf2=Path(UF2)))


@pytest.mark.parametrize("first", range(0, len(SEEN), 5))
def test_every_module_is_defused(first):
    with emulated(SEEN[first : first + 5]) as rig:
        rig.prepare()
        Stage(rig).play()
        status = rig.ask("status")
        assert (status["phase"], status["strikes"], status["problems"]) == ("defused", 0, [])
        assert rig.processor.boots == 1


def test_listening_is_played_by_ear():
    with emulated(["listening"]) as rig:
        rig.prepare()
        rig.start()
        rig.wait(1000)
        assert rig.case.clip is None or rig.case.clip[1] not in Stage(rig).scene.recordings.values()
        Stage(rig).play()
        assert (rig.case.won, rig.ask("status")["strikes"]) == (True, 0)


def test_a_stuck_bus_and_a_power_cut_are_survived():
    with emulated(["wires", "mazes", "memory"]) as rig:
        rig.prepare()
        rig.start()
        rig.wait(1000)
        rig.case.panels[2].holding = "sda"
        rig.wait(2500)
        status = rig.ask("status")
        assert [problem[:2] for problem in status["problems"]] == [[2, "bus"]]
        assert status["now"] < 3000  # the second that the time-out took was not charged
        rig.case.panels[2].holding = ""
        rig.wait(1000)
        before = [rig.ask(f"check {slot}")[2] for slot in (1, 2, 3)], rig.ask("status")

        rig.power_off()
        rig.power_on()
        assert rig.wait_until(lambda: rig.heading() == "PAUSED", 15_000)
        assert [rig.ask(f"check {slot}")[2] for slot in (1, 2, 3)] == before[0]
        assert abs(rig.ask("status")["remaining_ms"] - before[1]["remaining_ms"]) < 1000
        rig.wait(500)
        Stage(rig).play()
        assert (rig.case.won, rig.ask("status")["strikes"], rig.processor.boots) == (True, 0, 2)


def test_a_full_case_is_defused_through_every_kind_of_fault():
    config = with_settings(choose_game(mission="everything", seed=18), intro_ms=0)
    pico_2 = partial(Emulator, uf2=Path(UF2), pico_2=True)
    with Rig(config, panels_for(config), pico_2, board=PICO_2) as rig:
        summary = play_on(rig, faults=KINDS).summary
    assert (summary["outcome"], summary["strikes"], summary["bypassed"]) == ("defused", 0, 0)


def test_a_pico_2_deals_all_day_though_it_keeps_the_code_of_every_module():
    config = bench_game(11)
    pico_2 = partial(Emulator, uf2=Path(UF2), pico_2=True)
    with Rig(config, panels_for(config), pico_2, board=PICO_2) as rig:
        for deal in range(14):
            rig.prepare()
            for line in ("start", "solve", "test begin" if deal == 6 else "hello", "reset"):
                rig.ask(line, 20_000)
        rig.prepare()
        assert (rig.status()["phase"], rig.processor.boots) == ("ready", 1)


def test_an_edition_is_dealt_resumed_and_defused_but_one_that_was_not_flashed_is_refused():
    with emulated(["wires", "button", "mazes"], edition=2147483647) as rig:
        rig.prepare()
        rig.start()
        rig.wait(1000)
        rig.power_off()
        settings = rig.drive / "bomb.toml"
        settings.write_text(settings.read_text().replace("2147483647", "9"))
        rig.power_on()
        assert rig.wait_until(lambda: rig.heading() == "PAUSED", 20_000)
        rig.wait(500)
        Stage(rig).play()
        assert (rig.case.won, rig.ask("status")["strikes"]) == (True, 0)
        rig.ask("reset")
        assert rig.status()["codes"] == [["not_flashed", "free_play", 9]]


def test_settings_edited_on_the_drive_are_read_by_the_board_itself():
    with emulated(["button"]) as rig:
        rig.power_off()
        text = 'Mission = “Mine”\r\n[missions.mine]\r\ntime = "7:07"\r\nmodules = ["Button"]\r\n'
        (rig.drive / "bomb.toml").write_text(text, "utf-16", newline="")
        rig.power_on()
        rig.prepare()
        assert rig.countdown() == "07:07"


@pytest.mark.parametrize(
    ("mistake", "error"), [("self.solve(", "SyntaxError"), ("self.slove()", "AttributeError")]
)
def test_an_owners_module_gets_circuitpythons_traceback(mistake, error):
    source = OWN_MODULE.replace("MISTAKE", mistake).encode()
    config = with_settings(choose_game(modules="button", seed=1), intro_ms=0)

    def processor(case, drive):
        tree.write_tree({"lib/bombprop/modules/button.py": source}, drive)
        return Emulator(case, drive, Path(UF2))

    with Rig(config, panels_for(config), processor) as rig, pytest.raises(FirmwareCrashed) as told:
        rig.prepare()
        rig.start()
        rig.wait(500)
    assert re.search(rf'modules/button.py", line \d+.*\n{error}', str(told.value))


def test_ctrl_c_opens_the_door_and_reaches_the_repl_for_longer_than_the_watchdog_allows():
    with emulated(["button"]) as rig:
        rig.prepare()
        rig.start()
        for keys, wait_ms in (("\x03", 1000), ("\r", 9000), ("print(6 * 7)\r", 300)):
            rig.processor.type_on_console(keys)
            rig.wait(wait_ms)
        assert rig.processor.console.endswith(">>> print(6 * 7)\n42\n>>> ")
        assert (rig.case.door_locked, rig.processor.boots) == (False, 1)
