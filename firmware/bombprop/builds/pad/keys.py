"""What a pad's keys and its knob do: play the side in view, turn the bomb, or work the timer."""

from __future__ import annotations

from bombprop.builds.pad.side import NOTHING
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build
    from bombprop.builds.pad.side import Side
    from bombprop.builds.pad.view import View

UNLOCK_MS = 2000  # to hold both top corners, or START, for the operator's keys
ENDING_MS = 2000  # after a game the keys stay locked this long, since players may still be pressing
STUCK_MS = 4000
STUCK_TURN_MS = 30_000
_CORNERS = 0b101
_TAP_MS = 600  # TURN was held for the shifted keys if it was down for longer
_START = 0  # the timer's control


class Keys:
    def __init__(self, build: Build, view: View, has_knob: bool) -> None:
        self._build = build
        self._view = view
        self._has_knob = has_knob
        self._down = 0  # a bit for each key
        self._stuck = 0
        self._down_at = [0] * view.keys
        self._controls = [NOTHING] * view.keys  # what each holds down on the side in view
        self._turn_at = self._start_at = -1  # while those are down
        self._turns_on_release = False
        self._phase = ""
        self._left_at: Side | None = None  # the side that a pause took the players from
        self.turn_is_stuck = False

    def start_afresh(self, closed: int, ticks: int) -> None:
        """Keys that are down already are no presses."""
        keys = self._view.keys
        self._down, self._stuck = closed & (1 << keys) - 1, 0
        self._down_at, self._controls = [ticks] * keys, [NOTHING] * keys
        self._turn_at, self._start_at = ticks if closed >> keys & 1 else -1, -1
        self.follow_game()

    def key(self, key: int, down: bool, ticks: int) -> None:
        self.follow_game()
        self._down ^= (self._down >> key & 1 ^ down) << key
        if down:
            self._down_at[key] = ticks
            self._turns_on_release = False
            if not (self._wakes() or self._view.timer.fault):
                self._press(key)
        else:
            self._release(key)

    def turn_button(self, down: bool, ticks: int) -> None:
        """TURN, or the knob's push. Held down, it shifts the keys of a side that has too few."""
        view = self._view
        self.follow_game()
        was_tap = ms_between(self._turn_at, ticks) < _TAP_MS
        self._turn_at = ticks if down else -1
        if down and self._wakes():
            return
        if view.shifted or (down and view.side.has_shift and not view.side.bay.locked):
            view.shifted = down
            view.redraw(view.side.slot)
            if not down and was_tap and self._turns_on_release:
                self.turn(1)
            self._turns_on_release = not self._has_knob
        elif down and not self._has_knob:
            self.turn(1)

    def start_button(self, down: bool, ticks: int) -> None:
        self.follow_game()
        self._start_at = ticks if down else -1
        if down and not self._wakes() and self._view.is_unlocked:
            self._tap_start()

    def turn(self, clicks: int) -> None:
        self.follow_game()
        view = self._view
        ring = view.ring()
        if not self._wakes() and view.side in ring:
            self._turn_to(ring[(ring.index(view.side) + clicks) % len(ring)])

    def forget(self) -> None:
        """Nothing counts as held any more, and no release will follow."""
        side = self._view.side
        if max(self._controls) != NOTHING or side.wants_clip:
            for key in range(len(self._controls)):
                if self._controls[key] != NOTHING:
                    side.held &= ~(1 << self._controls[key])
                    self._controls[key] = NOTHING
            self._build.listener.let_go(side)

    def doubt_held_keys(self, ticks: int) -> None:
        """A key that is down after an outage may be stuck, so the game waits for it."""
        self._stuck |= self._down
        self._share_stuck_keys(ticks)

    def follow_game(self) -> None:
        """Turns the pad by itself when the game starts, pauses, goes on or ends."""
        view = self._view
        phase = view.game.phase if view.game else ""
        if phase != self._phase:
            was, self._phase = self._phase, phase
            left_at, self._left_at = self._left_at, view.side if phase == "paused" else None
            view.is_unlocked = phase in ("", "ready") or (phase == "paused" and view.is_unlocked)
            ring = view.ring()
            side = left_at if was == "paused" else view.side
            stays = side in ring and (phase == "defused" or was == "paused")  # as for a reveal
            self._turn_to(side if side and stays else ring[0], True)

    def keep_time(self, ticks: int) -> None:
        view, game = self._view, self._view.game
        self.follow_game()
        if game and game.phase == "running":
            ring = view.ring() if view.side is view.timer else None
            if ring and view.timer not in ring:
                self._turn_to(view.overview)
            elif view.side is view.overview and view.has_unread_message:
                self._turn_to(view.timer)
        if game and not view.is_unlocked:
            has_ended = game.phase not in ("running", "paused")
            if game.now > game.ended_at + ENDING_MS if has_ended else self._asks_to_unlock(ticks):
                view.is_unlocked = True
                view.redraw(view.timer.slot)
                if game.phase == "running":
                    self._tap_start()
        if self._down:
            self._share_stuck_keys(ticks)
        held_ms = ms_between(self._turn_at, ticks)
        self.turn_is_stuck = self._turn_at >= 0 and held_ms > STUCK_TURN_MS

    def _asks_to_unlock(self, ticks: int) -> bool:
        """Each hold counts once, so that a button that sticks does not pause the game for ever."""
        view = self._view
        if self._start_at >= 0 and ms_between(self._start_at, ticks) >= UNLOCK_MS:
            self._start_at = -1
            return True
        if self._down & ~self._stuck != _CORNERS or view.side.bay or view.side is view.edgework:
            return False
        down_at = self._down_at
        held_ms = min(ms_between(down_at[0], ticks), ms_between(down_at[2], ticks))
        if held_ms >= UNLOCK_MS:
            self._down &= ~_CORNERS
        return held_ms >= UNLOCK_MS

    def _wakes(self) -> bool:
        """A touch wakes a screen that rests. That touch does nothing else."""
        if self._phase == "running":
            return False
        view = self._view
        was_resting = view.is_resting()
        view.redraw(view.side.slot)
        return was_resting

    def _turn_to(self, side: Side, afresh: bool = False) -> None:
        if afresh or side is not self._view.side:
            self.forget()
            self._view.shifted = False
            self._view.turn_to(side)

    def _press(self, key: int) -> None:
        view = self._view
        side = view.side
        control = side.key_controls[key + view.keys * view.shifted]
        if control == NOTHING or not (view.is_unlocked if side is view.timer else side.bay):
            return
        if not side.leads:
            self._controls[key] = control
            self._edge(side, control, True)
        elif side.leads[control] and not side.has_real_leads and side.bay.takes(control, True):
            side.leads[control] = ""
            side.show_heard(control)
            self._build.listener.leads_changed(side)

    def _release(self, key: int) -> None:
        control, self._controls[key] = self._controls[key], NOTHING
        if control != NOTHING:
            self._edge(self._view.side, control, False)
        if self._stuck >> key & 1:
            self._stuck ^= 1 << key
            for side in self._view.sides:
                control = side.key_controls[key]
                if control != NOTHING and (side.held | side.stuck) >> control & 1:
                    self._edge(side, control, False)

    def _share_stuck_keys(self, ticks: int) -> None:
        """A key that is stuck is so on every side, and the prop then stops those sides' clocks."""
        view = self._view
        for key in range(view.keys):
            if self._down >> key & 1 and ms_between(self._down_at[key], ticks) >= STUCK_MS:
                control = self._controls[key]
                if control == NOTHING or view.side.stuck >> control & 1:  # no hold in the rules
                    self._stuck |= 1 << key
            for side in view.sides if self._stuck >> key & 1 else ():
                if side.key_controls[key] != NOTHING and not side.leads:
                    side.held |= 1 << side.key_controls[key]

    def _tap_start(self) -> None:
        self._edge(self._view.timer, _START, True)
        self._edge(self._view.timer, _START, False)

    def _edge(self, side: Side, control: int, down: bool) -> None:
        side.held = side.held & ~(1 << control) | down << control
        self._build.listener.edge(side, control, down)
