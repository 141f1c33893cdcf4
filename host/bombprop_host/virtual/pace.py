"""How much virtual time a loop turn takes, for processors that do not count cycles.

Bus time is charged as it is used. An idle firmware is skipped forward, as if it ran slowly, but
not soon after anything was touched, so every panel is polled several times by then.
"""

from bombprop_host.electronics.world import World

TURN_US = 100
_ALERT_TURNS = 60
_ALERT_STEP_US = 1500
_IDLE_STEP_US = 15_000


class Pace:
    def __init__(self, case: World) -> None:
        self._case = case
        self._disturbances = -1
        self._alert_turns = 0

    def after_turn(self, busy: bool, until_us: int) -> None:
        case = self._case
        if case.disturbances != self._disturbances:
            self._disturbances = case.disturbances
            self._alert_turns = _ALERT_TURNS
        self._alert_turns -= 1
        if not busy:
            case.idle_us = case.calm_us = case.now_us
        step = 0 if busy else _ALERT_STEP_US if self._alert_turns > 0 else _IDLE_STEP_US
        target = min(case.now_us + step, until_us, case.next_event_us)
        case.advance_to(max(target, case.now_us + TURN_US))
