"""What each of the harness's events does to the world. The methods bear their names."""

from dataclasses import dataclass, field

from bombprop_host.electronics.chips.mcp23017 import Mcp23017
from bombprop_host.electronics.chips.ssd1306 import Ssd1306
from bombprop_host.electronics.world import World

STUCK = "stuck"
_RELEASED = 0xFF  # what is read from a chip that has stopped answering
_QUIET_TURNS = 14  # with no button moved and no picture sent: enough for every panel's lamps
_NOTABLE_GAP_US = 5000


@dataclass
class Readings:
    """What the emulator measures inside the chip. Whoever reads a list may clear it."""

    stalls_us: list[int] = field(default_factory=list)
    """Each gap of over 5 ms between two turns of the loop."""
    unfed_us: list[int] = field(default_factory=list)
    """Each gap of over 5 ms in feeding the watchdog."""
    refills_us: list[tuple[int, int]] = field(default_factory=list)
    """How long each audio buffer waited to be filled again, and how long one lasts."""
    gc_objects: list[int] | None = None
    """Set it before `start` to the ids of gc's collect, mem_free and mem_alloc, for the rest."""
    heap_bytes: list[tuple[int, int]] = field(default_factory=list)
    """Free and used, at each of the firmware's collections and twice a second."""
    idle_turn_bytes: list[int] = field(default_factory=list)
    """Allocated, in a sample of the turns that found no button moved and sent no picture."""


class Wires:
    def __init__(self, world: World) -> None:
        self._world = world
        self._buses = list(world.i2c.values())
        self._quiet_turns = self._turned_us = 0
        self.readings = Readings()

    def levels(self) -> int:
        level = self._world.level
        return sum([1 << gp for gp in self._world.inputs if level(gp)])

    def wait(self) -> None:
        """Only the time has moved on."""

    def probe(self, bus: int, address: int) -> bool:
        return not self._buses[bus].stuck() and self._buses[bus].write(address, b"")

    def begin_write(self, bus: int, address: int) -> int | str | None:
        """None if no chip answers. The data follows whole, when the transfer ends."""
        lines = self._buses[bus]
        if lines.stuck():
            return STUCK
        if lines.acknowledges(address):
            return 0
        lines.write(address, b"")
        return None

    def write(self, bus: int, address: int, data: str) -> None:
        lines, sent = self._buses[bus], bytes.fromhex(data)
        chip = lines.chip(address)
        is_picture = isinstance(chip, Ssd1306) and len(sent) > 1
        if is_picture or (isinstance(chip, Mcp23017) and chip.interrupting):
            self._quiet_turns = 0
        lines.write(address, sent)

    def begin_read(self, bus: int, address: int) -> int | str | None:
        """A controller does not say how much it will read, so it gets a byte at a time."""
        lines = self._buses[bus]
        if lines.stuck():
            return STUCK
        data = lines.read(address, 1)
        return data[0] if data else None

    def read_on(self, bus: int, address: int) -> int:
        lines = self._buses[bus]
        if not lines.acknowledges(address):
            return _RELEASED
        data = lines.read(address, 1)
        lines.transfers -= 1  # it is still the same transfer, with one address byte
        lines.bytes -= 1
        return data[0] if data else _RELEASED

    def drive(self, gp: int, level: bool | None) -> None:
        self._world.drive(gp, level)

    def pixels(self, gp: int, grb: str) -> None:
        self._world.show_pixels(gp, bytes.fromhex(grb))

    def spi(self, sck: int, mosi: int, data: str) -> None:
        self._quiet_turns = 0
        self._world.spi_write(sck, mosi, bytes.fromhex(data))

    def tone(self, hz: int, duty: int) -> None:
        self._world.sound_tone(hz, duty)

    def usb(self, data: str) -> None:
        usb, sent = self._world.usb, bytes.fromhex(data)
        usb.from_board += sent
        if usb.overheard is not None:
            usb.overheard += sent

    def nvm(self, data: str) -> None:
        self._world.nvm[:] = bytes.fromhex(data)

    def turn(self) -> None:
        """Python has read the clock."""
        world = self._world
        self._quiet_turns += 1
        if self._quiet_turns >= _QUIET_TURNS:
            world.calm_us = world.now_us
        readings = self.readings
        if world.now_us - self._turned_us > _NOTABLE_GAP_US:
            readings.stalls_us.append(world.now_us - self._turned_us)
        self._turned_us = world.now_us

    def idle(self) -> None:
        self._world.idle_us = self._world.calm_us = self._world.now_us

    def refill(self, waited_us: int, lasts_us: int) -> None:
        self.readings.refills_us.append((waited_us, lasts_us))

    def unfed(self, gap_us: int) -> None:
        self.readings.unfed_us.append(gap_us)

    def heap(self, free: int, used: int) -> None:
        self.readings.heap_bytes.append((free, used))

    def allocated(self, count: int) -> None:
        if self._quiet_turns > _QUIET_TURNS:
            self.readings.idle_turn_bytes.append(count)
