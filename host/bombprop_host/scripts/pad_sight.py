"""Reads a virtual pad as a person does, and sees in it the panel that a module's script expects."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from bombprop.builds.pad import pages
from bombprop.builds.pad.keymaps import NOTHING, KeyMap
from bombprop.builds.pad.pages import NARROW, PICTURES, TITLE_X
from bombprop.builds.pad.side import WAITING
from bombprop.game import colours
from bombprop.game.face import LARGE, PIP_EMPTY, PIP_FULL, SMALL, Screen
from bombprop.glyphs import MARGIN, Glyphs
from bombprop.panels import Panel
from bombprop_host.electronics.pad import DARK, Pad
from bombprop_host.electronics.panel import Colour
from bombprop_host.scripts.sight import ILLEGIBLE, Sight, name_colour
from bombprop_host.sheets import format as sheets

_COUNTDOWN = re.compile(r"\d\d[:.]\d\d")
_PALE = (0x60, 0xDF)  # the least and the most of each colour in a key that is held down
_NEEDY_TIMER_X = 104
_BADGE_X = 30


@lru_cache(maxsize=512)
def _title_row(title: str, left: int, right: int) -> bytes:
    screen, glyphs = Screen(), Glyphs()
    pages.draw_fitted(screen, left, 0, title, right)
    glyphs.render(screen.places, screen.texts, 0, left, right)
    glyphs.forget()
    return bytes(glyphs.line[MARGIN + left : MARGIN + right])


@cache
def _hints() -> tuple[bytes, ...]:
    glyphs = sheets.Sheet.load(PICTURES.name).glyphs
    return (*glyphs[1:13], glyphs[pages.UP], glyphs[pages.DOWN], glyphs[pages.ASLEEP])


@lru_cache(maxsize=256)
def _without_hints(body: bytes) -> bytes:
    for hint in _hints():
        body = body.replace(hint, bytes(len(hint)))
    return body


class PadSight(Sight):
    """The whole pad at one moment. Its lamps are "key1" and so on."""

    def __init__(self, pad: Pad, brightness: float) -> None:
        self.picture = pad.picture() or bytes(1024)
        self.keys = list(pad.pixels)
        self._lamps = {f"key{key + 1}": colour for key, colour in enumerate(self.keys)}
        self._brightness = brightness
        self._english: Mapping[str, str] = {}

    def side(self, message: str = "MESSAGE") -> str:
        """ "overview", "message", "edgework" or "module"; "" if no game is running."""
        if _COUNTDOWN.fullmatch(self.read(0, LARGE, right=62)):
            return "overview"
        if not _COUNTDOWN.fullmatch(self.read(0, right=30)):
            return ""
        if re.fullmatch(r"\w{6}", self.read(0, LARGE, left=56)):
            return "edgework"
        return "message" if self.has_title(message) else "module"

    def countdown(self) -> str:
        found = self.read(0, right=30), self.read(0, LARGE, right=62), self.read(6, left=98)
        return next(filter(_COUNTDOWN.fullmatch, found), "")

    def strikes(self) -> int:
        """On the badge beside the countdown of a module's side; 0 if there is none."""
        count = self.number(_BADGE_X, 0, PICTURES) - pages.STRIKE_BADGES
        return count if 0 < count <= 10 else 0

    def has_title(self, title: str) -> bool:
        is_ticked = self.number(TITLE_X, 0, PICTURES) == pages.SOLVED
        left, right = TITLE_X + PICTURES.width * is_ticked, self.end_of_title()
        return self.picture[left:right] == _title_row(title, left, right)

    def is_halted(self) -> bool:
        """Whether the whole pad is at fault, so that its screen may have stopped.

        One module's fault turns the keys amber too, but it takes the title away.
        """
        return self.status() == "amber" and not self.has_title("")

    def is_called(self) -> bool:
        """Whether another side's name stands in place of this side's title."""
        arrows = (
            self.read(0, SMALL, TITLE_X, TITLE_X + 12),
            self.read(0, NARROW, TITLE_X, TITLE_X + 8),
        )
        return bool({"<<", ">>"}.intersection(arrows))

    def end_of_title(self) -> int:
        """Where the stage lights or a needy module's timer begin."""
        if self.read(0, LARGE, left=_NEEDY_TIMER_X).isdigit():
            return _NEEDY_TIMER_X
        right = 128
        while chr(32 + self.number(right - 6, 0, SMALL)) in (PIP_FULL, PIP_EMPTY):
            right -= 6
        return right

    def is_pale(self, key: int) -> bool:
        least, most = (int(level * self._brightness) for level in _PALE)
        return all(least <= level <= most for level in self.keys[key])

    def colour_of(self, key: int) -> Colour:
        """As it would be with no finger on it."""
        if not self.is_pale(key):
            return self.keys[key]
        red, green, blue = (2 * (v - int(_PALE[0] * self._brightness)) for v in self.keys[key])
        return red, green, blue

    def status(self) -> str:
        """The colour that all the keys have, if it is one that the status light would have."""
        seen = {name_colour(self.colour_of(key), self._brightness) for key in range(len(self.keys))}
        colour, bright = seen.pop()
        return colour if bright and not seen and colour in ("green", "red", "amber") else ""

    def text(self, first_row: int = 0) -> str:
        plain = Sight.of(_without_hints(self.picture), {}, self._brightness)
        return plain.text(first_row)

    def offers_start(self) -> bool:
        """By the keys too, since a screen may be dark while a puzzle lights that key green."""
        *others, select, _change, start = map(self.glow, self._lamps)
        return not (self.side() or any(others)) and (select, start) == ("blue", "green")

    def is_waiting(self) -> bool:
        """For a flashing pattern to pause."""
        waiting = tuple(int(level * self._brightness) for level in WAITING.to_bytes(3))
        return self.keys.count(waiting) > 2  # type: ignore[arg-type]

    def wires(self) -> list[tuple[str, bool]]:
        """For each line, the lead's name or "", and whether it is cut."""
        found = []
        for row in range(pages.FIRST_LINE, 8):
            words = self.read(row, SMALL, pages.COLOUR_X, pages.LED_X)
            if words == ILLEGIBLE:
                words = self.read(row, NARROW, pages.COLOUR_X, pages.LED_X)
            name = "-".join(self._english.get(word, word) for word in words.split("+"))
            found.append((name.lower(), self.number(pages.WIRE_X, row, PICTURES) == pages.CUT_WIRE))
        return found


