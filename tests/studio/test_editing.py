"""Saving keeps what the owner wrote, is atomic, can be undone, and never overwrites unasked."""

import os
import re

import pytest

from bombprop_host.common.errors import UserError
from bombprop_host.studio.room import ChangedElsewhere, Room
from bombprop_host.studio.rooms import TEMPLATES, Rooms
from studio.studios import SMALL_ROOM


@pytest.fixture
def room(tmp_path):
    (tmp_path / "bomb.toml").write_bytes(SMALL_ROOM.encode())
    return Room(tmp_path)


def do(room, action, **arguments):
    return room.edit(room.state()["revision"], [{"do": action, **arguments}])


def put(room, path, value):
    keys = [int(key) if key.isdigit() else key for key in path.split(".")]
    do(room, "set", path=keys, value=value)


def text_of(room):
    return room.file.read_text("utf-8")


def comments_in(text):
    return re.findall("#.*", text)


@pytest.mark.parametrize(
    ("path", "value", "before", "after"),
    [
        ("volume", 3, "volume = 7  #", "volume = 3  #"),
        ("volume", None, "volume = 7  #", "#"),
        ("build", "macropad", "neighbours\n", 'neighbours\nbuild = "macropad"\n'),
        ("puzzles.safe.wrong", "retry", '"12"\n', '"12"\nwrong = "retry"\n'),
        ("puzzles.safe.prompt", 'a "b"\n\\', '"12"\n', '"12"\nprompt = "a \\"b\\"\\n\\\\"\n'),
        ("missions.main.modules.0.name", "x", '"safe",', '{module = "safe", name = "x"},'),
        ("missions.main.modules.2", "mazes", '"wires",\n', '"wires",\n  "mazes",\n'),
        ("missions.main.modules.1", None, '  "wires",\n', ""),
    ],
)
def test_an_edit_changes_its_own_line_and_nothing_else(room, path, value, before, after):
    put(room, path, value)
    assert text_of(room) == SMALL_ROOM.replace(before, after)


def test_new_and_removed_tables_part_no_comment_from_its_heading(room):
    do(room, "add_puzzle", mission="main", kind="lookup", title="Gods")
    put(room, "puzzles.gods.table.Ra", "up")
    put(room, "puzzles.gods.table.RA 2", "down")
    do(room, "rename", path=["puzzles", "gods", "table", "Ra"], name="Isis")
    put(room, "missions.main.sounds.start", "win")
    do(room, "add_mission", title="Easy", based_on="main", easy=True)
    do(room, "remove_puzzle", puzzle="safe")
    settings = room.config().settings
    assert list(settings["puzzles"]["gods"]["table"].items()) == [("Isis", "up"), ("RA 2", "down")]
    assert settings["missions"]["easy"]["pools"] == [["wires"], ["gods"]]
    assert settings["missions"]["easy"]["sounds"] == {"start": "win"}
    assert "# The long one\n[missions.main]" in text_of(room)
    assert "hunter2" in text_of(room)


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_template_takes_every_kind_of_edit_and_keeps_its_comments(tmp_path, template):
    room = Room(Rooms(tmp_path).start(template, "Zoë's"))
    mission = room.state()["first_mission"]
    puzzle = do(room, "add_puzzle", mission=mission, kind="code", title="Wires")
    put(room, f"puzzles.{puzzle}.answer", ["007"])
    put(room, f"puzzles.{puzzle}.hints", ["long " * 90] * 3)
    variant = do(room, "add_mission", title="Easy", based_on=mission, easy=True)
    do(room, "add_module", mission=variant, module="mazes")
    do(room, "remove_module", mission=variant, index=0)
    assert room.state()["problems"] == []
    settings = room.config().settings
    assert (settings["room"]["name"], settings["puzzles"][puzzle]["answer"]) == ("Zoë's", ["007"])
    pools = settings["missions"][mission]["pools"]
    assert settings["missions"][variant]["pools"] == [*pools[1:], ["mazes"]]
    assert comments_in(text_of(room)) == comments_in(TEMPLATES[template].read_text("utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        '[Missions."Party Time"]\nTIME = "5:00"\nModules = "wires"',
        'missions.party_time.time = "5:00"\nmissions.party_time.modules = ["wires"]\n',
        'missions = { party_time = { time = "5:00", modules = ["wires"] } }\n',
        '[missions]\nparty_time = { time = "5:00", modules = ["wires"] }\n',
    ],
)
def test_other_ways_to_write_a_mission_are_edited_in_place(room, text):
    room.file.write_text(text)
    put(room, "missions.party_time.time", "9:00")
    put(room, "missions.party_time.strikes", 1)
    put(room, "missions.party_time.modules.0.reveal", "Hi")
    do(room, "add_module", mission="party_time", module="mazes")
    do(room, "add_mission", title="Other", based_on="party_time")
    party, other = room.config().settings["missions"].values()
    assert (party["time_ms"], party["strikes"]) == (540_000, 1)
    assert (other["pools"], other["roles"]) == ([["wires"], ["mazes"]], [{"reveal": "Hi"}, {}])


