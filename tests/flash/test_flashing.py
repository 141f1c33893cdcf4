import errno
import os
import re
import subprocess
import tomllib
import zipfile
from pathlib import Path

import pytest

import bombprop.modules
from bombprop_host.common.shipped import FIRMWARE, shipped
from bombprop_host.drive import space, tree
from bombprop_host.drive.board import PICO
from bombprop_host.settings import config
from flash.fake_drives import circuitpy, files_in
from programs import needs


@pytest.fixture
def drive(tmp_path, plugged_in):
    plugged_in.append(circuitpy(tmp_path / "CIRCUITPY"))
    return plugged_in[0]


def sizes_of(files):
    return {name: len(content) for name, content in files.items()}


def limit(monkeypatch, capacity_kib, cluster_bytes=1024):
    """Makes the folder count its space as a small FAT drive does."""

    def measure(drive):
        used = space.Space(0, cluster_bytes).taken_by(sizes_of(files_in(drive)))
        return space.Space(capacity_kib * 1024 - used, cluster_bytes)

    monkeypatch.setattr(space, "measure", measure)
    return measure


def test_a_fresh_drive_gets_everything(flash, drive):
    code, said = flash()
    files = files_in(drive)
    assert code == 0
    assert "100%" in said
    assert "eject" in said and "hard reset" in said
    for name in ("boot.py", "code.py", "safemode.py", "bomb.toml"):
        assert files[name] == shipped(name).read_bytes()
    assert files["lib/bombprop/sheets.bin"] == (FIRMWARE / "sheets.bin").read_bytes()
    assert b"class MCP23017" in files["lib/adafruit_mcp230xx/mcp23017.py"]
    assert b"Permission is hereby" in files["lib/licences/adafruit-circuitpython-mcp230xx.txt"]
    assert files["clips/cow.wav"].startswith(b"RIFF")
    assert not [name for name in files if name.endswith((".pyc", ".tmp")) or "backup" in name]


def test_the_expanders_library_has_all_that_it_imports():
    files = tree.build(config.load())
    source = b"".join(content for name, content in files.items() if "mcp230xx/" in name)
    imported = {name.decode() for name in re.findall(rb"from \.(\w+) import", source)}
    assert imported
    assert {f"lib/adafruit_mcp230xx/{name}.py" for name in imported} <= files.keys()


def test_a_custom_module_on_the_packages_path_comes_along(tmp_path, monkeypatch):
    source = b'from bombprop.modules.wires import PUZZLE\nPANEL = "wires"\n'
    tree.write_tree({"tilt.py": source}, tmp_path / "own")
    monkeypatch.setattr(
        bombprop.modules, "__path__", [*bombprop.modules.__path__, f"{tmp_path}/own"]
    )
    assert tree.build(config.load())["lib/bombprop/modules/tilt.py"] == source


def test_a_second_flash_writes_nothing(flash, drive):
    flash()
    stamps = {path: path.stat().st_mtime_ns for path in drive.rglob("*")}
    assert "up to date" in flash()[1]
    assert {path: path.stat().st_mtime_ns for path in drive.rglob("*")} == stamps


def test_the_users_files_and_settings_stay(flash, drive):
    own = {
        "bomb.toml": "volume = 2".encode("utf-16"),
        "main.py": b"mine",
        "lib/mine.py": b"mine",
        "lib/adafruit_mcp230xx/mcp23008.py": b"mine",
        "clips/notes.txt": b"mine",
    }
    tree.write_tree(own, drive)
    code, said = flash()
    assert code == 0
    assert own.items() <= files_in(drive).items()
    assert "Keeping the drive's bomb.toml" in said


