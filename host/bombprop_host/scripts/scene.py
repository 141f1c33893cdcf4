"""All that the players can see, hear and do. It holds copies, and nothing of the prop itself."""

from dataclasses import dataclass, field
from typing import Any

from bombprop.game.bomb import Edgework
from bombprop.panels import Panel
from bombprop_host.scripts.sight import Sight


@dataclass(frozen=True)
class Manual:
    """What the players know before they see the bomb."""

    language: str
    edition: int
    real_edgework: Edgework | None  # None if the prop deals it, and shows it on a screen
    # For each module and the edgework, what the words on its screen mean: {translation: English}.
    english: dict[str, dict[str, str]] = field(default_factory=dict)
    # The owner's own puzzles, with the answers that players find in the room, and their slots.
    puzzles: dict[str, Any] = field(default_factory=dict)
    puzzle_places: dict[int, str] = field(default_factory=dict)


@dataclass
class PanelInView:
    """Its moves reach the real panel before any more time passes."""

    description: Panel
    sight: Sight
    powered: bool = False
    leads: list[str] = field(default_factory=list)  # in each socket
    pulled: dict[int, str] = field(default_factory=dict)  # those that hang beside their sockets
    glowing: bool = False  # the status light, while it shows that a press was heard
    presses_heard: int = 0
    turned_green: bool = False
    awaits_turn: bool = False  # another module has the panel for now
    moves: list[tuple[Any, ...]] = field(default_factory=list)

    def press(self, control: str) -> None:
        if control not in self.description.controls:
            raise KeyError(control)  # now, while the traceback still leads to the script's line
        self.moves.append(("press", control))

    def release(self, control: str) -> None:
        self.moves.append(("release", control))

    def let_go(self) -> None:
        self.moves.append(("let_go",))

    def pull(self, socket: int) -> None:
        self.moves.append(("pull", socket))

    def plug(self, socket: int, lead: str) -> None:
        self.moves.append(("plug", socket, lead))


@dataclass
class Scene:
    panels: dict[int, PanelInView]
    recordings: dict[str, bytes]  # the installed clips by id, which the players know by ear
    now_ms: int = 0
    countdown: str = ""
    clip: bytes | None = None  # what the speaker is playing
    door_locked: bool = False
    over: bool = False  # the won or the lost contact is closed
    freezes: int = 0  # how often the whole prop has stood still or lagged for a noticeable time
    dark: bool = False  # the prop has no power
    dark_ticks: int = 0  # how many have passed without power
    caught_up: bool = False  # in the last tick, the prop was idle with its screens as they are now
