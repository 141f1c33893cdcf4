"""Plays a bomb on a pad: one module at a time, with a round of the needy ones when they call."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bombprop import catalogue
from bombprop.builds.pad.keymaps import KeyMap
from bombprop.builds.pad.pages import FIRST_LINE
from bombprop.game.bomb import Edgework
from bombprop.game.face import LARGE
from bombprop.panels import Panel
from bombprop_host.scripts.hands import Briefing, Hands
from bombprop_host.scripts.pad_sight import PadSight
from bombprop_host.scripts.scene import Manual, PanelInView, Scene
from bombprop_host.scripts.scheduler import Task, tick
from bombprop_host.virtual.player.team import Team, read_edgework

_UNSEEN = Edgework({"serial": "0", "holders": [], "plates": [], "indicators": {}})
_TAP_MS = 60
_QUIET_MS = 800  # with no press for this long, no script is in the middle of an answer
_VISIT_MS = 1200  # to see whether a needy module's script wants to do anything
_LOST_MS = 1500
_STAY_S = (13, 20)  # on a module between two rounds: time for a flashing pattern, and no more
# Left on a needy module's timer when a round is due: enough to wait for a key that has stuck, to
# finish an answer, and to serve another needy module first.
_MARGIN_S = 18
_HURRY_MS = 5000  # past the time for a round, a module is left even if its script is busy


@dataclass
class PadInView:
    """The pad as the team has it. The stage shows and works the side that they are `facing`."""

    sight: PadSight
    has_knob: bool
    facing: int | None = None
    keymaps: dict[int, KeyMap] = field(default_factory=dict)
    titles: dict[int, tuple[str, str]] = field(default_factory=dict)  # as shown, and in English
    played_ms: int = 0  # a clock that stands still while the game is paused
    touched_ms: int = 0  # when a finger was last on a key, or the side was last out of play
    holding_ms: int = 0  # how long a finger has been on one
    moves: list[tuple[Any, ...]] = field(default_factory=list)  # methods of `Pad`, or "let_go"


class PadTeam(Team):
    def __init__(self, scene: Scene, pad: PadInView, manual: Manual, mistakes: int = 0) -> None:
        super().__init__(scene, manual, mistakes)
        self._pad = pad
        self._slots: list[int] = []
        self.place: int | None = None  # the slot in view, 0 before the first, or None if unknown
        self._working_on: int | None = None
        self._round_at_ms = 0  # this and the next go by `played_ms`
        self._hands: dict[int, Hands] = {}
        self._strikes_at_ms: dict[int, int] = {}  # the soonest that each needy module could
        self.wanted_away = self.is_away = False  # while someone else has the pad

    async def _operate(self) -> None:
        """Starts the game, and plugs the real leads back in if the pad stops for them."""
        keys = len(self._pad.sight.keys)
        while True:
            sight = self._pad.sight
            if sight.offers_start():
                await self._tap(f"key{keys}")
            elif sight.status() == "amber" or sight.read(0, LARGE):
                self._pad.moves.append(("plug_leads_if_asked",))
            if sight.status() == "amber" and self._pad.holding_ms > _QUIET_MS:
                self._pad.moves.append(("let_go",))  # the game waits for a key that is down
            await self.scheduler.sleep(200)

    async def _tap(self, switch: str) -> None:
        self._pad.moves.append(("press", switch))
        await self.scheduler.sleep(_TAP_MS)
        self._pad.moves.append(("release", switch))

    async def _read_bomb(self, start_ms: int) -> Briefing:
        while not (self.scene.caught_up and self._count_modules()):
            await (tick() if self._pad.sight.side() in ("", "overview") else self._click())
        self._slots = list(range(1, self._count_modules() + 1))
        self.place, edgework = 0, self._manual.real_edgework
        while not (edgework or self.place):  # a bomb of an owner's puzzles shows none
            if await self._click() == "edgework":
                english = self._manual.english.get("edgework", {})
                edgework = read_edgework(self._pad.sight.in_english(english))
        for slot in self._slots:
            self.scene.panels[slot] = PanelInView(Panel("unknown"), self._pad.sight)
            await self._face(slot)
        bomb = Briefing(edgework or _UNSEEN, start_ms, self._manual.language, one_at_a_time=True)
        bomb.hands = [Hands(self.scene, slot, "", bomb) for slot in self._slots]
        self._hands = {hands.slot: hands for hands in bomb.hands}
        self.scheduler.spawn(self._turn_about())
        return bomb

    def _count_modules(self) -> int:
        sight = self._pad.sight
        lines = [sight.read(row, right=8) for row in range(FIRST_LINE, 8)]
        return sum(map(str.isdigit, lines)) if sight.side() == "overview" else 0

    def _recognise(self, slot: int) -> bool:
        return slot in self.modules

    def _read_title(self, slot: int) -> None:
        manual, pad = self._manual, self._pad
        shown_as = {english: word for word, english in manual.english.get("pad titles", {}).items()}
        for module in self._candidates(slot):
            puzzle = catalogue.puzzle(module, manual.puzzles)
            title = puzzle.title if puzzle.own else shown_as.get(puzzle.title, puzzle.title)
            if pad.sight.has_title(title):
                panel = self.scene.panels[slot].description = catalogue.panel(
                    self._entries[module].panel
                )
                pad.keymaps[slot] = KeyMap(panel, len(pad.sight.keys), puzzle.unused_controls)
                pad.titles[slot], self.modules[slot] = (title, puzzle.title), module
                return

    def _strikes_shown(self) -> int:
        return self._pad.sight.strikes()

    async def _set_about(self, hands: Hands) -> None:
        await self._solve(hands)

    async def _go_to(self, hands: Hands) -> None:
        self._working_on = hands.slot
        await hands.look()

    async def _supervise(self, hands: Hands, task: Task, until: Callable[[Task], bool]) -> bool:
        try:
            done = await super()._supervise(hands, task, until)
            await self.scheduler.sleep(_TAP_MS)
            return done
        finally:
            self._working_on = None

    async def _turn_about(self) -> None:
        """A round that met a fault, or that children followed, may have to be made again."""
        all_served = True
        while True:
            has_time = self._pad.played_ms + 1000 * _STAY_S[0] <= self._round_at_ms
            if self._working_on and (all_served or has_time):
                await self._stay(self._working_on)
            all_served = await self._go_round()
            if all_served and self.wanted_away:
                await self._give_way()
                all_served = False
            await tick()

    async def _stay(self, slot: int) -> None:
        """Until its script is done, or another side has called and it is time for a round."""
        scene, pad = self.scene, self._pad
        await self._face(slot)
        called, seen_ms = False, scene.now_ms
        round_at_ms = max(self._round_at_ms, pad.played_ms + 1000 * _STAY_S[0])
        while self._working_on == slot:
            called |= pad.sight.is_called()
            late_ms = pad.played_ms - round_at_ms if called else -1
            is_quiet = scene.now_ms > pad.touched_ms + _QUIET_MS
            if is_quiet and (late_ms > 0 or self.wanted_away):
                return
            if late_ms > _HURRY_MS and pad.holding_ms > _QUIET_MS and self.puzzle_in(slot).holds:
                return  # with the key still down, which is no strike
            if late_ms > 0 and self._is_between_presses(slot):
                return
            is_paused = not pad.sight.side()  # the pad comes back to this side by itself
            is_held_up = is_paused or pad.sight.status() or pad.sight.is_waiting()
            if scene.panels[slot].powered or is_held_up:
                seen_ms = scene.now_ms
            elif scene.now_ms > seen_ms + _LOST_MS:
                self.place = None
                return
            await tick()

    def _is_between_presses(self, slot: int) -> bool:
        """Some scripts press on and on, but never those of puzzles that time their presses."""
        view = self.scene.panels[slot]
        in_no_hurry = view.description.kind in ("row", "grid")
        return in_no_hurry and not (self._pad.holding_ms or view.glowing or view.moves)

    async def _go_round(self) -> bool:
        """Looks at each side that is needy or was locked. False if a fault hid one of them."""
        scene, pad, strikes_at_ms, all_served = self.scene, self._pad, self._strikes_at_ms, True
        for slot in sorted(self._slots, key=lambda slot: strikes_at_ms.get(slot, 0)):
            module = self.modules.get(slot)
            if module and not self._entries[module].needy:
                continue
            await self._face(slot)
            came_ms = scene.now_ms
            while slot in self.modules and self._is_busy(slot, came_ms):
                await tick()
            if slot not in self.modules:
                continue
            if not scene.panels[slot].powered or pad.sight.is_halted():
                self.place, all_served = None, False
            elif self.puzzle_in(slot).needy:
                strikes_at_ms[slot] = pad.played_ms + self._safe_ms(slot)
        due_ms = [at_ms - 1000 * _MARGIN_S for at_ms in strikes_at_ms.values()]
        self._round_at_ms = min([*due_ms, pad.played_ms + 1000 * _STAY_S[1]])
        return all_served

    def _safe_ms(self, slot: int) -> int:
        """For how long the needy module in view cannot strike."""
        seconds = self._pad.sight.read(0, LARGE, left=104)
        if seconds.isdigit() and not self._hands[slot].is_settled:
            return 1000 * int(seconds)
        return int(self.puzzle_in(slot).run_ms)

    def _is_busy(self, slot: int, came_ms: int) -> bool:
        in_play = self.scene.panels[slot].powered
        return self.scene.now_ms < (max(came_ms, self._pad.touched_ms * in_play) + _VISIT_MS)

    async def _give_way(self) -> None:
        self._pad.facing, self.is_away = None, True
        while self.wanted_away:
            await tick()
        self.place, self.is_away = None, False

    async def _face(self, slot: int) -> None:
        if self.place != slot:
            self._pad.facing = None
        while self.place != slot:
            await self._click()
        if slot not in self.modules:
            self._read_title(slot)
        self._pad.facing, self._pad.touched_ms = slot, self.scene.now_ms

    async def _click(self) -> str:
        """Turns to the next side, and keeps count. Gives what kind of side that is."""
        scene, pad = self.scene, self._pad
        if pad.has_knob:
            pad.moves.append(("turn", 1))
        else:
            await self._tap("turn")
        await self.scheduler.sleep(_TAP_MS)
        pad.moves.append(("let_go",))
        while not scene.caught_up:
            await tick()
        words = {english: word for word, english in self._manual.english.get("pad", {}).items()}
        side = pad.sight.side(words.get("MESSAGE", "MESSAGE"))
        if pad.sight.is_halted() or not side:
            self.place = None
            return ""
        if side != "module":
            self.place = 0
        elif self.place is not None:
            self.place = self.place + 1 if self._may_be(self.place + 1) else None
        return side

    def _may_be(self, slot: int) -> bool:
        """False if the side in view has another module's title: a click was missed."""
        seen = [s for s, (title, _) in self._pad.titles.items() if self._pad.sight.has_title(title)]
        return slot in seen or not seen or slot not in self._pad.titles
