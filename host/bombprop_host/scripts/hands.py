"""What a module's script plays with. It hides outages: a script simply waits through them.

The exception is a power cut just after a press, which may or may not have been saved. The script
is then started again, and finds out from the panel. Only `notes` is kept.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bombprop.game.bomb import Edgework
from bombprop.slots import TIMER_SLOT
from bombprop_host.scripts.scene import Scene
from bombprop_host.scripts.scheduler import TICK_MS, tick
from bombprop_host.scripts.sight import Sight

T = TypeVar("T")
_REWIND_MS = 300  # a power cut may turn the game back this far, into a pause between deals
_UNHEARD_MS = 1500  # longer than a bus time-out
_STILL_MS = 60
_NEVER_IDLE_MS = 15_000  # well over a bout of mashing and the drawing that it puts off


@dataclass
class Briefing:
    """What the players know of the bomb as a whole."""

    edgework: Edgework
    start_ms: int
    language: str
    hands: list["Hands"] = field(default_factory=list)  # one for each module, needy ones too
    strikes: int = 0
    speaker_busy: bool = False  # scripts that listen take turns
    one_at_a_time: bool = False  # on a pad, where needy modules are only visited now and then

    def solved(self) -> int:
        return sum(hands.solved for hands in self.hands)


class Hands:
    def __init__(self, scene: Scene, slot: int, title: str, bomb: Briefing) -> None:
        self._scene = scene
        self._panel = scene.panels[slot]
        self.title = title  # unknown, and so empty, until a locked module opens
        self.slot = slot
        self.bomb = bomb
        self.edgework = bomb.edgework
        self.rules: Any = None  # as the manual has them
        self.english: dict[str, str] = {}  # what the words on its screen mean
        self.notes: list[Any] = []  # for what the script must remember if it is started again
        self.is_settled = False  # a needy module's script sets it while the timer may run out
        self._outages = 0
        self._dark_ticks = scene.dark_ticks

    @property
    def solved(self) -> bool:
        return self._panel.turned_green

    @property
    def now_ms(self) -> int:
        return self._scene.now_ms

    @property
    def interruptions(self) -> int:
        """Goes up whenever what was being watched or timed may have been disturbed."""
        return self._outages + self._scene.freezes

    @property
    def cut_off(self) -> bool:
        """Whether the power has gone while the status light still showed a press."""
        return self._panel.glowing and self._scene.dark

    async def glance(self) -> Sight:
        """The panel as it is, once it is in play. Its screen may be half drawn."""
        while not (sight := self._in_play()):
            self._outages += 1
            await tick()
        return sight

    async def look(self) -> Sight:
        """The panel, once the prop has caught up and the screen holds still."""
        while True:
            picture, outages = (await self.glance()).picture, self._outages
            still_ms, caught_up = 0, False
            while (sight := await self.glance()).picture == picture and outages == self._outages:
                if still_ms >= (_STILL_MS if caught_up else _NEVER_IDLE_MS):
                    return sight
                await tick()
                still_ms += TICK_MS
                caught_up |= self._scene.caught_up

    async def until(self, seen: Callable[[Sight], object]) -> Sight:
        """Looks until `seen` is true of a settled panel."""
        while True:
            if seen(await self.glance()) and seen(sight := await self.look()):
                return sight
            await tick()

    async def wait(self, ms: int) -> None:
        """Counts only time in play."""
        for _ in range(-(-ms // TICK_MS)):
            await self.glance()
            await tick()

    async def watch(
        self, sample: Callable[[Sight], T], enough: Callable[[list[tuple[T, int]]], object]
    ) -> list[tuple[T, int]]:
        """Unbroken runs of (value, ms), until there are enough. The last run is still going on."""
        runs: list[tuple[T, int]] = []
        interruptions = self.interruptions
        while not runs or not enough(runs):
            await tick()
            value = sample(await self.glance())
            if interruptions != self.interruptions:
                runs, interruptions = [], self.interruptions
            length = runs.pop()[1] if runs and runs[-1][0] == value else 0
            runs.append((value, length + TICK_MS))
        return runs

    async def flashes(self, gap_ms: int) -> list[str]:
        """The lamps that flash between two dark gaps of at least this length."""

        def gaps(runs: list[tuple[list[str], int]]) -> list[int]:
            return [index for index, (lit, ms) in enumerate(runs) if not lit and ms >= gap_ms]

        runs = await self.watch(Sight.lit, lambda runs: len(gaps(runs)) == 2)
        return [lit[0] for lit, _ in runs[gaps(runs)[0] :] if lit]

    async def hold(self, control: str) -> bool:
        """Presses, and says whether the status light showed that the press was heard."""
        await self._wait_until_pressable()
        heard, end = self._panel.presses_heard, self.now_ms + _UNHEARD_MS
        self._panel.press(control)
        while heard == self._panel.presses_heard and self.now_ms < end and self._panel.powered:
            await tick()
        if heard == self._panel.presses_heard:
            await self.release(control)
        return heard != self._panel.presses_heard

    async def release(self, control: str) -> None:
        self._panel.release(control)
        await tick()
        await tick()
        await tick()

    async def tap(self, control: str, retry: bool = True) -> bool:
        """Exactly one press. With `retry` off, it is made now or not at all: False if not."""
        if not retry and not (self._may_press() and self._in_play()):
            await self._wait_until_pressable()  # by when the moment has been missed
            return False
        while not await self.hold(control):
            if not retry:
                return False
        await tick()
        await self.release(control)
        return True

    def let_go(self) -> None:
        self._panel.let_go()

    def leads(self) -> list[str]:
        """The lead of each socket, also one that is pulled and hangs beside it."""
        return [self._panel.pulled.get(s, lead) for s, lead in enumerate(self._panel.leads)]

    def is_pulled(self, socket: int) -> bool:
        return socket in self._panel.pulled

    async def pull(self, socket: int) -> None:
        """Again, if an outage made the operator put it back."""
        while not self.is_pulled(socket):
            await self.glance()
            self._panel.pull(socket)
            await self.wait(400)

    def countdown(self) -> str:
        return self._scene.countdown

    def clip(self) -> bytes | None:
        """The sound that the speaker is playing, as a WAV file."""
        return self._scene.clip

    def recordings(self) -> dict[str, bytes]:
        """The installed clips by id: the sounds that the players have learnt to recognise."""
        return self._scene.recordings

    def _may_press(self) -> bool:
        return not self._panel.glowing and self._dark_ticks == self._scene.dark_ticks

    async def _wait_until_pressable(self) -> None:
        while await self.glance() and not self._may_press():
            dark_ticks = self._scene.dark_ticks
            await self.wait(TICK_MS if dark_ticks == self._dark_ticks else _REWIND_MS)
            self._dark_ticks = dark_ticks

    def _in_play(self) -> Sight | None:
        timer = self._scene.panels[TIMER_SLOT]
        if not (self._panel.powered and timer.powered) or timer.sight.glow("status"):
            return None
        sight = self._panel.sight.in_english(self.english)
        shown = sight.title() == self.title if self._panel.description.screen else sight.lit()
        return sight if shown and sight.status() != "amber" else None