@pytest.mark.parametrize(
    "name",
    ["code.py", "boot.py", "code.txt", "adafruit_mcp230xx.mpy", "bombprop/a.py"]
    + ["lib/adafruit_mcp230xx/mcp23017.py", "lib/bombprop/modules/stray.py", "clips"],
)
def test_somebody_elses_file_in_our_way_is_backed_up(flash, drive, name):
    tree.write_tree({name: b"mine"}, drive)
    code, said = flash()
    files = files_in(drive)
    assert code == 0
    assert files.get(name) != b"mine"
    assert files[f"bombprop_backup/{name}"] == b"mine"
    assert f"bombprop_backup/{name}" in said
    assert not (drive / "bombprop").exists()


def test_an_edited_file_of_ours_is_backed_up(flash, drive):
    flash()
    (drive / "lib/bombprop/main.mpy").write_bytes(b"my pins")
    flash()
    assert files_in(drive / "bombprop_backup") == {"lib/bombprop/main.mpy": b"my pins"}


def test_a_replaced_bomb_toml_is_kept(flash, drive):
    (drive / "bomb.toml").write_text("broken")
    for volume in (1, 2):
        Path("new.toml").write_text(f"volume = {volume}")
        assert flash("--config", "new.toml")[0] == 0
    assert (drive / "bomb.toml").read_text() == "volume = 2"
    assert files_in(drive / "bombprop_backup") == {
        "bomb.toml": b"broken",
        "bomb-previous.toml": b"volume = 1",
    }


def test_the_manifest_cannot_claim_settings_or_files_off_the_drive(flash, drive):
    (drive.parent / "outside.txt").write_text("mine")
    claims = b"* ../outside.txt\n* bomb.toml\n\xff\xfe\n"
    tree.write_tree({"lib/bombprop/manifest.txt": claims, "bomb.toml": b"volume = 1"}, drive)
    assert flash()[0] == 0
    assert (drive.parent / "outside.txt").read_text() == "mine"
    assert (drive / "bomb.toml").read_text() == "volume = 1"


@pytest.mark.parametrize(
    ("looks", "words"),
    [
        ({"version": "9.1.4"}, "needs 9.2 or 10"),
        ({"version": "11.0.0-alpha.1"}, "needs 9.2 or 10"),
        ({"board": "adafruit_feather_rp2040"}, 'write build = "breadboard"'),
        ({"board": "raspberry_pi_pico2", "version": "9.2.0"}, "needs 9.2.1 or"),
        ({"files": {"boot_out.txt": b""}}, "does not name a CircuitPython version"),
        ({"files": {"bomb.toml": b"\nvolume = 99"}}, "bomb.toml, line 2: volume"),
    ],
)
def test_a_failed_check_changes_nothing(flash, drive, looks, words):
    before = files_in(circuitpy(drive, **looks))
    code, said = flash()
    assert (code, files_in(drive)) == (1, before)
    assert words in said


@pytest.mark.parametrize(
    ("board", "version"), [("pico", "9.2.0"), ("pico2", "9.2.1"), ("pico2_w", "10.0.0-beta.3")]
)
def test_supported_boards_are_accepted(flash, drive, board, version):
    circuitpy(drive, version=version, board=f"raspberry_pi_{board}")
    assert flash()[0] == 0


def test_a_full_drive_is_refused_before_any_change(flash, drive, monkeypatch):
    limit(monkeypatch, 1000)
    before = files_in(circuitpy(drive, {"film.bin": bytes(950 * 1024), "code.py": b"mine"}))
    code, said = flash()
    assert (code, files_in(drive)) == (1, before)
    assert "too full" in said


def test_small_files_count_as_whole_clusters(flash, drive, monkeypatch):
    limit(monkeypatch, 1500, cluster_bytes=32768)
    assert "too full" in flash()[1]


@pytest.mark.parametrize("cluster_bytes", [512, 1024])
def test_on_a_plain_pico_all_fits_and_fits_again(flash, drive, monkeypatch, cluster_bytes):
    measure = limit(monkeypatch, 1000, cluster_bytes)
    assert flash()[0] == 0
    assert measure(drive).free_bytes > 16 * 1024
    assert len(list(drive.glob("clips/*.wav"))) >= 20
    assert "up to date" in flash()[1]


