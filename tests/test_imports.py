"""Imports run one way, and reach only what a plain install brings."""

import ast
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib import metadata
from pathlib import Path

import pytest

from bombprop import catalogue
from bombprop_host.common.shipped import FIRMWARE
from firmware_imports import IMPORTS_WITH_TYPES

PURE = {"__future__", "binascii", "collections", "json", "typing"}
# From the bottom up. A file may import from its own part and from the layers under it.
LAYERS = [
    {"__init__", "VERSION", "slots", "leads"},
    {"memory", "names", "files", "task", "segments", "tracebacks", "link", "choices"},
    {"panels", "missions"},
    {"modules", "catalogue", "game"},  # the game takes the catalogue's Entry type
    {"glyphs", "problems", "listings"},
    {"chips"},
    {"saving"},
    {"builds", "settings"},  # each build has its part of the settings
    {"outputs"},
    {"life"},
    {"deal", "operator"},
    {"loop"},
    {"prop"},
    {"starting"},
    {"main"},
]
# Some parts are held to less than that.
ONLY = {
    "game": {"game", "catalogue", "slots"},
    "modules": {"game", "modules"},
    "panels": {"panels"},
}
HARDWARE = {"busio", "digitalio", "pwmio", "audiopwmio", "keypad", "rotaryio", "neopixel_write"}
HOST = Path(__file__).parents[1] / "host" / "bombprop_host"
HOST_LAYERS = [
    {"__init__", "common"},
    {"sheets", "clips", "faceplates", "board_link", "electronics"},
    {"scripts"},
    {"knowledge"},
    {"modules"},
    {"custom"},
    {"settings", "recordings"},
    {"game_options"},
    {"drive", "doctor"},
    {"kit", "virtual"},
    {"emulator", "autoplay", "testing", "manual"},
    {"simulator", "benchmark", "verdict"},
    {"console"},
    {"studio"},
    {"commands"},
    {"cli"},
]


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*(node.module or "").split("."), alias.name] for alias in node.names)


def files(layer=""):
    found = sorted((FIRMWARE / layer).rglob("*.py"))
    assert found
    return found


def test_every_file_imports_only_what_lies_under_it():
    for path in files():
        part = path.relative_to(FIRMWARE).parts[0].removesuffix(".py")
        (height,) = [height for height, layer in enumerate(LAYERS) if part in layer]
        allowed = ONLY.get(part) or set().union(*LAYERS[: height + 1])
        parts = {name[1] for name in imported(path) if name[0] == "bombprop" and name[1:]}
        assert parts <= allowed, path


def test_no_files_import_in_a_circle_even_for_types():
    assert len(list(TopologicalSorter(IMPORTS_WITH_TYPES).static_order())) == len(files())


def test_the_hosts_parts_import_only_what_lies_under_them():
    for path in HOST.rglob("*.py"):
        part = path.relative_to(HOST).parts[0].removesuffix(".py")
        (height,) = [height for height, layer in enumerate(HOST_LAYERS) if part in layer]
        parts = {name[1] for name in imported(path) if name[0] == "bombprop_host" and name[1:]}
        assert parts <= {part}.union(*HOST_LAYERS[:height]), path


def test_only_the_life_cycle_touches_the_door_and_the_contacts():
    def touches(path):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        return "set_contacts" in {n.attr for n in nodes if isinstance(n, ast.Attribute)}

    assert [path.name for path in files() if touches(path)] == ["cycle.py"]


def test_nothing_outside_the_builds_names_a_pin_a_mux_or_a_bus():
    for path in files():
        part = path.relative_to(FIRMWARE).parts[0]
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        names = {getattr(node, "attr", None) or getattr(node, "id", "") for node in nodes}
        words = {word for name in names for word in name.lower().split("_")}
        ours = [name[1:] for name in imported(path) if name[:2] == ["bombprop", "builds"]]
        libraries = {name[0] for name in imported(path)}
        if part != "builds":
            assert not words & {"mux", "backplane"}, path
        if part not in ("builds", "chips"):
            assert not words & {"pin", "pins", "bus", "i2c", "spi", "expander"}, path
            assert not libraries & HARDWARE, path
        if part not in ("builds", "starting.py", "settings"):  # these choose a build or read wiring
            assert {name[1] for name in ours} <= {"build", "surface"}, path


@pytest.mark.parametrize("layer", ["game", "modules", "panels"])
def test_the_rules_touch_no_hardware_and_no_clock(layer):
    for path in files(layer):
        assert {name[0] for name in imported(path)} <= PURE | {"bombprop"}, path


def test_the_firmware_never_imports_the_host():
    assert not [path for path in files() for name in imported(path) if name[0] == "bombprop_host"]


def test_a_plain_install_brings_all_that_the_host_imports():
    root = Path(__file__).parents[1]
    listed = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    declared = {re.match(r"[\w-]+", line)[0] for line in listed}
    # Python 3.11 lists no modules for a package that is one compiled file, such as manifold3d.
    known = {"bombprop", "bombprop_host", *sys.stdlib_module_names, *declared} | {
        module
        for module, packages in metadata.packages_distributions().items()
        if declared & {package.lower().replace("_", "-") for package in packages}
    }
    for path in (root / "host").rglob("*.py"):
        if not {"emulator", "on_board", "guest"} & set(path.relative_to(root).parts):
            assert {name[0] for name in imported(path)} <= known, path


def test_the_game_names_no_module():
    for path in files("game"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
        assert not texts & set(catalogue.scan()), path
