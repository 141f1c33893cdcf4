"""Gives virtual hardware the pixels and screens that the settings say the real one has."""

from bombprop.builds.case.wiring import setting_for
from bombprop.builds.pad import wiring
from bombprop_host.electronics.case import Case
from bombprop_host.electronics.chips.sh1106 import Sh1106
from bombprop_host.electronics.pad import Pad
from bombprop_host.settings.config import Settings


def fit(prop: Case | Pad, settings: Settings) -> None:
    pixels, screens = settings["pixels"], settings["screens"]
    if isinstance(prop, Case):
        for panel in prop.panels.values():
            if orders := setting_for(panel.slot, panel.kind, pixels):
                last = len(orders) - 1  # which holds for the rest of the chain
                panel.pixel_orders = [orders[min(at, last)] for at in range(len(panel.pixels))]
            if panel.screen and setting_for(panel.slot, panel.kind, screens) == "SH1106":
                panel.fit_screen(Sh1106())
    elif settings["build"] == "breadboard":
        prop.pixel_orders = wiring.pixel_orders(settings)
