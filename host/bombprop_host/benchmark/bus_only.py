"""What the virtual bus alone can tell. It counts wire time, and nothing of the interpreter's."""

import statistics
from typing import TYPE_CHECKING, Any

from bombprop.builds.case import wiring
from bombprop_host.benchmark.presser import CaseHands, Presser
from bombprop_host.benchmark.scope import Scope
from bombprop_host.electronics.case import Case
from bombprop_host.game_options import panels_for
from bombprop_host.settings.config import Config
from bombprop_host.virtual.in_process import InProcess
from bombprop_host.virtual.rig import Rig

if TYPE_CHECKING:
    from bombprop.prop import Prop

_BYTE_MS = 9000 / wiring.I2C_HZ


def count_traffic(config: Config, presses: int, seed: int) -> dict[str, Any]:
    with Rig(config, panels_for(config)) as rig:
        rig.prepare()
        rig.ask("start")
        rig.wait(2500)
        assert isinstance(rig.processor, InProcess) and rig.processor.prop
        turns = _count_turns(rig.processor.prop, rig.case)
        between_polls = _count_between_polls(rig.processor.prop, rig.case)
        scope = Scope(rig.case)
        Presser(CaseHands(rig.case), rig.run_until, seed).press(presses)
    idle = [turn for turn in turns if not turn[0]]
    busiest = max(between_polls)  # a turn that answers a press polls between its steps
    return {
        "presses": len(scope.presses),
        "bus_bytes_per_idle_turn": statistics.median_low(size for _, size, _ in idle),
        "bus_transactions_per_idle_turn": statistics.median_low(count for _, _, count in idle),
        "bus_bytes_per_turn_max": busiest,
        "bus_ms_per_turn_max": round(busiest * _BYTE_MS, 2),
    }


def _traffic(case: Case) -> tuple[int, int]:
    """The bytes and transactions so far."""
    return sum(bus.bytes for bus in case.buses), sum(bus.transfers for bus in case.buses)


def _count_turns(prop: "Prop", case: Case) -> list[tuple[bool, int, int]]:
    """Fills with (busy, bytes, transactions) as the loop turns."""
    turn = prop.turn
    turns: list[tuple[bool, int, int]] = []

    def counted() -> bool:
        before = _traffic(case)
        busy = turn()
        size, count = _traffic(case)
        turns.append((busy, size - before[0], count - before[1]))
        return busy

    prop.turn = counted  # type: ignore[method-assign]
    return turns


def _count_between_polls(prop: "Prop", case: Case) -> list[int]:
    """Fills with the bytes from each look at the buttons to the next."""
    poll, last = prop.build.poll, _traffic(case)[0]
    sizes: list[int] = []

    def counted(ticks: int) -> bool:
        nonlocal last
        sizes.append(_traffic(case)[0] - last)
        last += sizes[-1]
        return poll(ticks)

    prop.build.poll = counted  # type: ignore[method-assign]
    return sizes
