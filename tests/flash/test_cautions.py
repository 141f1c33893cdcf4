"""Boards and drives as they really arrive: W boards, Wi-Fi keys, Notepad and macOS."""

from pathlib import Path

import pytest

from bombprop_host.drive import board, cautions, space
from bombprop_host.settings import config
from flash.fake_drives import circuitpy, files_in

WIFI = b'CIRCUITPY_WIFI_SSID = "home"\r\nCIRCUITPY_WIFI_PASSWORD = "secret"\r\n'


def warnings(drive, settings=None):
    return list(cautions.about(drive, board.on_drive(drive), config.load(settings)))


def test_a_pico_w_gets_what_fits_and_is_told_what_it_cannot_hold(tmp_path, flash, monkeypatch):
    monkeypatch.setattr(space, "measure", lambda drive: space.Space(484 * 1024, 512))
    drive = circuitpy(tmp_path / "drive", {"settings.toml": WIFI}, board="raspberry_pi_pico_w")
    code, said = flash("--drive", drive)
    assert code == 0
    assert "41 KB less memory" in said and "everything" in said
    assert "delete that line" in said and "secret" not in said
    assert (drive / "settings.toml").read_bytes().endswith(WIFI)
    assert b"HEAP_START_SIZE" not in (drive / "settings.toml").read_bytes()
    assert len(list(drive.glob("clips/*.wav"))) < 20


@pytest.mark.parametrize(
    ("kind", "keys", "count"),
    [
        ("raspberry_pi_pico2_w", WIFI, 1),
        ("raspberry_pi_pico2_w", b"# " + WIFI, 0),
        ("raspberry_pi_pico2_w", b'CIRCUITPY_WIFI_SSID=""', 0),
        ("raspberry_pi_pico2", WIFI, 0),
        ("raspberry_pi_pico", WIFI, 0),
    ],
)
def test_wifi_keys_matter_only_on_a_board_that_would_use_them(tmp_path, kind, keys, count):
    drive = circuitpy(tmp_path / "drive", {"settings.toml": keys}, board=kind)
    assert len(warnings(drive)) == count


@pytest.mark.parametrize("name", ["bomb.toml.txt", "BOMB.TOML.TXT", "bomb.txt", "bomb.toml.rtf"])
def test_settings_that_an_editor_renamed_are_pointed_out(tmp_path, name):
    drive = circuitpy(tmp_path / "drive", {name: b"volume = 3"})
    [warning] = warnings(drive)
    assert warning.startswith(f"{drive / name} is not read")


def test_a_renamed_copy_on_the_pc_is_pointed_out_unless_it_is_the_one_given(tmp_path):
    drive = circuitpy(tmp_path / "drive")
    for name in ("bomb.toml", "bomb.toml.txt"):
        Path(name).write_text("volume = 3")
    assert len(warnings(drive)) == 1
    assert warnings(drive, Path("bomb.toml.txt")) == []


def test_a_mac_is_left_no_companion_of_our_files_and_folders(tmp_path, flash, monkeypatch):
    drive = circuitpy(tmp_path / "drive", {"._notes.txt": b"theirs"})
    make_folder = Path.mkdir

    def as_a_mac_does(folder, *arguments, **options):
        is_new = not folder.exists()
        make_folder(folder, *arguments, **options)
        if is_new and folder.is_relative_to(drive):
            folder.with_name(f"._{folder.name}").write_bytes(bytes(4096))

    def companions():
        return [name for name in files_in(drive) if Path(name).name.startswith("._")]

    monkeypatch.setattr(Path, "mkdir", as_a_mac_does)
    assert flash("--drive", drive)[0] == 0
    assert companions() == ["._notes.txt"]

    for name in ("._lib", "._code.py", "lib/._bombprop", "lib/._adafruit_mcp230xx", "._clips"):
        (drive / name).write_bytes(bytes(4096))  # as Finder leaves them when it unpacks the zip
    assert flash("--drive", drive)[0] == 0
    assert companions() == ["._notes.txt"]
