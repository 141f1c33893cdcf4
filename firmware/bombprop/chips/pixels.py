"""A chain of NeoPixels, which is sent only when a colour has changed.

Adafruit's library takes 2 KB more of an RP2040's heap, and has one order of colours for a chain.
"""

from __future__ import annotations

import digitalio
from neopixel_write import neopixel_write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_USUAL_ORDER = "GRB"
_SCALE_BITS = 20


class Pixels:
    def __init__(self, pin: Pin, count: int) -> None:
        self._line = digitalio.DigitalInOut(pin)
        self._line.switch_to_output()
        self._bytes = bytearray(3 * count)
        self._shifts = b""  # for each of those: how far right a colour is shifted to give it
        self._scale = 0  # the brightness as a whole number, which multiplies faster
        self.colours = [0] * count
        self.configure(1.0, None)

    def configure(self, brightness: float, orders: list[str] | None) -> None:
        """`orders` has "RGB" or the like for each pixel. The last goes for all that follow."""
        orders = orders or [_USUAL_ORDER]
        pixels = range(len(self.colours))
        letters = "".join([orders[min(pixel, len(orders) - 1)] for pixel in pixels])
        self._shifts = bytes([8 * "BGR".index(letter) for letter in letters])
        self._scale = int(brightness * (1 << _SCALE_BITS)) + 1
        for pixel in pixels:
            self.set(pixel, self.colours[pixel])

    def orders(self) -> list[str]:
        letters = "".join(["BGR"[shift // 8] for shift in self._shifts])
        return [letters[at : at + 3] for at in range(0, len(letters), 3)]

    def light(self, colours: list[int]) -> bool:
        """Whether anything had to be sent. Pixels beyond the end of `colours` stay as they are."""
        sent, changed = self.colours, False
        for index in range(min(len(sent), len(colours))):
            if colours[index] != sent[index]:
                self.set(index, colours[index])
                changed = True
        if changed:
            self.show()
        return changed

    def set(self, index: int, colour: int) -> None:
        """It takes effect at the next `show`."""
        self.colours[index] = colour
        for at in range(3 * index, 3 * index + 3):
            self._bytes[at] = (colour >> self._shifts[at] & 255) * self._scale >> _SCALE_BITS

    def show(self) -> None:
        neopixel_write(self._line, self._bytes)

    def close(self) -> None:
        self.light([0] * len(self.colours))
        self._line.deinit()
