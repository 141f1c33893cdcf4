"""Lists what the operator can choose from: missions, languages, sounds and slots."""

from __future__ import annotations

import json
import os

from bombprop.choices import WORDS_FOLDER
from bombprop.files import lines_in
from bombprop.game.bomb import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from bombprop.choices import Choices


def index_lines(choices: Choices) -> Iterable[bytes]:
    """A line for each mission, as settings/indexing.py describes."""
    index = choices.mission_index
    return lines_in(index) if isinstance(index, str) else index.split(b"\n")[:-1]


def missions_in(choices: Choices) -> Iterator[tuple[str, str, str]]:
    """Each one's name, its title, and the kinds of panel that its modules can go on."""
    for line in index_lines(choices):
        listing, _, needs = line.partition(b"\t")
        name, title = json.loads(listing)
        yield name, title, needs.decode()


def files_in(folder: str, ending: str) -> list[str]:
    """Their names, sorted and without the ending."""
    try:
        files = os.listdir(folder)
    except OSError:
        return []
    return sorted([f[: -len(ending)] for f in files if f.endswith(ending) and f[0] != "."])


def clips_in(drive: str, folder: str) -> list[str]:
    return files_in((drive + "/clips/" + folder).rstrip("/"), ".wav")


def slots_out_of_play(choices: Choices) -> set[int]:
    named = choices.settings.get("slots", {})
    return {slot for slot in named if named[slot] == "off"} | choices.disabled


def locales_on(drive: str) -> list[str]:
    """English, and the languages whose words were flashed."""
    return ["en"] + [code for code in files_in(drive + WORDS_FOLDER, ".txt") if code != "en"]


def language_for(locale: str) -> str:
    """The Button's label that goes with the players' language."""
    code = locale.split("_")[0].upper()
    code = {"JA": "JP", "ZH": "ZHS"}.get(code, code)
    return code if code in LANGUAGES.split() else "EN"
