"""`solve`, `autoplay`, `replay` and `bench`, as a user runs them."""

import contextlib
import json
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bombprop_host import cli
from bombprop_host.common.errors import UserError
from bombprop_host.recordings import timeline
from bombprop_host.recordings.recording import Recording
from editions.expected_tables import expected_tables

TESTS = Path(__file__).parents[1]
JOURNAL = TESTS / "journals" / "everything-format-1.journal"
BUTTON_CASES = (TESTS / "cases" / "button.jsonl").read_text("utf-8")


@pytest.fixture
def bombprop(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["bombprop", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        printed = capsys.readouterr()
        return stopped.value.code, printed.out.splitlines(), printed.err

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_solve_reads_cases_however_they_were_saved(bombprop, tmp_path, encoding, newline):
    (tmp_path / "cases").write_text(BUTTON_CASES + "\n\n", encoding, newline=newline)
    code, lines, _ = bombprop("solve", "cases")
    expected = [json.loads(line)["answer"] for line in BUTTON_CASES.splitlines()]
    assert (code, [json.loads(line) for line in lines]) == (0, expected)


def test_solve_answers_a_bad_line_with_an_error_and_goes_on(bombprop, tmp_path):
    good = '{"module":"listening","puzzle":{"clip":"Cow"}}'
    bad = ["{", '{"module":"wirez"}', "[" * 9000, "x" * 100_000, '{"module":"wires"}']
    (tmp_path / "cases").write_text("\n".join([*bad, good]))
    code, lines, _ = bombprop("solve", "cases")
    answers = [json.loads(line) for line in lines]
    assert (code, answers[5:]) == (1, ["&$#$&"])
    assert [answer["error"][:6] for answer in answers[:5]] == [f"line {n}" for n in range(1, 6)]
    assert 'has no "puzzle"' in answers[4]["error"]


def test_autoplay_counts_seeds_up_and_three_mistakes_explode(bombprop):
    for mistakes, outcome in ((0, "defused"), (3, "exploded")):
        code, lines, _ = bombprop(
            "autoplay", "--seed=7", "--games=3", "--json", "--mistakes", mistakes
        )
        games = [json.loads(line) for line in lines]
        assert [(g["seed"], g["outcome"], g["strikes"]) for g in games] == [
            (seed, outcome, mistakes) for seed in (7, 8, 9)
        ]
        assert list(games[0]) == [
            "seed",
            "modules",
            "outcome",
            "strikes",
            "bypassed",
            "remaining_ms",
        ]
        assert (code, games[0]["modules"]) == (0, ["wires", "button", "simon_stops"])


@pytest.mark.parametrize("faults", ["", "all"])
def test_replay_gives_autoplays_line(bombprop, faults):
    options = ("--seed=2", "--mistakes=1", "--json", "--faults", faults, "--record", "game")
    played = json.loads(bombprop("autoplay", *options)[1][0])
    played.pop("faults", None)
    code, lines, warnings = bombprop("replay", "game", "--json")
    assert (code, json.loads(lines[0]), warnings) == (0, played, "")


@pytest.mark.parametrize(
    "arguments, code, message",
    [
        ("autoplay --modules simon_stop", 2, 'Did you mean "simon_stops"?'),
        ("autoplay --modules knobs", 2, "needy module"),
        ("autoplay --modules wires --mission children", 2, "not both"),
        ("autoplay --modules " + "wires," * 12, 2, "1 to 11 modules"),
        ("autoplay --faults flood", 2, "Choose from"),
        ("autoplay --record nowhere/game", 2, "folder that exists"),
        ("replay absent", 1, "absent"),
        ("solve absent", 1, "absent"),
    ],
)
def test_a_mistake_is_explained(bombprop, arguments, code, message):
    result = bombprop(*arguments.split())
    assert result[:2] == (code, []) and message in result[2]


def test_the_recorded_full_case_always_replays(bombprop):
    """Never record this file again: it stands for the journals that users have kept."""
    code, lines, warnings = bombprop("replay", JOURNAL)
    assert (code, warnings) == (0, "")
    assert sum(line.endswith(": solved") for line in lines) == 9
    assert "DEFUSED" in lines[-1] and lines[-1].endswith("strikes: 2")
    assert Recording.load(JOURNAL).rerun().phase == "defused"


def test_a_journal_outlives_a_changed_rule(bombprop, tmp_path):
    (tmp_path / "game").write_text(JOURNAL.read_text().replace('"seed":1,', '"seed":2,'))
    code, lines, warnings = bombprop("replay", "game", "--json")
    assert (code, json.loads(lines[0])["outcome"]) == (0, "defused")
    assert "do not reach the same verdicts" in warnings


def test_a_journal_saved_by_notepad_reads_the_same(bombprop, tmp_path):
    (tmp_path / "game").write_text(JOURNAL.read_text() + "\n", "utf-16", newline="\r\n")
    assert bombprop("replay", "game") == bombprop("replay", JOURNAL)


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "not a journal"),
        ("bombprop-journal 2\n", "later bombprop"),
        ("bombprop-journal 1\n0 start\n", "setup line is missing"),
        ("bombprop-journal 1\n\n0 setup {\n", "line 3"),
    ],
)
def test_what_is_no_journal_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        Recording(text.splitlines())


