"""What the missions in the settings ask of the sounds."""

from dataclasses import dataclass, field
from typing import Any

from bombprop import catalogue
from bombprop.builds.pad import wiring
from bombprop.missions import BUILT_IN


@dataclass(frozen=True)
class Needs:
    listening: bool = True  # whether a module that plays Listening's clips can be dealt
    # Each of these is {a sound's name: a mission that names it}.
    on_prop: dict[str, str] = field(default_factory=dict)
    on_clock: dict[str, str] = field(default_factory=dict)

    @property
    def clock_only(self) -> set[str]:
        return self.on_clock.keys() - self.on_prop.keys()


def needs_of(settings: dict[str, Any]) -> Needs:
    missions = BUILT_IN | settings["missions"]
    on_prop: dict[str, str] = {}
    on_clock: dict[str, str] = {}
    for name, mission in missions.items():
        left_to_clock = mission.get("clock_sounds", ())
        on_clock |= dict.fromkeys(left_to_clock, name)
        named = mission.get("sounds", {}).values()
        on_prop |= {sound: name for sound in named if sound not in left_to_clock}
    offered = [settings["mission"], *(settings.get("offer") or missions)]
    dealt = {module for name in offered for pool in missions[name]["pools"] for module in pool}
    with_clips = {module for module, entry in catalogue.scan().items() if entry.clips}
    return Needs(_has_speaker(settings) and bool(dealt & {"any", *with_clips}), on_prop, on_clock)


def _has_speaker(settings: dict[str, Any]) -> bool:
    """Only a breadboard's settings say so. Any other build may have one."""
    if settings.get("build") != "breadboard":
        return True
    return bool((settings["wiring"] or wiring.standard())["speaker"])
