"""Frees code that is not in use, on a board whose heap cannot hold the whole firmware.

Code that is needed only now and then (for dealing, the menu, the check) is imported inside a
function. `unload` forgets those imports. Whatever is still in use, such as a puzzle in play, stays
alive through its objects, and the next collection frees the rest.
"""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ON_A_BOARD = sys.implementation.name != "cpython"
_LARGE_HEAP_BYTES = 300_000  # an RP2040 has about 165,000, and an RP2350 about 430,000
resident: list[str] = []  # the files that `unload` spares


def free_bytes() -> int:
    """Finding out takes some milliseconds."""
    return gc.mem_free() if _ON_A_BOARD else 1 << 29  # type: ignore[attr-defined]


HEAP_IS_SMALL = _ON_A_BOARD and free_bytes() + gc.mem_alloc() < _LARGE_HEAP_BYTES  # type: ignore[attr-defined]


def unload(even_if_large: bool = False) -> None:
    for name in list(sys.modules) if HEAP_IS_SMALL or (even_if_large and _ON_A_BOARD) else ():
        if name not in resident:
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)


def free_dealing_rules(bays: list[Any]) -> None:
    """Not before the start, since a lead that is moved has the bomb built again."""
    for bay in bays if HEAP_IS_SMALL else ():
        if not bay.puzzle.rules_in_play:
            type(bay.puzzle).rules = None


def collect() -> None:
    """Call it before making objects that will last. Among garbage they would fragment the heap."""
    if _ON_A_BOARD:
        gc.collect()


def make_room() -> None:
    """The same, where a large heap would lose more time than it gains."""
    if HEAP_IS_SMALL:
        gc.collect()
