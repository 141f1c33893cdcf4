"""The options that commands share, the game that they choose, and the case that hosts it."""

import dataclasses
import difflib
import random
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from bombprop import catalogue, missions
from bombprop.game import casting, dealer
from bombprop.game.game import CannotHost
from bombprop.listings import language_for
from bombprop.missions import FREE_PLAY_TITLE
from bombprop.settings import fold
from bombprop.settings.limits import FREE_PLAY
from bombprop.settings.schema import BUILDS
from bombprop.slots import MODULE_SLOTS
from bombprop_host.common.errors import UsageError
from bombprop_host.common.translation import locales
from bombprop_host.electronics.case import FIXED_PANELS
from bombprop_host.modules import editions
from bombprop_host.settings import config as configs
from bombprop_host.settings.config import Config

LAST_SEED = 999_999_999
MINUTES_PER_MODULE = 5

BuildOption = Annotated[
    str | None,
    typer.Option("--build", metavar="NAME", help="What to play on: case, macropad, breadboard."),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="Settings. Default: ./bomb.toml, if it exists."),
]
MissionOption = Annotated[
    str | None, typer.Option("--mission", metavar="NAME", help="A built-in mission, or your own.")
]
ModulesOption = Annotated[
    str | None, typer.Option("--modules", metavar="ID,ID,...", help="Play exactly these modules.")
]
EditionOption = Annotated[
    int | None,
    typer.Option(
        "--edition", min=1, max=editions.LAST, metavar="N", help="Other rules. 1 is the standard."
    ),
]
LocaleOption = Annotated[
    str | None,
    typer.Option("--locale", metavar="CODE", help="The players' language: en, de, es, fr, yours."),
]
SerialOption = Annotated[
    str | None,
    typer.Option(metavar="PORT_OR_URL", help="The board's data port, if it is not found."),
]
SeedOption = Annotated[
    int | None,
    typer.Option(
        "--seed", min=0, max=LAST_SEED, metavar="N", help="The same seed deals the same bomb."
    ),
]


def choose_game(
    config: Path | None = None,
    mission: str | None = None,
    modules: str | None = None,
    seed: int | None = None,
    *,
    locale: str | None = None,
    edition: int | None = None,
    build: str | None = None,
) -> Config:
    """The user's settings, with the options applied."""
    if mission is not None and modules is not None:
        raise UsageError("Give --mission or --modules, not both.")
    loaded = configs.load(config)
    changes: dict[str, Any] = {} if seed is None else {"seed": seed}
    if edition is not None:
        changes["edition"] = edition
    if build is not None:
        changes["build"] = pick("--build", build, BUILDS)
        if changes["build"] != "breadboard":
            changes["wiring"] = None
    if locale is not None:
        changes["locale"] = pick("--locale", locale, locales.available(loaded.folder))
    if mission is not None:
        changes["mission"] = pick("--mission", mission, all_missions(loaded))
    if modules is not None:
        puzzles = loaded.settings["puzzles"]
        own = loaded.settings["missions"] | {FREE_PLAY: mission_of(modules.split(","), puzzles)}
        changes |= {"mission": FREE_PLAY, "missions": own, "slots": {}}
    return with_settings(loaded, **changes)


def with_settings(config: Config, **changes: Any) -> Config:
    """A general key that is changed here holds in the owner's missions too."""
    if "language" in changes:
        changes["language_follows"] = False
    own = {
        name: {key: value for key, value in mission.items() if key not in changes}
        for name, mission in config.settings["missions"].items()
    }
    settings: dict[str, Any] = config.settings | {"missions": own} | changes
    if settings["language_follows"]:
        settings["language"] = language_for(settings["locale"])
    return dataclasses.replace(config, settings=settings, data=configs.render(settings).encode())


def all_missions(config: Config) -> dict[str, dict[str, Any]]:
    return missions.BUILT_IN | config.settings["missions"]


def pick(option: str, typed: str, known: Iterable[str]) -> str:
    """Forgives what bomb.toml forgives: case, spaces, hyphens, apostrophes and a leading "The"."""
    names = {_plain(name): name for name in known}
    for spelling in (_plain(typed), _plain(typed).removeprefix("the_")):
        if spelling in names:
            return names[spelling]
    close = difflib.get_close_matches(_plain(typed), names, n=1)
    remedy = f"Choose from: {', '.join(sorted(names.values()))}."
    if close:
        remedy = f'Did you mean "{names[close[0]]}"? {remedy}'
    raise UsageError(f'{option}: there is no "{typed}". {remedy}')


def _plain(name: str) -> str:
    return fold(name.lower().encode(errors="replace").decode())  # an argument may not be UTF-8


def pick_each(option: str, typed: Iterable[str], known: Collection[str]) -> list[str]:
    """Blanks, as after a last comma, are skipped."""
    return [pick(option, name, known) for name in typed if name.strip()]


def mission_of(typed: list[str], puzzles: dict[str, Any] | None = None) -> dict[str, Any]:
    entries = catalogue.scan(puzzles)
    modules = pick_each("--modules", typed, entries)
    if not 1 <= len(modules) <= MODULE_SLOTS:
        raise UsageError(f"--modules: name 1 to {MODULE_SLOTS} modules, not {len(modules)}.")
    if all(entries[module].needy for module in modules):
        raise UsageError(
            f"--modules: {modules[0]} is a needy module, which is never solved, so this bomb could "
            f"not be defused. Add one that can be, as in --modules wires,{modules[0]}."
        )
    seconds = 60 * MINUTES_PER_MODULE * len(modules)
    return missions.mission(FREE_PLAY_TITLE, seconds, 3, [[module] for module in modules])


def panels_for(config: Config) -> dict[int, str]:
    """The case under [slots], with more panels if it cannot play the mission.

    Without [slots], that is a panel for each module, of as many kinds as can be.
    """
    settings = config.settings
    panels = {slot: kind for slot, kind in settings["slots"].items() if kind != "off"}
    spare = list(panels.values())
    entries = catalogue.scan(settings["puzzles"])
    chance = random.Random(config.in_play["seed"])
    free = [slot for slot in range(1, MODULE_SLOTS + 1) if slot not in settings["slots"]]
    for pool in all_missions(config)[settings["mission"]]["pools"]:
        kinds = sorted({entries[module].panel for module in dealer.members(pool, entries)})
        if named := [kind for kind in spare if kind in kinds]:
            spare.remove(named[0])
        elif kinds and free:
            chance.shuffle(kinds)
            panels[free.pop(0)] = min(kinds, key=Counter(panels.values()).__getitem__)
    # A story may share the panels that the owner has named, and so do without some that were added.
    for slot in (
        sorted(panels.keys() - settings["slots"].keys(), reverse=True) if settings["slots"] else ()
    ):
        fewer = {other: kind for other, kind in panels.items() if other != slot}
        if not lack_for(config, settings["mission"], fewer):
            panels = fewer
    return FIXED_PANELS | panels


def lack_for(config: Config, mission: str, panels: dict[int, str]) -> CannotHost | None:
    """Why these panels cannot play the mission, even by sharing. None if they can."""
    entries = catalogue.scan(config.settings["puzzles"])
    usable = {slot: kind for slot, kind in panels.items() if slot not in FIXED_PANELS}
    try:
        casting.place(all_missions(config)[mission], entries, usable)
    except CannotHost as lack:
        return lack
    return None
