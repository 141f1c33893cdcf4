import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bombprop import VERSION, listings
from bombprop.game import journal
from bombprop_host.game_options import choose_game, panels_for, with_settings
from bombprop_host.recordings.recording import Recording
from bombprop_host.virtual.rig import PropRefused, Rig
from stories import CONTROL, SIMON, STOP, WIRES, WRONG, known_game, phase

VERBS = "hello status watch check start pause resume reset solve solve-module add-time"
VERBS += " remove-strike mission volume disable enable"


@pytest.fixture
def game():
    with known_game() as game:
        yield game


def test_hello_names_the_versions_and_the_panels(game):
    hello = game.ask("hello")
    assert (hello["protocol"], hello["firmware"]) == (1, VERSION)
    assert hello["panels"] == [[0, "timer"], [1, "wires"], [2, "ring"], [12, "edgework"]]


def test_time_and_strikes_can_be_given_back(game):
    game.slot(WIRES).pull(1)
    game.ask("remove-strike")
    game.ask("add-time 120")
    game.wait(10_000)
    assert (game.countdown(), game.strike_lamps) == ("11:49", 0)
    game.ask("add-time -5000")
    assert 900 < game.ask("status")["remaining_ms"] <= 1000


@pytest.mark.parametrize(
    "line, reason",
    [
        ("start", "the game is running"),
        ("remove-strike", "no strike"),
        ("solve-module 7", "slot 7 has no module"),
        ("solve-module", "takes one argument"),
        ("add-time soon", "whole number from -5999 to 5999"),
        ("mission children", "the game is running"),
        ("detonate", "unknown command"),
        ("status" + " x" * 5000, "one short line"),
        ("stätus", "plain ASCII"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_gets_a_short_error_and_the_game_goes_on(game, line, reason):
    with pytest.raises(PropRefused, match=reason):
        game.ask(line)
    assert phase(game) == "running"


def test_lines_may_be_typed_in_any_case_and_end_as_terminals_end_them(game):
    game.case.usb.to_board += b"  PAUSE \r\n\r\nadd-time +60\r"
    game.wait(100)
    assert (phase(game), game.countdown()) == ("paused", "10:59")


words = st.one_of(st.sampled_from(VERBS.split()), st.integers(-9, 20).map(str), st.text(max_size=8))
lines = st.one_of(
    st.lists(words, max_size=3).map(lambda line: " ".join(line).encode("utf-8", "replace")),
    st.binary(max_size=300),
)


@settings(max_examples=40)
@given(st.lists(lines, max_size=25))
def test_no_bytes_can_stop_the_prop(lines):
    with known_game() as game:
        game.case.usb.to_board += b"\n".join(lines) + b"\n"
        game.wait(1500)
        assert game.ask("hello")["protocol"] == 1


def test_a_pc_that_joins_in_mid_game_gets_a_twin_with_the_same_checksums(game):
    game.slot(WIRES).pull(1)
    game.slot(SIMON).tap(STOP)
    game.journal.clear()
    game.ask("watch")
    game.slot(SIMON).tap(CONTROL)
    game.wait(12_000)
    for slot in (0, WIRES, SIMON):
        now, _, checksum = game.ask(f"check {slot}")
        twin = Recording(game.journal).rerun()
        twin.advance(now)
        assert journal.checksum(twin, slot) == checksum
    game.slot(SIMON).arrange(stop_after=2)
    assert game.ask("check 2")[2] != journal.checksum(twin, SIMON)


def test_a_flood_of_lines_starves_neither_the_watchdog_nor_the_screens(game):
    game.case.usb.to_board += b"nonsense\n" * 30_000
    game.case.panels[SIMON].screen.reset()
    game.wait(2500)
    assert game.case.usb.to_board
    assert game.case.now_us - game.processor.board.fed_us < 1_000_000
    assert game.sight(SIMON).title() == "SIMON STOPS"


def test_status_stays_exact_as_its_numbers_gain_and_lose_digits():
    with known_game(strikes=0, steady_clock=True, time_ms=101_000) as game:
        for strikes in range(1, 13):
            game.slot(SIMON).tap(WRONG)
            for _ in range(4):
                before = game.engine.now
                status = game.ask("status")
                assert before <= status["now"] <= game.engine.now
                assert (status["now"] + status["remaining_ms"], status["strikes"]) == (
                    101_000,
                    strikes,
                )
                game.wait(200)


def test_a_long_reply_outlasts_a_deal_and_its_opening():
    config = with_settings(choose_game(modules=",".join(["wires"] * 11), seed=1), deal_wires=True)
    with Rig(config, panels_for(config)) as rig:
        assert rig.wait_until(lambda: rig.heading() == "SET-UP")
        rig.ask("watch")
        rig.wait(500)
        usb, prop = rig.case.usb, rig.processor.prop
        usb.to_board += b"status\n"
        while not usb.from_board:
            rig.case.advance_to(rig.case.now_us + 1000)
            prop.turn()
        prop.life.reset()  # as the case's own button would
        heard = b""
        for _ in range(500):
            rig.case.advance_to(rig.case.now_us + 1000)
            prop.turn()
            heard += usb.from_board
            usb.from_board.clear()
        reply, header, setup = heard.decode().splitlines()
        assert len(reply) > 3500 and len(json.loads(reply.removeprefix("ok status"))["codes"]) > 30
        assert Recording([header, setup]).setup["seed"] == 2


def test_a_command_whose_code_cannot_be_loaded_is_refused_and_the_game_goes_on(game, monkeypatch):
    def run_out(*arguments):
        raise MemoryError

    monkeypatch.setattr(listings, "index_lines", run_out)
    with pytest.raises(PropRefused, match="try again"):
        game.ask("hello")
    assert phase(game) == "running"
