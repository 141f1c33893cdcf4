"""The USB protocol's commands. docs/usb-protocol.md describes them."""

from __future__ import annotations

from bombprop import listings
from bombprop.game import journal
from bombprop.game.game import LIVE
from bombprop.game.interventions import Refused
from bombprop.operator.parsing import argument_of, message_in, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Build
    from bombprop.life.cycle import LifeCycle
    from bombprop.operator.buttons import TimerButtons
    from bombprop.operator.status import Status
    from bombprop.outputs.recorder import Recorder
    from bombprop.outputs.show import Show


class Commands:
    def __init__(
        self,
        build: Build,
        show: Show,
        recorder: Recorder,
        life: LifeCycle,
        buttons: TimerButtons,
        status: Status,
    ) -> None:
        self._build = build
        self._choices = build.choices
        self._show = show
        self._status = status
        self._recorder = recorder
        self._life = life
        self._buttons = buttons

    def answer(self, line: bytes) -> list[bytes]:
        """The pieces of the one reply that a line gets, or none if it has no words."""
        if not line:
            return []
        verb = "?"
        try:
            words = words_in(line)
            verb = words[0]
            argument = message_in(line) if verb == "say" else argument_of(verb, words[1:])
            if verb == "status":
                return self._status.reply()
            if verb == "hello":
                from bombprop.operator import hello

                return hello.reply(self._build, self._recorder.store is not None)
            if verb == "results":
                from bombprop.life import results

                return results.reply(self._life, self._build.ticks_ms())
            result = self._act(verb, argument)
        except Refused as refusal:
            return [("error %s %s\n" % (verb, refusal)).encode()]
        carried = "" if result is None else " " + journal.compact(result)
        return [("ok %s%s\n" % (verb, carried)).encode()]

    def _act(self, verb: str, argument: Any) -> Any:
        """Gives what the reply should carry, if anything."""
        if verb == "check":
            return self._checksum(argument)
        if verb == "test":
            return self._test(argument)
        if verb == "watch":
            self._recorder.watch()
        elif verb == "sound":
            self._sound(" ".join(argument))
        elif verb == "volume":
            self._choices.volume = argument
        elif verb in ("disable", "enable"):
            self._set_out_of_play(argument, verb == "disable")
        elif verb in ("mission", "locale", "deal"):
            self._choose_next_bomb(verb, argument)
        else:
            self._steer_game(verb, argument)
        return None

    def _choose_next_bomb(self, verb: str, argument: Any) -> None:
        choices = self._choices
        if verb == "locale":
            known = listings.locales_on(choices.drive)
            if argument and " ".join(argument) not in known:
                raise Refused("no such language; try " + " ".join(known))
        self._life.refuse_during_a_game()
        if verb == "mission":
            choices.mission = self._mission_called(argument)
        elif verb == "locale":
            choices.locale = "".join(argument)
        else:
            choices.seed_to_deal = argument
        self._life.reset()

    def _steer_game(self, verb: str, argument: Any) -> None:
        life = self._life
        if verb == "start":
            life.start()
        elif verb == "pause":
            life.command("pause", "operator")
        elif verb == "resume":
            life.resume()
        elif verb == "reset":
            life.reset()
        elif verb == "set-time":
            if not life.amend(time_ms=argument * 1000):
                life.command(verb, argument)
        elif verb == "say":
            if not life.amend(message=argument):
                life.command(verb, argument)
        elif verb == "cue":
            self._cue(argument)
        elif verb == "strike":
            life.command("room-strike")
        elif argument is None:
            life.command(verb)
        else:
            life.command(verb, argument)

    def _set_out_of_play(self, slot: int, is_out: bool) -> None:
        """A broken panel leaves this game and the next ones, until it is put back."""
        life, disabled = self._life, self._choices.disabled
        disabled.add(slot) if is_out else disabled.discard(slot)
        if life.phase() in ("setup", "ready"):
            life.reset()
        while is_out and life.game and life.phase() in LIVE:
            bay = life.game.bay_on(slot)  # several modules may share its panel
            if not bay or bay.puzzle.solved:
                break
            life.command("solve-module", bay.slot)

    def _cue(self, name: str) -> None:
        game = self._life.game
        if game and game.phase == "ready" and game.story and name in game.story.room_cues:
            self._life.cue_later(name)
        else:
            self._life.command("cue", name)

    def _sound(self, name: str) -> None:
        """An owner's file that is named after an event or a clip lies with those."""
        if not self._build.speaker:
            raise Refused("the speaker is off until a bomb is dealt")
        for folder in ("own/", "events/", ""):
            if not name or name in listings.clips_in(self._choices.drive, folder):
                self._show.sound.play(name and folder + name)
                return
        raise Refused("no such sound; hello lists them")

    def _mission_called(self, word: str) -> str:
        """By its name, or as #2 for the second: a name need not be one lower-case ASCII word."""
        for place, mission in enumerate(listings.missions_in(self._choices)):
            if word in (mission[0], "#%d" % (place + 1)):
                return mission[0]
        raise Refused("no such mission; hello lists them")

    def _checksum(self, slot: int) -> list[int]:
        game = self._life.game
        if not game or (slot and slot not in game.bays):
            raise Refused("slot %d has no module" % slot)
        return [game.now, slot, journal.checksum(game, slot)]

    def _test(self, words: list[str]) -> Any:
        life = self._life
        if words == ["begin"] and not life.check:
            from bombprop.life import results

            results.keep(life)
            life.begin_check()
            self._buttons.close_menu()
        if not life.check:
            raise Refused("no check is on; send test begin")
        return life.check.answer(words)
