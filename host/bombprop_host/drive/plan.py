"""What a flash will keep, back up, remove and write. Nothing here changes the drive."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from bombprop_host.drive import interpreter, manifest
from bombprop_host.drive.firmware import START_FILES
from bombprop_host.drive.tree import OWNERS_LIST, PACKAGE, Files
from bombprop_host.settings.config import FILE_NAME

SCRATCH = "bombprop.tmp"
PLACEHOLDER = b'print("bombprop is only half installed. Run bombprop flash again.")\n'
# CircuitPython would run or import these in place of ours.
_RIVALS = re.compile(r"code\.txt|(bombprop|adafruit_mcp230xx)(/.*|\.m?py)?")


@dataclass
class Plan:
    back_up: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    write: list[str] = field(default_factory=list)


class Contents:
    """The files in the places that we write to. Names are matched as FAT does, in any case."""

    def __init__(self, drive: Path) -> None:
        paths = list(drive.iterdir())
        for folder in paths.copy():
            if folder.name.lower() in ("lib", "clips") or _RIVALS.fullmatch(folder.name.lower()):
                paths += folder.rglob("*")
        self.paths = {path.relative_to(drive).as_posix(): path for path in paths if path.is_file()}
        self._listed = manifest.read(drive)
        listed = [PurePosixPath(key) for key in self._listed]
        self._listed_and_folders = {*listed, *(folder for key in listed for folder in key.parents)}

    def is_ours(self, name: str) -> bool:
        """Ours, and not edited since."""
        key = name.lower()
        if key in (SCRATCH, manifest.PATH) or self._is_litter(key):
            return True
        mark = self._listed.get(key)
        if key == FILE_NAME or (mark is None and key != "code.py"):
            return False
        content = self.paths[name].read_bytes()
        if key == "code.py" and content == PLACEHOLDER:
            return True
        return mark in (manifest.UNFINISHED, manifest.digest(content))

    def sizes_of_ours(self) -> dict[str, int]:
        return {n: path.stat().st_size for n, path in self.paths.items() if self.is_ours(n)}

    def _is_litter(self, key: str) -> bool:
        """What macOS leaves in our package, or beside one of our files or folders."""
        path = PurePosixPath(key)
        if not path.name.startswith("._"):
            return path.name == ".ds_store" and path.is_relative_to(PACKAGE)
        companion_of = path.parent / path.name.removeprefix("._")
        return path.is_relative_to(PACKAGE) or companion_of in self._listed_and_folders


def _is_in_the_way(key: str) -> bool:
    """A stray file in our package counts, since it would be taken for a module."""
    return bool(_RIVALS.fullmatch(key)) or key.startswith(f"{PACKAGE}/")


def make(contents: Contents, files: Files) -> Plan:
    plan = Plan()
    wanted = {name.lower(): name for name in files}
    folders = {folder.as_posix() for key in wanted for folder in PurePosixPath(key).parents}
    intact = set()
    for name, path in sorted(contents.paths.items()):
        key = name.lower()
        if key == manifest.PATH:
            continue
        if key in wanted and path.read_bytes() == files[wanted[key]]:
            intact.add(wanted[key])
        elif key in (interpreter.FILE_NAME, OWNERS_LIST) and key in wanted:
            continue  # these are written over in one step, since what they say must not be lost
        elif contents.is_ours(name):
            plan.remove.append(name)
        elif key in wanted or key in folders or _is_in_the_way(key):
            plan.back_up.append(name)
    plan.write = [name for name in files if name not in intact]
    if {*plan.write, *plan.remove, *plan.back_up} - {FILE_NAME}:
        # The board must not start until all the rest is in place, so these go first and last.
        plan.remove += [name for name in START_FILES if name in intact]
        plan.write = [name for name in plan.write if name not in START_FILES] + list(START_FILES)
    return plan
