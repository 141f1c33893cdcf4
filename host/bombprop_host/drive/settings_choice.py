"""Which bomb.toml a flash puts on: the folder's, unless the drive's was edited since the last.

The manifest has a mark of the settings that last came from a PC. Whichever file no longer has
that mark has changed.
"""

import json
import tomllib
from binascii import crc32
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bombprop.settings.limits import MAX_FILE_BYTES
from bombprop_host.common.errors import UserError
from bombprop_host.drive import belongings, manifest, privacy, tree
from bombprop_host.settings import config
from bombprop_host.settings.config import FILE_NAME, Config, SettingsError

_MOST_DIFFERENCES = 12
_LONGEST_VALUE = 60
# Where release 0.2 noted the CRC of the settings that it had last flashed.
_CRC_OF_0_2 = f"{tree.PACKAGE}/settings.json"


@dataclass(frozen=True)
class Choice:
    settings: Config
    mark: str
    """For the manifest, once the flash is done."""
    is_the_drives: bool = False
    drive_is_unedited: bool = False
    """Whether the drive's file is known to be just as it came from a PC."""
    differences: list[str] = field(default_factory=list)
    """Between the drive's settings and the folder's."""


class Conflict(UserError):
    """Both files have changed, and only their owner knows which is right."""

    def __init__(self, path: Path, differences: list[str]) -> None:
        self.differences = differences
        super().__init__(
            "\n".join(
                [
                    f"The drive's {FILE_NAME} and this folder's both changed. Nothing was written.",
                    *(f"  {line}" for line in differences),
                    f"To use this folder's, add: --config {path} (the drive's is backed up)",
                    "To use the drive's, add: --keep-settings",
                ]
            )
        )


def choose(drive: Path, here: Config, is_given: bool = False, keep: bool = False) -> Choice:
    """`here` is the folder's. It goes on regardless if it `is_given`, and not if we `keep`."""
    mark = mark_of(privacy.without_room(here).data)
    if not (drive / FILE_NAME).is_file():
        return Choice(here, mark)
    with (drive / FILE_NAME).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    last = manifest.record_on(drive).settings
    if here.path.samefile(drive / FILE_NAME) if here.path else not is_given:
        return Choice(_drives_own(drive, data, here.folder), last, is_the_drives=True)
    unedited, differences = mark_of(data) == last, _differences(data, here)
    if is_given or keep:
        replace = is_given
    elif unedited or mark_of(data) == mark:
        replace = True
    elif mark == last or (not last and differences and _is_plain(here.data)):
        replace = False
    elif not differences or (not last and (_is_plain(data) or _was_flashed_by_0_2(drive, data))):
        replace = True
    else:
        raise Conflict(here.path or Path(FILE_NAME), differences)
    settings = here if replace else _drives_own(drive, data, here.folder)
    return Choice(settings, mark, not replace, unedited, differences)


def mark_of(data: bytes) -> str:
    """The same for the same lines, however an editor saved them."""
    return manifest.digest("\n".join(privacy.text_of(data).strip().splitlines()).encode())


def _drives_own(drive: Path, data: bytes, folder: Path) -> Config:
    path, theirs = drive / FILE_NAME, belongings.on(drive)
    try:
        return config.load(path, folder)
    except SettingsError as error:
        if all(key.endswith("locale") for _, key, _ in error.problems):
            kept = _with_languages_of(theirs, data, folder, path)
            if kept:
                return kept
        advice = "Mend that file, or replace it with --config FILE."
        if any(tree.home_of(name) == "modules" for name in theirs):
            advice += " If it names your own modules, flash from the folder that holds modules/."
        raise UserError(f"{error}\n{advice}") from None


def _with_languages_of(theirs: tree.Files, data: bytes, folder: Path, path: Path) -> Config | None:
    """The settings, if the languages that the folder lacks are on the drive."""
    settings = config.parse(data, str(path))
    named = {table.get("locale") for table in (settings, *settings["missions"].values())}
    known = {*belongings.languages(theirs, folder), None}
    return Config(settings, data, folder, path) if named <= known else None


def _is_plain(data: bytes) -> bool:
    """On a drive without a mark, settings that are all defaults count as unchanged."""
    try:
        return config.parse(data) == config.parse(b"")
    except SettingsError:
        return False


def _was_flashed_by_0_2(drive: Path, data: bytes) -> bool:
    path = drive / _CRC_OF_0_2
    return path.is_file() and path.read_bytes().startswith(b"[%d," % crc32(data))


def _differences(data: bytes, here: Config) -> list[str]:
    """In what the prop will do. Comments and [room] do not count."""
    if data == here.data:
        return []
    try:
        drives = dict(_by_key(config.parse(data, f"The drive's {FILE_NAME}")))
    except SettingsError as error:
        return str(error).splitlines()[:_MOST_DIFFERENCES]
    folders = dict(_by_key(here.settings))
    lines = [
        f"{key}: {_shown(drives, key)} on the drive, {_shown(folders, key)} in the folder"
        for key in folders | drives
        if drives.get(key) != folders.get(key) and not key.startswith("room.")
    ]
    more = len(lines) - _MOST_DIFFERENCES
    return lines[:_MOST_DIFFERENCES] + ([f"and {more} more"] if more > 0 else [])


def _by_key(settings: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """With the keys and values that a file has, such as `missions.party.time` and "5:00"."""

    def flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for key, value in table.items():
            if isinstance(value, dict):
                yield from flattened(value, f"{prefix}{key}.")
            else:
                yield prefix + key, value

    return flattened(tomllib.loads(config.render(settings)), "")


def _shown(values: dict[str, Any], key: str) -> str:
    text = json.dumps(values[key], ensure_ascii=False) if key in values else "not set"
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 3] + "..."
