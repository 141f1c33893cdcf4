"""Holds what was pressed and pulled against what the journal says."""

from collections import defaultdict

from bombprop_host.benchmark.scope import Press
from bombprop_host.recordings.recording import Recording

UNJUDGED_MS = 10_000  # stands for a pulled lead that the journal lacks


def presses_lost(presses: list[Press], recording: Recording) -> int:
    """A module takes no presses once it is solved or the game is over, so those are not lost."""
    heard = defaultdict(list)
    for _, _, slot, control in (entry for entry in recording.entries if entry[1] == "press"):
        heard[slot].append(control)
    finished = {entry[2] for entry in recording.entries if entry[1] == "solved"}
    is_over = any(entry[1] == "end" for entry in recording.entries)
    lost = 0
    for press in presses:
        awaited = heard[press.slot]
        if press.control in awaited:  # presses of one instant may be journalled in either order
            awaited.remove(press.control)
        elif awaited or not (is_over or press.slot in finished):
            lost += 1
    return lost


def lead_delays_ms(
    pulls: list[tuple[int, int, int]], recording: Recording, start_us: int
) -> list[float]:
    """From each pull to its time in the journal. The game's clock stood at 0 at `start_us`.

    A pull on a module that was solved already, before its light said so, is no move.
    """
    solved_us = {e[2]: start_us + 1000 * e[0] for e in recording.entries if e[1] == "solved"}
    judged_ms = {entry[2:]: entry[0] for entry in recording.entries if entry[1] == "press"}
    return [
        judged_ms[lead] - (us - start_us) / 1000 if lead in judged_ms else UNJUDGED_MS
        for us, lead in ((us, (slot, socket)) for us, slot, socket in pulls)
        if lead in judged_ms or us <= solved_us.get(lead[0], us)
    ]
