"""Capacitor Discharge on the PC."""

from typing import Any, NoReturn

from bombprop.modules.capacitor_discharge import FULL_MS, HUM_MS, LEVER, CapacitorDischarge
from bombprop_host.common.translation import N_, _
from bombprop_host.knowledge import Advice, Figure, StrikeNote, wait
from bombprop_host.modules._cases import BadCase, Case
from bombprop_host.modules._needy import idle_advice, timer
from bombprop_host.scripts.hands import Hands

NAME = N_("Capacitor Discharge")
DESIGNER = "Steel Crate Games"

_TOP_UP_MS = 40_000
SCREEN_WORDS = {"BURNT": 7, "OUT": 7, "HOLD": 7, "TO DISCHARGE": 14}

_RULE = N_("The timer winds back while the big button is held down.")
_ANSWER = N_("Hold the big button whenever the module hums, until its timer is back at 45.")


def solve(case: Case) -> NoReturn:
    raise BadCase("capacitor_discharge has no cases: hold its lever before the timer runs out.")


def advise(puzzle: CapacitorDischarge) -> Advice:
    if puzzle.phase != "running":
        return idle_advice(puzzle)
    left_ms, rule, answer = puzzle.left_ms(puzzle.now), _(_RULE), _(_ANSWER)
    if puzzle.held and left_ms == FULL_MS:
        return Advice("release", LEVER, _("Let go: it is discharged."), rule, answer)
    if puzzle.held:
        return wait(_("Keep holding the big button."), rule, answer)
    if left_ms < HUM_MS:
        return Advice("hold", LEVER, _("Hold the big button down."), rule, answer)
    return wait(_("Nothing yet: there is time in hand."), rule, answer)


def explain_strike(puzzle: CapacitorDischarge, control: int, released: bool) -> StrikeNote:
    return StrikeNote(
        _("They let the capacitor charge until it burnt out."),
        _("They had to hold the big button before its timer reached zero."),
    )


def figures(settings: dict[str, Any]) -> dict[str, Figure]:
    return {}


async def play(hands: Hands) -> None:
    low_ms = _TOP_UP_MS if hands.bomb.one_at_a_time else HUM_MS
    while True:
        await hands.until(lambda s: (left := timer(s)) is not None and left * 1000 < low_ms)
        if await hands.hold("big"):
            # An outage cancels the hold, and the bulb goes out.
            while (sight := await hands.glance()).lamp("backing") and timer(sight) != 45:
                await hands.wait(100)
            await hands.release("big")
