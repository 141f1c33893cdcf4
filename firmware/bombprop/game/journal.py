"""Writes a game down as lines of text: its setup, snapshots, events and verdicts.

The same lines go to the FRAM, over USB and into files. docs/scripting.md has the format.
"""

from __future__ import annotations

import json
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from bombprop.game.game import Game

HEADER = "bombprop-journal 1"
_PIECE_BYTES = 256
_FORMATS = ["%d" + " %s" * words + "\n" for words in range(6)]


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def opening(game: Game) -> Iterator[bytes]:
    """Its first two lines, in pieces: a fragmented heap has no block for a whole story."""
    yield HEADER.encode() + b"\n0 setup "
    yield from gathered(_parts_of(game.setup, 3))
    yield b"\n"


def gathered(parts: Iterable[bytes]) -> Iterator[bytes]:
    """Joins short parts into pieces of a few hundred bytes."""
    piece = b""
    for part in parts:
        if len(piece) + len(part) > _PIECE_BYTES:
            yield piece
            piece = b""
        piece += part
    yield piece


def _parts_of(value: Any, levels: int) -> Iterator[bytes]:
    """Its JSON. Tables and lists of lists are split by their items, this many levels deep."""
    is_table = isinstance(value, dict)
    if not (levels and value and (is_table or isinstance(value, list) and type(value[0]) is list)):
        yield compact(value).encode()
        return
    before = b"{" if is_table else b"["
    for item in value:
        yield before + compact(item).encode() + b":" if is_table else before
        yield from _parts_of(value[item] if is_table else item, levels - 1)
        before = b","
    yield b"}" if is_table else b"]"


def lines(entries: list[tuple[Any, ...]]) -> bytes:
    """All in one formatting, since each new text costs the board a search of its heap."""
    if len(entries) == 1:  # as it is for most presses, and a player is waiting for those
        entry = entries[0]
        if entry[1] == "press":
            return b"%d press %d %d\n" % (entry[0], entry[2], entry[3])
        if entry[1] == "release":
            return b"%d release %d %d %d\n" % (entry[0], entry[2], entry[3], entry[4])
    formats: list[str] = []
    values: list[Any] = []
    for entry in entries:
        formats.append(_FORMATS[len(entry) - 1])
        values += (entry[0], "say", compact(entry[2])) if entry[1] == "say" else entry
    return ("".join(formats) % tuple(values)).encode()


def parts(game: Game, slot: int) -> tuple[Any, ...]:
    """The objects whose attributes are a slot's state. Slot 0 stands for the game itself."""
    if not slot:
        return (game, game.countdown, game.bomb) + ((game.story,) if game.story else ())
    bay = game.bays[slot]
    return bay, bay.puzzle, bay.puzzle.random


def state(game: Game, slot: int) -> str:
    return compact(_saved(game, slot, ""))


def state_line(game: Game, slot: int) -> Iterator[bytes]:
    """In pieces. A snapshot has one for each module, and then one for slot 0."""
    yield b"%d state %d " % (game.now, slot)
    yield from _parts_of(_saved(game, slot, ""), 1)
    yield b"\n"


def checksum(game: Game, slot: int, listen: Callable[[], None] = lambda: None) -> int:
    """Without the message, since the board and the PC write accented letters differently.

    It calls `listen` between its steps, so that a press need not wait for them all.
    """
    crc = 0
    for part in _parts_of(_saved(game, slot, "message"), 1):
        crc = crc32(part, crc)
        listen()
    return crc & 0xFFFFFF


def _saved(game: Game, slot: int, left_out: str) -> list[list[Any]]:
    """Names and values in turn, sorted, because CircuitPython's dictionaries keep no order."""
    saved = []
    for part in parts(game, slot):
        fields: list[Any] = []
        fixed = getattr(part, "fixed", ())
        for name in sorted(part.__dict__):
            if name not in fixed and name != left_out:
                fields.append(name)
                fields.append(getattr(part, name))
        saved.append(fields)
    return saved
