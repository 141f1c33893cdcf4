"""Keeps the journal of the last game in FRAM, so that a power cut loses nothing.

The chip holds two marks, the setup, and two halves. A half holds a segment: a snapshot, and the
events since. Text is stored as records with chained CRCs. The marks are written in turn, and name
the segment in force and the game's time. When a segment is nearly full, a new one is written to
the other half, a piece at a time, while the old one still takes events.
"""

from __future__ import annotations

import struct
from binascii import crc32

from bombprop.chips.fram import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# Serial, generation, game time, segment start (0 for no game) and end; then each one inverted.
# A CRC would be a long integer, and marks are written while the loop must not allocate.
MARK = ">IIIHH"
MARK_BYTES = 32
LIMITS = (0x3FFFFFFF, 0x3FFFFFFF, 0x3FFFFFFF, 0xFFFF, 0xFFFF)
SETUP_AT = 2 * MARK_BYTES
RECORD_BYTES = 128  # of text, which takes 3 ms to write
PACKED = b"*"
PACKED_ZERO = 48  # added to each packed number, so that none is a space or a line's end
_RENEWAL_BYTES = 3000  # left in a segment when the next is begun: two seconds of wild mashing
_STEP_BYTES = 600


def _packed(entries: list[tuple[Any, ...]]) -> bytes:
    """One short line for the presses and releases of one moment, or nothing for other events.

    Mashing would else fill the bus. The line has the time, the time on the digits, and two bytes
    for each: its slot, and 2 * its control, plus 1 for a press. A replay finds the strikes again.
    """
    now, shown_ms, edges = entries[0][0], -1, bytearray()
    for entry in entries:
        is_press = entry[1] == "press"
        if entry[0] != now:
            return b""
        if is_press or (entry[1] == "release" and (shown_ms < 0 or shown_ms == entry[4])):
            shown_ms = shown_ms if is_press else entry[4]
            edges.append(PACKED_ZERO + entry[2])
            edges.append(PACKED_ZERO + 2 * entry[3] + is_press)
        elif entry[1] != "strike" or entry[3] != "input":
            return b""
    return PACKED + b"%d %d " % (now, shown_ms) + edges + b"\n"


class _Segment:
    def __init__(self, start: int, limit: int, generation: int) -> None:
        self.start = self.end = start
        self.limit = limit
        self.generation = self.crc = generation


class Store:
    """Every method that writes raises OSError if the FRAM is silent or full. Call `drop` then."""

    def __init__(self, fram: Any, listen: Callable[[], None]) -> None:
        """`listen` is called between the records of a long text, so that no press is missed."""
        self._fram = fram
        self._listen = listen
        self._serial = 0  # of the latest mark
        self._start = 0  # of the segment that it names
        self.setup_end = 0  # 0 unless the chip holds the setup of the game in progress
        self._mark = bytearray(2 + MARK_BYTES)
        self._record = bytearray(RECORD_BYTES + 8)  # with its address, length and CRC
        self._current: _Segment | None = None
        self._next: _Segment | None = None
        self._backlog: list[bytes] = []  # what the next segment has yet to be given

    def continue_after(self, place: int, serial: int, start: int) -> None:
        """Told at start-up which mark is the latest, so that the next write spares it."""
        self._mark[1] = place
        self._serial = serial
        self._start = start

    def write_setup(self, pieces: Iterable[bytes]) -> None:
        self.close()
        region = _Segment(SETUP_AT, SIZE, 0)
        for piece in pieces:
            self._write(region, piece)
            self._listen()
        self.setup_end = region.end

    def wants_snapshot(self) -> bool:
        current = self._current
        return not self._next and (not current or current.limit - current.end < _RENEWAL_BYTES)

    def renew(self, snapshot: list[bytes]) -> None:
        """Begins a new segment. `step` writes it."""
        half = (SIZE - self.setup_end) // 2
        start = self.setup_end + half * (self._start == self.setup_end)
        self._serial += 1
        self._next, self._backlog = _Segment(start, start + half, self._serial), snapshot

    def step(self, now: int) -> bool:
        """Writes a piece of the new segment, or puts it in force. False if there is none."""
        if self._next and self._backlog:
            until = self._next.end + _STEP_BYTES
            while self._backlog and self._next.end < until:
                self._write(self._next, self._backlog.pop(0))
                self._listen()
        elif self._next:
            self._current, self._next = self._next, None
            self.mark(now)
            self.mark(now)  # so that neither mark names the old segment
        else:
            return False
        return True

    def add(self, entries: list[tuple[Any, ...]], text: bytes) -> bool:
        """Writes events at once. False if the segment is full, so that a snapshot is needed now."""
        text = len(entries) > 2 and _packed(entries) or text
        if self._current and not _has_room(self._current, text):
            return False
        if self._current:
            self._write(self._current, text)
        if self._backlog and len(self._backlog[-1]) < RECORD_BYTES:
            self._backlog[-1] += text
        elif self._next:
            self._backlog.append(text)
        return True

    def mark(self, now: int) -> None:
        segment = self._current
        if segment:
            self._write_mark(segment.generation, now, segment.start, segment.end)

    def drop(self) -> None:
        """Writes no more events until it has been given a snapshot."""
        self._current = self._next = None
        self._backlog = []

    def close(self) -> None:
        """Leaves no game to resume."""
        self.drop()
        self.setup_end = 0
        self._write_mark(0, 0, 0, 0)
        self._write_mark(0, 0, 0, 0)

    def _write(self, segment: _Segment, text: bytes) -> None:
        """Each record is put together in one buffer, since joining its parts would be garbage."""
        if not _has_room(segment, text):
            self.close()  # a journal with a gap must never be resumed
            raise OSError
        record = self._record
        for at in range(0, len(text), RECORD_BYTES):
            if at:
                self._listen()
            part = text if len(text) <= RECORD_BYTES else memoryview(text)[at : at + RECORD_BYTES]
            end, crc = 4 + len(part), crc32(part, segment.crc)
            struct.pack_into(">HH", record, 0, segment.end, len(part))
            record[4:end] = part
            struct.pack_into(">I", record, end, crc)
            self._fram.send(record, end + 4)
            segment.crc = crc
            segment.end += end + 2

    def _write_mark(self, generation: int, now: int, start: int, end: int) -> None:
        serial, mark, top = self._serial + 1, self._mark, LIMITS[0]
        mark[1] = MARK_BYTES - mark[1]  # the other one
        struct.pack_into(MARK, mark, 2, serial, generation, now, start, end)
        struct.pack_into(">III", mark, 18, top - serial, top - generation, top - now)
        struct.pack_into(">HH", mark, 30, 0xFFFF - start, 0xFFFF - end)
        try:
            self._fram.send(mark, len(mark))
        except OSError:
            mark[1] = MARK_BYTES - mark[1]
            raise
        self._serial = serial
        self._start = start


def _has_room(segment: _Segment, text: bytes) -> bool:
    return segment.end + len(text) + 6 * (len(text) // RECORD_BYTES + 1) <= segment.limit