class SideSight(Sight):
    """A module's side, less what the pad adds to it, and with its keys named as the lamps."""

    def __init__(self, pad: PadSight, panel: Panel, keymap: KeyMap, title: str) -> None:
        right = pad.end_of_title()
        self.picture = bytes(right) + pad.picture[right:128] + _without_hints(pad.picture[128:])
        self._brightness = pad._brightness
        self._english = {}
        self._title, self._status = title, pad.status()
        self._lamps = dict.fromkeys(panel.lamps, DARK)
        if panel.sockets:
            self._read_drawn_lamps(pad)
        elif not self._status:
            for key, lamp in enumerate(keymap.lamps[: keymap.keys]):
                if lamp != NOTHING:
                    self._lamps[panel.lamps[lamp]] = pad.colour_of(key)

    def title(self) -> str:
        return self._title

    def status(self) -> str:
        return self._status

    def _read_drawn_lamps(self, pad: PadSight) -> None:
        level = int((colours.WHITE & 0xFF) * self._brightness)
        lit = ["complicated" if pad.read(1, left=96) else "plain"]
        for number, row in enumerate(range(pages.FIRST_LINE, 8), 1):
            lit += [f"led{number}"] * (pad.number(pages.LED_X, row, PICTURES) == pages.LED_ON)
            lit += [f"star{number}"] * (pad.number(pages.STAR_X, row, PICTURES) == pages.STAR)
        self._lamps |= dict.fromkeys(lit, (level, level, level))
