"""`bombprop check`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bombprop.missions import BUILT_IN
from bombprop_host import verdict
from bombprop_host.common import progress
from bombprop_host.common.errors import UserError
from bombprop_host.drive import hosting
from bombprop_host.drive.board import MODELS
from bombprop_host.game_options import BuildOption, pick
from bombprop_host.settings import config

_PROBLEM_KEYS = ("file", "line", "key", "message")


def command(
    file: Annotated[
        Path | None, typer.Argument(help="Default: ./bomb.toml, or else the built-in settings.")
    ] = None,
    build: BuildOption = None,
    board: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Judge for one of: {', '.join(MODELS)}.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON alone.")] = False,
) -> None:
    """Check a bomb.toml and the folder that it is in, and print what the prop will use."""
    model = MODELS[pick("--board", board, MODELS)] if board else None
    with progress.busy("Checking"):
        found = verdict.of_file(file, build, model)
    for finding in found.findings:
        if finding.severity == "warning":
            print(finding, file=sys.stderr)
    if found.mistakes or not found.config:
        if as_json:
            problems = [{k: getattr(each, k) for k in _PROBLEM_KEYS} for each in found.mistakes]
            print(json.dumps({"problems": problems}))
        raise UserError("\n".join(map(str, found.mistakes)))
    if as_json:
        print(json.dumps(found.config.settings | {"panels": found.panels}))
    else:
        _print(found.config, found)


def _print(loaded: config.Config, found: verdict.Verdict) -> None:
    """As valid settings, with the rest in comments."""
    settings = loaded.settings
    name = settings["mission"]
    missions = {name: BUILT_IN.get(name)} | settings["missions"]
    print(f"# {loaded.path or 'The built-in settings'}: no mistakes. The prop will use:\n")
    print(config.render(settings | {"missions": missions}))
    print("# The panels of each mission:")
    width = max(map(len, found.panels))
    for mission, panels in found.panels.items():
        print(f"#   {mission:{width}}  {hosting.counted(panels)}")
    if found.drive and found.model:
        spare, form = found.drive.spare_bytes // 1024, found.drive.sound_format
        print(f"# The {found.model.name}'s drive has {spare} KiB left. Sounds have {form}.")
    for finding in found.findings:
        if finding.severity == "note":
            print(f"# {finding}")
