"""What surrounds the processor in every build: the clock, power, USB, sound and its own flash."""

import heapq
import itertools
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bombprop_host.electronics.bus import Bus

NEVER_US = 2**62
CHATTER_US = 20_000
PICO_PINS = {f"GP{number}": number for number in range(29)} | {"LED": 25}


@dataclass
class Usb:
    to_board: bytearray = field(default_factory=bytearray)
    from_board: bytearray = field(default_factory=bytearray)  # the board waits if it is not emptied
    connected: bool = False
    overheard: bytearray | None = None  # set it, and it gets a copy of all that the board sends


class World:
    board_id = "raspberry_pi_pico"
    pin_names = PICO_PINS  # those in `board`

    def __init__(self) -> None:
        self.now_us = 0
        self.next_event_us = NEVER_US
        self.disturbances = 0  # counts physical changes, so a processor knows when to look closely
        self.idle_us = 0  # when the firmware last had nothing to do, so that all it showed was true
        self.calm_us = 0  # when it last had time for its lamps, though a screen may have waited
        self.powered = self.panels_powered = True
        self.adaptor = True  # without it, USB powers only the processor's own board
        self.chatter: random.Random | None = None  # set it, and every contact bounces
        self.usb = Usb()
        self.nvm = bytearray(b"\xff" * 4096)
        self.tones: deque[tuple[int, int, int]] = deque([(0, 0, 0)], maxlen=512)
        self.clip: tuple[int, bytes] | None = None
        # How the processor's pins are wired, by GPIO number.
        self.i2c: dict[tuple[int, int], Bus] = {}  # by SDA and SCL; only buses that have pull-ups
        self.inputs: list[int] = []  # `level` decides these; any other pin reads its own pull
        self.outputs: list[int] = []  # `drive` is told of these
        self.tone_pins: list[int] = []
        self.contacts: dict[str, int] = {}  # those of "door", "won" and "lost" that are fitted
        self.driven: dict[int, bool | None] = {}
        self.contact_changes: deque[tuple[int, int, bool]] = deque(maxlen=512)  # (us, pin, level)
        self.on_ending: list[Callable[[], None]] = []  # the won or the lost contact closes
        self.on_input: list[Callable[[], None]] = []  # a key's or a knob's pin may have changed
        self._events: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def schedule(self, delay_us: int, event: Callable[[], None]) -> None:
        heapq.heappush(self._events, (self.now_us + delay_us, next(self._order), event))
        self.next_event_us = self._events[0][0]

    def advance_to(self, us: int) -> None:
        while self.next_event_us <= us:
            at, _, event = heapq.heappop(self._events)
            self.next_event_us = self._events[0][0] if self._events else NEVER_US
            self.now_us = max(self.now_us, at)
            event()
        if us > self.now_us:
            self.now_us = us

    def level(self, gp: int) -> bool:
        raise NotImplementedError

    def drive(self, gp: int, level: bool | None) -> None:
        """None lets go of the pin."""
        was, self.driven[gp] = bool(self.driven.get(gp)), level
        if gp in self.contacts.values() and bool(level) != was:
            self.contact_changes.append((self.now_us, gp, bool(level)))
            for listener in self.on_ending if level and gp != self.contacts.get("door") else ():
                listener()

    def release_pins(self) -> None:
        """What any reset of the processor does. Other chips keep their state if they have power."""
        for pin in list(self.driven):
            self.drive(pin, None)
        self.sound_tone(0, 0)
        self.clip = None
        self.on_input.clear()

    def set_power(self, powered: bool) -> None:
        raise NotImplementedError

    def show_pixels(self, gp: int, grb: bytes) -> None:
        raise NotImplementedError

    def spi_write(self, sck: int, mosi: int, data: bytes) -> None:
        """Bytes that were clocked out. They go nowhere unless a build has a chip there."""

    @property
    def door_locked(self) -> bool:
        return self._is_driven("door")

    @property
    def won(self) -> bool:
        return self._is_driven("won")

    @property
    def lost(self) -> bool:
        return self._is_driven("lost")

    def _is_driven(self, contact: str) -> bool:
        return contact in self.contacts and bool(self.driven.get(self.contacts[contact]))

    def view(self) -> dict[str, Any]:
        _, hz, duty = self.tones[-1]
        return {
            "powered": self.powered,
            "tone": {"hz": hz, "duty": duty},
            "door_locked": self.door_locked,
            "won": self.won,
            "lost": self.lost,
        }

    def move_contact(self, settle: Callable[[bool], None], bounces: bool) -> None:
        """`settle(flipped)` gives the contact's pin its new level, or for a bounce the other."""
        settle(False)
        if bounces and (chatter := self.chatter):
            edges = [chatter.randint(50, CHATTER_US) for _ in range(2 * chatter.randint(1, 5))]
            for index, at in enumerate(sorted(edges)):
                self.schedule(at, partial(settle, index % 2 == 0))

    def disturb(self) -> None:
        self.disturbances += 1

    def sound_tone(self, hz: int, duty: int) -> None:
        tone = (hz, duty) if hz and duty else (0, 0)
        if tone != self.tones[-1][1:]:
            self.tones.append((self.now_us, *tone))

    def play_clip(self, wav: bytes | None) -> None:
        self.clip = (self.now_us, wav) if wav else None
