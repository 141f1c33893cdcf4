"""On a board the clock moves between any two readings, so a note of it may be newer than `now`."""

import random
from pathlib import Path

import pytest

import bombprop
from bombprop.task import TICKS_MASK, ms_between
from bombprop_host.testing import start_game
from bombprop_host.virtual.stand_ins import Board


@pytest.fixture
def slow_readings(monkeypatch):
    chance, read = random.Random(1), Board.ticks_ms

    def slowly(board):
        board.spend(chance.randrange(500))
        return read(board)

    monkeypatch.setattr(Board, "ticks_ms", slowly)


@pytest.mark.parametrize(
    ("then", "now", "expected"),
    [(5, 12, 7), (TICKS_MASK, 2, 3), (12, 11, 0), (1, TICKS_MASK, 0), (0, 5 * 10**8, 5 * 10**8)],
)
def test_the_time_between_two_readings(then, now, expected):
    assert ms_between(then, now) == expected


def test_the_firmware_compares_readings_in_one_place():
    files = Path(bombprop.__file__).parent.rglob("*.py")
    assert [path.name for path in files if b"TICKS_MASK" in path.read_bytes()] == ["task.py"]


@pytest.mark.usefixtures("slow_readings")
def test_no_screen_goes_dark_in_play():
    with start_game("mazes") as game:
        game.wait(1000)
        for _ in range(100):
            game.wait(100)
            assert any(game.sight(1).picture)
