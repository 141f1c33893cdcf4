"""`bombprop autoplay`."""

import json
import random
from pathlib import Path
from typing import Annotated, Any

import typer

from bombprop.settings.rules import clock_text
from bombprop_host import game_options as options
from bombprop_host.autoplay import play_game
from bombprop_host.common import progress
from bombprop_host.common.errors import UsageError
from bombprop_host.electronics.pad_design import design_of
from bombprop_host.virtual.player.saboteur import KINDS, kinds_for


def command(
    config: options.ConfigOption = None,
    mission: options.MissionOption = None,
    modules: options.ModulesOption = None,
    seed: options.SeedOption = None,
    edition: options.EditionOption = None,
    locale: options.LocaleOption = None,
    build: options.BuildOption = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many. Seeds count up.")] = 1,
    mistakes: Annotated[
        int, typer.Option(min=0, metavar="N", help="Deliberate strikes to make first.")
    ] = 0,
    faults: Annotated[
        str, typer.Option(metavar="KIND,...", help=f"Inject faults: {', '.join(KINDS)}, or all.")
    ] = "",
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the journal of the last game.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a game.")] = False,
) -> None:
    """Let a scripted player work the pins, on virtual time."""
    game = options.choose_game(
        config, mission, modules, seed, locale=locale, edition=edition, build=build
    )
    kinds = options.pick_each("--faults", faults.split(","), (*KINDS, "all"))
    apply = kinds_for(design_of(game.settings))
    if unfit := sorted(set(kinds) - {*apply, "all"}):
        said = f"{unfit[0]} does not apply to a {game.settings['build']}"
        raise UsageError(f"--faults: {said}. Choose from: {', '.join(apply)}.")
    if record and (record.is_dir() or not record.absolute().parent.is_dir()):
        raise UsageError(f"--record: cannot write {record}. Name a file in a folder that exists.")
    first = game.in_play["seed"]
    first = random.randrange(options.LAST_SEED) if first is None else first
    for number in range(games):
        seeded = options.with_settings(game, seed=(first + number) % (options.LAST_SEED + 1))
        with progress.busy(f"Playing game {number + 1} of {games}"):
            played = play_game(seeded, mistakes, apply if "all" in kinds else kinds)
        if record:
            record.write_text("".join(f"{line}\n" for line in played.journal), encoding="utf-8")
        line = json.dumps(played.summary, separators=(",", ":"))
        print(line if as_json else _in_words(played.summary), flush=True)


def _in_words(summary: dict[str, Any]) -> str:
    counts = ", ".join(
        f"{key} {summary[key]}" for key in ("strikes", "bypassed", "faults") if key in summary
    )
    left = clock_text(summary["remaining_ms"])
    return (
        f"seed {summary['seed']}: {summary['outcome']} with {left} left; "
        f"{counts} ({', '.join(summary['modules'])})"
    )
