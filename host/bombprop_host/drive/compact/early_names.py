"""Fills the firmware's `names.py`, which makes the board's table of names grow at the start."""

import ast
import re

from bombprop_host.drive.compact.borrowing import IN_FLASH
from bombprop_host.drive.compact.nodes import names_of, walk

PATH = "bombprop/names.py"
_BEFORE_THE_LAST_BLOCK = 620  # entries
_RARELY_LOADED = re.compile("/(check|settings)/")


def text(trees: dict[str, ast.Module]) -> str:
    """A line that never runs. It has the names that a day of play would enter anyway."""
    names: dict[str, None] = {}
    for path in sorted(trees, key=lambda path: (bool(_RARELY_LOADED.search(path)), path)):
        found = (name for node in walk(trees[path]) for name in names_of(node))
        names |= dict.fromkeys(n for n in found if n.isidentifier() and n not in IN_FLASH)
    return f"if not __name__:{'.'.join(list(names)[: _BEFORE_THE_LAST_BLOCK + 1])}\n"
