import subprocess
import sys
from pathlib import Path

import pytest

from bombprop_host.common.shipped import FIRMWARE
from bombprop_host.drive import firmware, tree
from bombprop_host.drive.compact import compact, name_table

TRICKY = '''
"""A docstring."""
from __future__ import annotations
from bombprop import limits
from bombprop.limits import WIDTH, Counter

_HALF = WIDTH // 2
LABEL = "a = b, c: 'd' ; e"

def measure(length: int, *, spare: int = -1) -> list[int]:
    total: int = 0
    for step in range(length):
        total += step - -_HALF
    try:
        1 // 0
    except ZeroDivisionError as trouble:
        total += len(type(trouble).__name__)
    return [total * factor ** 2 for factor in (spare, limits.WIDTH)] + [not total != 43]

def result():
    counter = Counter()
    counter.increase(amount=2)
    return LABEL, measure(4, spare=3), counter.reading, (lambda first: first + 1)(WIDTH)
'''
LIMITS = """
WIDTH = 10

class Counter:
    def __init__(self):
        self._hidden = self.reading = 1

    def increase(self, amount):
        self.reading = self._hidden + amount
"""


def test_compacted_code_does_the_same_with_fewer_names(tmp_path):
    files = {
        "bombprop/__init__.py": b"",
        "bombprop/limits.py": LIMITS.encode(),
        "bombprop/tricky.py": TRICKY.encode(),
        "main.py": b"from bombprop.tricky import result\nprint(result())\n",
    }
    compacted = compact(files, {"main.py"}).files
    tree.write_tree(compacted, tmp_path)
    printed = subprocess.check_output([sys.executable, "-S", "main.py"], cwd=tmp_path, text=True)
    assert printed.strip() == repr(("a = b, c: 'd' ; e", [387, 4300, True], 3, 11))
    text = b"".join(compacted[name] for name in files).decode()
    assert not any(gone in text for gone in ("docstring", "WIDTH", "_hidden", "increase", "total"))


OWNERS_CODE = """
import sys
HARDWARE = "audiocore audiomixer audiopwmio board busio digitalio microcontroller pwmio"
for name in (HARDWARE + " neopixel_write supervisor usb_cdc").split():
    sys.modules[name] = sys
sys.neopixel_write = None
from bombprop.game import colours
from bombprop.game.chance import Random
from bombprop.game.face import NEVER
from bombprop.game.puzzle import Puzzle
puzzle = Puzzle(None, Random(1), [])
puzzle.sleep(length_ms=5)
puzzle.cancel_sleep()
print(puzzle.deadline == NEVER, puzzle.random.chance(per_cent=100), colours.named("Red"))
"""


def test_what_other_peoples_modules_use_keeps_its_name(tmp_path):
    """Also if they are copied to the drive later, so that compacting never saw them."""
    tree.write_tree(firmware.compacted().files, tmp_path / "lib")
    command = [sys.executable, "-S", "-E", "-c", OWNERS_CODE]
    printed = subprocess.check_output(command, cwd=tmp_path / "lib", text=True)
    assert printed.split() == ["True", "True", str(0xFF0000)]


SHADOWS = {
    "bombprop/__init__.py": "",
    "bombprop/low.py": "size = [2]\ndef draw(x): return x * size[0]\n",
    "bombprop/high.py": """
from bombprop import low
from bombprop.low import size as width
size = [5]
def draw(low): return low + size[0]
class Box:
    size = [7]
    inner = size
    def draw(self): return draw(low.draw(size[0])), [size for size in width], size
""",
    "bombprop/late.py": "from bombprop.high import Box\nresult = Box().draw(), Box.inner\n",
    "main.py": "from bombprop.late import result\nprint(result)\n",
}


def test_joined_files_keep_their_like_names_apart(tmp_path):
    files = {path: text.encode() for path, text in SHADOWS.items()}
    made = compact(files, {"main.py"}, always_loaded=["bombprop/low.py", "bombprop/high.py"]).files
    assert "bombprop/low.py" not in made
    tree.write_tree(made, tmp_path)
    printed = subprocess.check_output([sys.executable, "-S", "main.py"], cwd=tmp_path, text=True)
    assert printed.strip() == repr(((15, [2], [5]), [7]))


