"""What code.py runs: it chooses the build, and turns the loop under a watchdog."""

from __future__ import annotations

import board
import microcontroller
import supervisor

from bombprop import memory
from bombprop.choices import Choices
from bombprop.files import load
from bombprop.prop import Prop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build

WATCHDOG_S = 8  # the most that the chip allows; a stuck bus costs a second a transfer
_MACROPAD = "adafruit_macropad_rp2040"


def run() -> None:
    import watchdog

    supervisor.runtime.autoreload = False  # a PC that writes to the drive must not end a game
    supervisor.set_next_code_file(None, reload_on_error=True)  # for the next run; see boot.py
    guard = microcontroller.watchdog
    assert guard
    guard.timeout = WATCHDOG_S
    guard.mode = watchdog.WatchDogMode.RESET
    try:
        turn = start().turn
        while True:
            turn()
    except KeyboardInterrupt:
        # Ctrl-C asks for the REPL, so this is no crash to restart from. CircuitPython then stops
        # the watchdog and frees the pins, which opens the door.
        supervisor.set_next_code_file(None)


def start(drive: str = "") -> Prop:
    """`drive` is the folder that stands for the CIRCUITPY drive, on a PC."""
    choices = Choices(drive)
    memory.keep_loaded()
    load("names")
    _load_settings(choices)
    memory.unload()
    memory.make_room()
    build = _open_build(choices)
    memory.keep_loaded()
    return Prop(build)


def _load_settings(choices: Choices) -> None:
    from bombprop.settings.loading import load_settings

    assert microcontroller.watchdog
    load_settings(choices, microcontroller.nvm, microcontroller.watchdog.feed)


def _open_build(choices: Choices) -> Build:
    """An RP2040's drive holds only the build that it was flashed for. A deal reports the other."""
    is_pad = getattr(board, "board_id", "") == _MACROPAD or choices.hardware["build"] != "case"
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
