"""Reads and writes a sheet: up to 255 glyphs of one size, in the OLED's own byte order.

The firmware's `sheets.bin` has them all, each after its name in eight bytes. A sheet's header is
four bytes: width in pixels, height in rows of 8 pixels, first code (32) and count.
A glyph is its top row's column bytes (bit 0 is the top pixel), then its next row's, and so on.
Picture n of a sheet is the character chr(32 + n).

Picture 0, the space, is blank. So are the codes that a sheet does not use, such as "!" to "/" in
`digits`; whatever reads a screen must take a blank cell for a space.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from PIL import Image

import bombprop

FILE = Path(bombprop.__file__).with_name("sheets.bin")
NAME_BYTES = 8
FIRST_CODE = 32
HEADER_BYTES = 4
ROW_PIXELS = 8


def names() -> list[str]:
    """The sheets that the firmware carries."""
    return list(_stored())


def _stored() -> dict[str, bytes]:
    data, found = FILE.read_bytes(), {}
    while data:
        width, rows, _, count = data[NAME_BYTES : NAME_BYTES + HEADER_BYTES]
        end = NAME_BYTES + HEADER_BYTES + width * rows * count
        found[data[:NAME_BYTES].decode().rstrip()], data = data[NAME_BYTES:end], data[end:]
    return found


@dataclass(frozen=True)
class Sheet:
    width: int
    rows: int
    glyphs: tuple[bytes, ...]

    def __post_init__(self) -> None:
        if any(len(glyph) != self.width * self.rows for glyph in self.glyphs):
            raise ValueError(f"every glyph must be {self.width}x{self.height} pixels")

    @classmethod
    def load(cls, name: str) -> Self:
        return cls.from_bytes(_stored()[name])

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        width, rows, first_code, count = data[:HEADER_BYTES]
        size = width * rows
        if first_code != FIRST_CODE or len(data) != HEADER_BYTES + count * size:
            raise ValueError("the sheet does not match its header")
        starts = range(HEADER_BYTES, len(data), size)
        return cls(width, rows, tuple(data[start : start + size] for start in starts))

    @classmethod
    def from_images(cls, images: Sequence[Image.Image]) -> Self:
        """One glyph for each image, the blank one first. Pixels brighter than half are lit."""
        width, height = images[0].size
        if height % ROW_PIXELS or any(image.size != (width, height) for image in images):
            raise ValueError(f"images must share one size, a multiple of {ROW_PIXELS} pixels high")
        return cls(width, height // ROW_PIXELS, tuple(pack(image) for image in images))

    @property
    def height(self) -> int:
        return self.rows * ROW_PIXELS

    def to_bytes(self) -> bytes:
        return bytes((self.width, self.rows, FIRST_CODE, len(self.glyphs))) + b"".join(self.glyphs)

    def save(self, name: str) -> None:
        sheets = sorted((_stored() | {name: self.to_bytes()}).items())
        FILE.write_bytes(b"".join(each.encode().ljust(NAME_BYTES) + data for each, data in sheets))

    def glyph(self, key: str | int) -> bytes:
        """The bytes of a character, or of a picture given by its number."""
        number = ord(key) - FIRST_CODE if isinstance(key, str) else key
        if not 0 <= number < len(self.glyphs):
            raise KeyError(key)
        return self.glyphs[number]

    def image(self, key: str | int) -> Image.Image:
        """A character or picture, white on black."""
        return unpack(self.glyph(key), self.width)


def pack(image: Image.Image) -> bytes:
    """An image as the OLED's bytes."""
    grey = image.convert("L").tobytes()
    return bytes(
        sum((grey[(top + bit) * image.width + x] > 127) << bit for bit in range(ROW_PIXELS))
        for top in range(0, image.height, ROW_PIXELS)
        for x in range(image.width)
    )


def unpack(data: bytes, width: int) -> Image.Image:
    """The OLED's bytes, of a glyph or of a whole screen, as a 1-bit image."""
    image = Image.new("1", (width, len(data) // width * ROW_PIXELS))
    for index, column in enumerate(data):
        row, x = divmod(index, width)
        for bit in range(ROW_PIXELS):
            if column >> bit & 1:
                image.putpixel((x, row * ROW_PIXELS + bit), 255)
    return image
