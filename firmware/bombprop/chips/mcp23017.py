"""Up to 14 buttons on an MCP23017. A press counts at once, and is debounced afterwards.

Noise can change any of the chip's registers while it keeps its power. So a change counts only if
it is seen twice, by the chip's capture or by a second read, and together with every register that
could have faked it. A wrong set-up is written afresh. The reads rely on the register pointer going
on from 0x15 to 0x00.

Adafruit's driver takes 8 KB of heap, and its reads allocate and take twice as long.
"""

from __future__ import annotations

from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEBOUNCE_MS = 25
_LONG_HOLD_MS = 150
_INTF = b"\x0e"  # a read from here gives interrupt flags, captures, levels, and then `_SOUND`
_GPIO = b"\x12"
_OLAT = b"\x14"
# Every register that can be written, for both ports, starting at OLAT.
_SET_UP = (
    b"\x80\x80"  # GPA7 and GPB7 high. First, so that a reset at any later point shows here.
    b"\x7f\x7f"  # they are outputs, since as inputs they corrupt SDA
    b"\x00\x00"  # no inversion
    b"\x7f\x7f\x00\x00\x00\x00"  # an interrupt on any change
    b"\x44\x44"  # IOCON: one open-drain interrupt pin, and the usual addressing
    b"\x7f\x7f"  # pull-ups, beside the panel's own resistors
)
# IOCON is at 0x05 while its BANK bit is set, and at 0x0A otherwise.
_WRITES = (b"\x05\x44", b"\x0a\x44", _OLAT + _SET_UP)
_SOUND = _SET_UP[:6]
_pair = bytearray(2)
_registers = bytearray(12)
_read_back = bytearray(16)


def pin_of(control: int) -> int:
    """The chip's pin, 0 (GPA0) to 14 (GPB6). GPA7 and GPB7 must never be inputs."""
    return control if control < 7 else control + 1


class Expander:
    name = "expander"

    def __init__(self, i2c: Any, address: int, controls: int) -> None:
        self._i2c = i2c
        self.address = address
        self._fitted = (1 << controls) - 1
        self.held = 0  # a bit for each control, debounced
        self.closed = 0  # the same, as last read
        self.settling = 0  # controls whose contacts may still be chattering
        self.held_back = 0  # controls with a move that the last poll has not yet counted
        self._changed_at = 0
        self._read_at = 0

    def set_up(self) -> None:
        """Buttons that are already down are taken as held, and never as presses."""
        closed = self._configure()
        if closed < 0:
            raise OSError(19)  # a chip that keeps no set-up is as good as absent
        self.held = self.closed = closed
        self.settling = self._fitted  # that reading may have caught a contact in mid-bounce
        self._changed_at = -1  # at the next poll

    def verify(self) -> bool:
        """Reads the whole set-up back, and mends it. False if the chip will not keep it."""
        self._i2c.writeto_then_readfrom(self.address, _OLAT, _read_back)
        return _read_back == _SET_UP or self._configure() >= 0

    def poll(self, ticks: int, thorough: bool) -> int:
        """The controls that changed. A thorough poll also finds lost set-up and missed taps."""
        captured = 0  # the controls that the chip saw change, since a read that was long ago
        if thorough:
            closed, registers = self._read_if_sound(), _registers
            if closed < 0:
                closed = self._configure()
            elif ms_between(self._read_at, ticks) >= DEBOUNCE_MS:
                captured = ~(registers[2] & 0x7F | registers[3] << 7) ^ self.held
                captured &= (registers[0] & 0x7F | registers[1] << 7) & self._fitted
        else:
            self._i2c.writeto_then_readfrom(self.address, _GPIO, _pair)
            closed = ~(_pair[0] & 0x7F | _pair[1] << 7) & self._fitted
        if closed < 0:
            return 0
        moved = closed ^ self.held
        changed = self._count(ticks, moved, captured) if moved | captured | self.settling else 0
        self._read_at, self.closed = ticks, closed
        self.held_back = closed ^ self.held
        return changed

    def _count(self, ticks: int, moved: int, captured: int) -> int:
        """The changes that count. So does one that the chip captured, and that is undone by now."""
        missed = captured & ~(moved | self.settling)
        if missed and ms_between(self._changed_at, self._read_at) >= _LONG_HOLD_MS:
            missed &= ~self.held  # a break in a long hold is more likely a worn contact
        if self._changed_at < 0:
            self._changed_at = ticks
        if ms_between(self._changed_at, ticks) >= DEBOUNCE_MS:
            self.settling = 0
        moved &= ~self.settling
        if moved & ~captured:
            closed = self._read_if_sound()
            if closed < 0:
                moved, closed = self._configure() ^ self.held, self._read_if_sound()
            moved &= 0 if closed < 0 else (closed ^ self.held) & ~self.settling
        moved |= missed  # a later poll finds its way back
        if moved:
            self.held ^= moved
            self.settling |= moved
            self._changed_at = ticks
        return moved

    def _configure(self) -> int:
        """Ends with a read, which also clears what the chip latched while it was wrong."""
        for registers in _WRITES:
            self._i2c.writeto(self.address, registers)
        return self._read_if_sound()

    def _read_if_sound(self) -> int:
        """The closed controls, or -1 if a register that could fake one is wrong."""
        registers = _registers
        self._i2c.writeto_then_readfrom(self.address, _INTF, registers)
        if not registers.endswith(_SOUND):
            return -1
        return ~(registers[4] & 0x7F | registers[5] << 7) & self._fitted
