import itertools
import os
import random
from functools import partial

import pytest

from bombprop.game import journal
from bombprop_host.testing import start_game
from stories import (
    CONTROL,
    LEADS,
    SECOND,
    SIMON,
    STOP,
    THIRD,
    WIRES,
    WRONG,
    cycle_power,
    known_game,
    phase,
    problems,
)

STRIDE = 1 if os.environ.get("BOMBPROP_THOROUGH") else 23


def progress(game):
    simon = game.engine.bays[SIMON].puzzle
    return game.strikes, game.engine.bomb.solved, simon.stage, simon.entered, simon.mode


def test_it_comes_back_paused_with_the_same_bomb_strikes_progress_and_clock():
    with known_game() as game:
        game.slot(WIRES).pull(1)
        game.wait(20_000)
        game.slot(SIMON).tap(STOP, CONTROL)
        game.wait(2000)
        setup, remaining_ms = game.engine.setup, game.engine.remaining_ms()
        cycle_power(game)
        assert (game.heading(), game.message()) == ("PAUSED", "Power was cut. START goes on")
        assert (game.engine.setup, game.strike_lamps) == (setup, 1)
        assert 0 <= game.engine.remaining_ms() - remaining_ms <= 1000
        game.tap(0, "start")
        game.slot(SIMON).tap(SECOND, THIRD)
        assert progress(game) == (1, 0, 2, 0, "playback")
        assert problems(game) == []


def test_leads_pulled_in_the_dark_must_go_back_and_cost_nothing():
    with known_game() as game:
        game.power_off()
        game.slot(WIRES).pull(2)
        cycle_power(game)
        game.tap(0, "start")
        assert (phase(game), game.message()) == ("paused", "Slot 1 socket 2: plug in blue")
        game.case.panels[WIRES].plug(1, "blue")
        game.wait(300)
        game.tap(0, "start")
        assert (phase(game), game.strikes) == ("running", 0)


def test_without_fram_it_says_that_the_game_was_interrupted():
    with known_game(fram=False) as game:
        cycle_power(game)
        assert game.heading() == "READY"
        assert game.message().startswith("The last game was interrupted")
        cycle_power(game)
        assert problems(game) == []


@pytest.mark.parametrize("commands", [["solve", "reset"], ["reset"]])
def test_a_game_that_was_reset_is_not_resumed(commands):
    with known_game() as game:
        for command in commands:
            game.ask(command)
        game.wait(100)
        cycle_power(game)
        assert (phase(game), problems(game), game.case.won) == ("ready", [], False)


def test_the_flash_tally_survives_hundreds_of_games():
    with known_game(fram=False) as game:
        for _ in range(140):
            game.ask("reset")
            game.ask("start")
        cycle_power(game)
        assert problems(game) == ["The last game was interrupted"]


STORY = [
    (lambda game: game.slot(WIRES).pull(1), (1, 0, 1, 0, "playback")),
    (lambda game: game.slot(SIMON).tap(STOP), (1, 0, 1, 1, "prompt")),
    (lambda game: game.slot(SIMON).tap(CONTROL), (1, 0, 1, 1, "input")),
    (lambda game: game.slot(WIRES).pull(3), (1, 1, 1, 1, "input")),
    (lambda game: game.slot(SIMON).tap(SECOND), (1, 1, 1, 2, "input")),
    (lambda game: game.slot(SIMON).tap(THIRD), (1, 1, 2, 0, "playback")),
]


def test_a_cut_at_any_byte_of_a_games_writes_resumes_at_the_step_before_or_after(monkeypatch):
    """Every write is recorded once; each prefix of them is then what a power cut left behind."""
    with known_game() as game:
        segment = game.processor.prop.recorder.store._current
        room = segment.limit - segment.end - 90  # so that segments change over
        monkeypatch.setattr("bombprop.saving.store._RENEWAL_BYTES", room)
        fram, writes = game.case.fram, []
        memory, store = bytearray(fram.memory), fram.write
        allowed = [progress(game)]
        fram.write = lambda data: (
            writes.append((data, allowed[-2:], game.engine.now)),
            store(data),
        )
        for act, expected in STORY:
            allowed.append(expected)
            act(game)
            assert progress(game) == expected
            allowed.append(expected)
            game.wait(150)
        fram.write = store
        assert {data[0] >= 0x40 for data, _, _ in writes} == {False, True}
        count = 0
        for data, states, now in writes:
            for offset, byte in enumerate(data[2:]):
                memory[int.from_bytes(data[:2]) + offset] = byte
                count += 1
                if count % STRIDE == 0:
                    game.power_off()
                    fram.memory[:] = memory
                    game.power_on()
                    game.wait(1)
                    assert (game.engine.phase, progress(game) in states) == ("paused", True)
                    assert now - game.engine.now < 500
        assert count > 2000


