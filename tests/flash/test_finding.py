"""Finding the drive, and installing CircuitPython on a Pico in its bootloader."""

import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from bombprop_host.drive import drives, uf2
from flash.fake_drives import RP2350, banner, bootloader, circuitpy, files_in, uf2_of
from programs import UF2, needs


def test_linux_offers_each_fat_device_once():
    table = (
        b"/dev/sda1 / ext4 rw 0 0\n"
        b"/dev/sdb1 /media/zoe/MY\\040BOMB vfat rw 0 0\n"
        b"/dev/sdb1 /media/zoe/MY\\040BOMB vfat rw 0 0\n"
        b"E: /mnt/e drvfs rw 0 0\n"
    )
    assert drives.linux_drives(table) == [Path("/media/zoe/MY BOMB"), Path("/mnt/e")]


def test_windows_offers_only_removable_drives():
    types = {"C:\\": 3, "E:\\": 2, "Z:\\": 4}
    kernel32 = SimpleNamespace(SetErrorMode=int, GetDriveTypeW=lambda root: types.get(root, 1))
    assert drives.windows_drives(kernel32) == [Path("E:\\")]


def test_a_renamed_drive_is_found_among_others(tmp_path, plugged_in):
    plugged_in += [tmp_path, circuitpy(tmp_path / "BOMB"), tmp_path / "gone"]
    assert drives.find_circuitpy(None) == tmp_path / "BOMB"


def test_no_board_says_what_to_try(flash):
    code, said = flash()
    assert code == 1
    assert "--drive" in said


def test_with_two_boards_the_user_chooses(flash, tmp_path, plugged_in):
    plugged_in += [circuitpy(tmp_path / "A"), circuitpy(tmp_path / "B")]
    assert "Choose one with --drive" in flash()[1]
    assert flash("--drive", tmp_path / "B")[0] == 0
    assert [(drive / "code.py").exists() for drive in plugged_in] == [False, True]


def test_a_folder_without_boot_out_is_refused(flash, tmp_path, plugged_in):
    plugged_in.append(circuitpy(tmp_path / "A"))
    code, said = flash("--drive", ".")
    assert (code, os.listdir()) == (1, [])
    assert "no boot_out.txt" in said


def test_a_bootloader_without_a_uf2_says_where_to_get_one(flash, tmp_path, plugged_in):
    plugged_in.append(bootloader(tmp_path / "RPI-RP2"))
    assert "circuitpython.org/downloads" in flash()[1]


@pytest.mark.parametrize(
    ("board_id", "image"),
    [
        ("RPI-RP2", uf2_of(banner())),
        (
            "RP2350",
            uf2_of("", 0xE48BFF57) + uf2_of(banner("10.2.1", "Raspberry Pi Pico 2"), RP2350),
        ),
    ],
    ids=["pico", "pico2"],
)
def test_circuitpython_is_installed_then_the_prop(
    flash, tmp_path, plugged_in, monkeypatch, board_id, image
):
    loader, bystander = bootloader(tmp_path / "LOADER", board_id), circuitpy(tmp_path / "OTHER")
    plugged_in += [loader, bystander]

    def leave(descriptor):
        if loader in plugged_in:
            plugged_in.remove(loader)
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", leave)
    monkeypatch.setattr("time.sleep", lambda _: plugged_in.append(circuitpy(tmp_path / "NEW")))
    Path("cp.uf2").write_bytes(image)
    assert flash("--uf2", "cp.uf2")[0] == 0
    assert (loader / "circuitpython.uf2").read_bytes() == image
    assert (tmp_path / "NEW/lib/adafruit_mcp230xx/mcp23017.py").exists()
    assert list(files_in(bystander)) == ["boot_out.txt"]


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (uf2_of(banner(name="Raspberry Pi Pico 2"), RP2350), "but this board has an RP2040"),
        (uf2_of(banner(), 0x55114460), "another kind of chip"),
        (uf2_of(banner(name="Adafruit Feather RP2040")), "the case needs a Raspberry Pi Pico"),
        (uf2_of(banner("8.2.10")), "needs 9.2 or 10"),
        (uf2_of("MicroPython v1.24"), "is not CircuitPython"),
        (uf2_of(banner())[:-512], "only part of one"),
        (b"<html>".ljust(512), "not a UF2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_uf2_is_never_copied(flash, tmp_path, plugged_in, image, words):
    plugged_in.append(bootloader(tmp_path / "RPI-RP2"))
    Path("cp.uf2").write_bytes(image)
    code, said = flash("--uf2", "cp.uf2")
    assert (code, list(files_in(plugged_in[0]))) == (1, ["INFO_UF2.TXT"])
    assert words in said


def test_a_drive_that_never_appears_is_reported(flash, tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    Path("cp.uf2").write_bytes(uf2_of(banner()))
    code, said = flash("--uf2", "cp.uf2", "--drive", bootloader(tmp_path / "RPI-RP2"))
    assert code == 1
    assert "No CIRCUITPY drive appeared" in said


@needs("uf2")
def test_a_real_uf2_is_recognised(request):
    image = uf2.load(request.config.invocation_params.dir / UF2)
    assert (image.chip, image.board.model.name) == ("RP2040", "Raspberry Pi Pico")
