"""What a puzzle shows and sounds at one moment. Blinking is derived from the time."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

NEVER = 0x3FFFFFFF

# A font or set of pictures in sheets.bin. A row is 8 pixels; the screen has 8 rows.
Sheet = namedtuple("Sheet", ("name", "width", "rows"))
SMALL = Sheet("small", 6, 1)
LARGE = Sheet("large", 12, 2)
DIGITS = Sheet("digits", 24, 4)
PIP_FULL = "\x7f"
PIP_EMPTY = "\x80"
MESSAGE_LINES = 4  # the room that a screen has for a text from the room's owner
STILL_TO_DO = "Something in the room is still to do"  # the one such text that is ours
SHEETS = [SMALL, LARGE]  # each one that has been drawn with, numbered for `Screen.places`


class Moment:
    """Answers questions about the time, and notes when the first answer will change."""

    now = 0
    changes_at = NEVER

    def before(self, moment: int) -> bool:
        if self.now >= moment:
            return False
        if moment < self.changes_at:
            self.changes_at = moment
        return True

    def step(self, start: int, length_ms: int) -> int:
        """How many whole steps have passed since `start`; negative before it."""
        steps = (self.now - start) // length_ms
        self.before(start + (steps + 1) * length_ms)
        return steps


class Face(Moment):
    """Lamps and sound. `pixels[0]` is the status light, which the game itself sets."""

    def __init__(self, lamps: int) -> None:
        self.pixels = [0] * (lamps + 1)
        self.clear(0)

    def clear(self, now: int) -> None:
        self.now = now
        self.changes_at = NEVER
        self.hz = 0
        self.loudness = 100
        self.clip = ""
        pixels = self.pixels
        for index in range(len(pixels)):
            pixels[index] = 0

    def light(self, lamp: int, colour: int) -> None:
        """A value of the wrong kind fails here, where it takes out only its module."""
        self.pixels[lamp + 1] = colour & 0xFFFFFF

    def tone(self, hz: int, loudness: int = 100) -> None:
        self.hz = hz & 0x7FFF
        self.loudness = min(loudness & 0xFF, 100)

    def play(self, clip: str) -> None:
        """The clip starts when it is first named and stops when it no longer is."""
        self.clip = "" + clip


class Screen(Moment):
    """What is written where, on 128 pixels by 8 rows. Items must not overlap.

    A text that is in `words` (see setup/wording.py) is written in the players' language.
    """

    def __init__(self, now: int = 0, words: str = "") -> None:
        # A number and a text for each item, since a tuple for each would take four times the heap.
        self.places: list[int] = []  # x + 128 * row + 1024 * the sheet's place in SHEETS
        self.texts: list[str] = []
        self.clear(now, words, ())

    def clear(self, now: int, words: str, earlier: Sequence[str]) -> None:
        """A translation that repeats the `earlier` texts is shared, and so makes no garbage."""
        self.now = now
        self.changes_at = NEVER
        self._words = words
        self._earlier = earlier
        del self.places[:], self.texts[:]  # unlike `clear`, this keeps the lists' memory

    def word(self, english: str) -> str:
        """Its translation. Only a text that is measured or joined to another needs this call."""
        words, length = self._words, len(english)
        at = words.find(english) if length > 1 else -1
        while at > 0 and not (
            words.startswith("\x1f", at + length) and words.startswith("\t", at - 1)
        ):
            at = words.find(english, at + 1)
        if at <= 0:
            return english
        start, item = at + length + 1, len(self.texts)
        end = words.find("\t", start)
        old = self._earlier[item] if item < len(self._earlier) else ""
        return old if len(old) == end - start and words.startswith(old, start) else words[start:end]

    def text(self, x: int, row: int, text: str, sheet: Sheet = SMALL) -> None:
        """A value of the wrong kind fails here, where it takes out only its module."""
        if self._words and (sheet is SMALL or sheet is LARGE):  # only the two fonts hold words
            if text in self._words:
                text = self.word(text)
            x = min(x, 128 - len(text) * sheet[1])  # a word at the right edge grows leftwards
        self.as_typed(x, row, text, sheet)

    def as_typed(self, x: int, row: int, text: str, sheet: Sheet = SMALL) -> None:
        """Writes a text that must not be translated, such as an owner's."""
        number = 0 if sheet is SMALL else 1 if sheet is LARGE else _number_of(sheet)
        if not (0 <= x <= 128 - len(text) * sheet[1] and 0 <= row <= 8 - sheet[2]):
            raise ValueError("off the screen: " + text)
        if text:
            self.places.append(x | row << 7 | number << 10)
            self.texts.append("" + text)

    def centre(self, row: int, text: str, sheet: Sheet = SMALL, x: int = 64) -> None:
        text = self.word(text)
        self.text(x - len(text) * sheet.width // 2, row, text, sheet)

    def picture(self, x: int, row: int, sheet: Sheet, number: int) -> None:
        self.text(x, row, chr(32 + number), sheet)

    def pips(self, done: int, total: int) -> None:
        """Stage lights, at the right of the title."""
        self.text(128 - 6 * total, 0, PIP_FULL * done + PIP_EMPTY * (total - done))

    def paragraph(self, row: int, text: str, end_row: int = 8, as_typed: bool = False) -> int:
        """Wraps at spaces, and leaves out what does not fit above `end_row`. Gives the next row."""
        for line in wrapped(text if as_typed else self.word(text))[: max(0, end_row - row)]:
            self.as_typed(0, row, line)
            row += 1
        return row


def _number_of(sheet: Sheet) -> int:
    if sheet not in SHEETS:
        SHEETS.append(sheet)
    return SHEETS.index(sheet)


def wrapped(text: str) -> list[str]:
    """The lines of a text in the small font, broken at spaces and line breaks."""
    lines = []
    while text:
        end = text.find("\n", 0, 22)
        if end < 0:
            end = len(text) if len(text) <= 21 else text.rfind(" ", 1, 22)
        end = 21 if end < 0 else end
        lines.append(text[:end])
        text = text[end:].lstrip(" ")
        text = text[1:] if text.startswith("\n") else text
    return lines
