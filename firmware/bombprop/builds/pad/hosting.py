"""A pad's share of dealing a bomb, up to the making of its sides. It is loaded only for that."""

from __future__ import annotations

from array import array

from bombprop import catalogue
from bombprop.builds.pad import keymaps, wiring
from bombprop.builds.pad.side import Side
from bombprop.builds.pad.switches import ignore
from bombprop.problems import general
from bombprop.slots import MODULE_SLOTS, SLOTS, SMALL_BOARD_MODULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.pad.view import View
    from bombprop.panels import Panel
    from bombprop.problems import Problem


def prepare(pad: Any) -> list[Problem]:
    """Clears the last bomb's sides away, applies the settings, and lists mistakes in them."""
    settings, parts = pad.choices.settings, pad.parts
    make_sides(pad, {"modules": []})
    _listen(pad)
    if hasattr(parts.pixels, "configure"):
        orders = None if parts.knob else wiring.pixel_orders(settings)
        parts.pixels.configure(wiring.brightness(settings.get("brightness", 50)), orders)
    if not parts.knob and pad.choices.hardware["wiring"] != pad.wiring:
        return [general("wiring", "", ("pad_rewired",))]  # its pins are claimed once
    pad.wiring = pad.choices.hardware["wiring"]  # so that the heap holds it once
    return [general("settings", str(at), ("settings", at, text)) for at, text in parts.mistakes]


def _listen(pad: Any) -> None:
    """Drops what was pressed while no one was reading, and takes each switch from now on."""
    parts = pad.parts
    pad.view.redraw = pad.listener.redraw
    parts.switches.on_change = ignore
    try:
        parts.switches.poll(pad.ticks_ms())
    except OSError as error:
        parts.recover(error)
    parts.switches.on_change = pad.switch_moved
    pad.knob_at = parts.knob.position if parts.knob else 0


def panels(keys: int) -> dict[int, Panel]:
    """Any side can be any kind of panel, so each is offered once for each side."""
    kinds = [catalogue.panel(kind) for kind in catalogue.module_panels()]
    fitting = [panel for panel in kinds if keymaps.names_on_keys(panel, keys)]
    return dict(enumerate(fitting * SMALL_BOARD_MODULES, SLOTS))


def make_sides(pad: Any, setup: dict[str, Any]) -> None:
    view = pad.view
    pad.surfaces[1 : MODULE_SLOTS + 1] = [None] * MODULE_SLOTS
    view.sides = [Side(view, module[0], catalogue.panel(module[2])) for module in setup["modules"]]
    for side in view.sides:
        pad.surfaces[side.slot] = side
    map_keys(view)


def map_keys(view: View) -> None:
    for side in [view.timer, view.edgework, view.overview] + view.sides:
        keymap = keymaps.KeyMap(side.panel, view.keys)
        side.key_controls, side.key_lamps = array("b", keymap.controls), array("b", keymap.lamps)
