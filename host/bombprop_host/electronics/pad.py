"""A MacroPad or a breadboard as it is wired: its switches, knob, pixels, screen and contacts."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

from bombprop.builds import MACROPAD_ID
from bombprop.builds.pad import wiring
from bombprop.chips.mcp23017 import pin_of
from bombprop_host.electronics.bus import Branch, PlainBus
from bombprop_host.electronics.chips.ht16k33 import Ht16k33
from bombprop_host.electronics.chips.mcp23017 import Mcp23017
from bombprop_host.electronics.chips.sh1106 import Sh1106
from bombprop_host.electronics.chips.ssd1306 import Ssd1306, Ssd1309
from bombprop_host.electronics.chips.tm1637 import Tm1637
from bombprop_host.electronics.pad_design import PadDesign
from bombprop_host.electronics.panel import Colour
from bombprop_host.electronics.world import World

DARK = (0, 0, 0)
_SCREENS = {"SSD1306": Ssd1306, "SSD1309": Ssd1309, "SH1106": Sh1106}
_SPI_LINES = ("OLED_CS", "OLED_RESET", "OLED_DC")
# The levels of the knob's A and B through one click to the right. At rest both are open.
_CLOCKWISE = ((True, False), (False, False), (False, True), (True, True))
_KNOB_STEP_US = 2000


class Pad(World):
    """Its switches have the names of `PadDesign.switches`. A lead is a switch that rests closed."""

    def __init__(self, design: PadDesign) -> None:
        super().__init__()
        self.design = design
        self.pin_names = design.gpio
        self.held: set[str] = set()  # by a finger
        self.jammed: set[str] = set()  # closed whatever the finger does
        self.pulled: set[int] = set()  # the real leads that are out, counted from 0
        self.wires: dict[str, str | None] = dict(design.switches)  # where each really goes
        self.pixels: list[Colour] = [DARK] * design.keys
        self.chain = list(range(design.keys))  # the key that each pixel of the chain lights
        self.pixel_orders = ["GRB"]  # in which each takes its colours; the last holds for the rest
        self.on_pixels: list[Callable[[], None]] = []
        self.on_press: list[Callable[[str], None]] = []
        self.screen = _SCREENS[design.wiring["screen"]]()
        self.digits = {"TM1637": Tm1637(), "HT16K33": Ht16k33(), None: None}[design.digits]
        on_chips = filter(None, map(wiring.expander_pin, design.switches.values()))
        self.expanders = {address: Mcp23017() for address, _ in on_chips}
        # What can fall off, or lose its set-up. A `Branch` is powered while it is plugged in.
        self.parts = {f"0x{a:02x}": Branch({a: chip}) for a, chip in self.expanders.items()}
        self.parts["screen"] = Branch({wiring.SCREEN_ADDRESS: self.screen})
        if self.digits:
            on_bus = {wiring.COUNTDOWN_ADDRESS: self.digits} if design.digits == "HT16K33" else {}
            self.parts["digits"] = Branch(on_bus)  # type: ignore[arg-type]
        self.bus = PlainBus(list(self.parts.values()))
        self._grounded: set[int] = set()
        self._knob_free_us = 0
        self._tone = (0, 0)
        self._describe_pins()
        self._settle_all()

    def _describe_pins(self) -> None:
        gpio, table = self.pin_names, self.design.wiring
        self._i2c_lines: dict[int, str] = {}
        self._tm1637_pins: list[int] = []
        self.contacts = {name: gpio[table[name]] for name in ("door", "won", "lost") if table[name]}
        self.inputs = [gpio[pin] for pin in self.design.switches.values() if pin in gpio]
        self.outputs = list(self.contacts.values())
        self.tone_pins = [gpio[table["buzzer"]]] if table["buzzer"] else []
        if self.design.has_knob:
            self.board_id = MACROPAD_ID
            self.inputs += [gpio["ROTA"], gpio["ROTB"]]
            self.outputs += [gpio[name] for name in (*_SPI_LINES, "SPEAKER_ENABLE")]
        else:
            sda, scl = gpio[table["i2c"]["sda"]], gpio[table["i2c"]["scl"]]
            self.i2c = {(sda, scl): self.bus}
            self._i2c_lines = {sda: "sda", scl: "scl"}
            self.inputs += [sda, scl]
        if self.design.digits == "TM1637":
            self._tm1637_pins = [gpio[table["digits"][line]] for line in ("clock", "data")]
            self.outputs += self._tm1637_pins
            self.inputs.append(self._tm1637_pins[1])

    # What hands do

    def press(self, switch: str) -> None:
        if switch not in self.wires:
            raise KeyError(switch)
        self.held.add(switch)
        for listener in self.on_press:
            listener(switch)
        self._move(switch)

    def release(self, switch: str) -> None:
        if switch in self.held:
            self.held.remove(switch)
            self._move(switch)

    def turn(self, clicks: int = 1) -> None:
        """Turns the knob, to the right if `clicks` is positive. Each takes 8 ms."""
        steps = _CLOCKWISE if clicks > 0 else (*_CLOCKWISE[2::-1], _CLOCKWISE[3])
        for levels in steps * abs(clicks):
            self._knob_free_us = max(self._knob_free_us, self.now_us) + _KNOB_STEP_US
            self.schedule(self._knob_free_us - self.now_us, partial(self._set_knob, *levels))

    def pull(self, lead: int) -> None:
        self.pulled.add(lead)
        self._move(f"lead{lead + 1}")

    def plug(self, lead: int) -> None:
        self.pulled.discard(lead)
        self._move(f"lead{lead + 1}")

    # What goes wrong

    def jam(self, switch: str, jammed: bool) -> None:
        was_closed = self._is_closed(switch)
        (self.jammed.add if jammed else self.jammed.discard)(switch)
        if self._is_closed(switch) != was_closed:  # a contact that stays put does not bounce
            self._move(switch)

    def rewire(self, **pins: str | None) -> None:
        """Moves each of these switches' wires to another pin. None leaves it loose."""
        for switch in pins:
            self._ground(self.wires[switch], False)
        self.wires |= pins
        self._settle_all()

    def set_plugged(self, part: str, plugged: bool) -> None:
        """`part` is a key of `parts`. It loses its set-up."""
        self.parts[part].powered = plugged
        self.reset_part(part)

    def reset_part(self, part: str) -> None:
        for chip in [self.digits] if part == "digits" else self.parts[part].chips.values():
            assert chip
            chip.reset()
        self.disturb()

    def set_power(self, powered: bool) -> None:
        self.powered = powered
        self.release_pins()
        self.pixels = [DARK] * len(self.pixels)
        for part in self.parts:
            self.reset_part(part)

    # What is seen

    def picture(self) -> bytes | None:
        return self.screen.picture() if self.parts["screen"].powered else None

    def view(self) -> dict[str, Any]:
        picture = self.picture()
        view = super().view() | {
            "build": self.design.name,
            "keys": [list(colour) for colour in self.pixels],
            "held": sorted(self.held | self.jammed),
            "screen": base64.b64encode(picture).decode() if picture else None,
            "leads": ["" if at in self.pulled else c for at, c in enumerate(self.design.leads)],
        }
        if self.digits:
            view |= {"digits": self.digits.digits(), "colon": self.digits.colon()}
        return view

    # The processor's side

    def level(self, gp: int) -> bool:
        if gp in self._i2c_lines:
            return self._i2c_lines[gp] not in self.bus.stuck() and self.driven.get(gp) is not False
        if gp in self._tm1637_pins:
            assert isinstance(self.digits, Tm1637)
            answers = self.digits.acknowledging and gp == self._tm1637_pins[1]
            return self.driven.get(gp) is not False and not answers
        return bool(self.driven.get(gp)) if gp in self.outputs else gp not in self._grounded

    def drive(self, gp: int, level: bool | None) -> None:
        super().drive(gp, level)
        if gp in self._tm1637_pins and self.parts["digits"].powered:
            assert isinstance(self.digits, Tm1637)
            self.digits.sense(*(self.driven.get(pin) is not False for pin in self._tm1637_pins))
        elif gp == self.pin_names.get("OLED_RESET") and not level:
            self.screen.reset()
        elif gp == self.pin_names.get("SPEAKER_ENABLE"):
            self.sound_tone(*self._tone)

    def spi_write(self, sck: int, mosi: int, data: bytes) -> None:
        gpio = self.pin_names
        if self.design.has_knob and (sck, mosi) == (gpio["SCK"], gpio["MOSI"]):
            select, awake, pixels = (self.driven.get(gpio[name]) for name in _SPI_LINES)
            if select is False and awake:
                self.screen.write((b"\x40" if pixels else b"\x00") + data)  # as I2C would say it

    def show_pixels(self, gp: int, grb: bytes) -> None:
        if gp == self.pin_names[self.design.wiring["pixels"]]:
            self.pixels = list(self.pixels)
            for key, at in zip(self.chain, range(0, len(grb) - 2, 3), strict=False):
                order = self.pixel_orders[min(at // 3, len(self.pixel_orders) - 1)]
                red, green, blue = (grb[at + order.index(colour)] for colour in "RGB")
                self.pixels[key] = red, green, blue
            for listener in self.on_pixels:
                listener()

    def sound_tone(self, hz: int, duty: int) -> None:
        self._tone = hz, duty
        super().sound_tone(hz if self._is_audible() else 0, duty)

    def play_clip(self, wav: bytes | None) -> None:
        super().play_clip(wav if self._is_audible() else None)

    def _is_audible(self) -> bool:
        return not self.design.has_knob or self.level(self.pin_names["SPEAKER_ENABLE"])

    def _is_closed(self, switch: str) -> bool:
        if switch.startswith("lead"):
            return int(switch[4:]) - 1 not in self.pulled
        return switch in self.held or switch in self.jammed

    def _settle_all(self) -> None:
        for switch in self.wires:
            self._ground(self.wires[switch], self._is_closed(switch))

    def _move(self, switch: str) -> None:
        def settle(flipped: bool) -> None:
            self._ground(self.wires[switch], self._is_closed(switch) != flipped)

        self.move_contact(settle, bounces=switch not in self.jammed)

    def _set_knob(self, a: bool, b: bool) -> None:
        self._ground("ROTA", not a)
        self._ground("ROTB", not b)

    def _ground(self, pin: str | None, closed: bool) -> None:
        if pin and (on_chip := wiring.expander_pin(pin)):
            self.expanders[on_chip[0]].ground(pin_of(on_chip[1]), closed)
        elif pin:
            (self._grounded.add if closed else self._grounded.discard)(self.pin_names[pin])
            for listener in self.on_input:
                listener()
        self.disturb()
