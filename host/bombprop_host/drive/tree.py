"""Everything that goes on the drive, as {path on the drive: content}."""

from codecs import BOM_UTF8
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bombprop.modules
import bombprop.panels
from bombprop_host.clips import library
from bombprop_host.clips.formats import FINE, STANDARD, Format
from bombprop_host.clips.needs import needs_of
from bombprop_host.clips.ours import NAMES
from bombprop_host.common.cache import Files
from bombprop_host.common.errors import UserError
from bombprop_host.common.findings import Finding, from_text
from bombprop_host.common.shipped import shipped
from bombprop_host.common.translation import locales
from bombprop_host.drive import code_cache, interpreter, rules, screen_words
from bombprop_host.drive.board import MACROPAD, PICO, PICO_W, Board
from bombprop_host.drive.drives import BOOT_OUT
from bombprop_host.drive.privacy import without_room
from bombprop_host.drive.space import RESERVE_BYTES, Space, of_empty
from bombprop_host.modules.editions import editions_in
from bombprop_host.settings import digest
from bombprop_host.settings.config import FILE_NAME, Config, require_that_it_fits

PLAIN_PICO = Board(PICO)
PACKAGE = "lib/bombprop"
_SOURCE_MAP = f"{PACKAGE}/source_map.gz"
OWNERS_LIST = f"{PACKAGE}/yours.txt"  # the files that came from modules/, sounds/ and locales/


@dataclass(frozen=True)
class Tree:
    files: Files
    findings: list[Finding]
    """Warnings and notes. A mistake is raised."""
    spare_bytes: int
    """The room that is left. Our clips for Listening give way to an owner's further sounds."""
    sound_format: Format


def build(config: Config, board: Board = PLAIN_PICO, **options: Any) -> Files:
    """The files of `assemble`."""
    return assemble(config, board, **options).files


def assemble(
    config: Config,
    board: Board = PLAIN_PICO,
    *,
    space: Space | None = None,
    replacing: Files | None = None,
    kept: Files | None = None,
    settings_toml: bytes = b"",
    our_clips: Collection[str] = NAMES,
) -> Tree:
    """The whole drive, made to fit `space`, which by default is the board's empty drive.

    A code.py that reaches into the firmware must come in `replacing`, or its names will be gone.
    `kept` are the owner's modules, sounds and languages that stay as the drive has them.
    `settings_toml` is that file as the drive has it.
    `our_clips` are those of our clips for Listening that may go on.
    """
    require_that_it_fits(config)
    space, kept = space or of_empty(board.model), kept or {}
    kept_code, kept_sounds, kept_words = (
        {name: content for name, content in kept.items() if home_of(name) == home}
        for home in ("modules", "sounds", "locales")
    )
    own = kept_code | owners_code()
    # A MacroPad knows that it is one, whatever the settings say.
    build = "macropad" if board.model == MACROPAD else config.settings["build"]
    files, warnings = code_cache.for_board(own | (replacing or {}), board.model, build)
    if board.model == PICO_W:  # its drive has no room for the map, which `traceback` can remake
        del files[_SOURCE_MAP]
    files |= rules.edition_files(editions_in(config.settings), kept_code)
    words = screen_words.files(config.folder)
    codes = own_languages(config.folder)
    own |= {name: words[name] for name in words if Path(name).stem in codes} | kept_words
    if not _is_on_a_drive(config):
        config = without_room(config)
    files |= {FILE_NAME: config.data} | digest.files(config.data) | words | kept_words
    files[interpreter.FILE_NAME] = interpreter.settings_file(board, settings_toml)
    room = library.Room(_room_for_sounds(files, space), space.taken_by)
    best = FINE if board.model.fine_sound else STANDARD
    needs = needs_of(config.settings | {"build": build})
    sounds = library.for_drive(config.folder / "sounds", needs, room, best, kept_sounds, our_clips)
    files |= sounds.files
    if listed := sorted([*own, *sounds.owners]):
        files[OWNERS_LIST] = "".join(f"{name}\n" for name in listed).encode()
    findings = [Finding("warning", text) for text in warnings]
    findings += [from_text("note", text) for text in sounds.notes]
    return Tree(files, findings, max(0, space.free_bytes - _taken(files, space)), sounds.format)


def home_of(name: str) -> str:
    """The folder on the PC that an owner's file on the drive comes from."""
    if name.startswith("clips/"):
        return "sounds"
    return "locales" if name.startswith(f"{PACKAGE}/words/") else "modules"


def own_languages(folder: Path) -> set[str]:
    """Those that the owner has added or reworded. In a checkout, theirs lie among ours."""
    home = folder / locales.FOLDER
    is_ours = home.resolve() == shipped(locales.FOLDER).resolve()
    return set() if is_ours else set(locales.in_folder(home).values())


def _is_on_a_drive(config: Config) -> bool:
    """Such a file may be the only copy of its [room], so it is left whole."""
    return bool(config.path and config.path.with_name(BOOT_OUT).exists())


def _room_for_sounds(files: Files, space: Space) -> int:
    needed = _taken(files, space)
    if needed > space.free_bytes:
        raise UserError(
            f"The drive is too full: even without sounds the prop needs {needed // 1024} KiB, and "
            f"there is room for {space.free_bytes // 1024} KiB. Move other files off it, and "
            "empty the trash."
        )
    return space.free_bytes - needed


def write_tree(files: Files, folder: Path) -> None:
    """A plain copy, for a virtual drive. `flashing.flash` is the careful one."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _taken(files: Files, space: Space) -> int:
    return RESERVE_BYTES + space.taken_by({name: len(content) for name, content in files.items()})


def owners_code() -> Files:
    files = {}
    for package in (bombprop.modules, bombprop.panels):
        folder = package.__name__.replace(".", "/")
        for place in package.__path__[1:]:  # the first is ours
            for path in sorted(Path(place).glob("[!.]*.py")):
                # Notepad's byte order mark is a syntax error to CircuitPython.
                files[f"lib/{folder}/{path.name}"] = path.read_bytes().removeprefix(BOM_UTF8)
    return files
