"""A whole prop on the bench: virtual hardware, a drive, a processor and an operator's hands."""

import json
import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from bombprop import catalogue
from bombprop.builds.case import wiring
from bombprop.builds.pad import wiring as pad_wiring
from bombprop.builds.pad.keymaps import KeyMap
from bombprop.game.chance import LAYOUT_STREAM, Random
from bombprop.game.face import LARGE
from bombprop.slots import TIMER_SLOT
from bombprop_host.clips import library
from bombprop_host.clips.needs import needs_of
from bombprop_host.common.errors import UserError
from bombprop_host.drive import rules, screen_words, tree
from bombprop_host.drive.board import MACROPAD, PICO, Board, Model
from bombprop_host.electronics.case import Case, PowerCut
from bombprop_host.electronics.pad import Pad
from bombprop_host.electronics.pad_design import design_of
from bombprop_host.electronics.panel import VirtualPanel
from bombprop_host.electronics.world import World
from bombprop_host.modules.editions import editions_in
from bombprop_host.recordings.recording import Recording
from bombprop_host.scripts.pad_sight import PadSight
from bombprop_host.scripts.sight import Sight, countdown_text
from bombprop_host.settings.config import FILE_NAME, Config
from bombprop_host.virtual import parts
from bombprop_host.virtual.in_process import InProcess, Processor

MakeProcessor = Callable[[World, Path], Processor]
TAP_MS = 60
_STEP_MS = 20
_BOOT_MS = 60_000
_PROMPT_US = 300_000


class PropRefused(UserError):
    """The prop did not do what its operator asked."""


