"""Finds out which panel is in which slot of the case."""

from __future__ import annotations

from bombprop import catalogue, memory, problems
from bombprop.builds.case import wiring
from bombprop.builds.case.identity import read_identity
from bombprop.slots import EDGEWORK_SLOT, SLOTS, TIMER_SLOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.case.backplane import Backplane
    from bombprop.builds.case.rack import Rack
    from bombprop.panels import Panel
    from bombprop.problems import Problem

_FIXED = {TIMER_SLOT: "timer", EDGEWORK_SLOT: "edgework"}
_POWER_OFF_US = 200_000
_POWER_ON_US = 100_000


def discover(rack: Rack, may_cycle_power: bool) -> list[Problem]:
    """Fills `rack.surfaces`. A panel that was there before and is silent now stays, as a fault."""
    backplane = rack.backplane
    if may_cycle_power and [s for s in rack.surfaces[:EDGEWORK_SLOT] if s and s.fault]:
        _cycle_power(rack)
    found = []
    by_identity: dict[int, Panel] = {}
    for slot in range(SLOTS):
        named = _FIXED.get(slot) or rack.choices.settings.get("slots", {}).get(slot)
        station = rack.surfaces[slot]
        if station and not station.fault and named in (None, station.panel.kind):
            continue
        rack.watchdog.feed()
        free = backplane.is_free(slot)
        address = _find_expander(backplane, slot) if free and slot != EDGEWORK_SLOT else 0
        if named and named != "off":
            _install(rack, slot, catalogue.panel(named), address)
        elif address:
            by_identity = by_identity or {
                panel.identity: panel for panel in map(catalogue.panel, catalogue.module_panels())
            }
            try:
                identity = read_identity(backplane, slot, address)
            except OSError as error:
                backplane.recover(error)
                continue
            if identity in by_identity:
                _install(rack, slot, by_identity[identity], address)
            else:
                code = ("unknown_panel", slot, identity)
                found.append(problems.general("unknown", str(slot), code, False))
        elif not free and not station:
            found.append(problems.general("bus", str(slot), ("slot_holds_bus", slot), False))
    _apply_settings(rack)
    return found


def expect_panels(rack: Rack, setup: dict[str, Any]) -> None:
    """A panel of a resumed game that is silent now gets a station all the same, as a fault."""
    guests = [slot for sharers in setup.get("shared", ()) for slot in sharers[1:]]
    for slot, _, kind, _ in setup["modules"]:
        station = rack.surfaces[slot]
        if slot in guests or (station and station.panel.kind == kind):
            continue
        if station:
            raise ValueError("the panels have changed")
        _install(rack, slot, catalogue.panel(kind))
        _apply_settings(rack)


def _find_expander(backplane: Backplane, slot: int) -> int:
    """Its address, or 0."""
    for address in range(wiring.EXPANDER_ADDRESS, wiring.EXPANDER_ADDRESS + 8):
        if backplane.answers(slot, address, 2):
            return address
    return 0


def _install(rack: Rack, slot: int, panel: Panel, address: int = 0) -> None:
    station = rack.surfaces[slot]
    known = station.expander.address if station and station.expander else 0
    if not station or station.panel.kind != panel.kind or address not in (0, known):
        memory.collect()
        station = rack.fit(slot, panel, address or wiring.EXPANDER_ADDRESS + panel.identity % 8)
    station.connect()


def _apply_settings(rack: Rack) -> None:
    """Sets the brightness, and tells the drivers which types of pixel and screen are fitted."""
    settings = rack.choices.settings
    stations = [station for station in rack.surfaces if station]
    count = sum([len(station.pixels.colours) for station in stations if station.pixels])
    for station in stations:
        slot, kind = station.slot, station.panel.kind
        if station.pixels:
            brightness = wiring.brightness(settings.get("brightness", 50), count)
            orders = wiring.setting_for(slot, kind, settings.get("pixels"))
            station.pixels.configure(brightness, orders)
        column = 2 if wiring.setting_for(slot, kind, settings.get("screens")) == "SH1106" else 0
        if station.screen and station.screen.chip.first_column != column:
            station.screen.chip.first_column = column
            station.connect()  # which has the whole screen painted afresh
    rack.regroup()


def _cycle_power(rack: Rack) -> None:
    """Some latched-up chips come back no other way. Only on a reset, and never during a game."""
    rack.backplane.restart()  # an open channel's pull-ups would keep its panel alive
    rack.panels_off.value = True
    rack.delay_us(_POWER_OFF_US)
    rack.panels_off.value = False
    rack.delay_us(_POWER_ON_US)
    for station in rack.surfaces:
        if station:
            station.fault = "missing"