def test_a_file_from_notepad_keeps_its_mark_and_line_ends(room):
    as_saved = SMALL_ROOM.replace("\n", "\r\n").encode("utf-8-sig")
    room.file.write_bytes(as_saved)
    put(room, "volume", 3)
    assert room.file.read_bytes() == as_saved.replace(b"= 7", b"= 3")


def test_what_waited_for_a_removed_puzzle_waits_for_the_one_before_it(tmp_path):
    room = Room(Rooms(tmp_path).start("submarine", "Sub"))
    do(room, "remove_puzzle", puzzle="hatch")
    sonar = room.config().settings["missions"]["submarine"]["roles"][1]
    assert (sonar["name"], sonar["after"]) == ("course", ["power"])


def test_a_mission_with_a_variant_is_not_removed(room):
    do(room, "add_mission", title="Easy", based_on="main")
    with pytest.raises(UserError, match='"Easy" is a variant'):
        do(room, "remove_mission", mission="main")


def test_undo_and_redo_give_back_the_same_bytes(room):
    put(room, "volume", 3)
    do(room, "remove_puzzle", puzzle="safe")
    edited = text_of(room)
    room.folder.undo(), room.folder.undo()
    assert (text_of(room), room.folder.can_undo) == (SMALL_ROOM, False)
    room.folder.redo(), room.folder.redo()
    assert text_of(room) == edited


def test_a_save_that_fails_half_way_leaves_the_old_file_and_nothing_else(room, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        put(room, "volume", 3)
    assert (text_of(room), os.listdir(room.path)) == (SMALL_ROOM, ["bomb.toml"])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_a_private_file_stays_private(room):
    room.file.chmod(0o600)
    put(room, "volume", 3)
    assert room.file.stat().st_mode & 0o777 == 0o600


def test_neither_an_edit_nor_undo_overwrites_a_change_made_elsewhere(room):
    put(room, "volume", 3)
    seen = room.state()["revision"]
    room.file.write_text("volume = 9\n")
    with pytest.raises(ChangedElsewhere):
        room.edit(seen, [{"do": "set", "path": ["volume"], "value": 4}])
    with pytest.raises(UserError, match="changed outside the studio"):
        room.folder.undo()
    assert text_of(room) == "volume = 9\n"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (SMALL_ROOM.replace('"12"', "0451").encode(), "Line 8 is not strict TOML.*answer = 0451"),
        (SMALL_ROOM.replace('"main"', "main").encode(), "Line 2 is not strict TOML"),
        (SMALL_ROOM.replace('"30:00"', "“30:00”").encode(), "Line 12 is not strict TOML"),
        (SMALL_ROOM.replace("volume ", "volume\u00a0").encode(), "unusual kind of space"),
        (SMALL_ROOM.replace("\n", "\r").encode(), "as on an old Mac"),
        (SMALL_ROOM.encode("utf-16"), "not saved as UTF-8"),
        (SMALL_ROOM.encode("cp1252"), "not saved as UTF-8"),
    ],
    ids=["bare code", "bare word", "curly quotes", "pasted space", "CR", "UTF-16", "Windows-1252"],
)
def test_a_file_that_only_our_reader_takes_is_shown_but_left_alone(room, data, reason):
    room.file.write_bytes(data)
    state = room.state()
    assert re.search(reason, state["locked"])
    assert (state["problems"], state["missions"][0]["keys"]["time"]) == ([], "30:00")
    with pytest.raises(UserError, match=reason):
        put(room, "volume", 3)
    assert room.file.read_bytes() == data


