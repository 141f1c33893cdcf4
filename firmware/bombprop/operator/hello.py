"""The reply to `hello`: what this prop is, and what a PC may choose on it."""

from __future__ import annotations

from bombprop import VERSION, listings
from bombprop.game import journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build

PROTOCOL = 1


def reply(build: Build, has_fram: bool) -> list[bytes]:
    drive = build.choices.drive
    facts = {
        "protocol": PROTOCOL,
        "firmware": VERSION,
        "build": build.name,
        "panels": [[s.slot, s.panel.kind] for s in build.surfaces if s],
        "locales": listings.locales_on(drive),
        "sounds": listings.clips_in(drive, "own/"),
        "fram": has_fram,
    }
    lines = enumerate(listings.index_lines(build.choices))
    missions = (b"," * bool(number) + line.split(b"\t")[0] for number, line in lines)
    opening = b"ok hello " + journal.compact(facts).encode()[:-1] + b',"missions":['
    return [opening] + list(journal.gathered(missions)) + [b"]}\n"]