def test_listening_gets_fewer_clips_beside_the_users_files(flash, drive, monkeypatch):
    roomy = tree.build(config.load(), space=space.Space(3 << 20, 2048))
    measure = limit(monkeypatch, space.Space(0, 2048).taken_by(sizes_of(roomy)) // 1024, 2048)
    (drive / "photo.jpg").write_bytes(bytes(50 * 1024))
    assert flash()[0] == 0
    assert measure(drive).free_bytes > 16 * 1024
    left_out = roomy.keys() - files_in(drive).keys()
    assert left_out and {str(Path(name).parent) for name in left_out} == {"clips"}
    assert "up to date" in flash()[1]


@needs("mtools")
def test_the_space_reckoned_is_what_a_real_fat_takes(tmp_path):
    def mtools(tool, *arguments):
        command = [tool, "-i", tmp_path / "fat.img", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def free_bytes():
        return int(re.search(r"([\d ]+) bytes free", mtools("mdir", "::"))[1].replace(" ", ""))

    files = tree.build(config.load())
    tree.write_tree(files, tmp_path / "tree")
    mtools("mformat", "-C", "-T", "2048", "-h", "2", "-s", "32", "-c", "1", "::")
    before = free_bytes()
    mtools("mcopy", "-s", *(tmp_path / "tree").iterdir(), "::")
    reckoned = space.of_empty(PICO).taken_by(sizes_of(files))
    assert 0 <= reckoned - (before - free_bytes()) <= 8 * 1024


def test_a_file_that_reads_back_wrong_leaves_the_prop_stopped(flash, drive, monkeypatch):
    def corrupt(descriptor):
        if (drive / "lib/bombprop/main.mpy").exists():
            (drive / "lib/bombprop/main.mpy").write_bytes(b"noise")

    monkeypatch.setattr(os, "fsync", corrupt)
    code, said = flash()
    assert code == 1
    assert "main.mpy reads back wrong" in said
    assert b"half installed" in (drive / "code.py").read_bytes()


def test_a_read_only_drive_is_explained(flash, drive, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(os, "replace", refuse)
    code, said = flash()
    assert code == 1
    assert "Read-only file system. Eject" in said


def test_the_zip_unpacks_to_what_a_flash_writes(flash, drive, tmp_path, monkeypatch):
    monkeypatch.setattr(space, "measure", lambda drive: space.of_empty(PICO))
    Path("party.toml").write_text("volume = 1")
    assert flash("--zip", "prop.zip", "--config", "party.toml")[0] == 0
    assert list(files_in(drive)) == ["boot_out.txt"]
    flash("--config", "party.toml")
    unpacked = circuitpy(tmp_path / "unpacked")
    with zipfile.ZipFile("prop.zip") as archive:
        archive.extractall(unpacked)
    differing = {name for name, _ in files_in(drive).items() ^ files_in(unpacked).items()}
    assert differing == {"bombprop_readme.txt", "lib/bombprop/manifest.txt", "settings.toml"}


@pytest.mark.parametrize("arguments", [["a.zip", "--drive", "."], ["bomb.toml"]])
def test_zip_used_wrongly_writes_nothing(flash, arguments):
    assert flash("--zip", *arguments)[0] == 2
    assert os.listdir() == []


def test_circuitpythons_settings_gain_our_lines_and_keep_the_owners(drive, flash):
    theirs = b'CIRCUITPY_PYSTACK_SIZE = 1792\r\nMY_KEY = "kept"\r\n'
    (drive / "settings.toml").write_bytes(theirs)
    for _ in range(2):
        flash()
        assert tomllib.loads((drive / "settings.toml").read_text()) == {
            "CIRCUITPY_HEAP_START_SIZE": 163_840,
            "CIRCUITPY_PYSTACK_SIZE": 1792,
            "MY_KEY": "kept",
        }
