"""Builds the prop's parts, hands each what it needs, and lists the loop's tasks."""

from __future__ import annotations

from bombprop.life.cycle import LifeCycle
from bombprop.life.stuck import StuckButtons
from bombprop.link import Link
from bombprop.loop.garbage import Garbage
from bombprop.loop.presses import Presses
from bombprop.loop.scheduler import Scheduler
from bombprop.operator.buttons import TimerButtons
from bombprop.operator.status import Status
from bombprop.operator.usb import Usb
from bombprop.outputs.recorder import Recorder
from bombprop.outputs.show import Show
from bombprop.problems import Problems
from bombprop.task import Task, ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build

_LONGEST_ANSWER_MS = 36  # then the leads must be read
_IDLE_CALLS_PER_RETRY = 4


class Prop:
    """No part is ever handed the prop. Its public attributes are for tests and the benchmark."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self._link = link = Link(build.serial)
        self._problems = problems = Problems()
        self._show = show = Show(build, problems)
        self.recorder = recorder = Recorder(build, link, problems, self._listen)
        self.life = life = LifeCycle(build, problems, show, recorder)
        self._buttons = buttons = TimerButtons(build, problems, show, life)
        self.status = Status(build.choices, problems, life, buttons)
        self._usb = Usb(link, build, show, recorder, life, buttons, self.status)
        self._stuck = StuckButtons(problems)
        self._garbage = Garbage()
        presses = Presses(build, problems, show, life, self._stuck, buttons, self._garbage)
        build.listener = self._presses = presses
        # The most urgent first, each with its longest wait, and its rest if it needs one.
        answers = [
            Task(self._answer, 10),
            Task(self._review, 60),
            Task(presses.poll, 1000),  # once more, so that a press need not wait for the rest
            Task(show.sound.step, 60, 3),
            Task(show.digits.step, 80, 10),
            Task(show.lamps.step, 80),
            Task(build.poll_leads, 16, 4),
        ]
        upkeep = [
            Task(self._usb.serve, 50, 2),
            Task(recorder.step, 12, 4),
            Task(recorder.mark_time, 400, 250),
            Task(self._collect_garbage, 200, 10),
            Task(show.screens.step, 250),
            Task(self._find_stuck_buttons, 400, 250),
            Task(self._keep_house, 600, 500),
        ]
        self._scheduler = Scheduler(answers + build.tasks() + upkeep)
        self._idle_calls = 0
        self._deal()
        show.sound.click()  # a sign of life, even with no panels

    def turn(self) -> bool:
        """Reads the buttons, moves the clock on, and does one short task. False if it was idle."""
        life, build = self.life, self.build
        try:
            if life.wants_deal:
                self._deal()  # from here, since it needs most of CircuitPython's stack
                return True
            if life.check:
                if life.check.turn():
                    life.reset()
                return self._usb.serve(build.ticks_ms())
            if self._presses.is_mashed:
                self._listen()
            else:
                self._presses.poll(build.ticks_ms())
            ticks = build.ticks_ms()
            life.advance(ticks)
            if life.save():  # ahead of every output, so that what was seen survives a power cut
                self._presses.poll(build.ticks_ms())
            return self._scheduler.turn(ticks) or self._show.lamps.pending.stale > 0
        except OSError as error:
            self.build.recover(error)
            return True

    def _deal(self) -> None:
        from bombprop.deal.dealing import deal

        self._buttons.close_menu()
        deal(self.build, self._problems, self._show, self.recorder, self.life)

    def _answer(self, ticks: int) -> bool:
        """Takes waiting presses all the way to their lamps and screens. Later ones queue."""
        presses, show = self._presses, self._show
        if presses.judge(ticks):
            if presses.is_mashed:
                return True
            presses.poll(self.build.ticks_ms())
            self.life.save()
        elif not show.step_urgent(ticks):
            return False
        while not presses.is_mashed:
            now = self.build.ticks_ms()
            presses.poll(now)
            if ms_between(ticks, now) >= _LONGEST_ANSWER_MS or not show.step_urgent(now):
                break
        return True

    def _listen(self) -> None:
        """Queues inputs and keeps USB flowing, in a long step or under mashing."""
        build = self.build
        try:
            self._presses.poll(build.ticks_ms())
            build.poll_leads(build.ticks_ms())
            self._link.push()
        except OSError as error:
            build.recover(error)

    def _collect_garbage(self, ticks: int) -> bool:
        """Between two answers. Mashing leaves no such moment, so there it follows a poll."""
        presses = self._presses
        if not self._garbage.is_due() or (self._show.is_answering() and not presses.is_mashed):
            return False
        presses.poll(ticks, True)
        self._garbage.step()
        return True

    def _review(self, ticks: int) -> bool:
        if not self._problems.out_of_date:
            return False
        self._presses.judge(ticks)  # a review may pause the game, and those presses were lit
        self.life.review()
        return True

    def _find_stuck_buttons(self, ticks: int) -> bool:
        judged = self._presses.judge(ticks)  # a press that is queued would seem a forgotten hold
        self._stuck.look(self.build.surfaces, self.life.game, ticks)
        return judged

    def _keep_house(self, ticks: int) -> bool:
        life = self.life
        self.build.heartbeat()
        self.recorder.mend_store()
        self._show.screens.keep_time()
        self._garbage.note_half_second(ticks)
        if not self._buttons.menu_is_in_use():
            life.save_choices()
            # While there is no bomb, it looks now and then for a mended file or a new panel.
            self._idle_calls = 0 if life.game or life.ending else self._idle_calls + 1
            if self._idle_calls >= _IDLE_CALLS_PER_RETRY:
                self._idle_calls, life.wants_deal = 0, life.wants_deal or "retry"
        return True
