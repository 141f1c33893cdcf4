"""Answers a press at once with a light and a click, and then has the game judge it.

A build reports its inputs here, and they wait in a queue. So they can be read in the middle of a
long step, such as a snapshot, without changing the game under it. The journal, the puzzle's lamps
and its screen follow in later turns.

While the panels are mashed there is no time for such answers. Presses are then read and judged in
batches, and lamps and screens follow as time allows.
"""

from __future__ import annotations

from collections import deque

from bombprop.memory import HEAP_IS_SMALL
from bombprop.slots import TIMER_SLOT
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build
    from bombprop.builds.surface import Surface
    from bombprop.game.bay import Bay
    from bombprop.life.cycle import LifeCycle
    from bombprop.life.stuck import StuckButtons
    from bombprop.loop.garbage import Garbage
    from bombprop.operator.buttons import TimerButtons
    from bombprop.outputs.show import Show
    from bombprop.problems import Problems

# An input is one number: 256 * its slot, plus 2 * its control and 1 if that went down; or plus:
_LET_GO = 253
_LEADS = 254
_FAULT = 255
_MOST_WAITING = 96 if HEAP_IS_SMALL else 512
# Each edge adds to a load that drains at one a millisecond, so it rises at over 50 edges a second.
_LOAD_PER_EDGE = 20
_MASHED_LOAD = 200
_MOST_LOAD = 400
_JUDGED_PER_POLL = 10  # after a stall, judging all that waits could take long enough to miss a tap
_LONGEST_POLL_MS = 12  # one that took longer met a collection or a stuck bus


class Presses:
    def __init__(
        self,
        build: Build,
        problems: Problems,
        show: Show,
        life: LifeCycle,
        stuck: StuckButtons,
        timer: TimerButtons,
        garbage: Garbage,
    ) -> None:
        self._build = build
        self._problems = problems
        self._show = show
        self._life = life
        self._stuck = stuck
        self._timer = timer
        self._garbage = garbage
        self._waiting: deque[int] = deque((), _MOST_WAITING)
        self._load, self._polled_at = 0, build.ticks_ms()
        self._poll_ms = 0  # how long the last poll took
        self.is_mashed = False
        self.redraw = show.hurry

    def edge(self, surface: Surface, control: int, down: bool) -> None:
        game = self._life.game
        if down and game and game.phase == "running" and not self.is_mashed:
            bay = game.bay_on(surface.slot)
            if bay and game.awake and bay.takes(control, True) and not self._is_lit_once_saved(bay):
                surface.show_heard(control)
            if bay and bay.puzzle.clicks:
                self._show.sound.click()
        self._waiting.append(surface.slot << 8 | control << 1 | down)
        self._load += _LOAD_PER_EDGE

    def leads_changed(self, surface: Surface) -> None:
        self._waiting.append(surface.slot << 8 | _LEADS)

    def let_go(self, surface: Surface) -> None:
        self._waiting.append(surface.slot << 8 | _LET_GO)

    def fault_changed(self, surface: Surface) -> None:
        self._waiting.append(surface.slot << 8 | _FAULT)

    def poll(self, ticks: int, at_once: bool = False) -> bool:
        """Mashed panels get two fifths of the time, unless they are to be read `at_once`."""
        if self._load:
            waited_ms = ms_between(self._polled_at, ticks)
            if self.is_mashed and 2 * waited_ms < 5 * self._poll_ms and not at_once:
                return False
            self._load = max(0, min(self._load, _MOST_LOAD) - waited_ms)
            self.is_mashed = self._load > _MASHED_LOAD
        self._polled_at = ticks
        found = self._build.poll(ticks)
        if self.is_mashed:
            self._poll_ms = min(ms_between(ticks, self._build.ticks_ms()), _LONGEST_POLL_MS)
        return found

    def judge(self, ticks: int) -> bool:
        """False if no input was waiting."""
        waiting = self._waiting
        if not waiting:
            return False
        has_fault = False
        for count in range(1, len(waiting) + 1):
            if not count % _JUDGED_PER_POLL:
                self.poll(self._build.ticks_ms())
            number = waiting.popleft()
            surface, what = self._build.surfaces[number >> 8], number & 255
            if not surface:
                continue
            if what == _FAULT:
                self._stuck.forget(surface)
                if surface.leads:
                    self._life.amend()
                has_fault = True
            elif what == _LET_GO:
                self._stuck.forget(surface)
                game = self._life.game
                if game and game.phase == "running" and surface.slot in game.bays:
                    self._life.command("let-go", surface.slot)
            elif what == _LEADS:
                self._judge_leads(surface)
            else:
                self._judge_edge(surface, what >> 1, bool(what & 1), ticks)
        if has_fault:  # which may pause the game, so the presses that were lit go first
            self._life.review()
        return True

    def _is_lit_once_saved(self, bay: Bay) -> bool:
        return bay.puzzle.hides_progress and self._build.fram is not None

    def _judge_edge(self, surface: Surface, control: int, down: bool, ticks: int) -> None:
        game, show = self._life.game, self._show
        slot = surface.slot
        bay = game.bay_on(slot) if game else None
        if game and bay:
            game.input(bay.slot, control, down, show.digits.shown_ms)
            if down and bay.held:
                show.lamps.just_pressed |= 1 << slot
        elif down and slot == TIMER_SLOT:
            self._timer.press(surface, control)
        self._stuck.note_edge(surface, control)
        if not (game and game.phase == "running") or slot == TIMER_SLOT:
            self._problems.invalidate()
        if down:
            self._garbage.note_press(ticks, self.is_mashed)
        if down and not self.is_mashed:
            show.hurry(slot, bool(bay and self._is_lit_once_saved(bay)))
        else:
            show.lamps.pending.stale |= 1 << slot

    def _judge_leads(self, surface: Surface) -> None:
        """A lead that is no move in the game is asked back, and one too many is asked out."""
        game = self._life.game
        bay = game.bay_on(surface.slot) if game else None
        if game and bay and game.phase == "running" and not surface.leads_in_doubt:
            layout, leads = bay.puzzle.layout, surface.leads
            moved = [
                s for s in range(len(layout)) if leads[s] != layout[s] and not bay.cut >> s & 1
            ]
            if game.awake and not bay.locked and not any(leads[socket] for socket in moved):
                for socket in moved:
                    game.input(bay.slot, socket, True)
                self._show.hurry(surface.slot)
                return
        surface.leads_in_doubt = True
        self._life.amend()
        self._problems.invalidate()