@pytest.mark.parametrize(
    ("line", "flashed"),
    [
        ("x.a, y[0] = (1, 2), max(3, 4)", "x.a,y[0]=(1,2),max(3,4)"),
        ("x.a, x.b = (1,) + (2,)", "x.a,x.b=(1,)+(2,)"),
    ],
)
def test_a_pair_is_assigned_without_the_brackets_that_would_allocate(line, flashed):
    files = compact({"bombprop/pair.py": line.encode()}, set()).files
    assert files["bombprop/pair.py"].endswith(f"{flashed}\n".encode())


BASE = """
class Base:
    def __init__(self):
        self._shared, self._looked_up = 1, 2

    def only_the_pc_calls_this(self):
        return 0
"""
REFLECTIVE = """
from collections import namedtuple
from bombprop.base import Base

Pair = namedtuple("Pair", "first_half second_half")
_calls = 0

class Derived(Base):
    def by_name(self):
        return self._shared + getattr(self, "_looked_up")

def collect_keys(**given):
    return sorted(given)

def result(first_half=3, some_key=4, some_field=5, other_key=6):
    global _calls
    _calls += 1
    return [
        getattr(Derived(), "by_name")(), Pair(first_half, 0).first_half, _calls,
        dict(some_key=some_key), "{some_field}".format(some_field=some_field),
        collect_keys(other_key=other_key),
    ]
"""


def test_names_that_are_also_text_or_cross_files_still_match(tmp_path):
    files = {
        "bombprop/__init__.py": b"",
        "bombprop/base.py": BASE.encode(),
        "bombprop/reflective.py": REFLECTIVE.encode(),
        "main.py": b"from bombprop.reflective import result\nprint(result())\n",
    }
    compacted = compact(files, {"main.py"}).files
    tree.write_tree(compacted, tmp_path)
    printed = subprocess.check_output([sys.executable, "-S", "main.py"], cwd=tmp_path, text=True)
    assert printed.strip() == repr([3, 3, 1, {"some_key": 4}, "5", ["other_key"]])
    assert compacted["bombprop/base.py"].count(b"def ") == 1


REPLAY = """
import sys
from bombprop.game import journal, playback

def load(module, edition=1):
    return __import__("bombprop.modules." + module, fromlist=["PUZZLE"]).PUZZLE

for path in sys.argv[1:]:
    game = None
    for line in open(path, encoding="utf-8").read().splitlines()[1:]:
        game = playback.apply(game, playback.parse(line), load)
    print(game.log, [journal.state(game, slot) for slot in [0] + sorted(game.bays)])
"""


def test_every_puzzle_plays_and_is_saved_alike_with_all_its_strings_cut(tmp_path, monkeypatch):
    """The console's twin runs the source, and must read the board's snapshots."""

    def replay(folder):
        games = sorted((Path(__file__).parents[1] / "release/games").glob("0[4-6].journal"))
        script = f"import sys; sys.path.insert(0, {str(folder)!r})\n{REPLAY}"
        return subprocess.check_output([sys.executable, "-c", script, *games], cwd=tmp_path)

    monkeypatch.setattr(name_table, "TABLE_ENTRIES", 0)
    paths = {p.relative_to(FIRMWARE.parent).as_posix(): p for p in FIRMWARE.rglob("*.py")}
    sources = {name: path.read_bytes() for name, path in paths.items()}
    compacted = compact(sources | {"replay.py": REPLAY.encode()}, {"replay.py"})
    assert compacted.table.cut_in_puzzles > 20
    tree.write_tree(compacted.files, tmp_path / "lib")
    expected = replay(FIRMWARE.parent)
    assert expected.count(b"'end', 'defused'") == 3
    assert replay(tmp_path / "lib") == expected
