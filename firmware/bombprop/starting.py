"""Reads the settings, opens the build that they name, and makes the prop. It runs once."""

from __future__ import annotations

import sys

import board
import microcontroller

from bombprop import memory
from bombprop.builds import MACROPAD_ID
from bombprop.choices import Choices
from bombprop.files import load
from bombprop.prop import Prop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build


def start(drive: str = "") -> Prop:
    """`drive` is the folder that stands for the CIRCUITPY drive, on a PC."""
    choices = Choices(drive)
    memory.resident[:] = list(sys.modules)
    _load_settings(choices)
    memory.unload()
    memory.collect()
    load("names")  # not before the settings, whose reader needs all the room that there is
    memory.unload()
    memory.collect()
    build = _open_build(choices)
    memory.resident[:] = [name for name in sys.modules if not _is_done_with(name)]
    return Prop(build)


def _is_done_with(name: str) -> bool:
    return name == __name__ or name.startswith("bombprop.settings")


def _load_settings(choices: Choices) -> None:
    from bombprop.settings.loading import load_settings

    assert microcontroller.watchdog
    load_settings(choices, microcontroller.nvm, microcontroller.watchdog.feed)


def _open_build(choices: Choices) -> Build:
    """An RP2040's drive holds only the build that it was flashed for. A deal reports the other."""
    is_pad = getattr(board, "board_id", "") == MACROPAD_ID or choices.hardware["build"] != "case"
    first, second = (_pad, _case) if is_pad else (_case, _pad)
    try:
        return first(choices)
    except ImportError:
        return second(choices)


def _case(choices: Choices) -> Build:
    from bombprop.builds.case.case import Case

    return Case(choices)


def _pad(choices: Choices) -> Build:
    from bombprop.builds.pad.pad import Pad

    return Pad(choices)
