"""What an owner can do to the settings. None of it judges a value: the reader does that."""

from typing import Any

from bombprop import catalogue
from bombprop.missions import BUILT_IN, WILDCARDS
from bombprop.settings.limits import FREE_PLAY
from bombprop_host.common.errors import UserError
from bombprop_host.studio import outline
from bombprop_host.studio.document import Document
from bombprop_host.studio.plain import KeyPath
from bombprop_host.studio.values import as_written, first_mission, in_effect, inherited, tidied

ACTIONS = (
    *("set", "rename", "add_mission", "remove_mission"),
    *("add_module", "remove_module", "add_puzzle", "copy_puzzle", "remove_puzzle"),
)
_LONGEST_MISSION_NAME = 28
_EASY = {"strikes": 0, "penalty": "0:00", "steady_clock": True, "gentle_ending": True}
# No answer is made up, since it could be forgotten and left in the room.
_NEW_PUZZLES: dict[str, dict[str, Any]] = {
    "cut": {"leads": ["red", "blue", "yellow", "black"], "answer": []},
    "lookup": {"table": {}},
}


class Editor:
    """Makes one saved step. `values` stay those from before it."""

    def __init__(self, data: bytes) -> None:
        self.document = Document(data)
        self.values = tidied(self.document.as_read)
        self._with_own_modules = {n for n, k in self.values["missions"].items() if "modules" in k}
        self.made = ""  # the name of a new mission or puzzle

    def set(self, path: KeyPath, value: Any) -> None:
        """None leaves the key out, and so does an empty list where that means the same."""
        if path[0] == "missions" and len(path) > 3 and path[2] == "modules":
            self._own_modules(str(path[1]))
        if value == [] and not self._needs_empty_list(path):
            value = None
        self.document.set(path, value)

    def rename(self, path: list[str], name: str) -> None:
        self.document.rename(path, name.strip())

    def add_mission(self, title: str, based_on: str = "", easy: bool = False) -> None:
        taken = [*self.values["missions"], *BUILT_IN, FREE_PLAY]
        self.made = name = outline.free_name(title, taken, "mission", _LONGEST_MISSION_NAME)
        keys: dict[str, Any] = {"based_on": based_on} if based_on else {}
        keys |= {"title": title} | (_EASY if easy else {}) | ({} if based_on else {"modules": []})
        self.document.set(["missions", name], keys)
        if offer := self.values.get("offer"):
            self.document.set(["offer"], [*offer, name])

    def remove_mission(self, mission: str) -> None:
        for name, keys in self.values["missions"].items():
            if keys.get("based_on") == mission and name != mission:
                title = in_effect(self.values, name)["title"]
                raise UserError(f'"{title}" is a variant of this mission. Remove that one first.')
        others = [each["name"] for each in outline.missions(self.values) if each["name"] != mission]
        if not others:
            raise UserError("A room needs a mission. Add another before you remove this one.")
        self.document.set(["missions", mission], None)
        if mission in self.values.get("offer", ()):
            self.set(["offer"], [name for name in self.values["offer"] if name != mission])
        if first_mission(self.values) == mission:
            self.document.set(["mission"], others[0])

    def add_module(self, mission: str, module: str) -> None:
        count = len(in_effect(self.values, mission)["modules"])
        self.set(["missions", mission, "modules", count], module)

    def remove_module(self, mission: str, index: int) -> None:
        self._remove_entries(mission, [index])

    def add_puzzle(self, mission: str, kind: str, title: str) -> None:
        taken = [*self.values["puzzles"], *catalogue.scan(), *WILDCARDS]
        self.made = name = outline.free_name(title, taken, "puzzle")
        keys = {"kind": kind, "title": title} | _NEW_PUZZLES.get(kind, {"answer": []})
        self.document.set(["puzzles", name], keys)
        self.add_module(mission, name)

    def copy_puzzle(self, mission: str, puzzle: str) -> None:
        """Gives the mission a copy to itself. The other missions keep the original."""
        taken = [*self.values["puzzles"], *catalogue.scan(), *WILDCARDS]
        self.made = name = outline.free_name(puzzle, taken, "puzzle")
        keys = {"title": puzzle.replace("_", " ").upper()} | self.values["puzzles"][puzzle]
        self.document.set(["puzzles", name], {"kind": keys.pop("kind")})
        for key in sorted(keys, key=lambda key: key == "table"):  # that one is a heading
            self.document.set(["puzzles", name, key], keys[key])
        for variant, given in self.values["missions"].items():
            if given.get("based_on") == mission:
                self._own_modules(variant)  # or it would follow
        for index, entry in enumerate(in_effect(self.values, mission)["modules"]):
            if puzzle in entry["module"]:
                pool = [name if module == puzzle else module for module in entry["module"]]
                path: KeyPath = ["missions", mission, "modules", index, "module"]
                self.set(path, pool if len(pool) > 1 else name)

    def remove_puzzle(self, puzzle: str) -> None:
        for mission in sorted(self._with_own_modules):
            pools = [entry["module"] for entry in self.values["missions"][mission]["modules"]]
            for index, pool in enumerate(pools):
                if puzzle in pool and (rest := [module for module in pool if module != puzzle]):
                    self.set(["missions", mission, "modules", index, "module"], rest)
            self._remove_entries(mission, [at for at, p in enumerate(pools) if set(p) == {puzzle}])
        self.document.set(["puzzles", puzzle], None)

    def forget_sound(self, sound: str) -> None:
        for mission, keys in self.values["missions"].items():
            for occasion, name in keys.get("sounds", {}).items():
                if name == sound:
                    self.set(["missions", mission, "sounds", occasion], None)
            if sound in keys.get("clock_sounds", ()):
                rest = [name for name in keys["clock_sounds"] if name != sound]
                self.set(["missions", mission, "clock_sounds"], rest)

    def _needs_empty_list(self, path: KeyPath) -> bool:
        if path[0] == "missions" and len(path) == 3:
            return bool(inherited(self.values, str(path[1])).get(str(path[2])))
        return path[0] == "puzzles" and path[-1] in ("answer", "leads")

    def _own_modules(self, mission: str) -> None:
        """A variant takes a copy of its base's modules before one of them is changed."""
        if mission not in self._with_own_modules:
            self._with_own_modules.add(mission)
            modules = in_effect(self.values, mission)["modules"]
            self.document.set(["missions", mission, "modules"], list(map(as_written, modules)))

    def _remove_entries(self, mission: str, indexes: list[int]) -> None:
        """What waited for one of them waits for what that one waited for, so the order holds."""
        keys, home = in_effect(self.values, mission), ["missions", mission]
        modules = keys["modules"]
        gone = {modules[at].get("name"): modules[at].get("after", []) for at in indexes}

        def bridged(cues: list[str]) -> list[str]:
            for _ in gone:
                cues = [each for cue in cues for each in gone.get(cue, [cue])]
            return [cue for cue in dict.fromkeys(cues) if cue not in gone]

        for index, entry in enumerate(modules):
            if index not in indexes and gone.keys() & set(entry.get("after", ())):
                self.set([*home, "modules", index, "after"], after := bridged(entry["after"]))
                if not after:
                    self.set([*home, "modules", index, "locked_text"], None)
        for index in sorted(indexes, reverse=True):
            self.set([*home, "modules", index], None)
        if gone.keys() & set(keys.get("needs", ())):
            self.set([*home, "needs"], bridged(keys["needs"]))
        for cue in gone.keys() & keys["sounds"].keys():
            self.set([*home, "sounds", cue], None)
