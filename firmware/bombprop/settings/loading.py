"""Loads the settings and the mission in play: from `flash`'s digest, or else from bomb.toml."""

from __future__ import annotations

from binascii import crc32
from io import BytesIO

from bombprop import memory
from bombprop.files import lines_in
from bombprop.game.game import CannotHost
from bombprop.saving import saved_choices
from bombprop.settings import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

    from bombprop.choices import Choices

_TOO_BIG = "The file is too big for this board. Run bombprop flash, or remove what is not used."
_CHANGED = "The file has changed. Switch the prop off and on, so that it has room to read it."


def load_settings(choices: Choices, nvm: Any, feed_watchdog: Callable[[], None]) -> None:
    """Does nothing unless bomb.toml has changed, or the chosen mission is not on the heap.

    Raises CannotHost for a mission that a small board could not keep from an edited file.
    """
    crc = _crc_of(choices.drive)
    is_new, has_volume = crc != choices.settings_crc, True
    if is_new:
        if choices.settings.get("remember"):
            choices.disabled.clear()
        choices.settings_crc, choices.mission = crc, ""
        choices.settings, choices.mistakes, choices.edited_digest = {}, [], []
        choices.mission_index = choices.drive + digest.INDEX
        has_volume = saved_choices.restore(nvm, choices)
    elif choices.mistakes or _is_loaded(choices):
        return
    choices.loaded_mission = {}
    settings, mission = _from_digest(choices)
    if not (mission or choices.edited_digest):
        _read_file(choices, feed_watchdog)
        settings, mission = _from_digest(choices)
    choices.hardware = {"build": settings.get("build", "case"), "wiring": settings.get("wiring")}
    if not has_volume:
        choices.volume = settings.get("volume", choices.volume)
    if choices.mistakes:
        choices.settings, choices.mission, choices.mission_index = {}, "", b""
        return
    if "pools" not in mission:
        raise CannotHost("not_kept")
    for key in list(mission):  # the general keys that the mission sets for itself
        if key in settings:
            settings[key] = mission.pop(key)
    choices.settings, choices.loaded_mission, choices.mission = settings, mission, mission["name"]


def _is_loaded(choices: Choices) -> bool:
    mission = choices.loaded_mission
    return "pools" in mission and mission["name"] == choices.mission


def _from_digest(choices: Choices) -> tuple[dict[str, Any], dict[str, Any]]:
    """The board's own digest leaves out the built-in missions."""
    lines = choices.edited_digest or lines_in(choices.drive + digest.DIGEST)
    settings, mission = digest.read(lines, choices.settings_crc, choices.mission)
    if choices.edited_digest and not mission:
        from bombprop.missions import BUILT_IN

        name = choices.mission or settings["mission"]
        mission = dict(BUILT_IN[name], name=name, puzzles={}) if name in BUILT_IN else {}
    return settings, mission


def _read_file(choices: Choices, feed_watchdog: Callable[[], None]) -> None:
    try:
        from bombprop.settings.edited import read_edited

        with _open(choices.drive) as file:
            read_edited(file, choices, feed_watchdog)
        choices.mission = ""  # the digest now names the one to play
    except MemoryError:
        is_running = choices.hardware and memory.HEAP_IS_SMALL
        choices.mistakes, choices.edited_digest = (
            [(1, "", _CHANGED if is_running else _TOO_BIG)],
            [],
        )
    memory.unload()
    memory.collect()


def _open(drive: str) -> BinaryIO:
    try:
        return open(drive + "/bomb.toml", "rb")
    except OSError:
        return BytesIO(b"")  # with no file, the defaults hold


def _crc_of(drive: str) -> int:
    crc = 0
    with _open(drive) as file:
        while piece := file.read(512):
            crc = crc32(piece, crc)
    return crc
