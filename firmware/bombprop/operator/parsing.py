"""Reads a line of the USB protocol. Its functions raise Refused, saying what is wrong with it."""

from __future__ import annotations

from bombprop.game.face import MESSAGE_LINES, wrapped
from bombprop.game.interventions import Refused
from bombprop.link import LONGEST_LINE
from bombprop.slots import MODULE_SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_COMMAND = 120
_SLOT = (1, MODULE_SLOTS)

# Each command, and what follows it: None for nothing, `str` for a name, `list` for any words,
# `bytes` for a text, or the range of a whole number.
COMMANDS: dict[str, Any] = {
    "hello": None,
    "status": None,
    "watch": None,
    "results": None,
    "check": (0, MODULE_SLOTS),
    "start": None,
    "pause": None,
    "resume": None,
    "reset": None,
    "solve": None,
    "solve-module": _SLOT,
    "add-time": (-5999, 5999),
    "remove-strike": None,
    "set-time": (1, 5999),
    "strike": None,
    "explode": None,
    "cue": str,
    "say": bytes,
    "sound": list,
    "deal": (0, 999_999_999),
    "mission": str,
    "locale": list,
    "volume": (0, 10),
    "disable": _SLOT,
    "enable": _SLOT,
    "test": list,
}


def words_in(line: bytes) -> list[str]:
    """The first is a command. What follows `say` is a text, and is left out."""
    if line.lower().split()[:1] == [b"say"]:
        return ["say"]
    if not (len(line) <= _LONGEST_COMMAND and min(line) >= 9 and max(line) <= 126):
        raise Refused("send one short line of plain ASCII")
    words = line.decode().lower().split()
    if words[0] not in COMMANDS:
        raise Refused("unknown command; try " + " ".join(sorted(COMMANDS)))
    return words


def argument_of(verb: str, words: list[str]) -> Any:
    kind = COMMANDS[verb]
    if kind is list:
        return words
    if len(words) != (0 if kind is None else 1):
        raise Refused("takes no argument" if kind is None else "takes one argument")
    if not isinstance(kind, tuple):
        return words[0] if words else None
    try:
        if kind[0] <= int(words[0]) <= kind[1]:
            return int(words[0])
    except ValueError:
        pass
    raise Refused("takes a whole number from %d to %d" % kind)


def message_in(line: bytes) -> str:
    try:
        message = b" ".join(line.split()[1:]).decode()
    except UnicodeError:
        raise Refused("send the text as UTF-8") from None
    if len(line) > LONGEST_LINE or len(wrapped(message)) > MESSAGE_LINES:
        raise Refused("the screen holds %d lines of 21 characters" % MESSAGE_LINES)
    if message and min(message.encode()) < 32:
        raise Refused("send the text without control characters")
    return message
