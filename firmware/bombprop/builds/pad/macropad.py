"""The Adafruit MacroPad RP2040: twelve keys, a knob, an SH1106 on SPI, and one small speaker."""

from __future__ import annotations

import audiopwmio
import board
import busio
import displayio
import microcontroller
import rotaryio
import supervisor

from bombprop.builds.display import Display
from bombprop.builds.pad.parts import Parts
from bombprop.builds.pad.switches import Switches
from bombprop.builds.pins import output
from bombprop.chips.buzzer import Buzzer
from bombprop.chips.pixels import Pixels
from bombprop.chips.speaker import BUFFER_MS, VOICES, Speaker
from bombprop.glyphs import MARGIN
from bombprop.slots import SLOTS
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.glyphs import Glyphs

_OUTPUT_BYTES = 4  # for each sample in the buffers of a `PWMAudioOut`
_PIECE_MS = 3
_SPI_HZ = 10_000_000
_FIRST_COLUMN = 2  # of the 132 in the SH1106's RAM that the glass shows
# Off, clock, 64 lines, no offset, line 0, its own supply, both flips, COM pins, contrast,
# pre-charge, VCOMH, 9 V, not inverted, show the RAM.
_SET_UP = (
    b"\xae\xd5\x80\xa8\x3f\xd3\x00\x40\xad\x8b\xa1\xc8\xda\x12\x81\xcf\xd9\x1f\xdb\x40\x33\xa6\xa4"
)


class MacroPad(Parts):
    def __init__(self, glyphs: Glyphs) -> None:
        pins: Any = board
        displayio.release_displays()  # CircuitPython has its terminal on the screen
        oled = SpiOled(pins)
        self.display = SpiDisplay(oled, glyphs)
        self.display.set_up()
        self.pixels = Pixels(pins.NEOPIXEL, 12)
        names = ["key%d" % (key + 1) for key in range(12)]
        lines = [getattr(pins, name.upper()) for name in names] + [pins.BUTTON]
        self.switches = Switches(names + ["turn"], dict(enumerate(lines)))
        self.knob = rotaryio.IncrementalEncoder(pins.ROTA, pins.ROTB)
        self._amplifier = output(pins.SPEAKER_ENABLE, True)
        self.speaker_pin = pins.SPEAKER
        self.buzzer = self._buzzer = SharingBuzzer(pins.SPEAKER, SLOTS)
        self._speaker: SharingSpeaker | None = None

    def open_speaker(self, folder: str, any_clip: str) -> Speaker:
        self._speaker = None
        self._speaker = SharingSpeaker(self._buzzer, folder, any_clip)
        return self._speaker

    def look(self, ticks: int) -> None:
        if self._speaker:
            self._speaker.give_way_if_done(ticks)


class SpiDisplay(Display):
    def send_piece(self) -> bool:
        """Its bus takes no time to speak of, so a piece is as many rows as can be drawn soon."""
        began, sent = supervisor.ticks_ms(), False
        while ms_between(began, supervisor.ticks_ms()) < _PIECE_MS and Display.send_piece(self):
            sent = True
        return sent


class SpiOled:
    """The screen, with the methods of `chips.oled.Oled`. It cannot be read, and cannot come off."""

    address = 0

    def __init__(self, pins: Any) -> None:
        self._spi = busio.SPI(pins.SCK, MOSI=pins.MOSI)
        self._spi.try_lock()  # for good: nothing else shares the bus
        self._spi.configure(baudrate=_SPI_HZ)
        self._is_pixels = output(pins.OLED_DC)
        self._deselected = output(pins.OLED_CS, True)
        self._awake = output(pins.OLED_RESET)
        microcontroller.delay_us(1000)
        self._awake.value = True
        microcontroller.delay_us(1000)
        self._deselected.value = False
        self._place = bytearray(3)

    def set_up(self) -> None:
        self._command(_SET_UP)

    def switch_on(self) -> None:
        self._command(b"\xaf")

    def write(self, line: bytearray, row: int, left: int, right: int) -> None:
        place, column = self._place, left + _FIRST_COLUMN
        place[0], place[1] = 0xB0 | row, column & 0x0F
        place[2] = 0x10 | column >> 4
        self._command(place)
        self._is_pixels.value = True
        self._spi.write(line, start=MARGIN + left, end=MARGIN + right)

    def _command(self, data: bytes | bytearray) -> None:
        self._is_pixels.value = False
        self._spi.write(data)


class SharingBuzzer(Buzzer):
    """Tones and clips come from one pin, so the tones rest while a clip plays."""

    is_connected = False

    def connect(self) -> None:
        super().connect()
        self.is_connected = True

    def take_pin_back(self) -> None:
        self.connect()
        if self._heard >= 0:
            self._play(self._heard)

    def lend_pin(self) -> Any:
        if self.is_connected:
            self.is_connected = False
            self._pwm.deinit()
        return self._pin

    def _play(self, voice: int) -> None:
        self._heard = voice
        if self.is_connected:
            super()._play(voice)


class SharingSpeaker(Speaker):
    """Its output exists only while a clip plays, and needs two large buffers each time.

    A heap in play has no such room to spare, so two blocks of that size keep their place.
    """

    def __init__(self, buzzer: SharingBuzzer, folder: str, any_clip: str) -> None:
        self._buzzer = buzzer
        self._out: Any = None
        self._began_at = [0] * VOICES
        self._busy_ms = [0] * VOICES  # for how long from then each voice needs the output
        self._reserved: Any = None
        try:
            super().__init__(buzzer.lend_pin(), folder, any_clip)
        except (OSError, ValueError, MemoryError):
            self.disconnect()
            raise

    def connect(self) -> None:
        self._out = audiopwmio.PWMAudioOut(self._buzzer.lend_pin())
        self._reserved = None
        self._out.play(self._mixer)

    def disconnect(self) -> None:
        if self._out:
            super().disconnect()
            self._out = None
        if not self._buzzer.is_connected:
            self._buzzer.take_pin_back()

    def play(self, voice: int, clip: str, volume: int) -> int:
        try:
            if not self._out:
                self.connect()
            length_ms = super().play(voice, clip, volume)
        except MemoryError:  # silence is better than a crash, and the next try may find room
            self.disconnect()
            return 0
        self._began_at[voice] = supervisor.ticks_ms()
        self._busy_ms[voice] = length_ms + 3 * BUFFER_MS  # the output's buffers delay the sound
        return length_ms

    def stop(self, voice: int) -> None:
        super().stop(voice)
        self._busy_ms[voice] = 0

    def give_way_if_done(self, ticks: int) -> None:
        if not self._out:
            return
        for voice in range(VOICES):
            if ms_between(self._began_at[voice], ticks) < self._busy_ms[voice]:
                return
        self.close()  # its files too, of which each takes 800 B
        size = self._mixer.sample_rate * BUFFER_MS // 1000 * _OUTPUT_BYTES + _OUTPUT_BYTES
        try:
            self._reserved = bytearray(size), bytearray(size)
        except MemoryError:
            pass
