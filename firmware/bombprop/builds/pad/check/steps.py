"""What a pad's check asks, in order. Each step is a generator that yields while it waits."""

from __future__ import annotations

from bombprop import segments
from bombprop.builds.pad import pages
from bombprop.builds.pad.check.wires import Wires, label
from bombprop.game.colours import BLUE, GREEN, RED, WHITE
from bombprop.game.face import LARGE, Screen
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any

DEAD_AFTER_MS = 10_000
_SETTLE_MS = 1500  # for the finger that chose the check to come off its key
_BEAT_MS = 400
_COLOURS = (("RED", RED), ("GREEN", GREEN), ("BLUE", BLUE))


class Steps:
    def __init__(self, pad: Any, faults: list[str]) -> None:
        self._pad = pad
        self._parts = pad.parts
        self._wires = Wires(pad)
        self._closed: set[str] = set()
        self._pressed: list[str] = []  # the pins that have closed since the last step
        self._opened: list[str] = []
        self._button = "KNOB" if pad.parts.knob else "TURN"
        self.faults = faults
        self.is_remote = self.is_finished = False
        self.step = ""  # what is wanted of the operator; "done" at the end
        self.asks = False  # for a yes or a no
        self.typed = ""  # that answer, if it came from a PC

    def sense(self) -> bool:
        """Whether anything has moved."""
        was, self._closed = self._closed, self._wires.closed()
        self._pressed, self._opened = sorted(self._closed - was), sorted(was - self._closed)
        return was != self._closed

    def note(self, fault: str) -> None:
        if fault not in self.faults:
            self.faults.append(fault)

    def be_quiet(self) -> None:
        if self._parts.buzzer:
            self._parts.buzzer.silence()

    def run(self) -> Iterator[None]:
        parts, names = self._parts, self._parts.switches.names
        self._light(0)
        self._say("CHECK", "Hands off")
        began = self._pad.ticks_ms()
        while self._since(began) < _SETTLE_MS:
            yield
        stuck = self._survey()
        cues = self._pad.choices.loaded_mission.get("cues", ())
        wanted = [n for n in names if not n.startswith("cue") or int(n[3:]) <= len(cues)]
        wanted = [n for n in wanted if self._wires.can_read(n) and n not in stuck]
        yield from self._try_switches(wanted)
        if parts.knob:
            yield from self._try_knob()
        yield from self._try_outputs()
        self.is_finished = True
        yield from self.sum_up()

    def sum_up(self) -> Iterator[None]:
        self.be_quiet()
        for fault in self._wires.silent_parts():
            self.note(fault)
        self._light(RED if self.faults else GREEN)
        self.step, self.asks = "done", False
        count = len(self.faults)
        for number, fault in enumerate(self.faults or [""]):
            heading = "FAULT %d/%d" % (number + 1, count) if count else "ALL OK"
            self._say(
                heading[:10], fault, "Any key: " + ("next" if number + 1 < count else "leave")
            )
            yield
            while self.is_remote or not self._pressed:
                yield

    def _survey(self) -> list[str]:
        """Notes what is wrong with nobody's help. Gives the switches that cannot be tried."""
        wires, stuck = self._wires, []
        for fault in wires.silent_parts():
            self.note(fault)
        for name in self._parts.switches.names:
            pin, is_lead = wires.pins[name], name.startswith("lead")
            if wires.can_read(name) and (pin in self._closed) != is_lead and name[:3] != "cue":
                stuck.append(name)
                state = "is out, or broken" if is_lead else "is stuck, or shorted to ground"
                self.note("%s on %s %s" % (_capital(label(name)), pin, state))
        for pin in sorted(self._closed):
            if not wires.owner_of(pin):
                self.note("%s is grounded, but [wiring] has no use for it" % pin)
        return stuck

    def _try_switches(self, names: list[str]) -> Iterator[None]:
        """A wrong pin counts only if it comes twice, since a finger may slip."""
        pins, found = self._wires.pins, {}
        for name in names:
            found[name] = yield from self._try(name, "")
            if found[name] and pins[name] not in found[name]:
                found[name] = yield from self._try(name, "Once more. ")
        for name in names:
            said, pin, seen = _capital(label(name)), pins[name], found[name]
            other = self._wires.owner_of(seen[0]) if seen else ""
            if not seen:
                self.note("%s is dead. Check its wires to %s and ground" % (said, pin))
            elif len(seen) > 1:
                self.note("%s are joined. Part their wires" % " and ".join(seen[:2]))
            elif other != name and found.get(other) == [pin]:
                if names.index(name) < names.index(other):
                    swapped = said, label(other), pin, seen[0]
                    self.note("%s and %s are swapped. Exchange the wires on %s and %s" % swapped)
            elif other != name:
                self.note("%s is on %s. Move its wire to %s" % (said, seen[0], pin))

    def _try(self, name: str, opening: str) -> Generator[None, None, list[str]]:
        """Gives the pins that moved; none if nothing did in time."""
        number, is_lead = name.lstrip("abcdefghijklmnopqrstuvwxyz"), name.startswith("lead")
        if is_lead:
            colour = self._parts.leads[int(number) - 1]
            task = "Pull %s, which is %s, and plug it back" % (label(name), colour)
        elif name.startswith("key"):
            row, column = divmod(int(number) - 1, 3)
            place = ("left", "middle", "right")[column]
            task = "Press key %s: row %d, %s" % (number, row + 1, place)
        elif name == "turn" and self._parts.knob:
            task = "Press the knob in"
        else:
            task = ("Close %s, and open it again" if number else "Press %s") % label(name)
        self._instruct("KEYS", opening + task, int(number) if name.startswith("key") else 0)
        began = self._pad.ticks_ms()
        moved: list[str] = []
        while not moved and self._since(began) < DEAD_AFTER_MS:
            yield
            moved = self._opened if is_lead else self._pressed
        self._tone(2000 if moved else 0)
        while moved and (moved[0] in self._closed) != is_lead and self._since(began) < 60_000:
            yield
            self._tone(0)
        return moved

    def _try_knob(self) -> Iterator[None]:
        knob = self._parts.knob
        self._instruct("KNOB", "Turn the knob to the right", 0)
        was, began = knob.position, self._pad.ticks_ms()
        while knob.position >= was and self._since(began) < DEAD_AFTER_MS:
            yield
        if knob.position >= was:
            self.note("The knob does not count to the right")

    def _try_outputs(self) -> Iterator[None]:
        parts = self._parts
        question = "Do all keys turn red, green and blue, as named here?"
        fault = "The lights are wrong. Check their data wire, or set [pixels]"
        yield from self._ask("LIGHTS", question, fault, self._show_colours)
        if not parts.knob:
            question = "Does one light run along the keys in reading order?"
            fault = "The lights are out of order. Chain them as the keys are numbered"
            yield from self._ask("LIGHTS", question, fault, self._chase)
            question = "Does the bar reach both edges, with no stray dots beside it?"
            fault = "The screen is shifted. In [wiring], swap SSD1306 and SH1106"
            yield from self._ask("SCREEN", question, fault, lambda beat: None)
        self._light(0)
        if parts.digits and parts.digits not in parts.silent:
            fault = "The countdown display is wrong. Check its wires"
            yield from self._ask("DIGITS", "Does the countdown show 88:88?", fault, self._eights)
        if parts.buzzer:
            fault = "The buzzer is silent. Check its wires"
            yield from self._ask("BUZZER", "Do you hear two notes?", fault, self._notes)
            self._tone(0)
        try:
            self._pad.open_speaker("events/start")
        except (OSError, ValueError):
            return  # the drive has no sounds
        if self._pad.speaker and not parts.knob:
            fault = "The speaker is silent. Check its amplifier"
            yield from self._ask("SPEAKER", "Do you hear a recording?", fault, self._play)

    def _ask(
        self, heading: str, question: str, fault: str, act: Callable[[int], str | None]
    ) -> Iterator[None]:
        """`act` is called at each beat, and may give another heading."""
        self.step, self.asks, self.typed = question, True, ""
        began, beat = self._pad.ticks_ms(), -1
        while not self.typed:
            if self._since(began) // _BEAT_MS != beat:
                beat = self._since(began) // _BEAT_MS
                self._say(act(beat) or heading, question, "Key: yes  %s: no" % self._button)
            yield
            if self._pressed:
                self.typed = "no" if self._wires.pins["turn"] in self._pressed else "yes"
        if self.typed == "no":
            self.note(fault)

    def _show_colours(self, beat: int) -> str:
        name, colour = _COLOURS[beat // 3 % 3]
        self._light(colour)
        return name

    def _chase(self, beat: int) -> None:
        keys = self._pad.view.keys
        self._parts.pixels.light([WHITE * (key == beat % keys) for key in range(keys)])

    def _eights(self, beat: int) -> None:
        self._parts.digits.show(segments.MINUTES + 8888)

    def _notes(self, beat: int) -> None:
        self._tone((1320, 1760, 0, 0)[beat % 4])

    def _play(self, beat: int) -> None:
        if beat % 8 == 0:
            self._pad.speaker.play(0, "events/start", max(3, self._pad.choices.volume))

    def _tone(self, hz: int) -> None:
        if self._parts.buzzer:
            self._parts.buzzer.sound(0, hz, 100, max(3, self._pad.choices.volume))

    def _light(self, colour: int) -> None:
        self._parts.pixels.light([colour] * self._pad.view.keys)

    def _instruct(self, heading: str, task: str, key: int) -> None:
        self.step, self.asks = task, False
        self._say(heading, task, "Nothing? Wait %d s" % (DEAD_AFTER_MS // 1000), key)

    def _say(self, heading: str, text: str, footer: str = "", key: int = 0) -> None:
        screen = Screen()
        screen.text(0, 0, heading, LARGE)
        screen.paragraph(2, text, 7)
        screen.text(0, 7, footer)
        if key:
            screen.picture(116, 0, pages.PICTURES, key)
        for x in list(range(0, 116, 12)) + [116] if heading == "SCREEN" else ():
            screen.picture(x, 6, pages.PICTURES, pages.PLAIN_WIRE)
        self._parts.display.show(screen)

    def _since(self, ticks: int) -> int:
        return ms_between(ticks, self._pad.ticks_ms())


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