@pytest.mark.skipif(os.name != "posix", reason="needs a link")
def test_a_link_to_a_file_elsewhere_is_not_written_through(room, tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/bomb.toml").symlink_to(room.file)
    with pytest.raises(UserError, match="writes only inside"):
        put(Room(tmp_path / "other"), "volume", 3)
    assert text_of(room) == SMALL_ROOM


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("volume", 11, "from 0 to 10"),
        ("missions.main.time", "soon", "is not a time"),
        ("puzzles.safe.answer", ["12a"], "Use only the digits"),
        ("missions.main.modules.1.reveal", "word " * 30, "does not fit its screen"),
    ],
)
def test_a_mistake_is_kept_and_names_its_field(room, path, value, message):
    put(room, path, value)
    [problem] = room.state()["problems"]
    assert ".".join(map(str, problem["path"])) == path and message in problem["message"]


@pytest.mark.parametrize(
    "text",
    [
        "missions = 3\npuzzles = [1]\nroom = 1\noffer = 2\nmission = []",
        "[missions.a]\nbased_on = 'b'\nmodules = [[], {}, 3]\n[missions.b]\nbased_on = 'a'",
        "[puzzles.a]\nkind = 3\n[missions.a]\nsounds = 1\nbased_on = 5\ntime = 05:00:00",
    ],
)
def test_a_file_of_the_wrong_shape_still_opens_with_its_mistakes(room, text):
    room.file.write_text(text)
    assert room.state()["problems"]


def test_a_template_never_replaces_a_room(tmp_path):
    (tmp_path / "Tomb").mkdir()
    (tmp_path / "Tomb/bomb.toml").write_text("volume = 9")
    with pytest.raises(UserError, match="already"):
        Rooms(tmp_path).start("party", "Tomb")
    assert Rooms(tmp_path).start("party", "../Up: 2") == tmp_path / "Up 2"


@pytest.mark.parametrize(("changed", "other"), [("easy", "submarine"), ("submarine", "easy")])
def test_a_missions_own_copy_of_a_puzzle_leaves_the_others_as_they_were(tmp_path, changed, other):
    room = Room(Rooms(tmp_path).start("submarine", "Sub"))
    do(room, "add_mission", title="Easy", based_on="submarine")
    before = room.config().settings
    copy = do(room, "copy_puzzle", mission=changed, puzzle="sonar")
    put(room, f"puzzles.{copy}.rounds", 1)
    after = room.config().settings
    assert after["puzzles"] == before["puzzles"] | {
        copy: before["puzzles"]["sonar"] | {"rounds": 1}
    }
    assert after["missions"][other] == before["missions"][other]
    assert after["missions"][changed]["pools"][2] == [copy]
    assert after["missions"][changed]["roles"] == before["missions"][changed]["roles"]


def test_an_empty_rooms_mission_takes_the_rooms_name(tmp_path):
    room = Room(Rooms(tmp_path).start("empty", "Captain's Cabin"))
    assert room.state()["missions"][0]["keys"]["title"] == "Captain's Cabin"
