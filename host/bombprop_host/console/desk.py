"""Joins the board, the history and the room's equipment, and obeys commands from any of them."""

import asyncio
import logging
from typing import Any

from bombprop.settings.room import MQTT, ROOM
from bombprop.settings.rules import clock_text
from bombprop_host.board_link import NoBoard
from bombprop_host.common.errors import UserError
from bombprop_host.common.translation import screen_word
from bombprop_host.console import pad_picture, picture
from bombprop_host.console.board import orders, report, story
from bombprop_host.console.board.connection import keep_connected
from bombprop_host.console.board.follower import BoardFollower
from bombprop_host.console.board.standing import Event, Problem
from bombprop_host.console.dispatcher import NO_CLOCK, Dispatcher
from bombprop_host.console.history import History
from bombprop_host.console.room import events
from bombprop_host.console.room.broker import Broker
from bombprop_host.console.room.callouts import Callouts
from bombprop_host.console.room.mqtt import Mqtt
from bombprop_host.console.room_clock import RoomClock
from bombprop_host.electronics.pad_design import design_of
from bombprop_host.settings.config import Config

_CHORE_SECONDS = 0.25
_CHORES_PER_SAVE = 8  # presses are saved this often, and a failed save is tried again
_ONLY_IN_MEMORY = (
    "The latest games are only in memory. Do not stop the console until they are saved."
)
log = logging.getLogger(__name__)


def room_of(config: Config) -> dict[str, Any]:
    """The [room] table, with every key."""
    room = ROOM.defaults() | config.settings["room"]
    return room | {"mqtt": room["mqtt"] or MQTT.defaults()}


def settings_in_use(config: Config) -> str:
    if config.path:
        return f"Settings: {config.path.absolute()}"
    return (
        f"Settings: the defaults, with no [room], since {config.folder} has no bomb.toml. "
        "To use yours, add --config FILE."
    )


