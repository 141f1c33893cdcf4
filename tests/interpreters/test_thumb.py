"""Every timing rests on the translator in harness/thumb.mjs, so it must equal rp2040js's core."""

import json
import shutil
import subprocess
from pathlib import Path

from bombprop_host.emulator import parts
from bombprop_host.emulator.processor import HARNESS
from programs import needs

pytestmark = needs("node")


def compare(what, harness=HARNESS):
    script = Path(__file__).with_name("compare_thumb.mjs")
    command = [parts.program("node"), script, parts.rp2040js(), harness, what]
    return json.loads(subprocess.check_output(command))


def test_each_instruction_gives_the_same_registers_flags_memory_and_cycles():
    report = compare("instructions")
    assert report["differences"] == []
    assert report["opcodes"] > 7000  # one in eleven, or all with BOMBPROP_THOROUGH=1


def test_random_programs_with_branches_and_loops_do_too():
    report = compare("programs")
    assert report["differences"] == []
    assert report["instructions"] > 100_000


def test_one_wrong_cycle_count_is_noticed(tmp_path):
    copy = shutil.copytree(HARNESS, tmp_path / "harness")
    source = (copy / "thumb.mjs").read_text()
    (copy / "thumb.mjs").write_text(source.replace("cycles: 1 + names", "cycles: 2 + names"))
    assert compare("programs", copy)["differences"]


def test_an_interrupt_that_is_already_pending_ends_a_sleep_even_if_it_is_masked():
    """ARMv6-M's reference manual, B1.5.19. CircuitPython sleeps with interrupts masked."""
    script = Path(__file__).with_name("masked_sleep.mjs")
    command = [parts.program("node"), script, parts.rp2040js(), HARNESS]
    assert json.loads(subprocess.check_output(command)) is True
