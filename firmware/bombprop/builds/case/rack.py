"""The case's hardware: the Pico's own pins, the backplane, and the station in each slot."""

from __future__ import annotations

import board
import microcontroller

from bombprop.builds.build import Build
from bombprop.builds.case import wiring
from bombprop.builds.case.backplane import Backplane
from bombprop.builds.case.controls import Controls
from bombprop.builds.case.station import Station
from bombprop.builds.case.storage import Storage
from bombprop.builds.pins import output
from bombprop.chips.buzzer import Buzzer
from bombprop.chips.speaker import Speaker
from bombprop.slots import SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.choices import Choices
    from bombprop.panels import Panel


class Rack(Build):
    surfaces: list[Station | None]  # type: ignore[assignment]
    buzzer: Buzzer

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        self.pins: list[Any] = [getattr(board, "GP%d" % number, None) for number in range(29)]
        pins = self.pins
        self._door = output(pins[wiring.DOOR_PIN])
        self._won = output(pins[wiring.WON_PIN])
        self._lost = output(pins[wiring.LOST_PIN])
        self.panels_off = output(pins[wiring.PANEL_POWER_OFF_PIN])
        self.led = output(getattr(board, "LED"))  # noqa: B009 (the stubs list no board's pins)
        self.delay_us = microcontroller.delay_us
        self.backplane = Backplane(pins)
        self.buzzer = Buzzer(pins[wiring.BUZZER_PIN], SLOTS)
        self.fram = Storage(self.backplane)
        self.controls = Controls(self, pins)
        self.poll = self.controls.poll  # type: ignore[method-assign]
        self.poll_leads = self.controls.poll_leads  # type: ignore[method-assign]
        self._working = 0  # a bit for each slot whose station had no fault, when last looked at

    def fit(self, slot: int, panel: Panel, address: int) -> Station:
        """Makes the station of a slot, in place of any other."""
        old, pin = self.surfaces[slot], self.pins[wiring.FIRST_PIXEL_PIN + slot]
        if old and old.pixels:
            old.pixels.close()
        station = self.surfaces[slot] = Station(
            self.backplane, self.glyphs, slot, panel, address, pin
        )
        return station

    def open_speaker(self, any_clip: str) -> None:
        folder = self.choices.drive + "/clips"
        self.speaker = self.speaker or Speaker(self.pins[wiring.SPEAKER_PIN], folder, any_clip)

    def set_contacts(self, door: bool, won: bool, lost: bool) -> None:
        self._door.value = door
        self._won.value = won
        self._lost.value = lost

    def heartbeat(self) -> None:
        self.watchdog.feed()
        self.led.value = not self.led.value

    def regroup(self) -> None:
        """Has the working stations polled, and no others."""
        working = [station for station in self.surfaces if station and not station.fault]
        self._working = sum([1 << station.slot for station in working])
        self.controls.watch(working)
