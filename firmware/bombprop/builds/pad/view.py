"""What the pad shows: one side of the bomb at a time, on its one screen and its keys.

It reads the game and changes nothing, and it is handed its screen and pixels. So the PC can draw a
side with no chips.
"""

from __future__ import annotations

from bombprop.builds.pad import hints, pages
from bombprop.builds.pad.side import Side, pale
from bombprop.game.colours import AMBER, BLUE, GREEN, WHITE
from bombprop.game.face import LARGE, Screen
from bombprop.panels import edgework, timer
from bombprop.slots import EDGEWORK_SLOT, TIMER_SLOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bombprop.game.game import Game

OPERATOR_COLOURS = (GREEN, BLUE, WHITE)  # of START, SELECT and CHANGE
_CHANGE = 2  # which does nothing outside the menu
_NO_SLOT = -1
_CALL_MS = 1000  # a call and the side's own title take turns this long
_REMEMBERED_MESSAGES = 16


class View:
    redraw: Callable[[int], None]  # asks the prop for a slot's lamps and screen
    choose_leads: Callable[[Side, list[str], Any], list[str]]  # for `Surface.suggest_leads`

    has_edgework = True

    def __init__(self, display: Any, pixels: Any, has_knob: bool) -> None:
        self.display = display
        self._pixels = pixels
        self._has_knob = has_knob
        self.keys = len(pixels.colours)
        self.game: Game | None = None
        self.timer = self.side = Side(self, TIMER_SLOT, timer.PANEL)
        self.timer.in_view = True  # always, so that a message is known of before it is turned to
        self.edgework = Side(self, EDGEWORK_SLOT, edgework.PANEL)
        self.overview = Side(self, _NO_SLOT, edgework.PANEL)
        self.sides: list[Side] = []  # the modules'
        self.shifted = False
        self.is_unlocked = True  # whether the operator's keys work
        self.is_dark = False
        self.has_unread_message = False
        self._colours = [0] * self.keys
        self._body = Screen()  # the side in view, less its countdown, strikes and title
        self._in_menu = False
        self._has_message = False  # whether the timer's screen has anything on it
        self._top = Screen()  # those three
        self._page = Screen()  # all that is on show
        self._words = ""
        self._title = self._countdown = self._call = ""
        self._is_drawn = True  # whether `_body` is that of the side in view
        self._is_new = False  # whether the screen still shows another side
        self._shown_state = self._turned_at = self._solved = 0
        self._read_messages: list[int] = []

    def follow(self, game: Game | None, words: str) -> None:
        """`words` are the pad's own, in the players' language."""
        self.game, self._words = game, words
        self._read_messages = []
        self._page.clear(0, words, ())
        for side in self.sides:
            side.bay = None

    def is_resting(self) -> bool:
        """Whether the screen has gone blank against burn-in."""
        return self.is_dark or (self.side is self.timer and not self._has_message)

    def ring(self) -> list[Side]:
        """The sides that can be turned to just now, in their order. The first is home."""
        game = self.game
        if game and game.phase == "running":
            ring = [self.overview] + [self.timer] * self._has_message
            if game.awake:
                ring += [self.edgework] * self.has_edgework + self.sides
            return ring
        story = game.story if game and game.phase != "paused" else None
        return [self.timer] + [side for side in self.sides if story and story.revealed(side.slot)]

    def turn_to(self, side: Side) -> None:
        self.side.in_view = self.side is self.timer
        self.side, self._call = side, ""
        self._turned_at = self.game.now if self.game else 0
        self._is_drawn, self._is_new = False, True
        side.come_into_view()
        if side is self.overview:
            self._draw_overview()
            self.light(side)
        else:
            self.redraw(side.slot)

    # The keys

    def light(self, side: Side) -> bool:
        """Whether any key changed."""
        if side is not self.side:
            return False
        colours = self._colours
        if side is self.timer:
            self._colour_operator_keys()
        else:
            side.colour_keys(colours, self.shifted)
        for key in range(self.keys if self.is_dark else 0):
            colours[key] = 0
        return self._pixels.light(colours)

    def light_pressed(self, key: int) -> None:
        if key >= 0:
            self._pixels.set(key, pale(self._colours[key]))
            self._pixels.show()

    def _colour_operator_keys(self) -> None:
        side, has_ended = self.timer, self.game and self.game.ended_at
        for key in range(self.keys):
            control = side.key_controls[key]
            if side.fault:
                self._colours[key] = AMBER  # the screen may be unable to say so
            elif self.is_unlocked:
                is_in_use = 0 <= control < _CHANGE + self._in_menu
                self._colours[key] = OPERATOR_COLOURS[control] if is_in_use else 0
            else:
                self._colours[key] = side.status if has_ended else 0

    # The screen

    def take_screen(self, side: Side, screen: Screen) -> None:
        """`screen` is what the side's panel would show in the case."""
        if side is self.timer:
            self._take_message(screen)
        if side is not self.side:
            return
        body, was = self._body, (self._title, self._end_of_title(), self._solved)
        body.clear(0, self._words, ())
        body.places += screen.places
        body.texts += screen.texts
        self._title = str(side.slot) if side.bay and side.bay.locked else ""
        if side is self.timer:
            unlocked = self.is_unlocked and not self.is_resting()
            self._in_menu = hints.add_for_operator(body, side, unlocked)
            self.light(side)
        elif 0 in body.places and side is self.edgework:
            body.places[body.places.index(0)] = 1 << 7  # its heading moves down a row
        elif 0 in body.places:
            at = body.places.index(0)
            del body.places[at], body.texts[at]
            self._title = side.title
            self._add_to_module(side)
        self._is_drawn, self._solved = True, side.bay and side.bay.puzzle.solved
        has_same_title = was == (self._title, self._end_of_title(), self._solved)
        has_same_strikes = bool(self.game and self.game.bomb.strikes == self._shown_state)
        self._show(bool(side.bay) and has_same_title and has_same_strikes)

    def show_countdown(self, text: str) -> None:
        texts, old, self._countdown = self._top.texts, self._countdown, text
        in_place = bool(text) and old in texts
        if in_place:
            texts[texts.index(old)] = text
        self._show(in_place)

    def keep_up(self) -> None:
        """Follows what no side's screen tells of: strikes, calls, and the overview."""
        game = self.game
        if not game:
            return
        state, call = game.bomb.strikes, self._find_call(game)
        if self.side is self.overview:
            state += 64 * (game.bomb.solved + len(game.cues) + game.awake)
            for side in self.sides:
                state += 2048 * (1 + side.seconds_left(game.now))
        if state != self._shown_state or call != self._call:
            self._shown_state, self._call = state, call
            self._draw_overview() if self.side is self.overview else self._show()

    def _take_message(self, screen: Screen) -> None:
        self._has_message = bool(screen.texts)
        mark, read = hash("".join(screen.texts)), self._read_messages
        if self.side is self.timer and mark not in read:
            self._read_messages = read = read[1 - _REMEMBERED_MESSAGES :] + [mark]
        self.has_unread_message = self._has_message and mark not in read

    def _add_to_module(self, side: Side) -> None:
        bay, body = side.bay, self._body
        if side.leads and not body.texts:
            pages.draw_wires(body, side, bay.puzzle.layout)
        elif side.is_waiting:
            if hints.is_free(body, 1):
                body.centre(1, "WAIT")
        elif bay.puzzle.needy and bay.puzzle.phase in ("waiting", "resting"):
            pages.put(body, 116, 1, pages.ASLEEP)
        elif not bay.puzzle.solved:
            how = "" if self.shifted else "KNOB IN" if self._has_knob else "TURN"
            hints.add(body, side, how)

    def _draw_overview(self) -> None:
        assert self.game
        self._body.clear(0, self._words, ())
        pages.draw_overview(self._body, self.game, self.sides)
        self._is_drawn = True
        self._show()

    def _find_call(self, game: Game) -> str:
        """Names each side that calls in turn, with arrows that point the shorter way."""
        beat = (game.now - self._turned_at) // _CALL_MS
        if game.phase != "running" or beat % 2 == 0 or self.side is self.overview:
            return ""
        if self._call:
            return self._call
        callers: tuple[Side, ...] = (self.timer,) if self.has_unread_message else ()
        for side in self.sides:
            if side.seconds_left(game.now) >= 0 and side is not self.side:
                callers += (side,)
        if not callers:
            return ""
        caller, ring = callers[beat // 2 % len(callers)], self.ring()
        if caller not in ring or self.side not in ring:
            return ""
        ahead = (ring.index(caller) - ring.index(self.side)) % len(ring)
        arrows = "<<" if self._has_knob and 2 * ahead > len(ring) else ">>"
        return arrows + (caller.title or self._page.word("MESSAGE"))

    def _show(self, has_same_top: bool = False) -> None:
        if not self._is_drawn:
            return
        top, page, body = self._top, self._page, self._body
        if self._is_new or not has_same_top:
            top.clear(0, "", ())
            if self.game and not self.is_dark:
                self._draw_top(top, self.game)
        page.places[:], page.texts[:] = top.places, top.texts
        page.places += body.places
        page.texts += body.texts
        if self._is_new:
            self._is_new = False
            self.display.replace(page)
        else:
            self.display.show(page)

    def _draw_top(self, page: Screen, game: Game) -> None:
        """The countdown, the strikes and the title or a call, wherever this side has room."""
        side, body, strikes = self.side, self._body, game.bomb.strikes
        if side is self.overview:
            page.as_typed(0, 0, self._countdown, LARGE)
            marks = "X" * strikes if strikes < 4 else "X%d" % min(strikes, 999)
            page.as_typed(128 - 12 * len(marks), 0, marks, LARGE)
        elif side is self.timer and not hints.is_free(body, 0):  # it has a heading
            if hints.is_free(body, 6, 85):
                pages.draw_strikes(page, 85, 6, strikes)
                page.as_typed(98, 6, self._countdown)
        elif side is not self.timer or body.texts:
            pages.draw_strikes(page, 30, 0, strikes)
            pages.draw_fitted(page, 0, 0, self._countdown)
            if side is self.edgework:
                pages.draw_fitted(page, 0, 2, self._call)
            else:
                self._draw_title(page)

    def _draw_title(self, page: Screen) -> None:
        side, x = self.side, pages.TITLE_X
        if self._solved and not self._call:
            pages.put(page, x, 0, pages.SOLVED)
            x += pages.PICTURES.width
        title = self._page.word("MESSAGE") if side is self.timer else self._title
        pages.draw_fitted(page, x, 0, self._call or title, max(x, self._end_of_title()))

    def _end_of_title(self) -> int:
        """Where the stage lights or a needy module's timer begin."""
        right = 128
        for place in self._body.places:
            if not place & 0x380:
                right = min(right, place & 127)
        return right
