"""The timer panel's controls: START, the menu's two buttons, the key and the room's contacts."""

from __future__ import annotations

from bombprop import memory
from bombprop.game.game import LIVE
from bombprop.game.interventions import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build
    from bombprop.builds.surface import Surface
    from bombprop.life.cycle import LifeCycle
    from bombprop.operator.menu import Menu
    from bombprop.outputs.show import Show
    from bombprop.problems import Problems


class TimerButtons:
    def __init__(self, build: Build, problems: Problems, show: Show, life: LifeCycle) -> None:
        self._build = build
        self._problems = problems
        self._show = show
        self._life = life
        self.menu: Menu | None = None

    def press(self, timer: Surface, index: int) -> None:
        life, controls = self._life, timer.panel.controls
        control = controls[index]
        locked = timer.held >> controls.index("lock") & 1
        try:
            if control == "room_start":
                life.resume() if life.phase() == "paused" else life.start()
            elif control == "room_reset":
                life.reset()
            elif control == "room_bypass":
                life.command("solve")
            elif control.startswith("cue"):
                self._cue_contact(int(control[3:]) - 1)
            elif locked:
                self.close_menu()
            elif self.menu and control in ("start", "select", "change"):
                if not self.menu.press(control):
                    self.close_menu()
            elif control == "select":
                self._open_menu()
            elif control == "start":
                self._start_button()
        except Refused:
            pass  # the timer's screen already says what is in the way

    def menu_is_in_use(self) -> bool:
        """One that is not is closed."""
        if self.menu and self.menu.is_stale():
            self.close_menu()
        return bool(self.menu)

    def close_menu(self) -> None:
        if self.menu:
            self.menu = self._show.screens.draw_menu = None
            self._problems.invalidate()

    def _open_menu(self) -> None:
        try:
            from bombprop.operator.menu import Menu

            self.menu = Menu(self._build, self._problems, self._life, self._show.sound.click)
            self._show.screens.draw_menu = self.menu.draw
        except MemoryError:
            pass  # a restart would spoil the game, and the next press may find room
        memory.unload()

    def _cue_contact(self, index: int) -> None:
        """A pulse before the start is only the room being reset, so it does not count."""
        game = self._life.game
        if game and game.story and game.phase in LIVE and index < len(game.story.room_cues):
            self._life.cue_later(game.story.room_cues[index])

    def _start_button(self) -> None:
        life = self._life
        phase = life.phase()
        if phase in ("setup", "ready"):
            life.start()
        elif phase == "running":
            life.command("pause", "operator")
        elif phase == "paused":
            life.resume()
        else:
            life.reset()
