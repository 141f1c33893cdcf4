"""The programs that some tests need, and the one place where a missing one makes a test skip.

Mark a test, a parameter or a file with `needs("pdftotext")`. In a fixture or a helper, call
`require("pdftotext")`, which also gives the program's path. conftest.py does the rest.
"""

import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

UF2 = os.environ.get("BOMBPROP_UF2", "")
MACROPAD_UF2 = os.environ.get("BOMBPROP_MACROPAD_UF2", "")
"""The path of a plain Pico's CircuitPython, for tests marked `needs("uf2")`."""

needs = pytest.mark.needs


@dataclass(frozen=True)
class Program:
    find: Callable[[], str | None]
    """Gives its path, or nothing if it is absent."""
    cure: str
    commands: tuple[str, ...] = ()
    """What else a test that needs it may start."""
    optional: bool = False
    """CI does not install it, so its tests may skip even under BOMBPROP_NO_SKIPS."""


def _on_path(*commands, package, optional=False):
    """A program that is there only if all of its commands are."""

    def find():
        paths = [shutil.which(command) for command in commands]
        return paths[0] if all(paths) else None

    return Program(find, f"install {package}", commands, optional)


def _named_by(variable, what, *commands):
    return Program(lambda: os.environ.get(variable), f"name {what} in {variable}", commands, True)


def _micropython():
    return shutil.which(os.environ.get("BOMBPROP_MICROPYTHON") or "micropython")


def _mosquitto():
    # Debian keeps the broker in /usr/sbin, which is not on a user's PATH.
    broker = shutil.which("mosquitto", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    return shutil.which("mosquitto_passwd") and broker


def _kicad():
    from bombprop_host.kit.boards import kicad

    python = os.environ.get("BOMBPROP_KICAD_PYTHON", "/usr/bin/python3")
    return python if kicad.is_installed() else None


def _kicad_symbols():
    folder = Path("/usr/share/kicad/symbols")
    return str(folder) if folder.is_dir() else None


def _playwrights_own(browser):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return shutil.which(getattr(playwright, browser).executable_path)


def _chromium():
    names = "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"
    found = os.environ.get("BOMBPROP_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    return found or _playwrights_own("chromium")


def _webkit_browser():
    return next(map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")), None)


def _uf2():
    """The emulator that runs it needs Node.js."""
    return find("node") and UF2


PROGRAMS = {
    "chromium": Program(_chromium, "install Chromium, or run `playwright install chromium`"),
    "firefox": _on_path("firefox-esr", package="firefox-esr", optional=True),
    "fsck.fat": _on_path("fsck.fat", "mkfs.fat", package="dosfstools"),
    "home-assistant": _named_by("BOMBPROP_HOME_ASSISTANT", "Home Assistant's Python"),
    "kicad": Program(_kicad, "install KiCad 6"),
    "kicad-symbols": Program(_kicad_symbols, "install kicad-symbols"),
    "macropad-uf2": _named_by("BOMBPROP_MACROPAD_UF2", "the MacroPad's UF2"),
    "micropython": Program(_micropython, "put it on the PATH, or name it in BOMBPROP_MICROPYTHON"),
    "mosquitto": Program(_mosquitto, "install mosquitto", ("mosquitto_passwd",)),
    "mtools": _on_path("mcopy", "mdir", "mformat", package="mtools"),
    "ngspice": _on_path("ngspice", package="ngspice"),
    "node": _on_path("node", "npm", package="Node.js and npm"),
    "node-red": _named_by("BOMBPROP_NODE_RED", "Node-RED's red.js", "node"),
    "openssl": _on_path("openssl", package="openssl"),
    "geckodriver": _on_path("geckodriver", package="geckodriver", optional=True),
    "gettext": _on_path("msgmerge", "msgfmt", package="gettext"),
    "pdftotext": _on_path("pdftotext", "pdfimages", "pdfinfo", "pdftoppm", package="poppler-utils"),
    "systemd-analyze": _on_path("systemd-analyze", package="systemd"),
    "uf2": Program(_uf2, "install Node.js, and name a UF2 in BOMBPROP_UF2", ("node", "npm"), True),
    "webkit": _on_path(
        "WebKitWebDriver", "Xvfb", package="webkit2gtk-driver and xvfb", optional=True
    ),
    "webkit-browser": Program(_webkit_browser, "install webkit2gtk-driver", optional=True),
    "windows-python": _named_by("BOMBPROP_WINDOWS_PYTHON", "a python.exe with our dependencies"),
    "wine": _on_path("wine", package="wine", optional=True),
}


class Watch:
    """Notes a program that a test starts without having declared it. Python's audit hook tells.

    On a machine without that program, such a test would fail where it should skip.
    """

    def __init__(self):
        self.allows_none = False
        self.undeclared = set()
        self._declared = set()

    def begin(self):
        self.undeclared, self._declared = set(), set()

    def declare(self, name, path):
        self._declared |= {Path(command).stem for command in (path, *PROGRAMS[name].commands)}

    def hear(self, event, arguments):
        if event == "subprocess.Popen":
            self._starting(arguments[0] or arguments[1].split()[0].strip('"'))

    def _starting(self, command):
        path = shutil.which(os.fsdecode(command))
        if path and not _comes_with_python(Path(path)) and Path(path).stem not in self._declared:
            self.undeclared.add(Path(path).name)


watch = Watch()


def _comes_with_python(path):
    """Python itself, what pip installed, and what Python's own library asks of the system."""
    is_installed = path.is_relative_to(sys.prefix) or "site-packages" in path.parts
    return is_installed or path.stem.startswith("python") or path.stem in ("uname", "ldconfig")


@cache
def find(name):
    return PROGRAMS[name].find() or None


def require(name):
    """The program's path. Skips the test if the program is absent."""
    if watch.allows_none:
        pytest.skip("--quick starts no program")
    if path := find(name):
        watch.declare(name, path)
        return path
    program = PROGRAMS[name]
    kind = "optional program" if program.optional else "program"
    pytest.skip(f"needs the {kind} {name}: {program.cure}")
