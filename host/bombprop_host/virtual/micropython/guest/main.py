"""Sets the stage as CircuitPython would, then runs code.py."""

import gc
import sys

from . import circuitpython
from .pipe import call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# CircuitPython has these built in. Here they come from Adafruit's Python versions.
BUILT_IN = ("adafruit_bus_device.i2c_device", "adafruit_bus_device.spi_device")


def run(drive: str, library_folder: str) -> None:
    """Standard output carries the calls, so all text goes to standard error."""
    system: Any = sys
    builtins: Any = __import__("builtins")
    builtins.print = lambda *words: system.stderr.write(" ".join(map(str, words)) + "\n")
    try:
        _run(drive, library_folder)
    except Exception as error:
        system.print_exception(error, sys.stderr)


def _run(drive: str, library_folder: str) -> None:
    vfs: Any = __import__("vfs")
    circuitpython.install()
    sys.path[:] = [library_folder]
    for name in BUILT_IN:
        __import__(name)
    root = vfs.VfsPosix(drive)
    vfs.umount("/")
    vfs.mount(root, "/")
    sys.path[:] = ["/lib"]
    _grow_name_table()
    _report_free_heap()
    _report_turns()
    with open("/code.py") as file:
        exec(file.read(), {"__name__": "__main__"})


def _grow_name_table() -> None:
    """Makes room now for names that a board holds in flash, and that this interpreter must enter.

    Its table would otherwise ask for 14 KB in one block, in the middle of a game.
    """
    heap: Any = gc
    heap.collect()
    heap.disable()
    number = grown = 0
    while grown < 10_000:
        before = heap.mem_alloc()
        hasattr(heap, hex(number)[2:])
        number, grown = number + 1, heap.mem_alloc() - before
        if number % 20 == 0:
            heap.collect()
    heap.enable()


def _report_free_heap() -> None:
    heap: Any = gc
    heap.collect()
    call("report", 0, heap.mem_free())


def _report_turns() -> None:
    """The PC moves the clock on between turns, and may ask for the free heap."""
    from bombprop.prop import Prop

    # Unlike `mem_total`, this leaves out call frames, which CircuitPython keeps off the heap.
    in_use = __import__("gc").mem_alloc
    turn = Prop.turn

    def reported_turn(prop: Prop) -> None:
        before = in_use()
        busy = turn(prop)
        if call("turn", 0, bool(busy), max(0, in_use() - before)):
            _report_free_heap()

    setattr(Prop, "turn", reported_turn)  # noqa: B010 (mypy refuses to assign a method)
