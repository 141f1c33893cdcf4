"""The supported boards, and which of them a boot_out.txt or a UF2 names."""

import re
from dataclasses import dataclass
from pathlib import Path

from bombprop.builds import MACROPAD_ID
from bombprop.slots import MODULE_SLOTS, SMALL_BOARD_MODULES
from bombprop_host.common.errors import UserError
from bombprop_host.drive.drives import BOOT_OUT

RP2040, RP2350 = "RP2040", "RP2350"
NVM_BYTES = 4096
_KIB, _MIB = 1024, 1024 * 1024


@dataclass(frozen=True)
class Model:
    """A kind of board. Its flash holds CircuitPython, then nvm, then the drive.

    The layouts are from `mpconfigport.h` and each board's `mpconfigboard.mk` in CircuitPython.
    """

    key: str
    """As `--board` names it. Empty for a board that is not in MODELS, whose layout is unknown."""
    board_id: str
    name: str
    chip: str
    nvm_offset: int = 0
    drive_bytes: int = 0
    wifi: bool = False

    @property
    def drive_offset(self) -> int:
        return self.nvm_offset + NVM_BYTES

    @property
    def modules(self) -> int:
        """The most that its memory holds in one game."""
        return MODULE_SLOTS if self.chip == RP2350 else SMALL_BOARD_MODULES

    @property
    def runs_source(self) -> bool:
        """Whether it has the memory for the firmware as it is written."""
        return self.chip == RP2350

    @property
    def fine_sound(self) -> bool:
        """Whether it has the room for 16-bit sound. A MacroPad's heap lacks the 5 KB of buffers."""
        return self.chip == RP2350 and self.drive_bytes > 2 * _MIB


PICO = Model("pico", "raspberry_pi_pico", "Raspberry Pi Pico", RP2040, 0xFF000, _MIB)
PICO_W = Model(
    "pico_w", "raspberry_pi_pico_w", "Raspberry Pi Pico W", RP2040, 0x180000, 508 * _KIB, True
)
PICO_2 = Model("pico2", "raspberry_pi_pico2", "Raspberry Pi Pico 2", RP2350, 0xFF000, 3 * _MIB)
PICO_2_W = Model(
    "pico2_w", "raspberry_pi_pico2_w", "Raspberry Pi Pico 2 W", RP2350, 0x180000, 2556 * _KIB, True
)
MACROPAD = Model("macropad", MACROPAD_ID, "Adafruit Macropad RP2040", RP2040, 0xFF000, 7 * _MIB)
MODELS = {model.key: model for model in (PICO, PICO_W, PICO_2, PICO_2_W, MACROPAD)}

_OLDEST, _FIRST_UNKNOWN = (9, 2, 0), (11, 0, 0)
_OLDEST_ON_RP2350 = (9, 2, 1)  # before it, writing nvm can crash: CircuitPython issue 9773
_BANNER = re.compile(
    r"CircuitPython (?P<version>\d{1,3}\.\d{1,3}\.\d{1,3}[!-~]*) on [^;]{1,30}; "
    r"(?P<name>[ -~]{1,80}?) with (?P<chip>\w+)"
)
_BOARD_ID = re.compile(r"^Board ID: *([\w.-]+)", re.MULTILINE)


@dataclass(frozen=True)
class Board:
    model: Model
    version: str = "9.2.8"
    """Of CircuitPython. Empty if it is not known."""

    @property
    def release(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", self.version)[:3]))

    def __str__(self) -> str:
        return f"{self.model.name} with CircuitPython {self.version}"


def on_drive(drive: Path) -> Board:
    with (drive / BOOT_OUT).open("rb") as file:
        board = identify(file.read(4096), str(drive))
    if board is None:
        raise UserError(
            f"{drive / BOOT_OUT} does not name a CircuitPython version. Unplug the board and plug "
            "it in again, which writes that file afresh."
        )
    return board


def identify(content: bytes, source: str) -> Board | None:
    """None if `content` has no CircuitPython banner. Refuses what the firmware cannot run on."""
    text = content.decode("latin-1")
    banner = _BANNER.search(text)
    if not banner:
        return None
    board_id = _BOARD_ID.search(text)
    model = _model(board_id[1] if board_id else "", banner["name"], banner["chip"][:6].upper())
    if model.chip not in (RP2040, RP2350):
        raise UserError(
            f"{source}: the board is {model.name}, but the prop needs one with an RP2040 or an "
            "RP2350, such as a Raspberry Pi Pico."
        )
    board = Board(model, banner["version"])
    oldest = _OLDEST_ON_RP2350 if model.chip == RP2350 else _OLDEST
    if not oldest <= board.release < _FIRST_UNKNOWN:
        wanted = "9.2.1 or a later 9, or 10" if model.chip == RP2350 else "9.2 or 10"
        raise UserError(
            f"{source}: CircuitPython {board.version} will not do; on this board the prop needs "
            f"{wanted}. Download one from circuitpython.org/downloads, hold BOOTSEL while you "
            "plug the board in, then run: bombprop flash --uf2 FILE"
        )
    return board


def _model(board_id: str, name: str, chip: str) -> Model:
    for model in MODELS.values():
        if model.board_id == board_id if board_id else model.name.lower() == name.lower():
            return model
    return Model("", board_id, name, chip)
