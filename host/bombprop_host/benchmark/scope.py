"""An oscilloscope on the virtual case: it notes when pins, pixels, tones and screens change.

A press is credited only with what follows the firmware's last read of that panel's buttons, up to
the glow of that panel's status light. So presses that overlap cannot take each other's answers.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from bombprop_host.electronics.case import Case
from bombprop_host.electronics.panel import Colour, VirtualPanel


@dataclass
class Press:
    slot: int
    control: int
    at_us: int
    overlaps: bool  # a button of another panel was down
    lit_us: int | None = None  # when its panel first showed it; None if it never glowed
    sounded_us: int | None = None

    def light_ms(self) -> float | None:
        return None if self.lit_us is None else (self.lit_us - self.at_us) / 1000

    def first_ms(self) -> float | None:
        times = [us for us in (self.lit_us, self.sounded_us) if us is not None]
        return (min(times) - self.at_us) / 1000 if times else None


@dataclass
class _SinceRead:
    """When a panel's lamps first changed, and a tone first began, after its buttons were read."""

    lamps_us: int | None = None
    tone_us: int | None = None


class Scope:
    def __init__(self, case: Case) -> None:
        self._case = case
        self.presses: list[Press] = []
        self.pictures: dict[int, list[tuple[int, bytes | None]]] = defaultdict(list)
        self._polled_slot = -1
        self._unanswered: dict[int, Press] = {}  # by slot
        self._since_read: dict[int, _SinceRead] = {}  # for those that were read since their press
        self._pixels: dict[int, list[Colour]] = {s: p.pixels for s, p in case.panels.items()}
        self._tap_buzzer()
        for panel in case.panels.values():
            panel.on_pixels.append(partial(self._see_pixels, panel))
            panel.on_press.append(partial(self._see_press, panel))
            if panel.screen:
                self._tap_screen(panel)
            if panel.expander:
                self._tap_expander(panel)

    def clear(self) -> None:
        """Begins afresh. Each screen's record starts with what it shows now."""
        for seen in (self.presses, self._unanswered, self._since_read):
            seen.clear()
        for slot, panel in self._case.panels.items():
            self.pictures[slot] = [(self._case.now_us, panel.picture())]

    def _see_press(self, panel: VirtualPanel, control: str) -> None:
        overlaps = any(other.held for other in self._case.panels.values() if other is not panel)
        number = panel.description.controls.index(control)
        self.presses.append(Press(panel.slot, number, self._case.now_us, overlaps))
        self._unanswered[panel.slot] = self.presses[-1]
        self._since_read.pop(panel.slot, None)

    def _see_pixels(self, panel: VirtualPanel) -> None:
        before, self._pixels[panel.slot] = self._pixels[panel.slot], panel.pixels
        since = self._since_read.get(panel.slot)
        if not since or panel.pixels == before:
            return
        since.lamps_us = since.lamps_us or self._case.now_us
        if panel.pixels[0][2] and not before[0][2]:  # only the glow has blue in it
            press = self._unanswered.pop(panel.slot)
            press.lit_us, press.sounded_us = since.lamps_us, since.tone_us
            del self._since_read[panel.slot]

    def _tap_buzzer(self) -> None:
        case, sound_tone = self._case, self._case.sound_tone

        def tapped(hz: int, duty: int) -> None:
            since = self._since_read.get(self._polled_slot)
            if since and hz and duty and (hz, duty) != case.tones[-1][1:]:
                since.tone_us = since.tone_us or case.now_us
            sound_tone(hz, duty)

        case.sound_tone = tapped  # type: ignore[method-assign]

    def _tap_screen(self, panel: VirtualPanel) -> None:
        assert panel.screen
        write = panel.screen.write

        def tapped(data: bytes) -> None:
            write(data)
            self.pictures[panel.slot].append((self._case.now_us, panel.picture()))

        panel.screen.write = tapped  # type: ignore[method-assign]

    def _tap_expander(self, panel: VirtualPanel) -> None:
        assert panel.expander
        read = panel.expander.read

        def tapped(count: int) -> bytes:
            self._polled_slot = panel.slot
            if panel.slot in self._unanswered:
                self._since_read[panel.slot] = _SinceRead()
            return read(count)

        panel.expander.read = tapped  # type: ignore[method-assign]
