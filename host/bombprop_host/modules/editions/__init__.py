"""Editions: a module's rules made from a number. See docs/editions.md.

A module of ours that varies has a file of its own name here. A custom module puts the same
functions in its host file:

- `generate(chance)` gives an edition's rules, shaped like the puzzle's standard `RULES`.
- `tables(rules)`, which is optional, reshapes them for `bombprop rules`.
"""

import importlib
import importlib.util
from functools import lru_cache
from types import ModuleType
from typing import Any

from bombprop import catalogue
from bombprop.game.puzzle import Puzzle
from bombprop_host.common.shipped import FIRMWARE
from bombprop_host.modules.editions.chance import Chance

STANDARD = 1
LAST = 2**31 - 1
MOST_ON_A_DRIVE = 16  # besides the standard one. More would leave too little for the sounds


def generator_of(module: str) -> ModuleType | None:
    """None if the module's rules do not vary."""
    for name in (f"{__name__}.{module}", f"bombprop_host.modules.{module}"):
        if importlib.util.find_spec(name):
            found = importlib.import_module(name)
            if callable(getattr(found, "generate", None)):
                return found
    return None


def is_ours(module: str) -> bool:
    return (FIRMWARE / "modules" / f"{module}.py").exists()


def varies(module: str) -> bool:
    return catalogue.puzzle(module).rules is not None and generator_of(module) is not None


def is_packed(module: str) -> bool:
    """Whether the board gets its rules as data. Any other module may use `rules` as it likes."""
    return varies(module) or (is_ours(module) and catalogue.puzzle(module).rules is not None)


def puzzle(module: str, edition: int = STANDARD) -> type[Puzzle]:
    """The puzzle's class, with that edition's rules."""
    standard: Any = catalogue.puzzle(module)
    return standard if edition == STANDARD else _varied(standard, module, edition)


@lru_cache(maxsize=1024)  # every module, in all the editions that a drive holds
def _varied(standard: type[Puzzle], module: str, edition: int) -> type[Puzzle]:
    generator = generator_of(module)
    if not generator or standard.rules is None:
        return standard
    return type(standard.__name__, (standard,), {"rules": generator.generate(Chance(edition))})


def rules_of(module: str, edition: int = STANDARD) -> Any:
    """Shared by all who ask, so never change them. None for a module that has none."""
    return puzzle(module, edition).rules


def edition_of(settings: dict[str, Any]) -> int:
    """That of the settings' mission, or else the prop's."""
    mission = settings.get("missions", {}).get(settings.get("mission"), {})
    return mission.get("edition") or settings.get("edition", STANDARD)


def editions_in(settings: dict[str, Any]) -> list[int]:
    """All that `flash` puts on the drive for these settings, the standard one first."""
    tables = (settings, *settings["missions"].values())
    return sorted({STANDARD} | {table["edition"] for table in tables if "edition" in table})


def rules_for(module: str, settings: dict[str, Any]) -> Any:
    """For a host file's `figures`."""
    return rules_of(module, edition_of(settings))


def tables_of(module: str, edition: int = STANDARD) -> Any:
    """What `bombprop rules` prints."""
    rules, generator = rules_of(module, edition), generator_of(module)
    return generator.tables(rules) if generator and hasattr(generator, "tables") else rules
