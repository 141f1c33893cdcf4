"""Plays a whole bomb: reads it, makes any deliberate mistakes, then works every module at once."""

from collections.abc import Callable
from typing import Any

from bombprop import catalogue
from bombprop.game.bomb import Edgework
from bombprop.game.face import LARGE
from bombprop.slots import EDGEWORK_SLOT, TIMER_SLOT
from bombprop_host import custom, knowledge
from bombprop_host.common.errors import UserError
from bombprop_host.modules import editions
from bombprop_host.scripts.hands import Briefing, Hands
from bombprop_host.scripts.scene import Manual, PanelInView, Scene
from bombprop_host.scripts.scheduler import TICK_MS, Scheduler, Task, tick
from bombprop_host.scripts.sight import ILLEGIBLE, Sight

_NEEDY_RUN_MS = 42_000
_PATIENCE_MS = 360_000  # several times what any of our modules takes, with every kind of fault


class PlayerStuck(UserError):
    """A script is getting nowhere, and would only wait for the time to run out."""


def read_edgework(sight: Sight) -> Edgework | None:
    widgets: dict[str, Any] = {"holders": [], "indicators": {}, "plates": []}
    serial = widgets["serial"] = sight.read(0, LARGE, left=56)
    if len(serial) != 6 or ILLEGIBLE in serial:
        return None
    for row in range(3, 8):
        kind, *words = sight.read(row).split() or [""]
        if kind == "BATTERY":
            widgets["holders"].append(words[-1])
        elif kind in ("LIT", "UNLIT"):
            widgets["indicators"][words[0]] = kind == "LIT"
        elif kind == "PORT":
            widgets["plates"].append([] if "EMPTY" in words else [word.lower() for word in words])
        else:
            return None
    return Edgework(widgets)


def recognise(panel: PanelInView, candidates: list[str], manual: Manual) -> str | None:
    """Which module a panel shows, by its title or its sign."""
    sight, description = panel.sight, panel.description
    for module in candidates:
        puzzle: Any = catalogue.puzzle(module, manual.puzzles)
        title = sight.in_english(manual.english.get(module, {})).title()
        if description.screen and title == puzzle.title:
            return module
        if not description.screen and sight.lamp(description.lamps[puzzle.sign]):
            return module
    return None


def _is_amber(panel: PanelInView) -> bool:
    """The edgework's panel has no status light."""
    return panel.description.kind != "edgework" and panel.sight.status() == "amber"


