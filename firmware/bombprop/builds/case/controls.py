"""Reads the buttons and leads of the case's panels, and reports each change."""

from __future__ import annotations

from bombprop.builds.case import wiring
from bombprop.builds.contacts import Contacts
from bombprop.builds.pins import pulled_up
from bombprop.slots import TIMER_SLOT
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.case.station import Station

_STALL_MS = 20  # after a gap this long, a tap may have come and gone
_LEADS_MS = 30  # between two readings of the sockets, and half that if one seems to have changed
_TIMER_BUTTONS = 0b1111  # with the key switch. The timer's other inputs are the room's contacts


class Controls:
    def __init__(self, build: Any, pins: list[Any]) -> None:
        self._build = build
        self.interrupts = [pulled_up(pins[number]) for number in wiring.INTERRUPT_PINS]
        self._polled_at = self._leads_read_at = build.ticks_ms()
        self._leads_wait_ms = 0
        self._next = 0
        self._unsettled = 0  # a bit for each slot with a change that does not count yet
        self._unannounced = 0  # and for each whose interrupt line seems dead
        self._contacts = Contacts()
        self.watch([])

    def watch(self, stations: list[Station]) -> None:
        """Takes those that work. Call it whenever one comes, goes or fails."""
        self._with_buttons = [station for station in stations if station.expander]
        self._with_sockets = [station for station in stations if station.sockets]
        pressable = [station for station in self._with_buttons if station.panel.controls]
        self._by_bus = [[s for s in pressable if wiring.bus_of(s.slot) == b] for b in (0, 1)]

    def poll(self, ticks: int) -> bool:
        """Reads the panels on a bus for as long as its interrupt line is low."""
        stalled = ms_between(self._polled_at, ticks) >= _STALL_MS
        self._polled_at = ticks
        lines = self.interrupts
        anyway, self._unsettled = self._unsettled | self._unannounced, 0
        if lines[0].value and lines[1].value and not anyway:
            return False
        found = False
        for bus in range(2):
            stations, line = self._by_bus[bus], lines[bus]
            for place in range(len(stations)):
                station = stations[place]
                is_announced = not line.value
                if (is_announced or anyway >> station.slot & 1) and self._read(station, stalled):
                    found = True
                    self._unannounced &= ~(is_announced << station.slot)
                    stations.insert(0, stations.pop(place))  # its next edge will be found sooner
        return found

    def poll_next_panel(self, ticks: int) -> bool:
        """Each panel has its turn, so that a dead interrupt line loses no press."""
        stations = self._with_buttons
        if not stations:
            return False
        self._next = (self._next + 1) % len(stations)
        station = stations[self._next]
        line = self.interrupts[wiring.bus_of(station.slot)]
        is_unannounced = line.value and not self._unsettled
        found = self._read(station, True)
        self._unannounced |= (found and is_unannounced) << station.slot
        return found

    def poll_leads(self, ticks: int) -> bool:
        waited_ms = ms_between(self._leads_read_at, ticks)
        if not self._with_sockets or waited_ms < self._leads_wait_ms:
            return False
        self._leads_read_at, self._leads_wait_ms = ticks, _LEADS_MS
        for station in self._with_sockets:
            sockets = station.sockets
            changed = sockets.poll()
            if sockets.is_changing():
                self._leads_wait_ms = _LEADS_MS // 2
            if sockets.faulty:
                station.fault, station.part = "missing", "socket return"
                self._build.regroup()
                self._build.listener.fault_changed(station)
            elif changed:
                self._build.listener.leads_changed(station)
        return True

    def _read(self, station: Station, thorough: bool) -> bool:
        expander, ticks = station.expander, self._build.ticks_ms()
        changed = expander.poll(ticks, thorough)
        unsettled = expander.held_back  # reading it has cleared its interrupt
        if station.slot == TIMER_SLOT:
            contacts = self._contacts
            contacts.closed = station.held & ~_TIMER_BUTTONS
            changed &= _TIMER_BUTTONS
            changed |= contacts.update(expander.closed & ~_TIMER_BUTTONS, ticks)
            unsettled |= contacts.moving
        if unsettled:
            self._unsettled |= 1 << station.slot
        station.held ^= changed
        control = 0
        while changed >> control:
            if changed >> control & 1:
                self._build.listener.edge(station, control, bool(station.held >> control & 1))
            control += 1
        return changed > 0
