"""Runs the drive on MicroPython, with a heap of a fixed size, on virtual time."""

import importlib.util
import os
import shutil
import struct
from dataclasses import dataclass
from pathlib import Path

from bombprop_host.common.errors import UserError
from bombprop_host.drive.compact.bytecode import MICROPYTHON_MARK
from bombprop_host.drive.compact.source_map import SourceMap
from bombprop_host.electronics.case import Case
from bombprop_host.virtual.guest import Guest, GuestProcessor
from bombprop_host.virtual.micropython.guest import pipe
from bombprop_host.virtual.micropython.hardware import Hardware
from bombprop_host.virtual.pace import Pace

_REQUEST, _REPLY = struct.Struct(pipe.REQUEST), struct.Struct(pipe.REPLY)
_CALLS = pipe.CALLS.split()
_START = "import sys, guest.main; guest.main.run(*sys.argv[1:])"
# Paths land on the guest's heap and shift all that follows. So that they do it alike on every PC,
# ours are padded, and the home folder is kept off the guest's search path.
_PATH_LENGTH = 160


def find() -> str | None:
    return shutil.which(os.environ.get("BOMBPROP_MICROPYTHON") or "micropython")


@dataclass
class Allocation:
    """Counted over the turns of a stretch. An idle turn is one that found no chore to do."""

    turns: int = 0
    bytes: int = 0
    idle_turns: int = 0
    idle_bytes: int = 0


class MicroPython(GuestProcessor):
    """An exception in the firmware raises FirmwareCrashed, where a board would restart."""

    def __init__(self, case: Case, drive: Path, heap_bytes: int) -> None:
        program = find()
        if not program:
            raise UserError(
                "MicroPython was not found. Put its Unix port on the PATH as micropython, "
                "or name the program in BOMBPROP_MICROPYTHON."
            )
        for path in drive.rglob("*.mpy"):
            path.write_bytes(MICROPYTHON_MARK + path.read_bytes()[1:])
        super().__init__(case)
        self._command = [os.path.abspath(program), "-X", f"heapsize={heap_bytes}", "-c", _START]
        folders = [str(drive.resolve()), _library_folder()]
        self._command += [folder.ljust(_PATH_LENGTH, "/") for folder in folders]
        self._decode = SourceMap.on_drive(drive).decode
        self._pace = Pace(case)
        self._hardware = Hardware(case)
        self._between_turns = False
        self._allocation = Allocation()
        self._free_heap = 0
        self.heap_at_start = 0  # what the stand-ins leave for the firmware

    def start(self) -> None:
        self._hardware = Hardware(self._case)
        self._guest = Guest(
            self._command, Path(__file__).parent, self._decode, MICROPYPATH=".frozen"
        )
        self._between_turns = False
        self._serve(self._guest, 0)
        self.heap_at_start = self._free_heap

    def run_until(self, us: int) -> None:
        guest = self._guest
        while guest and self._case.now_us < us:
            if self._between_turns:
                guest.send(_REPLY.pack(0, False, 0))
            self._serve(guest, us)
        self._case.advance_to(us)

    def free_heap(self) -> int:
        """After a collection. The firmware must have begun its loop."""
        assert self._guest and self._between_turns
        self._guest.send(_REPLY.pack(0, True, 0))
        self._serve(self._guest, 0)
        free = self._free_heap
        self._serve(self._guest, self._case.now_us)
        return free

    def allocation_during(self, ms: int) -> Allocation:
        self._allocation = Allocation()
        self.run_until(self._case.now_us + 1000 * ms)
        counted, self._allocation = self._allocation, Allocation()
        return counted

    def _serve(self, guest: Guest, until_us: int) -> None:
        """Answers calls up to a report, or to the end of a turn, which is left waiting."""
        self._between_turns = False
        while True:
            number, part, a, b, length = _REQUEST.unpack(guest.read(_REQUEST.size))
            call = _CALLS[number]
            if call == "turn":
                self._end_turn(bool(a), b, until_us)
                return
            guest.send(self._reply(call, part, a, b, guest.read(length)))
            if call == "report":
                self._free_heap = a
                return

    def _end_turn(self, busy: bool, allocated: int, until_us: int) -> None:
        self._between_turns = True
        self._allocation.turns += 1
        self._allocation.bytes += allocated
        if not busy:
            self._allocation.idle_turns += 1
            self._allocation.idle_bytes += allocated
        self._pace.after_turn(busy, until_us)

    def _reply(self, call: str, part: int, a: int, b: int, data: bytes) -> bytes:
        try:
            result = self._hardware.answer(call, part, a, b, data)
        except OSError as error:
            return _REPLY.pack(pipe.ERRORS.index(OSError), error.errno, 0)
        except (ValueError, RuntimeError) as error:
            text = str(error).encode()[: pipe.LONGEST_REPLY]
            return _REPLY.pack(pipe.ERRORS.index(type(error)), 0, len(text)) + text
        if isinstance(result, bytes):
            return _REPLY.pack(0, len(result), len(result)) + result
        return _REPLY.pack(0, result or 0, 0)


def _library_folder() -> str:
    spec = importlib.util.find_spec("adafruit_bus_device")
    assert spec and spec.origin
    return str(Path(spec.origin).parents[1])
