"""Shrinks the firmware on its way to the drive, without changing what it does.

CircuitPython keeps every name that it meets on the heap for good. Dropping what only people and
mypy read, writing whole-number constants in, respelling names and joining files frees much of a
Pico's heap. The general minifiers rename nothing across files. `bytecode` then compiles the result.
"""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from bombprop_host.drive.compact import bundling, constructors, early_names, layout, source_map
from bombprop_host.drive.compact.borrowing import ENTRY_POINTS, borrow_names, identifiers
from bombprop_host.drive.compact.bundling import Bundle, Trees, imported_by, original, preamble
from bombprop_host.drive.compact.constants import Constants
from bombprop_host.drive.compact.name_table import NameTable, fit_table
from bombprop_host.drive.compact.names import Mentions, shorten_names
from bombprop_host.drive.compact.nodes import module_of, stored_attributes, walk
from bombprop_host.drive.compact.source_map import FileMap, SourceMap
from bombprop_host.drive.compact.stripping import (
    Stripper,
    drop_class_labels,
    drop_uncalled,
    drop_unused,
)

# Other people's modules are written against these, so their public names stay.
_INTERFACE = re.compile(
    r"bombprop(\.panels.*|\.leads|\.game\.(puzzle|needy|lead_puzzle|face|colours|bomb|countdown|chance))?"
)
# `catalogue.scan` reads these lines as text.
_HEADER = re.compile(rb'^(PANEL = "\w+"|NEEDY = True|CLIPS = True)', re.MULTILINE)
_NOTICE = "# Made by bombprop flash\n"
_SNAPSHOTTED = re.compile("/(game|modules)/")
_MADE_ONCE = {"Prop", "Case", "Pad", "MacroPad", "Choices"}
_ENTRY = "bombprop.prop"  # which the test harnesses import


@dataclass(frozen=True)
class Compacted:
    files: dict[str, bytes]
    spare_words: int  # how many more names could be respelt
    table: NameTable


def compact(
    files: dict[str, bytes],
    verbatim: set[str],
    always_loaded: Iterable[str] = (),
) -> Compacted:
    """`files` maps paths such as "bombprop/game/bay.py" to their content.

    Those in `verbatim` stay as they are, and so does every name that they mention. They must
    include whatever else will call the firmware, and the libraries that it calls.
    The files that are `always_loaded` are joined into one.
    """
    return _compact(tuple(files.items()), frozenset(verbatim), frozenset(always_loaded))


@lru_cache(maxsize=2)
def _compact(
    files: tuple[tuple[str, bytes], ...],
    verbatim: frozenset[str],
    always_loaded: frozenset[str],
) -> Compacted:
    result = dict(files)
    sources = {path: source for path, source in files if path.endswith(".py")}
    trees = {path: ast.parse(source) for path, source in sources.items()}
    # The board enters a name even if it is only in an annotation.
    as_written = {path: ast.parse(sources[path]) for path in sources if path in verbatim}
    ours = {path: tree for path, tree in trees.items() if path not in verbatim}
    mentions = _strip(trees, ours)
    constructors.free_after_use(ours.values(), _MADE_ONCE)
    real: dict[ast.AST, str] = {
        node: node.name
        for tree in ours.values()
        for node in walk(tree)
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }
    shortened = {path: _shorten(path, tree, mentions) for path, tree in ours.items()}
    reserved = _reserved(trees, ours)
    joined = set(always_loaded) & ours.keys()
    bundle = Bundle(ours, joined)
    wanted = {_ENTRY, *(module for tree in as_written.values() for module in imported_by(tree))}
    stubbed = [path for path in sorted(joined) if _is_interface(path) or module_of(path) in wanted]
    alone = {path: tree for path, tree in ours.items() if path not in joined}
    stubs = {path: bundle.stub(path, reserved | ENTRY_POINTS) for path in stubbed}
    borrowed = borrow_names([*ours.values(), *stubs.values()], reserved)
    whole = ast.Module([statement for path in bundle.members for statement in ours[path].body], [])
    opening = preamble(whole, set(borrowed.spelling.values()))
    with_opening = ast.Module([*ast.parse(opening).body, *whole.body], [])
    together = {bundling.PATH: with_opening} if joined else {}
    loaded = {path: tree for path, tree in stubs.items() if module_of(path) in wanted}
    on_drive = alone | together | loaded | as_written
    table = fit_table(on_drive, set(alone), set(as_written), borrowed.spare_words[0])
    way_back = SourceMap()
    for name, word in borrowed.spelling.items():
        way_back.borrowed[word] = original(name)
    texts = {}
    for path, tree in ours.items():
        drop_class_labels(tree)
        texts[path] = layout.in_few_lines(tree, _header(sources[path]) if path in alone else "")
        way_back.files[path] = FileMap.of(tree, texts[path], real, shortened[path])
        del result[path]
    if joined:
        parts = [(bundling.PATH, opening), *((p, texts.pop(p)) for p in bundle.members)]
        way_back.bundles[bundling.PATH] = [(path, text.count("\n")) for path, text in parts]
        texts[bundling.PATH] = "".join(text for _, text in parts)
    if early_names.PATH in texts:
        texts[early_names.PATH] = _NOTICE + early_names.text(alone | together)
    texts |= {path: layout.in_few_lines(tree, _NOTICE) for path, tree in stubs.items()}
    result |= {path: text.encode() for path, text in texts.items()}
    result[source_map.FILE_NAME] = way_back.packed()
    return Compacted(result, len(borrowed.spare_words), table)


def _strip(trees: Trees, ours: Trees) -> Mentions:
    """Removes what the board never uses, and gives what the files then still mention."""
    modules = {module_of(path): Stripper().visit(tree) for path, tree in trees.items()}
    constants = Constants(modules)
    for path in ours:
        constants.write_in(module_of(path))
    drop_uncalled([ours[path] for path in ours if not _is_interface(path)], trees.values())
    before = Mentions(modules)
    for path, tree in ours.items():  # so that imports of those constants keep nothing alive
        drop_unused(tree, before.from_outside(module_of(path), every_public_name=True))
    mentions = Mentions(modules)
    for path, tree in ours.items():
        drop_unused(tree, mentions.from_outside(module_of(path), _is_interface(path)))
    return mentions


def _shorten(path: str, tree: ast.Module, mentions: Mentions) -> dict[str, str]:
    kept = mentions.from_outside(module_of(path), every_public_name=_is_interface(path))
    # A puzzle's attributes are named in snapshots.
    return shorten_names(tree, kept, mentions, _is_interface(path), "/modules/" not in path)


def _reserved(trees: Trees, ours: Trees) -> set[str]:
    """The names that are known outside the compacted files."""
    reserved = identifiers(" ".join(trees))
    for path, tree in trees.items():
        if _is_interface(path) or path not in ours:
            reserved |= identifiers(ast.unparse(ast.fix_missing_locations(tree)))
        elif _SNAPSHOTTED.search(path):
            reserved |= stored_attributes(tree) | {"PUZZLE"}
    return reserved


def _header(source: bytes) -> str:
    return _NOTICE + "".join(f"{line.decode()}\n" for line in _HEADER.findall(source))


def _is_interface(path: str) -> bool:
    return bool(_INTERFACE.fullmatch(module_of(path)))
