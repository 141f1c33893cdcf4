"""Deals a bomb's leads and edgework and builds it; again if it is changed before the start."""

from __future__ import annotations

from bombprop.deal import layouts
from bombprop.deal.building import Builder
from bombprop.game.bomb import Edgework
from bombprop.game.chance import EDGEWORK_STREAM, LAYOUT_STREAM, Random
from bombprop.game.dealer import deal_edgework
from bombprop.game.game import CannotHost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Build
    from bombprop.game.game import Game
    from bombprop.life.cycle import LifeCycle
    from bombprop.problems import Problem

_EDGEWORK_TRIES = 40


class Preparation:
    """Its methods leave the leads' problems in `life`, or raise CannotHost."""

    def __init__(self, build: Build, life: LifeCycle, setup: dict[str, Any]) -> None:
        self._surfaces = build.surfaces
        self._choices = build.choices
        self._life = life
        self._builder = Builder(build, setup, life.game)
        self._setup = setup

    def deal(self) -> Game:
        setup, life = self._setup, self._life
        guests = [slot for sharers in setup.get("shared", ()) for slot in sharers[1:]]
        for module in setup["modules"]:
            slot, surface = module[0], self._surfaces[module[0]]
            if surface and surface.leads and slot not in guests:
                random = Random(setup["seed"], LAYOUT_STREAM + slot)
                puzzle = self._builder.puzzle(module[1])
                layout = surface.suggest_leads(self._suggest(puzzle, random), puzzle)
                module[3] = life.dealt_leads[slot] = layout
        plugged = self._as_plugged(dict(setup))
        if not (plugged or self._choose_edgework(setup)):
            raise CannotHost("no_edgework")
        game = self._builder.game(plugged or setup)
        self._choices.deals += 1
        self._choices.seed_to_deal = -1
        return game

    def amend(self, changes: dict[str, Any]) -> Game | None:
        """Follows the operator's changes to the setup and to the leads. None if that is nothing."""
        setup = dict(self._setup, **changes)
        if setup["time_ms"] != self._setup["time_ms"]:  # so that ranks can allow for it
            setup.setdefault("mission_ms", self._setup["time_ms"])
        setup = self._as_plugged(dict(setup)) or setup
        if setup == self._setup:
            return None
        self._life.set_game(None)  # first, to free the last one's memory
        return self._builder.game(setup)

    def _as_plugged(self, setup: dict[str, Any]) -> dict[str, Any] | None:
        """None if no edgework gives every layout that is plugged in something to cut."""
        found = self._life.lead_problems = self._take_leads(setup)
        if self._choose_edgework(setup):
            return setup
        unplayable = self._unplayable(setup)
        for slot, _, _, layout in setup["modules"]:
            found += layouts.nothing_to_cut(slot, layout) if slot in unplayable else []
        return None

    def _suggest(self, puzzle: Any, random: Random) -> list[str]:
        declared = self._choices.settings["edgework"]
        for _ in range(_EDGEWORK_TRIES):
            layout = puzzle.deal_layout(random)
            if not declared or puzzle.playable(layout, Edgework(declared)):
                break
        return layout

    def _choose_edgework(self, setup: dict[str, Any]) -> bool:
        declared = self._choices.settings["edgework"]
        for attempt in range(1 if declared else _EDGEWORK_TRIES):
            random = Random(setup["seed"], EDGEWORK_STREAM + attempt)
            setup["edgework"] = declared or deal_edgework(random)
            if not self._unplayable(setup):
                return True
        return False

    def _unplayable(self, setup: dict[str, Any]) -> list[int]:
        edgework = Edgework(setup["edgework"])
        return [
            slot
            for slot, module, _, layout in setup["modules"]
            if layout and not self._builder.puzzle(module).playable(layout, edgework)
        ]

    def _take_leads(self, setup: dict[str, Any]) -> list[Problem]:
        """Puts each legal layout into the setup, and says what is wrong with the others."""
        found = []
        setup["modules"] = [list(module) if module[3] else module for module in setup["modules"]]
        for module in setup["modules"]:
            slot = module[0]
            surface = self._surfaces[slot]
            if slot not in self._life.dealt_leads or not surface or surface.fault:
                continue
            leads = list(surface.leads)
            surface.leads_to_replace &= sum(1 << s for s in range(len(leads)) if not leads[s])
            puzzle = self._builder.puzzle(module[1])
            if self._choices.settings["deal_wires"] or puzzle.exact:
                wrong = layouts.differences(slot, leads, self._life.dealt_leads[slot])
            else:
                wrong = layouts.faults(slot, leads, puzzle, surface.leads_to_replace)
            found += wrong
            if not wrong:
                module[3] = leads
        return found
