"""The buzzer's tones, and what the speaker plays: puzzles' clips, events and an owner's sounds."""

from __future__ import annotations

from bombprop.slots import EDGEWORK_SLOT, SLOTS
from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Build
    from bombprop.game.face import Face
    from bombprop.game.game import Game

_CLICK_VOICE = EDGEWORK_SLOT  # the buzzer has a voice for each slot, and that one is silent
_CLICK_HZ = 3000
_CLICK_MS = 15
_ENDINGS = {"defused": "win", "exploded": "explosion"}
_PUZZLE_VOICE = 0  # of the speaker. The two queues have the next ones


class _Queue:
    """Plays clips on one voice of the speaker, each to its end."""

    def __init__(self, voice: int) -> None:
        self.voice = voice
        self.waiting: list[str] = []
        self.began_at = self.length_ms = 0

    def add(self, clip: str) -> None:
        if clip not in self.waiting:
            self.waiting.append(clip)

    def clear(self) -> None:
        """The next clip need not wait for the one that is playing."""
        self.waiting, self.length_ms = [], 0


class Sound:
    def __init__(self, build: Build) -> None:
        self._build = build
        self._story = _Queue(1)  # the start, cues, and what the game master plays
        self._effects = _Queue(2)  # strikes, unlocks and endings, which must not wait for those
        self._queues = self._story, self._effects
        self._clips = [""] * SLOTS  # what each slot's puzzle wants played
        self._clip_slot = 0  # the one that is heard
        self._clicked_at = -1  # while a click sounds

    def follow(self, game: Game | None) -> None:
        for queue in self._queues:
            queue.clear()
        self._clips = [""] * SLOTS

    def click(self) -> None:
        self._tone(_CLICK_VOICE, _CLICK_HZ, 100)
        self._clicked_at = self._build.ticks_ms()

    def is_clicking(self) -> bool:
        return self._clicked_at >= 0

    def follow_face(self, slot: int, face: Face) -> None:
        if slot != _CLICK_VOICE:
            self._tone(slot, face.hz, face.loudness)
        speaker = self._build.speaker
        if speaker and face.clip != self._clips[slot]:
            self._clips[slot] = face.clip
            if face.clip:  # never mute, since the puzzle needs it
                self._clip_slot = slot
                speaker.play(_PUZZLE_VOICE, face.clip, max(1, self._build.choices.volume))
            elif slot == self._clip_slot:
                speaker.stop(_PUZZLE_VOICE)

    def note(self, game: Game, entry: tuple[Any, ...]) -> None:
        """Queues the sound that goes with an entry of the journal, if any."""
        verb = entry[1]
        if verb == "start":
            self._announce(game, "start", self._story)
        elif verb == "raised":
            self._announce(game, entry[2], self._story, False)
        elif verb == "strike" or (verb == "unlocked" and game.awake):
            # Ours would only drown the clip that players are trying to recognise.
            is_quiet = not self._clips[self._clip_slot]
            self._announce(game, verb.replace("unlocked", "unlock"), self._effects, is_quiet)
        elif verb == "end":
            self._effects.clear()
            if entry[2] == "defused" or (
                entry[2] == "exploded" and not game.setup["gentle_ending"]
            ):
                self._announce(game, _ENDINGS[entry[2]], self._effects)

    def play(self, clip: str) -> None:
        """For the game master. An empty name stops what is playing, and what waits."""
        if clip:
            self._story.add(clip)
        elif self._build.speaker:
            for queue in self._queues:
                queue.clear()
                self._build.speaker.stop(queue.voice)

    def step(self, ticks: int) -> bool:
        """Ends a click, or starts a clip whose turn has come."""
        if self._clicked_at >= 0 and ms_between(self._clicked_at, ticks) >= _CLICK_MS:
            self._clicked_at = -1
            self._tone(_CLICK_VOICE, 0, 100)
        for queue in self._queues:
            if queue.waiting and ms_between(queue.began_at, ticks) >= queue.length_ms:
                speaker, volume = self._build.speaker, self._build.choices.volume
                clip, queue.began_at = queue.waiting.pop(0), ticks
                queue.length_ms = (
                    speaker.play(queue.voice, clip, volume) if speaker and volume else 0
                )
                return True
        return False

    def _announce(self, game: Game, event: str, queue: _Queue, or_ours: bool = True) -> None:
        own = game.setup.get("sounds", {}).get(event)
        if own and own not in game.setup.get("clock_sounds", ()):
            queue.add("own/" + own)
        elif or_ours and not own:
            queue.add("events/" + event)

    def _tone(self, voice: int, hz: int, loudness: int) -> None:
        build = self._build
        if build.buzzer:
            build.buzzer.sound(voice, hz, loudness, build.choices.volume)
