"""A traceback from a board leads back to the source."""

import ast
import re
import sys

import pytest

from bombprop_host import cli
from bombprop_host.common.shipped import FIRMWARE
from bombprop_host.drive import firmware, flashing, tree
from bombprop_host.drive.compact import compact, source_map
from bombprop_host.drive.compact.source_map import SourceMap
from bombprop_host.electronics.case import FIXED_PANELS, Case
from bombprop_host.settings import config
from bombprop_host.virtual.guest import FirmwareCrashed
from bombprop_host.virtual.micropython.processor import MicroPython
from flash.fake_drives import circuitpy
from programs import needs

FAULTY = '''"""Line 1."""


class Fuse:
    def _burn(self, seconds: int) -> int:
        """Line 6."""
        doubled = 2 * seconds
        return self.forgotten_length + doubled

    def cut_short(self) -> None:
        self.forgotten_length = 0


class Prop:
    def __init__(self) -> None:
        if _light(Fuse()):
            Fuse().cut_short()


def _light(fuse: Fuse) -> int:
    return fuse._burn(3)


Prop.turn = None
'''


@needs("micropython")
def test_a_crash_is_told_in_the_sources_lines_and_names(tmp_path):
    files = {"bombprop/__init__.py": b"", "bombprop/prop.py": FAULTY.encode()}
    compacted = compact(files, set()).files
    assert b"forgotten" not in compacted["bombprop/prop.py"]
    tree.write_tree(compacted, tmp_path / "lib")
    (tmp_path / "code.py").write_text("from bombprop.prop import Prop\nProp()\n")
    processor = MicroPython(Case(FIXED_PANELS), tmp_path, heap_bytes=500_000)
    with pytest.raises(FirmwareCrashed) as crash:
        processor.start()
        processor.run_until(1_000_000)
    processor.stop()
    assert str(crash.value).splitlines()[-4:] == [
        '  File "firmware/bombprop/prop.py", lines 16-17, in __init__',
        '  File "firmware/bombprop/prop.py", lines 20-21, in _light',
        '  File "firmware/bombprop/prop.py", lines 5-8, in _burn',
        "AttributeError: 'Fuse' object has no attribute 'forgotten_length'",
    ]


def functions(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]


def test_every_function_of_the_firmware_is_found_where_the_source_has_it():
    files = firmware.compacted().files
    way_back = SourceMap.unpack(files[source_map.FILE_NAME])
    assert len(way_back.files) > 100
    assert way_back.bundles
    places = {
        (path, node.lineno, node.name)
        for path in way_back.files
        for node in functions((FIRMWARE.parent / path).read_bytes())
    }
    for path in files.keys() & {*way_back.files, *way_back.bundles}:
        for node in functions(files[path]):
            told = way_back.decode(f'File "/lib/{path}", line {node.lineno}, in {node.name}')
            source, line, name = re.fullmatch(
                r'.*firmware/(.*)", \w+ (\d+).*in (\w+)', told
            ).groups()
            assert (source, int(line), name) in places, told


@pytest.fixture
def traceback(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(text, *options, encoding="utf-8"):
        (tmp_path / "pasted.txt").write_text(text, encoding, newline="\r\n")
        monkeypatch.setattr(sys, "argv", ["bombprop", "traceback", "pasted.txt", *options])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def a_frame():
    path = "bombprop/game/playback.py"
    first = functions(firmware.compacted().files[path])[0]
    return f'  File "/lib/{path[:-2]}mpy", line {first.lineno}, in {first.name}\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_command_decodes_with_or_without_the_drive(traceback, tmp_path, encoding):
    files = tree.build(config.load())
    tree.write_tree(files, tmp_path / "drive")
    real = functions((FIRMWARE / "game/playback.py").read_bytes())[0]
    pasted = f'Traceback:\n  File "code.py", line 6, in <module>\n{a_frame()}KeyError: a\n'
    for options in ((), ("--drive", "drive")):
        code, printed = traceback(pasted, *options, encoding=encoding)
        _, start, frame, error = printed.splitlines()
        assert (code, start, error) == (0, '  File "code.py", line 6, in <module>', "KeyError: a")
        assert frame.startswith('  File "firmware/bombprop/game/playback.py", line')
        assert f" {real.lineno}" in frame and frame.endswith(f", in {real.name}")


def test_a_pads_traceback_is_decoded_for_its_build(traceback, tmp_path):
    path = "bombprop/builds/pad/hosting.py"
    first = functions(firmware.compacted(build="macropad").files[path])[0]
    pasted = f'File "/lib/{path}", line {first.lineno}, in {first.name}'
    code, printed = traceback(pasted, "--build", "macropad")
    assert code == 0 and f'"firmware/{path}"' in printed
    (tmp_path / "bomb.toml").write_text('build = "macropad"')
    assert traceback(pasted) == (0, printed)


@pytest.mark.parametrize(
    ("text", "options", "advice"),
    [
        ("", (), "names no file"),
        ('File "/lib/bombprop/prop.py", line 9, in stranger', (), "does not fit"),
        ('File "/lib/bombprop/prop.py", line 9999, in <module>', (), "does not fit"),
        ("x", ("--drive", "."), "is missing"),
        pytest.param("x" * 1_000_001, (), "only the traceback", id="huge"),
    ],
)
def test_the_command_refuses_what_it_cannot_decode(traceback, text, options, advice):
    code, printed = traceback(text, *options)
    assert code == 1
    assert advice in printed


def test_a_pico_2_gets_the_sources_names_on_the_sources_lines(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    drive = circuitpy(tmp_path, board="raspberry_pi_pico2")
    flashing.flash(drive, config.load(), print, lambda done, total: None)
    flashed = list((drive / "lib/bombprop").rglob("*.py"))
    assert len(flashed) > 100
    for path in flashed:
        source = FIRMWARE.parent / path.relative_to(drive / "lib")
        there, here = (
            {(f.name, f.lineno) for f in functions(p.read_bytes())} for p in (path, source)
        )
        assert there <= here, path
