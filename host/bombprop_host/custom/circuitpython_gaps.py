"""Finds Python that runs on a PC but not on CircuitPython. Annotations are never run there."""

import ast
import re
from collections.abc import Iterator
from typing import Any

MODULES = {
    *("__future__", "array", "binascii", "builtins", "collections", "errno", "gc", "io", "json"),
    *("math", "micropython", "os", "random", "re", "struct", "sys", "time", "traceback"),
    *("audiocore", "audiomixer", "audiopwmio", "board", "busio", "digitalio", "microcontroller"),
    *("neopixel_write", "pwmio", "storage", "supervisor", "usb_cdc", "usb_hid"),
    *("usb_midi", "watchdog", "displayio", "keypad", "rotaryio"),
}
FLASHED = {"bombprop", "adafruit_mcp230xx"}
COLLECTIONS = {"namedtuple", "OrderedDict", "deque"}
METHODS = {
    *("zfill", "ljust", "rjust", "title", "capitalize", "isalnum", "removeprefix", "removesuffix"),
    *("casefold", "swapcase", "expandtabs", "translate", "isascii", "isdecimal", "isnumeric"),
    *("isidentifier", "isprintable", "bit_count"),
}
MEMBERS = {
    "random": {"shuffle", "sample", "choices", "Random"},
    "re": {"findall", "finditer", "fullmatch"},
    "os": {"path"},
}
PATTERN_GAPS = re.compile(r"\{\d*,?\d+\}|\{\d+,\}|\(\?P|\\b")
STEPPED_SLICE = "stepped slices, except of lists"
_UNPACKING = "* and ** inside a list, tuple or dict"


def gaps(tree: ast.Module) -> list[tuple[int, str]]:
    """The line of each, and what CircuitPython lacks there."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    nodes = list(_run(tree))
    modules = {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    return sorted((node.lineno, rule) for node in nodes for rule in _broken(node, own, modules))


def _run(node: ast.AST) -> Iterator[Any]:
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children: list[ast.AST] = [*node.orelse]
    else:
        unrun = (getattr(node, "annotation", None), getattr(node, "returns", None))
        children = [child for child in ast.iter_child_nodes(node) if child not in unrun]
    for child in children:
        yield child
        yield from _run(child)


def _broken(node: ast.AST, own_functions: set[str], modules: set[str]) -> Iterator[str]:
    match node:
        case ast.Import(names=names):
            yield from ("that import" for name in names if not _exists(name.name))
        case ast.ImportFrom(module=str(module), names=names, level=0):
            imported = {name.name for name in names}
            if not _exists(module) or (module == "collections" and imported - COLLECTIONS):
                yield "that import"
            if imported & MEMBERS.get(module, set()):
                yield "that library function"
        case ast.Attribute(value=ast.Name(id=module), attr=name) if module in modules:
            if name in MEMBERS.get(module, ()):
                yield "that library function"
        case ast.Match():
            yield "match statements"
        case ast.FunctionDef(name="__setattr__"):
            yield "__setattr__"
        case ast.List() | ast.Tuple() | ast.Set() if any(
            isinstance(item, ast.Starred) and isinstance(item.ctx, ast.Load) for item in node.elts
        ):
            yield _UNPACKING
        case ast.Dict(keys=keys) if None in keys:
            yield _UNPACKING
        case ast.Slice(step=step) if step:  # a list allows it, but the type cannot be seen here
            yield STEPPED_SLICE
        case ast.Call():
            yield from _broken_call(node, own_functions)


def _broken_call(call: ast.Call, own_functions: set[str]) -> Iterator[str]:
    name = ast.unparse(call.func)
    keywords = {keyword.arg for keyword in call.keywords}
    if name == "next" and len(call.args) > 1:
        yield "next with a default"
    if name.endswith("deque") and len(call.args) < 2:
        yield "a deque without a length"
    if name == "zip" and keywords:
        yield "zip with strict"
    if name in ("json.dumps", "json.dump") and keywords - {"separators"}:
        yield "that json option"
    if isinstance(call.func, ast.Attribute) and call.func.attr in METHODS - own_functions:
        yield f"{call.func.attr}()"
    pattern = call.args[0] if name.startswith("re.") and call.args else None
    if isinstance(pattern, ast.Constant) and PATTERN_GAPS.search(str(pattern.value)):
        yield "{m,n}, named groups and \\b in patterns"


def _exists(module: str) -> bool:
    return module in MODULES or module.split(".")[0] in FLASHED
