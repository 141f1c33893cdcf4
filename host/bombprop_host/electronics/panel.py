"""A panel as it is soldered: its chips, contacts, leads and pixels, from its description."""

import base64
from collections.abc import Callable
from typing import Any

from bombprop import leads
from bombprop.builds.case import wiring
from bombprop.chips.mcp23017 import pin_of
from bombprop.panels import Panel
from bombprop.slots import EDGEWORK_SLOT, TIMER_SLOT
from bombprop_host.electronics.bus import Branch
from bombprop_host.electronics.chips import Chip
from bombprop_host.electronics.chips.ads7830 import Ads7830
from bombprop_host.electronics.chips.ht16k33 import Ht16k33
from bombprop_host.electronics.chips.mcp23017 import Mcp23017
from bombprop_host.electronics.chips.ssd1306 import Ssd1306
from bombprop_host.electronics.world import World

Colour = tuple[int, int, int]
_OHMS = dict(leads.LEADS)


class VirtualPanel(Branch):
    def __init__(self, world: World, slot: int, description: Panel) -> None:
        self._world = world
        self.slot = slot
        self.description = description
        self.kind = description.kind
        self.plugged = True
        self.pins = {name: pin_of(index) for index, name in enumerate(description.controls)}
        self.held: set[str] = set()  # by a finger
        self.jammed: set[str] = set()  # closed whatever the finger does
        self.leads = [leads.EMPTY] * description.sockets
        self.pulled: dict[int, str] = {}
        self.interrupt_wired = True
        has_expander = slot != EDGEWORK_SLOT
        self.lamp_names = ["status", *description.lamps] if has_expander else []
        self.pixels: list[Colour] = [(0, 0, 0)] * len(self.lamp_names)
        self.pixel_orders = ["GRB"] * len(self.pixels)  # the order in which each takes its colours
        self.on_pixels: list[Callable[[], None]] = []
        self.on_press: list[Callable[[str], None]] = []
        self.expander = Mcp23017() if has_expander else None
        self.screen = Ssd1306() if description.screen else None
        self.adc = Ads7830() if description.sockets else None
        self.digits = Ht16k33() if slot == TIMER_SLOT else None
        tag, jumpers = divmod(description.identity, 8)
        fitted: dict[int, Chip | None] = {
            wiring.EXPANDER_ADDRESS + jumpers: self.expander,
            wiring.SCREEN_ADDRESS: self.screen,
            wiring.ADC_ADDRESS: self.adc,
            wiring.COUNTDOWN_ADDRESS: self.digits,
        }
        super().__init__({address: chip for address, chip in fitted.items() if chip})
        if self.expander and tag:
            self.expander.tag_diode = 1 << pin_of(tag - 1)
        if self.adc:
            self.adc.fractions[leads.REFERENCE_CHANNEL] = _fraction(leads.REFERENCE_OHMS)

    def fit_screen(self, controller: Ssd1306) -> None:
        self.screen = self.chips[wiring.SCREEN_ADDRESS] = controller

    def set_power(self, powered: bool) -> None:
        powered = powered and self.plugged
        self.starved = self.plugged and not self._world.adaptor
        if powered != self.powered:
            self.powered = powered
            self.pixels = [(0, 0, 0)] * len(self.pixels)
            for chip in self.chips.values():
                chip.reset()
            self._world.disturb()

    def set_plugged(self, plugged: bool) -> None:
        self.plugged = plugged
        self.set_power(self._world.panels_powered)

    def press(self, control: str) -> None:
        self.held.add(control)
        for listener in self.on_press:
            listener(control)
        self._move_contact(control)

    def release(self, control: str) -> None:
        if control in self.held:
            self.held.remove(control)
            self._move_contact(control)

    def jam(self, control: str, jammed: bool) -> None:
        moves = jammed != (control in self.jammed) and control not in self.held
        (self.jammed.add if jammed else self.jammed.discard)(control)
        if moves:  # a contact that stays put does not bounce
            self._move_contact(control)

    def pull(self, socket: int) -> None:
        lead = self.leads[socket]
        if not lead:
            return
        self.plug(socket, leads.EMPTY)
        self.pulled[socket] = lead
        chatter = self._world.chatter
        if chatter:  # the plug brushes its socket again on the way out
            at = chatter.randint(1000, 150_000)
            self._world.schedule(at, lambda: self._connect(socket, lead))
            at += chatter.randint(1000, 80_000)
            self._world.schedule(at, lambda: self._connect(socket, self.leads[socket]))

    def plug(self, socket: int, lead: str) -> None:
        self.leads[socket] = lead
        self.pulled.pop(socket, None)
        self._connect(socket, lead)

    def show_pixels(self, sent: bytes) -> None:
        if self.powered:
            frame = [
                (
                    sent[at + order.index("R")],
                    sent[at + order.index("G")],
                    sent[at + order.index("B")],
                )
                for at, order in zip(range(0, len(sent) - 2, 3), self.pixel_orders, strict=False)
            ]
            self.pixels = frame + self.pixels[len(frame) :]
            for listener in self.on_pixels:
                listener()

    def picture(self) -> bytes | None:
        return self.screen.picture() if self.screen and self.powered else None

    def view(self) -> dict[str, Any]:
        picture = self.picture()
        view = {
            "slot": self.slot,
            "kind": self.kind,
            "plugged": self.plugged,
            "lamps": {n: list(c) for n, c in zip(self.lamp_names, self.pixels, strict=True)},
            "held": sorted(self.held | self.jammed),
            "screen": base64.b64encode(picture).decode() if picture else None,
        }
        if self.adc:
            view["leads"] = list(self.leads)
        if self.digits:
            view |= {"digits": self.digits.digits(), "colon": self.digits.colon()}
        return view

    def _connect(self, socket: int, lead: str) -> None:
        assert self.adc
        self.adc.fractions[socket] = _fraction(_OHMS[lead]) if lead else 1.0
        self._world.disturb()

    def _move_contact(self, control: str) -> None:
        expander, pin = self.expander, self.pins[control]
        assert expander

        def settle(flipped: bool) -> None:
            expander.ground(pin, (control in self.held or control in self.jammed) != flipped)
            self._world.disturb()

        self._world.move_contact(settle, bounces=control not in self.jammed)


def _fraction(ohms: int) -> float:
    return ohms / (ohms + leads.PULL_UP_OHMS)
