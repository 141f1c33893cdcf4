"""What the room clock shows and plays beyond the countdown: long messages, and sounds."""

import contextlib
import json
import time
from pathlib import Path
from typing import Any, NamedTuple

from bombprop_host.clips.ours import EVENTS, MUSIC
from bombprop_host.console.board import report, story
from bombprop_host.console.board.follower import BoardFollower
from bombprop_host.console.board.standing import OVER, Event

_SOUND_OF_EVENT = {
    "started": "start",
    "strike": "strike",
    "unlocked": "unlock",
    "defused": "win",
    "exploded": "explosion",
}
_FRESH_SECONDS = 3.0  # a page that hears of a sound later than this does not play it
_MESSAGE_KEPT_SECONDS = 3600  # an older one is from another game, even if the seed is the same
SILENCE = ""  # in place of a sound's name: stops all that is playing


class _Sound(NamedTuple):
    number: int
    name: str
    at: float


class _Message(NamedTuple):
    text: str
    seed: int | None
    after_the_end: bool


class RoomClock:
    def __init__(self, follower: BoardFollower, folder: Path, message_file: Path) -> None:
        """`folder` holds the owner's sounds. `message_file` carries a message over a restart."""
        self._follower = follower
        self.folder = folder
        self.open_pages = 0
        self._sounds: list[_Sound] = []
        self._count = 0
        self._played: set[str] = set()  # in this game
        self._message_file = message_file
        self._message: _Message | None = None
        with contextlib.suppress(OSError, ValueError, TypeError):
            if time.time() < message_file.stat().st_mtime + _MESSAGE_KEPT_SECONDS:
                self._message = _Message(*json.loads(message_file.read_bytes()))

    def report(self, now: float) -> dict[str, Any]:
        clock = report.for_clock(self._follower, now)
        if self.message:
            ending = story.ending_text(self._follower)
            clock["message"] = "\n".join(filter(None, (ending, self.message)))
        fresh = [sound for sound in self._sounds if now < sound.at + _FRESH_SECONDS]
        sounds = [[sound.number, sound.name] for sound in fresh]
        return clock | {"sounds": sounds, "needs_sound": bool(self.left_to_it)}

    @property
    def message(self) -> str:
        """One that is too long for the prop's screen. A game's end clears it, as it does others."""
        standing, message = self._follower.standing, self._message
        if message and message[1:] == (standing.seed, standing.phase in OVER):
            return message.text
        return ""

    def show(self, text: str) -> None:
        standing = self._follower.standing
        self._message = _Message(text, standing.seed, standing.phase in OVER)
        with contextlib.suppress(OSError):  # a full disk must not keep it from the players
            if text:
                self._message_file.write_text(json.dumps(self._message), "ascii")
            else:
                self._message_file.unlink()

    @property
    def left_to_it(self) -> list[str]:
        """The sounds that the mission in play has the room clock play, and not the prop."""
        return list(story.setup_of(self._follower).get("clock_sounds", ()))

    def may_fetch(self, name: str) -> bool:
        """An owner's sound may give a code away, so it is served only once it has been played."""
        return name in (*EVENTS, MUSIC) or name in self._played

    def play(self, name: str) -> None:
        self._count += 1
        self._played.add(name)
        earlier = self._sounds[-20:] if name != SILENCE else []
        self._sounds = [*earlier, _Sound(self._count, name, time.monotonic())]

    def hear(self, event: Event) -> None:
        setup = story.setup_of(self._follower)
        if event.name in ("reset", *OVER):
            self.play(SILENCE)
        if event.name == "reset":
            self._played.clear()
            self.show("")
        occasion = event.cue or _SOUND_OF_EVENT.get(event.name)
        if occasion == "explosion" and setup.get("gentle_ending"):
            return
        if named := setup.get("sounds", {}).get(occasion):
            if named in self.left_to_it:
                self.play(named)
        elif occasion and not event.cue:
            self.play(occasion)
