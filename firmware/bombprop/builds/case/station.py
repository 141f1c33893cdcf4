"""One panel in its slot of the case, with the chips that its description calls for."""

from __future__ import annotations

from bombprop.builds.case import wiring
from bombprop.builds.case.backplane import Channel
from bombprop.builds.display import Display
from bombprop.builds.surface import Surface
from bombprop.chips.ht16k33 import Ht16k33
from bombprop.chips.mcp23017 import Expander
from bombprop.chips.oled import Oled
from bombprop.chips.pixels import Pixels
from bombprop.game.looks import HEARD
from bombprop.slots import EDGEWORK_SLOT, TIMER_SLOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.case.backplane import Backplane
    from bombprop.game.face import Face
    from bombprop.glyphs import Glyphs
    from bombprop.panels import Panel


class Station(Surface):
    # Each is None on a panel that lacks it, like `screen`.
    expander: Any = None
    pixels: Any = None
    sockets: Any = None
    digits: Any = None

    def __init__(
        self, backplane: Backplane, glyphs: Glyphs, slot: int, panel: Panel, address: int, pin: Any
    ) -> None:
        super().__init__(slot, panel)
        self._backplane = backplane
        i2c = Channel(backplane, slot)
        if slot != EDGEWORK_SLOT:
            self.expander = Expander(i2c, address, len(panel.controls))
            self.pixels = Pixels(pin, len(panel.lamps) + 1)
        if panel.screen:
            self.screen = Display(Oled(i2c, wiring.SCREEN_ADDRESS), glyphs)
        if panel.sockets:
            from bombprop.builds.case.sockets import Sockets

            self.sockets = Sockets(i2c, wiring.ADC_ADDRESS, self.leads)
        if slot == TIMER_SLOT:
            self.digits = Ht16k33(i2c, wiring.COUNTDOWN_ADDRESS)
        self.fault, self.part = "missing", "panel"

    @property
    def chips(self) -> list[Any]:
        return [chip for chip in (self.expander, self.screen, self.sockets, self.digits) if chip]

    def show(self, face: Face) -> bool:
        return self.pixels is not None and self.pixels.light(face.pixels)

    def show_heard(self, control: int) -> None:
        pixels = self.pixels
        pixels.set(0, pixels.colours[0] | HEARD)
        pixels.show()

    def check(self) -> bool:
        """Whether every chip answers. If not, `fault` and `part` say what is wrong."""
        silent = [c.name for c in self.chips if not self._backplane.answers(self.slot, c.address)]
        if self._backplane.jammed >> self.slot & 1:
            self.fault, self.part = "bus", "panel"
        elif silent:
            self.fault = "missing"
            self.part = "panel" if len(silent) == len(self.chips) else silent[0]
        else:
            return True
        return False

    def connect(self) -> None:
        """Sets every chip up, or leaves the reason in `fault`."""
        if self.fault == "bus" and not self._backplane.is_free(self.slot) or not self.check():
            return
        try:
            for chip in self.chips:
                chip.set_up()
        except OSError as error:
            self._backplane.recover(error)
            return
        self.fault = self.part = ""
        if self.sockets and self.sockets.faulty:
            self.fault, self.part = "missing", "socket return"
        self.leads_in_doubt = True
        self.stuck = 0
        if self.expander:
            self.held = self.expander.held
            self.pixels.show()
