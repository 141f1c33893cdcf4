"""Stands between a pad and the scripted player, whose scripts were written for the panels."""

from bombprop.builds.pad.pages import FIRST_LINE, PICTURES
from bombprop.panels import timer
from bombprop.slots import TIMER_SLOT
from bombprop_host.electronics.pad import Pad
from bombprop_host.scripts.pad_sight import PadSight, SideSight
from bombprop_host.scripts.scene import Manual, PanelInView
from bombprop_host.scripts.sight import Sight
from bombprop_host.virtual.player.pad_team import PadInView, PadTeam
from bombprop_host.virtual.player.stage import BaseStage
from bombprop_host.virtual.rig import TAP_MS, Rig

_SHIFT_LEAD_US = 30_000  # between the knob's push and the key


class PadStage(BaseStage):
    team: PadTeam

    def __init__(self, rig: Rig, mistakes: int = 0) -> None:
        super().__init__(rig)
        self._pad: Pad = rig.case
        self.in_view = PadInView(rig.pad_sight(), self._pad.design.has_knob)
        self._manual: Manual = self._read_manual()
        self._pressed: tuple[PanelInView, int] | None = None  # the latest key, and for which side
        self._finger_since_ms: int | None = None
        self._journal_read = len(rig.journal)
        self._freezes = self.scene.freezes
        self._shown_ms = self._pad.now_us // 1000
        # Scripts look at the timer for its amber light. A pad that pauses leaves their side.
        dark = Sight.of(bytes(1024), {"status": (0, 0, 0)}, rig.brightness)
        self.scene.panels[TIMER_SLOT] = PanelInView(timer.PANEL, dark, powered=True)
        self.team = PadTeam(self.scene, self.in_view, self._manual, mistakes)
        self._show()

    def _watch(self, watching: bool) -> None:
        (self._pad.on_pixels.append if watching else self._pad.on_pixels.remove)(self._see_keys)
        self._let_go()

    def _see_keys(self) -> None:
        """At each change, since a pale key may come and go within a tick."""
        sight = self.rig.pad_sight()
        if self._pressed:
            view, key = self._pressed
            is_down = f"key{key + 1}" in self._pad.held  # one that is pale before that is stuck
            view.presses_heard += is_down and sight.is_pale(key) and not view.glowing
            view.glowing = sight.is_pale(key)

    def _show(self) -> None:
        super()._show()
        scene, pad, journal = self.scene, self.in_view, self.rig.journal
        sight = pad.sight = self.rig.pad_sight()
        if sight.side() and (sight.is_called() or not sight.is_halted()):
            pad.played_ms += scene.now_ms - self._shown_ms
        self._shown_ms = scene.now_ms
        scene.countdown = sight.countdown()
        # A MacroPad has no contacts to tell a room that the game is over.
        scene.over |= any(line.split()[1:2] == ["end"] for line in journal[self._journal_read :])
        self._journal_read = len(journal)
        for slot in pad.titles:
            scene.panels[slot].powered = False
        if pad.facing in pad.titles:
            self._show_side(pad.facing, sight)
        if not (self._pad.held - {f"cue{number}" for number in range(1, 5)}):
            self._finger_since_ms = None
        elif self._finger_since_ms is None:
            self._finger_since_ms = scene.now_ms
        since_ms = self._finger_since_ms
        pad.holding_ms = 0 if since_ms is None else 1 + scene.now_ms - since_ms
        view = scene.panels.get(pad.facing or -1)
        is_frozen, self._freezes = scene.freezes != self._freezes, scene.freezes
        if pad.holding_ms or is_frozen or (view and (view.glowing or sight.status() == "amber")):
            pad.touched_ms = scene.now_ms

    def _show_side(self, slot: int, sight: PadSight) -> None:
        view, (shown, title) = self.scene.panels[slot], self.in_view.titles[slot]
        view.turned_green |= sight.status() == "green" and sight.side() == "module"
        is_here = sight.has_title(shown) or sight.is_called() or view.turned_green
        if is_here and not sight.is_waiting():
            view.powered = True
            view.sight = SideSight(sight, view.description, self.in_view.keymaps[slot], title)
            if view.description.sockets and not view.turned_green:
                english = sight.in_english(self._manual.english.get("pad", {}))
                wires = english.wires()
                view.leads = ["" if is_cut else lead for lead, is_cut in wires]
                view.pulled = {at: lead for at, (lead, is_cut) in enumerate(wires) if is_cut}
        else:
            self.in_view.touched_ms = self.scene.now_ms  # a puzzle may resume where it stopped

    def _make_moves(self) -> None:
        for slot, view in self.scene.panels.items():
            for move, *arguments in view.moves:
                if slot == self.in_view.facing:
                    getattr(self, f"_{move}")(*arguments)
            view.moves.clear()
        for move, *arguments in self.in_view.moves:
            if move in ("let_go", "plug_leads_if_asked"):
                getattr(self, f"_{move}")()
            else:
                getattr(self._pad, move)(*arguments)
        self.in_view.moves.clear()

    def _key_for(self, control: str) -> tuple[int, bool]:
        """-1 for a control that the puzzle has no use for."""
        slot = self.in_view.facing
        assert slot
        keymap = self.in_view.keymaps[slot]
        number = self.scene.panels[slot].description.controls.index(control)
        return keymap.key_of(number), keymap.is_shifted(number)

    def _press(self, control: str) -> None:
        key, is_shifted = self._key_for(control)
        if key < 0:
            return
        if self._pressed:
            self._pressed[0].glowing = False
        self._pressed = self.scene.panels[self.in_view.facing or 0], key
        if is_shifted:
            self._pad.press("turn")
            self._pad.schedule(_SHIFT_LEAD_US, lambda: self._press_if_shifted(key))
        else:
            self._pad.press(f"key{key + 1}")

    def _press_if_shifted(self, key: int) -> None:
        if "turn" in self._pad.held:
            self._pad.press(f"key{key + 1}")

    def _release(self, control: str) -> None:
        self._let_go()

    def _let_go(self) -> None:
        for switch in sorted(self._pad.held):
            if not switch.startswith("cue"):
                self._pad.release(switch)

    def _pull(self, socket: int) -> None:
        """A wire with no key beside it on the screen is a real one."""
        if self.in_view.sight.number(0, FIRST_LINE + socket, PICTURES):
            key = f"key{socket + 1}"
            self._pad.press(key)
            self._pad.schedule(1000 * TAP_MS, lambda: self._pad.release(key))
        elif socket < len(self._pad.design.leads):
            self._pad.pull(socket)

    def _plug_leads_if_asked(self) -> None:
        if self._pad.pulled and any(p[1] == "lead" for p in self.rig.status()["problems"]):
            for lead in list(self._pad.pulled):
                self._pad.plug(lead)
