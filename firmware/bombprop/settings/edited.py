"""Makes a digest and an index, on the heap, of a bomb.toml that was edited on the drive.

An RP2040 has room for the reader only at the start, before the prop is built. So it keeps the
mission in play, and as many others as fit in a few kilobytes. A larger board keeps them all.
"""

from __future__ import annotations

import json

from bombprop import catalogue, memory
from bombprop.game.journal import compact
from bombprop.missions import BUILT_IN
from bombprop.settings import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

    from bombprop.choices import Choices

_MISTAKES_SHOWN = 3
_DIGEST_BYTES = 6000 if memory.HEAP_IS_SMALL else 1 << 20
_BYTES_WHILE_READING = _DIGEST_BYTES // 2  # of the missions that may not be the one in play


def read_edited(file: BinaryIO, choices: Choices, feed_watchdog: Callable[[], None]) -> None:
    """Fills in the digest, the index and the mistakes of `choices`."""
    settings, titles, kept = _run_reader(file, choices, feed_watchdog)
    memory.unload()
    memory.collect()
    names = settings["offer"] or sorted(set(titles) | set(BUILT_IN))
    in_play, puzzles = settings["mission"], settings["puzzles"]
    kept.update(settings["missions"])
    lines = [digest.first_line(choices.settings_crc, settings)]
    used: set[str] = set()
    for name in [in_play] + [name for name in names if name != in_play]:
        more = _modules_of(kept.get(name, ())) & set(puzzles) | used
        size = _bytes_in(lines + kept.get(name, []) + [puzzles[each] for each in more])
        if name in kept and (name == in_play or size <= _DIGEST_BYTES):
            lines += kept[name]
            used = more
        elif name in titles and name in BUILT_IN:  # the built-in one must not stand in for it
            lines += digest.lines_of(name, {"title": ""})
    choices.edited_digest = lines + [(name + "\t" + puzzles[name]).encode() for name in used]
    choices.mission_index = _index(names, titles, kept, puzzles)


def _run_reader(
    file: BinaryIO, choices: Choices, feed_watchdog: Callable[[], None]
) -> tuple[dict[str, Any], dict[str, str], dict[str, list[bytes]]]:
    """The settings, the title of each of the file's missions, and the lines of the first few."""
    from bombprop.settings.reader import read

    titles: dict[str, str] = {}
    kept: dict[str, list[bytes]] = {}
    room = _BYTES_WHILE_READING

    def take(name: str, mission: dict[str, Any]) -> None:
        nonlocal room
        feed_watchdog()  # those with `based_on` come after the file's end
        titles[name] = mission["title"]
        lines = digest.lines_of(name, mission) if room > 0 else []
        room -= _bytes_in(lines)
        if room > 0:
            kept[name] = lines

    fed: Any = _FeedingFile(file, feed_watchdog)
    settings, mistakes = read(
        fed, catalogue.scan(), catalogue.module_panels(), take, choices.mission
    )
    choices.mistakes = mistakes[:_MISTAKES_SHOWN]
    return (settings, {}, {}) if mistakes else (settings, titles, kept)


def _index(
    names: list[str], titles: dict[str, str], kept: dict[str, list[bytes]], puzzles: dict[str, str]
) -> bytes:
    from bombprop.settings.indexing import Indexer

    entries = catalogue.scan()
    for name in puzzles:
        entries[name] = catalogue.own_entry(json.loads(puzzles[name]))
    indexer, lines = Indexer(entries, compact), []
    for name in names:
        mission = {"title": titles[name], "pools": [["any"]]} if name in titles else BUILT_IN[name]
        lines.append(
            indexer.line(name, digest.mission_from(kept[name]) if name in kept else mission)
        )
    return b"".join(lines)


def _modules_of(lines: Any) -> set[str]:
    pools = digest.mission_from(lines)["pools"] if lines else ()
    return {module for pool in pools for module in pool}


def _bytes_in(lines: list[Any]) -> int:
    return sum([len(line) for line in lines])


class _FeedingFile:
    """Feeds the watchdog as it is read, since a large file takes many seconds to parse."""

    def __init__(self, file: BinaryIO, feed_watchdog: Callable[[], None]) -> None:
        self._file = file
        self._feed_watchdog = feed_watchdog
        self.seek = file.seek

    def read(self, size: int) -> bytes:
        self._feed_watchdog()
        return self._file.read(size)
