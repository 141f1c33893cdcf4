"""The code that goes on the drive: the firmware, the start files and Adafruit's libraries."""

import ast
import logging
from importlib import metadata
from pathlib import Path

from bombprop_host.common.errors import UserError
from bombprop_host.common.shipped import FIRMWARE, shipped
from bombprop_host.drive import rules
from bombprop_host.drive.compact import Compacted, bytecode, compact
from bombprop_host.drive.compact.bundling import imported_by
from bombprop_host.drive.compact.nodes import module_of

Files = dict[str, bytes]

START_FILES = ("safemode.py", "boot.py", "code.py")
# adafruit_bus_device, which it needs, is built into CircuitPython.
LIBRARIES = {
    "adafruit-circuitpython-mcp230xx": [
        f"adafruit_mcp230xx/{name}.py"
        for name in ("__init__", "digital_inout", "mcp23017", "mcp230xx", "mcp23xxx")
    ],
}


def with_firmware(own: Files, runs_source: bool, build: str = "case") -> Files:
    """A board that `runs_source` gets the repository's files. The others get `build` compacted."""
    if runs_source:
        files = _source() | _others({})
    else:
        made = compacted(own, build)
        if made.table.overflows:
            logging.warning(
                "Warning: your own modules add more names than an RP2040's table holds. That "
                "costs 8 KB of memory, so a large bomb may be refused. Set aside the modules that "
                "you do not play, by starting their folders' names with _, or use a Pico 2."
            )
        files = {n: data for n, data in made.files.items() if not {n, f"lib/{n}"} & {*own}}
        ours = {name: files.pop(name) for name in list(files) if name.startswith("bombprop/")}
        files |= bytecode.precompiled(ours)
    return {n if n in START_FILES else f"lib/{n}": data for n, data in files.items()} | own


def compacted(own: Files | None = None, build: str = "case") -> Compacted:
    """An RP2040's code. Ours is compacted; libraries and the owner's go as they are written."""
    folder, other = ("case", "pad") if build == "case" else ("pad", "case")
    ours = {
        path: rules.without_rules(content) if "/modules/" in path else content
        for path, content in _source().items()
        # bomb.toml's reader needs the other build's wiring.
        if f"/builds/{other}/" not in path
        or path.endswith(("/__init__.py", "/wiring.py", "/wiring_table.py"))
    }
    files = ours | _others(own or {})
    theirs = {name for name in files if files[name] != ours.get(name)}
    own_files = {f"bombprop.builds.{folder}.{name}" for name in (folder, build)}
    return compact(files, theirs, _always_loaded(ours, own_files))


def _source() -> Files:
    return {
        f"bombprop/{path.relative_to(FIRMWARE).as_posix()}": path.read_bytes()
        for path in sorted(FIRMWARE.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__" and path.name[0] != "."
    }


def _others(own: Files) -> Files:
    files = {name: shipped(name).read_bytes() for name in START_FILES} | _libraries() | own
    return {name.removeprefix("lib/"): content for name, content in files.items()}


def _always_loaded(files: Files, build: set[str]) -> list[str]:
    """What the prop and its build import outside functions. Packages must stay where they are."""
    paths = {module_of(path): path for path in files if path.endswith(".py")}
    found, waiting = set(), ["bombprop.prop", "bombprop.choices", *build]
    while waiting:
        module = waiting.pop()
        if module in paths and module not in found:
            found.add(module)
            body = ast.parse(files[paths[module]]).body
            waiting += imported_by(
                ast.Module([n for n in body if isinstance(n, ast.ImportFrom)], [])
            )
    return [paths[module] for module in found if not paths[module].endswith("/__init__.py")]


def _libraries() -> Files:
    files = {}
    for package, names in LIBRARIES.items():
        try:
            installed = metadata.distribution(package)
            for name in names:
                files[f"lib/{name}"] = Path(str(installed.locate_file(name))).read_bytes()
            licence = installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE")
        except (metadata.PackageNotFoundError, FileNotFoundError):
            licence = None
        if not licence:
            raise UserError(f"{package} is missing or damaged on this PC. Install bombprop again.")
        files[f"lib/licences/{package}.txt"] = licence.encode()
    return files