class Team:
    """The players, and an operator who goes by lamps and contacts. A `Stage` runs them."""

    def __init__(self, scene: Scene, manual: Manual, mistakes: int = 0) -> None:
        self.scene = scene
        self.scheduler = Scheduler(scene)
        self.modules: dict[int, str] = {}
        self.may_finish = True  # False holds the last module back
        self.briefed = False
        self._manual = manual
        self._mistakes = mistakes
        self._entries = catalogue.scan(manual.puzzles)
        self._to_solve: list[Hands] = []  # open, and not yet begun
        self._waiting_needy = self._still_locked = 0

    def puzzle_in(self, slot: int) -> Any:
        """Its class, or None until the team has recognised it."""
        module = self.modules.get(slot)
        return module and catalogue.puzzle(module, self._manual.puzzles)

    def begin(self) -> None:
        minutes, _, seconds = self.scene.countdown.partition(":")
        start_ms = (int(minutes) * 60 + int(seconds)) * 1000 if seconds else float(minutes) * 1000
        self.scheduler.spawn(self._operate())
        self.scheduler.spawn(self._defuse(int(start_ms)))

    async def _operate(self) -> None:
        """Starts the game, resumes it after a power cut, and mends what an amber light asks for."""
        scene, begun = self.scene, False
        timer = scene.panels[TIMER_SLOT]
        while True:
            begun |= scene.door_locked
            paused = timer.sight.status() == "amber"
            amber = [panel for panel in scene.panels.values() if _is_amber(panel)]
            for panel in amber:
                for socket, lead in panel.pulled.items():
                    if panel.sight.lamp(panel.description.lamps[socket]):
                        panel.plug(socket, lead)
                if paused:
                    panel.let_go()  # the game will not go on while a button is down
            if not scene.door_locked and (paused or not (begun or amber)):
                timer.press("room_start")
                await self.scheduler.sleep(60)
                timer.release("room_start")
            await self.scheduler.sleep(200)

    async def _defuse(self, start_ms: int) -> None:
        bomb = await self._read_bomb(start_ms)
        self.briefed = True
        for hands in bomb.hands:
            if hands.slot in self.modules:
                self._take_on(hands)
            else:
                self._still_locked += 1
                self.scheduler.spawn(self._wait_for_unlock(hands))
        while not self._to_solve:
            await tick()
        await self._blunder(bomb, list(self._to_solve))
        self.scheduler.spawn(self._count_strikes(bomb))
        while True:
            while self._to_solve and not self._holds_back():
                await self._set_about(self._to_solve.pop(0))
            await tick()

    async def _set_about(self, hands: Hands) -> None:
        self.scheduler.spawn(self._solve(hands))

    def _holds_back(self) -> bool:
        """What may be the last module waits until the game has been through enough."""
        needy_to_prove = self._waiting_needy and not self._still_locked
        return len(self._to_solve) == 1 and bool(needy_to_prove or not self.may_finish)

    def _take_on(self, hands: Hands) -> None:
        module = self.modules[hands.slot]
        manual = self._manual
        puzzle = catalogue.puzzle(module, manual.puzzles)
        hands.title = puzzle.title
        hands.rules = puzzle.rules if puzzle.own else editions.rules_of(module, manual.edition)
        hands.english = manual.english.get("own puzzles" if puzzle.own else module, {})
        if puzzle.needy:
            self._waiting_needy += 1
            self.scheduler.spawn(self._script(hands).play(hands))
            self.scheduler.spawn(self._see_a_run(hands))
        else:
            self._to_solve.append(hands)

    async def _wait_for_unlock(self, hands: Hands) -> None:
        panel = self.scene.panels[hands.slot]
        if panel.awaits_turn:  # the last module's title stays on the screen for a moment
            while panel.awaits_turn:
                await tick()
            await tick()
            while not self.scene.caught_up:
                await tick()
        while not self._recognise(hands.slot):
            await self.scheduler.sleep(100)
        self._still_locked -= 1
        self._take_on(hands)

    def _recognise(self, slot: int) -> bool:
        """False while the module is locked, at fault or dark."""
        panel, entries = self.scene.panels[slot], self._entries
        hosted = [m for m in self._candidates(slot) if entries[m].panel == panel.description.kind]
        in_play = self.scene.door_locked and not (panel.awaits_turn or _is_amber(panel))
        if in_play and (module := recognise(panel, hosted, self._manual)):
            self.modules[slot] = module
        return slot in self.modules

    def _candidates(self, slot: int) -> list[str]:
        """An owner's puzzles may look alike, so the players are told which is where."""
        own = self._manual.puzzle_places.get(slot)
        return [own] if own else sorted(set(self._entries) - set(self._manual.puzzles))

    async def _read_bomb(self, start_ms: int) -> Briefing:
        """Until the lights are on and a second look finds nothing new."""
        scene, manual = self.scene, self._manual
        edgework = manual.real_edgework
        if edgework:  # no screen then shows that the lights are on; a running clock does
            at_first = scene.countdown
            while scene.countdown in ("", at_first):
                await tick()
        slots: set[int] = set()
        known = -1
        while not (edgework and slots and known == len(slots)):
            known = len(slots) if edgework else -1
            await self.scheduler.sleep(200)
            while not (scene.caught_up and scene.door_locked):
                await tick()
            if not edgework:
                sight = scene.panels[EDGEWORK_SLOT].sight
                edgework = read_edgework(sight.in_english(manual.english.get("edgework", {})))
            for slot in set(scene.panels) - {TIMER_SLOT, EDGEWORK_SLOT}:
                panel = scene.panels[slot]
                if self._recognise(slot) or panel.awaits_turn or panel.sight.status() == "blue":
                    slots.add(slot)
        bomb = Briefing(edgework, start_ms, manual.language)
        bomb.hands = [Hands(scene, slot, "", bomb) for slot in sorted(slots)]
        return bomb

    async def _go_to(self, hands: Hands) -> None:
        """In the case, every module is in reach."""

    def _script(self, hands: Hands) -> Any:
        return knowledge.of(self.modules[hands.slot], self._manual.puzzles)

    async def _blunder(self, bomb: Briefing, candidates: list[Hands]) -> None:
        while candidates and bomb.strikes < self._mistakes:
            hands = candidates.pop(0)
            await self._go_to(hands)
            task = self.scheduler.spawn(self._script(hands).blunder(hands))
            if not await self._supervise(hands, task, until=lambda task: task.done):
                await hands.look()
                bomb.strikes = max(bomb.strikes, self._strikes_shown())
                candidates.append(hands)
            elif task.result:
                bomb.strikes += 1
                candidates.append(hands)

    def _strikes_shown(self) -> int:
        return sum(lamp.startswith("strike") for lamp in self.scene.panels[TIMER_SLOT].sight.lit())

    async def _count_strikes(self, bomb: Briefing) -> None:
        """Some rules go by the strikes, so one that nobody meant would lead to more."""
        while True:
            bomb.strikes = max(bomb.strikes, self._strikes_shown())
            await self.scheduler.sleep(100)

    async def _solve(self, hands: Hands) -> None:
        while True:
            await self._go_to(hands)
            task = self.scheduler.spawn(self._script(hands).play(hands))
            if await self._supervise(hands, task, until=lambda _: hands.solved):
                break
        await self.scheduler.sleep(40)
        task.cancel()
        hands.let_go()

    async def _supervise(self, hands: Hands, task: Task, until: Callable[[Task], bool]) -> bool:
        """False if it had to end the script, because a power cut may have taken a press back."""
        module, tried_ms = self.modules[hands.slot], 0
        puzzles = self._manual.puzzles
        while not until(task):
            if hands.cut_off and not catalogue.puzzle(module, puzzles).hides_progress:
                task.cancel()
                hands.let_go()
                await hands.glance()
                return False
            if self.scene.countdown:  # not while the prop is off or starting, which takes long
                tried_ms += TICK_MS
            # An owner's module may have its players wait for as long as it likes.
            if tried_ms > _PATIENCE_MS and not custom.rule_page(module):
                raise PlayerStuck(f"The scripted player is stuck on {module} in slot {hands.slot}.")
            await tick()
        return True

    async def _see_a_run(self, hands: Hands) -> None:
        """A game should last long enough to prove its needy modules."""

        def running(sight: Sight) -> bool:
            return sight.read(0, LARGE, left=104).isdigit()

        await hands.until(running)
        end = hands.now_ms + _NEEDY_RUN_MS
        await hands.until(lambda sight: hands.now_ms > end or not sight.read(0, LARGE, left=104))
        self._waiting_needy -= 1
