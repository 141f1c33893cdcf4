"""Reads the FRAM at power-up, and rebuilds the game that it holds. saving/store.py wrote it."""

from __future__ import annotations

import json
import struct
from binascii import crc32

from bombprop import VERSION, memory
from bombprop.chips.fram import SIZE
from bombprop.deal.building import Builder
from bombprop.game import journal, playback
from bombprop.game.game import LIVE
from bombprop.saving import tally
from bombprop.saving.store import (
    LIMITS,
    MARK,
    MARK_BYTES,
    PACKED,
    PACKED_ZERO,
    RECORD_BYTES,
    SETUP_AT,
    Store,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from bombprop.builds.build import Build
    from bombprop.game.game import Game
    from bombprop.outputs.recorder import Recorder

_READS = 3  # before something counts as damaged: noise on the bus can spoil a read with no error
_ENDING_MS = 5000  # its tune was heard before the cut


def resume(build: Build, recorder: Recorder, has_game: bool) -> Game | None:
    """Gives the recorder its store. Raises ValueError for a game that cannot be trusted."""
    fram = build.fram
    try:
        serial, generation, now, start, end, place = max(_mark(fram, 0), _mark(fram, MARK_BYTES))
    except OSError:
        return None
    store = recorder.store = Store(fram, recorder.listen)
    store.continue_after(place, serial, start)
    if not (has_game and start and tally.fram_is_in_step(build.nvm)):
        return None
    try:
        setup, store.setup_end = _read_setup(fram)
        game = _replay(build, setup, _lines(fram, generation, start, end))
    except Exception:  # damage can show up as any error at all
        build.release()
        raise ValueError from None
    game.advance(max(now, game.now) + (0 if game.phase in LIVE else _ENDING_MS))
    first_seed = build.choices.settings.get("seed")
    build.choices.deals = 1 if first_seed is None else max(0, setup["seed"] - first_seed + 1)
    return None if game.phase == "abandoned" else game


def _mark(fram: Any, place: int) -> tuple[int, ...]:
    """A damaged one reads as older than any other, and names no game."""
    for _ in range(_READS):
        fields = struct.unpack(MARK + MARK[1:], fram.read(place, MARK_BYTES))
        if all(fields[index] + fields[index + 5] == LIMITS[index] for index in range(5)):
            return fields[:5] + (place,)
    return 0, 0, 0, 0, 0, place


def _record(fram: Any, at: int, earlier_crc: int) -> bytes:
    """Its text, or nothing if no whole record lies there."""
    for _ in range(_READS if at + 6 < SIZE else 0):
        length = struct.unpack(">H", fram.read(at, 2))[0]
        if 0 < length <= min(RECORD_BYTES, SIZE - at - 6):
            record = fram.read(at + 2, length + 4)
            text = record[:length]
            if struct.pack(">I", crc32(text, earlier_crc)) == record[length:]:
                return text
    return b""


def _lines(fram: Any, crc: int, at: int, marked_end: int) -> Iterator[tuple[list[bytes], int]]:
    """Each in pieces, with its last record's end. The record after the mark's end may be torn."""
    pieces: list[bytes] = []
    while text := _record(fram, at, crc):
        crc = crc32(text, crc)
        at += len(text) + 6
        lines = text.split(b"\n")
        for line in lines[:-1]:
            pieces.append(line)
            yield pieces, at
            pieces = []
        pieces.append(lines[-1])
    if at < marked_end:
        raise ValueError("a record is damaged")


def _read_setup(fram: Any) -> tuple[dict[str, Any], int]:
    """With the place where it ends."""
    lines = _lines(fram, 0, SETUP_AT, 0)
    header = b"".join(next(lines)[0])
    pieces, end = next(lines)
    pieces[:2] = [b"".join(pieces[:2])[len("0 setup ") :]]
    memory.collect()
    try:
        setup = json.loads(b"".join(pieces))
    except MemoryError:  # a setup may take 8 KB, for which a fragmented heap has no block
        setup = json.load(_Stream(pieces + [b"\n"]))  # type: ignore[arg-type]
    pieces.clear()
    memory.collect()
    if header.decode() != journal.HEADER or setup["firmware"] != VERSION:
        raise ValueError("the rules may have changed")
    return setup, end


class _Stream:
    """CircuitPython's json reads from anything that has `readinto`."""

    def __init__(self, pieces: list[bytes]) -> None:
        self._pieces = [piece for piece in pieces if piece]

    def readinto(self, buffer: bytearray) -> int:
        piece = self._pieces.pop(0)
        count = min(len(piece), len(buffer))
        buffer[:count] = piece[:count]
        if count < len(piece):
            self._pieces.insert(0, piece[count:])
        return count


def _replay(build: Build, setup: dict[str, Any], lines: Iterator[tuple[list[bytes], int]]) -> Game:
    build.host(setup)
    builder = Builder(build, setup)
    game = builder.game(setup)
    memory.free_dealing_rules(game.order)
    for pieces, _ in lines:
        build.watchdog.feed()
        for entry in _entries_in(b"".join(pieces)):
            playback.apply(game, entry, builder.puzzle)
        game.log.clear()
    return game


def _entries_in(line: bytes) -> Iterator[tuple[Any, ...]]:
    if not line.startswith(PACKED):
        yield playback.parse(line.decode())
        return
    now, shown_ms, edges = line[1:].split(b" ")
    for at in range(0, len(edges), 2):
        control, is_press = divmod(edges[at + 1] - PACKED_ZERO, 2)
        verb = "press" if is_press else "release"
        yield int(now), verb, edges[at] - PACKED_ZERO, control, int(shown_ms)
