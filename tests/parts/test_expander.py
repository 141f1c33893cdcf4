"""An MCP23017 that keeps its power while noise changes its registers."""

import random
from functools import cache

import pytest

from bombprop_host.electronics.case import Case
from bombprop_host.electronics.chips import mcp23017
from bombprop_host.electronics.chips.mcp23017 import BANK, GPIO, IOCON, IODIR, OLAT, SEQOP, Mcp23017
from bombprop_host.virtual import stand_ins
from stories import SIMON, STOP, known_game, logged, problems

WRITABLE = [*range(mcp23017.INTF), OLAT, OLAT + 1]
ONE_BIT_UPSETS = [(register, 1 << bit) for register in WRITABLE for bit in range(8)]
# Datasheet table 3-5, from IODIR to GPPU.
SET_UP = bytes.fromhex("7f7f 0000 7f7f 0000 0000 4444 7f7f")


@cache
def driver_class():
    stand_ins.install(stand_ins.Board(Case({})))
    from bombprop.chips.mcp23017 import Expander

    return Expander


class Bench:
    """The driver on one chip, which has a tag diode on its third input."""

    def __init__(self):
        self.chip = Mcp23017()
        self.chip.tag_diode = 1 << 2
        self.driver = driver_class()(self, 0x20, 14)
        self.driver.set_up()
        self.ticks = 0
        self.poll()
        self.poll()  # by now its contacts have settled

    def writeto(self, address, data):
        self.chip.write(data)

    def writeto_then_readfrom(self, address, data, into):
        self.chip.write(data)
        into[:] = self.chip.read(len(into))

    def poll(self, thorough=True):
        self.ticks += 30
        return self.driver.poll(self.ticks, thorough)

    def flip(self, register, bits):
        self.chip.upset(register, self.chip.registers[register] ^ bits)


@pytest.mark.parametrize(
    ("iocon", "address", "expected"),
    [
        (0, 0x14, "a5 5a ff ff"),  # from OLAT round to IODIR
        (SEQOP, 0x14, "a5 5a a5 5a"),  # between the two of a pair
        (BANK, 0x1A, "5a ff 00 00"),  # OLATB, then round to IODIRA and IPOLA
        (BANK | SEQOP, 0x0A, "a5 a5 a5 a5"),
    ],
)
def test_the_model_moves_its_pointer_as_the_datasheet_says(iocon, address, expected):
    chip = Mcp23017()
    chip.write(bytes([OLAT, 0xA5, 0x5A]))
    chip.write(bytes([IOCON, iocon]))
    chip.write(bytes([address]))
    assert chip.read(4) == bytes.fromhex(expected)


@pytest.mark.parametrize("first_poll_is_thorough", [True, False])
def test_no_flipped_bit_makes_a_press_or_lets_go_of_one(first_poll_is_thorough):
    for register, bit in ONE_BIT_UPSETS:
        for held in (False, True):
            bench = Bench()
            bench.chip.ground(0, held)
            bench.poll()
            bench.flip(register, bit)
            changes = [bench.poll(first_poll_is_thorough), bench.poll(), bench.poll()]
            assert changes == [0, 0, 0], (register, bit, held)


@pytest.mark.parametrize(("pin", "control"), [(0, 0), (2, 2), (14, 13)])
def test_no_flipped_bit_hides_a_press_or_a_release(pin, control):
    for register, bit in ONE_BIT_UPSETS:
        bench = Bench()
        bench.flip(register, bit)
        bench.poll()
        bench.chip.ground(pin, True)
        assert bench.poll() == 1 << control, (register, bit)
        bench.driver.verify()
        bench.flip(register, bit)
        bench.poll()
        bench.chip.ground(pin, False)
        assert (bench.poll(), bench.driver.held) == (1 << control, 0), (register, bit)


def test_any_set_up_at_all_is_mended_with_no_press():
    chance = random.Random(1)
    for _ in range(500):
        bench = Bench()
        for register in chance.sample(WRITABLE, chance.randint(1, len(WRITABLE))):
            bench.chip.upset(register, chance.getrandbits(8))
        polls = [bench.poll(chance.random() < 0.5) for _ in range(chance.randint(0, 2))]
        assert bench.driver.verify()
        assert not any([*polls, bench.poll()])
        assert bench.chip.registers[: mcp23017.INTF] == SET_UP
        assert bench.chip.registers[OLAT:] == b"\x80\x80"


def test_verifying_leaves_a_latched_tap_to_be_found():
    bench = Bench()
    bench.chip.ground(0, True)
    bench.chip.ground(0, False)
    assert bench.driver.verify()
    assert bench.poll() == 1


def test_a_press_costs_two_reads_and_an_idle_poll_one():
    bench, reads = Bench(), []
    read = bench.chip.read
    bench.chip.read = lambda count: reads.append(count) or read(count)
    bench.poll()
    bench.chip.ground(0, True)
    bench.poll(thorough=False)
    assert reads == [12, 2, 12]


def test_a_press_that_the_chip_captured_needs_no_second_read():
    bench, reads = Bench(), []
    read = bench.chip.read
    bench.chip.read = lambda count: reads.append(count) or read(count)
    bench.chip.ground(0, True)
    assert (bench.poll(), reads) == (1, [12])


@pytest.mark.parametrize(("polls_while_held", "moves"), [(1, [1, 1]), (6, [0, 0])])
def test_a_quick_second_press_between_two_polls_counts_but_not_a_break_in_a_long_hold(
    polls_while_held, moves
):
    bench = Bench()
    bench.chip.ground(0, True)
    for _ in range(1 + polls_while_held):
        bench.poll()
    bench.chip.ground(0, False)
    bench.chip.ground(0, True)
    assert ([bench.poll(), bench.poll()], bench.driver.held) == (moves, 1)


@pytest.mark.parametrize(
    ("register", "value"), [(IOCON, 0x44 | BANK), (IOCON, 0x44 | SEQOP), (IODIR, 0), (GPIO, 0x7F)]
)
def test_a_game_goes_on_through_an_upset(register, value):
    with known_game() as game:
        game.case.panels[SIMON].expander.upset(register, value)
        game.slot(SIMON).tap(STOP)
        assert (logged(game, "press"), game.strikes) == (["2 4"], 0)


def test_a_set_up_that_no_poll_looks_at_is_mended_within_a_second():
    with known_game() as game:
        chip = game.case.panels[SIMON].expander
        chip.upset(mcp23017.GPINTEN, 0)
        game.wait(1000)
        assert chip.registers[: mcp23017.INTF] == SET_UP


def test_an_expander_that_keeps_no_set_up_is_a_fault_and_costs_nothing():
    with known_game() as game:
        chip = game.case.panels[SIMON].expander
        chip.write = lambda data: Mcp23017.write(chip, data[:1])
        chip.upset(IODIR, 0)
        game.wait(2000)
        assert problems(game) == ["Slot 2 (ring): the expander does not answer"]
        del chip.write
        game.wait(1000)
        assert (problems(game), logged(game, "press")) == ([], [])


def test_a_tag_is_read_from_an_expander_that_was_left_in_the_other_addressing():
    with known_game() as game:
        from bombprop.builds.case.identity import read_identity

        chip = game.case.panels[SIMON].expander
        chip.tag_diode = 1 << 9  # GPB1, the ninth input
        chip.upset(IOCON, BANK)
        assert read_identity(game.processor.prop.build.backplane, SIMON, 0x22) == 2 + 8 * 9
