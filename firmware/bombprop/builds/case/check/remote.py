"""The `test` commands, with which a PC drives a check. docs/usb-protocol.md describes them."""

from __future__ import annotations

from bombprop import leads
from bombprop.builds.case import wiring
from bombprop.builds.case.check import survey
from bombprop.builds.case.check.bench import PARTS
from bombprop.builds.case.check.inputs import Inputs
from bombprop.builds.case.check.pins import numbers
from bombprop.game.face import Screen
from bombprop.game.interventions import Refused
from bombprop.slots import EDGEWORK_SLOT, TIMER_SLOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.case.check.bench import Bench
    from bombprop.builds.case.station import Station

_MOST_PRESSES = 32
_SLOT = (0, EDGEWORK_SLOT)
_BYTE = (0, 255)
_SWITCH = (0, 1)


class Driver:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._watched = Inputs(bench)
        self._identities: dict[int, int] = {}
        self._presses: list[tuple[int, int]] = []
        # Each command's action, then the range of each of its arguments.
        self._commands: dict[str, tuple[Any, ...]] = {
            "begin": (self._begin,),
            "survey": (self._survey,),
            "slot": (self._slot, (0, wiring.FRAM_SLOT)),
            "lamps": (self._lamps, _SLOT, (0, 0xFFFFFF), (-1, 255)),
            "segments": (self._segments, _BYTE, _BYTE, _BYTE, _BYTE, _SWITCH),
            "screen": (self._screen, _SLOT, _SWITCH),
            "frame": (self._frame, _SLOT, _SWITCH),
            "tone": (self._tone, (0, 8000)),
            "clip": (self._clip, _SWITCH),
            "leads": (self._leads, _SLOT),
            "inputs": (self._inputs,),
            "faults": (self._faults,),
            "end": (self._end,),
        }

    def turn(self) -> None:
        presses = self._watched.poll()
        if presses:
            self._presses = (self._presses + presses)[:_MOST_PRESSES]

    def answer(self, words: list[str]) -> Any:
        if not words or words[0] not in self._commands:
            raise Refused("try test " + "|".join(sorted(self._commands)))
        limits = self._commands[words[0]][1:]
        try:
            values = [int(word, 16 if word[:2] == "0x" else 10) for word in words[1:]]
        except ValueError:
            values = [0] * 9
        if len(values) != len(limits) or any(not a <= v <= b for v, (a, b) in zip(values, limits)):
            wanted = ", ".join(["%d to %d" % limit for limit in limits]) or "no argument"
            raise Refused("%s takes %s" % (words[0], wanted))
        return self._commands[words[0]][0](*values)

    def _begin(self) -> dict[str, Any]:
        slots = self._bench.choices.settings.get("slots", {})
        cues = self._bench.choices.loaded_mission.get("cues", ())
        return {"slots": sorted(slots.items()), "cues": cues, "problems": self._bench.standing}

    def _survey(self) -> dict[str, Any]:
        bench = self._bench
        buses, self._identities = survey.run(bench)
        self._watched = Inputs(bench)
        for station in bench.having("strip"):
            bench.lamps(station, 0)
        for station in bench.having("screen"):
            screen = Screen()
            screen.paragraph(0, "Slot %d: %s" % (station.slot, station.panel.kind))
            bench.show(station, screen)
        return {"buses": buses, "clip": bench.clip}

    def _slot(self, slot: int) -> dict[str, Any]:
        bench = self._bench
        facts: dict[str, Any] = {"identity": self._identities.get(slot)}
        facts["found"] = bench.found.get(slot, [])
        station = None if slot == wiring.FRAM_SLOT else bench.rack.surfaces[slot]
        if station:
            panel = station.panel
            facts.update({"kind": panel.kind, "controls": panel.controls, "lamps": panel.lamps})
            facts["sockets"] = panel.sockets
            facts["testable"] = [part for part in PARTS if bench.has(slot, part)]
            facts["pixel_orders"] = station.pixels.orders() if station.pixels else []
            if station.screen:
                facts["controller"] = "SH1106" if station.screen.chip.first_column else "SSD1306"
        return facts

    def _lamps(self, slot: int, colour: int, only: int) -> None:
        self._bench.lamps(self._station(slot, "strip"), colour, only)

    def _segments(self, *values: int) -> None:
        self._station(TIMER_SLOT, "digits")
        self._bench.segments(bytes(values[:4]), bool(values[4]))

    def _screen(self, slot: int, on: int) -> None:
        self._bench.pattern(self._station(slot, "screen"), bool(on))

    def _frame(self, slot: int, as_sh1106: int) -> None:
        self._bench.frame(self._station(slot, "screen"), 2 * as_sh1106)

    def _tone(self, hz: int) -> None:
        self._bench.tone(hz and max(hz, 50))

    def _clip(self, on: int) -> None:
        if not self._bench.clip:
            raise Refused("this case has no use for a speaker")
        self._bench.play(bool(on))

    def _leads(self, slot: int) -> list[int]:
        station = self._station(slot, "sockets")
        channels = list(range(station.panel.sockets)) + [leads.REFERENCE_CHANNEL]
        return [self._bench.counts(station, channel) for channel in channels]

    def _inputs(self) -> dict[str, Any]:
        presses, self._presses = self._presses, []
        facts = {"presses": presses}
        for key, masks in (("held", self._watched.held), ("stuck", self._watched.stuck)):
            facts[key] = [(slot, n) for slot in sorted(masks) for n in numbers(masks[slot])]
        return facts

    def _faults(self) -> list[Any]:
        return self._bench.faults

    def _end(self) -> None:
        self._bench.over = True

    def _station(self, slot: int, part: str) -> Station:
        station = self._bench.rack.surfaces[slot]
        if not (station and self._bench.has(slot, part)):
            raise Refused("the survey found no %s in slot %d" % (part, slot))
        return station
