"""The budget of names. When a test here fails, a board would have run short of heap in a game."""

import ast
import re
import struct
from importlib import metadata
from pathlib import Path

import pytest

from bombprop_host.drive import firmware, tree
from bombprop_host.drive.compact import borrowing, compact, name_table, source_map
from bombprop_host.drive.compact.nodes import top_level_names
from bombprop_host.electronics.case import FIXED_PANELS, Case
from bombprop_host.emulator import parts
from bombprop_host.emulator.processor import Emulator
from bombprop_host.settings import config
from firmware_imports import TREES
from programs import MACROPAD_UF2, UF2, needs

BOARD_MODULES = """adafruit_pixelbuf audiocore audiomixer audiopwmio busio digitalio microcontroller
    nvm pwmio supervisor usb_cdc watchdog"""
FLASH = 0x10000000


def owners_module(names):
    lines = (f"owners_name_{number} = 0\n" for number in range(names))
    return {"lib/bombprop/modules/wordy.py": "".join(lines).encode()}


@pytest.mark.parametrize("build", ["case", "macropad"])
def test_the_names_fit_the_boards_table(build):
    assert not firmware.compacted(build=build).table.overflows


def test_an_owners_modules_have_room_and_too_many_names_give_a_warning():
    def told(names):
        return str(tree.assemble(config.load(), kept=owners_module(names)).findings)

    assert "more names" not in told(40)
    assert "more names than an RP2040's table holds" in told(name_table.TABLE_ENTRIES)


def test_names_for_which_no_word_is_left_keep_their_own():
    names = "".join(f"    def name_{n}(self): return self.name_{n}\n" for n in range(2000))
    made = compact({"bombprop/wordy.py": f"class Wordy:\n{names}".encode()}, set())
    assert 0 < made.files["bombprop/wordy.py"].count(b"def name_") < 2000


def test_no_name_of_circuitpythons_is_respelt():
    stubs, api = metadata.distribution("circuitpython-stubs"), set()
    for module in BOARD_MODULES.split():
        stub = ast.parse(stubs.locate_file(f"{module}-stubs/__init__.pyi").read_text())
        for node in ast.walk(stub):
            api |= {getattr(node, "name", None)} | {a.arg for a in getattr(node, "kwonlyargs", ())}
            api.add(node.target.id if isinstance(node, ast.AnnAssign) else None)
    packed = firmware.compacted().files[source_map.FILE_NAME]
    respelt = set(source_map.SourceMap.unpack(packed).borrowed.values())
    assert len(respelt) > 100
    joined = {name for file in TREES.values() for name in top_level_names(file)}  # ours alone
    assert sorted(respelt & api - joined) == []


def names_in(flash):
    """A table of names ends with a count, two addresses (hashes, lengths) and each name's."""
    words, found = struct.unpack(f"<{len(flash) // 4}I", flash), set()
    for at, count in enumerate(words[:-3]):
        places = (
            [word - FLASH for word in words[at + 2 : at + 3 + count]] if 99 < count < 5000 else []
        )
        if places and all(0 <= place < len(flash) for place in places):
            names = [flash[place : flash.index(0, place)] for place in places[1:]]
            if list(map(len, names)) == list(flash[places[0] : places[0] + count]):
                found.update(name.decode() for name in names)
    return found


@pytest.mark.parametrize(
    "uf2",
    [
        pytest.param(UF2, marks=needs("uf2"), id="pico"),
        pytest.param(MACROPAD_UF2, marks=needs("macropad-uf2"), id="macropad"),
    ],
)
def test_circuitpython_holds_every_listed_word(uf2):
    assert sorted(borrowing.IN_FLASH - names_in(parts.circuitpython(Path(uf2)))) == []


LOAD_ALL = """
import gc, sys, time
for module in MODULES.split():
    if gc.mem_free() < 50000:
        sys.modules.clear()
        gc.collect()
    __import__(module)
sys.modules.clear()
for number in range(32, 127):
    chr(number)
for line in open("/counted.txt"):
    name = bytes.fromhex(line[:-1])
    if name.decode() is not name.decode():  # a name in the table is always the same object
        print("absent", line[:-1])
for number in range(2000):
    gc.collect()
    size = gc.mem_alloc()
    hasattr(gc, "n%d" % number)
    if gc.mem_alloc() - size > 3000:
        break
print("room", number, gc.mem_alloc() - size, "end")
time.sleep(99)
"""


@needs("uf2")
def test_the_board_enters_no_more_names_than_were_counted(tmp_path):
    """It loads every file, says which counted names it lacks, and fills its table until it grows.

    It lacks those of the start files, and strings that are only in a compiled file's tuples.
    """
    paths = [path for path in firmware.compacted().files if path.endswith(".py")]
    paths = [path for path in paths if path not in firmware.START_FILES]
    paths = [path for path in paths if not path.endswith("/__init__.py")]  # most are left out
    modules = [path[:-3].replace("/", ".") for path in paths]
    # The count has the interface's files only if somebody's code is seen to import them.
    seen = f"\nif not MODULES: import {', '.join(modules)}"
    code = {"code.py": f"MODULES = {' '.join(modules)!r}{LOAD_ALL}{seen}".encode()}
    table = firmware.compacted(code).table
    listed = {"counted.txt": "".join(f"{name.encode().hex()}\n" for name in table.names).encode()}
    tree.write_tree(tree.build(config.load(), replacing=code) | listed, tmp_path)
    case = Case(FIXED_PANELS)
    emulator = Emulator(case, tmp_path, Path(UF2))
    emulator.start()
    try:
        while not (printed := re.search(r"room (\d+) (\d+) end", emulator.console)):
            assert case.now_us < 120_000_000, emulator.console
            emulator.run_until(case.now_us + 500_000)
    finally:
        emulator.close()
    entered = name_table.TABLE_ENTRIES - int(printed[1])
    counted = table.entries
    absent = [bytes.fromhex(x).decode() for x in re.findall(r"absent (\w*)", emulator.console)]
    print(entered, counted, printed[0], sorted(absent))
    assert 7000 < int(printed[2]) < 9000
    assert counted - 60 <= entered <= counted + 10
    assert entered - (counted - len(absent)) <= 10  # the names that were not foreseen
