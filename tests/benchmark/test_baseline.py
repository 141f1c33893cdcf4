"""The baselines, which are what the firmware's speed is held against."""

from pathlib import Path

import pytest

from bombprop_host.benchmark import baseline, games, screens
from bombprop_host.benchmark.result import Result
from bombprop_host.benchmark.stand import Stand
from bombprop_host.drive.board import MACROPAD
from programs import MACROPAD_UF2, needs


@needs("macropad-uf2", "node")
@pytest.mark.slow
def test_the_macropads_baseline_is_seen_to_finish_each_screen():
    stand, result = Stand(Path(MACROPAD_UF2), MACROPAD), Result()
    config = games.bench_game(6, None, "macropad")
    baseline.time_macropad(stand, config, {1: result}, 8, lambda: None)
    times_ms = result.samples["baseline_screen"]
    assert len(times_ms) == 8 and max(times_ms) < screens.PATIENCE_MS
