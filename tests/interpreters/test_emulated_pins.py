"""The emulated RP2040's pins and memory, under small programs. These need a UF2."""

import wave
from functools import partial
from pathlib import Path

import pytest

from bombprop_host.electronics.bus import Branch, Bus
from bombprop_host.electronics.world import World
from bombprop_host.emulator.processor import Emulator
from bombprop_host.virtual.guest import FirmwareCrashed
from programs import UF2, needs

pytestmark = [needs("uf2"), pytest.mark.slow]
KEY, KNOB_A, KNOB_B, SELECT, SPEAKER = 3, 17, 18, 22, 16


class Board(World):
    """A key, a knob, a mux on unusual pins, a speaker, and a record of what is sent."""

    def __init__(self):
        super().__init__()
        self.i2c = {(10, 11): Bus()}
        self.i2c[10, 11].branches[0] = Branch({})
        self.inputs = [KEY, KNOB_A, KNOB_B, 10, 11]
        self.outputs, self.tone_pins = [SELECT], [SPEAKER]
        self.grounded, self.sent = set(), []

    def level(self, gp):
        return gp not in self.grounded

    def drive(self, gp, level):
        self.sent.append((self.now_us, level))

    def spi_write(self, sck, mosi, data):
        self.sent.append((self.now_us, (sck, mosi, data)))

    def release_pins(self):
        pass

    def toggle_later(self, *pins):
        for number, gp in enumerate(pins, start=1):
            self.schedule(30_000 * number, partial(self.grounded.symmetric_difference_update, {gp}))


@pytest.fixture
def board():
    return Board()


@pytest.fixture
def run(board, tmp_path):
    """Runs a program until it has printed a line that starts with "=", and gives that line."""
    emulators = []

    def run(code="", **options):
        if code:
            prelude = "import board, busio, digitalio, gc, os, time\ntime.sleep(0.2)\n"
            (tmp_path / "code.py").write_text(f"{prelude}{code}\ntime.sleep(99)\n")
            emulators.append(Emulator(board, tmp_path, Path(UF2), **options))
            run.emulator = emulators[-1]
            run.emulator.start()
        emulator, end_us = run.emulator, board.now_us + 9_000_000
        heard = len(emulator.console)
        while "\n" not in emulator.console[heard:].partition("= ")[2]:
            assert board.now_us < end_us, emulator.console
            emulator.run_until(board.now_us + 20_000)
        return emulator.console[heard:].partition("= ")[2].splitlines()[0]

    yield run
    for emulator in emulators:
        emulator.close()


def test_a_pico_2s_memory_holds_400_kb_and_its_drive_3_mb(run):
    code = """
gc.collect()
free, drive = gc.mem_free(), os.statvfs("/")
kept = [bytearray(2000) for _ in range(200)]
for number, block in enumerate(kept):
    block[0] = block[-1] = number
gc.collect()
print("=", free, drive[0] * drive[2], all(b[0] == b[-1] == n for n, b in enumerate(kept)))
"""
    free, drive_bytes, intact = run(code, pico_2=True).split()
    assert 420_000 < int(free) <= 433_120  # a real one's, on 10.2.1
    assert 3_000_000 < int(drive_bytes) < 3 * 1024 * 1024
    assert intact == "True"


def test_keys_a_knob_pulls_and_i2c_on_any_pins(board, run):
    first = run("""
import keypad, rotaryio
keys = keypad.Keys([board.GP3], value_when_pressed=False)
knob = rotaryio.IncrementalEncoder(board.GP17, board.GP18)
loose = digitalio.DigitalInOut(board.GP5)
loose.pull = digitalio.Pull.UP
i2c = busio.I2C(board.GP11, board.GP10)
i2c.try_lock()
i2c.writeto(0x77, b"\\1")
back = bytearray(1)
i2c.readfrom_into(0x77, back)
print("=", loose.value, i2c.scan(), back[0])
time.sleep(0.5)
print("=", abs(knob.position), keys.events.get().pressed, keys.events.get().pressed)
""")
    assert first == "True [119] 1"
    board.toggle_later(KEY, *4 * [KNOB_A, KNOB_B], KEY)  # four edges to a click
    assert run() == "2 True False"


def test_spi_bytes_take_their_time_and_arrive_while_the_chip_is_selected(board, run):
    run("""
spi, select = busio.SPI(board.GP26, board.GP27), digitalio.DigitalInOut(board.GP22)
spi.try_lock()
spi.configure(baudrate=1_000_000)
frame = bytes(range(250)) * 4
select.switch_to_output(False)
spi.write(b"ab")
spi.write(frame)
select.value = True
print("= sent")
""")
    (began_us, selected), *writes, (ended_us, freed) = board.sent[-4:]
    assert (selected, freed) == (False, True)
    assert [sent for _, sent in writes] == [(26, 27, b"ab"), (26, 27, bytes(range(250)) * 4)]
    assert 8000 < ended_us - began_us < 9000


def test_a_clip_is_no_tone_and_a_late_buffer_and_a_hungry_watchdog_are_timed(board, run, tmp_path):
    with wave.open(str(tmp_path / "clip.wav"), "wb") as clip:
        clip.setparams((1, 2, 8000, 0, "NONE", ""))
        clip.writeframes(b"\0\x10\0\xf0" * 4000)
    run("""
import audiocore, audiopwmio, microcontroller, watchdog
speaker = audiopwmio.PWMAudioOut(board.GP16)
speaker.play(audiocore.WaveFile("/clip.wav", bytearray(640)))
dog = microcontroller.watchdog
dog.timeout, dog.mode = 2, watchdog.WatchDogMode.RESET
time.sleep(0.25)
dog.feed()
print("= on time")
time.sleep(0.1)
microcontroller.delay_us(70_000)
time.sleep(0.1)
print("= late")
""")
    assert {lasts_us for _, lasts_us in run.emulator.readings.refills_us} == {20_000}  # 160 samples
    assert max(run.emulator.readings.refills_us)[0] < 5000
    assert run.emulator.readings.unfed_us == [pytest.approx(250_000, abs=3000)]
    run()
    assert 50_000 < max(run.emulator.readings.refills_us)[0] < 75_000
    assert len(board.tones) == 1


def test_the_loop_is_idle_only_when_its_turn_says_so(board, run):
    """A loop can be busy for long with work that no wire shows, while a screen is half drawn."""
    code = """
import supervisor

class Prop:
    def poll(self):
        return supervisor.ticks_ms() < 0

    def turn(self):
        return self.poll() or self.busy

def play(prop):
    turn = prop.turn
    for busy in (True, False, True):
        prop.busy = busy
        for _ in range(1500):
            turn()
        print("=", busy)
        time.sleep(0.1)

play(Prop())
"""
    run(code)
    assert board.idle_us == 0
    run()
    idle_us = board.idle_us
    assert board.now_us - 50_000 < idle_us
    run()
    assert board.idle_us == idle_us
    run.emulator.type_on_console("\x03")
    with pytest.raises(FirmwareCrashed, match="KeyboardInterrupt"):
        run()
    run.emulator.type_on_console("\r\x04")  # starts code.py again
    assert (run(), run()) == ("True", "False")
    assert board.now_us - 50_000 < board.idle_us


def test_a_row_of_short_waits_is_not_hurried_as_one_long_one(run):
    """A scan is bit-banged: 112 addresses of about ten bits, at 100 kHz or a little less."""
    took_s = run("""
i2c = busio.I2C(board.GP11, board.GP10)
i2c.try_lock()
began = time.monotonic()
i2c.scan()
print("=", time.monotonic() - began)
""")
    assert 0.010 < float(took_s) < 0.050
