"""Counts the names that the board will keep on its heap, and holds them within its table.

CircuitPython enters each identifier, each imported file and each short string in a table, which
never shrinks. The first name beyond `TABLE_ENTRIES` costs 7.7 KB in one block, and a heap that has
dealt a few bombs may have no such block. So the short strings of files that are absent in play
are cut from a long one as their file loads, and the puzzles' too if the names are still too many.
Those stay out of the table, and go when the file is dropped.
"""

import ast
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bombprop_host.drive.compact.borrowing import IN_FLASH
from bombprop_host.drive.compact.nodes import module_of, names_of, walk

TABLE_ENTRIES = 1260  # it grows by 20, 40, 80, 160, 320 and 640, and next by 1,280
_LONGEST_ENTERED_BYTES = 10
_UNFORESEEN = 25  # such as the accented letters of a title
_SEPARATOR = "\n"
_ABSENT_IN_PLAY = re.compile(r"bombprop/(builds/\w+/check|settings)/(?!__init__)")
_PUZZLES = "bombprop/modules/"


@dataclass(frozen=True)
class NameTable:
    names: frozenset[str]  # all that the board may have entered once every file has been loaded
    cut_in_puzzles: int  # each of these strings takes about 40 bytes while its puzzle is in play

    @property
    def entries(self) -> int:
        return len(self.names)

    @property
    def overflows(self) -> bool:
        return self.entries + _UNFORESEEN > TABLE_ENTRIES


def fit_table(
    trees: dict[str, ast.Module], ours: set[str], as_source: set[str], list_name: str
) -> NameTable:
    """`trees` are all files, by path. `ours` may be changed, and may gain a `list_name`.

    All but those `as_source` go on the drive compiled.
    """
    entered = set(string.printable)  # indexing a string enters that character
    files_with: dict[str, set[str]] = defaultdict(set)
    for path, tree in trees.items():
        module = module_of(path)
        entered |= {module, module.rpartition(".")[2]}
        if path in as_source:
            entered.add(f"/lib/{path}")
        elif tree.body or not path.endswith("/__init__.py"):  # an empty one is left off the drive
            entered.add(f"/lib/{path.removesuffix('.py')}.mpy")
        entered.update(name for node in walk(tree) for name in names_of(node))
        may_cut = path in ours and (_ABSENT_IN_PLAY.match(path) or path.startswith(_PUZZLES))
        for text in _short_strings(tree):
            files_with[text].add(path)
            if not may_cut or _SEPARATOR in text:
                entered.add(text)
        entered.update(_strings_that_must_stay(tree, in_play=path.startswith(_PUZZLES)))

    def puzzles_with(text: str) -> int:
        return sum(path.startswith(_PUZZLES) for path in files_with[text])

    cuttable = sorted(files_with.keys() - entered - IN_FLASH, key=lambda t: (puzzles_with(t), t))
    entries = len(entered - IN_FLASH) + len(cuttable)
    absent_in_play = sum(not puzzles_with(text) for text in cuttable)  # cutting those costs nothing
    cut = cuttable[: max(absent_in_play, entries + _UNFORESEEN - TABLE_ENTRIES)]
    for path in sorted({path for text in cut for path in files_with[text]}):
        _cut_from_one_string(trees[path], [t for t in cut if path in files_with[t]], list_name)
    names = frozenset(entered - IN_FLASH).union(cuttable[len(cut) :])
    return NameTable(names, sum(map(puzzles_with, cut)))


def _short_strings(tree: ast.AST) -> Iterator[str]:
    for node in walk(tree):
        match node:
            case ast.Constant(str(text)) if len(text.encode()) <= _LONGEST_ENTERED_BYTES:
                yield text


def _strings_that_must_stay(tree: ast.Module, in_play: bool) -> Iterator[str]:
    """A tuple of plain strings is made once. With a list's item in it, it is made at every use."""
    for node in walk(tree):
        if isinstance(node, ast.JoinedStr):
            yield from _short_strings(node)
        elif in_play and isinstance(node, ast.FunctionDef | ast.Lambda):
            for part in walk(node):
                if isinstance(part, ast.Tuple):
                    yield from _short_strings(part)


def _cut_from_one_string(tree: ast.Module, texts: list[str], list_name: str) -> None:
    class Replacer(ast.NodeTransformer):
        def visit_Constant(self, node: ast.Constant) -> Any:
            if not isinstance(node.value, str) or node.value not in texts:
                return node
            return ast.Subscript(ast.Name(list_name), ast.Constant(texts.index(node.value)))

    Replacer().visit(tree)
    joined = _SEPARATOR.join(texts).ljust(_LONGEST_ENTERED_BYTES + 1, _SEPARATOR)
    tree.body[:0] = ast.parse(f"{list_name} = {joined!r}.split({_SEPARATOR!r})").body
