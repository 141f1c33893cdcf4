"""Which sounds go on a drive, under which names, and in which format."""

import re

import pytest

from bombprop.missions import mission
from bombprop_host.clips.formats import FINE, STANDARD, Format
from bombprop_host.clips.library import Room, as_played, for_drive, original, playable_names
from bombprop_host.clips.needs import Needs, needs_of
from bombprop_host.clips.ours import EVENTS, FIRST_CLIPS, NAMES, shipped_file
from bombprop_host.common.errors import UserError
from clips.wav_files import heard, note, pitch, wav

NOTE = wav(note())
ANY, NO_LISTENING = Needs(), Needs(listening=False)
OUR_EVENTS = {f"clips/events/{event}.wav": shipped_file(event).read_bytes() for event in EVENTS}
OURS = OUR_EVENTS | {f"clips/{clip}.wav": shipped_file(clip).read_bytes() for clip in NAMES}


def fill(folder, *names, data=NOTE):
    for name in names:
        (folder / name).write_bytes(data)
    return folder


def lasting(seconds):
    return wav(note(seconds=seconds, rate=8000), rate=8000)


def changed(folder, needs=ANY, **options):
    files = for_drive(folder, needs, **options).files
    return sorted(path for path in files if files[path] != OURS.get(path))


def settings(offer=(), **missions):
    wires = mission("Room", 600, 3, [["wires"]])
    missions = {name: wires | keys for name, keys in missions.items()}
    return {"mission": next(iter(missions)), "missions": missions, "offer": list(offer)}


def test_a_missing_folder_leaves_the_shipped_sounds(tmp_path):
    sounds = for_drive(tmp_path / "sounds", ANY)
    assert (sounds.files, sounds.owners, sounds.notes) == (OURS, [], [])


def test_a_file_in_place_of_the_folder_is_reported(tmp_path):
    with pytest.raises(UserError, match="should be a folder"):
        for_drive(fill(tmp_path, "sounds") / "sounds", ANY)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("tawny_owl.wav", "tawny_owl"),
        ("Tawny Owl.WAV", "tawny_owl"),
        ("tawny-owl .wav.wav", "tawny_owl"),
        ("TawnyOwl.wave", "tawny_owl"),
        ("Tawny\xa0Owl", "tawny_owl"),
        ("Explosion.WAV", "events/explosion"),
        ("Briefing.aiff", "own/briefing"),
        ("Se\u00f1al (2).mp3.mp3", "own/senal_2"),
        ("Sen\u0303al 2.wav", "own/senal_2"),
        ("door-open v1.2.wav", "own/door-open_v1_2"),
    ],
)
def test_a_file_finds_its_place_however_its_name_is_typed(tmp_path, name, path):
    assert changed(fill(tmp_path, name)) == [f"clips/{path}.wav"]
    assert for_drive(tmp_path, ANY).owners == [f"clips/{path}.wav"]
    assert original(tmp_path, path.rpartition("/")[2]) == tmp_path / name


def test_music_is_for_the_browser_alone(tmp_path):
    assert original(tmp_path, "music") is None
    assert changed(fill(tmp_path, "Music.m4a", data=b"ftyp")) == playable_names(tmp_path) == []
    assert original(tmp_path, "music") == tmp_path / "Music.m4a"
    assert original(tmp_path, "win") == shipped_file("win")


def test_clutter_is_ignored(tmp_path):
    fill(tmp_path, "._Cow.wav", ".DS_Store", "Thumbs.db", "cow.txt", "cow.aup3", data=b"clutter")
    (tmp_path / "__MACOSX").mkdir()
    assert changed(tmp_path) == []


def test_a_file_that_cannot_be_read_is_refused_until_a_wav_has_been_made_from_it(tmp_path):
    with pytest.raises(UserError, match="Oboe.m4a: is damaged, or in a format"):
        for_drive(fill(tmp_path, "Oboe.m4a", data=b"ftyp"), ANY)
    assert pitch(heard(as_played(fill(tmp_path, "oboe.wav"), "oboe"))) == 440


@pytest.mark.parametrize(
    ("name", "ours"), [("saxofone", "saxophone"), ("owl", "tawny_owl"), ("explotion", "explosion")]
)
def test_a_name_like_one_of_ours_gets_a_note_unless_a_mission_plays_it(tmp_path, name, ours):
    [said] = for_drive(fill(tmp_path, f"{name}.wav"), ANY).notes
    assert said.endswith(f'To replace our sound, name it "{ours}".')
    assert for_drive(tmp_path, Needs(on_prop={name: "room"})).notes == []


def test_all_mistakes_are_listed_at_once(tmp_path):
    fill(tmp_path, "Big Horn.wav", "big_horn.wav", "Aux!.wav", "\u0416.wav", "x" * 33 + ".wav")
    fill(tmp_path, "cow.wav", data=wav(0 * note()))
    with pytest.raises(UserError) as raised:
        for_drive(tmp_path, Needs(on_prop={"big_hon": "room"}, on_clock={"speech": "vault"}))
    expected = [
        '"big_hon", which missions.room plays. Did you mean "big_horn"?',
        '"speech", which missions.vault plays. Put its file there.',
        "no letters from a to z",
        'no file named "aux"',
        "Keep only one.",
        "Listening could not be solved",
        "longer than 32",
    ]
    for line, words in zip(str(raised.value).splitlines(), expected, strict=True):
        assert words in line


def test_64_named_sounds_are_taken_and_65_refused(tmp_path):
    assert len(changed(fill(tmp_path, *(f"{n}.wav" for n in range(64)), data=lasting(0.1)))) == 64
    with pytest.raises(UserError, match="has 65 sounds"):
        for_drive(fill(tmp_path, "more.wav"), ANY)


