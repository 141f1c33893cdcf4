"""The pad as a build: it ties the hardware (`Parts`) to the `View` and the `Keys`."""

from __future__ import annotations

import board

from bombprop import memory, segments
from bombprop.builds import MACROPAD_ID
from bombprop.builds.build import Build
from bombprop.builds.pad import pages
from bombprop.builds.pad.keys import Keys
from bombprop.builds.pad.view import View
from bombprop.problems import Problem, general, words
from bombprop.slots import EDGEWORK_SLOT, SMALL_BOARD_MODULES, TIMER_SLOT
from bombprop.task import Task, ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Check
    from bombprop.builds.pad.parts import Parts
    from bombprop.choices import Choices
    from bombprop.game.game import Game
    from bombprop.panels import Panel
    from bombprop.problems import Problems

_LOOK_MS = 20
_HUNDREDTHS_MS = 50  # nobody can read them faster, and each showing takes time from the presses


class Pad(Build):
    most_modules = SMALL_BOARD_MODULES

    long_wires: Any = None

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        is_macropad = getattr(board, "board_id", "") == MACROPAD_ID
        self.name = "macropad" if is_macropad else "breadboard"
        if is_macropad:
            from bombprop.builds.pad.macropad import MacroPad

            parts: Parts = MacroPad(self.glyphs)
        else:
            from bombprop.builds.pad.assembly import assemble

            parts = assemble(
                choices.hardware["wiring"], choices.drive, self.glyphs, self.ticks_ms()
            )
        self.parts, self.wiring = parts, choices.hardware["wiring"]
        self.buzzer, self.has_speaker = parts.buzzer, bool(parts.speaker_pin)
        self.view = view = View(parts.display, parts.pixels, is_macropad)
        view.choose_leads = self._choose_leads
        self._keys = Keys(self, view, is_macropad)
        self.surfaces[TIMER_SLOT], self.surfaces[EDGEWORK_SLOT] = view.timer, view.edgework
        names = parts.switches.names
        self._buttons = len([name for name in names if name[:3] not in ("cue", "lea")])
        if self._buttons < len(names):
            from bombprop.builds.pad.long_wires import LongWires

            self.long_wires = LongWires(self, parts, view, self._buttons)
        self.knob_at = 0
        self._reading, self._read_at = -1, 0
        self._trouble = 0  # a summary of what was last found wrong
        memory.unload()  # the code that fitted the parts

    # Dealing

    def discover(self, is_reset: bool) -> list[Problem]:
        from bombprop.builds.pad import hosting

        found = hosting.prepare(self)
        self._keys.start_afresh(self.parts.switches.closed, self.ticks_ms())
        self._note_faults()
        return found

    def offer(self, out_of_play: set[int]) -> dict[int, Panel]:
        from bombprop.builds.pad import hosting

        return hosting.panels(self.view.keys)

    def number_slots(self, placed: list[tuple[int, str]]) -> list[tuple[int, str]]:
        return [(side + 1, placed[side][1]) for side in range(len(placed))]

    def host(self, setup: dict[str, Any]) -> None:
        from bombprop.builds.pad import hosting

        setup["pad"] = True
        hosting.make_sides(self, setup)

    def open_speaker(self, any_clip: str) -> None:
        folder = self.choices.drive + "/clips"
        self.speaker = self.speaker or self.parts.open_speaker(folder, any_clip)

    def follow(self, game: Game | None) -> None:
        self._reading = -1
        if game:
            from bombprop.builds.pad import following

            following.follow(self.view, game, following.words(self.choices.drive, game.setup))
        else:
            self.view.follow(None, "")

    def _choose_leads(self, side: Any, layout: list[str], puzzle: Any) -> list[str]:
        from bombprop.builds.pad import following

        return following.choose_leads(self, side, layout, puzzle)

    # Playing

    def poll(self, ticks: int) -> bool:
        parts = self.parts
        changed = parts.switches.poll(ticks)
        if parts.knob and parts.knob.position != self.knob_at:
            was, self.knob_at = self.knob_at, parts.knob.position
            if not self.view.shifted:  # a knob that is held in may slip by a click
                self._keys.turn(was - self.knob_at)
            return True
        return changed

    def switch_moved(self, number: int, closed: bool, ticks: int) -> None:
        if number < self.view.keys:
            self._keys.key(number, closed, ticks)
        elif number == self.view.keys:
            self._keys.turn_button(closed, ticks)
        elif number < self._buttons:
            self._keys.start_button(closed, ticks)

    def poll_leads(self, ticks: int) -> bool:
        return bool(self.long_wires) and self.long_wires.poll(ticks)

    def tasks(self) -> list[Task]:
        return [Task(self._look, 100, _LOOK_MS), Task(self._send_piece, 30)]

    def _look(self, ticks: int) -> bool:
        self.parts.look(ticks)
        self._keys.keep_time(ticks)
        self.view.keep_up()
        self._report_faults()
        return False

    def _send_piece(self, ticks: int) -> bool:
        """The pad changes its screen by itself too, as for the countdown."""
        return self.parts.display not in self.parts.silent and self.parts.display.send_piece()

    def recover(self, error: OSError) -> None:
        self.parts.recover(error)
        self._report_faults()

    def _report_faults(self) -> None:
        if self._sum_up_trouble() != self._trouble:
            had_outage = self.view.timer.fault
            self._note_faults()
            if self.view.timer.fault:  # play goes on without the digits, and so does a hold
                self._keys.forget()
            elif had_outage:
                self._keys.doubt_held_keys(self.ticks_ms())
            self.listener.fault_changed(self.view.timer)

    def _sum_up_trouble(self) -> int:
        return len(self.parts.silent) + 16 * self.parts.bus_is_low + 32 * self._keys.turn_is_stuck

    def _note_faults(self) -> None:
        """No game can be played without the screen and the keys, as with the case's timer."""
        parts, timer = self.parts, self.view.timer
        self._trouble = self._sum_up_trouble()
        needed = [chip.name for chip in parts.silent if chip is not parts.digits]
        timer.fault = ("bus" if parts.bus_is_low else "missing") if needed else ""
        timer.part = needed[0] if needed else ""
        if self.long_wires:
            self.long_wires.take_as_they_are()

    def problems(self) -> list[Problem]:
        found = []
        if self.parts.digits in self.parts.silent:
            code = "pad_silent", self.parts.digits.name
            found.append(general("missing", "countdown_display", code, False))
        if self._keys.turn_is_stuck:
            code = "pad_stuck", "The knob" if self.parts.knob else "TURN"
            found.append(Problem(TIMER_SLOT, "stuck", "turn", words(code), True, True, code))
        return found

    def show_countdown(self, reading: int) -> bool:
        if reading == self._reading:
            return False
        ticks, digits = self.ticks_ms(), self.parts.digits
        in_hundredths = reading // segments.STYLE * segments.STYLE == segments.HUNDREDTHS
        is_soon = ms_between(self._read_at, ticks) < _HUNDREDTHS_MS
        if in_hundredths and is_soon and reading // 100 == self._reading // 100:
            return False
        if digits and digits not in self.parts.silent:
            digits.show(reading)
        elif digits:
            digits.reading = reading
        self._reading, self._read_at = reading, ticks
        self.view.show_countdown(pages.countdown_text(reading))
        return True

    def set_contacts(self, door: bool, won: bool, lost: bool) -> None:
        for line, closed in zip(self.parts.contacts, (door, won, lost)):
            if line:
                line.value = closed

    def darken(self, dark: bool) -> None:
        self.view.is_dark = dark
        self.view.light(self.view.side)

    def open_check(self, problems: Problems, has_fram: bool) -> Check:
        from bombprop.builds.pad.check.session import Session

        return Session(self, problems)
