"""`bombprop traceback`."""

import io
import sys
import zlib
from pathlib import Path
from typing import Annotated

import typer

from bombprop import VERSION
from bombprop_host.common import progress
from bombprop_host.common.errors import UserError
from bombprop_host.common.text_files import open_text
from bombprop_host.drive import code_cache, tree
from bombprop_host.drive.board import PICO
from bombprop_host.drive.compact import source_map
from bombprop_host.drive.compact.source_map import SourceMap
from bombprop_host.game_options import BuildOption, choose_game

LONGEST_TEXT = 1_000_000


def command(
    file: Annotated[
        Path | None, typer.Argument(help="What the board printed. Default: paste it in.")
    ] = None,
    drive: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The board's drive, if another version flashed it."),
    ] = None,
    build: BuildOption = None,
) -> None:
    """Turn a board's traceback into the source's files, lines and names."""
    way_back = _map_on(drive) if drive else _map_of_this_version(build)
    printed = _read(file)
    decoded = way_back.decode(printed)
    if "bombprop/" not in printed:
        raise UserError(
            "That names no file of the firmware. Copy every line from Traceback to the error."
        )
    if decoded == printed:
        source = f"the firmware on {drive}" if drive else f"bombprop {VERSION} as it is here"
        raise UserError(
            f"That traceback does not fit {source}. Give --drive with the drive of the board that "
            "printed it, before you flash it again. A traceback from a Pico 2, or from your own "
            "module, needs no decoding."
        )
    print(decoded.rstrip("\n"))


def _read(file: Path | None) -> str:
    if not file and sys.stdin.isatty():
        print("Paste it, then press Ctrl-D (on Windows: Ctrl-Z, then Enter).", file=sys.stderr)
    stream = file.open("rb") if file else sys.stdin.buffer
    assert isinstance(stream, io.BufferedReader)
    with open_text(stream) as text:
        printed = text.read(LONGEST_TEXT + 1)
    if len(printed) > LONGEST_TEXT:
        raise UserError(f"That is over {LONGEST_TEXT:,} characters. Give only the traceback.")
    return printed


def _map_on(drive: Path) -> SourceMap:
    path = drive / "lib" / source_map.FILE_NAME
    if not path.is_file():
        raise UserError(
            f"{path} is missing. Name the CIRCUITPY drive itself. A Pico 2 has no such map, since "
            "its tracebacks need no decoding, and bombprop 0.1 wrote none."
        )
    try:
        return SourceMap.on_drive(drive)
    except (OSError, EOFError, zlib.error):
        raise UserError(f"{path} is damaged. Try without --drive.") from None


def _map_of_this_version(build: str | None) -> SourceMap:
    """Each build has files of its own, and the names in the owner's modules move others."""
    build = choose_game(build=build).settings["build"]
    with progress.busy("Preparing the firmware"):
        files, _warnings = code_cache.for_board(tree.owners_code(), PICO, build)
    return SourceMap.unpack(files[f"lib/{source_map.FILE_NAME}"])
