"""Stands between a rig and the scripted player: it shows the scene, and makes the moves."""

from functools import partial
from typing import Any

from bombprop.game.bomb import Edgework
from bombprop_host.drive import screen_words
from bombprop_host.electronics.panel import VirtualPanel
from bombprop_host.modules import editions
from bombprop_host.scripts.scene import Manual, PanelInView, Scene
from bombprop_host.scripts.scheduler import TICK_MS, Scheduler
from bombprop_host.scripts.sight import name_colour
from bombprop_host.virtual.player.room import raise_cue
from bombprop_host.virtual.player.team import Team
from bombprop_host.virtual.rig import PropRefused, Rig

_FROZEN_US = 220_000
_LONGEST_OUTAGE_MS = 120_000
_SHARERS = 100  # plus its slot: a module that waits for its turn on another's panel, in the scene


class BaseStage:
    """Give it a prop that is ready, or paused. Scripts in `backstage` may use the rig."""

    team: Team

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.scene = Scene({}, {p.stem: p.read_bytes() for p in rig.drive.glob("clips/*.wav")})
        self.backstage = Scheduler(self.scene)
        settings = rig.config.in_play
        # What an owner tells the players: which puzzles of their own there are, and where.
        needs_telling = settings["puzzles"] or "roles" in settings
        self._setup: dict[str, Any] = rig.setup() if needs_telling else {}

    def _read_manual(self) -> Manual:
        config, settings = self.rig.config, self.rig.config.in_play
        edgework = Edgework(settings["edgework"]) if settings["edgework"] else None
        words = screen_words.translated(settings["locale"], config.folder)
        english = {name: {word: key for key, word in words[name].items()} for name in words}
        puzzles = self._setup.get("puzzles", {})
        sharers = {slot for slots in self._setup.get("shared", ()) for slot in slots[1:]}
        places = {
            slot + _SHARERS * (slot in sharers): module
            for slot, module, *_ in self._setup.get("modules", ())
            if module in puzzles
        }
        edition = editions.edition_of(config.settings)
        return Manual(settings["language"], edition, edgework, english, puzzles, places)

    def play(self) -> None:
        """Returns when the game is over."""
        self._watch(True)
        try:
            self._show()
            self.team.begin()
            for number in range(len(self.rig.config.in_play.get("cues", ()))):
                self.backstage.spawn(raise_cue(self.rig, self.team, self.backstage, number))
            self._play_to_the_end()
        finally:
            self.backstage.cancel_all()
            self.team.scheduler.cancel_all()
            self._watch(False)

    def pass_a_tick(self) -> None:
        scene, case = self.scene, self.rig.case
        self.team.scheduler.step()
        self._make_moves()
        idle_us, pictures = case.idle_us, self._pictures()
        self.rig.run_until(case.now_us + TICK_MS * 1000)
        # Drawing may have begun after the idle moment.
        scene.caught_up = case.idle_us != idle_us and self._pictures() == pictures
        # A stuck bus does this, and so do more presses than CircuitPython can keep up with.
        scene.freezes += case.powered and case.now_us > case.calm_us + _FROZEN_US
        scene.dark_ticks += not case.powered
        scene.now_ms = case.now_us // 1000
        self.backstage.step()
        self._show()

    def _play_to_the_end(self) -> None:
        scene = self.scene
        shown, shown_at = "", scene.now_ms
        while not scene.over:
            self.pass_a_tick()
            if scene.countdown not in ("", shown):
                shown, shown_at = scene.countdown, scene.now_ms
            elif scene.now_ms > shown_at + _LONGEST_OUTAGE_MS:
                said = f"{self.rig.heading()}: {self.rig.message()}"
                raise PropRefused(f"The game came to a halt. The prop says {said}")

    def _show(self) -> None:
        scene, case = self.scene, self.rig.case
        scene.now_ms = case.now_us // 1000
        scene.clip = case.clip[1] if case.clip else None
        scene.dark = not case.powered

    def _pictures(self) -> list[bytes | None]:
        case = self.rig.case
        return [each.picture() for each in ([case] if self.rig.design else case.panels.values())]

    def _watch(self, watching: bool) -> None:
        """Begins to follow the lamps, or ends that and takes the players' hands away."""
        raise NotImplementedError

    def _make_moves(self) -> None:
        raise NotImplementedError


class Stage(BaseStage):
    """The case's."""

    def __init__(self, rig: Rig, mistakes: int = 0) -> None:
        super().__init__(rig)
        panels, views = rig.case.panels, self.scene.panels
        views |= {slot: PanelInView(panels[slot].description, rig.sight(slot)) for slot in panels}
        # For each panel, the views of the module that it shows and of those that will follow.
        self._turns = {slot: [views[slot]] for slot in panels}
        for first, *sharers in self._setup.get("shared", ()):
            for slot in sharers:
                view = PanelInView(panels[first].description, rig.sight(first), awaits_turn=True)
                views[_SHARERS + slot] = view
                self._turns[first].append(view)
        self.out_of_reach: set[int] = set()  # panels that someone else has their hands on
        self._watchers = {p: partial(self._see_status_light, p) for p in panels.values()}
        self._show()
        self.team = Team(self.scene, self._read_manual(), mistakes)

    def view_of(self, panel: VirtualPanel) -> PanelInView:
        return self._turns[panel.slot][0]

    def _watch(self, watching: bool) -> None:
        for panel, watcher in self._watchers.items():
            (panel.on_pixels.append if watching else panel.on_pixels.remove)(watcher)
            if not watching:
                _let_go(panel)

    def _show(self) -> None:
        super()._show()
        scene, case = self.scene, self.rig.case
        for slot, panel in case.panels.items():
            view = self.view_of(panel)
            view.sight = self.rig.sight(slot)
            view.powered = panel.powered and slot not in self.out_of_reach
            if panel.leads:
                view.leads, view.pulled = list(panel.leads), dict(panel.pulled)
        scene.countdown = self.rig.countdown()
        scene.door_locked, scene.over = case.door_locked, case.won or case.lost

    def _see_status_light(self, panel: VirtualPanel) -> None:
        """At each change, since a glow may come and go within a tick."""
        turns = self._turns[panel.slot]
        view = turns[0]
        red, green, blue = light = panel.pixels[0] if panel.pixels else (0, 0, 0)
        colour, is_bright = name_colour(light, self.rig.brightness)
        is_new = is_bright and colour in ("blue", "white")  # locked, or just unlocked
        if len(turns) > 1 and view.presses_heard and is_new:
            view.turned_green, view.powered = True, False
            _let_go(panel)
            del turns[0]
            turns[0].awaits_turn = False
            return
        view.presses_heard += bool(blue) and not (view.glowing or is_new)
        view.glowing = bool(blue)
        view.turned_green |= green > 2 * max(red, blue)

    def _make_moves(self) -> None:
        for slot, panel in self.rig.case.panels.items():
            view = self.view_of(panel)
            for move, *arguments in () if slot in self.out_of_reach else view.moves:
                if move == "let_go":
                    _let_go(panel)
                else:
                    getattr(panel, move)(*arguments)
            view.moves.clear()


def _let_go(panel: VirtualPanel) -> None:
    for control in list(panel.held):
        panel.release(control)