def test_a_cut_at_any_byte_of_the_ending_never_loses_the_win():
    for byte in range(0, 160, STRIDE):
        with start_game("wires", leads=LEADS) as game:
            game.wait(300)
            wins = []
            game.case.on_ending.append(partial(wins.append, "won"))
            game.case.fram.cut_at = game.case.fram.bytes_written + byte
            game.module.pull(3)
            game.case.fram.cut_at = None
            cycle_power(game)
            if phase(game) == "paused":  # the cut came before the pull was written down
                game.case.panels[WIRES].plug(2, LEADS[2])
                game.wait(300)
                game.start()
                game.module.pull(3)
            assert wins and (phase(game), game.case.won) == ("defused", True), byte


def test_a_damaged_journal_resumes_the_right_game_or_none():
    with known_game() as game:
        for act, _ in STORY:
            act(game)
        game.wait(600)
        memory, chance, outcomes = bytes(game.case.fram.memory), random.Random(5), set()
        for _ in range(80):
            game.power_off()
            game.case.fram.memory[:] = memory
            game.case.nvm[0:2] = b"\0\xff"  # a game began and did not end
            for _ in range(chance.choice((1, 1, 5))):
                place = chance.randrange(chance.choice((64, 2000)))
                game.case.fram.memory[place] ^= chance.randrange(1, 256)
            game.power_on()
            game.wait(1)
            outcomes.add(game.engine.phase)
            assert game.engine.phase == "ready" or progress(game) == STORY[-1][1]
        assert outcomes == {"ready", "paused"}


def spoil_a_read(chip, number):
    """Noise makes that read of this chip all ones, with no error."""
    read, reads = type(chip).read, itertools.count()

    def spoilt(count):
        data = read(chip, count)
        return b"\xff" * count if next(reads) == number else data

    chip.read = spoilt


def test_no_spoilt_read_of_the_fram_loses_the_game_or_a_press():
    with known_game() as game:
        for act, _ in STORY:
            act(game)
        game.wait(50)
        memory = bytes(game.case.fram.memory)
        for number in range(70):
            game.power_off()
            game.case.fram.memory[:] = memory
            spoil_a_read(game.case.fram, number)
            game.power_on()
            game.wait(1)
            assert (game.engine.phase, progress(game)) == ("paused", STORY[-1][1]), number


def test_no_spoilt_read_hides_the_tag_of_an_owners_panel():
    with start_game("button") as game:
        from bombprop.builds.case.identity import read_identity  # it needs the stand-ins

        expander = game.case.panels[1].expander
        expander.tag_diode = 1 << 2  # on the third input, which adds 3 * 8 to the address's 1
        for number in range(1, 8):
            spoil_a_read(expander, number)
            assert read_identity(game.processor.prop.build.backplane, 1, 0x21) == 25, number


def test_a_fram_full_of_noise_stops_nothing():
    with known_game(start=False) as game:
        game.case.fram.memory[:] = random.Random(1).randbytes(32_768)
        cycle_power(game)
        game.start()
        game.slot(WIRES).pull(1)
        cycle_power(game)
        assert (phase(game), game.strikes) == ("paused", 1)


def test_mashing_fills_the_journal_many_times_over_and_it_still_resumes():
    with known_game(strikes=0, time_ms=5_999_000, steady_clock=True) as game:
        taps = 30_000 if os.environ.get("BOMBPROP_THOROUGH") else 1200  # 30,000 is an hour
        for _ in range(taps):
            game.slot(SIMON).tap(WRONG)
        state = journal.state(game.engine, SIMON)
        assert game.case.fram.bytes_written > 2 * 32_768
        cycle_power(game)
        assert (game.strikes, journal.state(game.engine, SIMON)) == (taps, state)


def test_a_game_that_ended_while_the_fram_was_silent_is_not_resumed():
    with known_game() as game:
        game.case.branches[13].powered = False
        game.ask("solve")
        game.power_off()
        game.case.branches[13].powered = True
        cycle_power(game)
        assert (phase(game), game.case.won, game.case.door_locked) == ("defused", True, False)


def test_a_game_whose_clips_have_gone_is_given_up_and_the_prop_still_starts():
    with start_game("listening") as game:
        min((game.drive / "clips").iterdir()).unlink()
        cycle_power(game)
        assert problems(game) == ["The last game was interrupted and cannot be resumed"]
        assert phase(game) == "ready"


@pytest.mark.parametrize(
    ("module", "control", "order"),
    [("red_arrows", "up", ["saved", "lit"]), ("green_arrows", "up", ["lit", "saved"])],
)
def test_a_press_that_leaves_no_trace_on_the_panel_is_saved_before_it_is_lit(
    module, control, order
):
    """After a cut, only the light tells the players where they stand in an unseen maze."""
    with start_game(module) as game:
        game.wait(1100)
        fram, panel, happened = game.case.fram, game.module.panel, []
        store = fram.write
        fram.write = lambda data: (happened.append("saved"), store(data))
        panel.on_pixels.append(lambda: happened.append("lit"))
        panel.press(control)
        game.wait(20)
        assert happened[0] == order[0]
        assert order[1] in happened