def test_a_sound_named_only_for_the_room_clock_stays_off_the_drive(tmp_path):
    fill(tmp_path, "briefing.wav", "horn.wav")
    fill(tmp_path, "film.m4a", data=b"only a browser can play this")
    on_clock = {"sounds": {"start": "briefing"}, "clock_sounds": ["briefing", "film", "horn"]}
    needs = needs_of(settings(room=on_clock, other={"sounds": {"win": "horn"}}))
    assert changed(tmp_path, needs) == ["clips/own/horn.wav"]


def test_a_mission_can_name_one_of_our_sounds(tmp_path):
    files = for_drive(tmp_path, needs_of(settings(room={"sounds": {"win": "cow"}}))).files
    assert files["clips/own/cow.wav"] == OURS["clips/cow.wav"]


@pytest.mark.parametrize(
    ("offer", "pool", "expected"),
    [
        (["room"], ["wires"], OUR_EVENTS),
        (["room"], ["wires", "listening"], OURS),
        (["room"], ["any"], OURS),
        (["room", "lucky_dip"], ["wires"], OURS),
        ([], ["wires"], OURS),
    ],
    ids=["fixed", "named", "any", "built in", "all offered"],
)
def test_listenings_clips_go_on_only_if_a_mission_can_deal_it(tmp_path, offer, pool, expected):
    needs = needs_of(settings(offer, room={"pools": [pool]}))
    assert for_drive(tmp_path, needs).files == expected


@pytest.mark.parametrize(("wiring", "expected"), [(None, OUR_EVENTS), ({"speaker": "GP2"}, OURS)])
def test_a_breadboard_gets_listenings_clips_only_with_a_speaker(tmp_path, wiring, expected):
    needs = needs_of(settings(room={}) | {"build": "breadboard", "wiring": wiring})
    assert for_drive(tmp_path, needs).files == expected


def test_the_owners_sounds_stay_whole_and_listening_gets_what_is_left(tmp_path):
    lengths = {"start": 35, "win": 20, "explosion": 6}
    for event, seconds in lengths.items():
        fill(tmp_path, f"{event}.wav", data=lasting(seconds))
    sounds = for_drive(tmp_path, ANY, Room(800_000))
    for event, seconds in lengths.items():
        samples = heard(sounds.files[f"clips/events/{event}.wav"])
        assert len(samples) / 11025 == pytest.approx(seconds, abs=0.001)
    assert 775_000 < sum(map(len, sounds.files.values())) <= 800_000
    clips = {path: data for path, data in sounds.files.items() if path.count("/") == 1}
    assert clips == {f"clips/{c}.wav": OURS[f"clips/{c}.wav"] for c in FIRST_CLIPS[:6]}
    assert "no room for 35 of Listening's 41" in sounds.notes[0]


@pytest.mark.parametrize(
    ("needs", "free_bytes", "bits", "rate", "clips"),
    [
        (NO_LISTENING, 1_700_000, 16, 22050, 0),
        (NO_LISTENING, 1_600_000, 16, 16000, 0),
        (NO_LISTENING, 900_000, 16, 11025, 0),
        (NO_LISTENING, 500_000, 8, 11025, 0),
        (NO_LISTENING, 300_000, 8, 8000, 0),
        (ANY, 7_000_000, 16, 22050, 41),
        (ANY, 1_700_000, 8, 11025, 41),
    ],
)
def test_a_drive_has_the_best_format_that_fits(tmp_path, needs, free_bytes, bits, rate, clips):
    fill(tmp_path, "briefing.wav", data=lasting(30))  # our events add 7.3 s
    sounds = for_drive(tmp_path, needs, Room(free_bytes), FINE)
    samples = {path: heard(data, bits, rate) for path, data in sounds.files.items()}
    briefing = samples["clips/own/briefing.wav"]
    assert (len(briefing), pitch(briefing, rate)) == (pytest.approx(30 * rate, abs=4), 440)
    assert len(samples) == 6 + clips
    assert sum(map(len, sounds.files.values())) <= free_bytes
    assert len(sounds.notes) == (rate != 22050)
    assert as_played(tmp_path, "briefing", Format(bits, rate)) in sounds.files.values()


def test_sounds_that_cannot_fit_are_refused_with_the_length_to_cut(tmp_path):
    fill(tmp_path, "briefing.wav", data=lasting(60))
    with pytest.raises(UserError, match=r"briefing \(60 s\).*clock_sounds.*Pico 2") as raised:
        for_drive(tmp_path, ANY, Room(400_000))
    assert int(re.findall(r"are (\d+) s", str(raised.value))[0]) == 18  # 67.3 s, and room for 50
    assert for_drive(fill(tmp_path, "briefing.wav", data=lasting(42)), ANY, Room(400_000)).owners


@pytest.mark.parametrize("free_bytes", [-1, 0, 50_000])
def test_a_drive_with_no_room_for_our_events_is_too_full(tmp_path, free_bytes):
    with pytest.raises(UserError, match="too full"):
        for_drive(tmp_path, ANY, Room(free_bytes))


def test_sounds_kept_on_the_drive_take_its_format_and_give_way_to_the_folders(tmp_path):
    tuba = OURS["clips/tuba.wav"]
    kept = {"clips/own/horn.wav": tuba, "clips/cow.wav": tuba}
    needs = Needs(on_prop={"horn": "room"})
    same = for_drive(fill(tmp_path, "cow.wav"), needs, best=STANDARD, kept=kept).files
    assert same["clips/own/horn.wav"] == tuba
    assert pitch(heard(same["clips/cow.wav"])) == 440
    finer = for_drive(tmp_path, needs, best=FINE, kept=kept).files["clips/own/horn.wav"]
    assert heard(finer, 16, 22050)[::2] == pytest.approx(heard(tuba), abs=0.02)
