"""What code.py runs: it starts the prop, and turns the loop under a watchdog."""

from __future__ import annotations

import microcontroller
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.prop import Prop

WATCHDOG_S = 8  # the most that the chip allows; a stuck bus costs a second a transfer


def run() -> None:
    import watchdog

    supervisor.runtime.autoreload = False  # a PC that writes to the drive must not end a game
    supervisor.set_next_code_file(None, reload_on_error=True)  # for the next run; see boot.py
    guard = microcontroller.watchdog
    assert guard
    guard.timeout = WATCHDOG_S
    guard.mode = watchdog.WatchDogMode.RESET
    try:
        turn = _start().turn
        while True:
            turn()
    except KeyboardInterrupt:
        # Ctrl-C asks for the REPL, so this is no crash to restart from. CircuitPython then stops
        # the watchdog and frees the pins, which opens the door.
        supervisor.set_next_code_file(None)


def _start() -> Prop:
    from bombprop.starting import start

    return start()
