"""Hands on a MacroPad, and an oscilloscope on its keys' pixels and its screen."""

import bisect
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bombprop.builds.pad.side import pale
from bombprop_host.benchmark.presser import REST_US
from bombprop_host.benchmark.scope import Press
from bombprop_host.benchmark.screens import PATIENCE_MS
from bombprop_host.electronics.pad import Pad
from bombprop_host.electronics.world import World

_PRESSES_PER_SIDE = 4  # on average
_CLICK_US = 8000  # from the start of a click of the knob to its last edge
_READING_US = 250_000  # after a turn, before the next move
_FINGERS = 3
_COUNTDOWN_COLUMNS = 30  # of the top row


@dataclass(frozen=True)
class _Change:
    at_us: int
    idle_us: int  # when the loop had last been idle


def _beside_countdown(pad: Pad) -> bytes:
    """The rest of the screen. The countdown changes whether or not anybody presses."""
    return (pad.picture() or b"")[_COUNTDOWN_COLUMNS:]


class PadScope:
    def __init__(self, pad: Pad, brightness: float, runs_the_prop: bool = True) -> None:
        """Another program cannot say when it is idle. It counts as so once it stops drawing."""
        self._pad = pad
        self._palest = int(min(pale(0).to_bytes(3)) * brightness)
        self.presses: list[Press] = []
        self.turns_us: list[int] = []
        self._changes: list[_Change] = []
        self._unanswered: dict[int, Press] = {}  # by key
        self._pixels, self._picture = pad.pixels, _beside_countdown(pad)
        pad.on_pixels.append(self._see_pixels)
        write = pad.screen.write

        def tapped(data: bytes) -> None:
            write(data)
            before, self._picture = self._picture, _beside_countdown(pad)
            if self._picture != before:
                idle_us = pad.idle_us if runs_the_prop else pad.calm_us
                self._changes.append(_Change(pad.now_us, idle_us))

        pad.screen.write = tapped  # type: ignore[method-assign]

    def clear(self) -> None:
        for seen in (self.presses, self.turns_us, self._changes, self._unanswered):
            seen.clear()

    def see_press(self, key: int, slot: int, control: int) -> None:
        self.presses.append(Press(slot, control, self._pad.now_us, overlaps=False))
        self._unanswered[key] = self.presses[-1]
        self._pad.schedule(1000 * PATIENCE_MS, partial(self._give_up, key, self.presses[-1]))

    def press_to_screen_ms(self, press: Press) -> float | None:
        return self._screen_ms(press.at_us, press.lit_us) if press.lit_us else None

    def turns_to_screen_ms(self) -> list[float]:
        return [self._screen_ms(us, us) for us in self.turns_us]

    def _screen_ms(self, moved_us: int, seen_us: int) -> float:
        """To the last change of the screen before the loop is idle again.

        Changes count from `seen_us`, when the firmware knew of the move. One of a needy module's
        timer that comes meanwhile makes the time longer.
        """
        changes = self._changes
        at = bisect.bisect(changes, seen_us, key=lambda change: change.at_us)
        if at == len(changes):
            return PATIENCE_MS
        while at + 1 < len(changes) and changes[at + 1].idle_us <= changes[at].at_us:
            at += 1
        return min(PATIENCE_MS, (changes[at].at_us - moved_us) / 1000)

    def _give_up(self, key: int, press: Press) -> None:
        if self._unanswered.get(key) is press:
            del self._unanswered[key]

    def _see_pixels(self) -> None:
        """A key that is pressed turns pale, with much of each colour in it."""
        before, self._pixels = self._pixels, self._pad.pixels
        for key in list(self._unanswered):
            if self._pixels[key] != before[key] and min(self._pixels[key]) >= self._palest:
                self._unanswered.pop(key).lit_us = self._pad.now_us


class PadHands:
    """One player, who turns to and fro among the modules. It needs no shifted key."""

    keeps_a_game = False

    def __init__(self, pad: Pad, scope: PadScope) -> None:
        self.world: World = pad
        self.pulls: list[tuple[int, int, int]] = []
        self._pad, self._scope = pad, scope
        self._controls: dict[int, dict[int, int]] = {}
        self._wires: set[int] = set()
        self._slot = self._free_at_us = 0

    def take_up(self, sides: dict[int, dict[int, int]], wires: set[int]) -> None:
        """With the overview in view: the last module is one click to its left.

        `sides` has each slot's controls, by key. In the slots of `wires`, each key works once.
        """
        self._controls, self._wires, self._slot = sides, wires, len(sides) + 1
        self._turn(-1)

    def press(self, chance: random.Random, hold_us: int) -> bool:
        if self.world.now_us < self._free_at_us:
            return False
        keys = [] if self._is_solved() else sorted(self._controls[self._slot])
        ways = [way for way in (-1, 1) if self._slot + way in self._controls]
        if ways and (not keys or chance.randrange(_PRESSES_PER_SIDE + 1) == 0):
            self._turn(chance.choice(ways))
            return False
        if keys:
            self._tap(keys, chance, hold_us)
        return bool(keys)

    def fingers(self) -> list[Callable[[random.Random, int], None]]:
        """Three, on the first module."""
        self._turn(1 - self._slot)
        keys = sorted(self._controls[1])

        def tap(own: list[int], chance: random.Random, hold_us: int) -> None:
            if self.world.now_us >= turned_us:
                self._tap(own, chance, hold_us)

        turned_us = self._free_at_us
        return [partial(tap, keys[finger::_FINGERS]) for finger in range(_FINGERS)]

    def pull(self, chance: random.Random) -> None:
        """It has no leads."""

    def _is_solved(self) -> bool:
        return all(green and not (red or blue) for red, green, blue in self._pad.pixels)

    def _turn(self, clicks: int) -> None:
        self._pad.turn(clicks)
        self._slot += clicks
        self._scope.turns_us.append(self.world.now_us + abs(clicks) * _CLICK_US)
        self._free_at_us = self.world.now_us + _READING_US

    def _tap(self, keys: list[int], chance: random.Random, hold_us: int) -> None:
        controls = self._controls[self._slot]
        keys = [key for key in keys if key in controls]
        if not keys:
            return
        key = chance.choice(keys)
        control = controls.pop(key) if self._slot in self._wires else controls[key]
        self._scope.see_press(key, self._slot, control)
        self._pad.press(f"key{key + 1}")
        self.world.schedule(hold_us, partial(self._pad.release, f"key{key + 1}"))
        self._free_at_us = self.world.now_us + hold_us + REST_US