edits = st.lists(
    st.tuples(
        st.integers(0, 2500), st.integers(0, 9), st.text('0123456789-{}[]",: \nax', max_size=6)
    ),
    min_size=1,
    max_size=4,
)


@settings(max_examples=150)
@given(edits)
def test_a_damaged_journal_is_read_or_refused_and_never_a_traceback(edits):
    text = JOURNAL.read_text()[:2600].rpartition("\n")[0]
    for at, length, insert in edits:
        text = text[:at] + insert + text[at + length :]
    with contextlib.suppress(UserError):
        recording = Recording(text.splitlines())
        assert list(timeline.tell(recording)) and recording.summary()["outcome"] != "defused"


def test_bench_without_a_uf2_says_so_and_the_bus_stays_within_its_budget(bombprop):
    code, lines, _ = bombprop("bench", "--json", "--presses=40")
    figures = json.loads(lines[0])
    assert code == 0 and figures["method"].startswith("Virtual bus only")
    # Two selects of 2 bytes, an expander's 2 + 9, and a socket's 2 + 2.
    assert figures["bus_bytes_per_idle_turn"] <= 19
    assert figures["bus_ms_per_turn_max"] <= 5


def test_rules_prints_an_editions_tables(bombprop):
    code, [line], _ = bombprop("rules", "--edition", 1000, "--json")
    tables = json.loads(line)
    assert (code, len(tables), tables["wires"]) == (0, 23, expected_tables("wires")[1000])
    assert bombprop("rules", "--edition", 0)[0] == bombprop("rules", "--edition", 2**31)[0] == 2


def test_solve_answers_by_each_cases_edition(bombprop, tmp_path):
    """Edition 15 wants wire 2 here, and the standard rules wire 3."""
    case = {"module": "wires", "edgework": {"serial": "AB1CD2"}}
    case["puzzle"] = {"wires": ["red", "white", "yellow"]}
    cases = [case, case | {"edition": 1}, case | {"edition": 15}, case | {"edition": 0}]
    (tmp_path / "cases").write_text("\n".join(map(json.dumps, cases)))
    code, lines, _ = bombprop("solve", "cases")
    assert (code, lines[:3]) == (1, ["3", "3", "2"]) and "edition must be a whole" in lines[3]
    assert bombprop("solve", "cases", "--edition", 15)[1][:3] == ["2", "3", "2"]


def test_help_shows_a_flag_with_no_value_and_each_commands_whole_summary(bombprop):
    code, lines, _ = bombprop("autoplay", "--help")
    options = [" ".join(line.split()) for line in lines]
    assert code == 0
    assert "--json One JSON line a game." in options
    code, lines, _ = bombprop("--help")
    assert code == 0
    assert "its boards and files to cut." in " ".join(" ".join(lines).split())
