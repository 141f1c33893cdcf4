"""Turns a screen's items into pixel columns, a span of one row at a time.

There is no frame buffer: thirteen of them would take a tenth of the heap.
"""

from __future__ import annotations

from io import BytesIO
from struct import pack_into

from bombprop.files import FOLDER
from bombprop.game.face import SHEETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARGIN = 7  # room before column 0, for the commands that go ahead of the pixels
_NAME_BYTES = 8  # before each sheet in the file, and then its width, rows, first code and count
_FIRST_CODE = 32  # whose glyph is blank in every sheet
# The sheet `latin` holds a blank, a question mark, this range of Unicode, and then these.
FIRST_LATIN = 0xA0
AFTER_LATIN = 0x180
BEYOND_LATIN = "ȘșȚțẞ‐‑–—‘’‚“”„‹›•…€−←→\u2009\u202f"


class Glyphs:
    """It copies with `readinto` and `pack_into`, since every slice would be garbage to collect."""

    def __init__(self) -> None:
        self.line = bytearray(MARGIN + 128)
        self._file: Any = None  # one for all sheets, since each open file takes 640 B in one block
        self._sheets: dict[str, tuple[Any, ...]] = {}
        self._find("small")

    def forget(self) -> None:
        """Closes the file, which a PC may have written anew."""
        if self._file:
            self._file.close()
        self._file, self._sheets = None, {"small": self._sheets["small"]}

    def render(self, places: list[int], texts: list[str], row: int, left: int, right: int) -> None:
        """Leaves those columns of a `Screen`'s row in `line`. Others may be overwritten too."""
        line = self.line
        pack_into("128s", line, MARGIN, b"")
        item = -1
        for place in places:
            item += 1
            below = row - (place >> 7 & 7)  # which of its own rows this is
            if below < 0 or (below and place < 1024):  # the small font has only one
                continue
            name, width, rows = SHEETS[place >> 10]
            at, text = place & 127, texts[item]
            if below >= rows or at >= right or at + width * len(text) <= left:
                continue
            file, start, after_last, cell, layout = self._sheets.get(name) or self._find(name)
            codes: Any = text.encode()  # stepping through bytes is much quicker than through text
            if len(codes) != len(text):
                codes = [ord(character) for character in text]
            size = rows * width
            start += below * width - _FIRST_CODE * size
            at -= width
            for code in codes:
                at += width
                if code == _FIRST_CODE or at + width <= left:
                    continue
                if at >= right:
                    break
                if _FIRST_CODE < code < after_last:
                    file.seek(start + code * size)
                    file.readinto(cell)
                elif place < 1024:
                    self._read_latin(code, cell)
                else:
                    continue
                pack_into(layout, line, MARGIN + at, cell)

    def _read_latin(self, code: int, cell: bytearray) -> None:
        """The small font's other characters. Those that it lacks show a question mark."""
        number = code - FIRST_LATIN if FIRST_LATIN <= code < AFTER_LATIN else -1
        if code >= AFTER_LATIN and chr(code) in BEYOND_LATIN:
            number = AFTER_LATIN - FIRST_LATIN + BEYOND_LATIN.find(chr(code))
        sheet = self._sheets.get("latin") or self._find("latin")
        self._file.seek(sheet[1] + (number + 2) * len(cell))
        self._file.readinto(cell)

    def _find(self, name: str) -> tuple[Any, ...]:
        """Its file, start and the code after its last; a buffer for a glyph's row, and its format.

        The small font is used so much that it is copied into memory.
        """
        file = self._file = self._file or open(FOLDER + "sheets.bin", "rb")
        start = size = 0
        header = b""
        while header[:_NAME_BYTES].rstrip() != name.encode():
            file.seek(start + size)
            header = file.read(_NAME_BYTES + 4)
            if len(header) < _NAME_BYTES + 4:
                raise OSError  # a PC is rewriting the drive
            start, size = file.tell(), header[-4] * header[-3] * header[-1]
        if name == "small":
            file, start = BytesIO(file.read(size)), 0
        width = header[-4]
        self._sheets[name] = file, start, _FIRST_CODE + header[-1], bytearray(width), "%ds" % width
        return self._sheets[name]