class Desk:
    def __init__(self, config: Config, history: History, broker: str | None = None) -> None:
        """`broker` overrules the settings' MQTT address."""
        self.config = config
        self.room = room_of(config)
        self.history = history
        self.follower = BoardFollower(history, config.folder)
        message_file = history.path.with_name(f"{history.path.stem}-message.json")
        self.room_clock = RoomClock(self.follower, config.folder / "sounds", message_file)
        self.follower.listeners += [self._pass_on, self.room_clock.hear]
        self._callouts = Callouts(self.room["get"])
        mqtt = self.room["mqtt"]
        authority = config.folder / mqtt["ca"] if mqtt["ca"] else None
        address = broker or mqtt["url"]
        self.broker = Broker(address, authority) if address else None
        self._mqtt = Mqtt(self, self.broker, self.room["name"], mqtt) if self.broker else None
        self.dispatcher = Dispatcher(self.follower, self.room_clock)
        self._logged_faults: list[Problem] = []
        self._revision = -1
        self._seen: tuple[dict[str, Any], dict[str, Any]] = {}, {}

    async def run(self, port: str | None) -> None:
        await run_together(
            *map(asyncio.create_task, (keep_connected(self.follower, port), self.serve_room()))
        )

    async def serve_room(self) -> None:
        """All but the link to the board."""
        jobs = [self._do_chores(), self._callouts.run()]
        jobs += [self._mqtt.run()] if self._mqtt else []
        await run_together(*map(asyncio.create_task, jobs))

    async def obey(self, verb: str, fields: orders.Fields, sender: str) -> None:
        """Raises UserError. The log holds no team's name, so that one can be wholly removed."""
        line = verb
        try:
            if verb == "team":
                self.history.name_team(fields)
            elif verb == "hint":
                self._note_hint(fields)
            else:
                line = orders.line_from(verb, fields)
                await self.dispatcher.send(line, str(fields.get("situation", "")))
        except UserError as error:
            log.info("Command from %s: %s. Not done: %s", sender, line, error)
            raise
        log.info("Command from %s: %s.", sender, line)
        self.follower.revision += 1

    def _note_hint(self, fields: orders.Fields) -> None:
        """The page sends the hint's text and seed, so that it still counts after an outage."""
        slot = orders.number_from("hint", fields, "slot", orders.SLOTS)
        if "text" in fields:
            if not self.follower.twin:
                raise NoBoard("The game on the case is not known yet.")
            if str(fields.get("seed")) != str(self.follower.twin.setup["seed"]):
                raise orders.Outdated("that hint was for another bomb.")
            self.history.note_hint(slot, str(fields["text"]), fields.get("kind") == "Answer")
            return
        card = {module["slot"]: module for module in self.state()["modules"]}.get(slot, {})
        if not (hints := card.get("hints")):
            raise orders.BadOrder(f"Slot {slot} has no hints just now.")
        levels = range(1, len(hints) + 1)
        level = orders.number_from("hint", {"level": 1, **fields}, "level", levels)
        self.history.note_hint(slot, hints[level - 1], card["hint_kinds"][level - 1] == "Answer")

    def room_state(self) -> dict[str, Any] | None:
        """With no answers. None until the board has been heard."""
        if not self.follower.heard_at:
            return None
        return report.for_room(self.follower) | {"team": self.history.team.name}

    def clock(self, now: float) -> dict[str, Any]:
        result = self.history.result()
        if result and "own_title" not in story.setup_of(self.follower):
            with self.follower.speaking():
                result["title"] = screen_word(result["title"])
        return self.room_clock.report(now) | {"result": result}

    def state(self) -> dict[str, Any]:
        """All that the game master sees."""
        history = self.history
        notices = [history.trouble, self.follower.languages.trouble]
        notices += [*self._callouts.troubles.values(), *(self._mqtt.notices if self._mqtt else ())]
        if history.outbox.spare_is_stale:
            notices.append(_ONLY_IN_MEMORY)
        clock = self.room_clock
        if clock.message and not clock.open_pages:
            notices.append(NO_CLOCK.format("show so long a message"))
        if clock.left_to_it and not clock.open_pages:
            notices.append(NO_CLOCK.format("play some of this mission's sounds"))
        return self._look()[0] | {
            "message": clock.message or self.follower.standing.message,
            "message_is_long": bool(clock.message),
            "records": history.revision,
            "room": self.room["name"],
            "settings": settings_in_use(self.config),
            "notices": [notice for notice in notices if notice],
            "team": history.team.name,
            "team_size": history.team.size,
            "next_team": history.next_team.name,
            "next_team_size": history.next_team.size,
            "result": history.result(),
        }

    def view(self) -> dict[str, Any]:
        return self._look()[1]

    def _look(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Worked out once, however many pages are open."""
        if self._revision != self.follower.revision:
            self._revision = self.follower.revision
            self._seen = _looks_of(self.follower, self.config.settings)
        return self._seen

    async def _do_chores(self) -> None:
        while True:
            for _ in range(_CHORES_PER_SAVE):
                self._log_faults()
                await asyncio.sleep(_CHORE_SECONDS)
            if not self.history.outbox.is_prepared:
                await asyncio.to_thread(self.history.outbox.prepare)
            self.history.save()
            self.history.notice_other_writers()

    def _log_faults(self) -> None:
        before, self._logged_faults = self._logged_faults, self.follower.standing.faults
        for fault in self._logged_faults:
            if fault not in before:
                log.warning("Fault: %s", fault.text)
        for fault in before:
            if fault not in self._logged_faults:
                log.info("No longer: %s", fault.text)

    def _pass_on(self, event: Event) -> None:
        standing = self.follower.standing
        described = events.describe(event, standing, self.room["name"], self.history.team.name)
        if event.problem:
            self.history.note_fault(event.problem, self.follower.panels.get(event.problem.slot, ""))
            self._log_faults()
        else:
            about = [f"slot {event.slot}" if event.slot else event.cue, "a rescue" * event.rescued]
            about += [f"{clock_text(standing.remaining_ms)} left", f"strikes {standing.strikes}"]
            told = ", ".join(filter(None, about))
            log.info(
                "Game %s, seed %s: %s (%s).", standing.mission, standing.seed, event.name, told
            )
        self._callouts.tell(described)
        if self._mqtt:
            self._mqtt.tell(described)


def _looks_of(
    follower: BoardFollower, settings: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The game master's state and pictures. Only bomb.toml says how a breadboard is wired."""
    state = report.for_master(follower, settings)
    if not (design := design_of(settings | {"build": follower.build})):
        return state, picture.view_of(follower)
    for card in state["modules"]:
        if (step := card.get("next")) and step["text"] and step["action"] != "wait":
            step["key"] = pad_picture.key_for(follower, design, card["slot"], step["control"])
    return state, pad_picture.view_of(follower, design)


async def run_together(*tasks: asyncio.Future[Any]) -> None:
    """Until one ends. The rest are stopped, and its error is raised as it is, in no group."""
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    done.pop().result()