class Rig:
    """It starts with the power on and no leads plugged in. Times are virtual."""

    def __init__(
        self,
        config: Config,
        panels: dict[int, str],
        processor: MakeProcessor = InProcess,
        fram: bool = True,
        board: Model | None = None,
    ) -> None:
        """The drive is filled as `flash` would fill that `board`'s. A pad needs no `panels`."""
        self.config = config
        self.design = design_of(config.settings)  # None for the case
        self.case: Any = Pad(self.design) if self.design else Case(panels, fram)
        parts.fit(self.case, config.settings)
        board = board or (MACROPAD if config.settings["build"] == "macropad" else PICO)
        self._folder = tempfile.TemporaryDirectory(prefix="bombprop-", ignore_cleanup_errors=True)
        self.drive = Path(self._folder.name)
        if processor is InProcess:  # it imports the installed firmware
            sounds = library.for_drive(config.folder / "sounds", needs_of(config.settings))
            files = {FILE_NAME: config.data} | sounds.files
            files |= screen_words.files(config.folder)
            files |= rules.edition_files(editions_in(config.settings)[1:], {})
        else:
            files = tree.build(config, Board(board))
        tree.write_tree(files, self.drive)
        self.processor = processor(self.case, self.drive)
        self.processor.start()
        self.journal: list[str] = []  # what the board has sent since `watch`
        self._replies: list[str] | None = None  # None while something else has the USB port
        self._half_line = b""
        pixels = sum(len(panel.pixels) for panel in self._panels())
        self.brightness = wiring.brightness(config.settings["brightness"], max(1, pixels))
        if self.design:
            self.brightness = pad_wiring.brightness(config.settings["brightness"])
        seed = config.in_play["seed"]
        self._layout_seed = random.getrandbits(28) if seed is None else seed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.processor.stop()
        self._folder.cleanup()

    def run_until(self, us: int) -> None:
        try:
            if self.case.powered:
                self.processor.run_until(us)
        except PowerCut:
            self.power_off()
        self.case.advance_to(us)
        if self._replies is not None and self.case.usb.from_board:
            self._read_usb(self._replies)

    def wait(self, ms: float) -> None:
        end = self.case.now_us + int(ms * 1000)
        while self.case.now_us < end:
            self.run_until(min(end, self.case.now_us + 5 * _STEP_MS * 1000))

    def wait_until(self, condition: Callable[[], object], timeout_ms: int = 20_000) -> bool:
        end = self.case.now_us + timeout_ms * 1000
        while not condition():
            if self.case.now_us >= end:
                return False
            self.wait(_STEP_MS)
        return True

    def power_off(self) -> None:
        self.case.set_power(False)
        self.processor.stop()
        self.case.usb.to_board.clear()
        self.case.usb.from_board.clear()
        self._half_line = b""

    def power_on(self) -> None:
        self.case.set_power(True)
        self.processor.start()

    def tap(self, slot: int, control: str) -> None:
        """On a pad, only the timer's buttons have names. For the rest there is `tap_switch`."""
        if self.design:
            timer = catalogue.panel("timer")
            key = KeyMap(timer, self.design.keys).key_of(timer.controls.index(control))
            self.tap_switch(f"key{key + 1}")
        else:
            self._tap(self.case.panels[slot], control)

    def tap_switch(self, switch: str) -> None:
        """A pad's "key1" to "key12", "turn" or "start"."""
        self._tap(self.case, switch)

    def turn(self, clicks: int = 1) -> None:
        """Turns a pad's knob, or taps its TURN so many times."""
        assert self.design
        if self.design.has_knob:
            self.case.turn(clicks)
            self.wait(2 * TAP_MS)
        for _ in range(0 if self.design.has_knob else clicks):
            self.tap_switch("turn")

    def _tap(self, holder: Pad | VirtualPanel, control: str) -> None:
        holder.press(control)
        self.wait(TAP_MS)
        holder.release(control)
        self.wait(TAP_MS)

    def sight(self, slot: int) -> Sight:
        """Of a pad, whichever side is in view."""
        return self.pad_sight() if self.design else Sight(self.case.panels[slot], self.brightness)

    def pad_sight(self) -> PadSight:
        return PadSight(self.case, self.brightness)

    def countdown(self) -> str:
        if self.design:
            return self.pad_sight().countdown()
        return countdown_text(self.case.panels[TIMER_SLOT])

    def setup(self) -> dict[str, Any]:
        """That of the bomb that is dealt, as a PC that watches is told it."""
        if not self.journal:
            self.ask("watch")
        self.ask("status")  # its reply follows the journal's opening
        return Recording(self.journal).setup

    def heading(self) -> str:
        """What the timer's screen says in large letters: SET-UP, READY, PAUSED and so on."""
        return self.sight(TIMER_SLOT).read(0, LARGE)

    def message(self) -> str:
        return self.sight(TIMER_SLOT).text(2)

    def status(self) -> dict[str, Any]:
        """The reply to `status`, after any deal. In this process it leaves the USB port alone."""
        processor = self.processor
        if not isinstance(processor, InProcess):
            lent, was_open = self._replies is None, self.case.usb.connected
            status: dict[str, Any] = self.ask("status", _BOOT_MS)
            if lent:
                self._replies, self.case.usb.connected = None, was_open
            return status

        def fields() -> dict[str, Any] | None:
            prop = processor.prop
            found = prop.status.fields() if prop and not prop.life.wants_deal else None
            return None if not prop or prop.life.wants_deal else found

        if not self.wait_until(fields):
            raise PropRefused("The prop is switched off.")
        return dict(json.loads(json.dumps(fields())))

    def prepare(self) -> None:
        """Plugs leads in, as an operator would, until the prop is ready."""
        if not self.wait_until(lambda: self.status()["phase"] in ("setup", "ready"), 2000):
            raise PropRefused("The prop is not ready: it has not been reset since its last game.")
        for lead in list(self.case.pulled) if self.design else ():
            self.case.plug(lead)
        panels = [panel for panel in self._panels() if panel.adc]
        for panel in panels:
            for socket, lead in list(panel.pulled.items()):
                panel.plug(socket, lead)
        for _ in range(20):
            self._settle()
            self._layout_seed += 1
            for panel in panels:
                self._plug_a_layout(panel)
            status = self._settle()
            asked = [code[1:] for code in status["codes"] if code[0] in ("plug_in", "take_out")]
            for slot, socket_number, *wanted in asked:
                self.case.panels[slot].plug(socket_number - 1, "".join(wanted))
            status = self._settle() if asked else status
            if status["phase"] == "ready":
                return
            if not any(kind == "lead" for _, kind, *_ in status["problems"]):
                break
        said = [problem[3] for problem in status["problems"]] or ["nothing"]
        raise PropRefused(f"The prop is not ready. It says: {said[0]}")

    def start(self) -> None:
        self.tap(TIMER_SLOT, "start")
        if not self.wait_until(self._has_started, 3000):
            raise PropRefused(f"The prop did not start. It says: {self.message()}")

    def ask(self, line: str, timeout_ms: int = 20_000) -> Any:
        """Sends a command over USB. Gives the reply's JSON, if any, or raises PropRefused."""
        self.send(line)
        replies = self._replies
        assert replies is not None
        verb = line.split()[0]
        replies.clear()

        def answers() -> list[str]:
            return [reply for reply in replies if reply.split()[1] in (verb, "?")]

        if not self.wait_until(answers, timeout_ms):
            raise PropRefused(f"The prop did not answer {line!r}.")
        status, _, rest = f"{answers()[-1]} ".split(" ", 2)
        if status == "error":
            raise PropRefused(rest.strip())
        return json.loads(rest) if rest else None

    def send(self, line: str) -> None:
        if self._replies is None:
            self._replies = []
        self.case.usb.connected = True
        self.case.usb.to_board += f"{line}\n".encode()

    def _read_usb(self, replies: list[str]) -> None:
        whole, _, self._half_line = (self._half_line + self.case.usb.from_board).rpartition(b"\n")
        self.case.usb.from_board.clear()  # all of it: a story's setup line outgrows the PC's buffer
        for line in whole.decode().splitlines():
            if line.startswith(("ok ", "error ")):
                replies.append(line)
            elif line == "lost":
                self.send("watch")
            elif line:
                self.journal.append(line)

    def _panels(self) -> list[VirtualPanel]:
        return [] if self.design else list(self.case.panels.values())

    def _has_started(self) -> bool:
        return self.status()["phase"] == "running" if self.design else bool(self.case.door_locked)

    def _settle(self) -> dict[str, Any]:
        """Until the prop has taken in the leads, and neither its state nor a screen changes."""
        screens = [
            panel.screen
            for panel in ([self.case] if self.design else self._panels())
            if panel.screen
        ]
        before = None
        while True:
            asked_us = self.case.now_us
            seen = self.status() | {"now": 0}, sum(screen.writes for screen in screens)
            was_dealing = self.case.now_us - asked_us > _PROMPT_US  # and so reading no leads
            if seen == before and not was_dealing:
                return seen[0]
            before = seen
            self.wait(400)

    def _plug_a_layout(self, panel: VirtualPanel) -> None:
        lit = self.sight(panel.slot).lit()
        for module, entry in sorted(catalogue.scan().items()):
            puzzle: Any = catalogue.puzzle(module) if entry.panel == panel.kind else None
            if puzzle and panel.description.lamps[puzzle.sign] in lit:
                layout = puzzle.deal_layout(Random(self._layout_seed, LAYOUT_STREAM + panel.slot))
                for socket, lead in enumerate(layout):
                    panel.plug(socket, lead)
