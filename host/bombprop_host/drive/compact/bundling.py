"""Joins the files that are always loaded into one.

Each file that CircuitPython loads costs about 300 bytes of heap, for its path, its globals and its
table of names. Joined files share their globals, so each top-level name first gets its file's
number after it: `draw` becomes `draw__7`. A file that others' code imports leaves a stub behind.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator
from graphlib import TopologicalSorter
from keyword import kwlist
from typing import Any

from bombprop_host.drive.compact.nodes import module_of, top_level_names, walk

Trees = dict[str, ast.Module]  # by path
PATH = "bombprop/core.py"
_MODULE = module_of(PATH)
_ONE_BYTE_NAMES = 125  # the file's own path and two more come first
_BUILT_IN = {name for name in dir(builtins) if name.islower() and name[0] != "_"} - {"super"}
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def original(name: str) -> str:
    return name.rpartition("__")[0] if name.rpartition("__")[2].isdigit() else name


class Bundle:
    """Making it rewrites the imports in all `trees`. The caller joins the `members`' texts."""

    def __init__(self, trees: Trees, joined: set[str]) -> None:
        paths = {module_of(path): path for path in sorted(joined)}
        needs = {m: sorted(imported_by(trees[path]) & paths.keys()) for m, path in paths.items()}
        self.members = [paths[module] for module in TopologicalSorter(needs).static_order()]
        self._spellings = {  # for each joined module, {name: its name in the bundle}
            module_of(path): {name: f"{name}__{number}" for name in top_level_names(trees[path])}
            for number, path in enumerate(self.members)
        }
        for path, tree in trees.items():
            used = self._redirect(tree, module_of(path))
            if used and path not in joined:
                names = [ast.alias(name) for name in sorted(used)]
                tree.body.insert(0, ast.ImportFrom(_MODULE, names, 0, lineno=1, col_offset=0))

    def stub(self, path: str, wanted: set[str]) -> ast.Module:
        """In place of a joined file: it offers the `wanted` names as they were."""
        spellings = self._spellings[module_of(path)]
        names = [f"{spellings[name]} as {name}" for name in sorted(spellings.keys() & wanted)]
        return ast.parse(f"from {_MODULE} import {', '.join(names)}" if names else "")

    def _redirect(self, tree: ast.Module, module: str) -> set[str]:
        """Has the file use the joined names, its own and those that it imports. Gives them."""
        spellings = dict(self._spellings.get(module, {}))  # by "name" or "module.name"
        for node in walk(tree):
            if isinstance(node, ast.ImportFrom):
                for alias in list(node.names):
                    said = alias.asname or alias.name
                    if node.module in self._spellings:
                        spellings[said] = self._spellings[node.module][alias.name]
                    elif (whole := f"{node.module}.{alias.name}") in self._spellings:
                        spellings |= {f"{said}.{n}": s for n, s in self._spellings[whole].items()}
                    else:
                        continue
                    node.names.remove(alias)
        renamer = _Renamer(spellings)
        renamer.visit(tree)
        return renamer.used


def preamble(tree: ast.Module, borrowed: set[str]) -> str:
    """A line that never runs, and names what the file uses most; and one that binds built-ins.

    Bytecode numbers names as it meets them, and only the first 128 fit in one byte. The line also
    names each string that could be a name, which is then kept as one, in a third of the room.

    The board looks for `len` among a file's globals first. Not finding it in so many is slow.
    The `borrowed` words stand for names of ours, so they are no built-ins here.
    """
    uses: Counter[str] = Counter()
    built_in: set[str] = set()
    for function in (node for node in walk(tree) if isinstance(node, ast.FunctionDef)):
        local = set(_bound(function))
        for node in walk(function):
            match node:
                case ast.Attribute(attr=name) | ast.arg(name):
                    uses[name] += 1
                case ast.Name(name) if name not in local:
                    uses[name] += 1
                    built_in |= ({name} & _BUILT_IN) - borrowed
    texts = [node.value for node in walk(tree) if isinstance(node, ast.Constant)]
    words = {t for t in texts if isinstance(t, str) and t.isascii() and t.isidentifier()}
    commonest = [name for name, _ in uses.most_common(_ONE_BYTE_NAMES)]
    named = ".".join(["__name__", *commonest, *sorted(words - set(kwlist))])
    return f"if not __name__:{named}\n{';'.join(f'{n}={n}' for n in sorted(built_in))}\n"


class _Renamer(ast.NodeTransformer):
    def __init__(self, spellings: dict[str, str]) -> None:
        self._spellings = spellings
        self._local: set[str] = set()  # names that hide the file's own, here
        self._in_class: set[str] = set()  # the same, for a class's body but not its methods
        self._depth = 0
        self.used: set[str] = set()

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.ImportFrom(names=[]):
                return None
            case ast.Name(name) if self._is_global(name) and name in self._spellings:
                node.id = self._use(name)
            case ast.Attribute(ast.Name(name), attr) if self._is_global(name):
                if f"{name}.{attr}" in self._spellings:
                    return ast.Name(self._use(f"{name}.{attr}"), node.ctx)
            case ast.FunctionDef(name) | ast.ClassDef(name) if not self._depth:
                node.name = self._use(name) if name in self._spellings else name
        outside = self._local, self._in_class, self._depth
        if isinstance(node, _SCOPES):
            self._local, self._in_class = self._local | set(_bound(node)), set()
        elif isinstance(node, ast.ClassDef):
            self._in_class = {n for s in node.body if not isinstance(s, _SCOPES) for n in _bound(s)}
        self._depth += isinstance(node, (*_SCOPES, ast.ClassDef))
        self.generic_visit(node)
        self._local, self._in_class, self._depth = outside
        return node

    def _is_global(self, name: str) -> bool:
        return name not in self._local and name not in self._in_class

    def _use(self, said: str) -> str:
        self.used.add(self._spellings[said])
        return self._spellings[said]


def _bound(scope: ast.AST) -> Iterator[str]:
    """The names that get a value directly in this function, comprehension or statement."""
    for child in ast.iter_child_nodes(scope):
        match child:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                yield name
            case ast.ExceptHandler(name=str(name)):
                yield name
        if not isinstance(child, _SCOPES):
            yield from _bound(child)


def imported_by(tree: ast.Module) -> set[str]:
    """What may be modules among the names in a file's imports."""
    found = set()
    for node in walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)}
    return found
