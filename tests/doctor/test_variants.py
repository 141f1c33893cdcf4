"""Parts that are sold in place of the listed ones, and the lines of bomb.toml that suit them."""

import itertools

import pytest

from bombprop_host.doctor.variants import true_order
from bombprop_host.electronics.chips.sh1106 import Sh1106
from bombprop_host.electronics.chips.ssd1306 import Ssd1306
from bombprop_host.settings import config
from doctor.benches import BUTTON, RING, STARTER, Builder, build, doctor, move_chip

ORDERS = ["".join(order) for order in itertools.permutations("RGB")]


def fitted(pixels=None, screens=()):
    """`pixels` maps a slot to its status light's order and that of its other lamps."""

    def miswire(case):
        for slot, (status, others) in (pixels or {}).items():
            case.panels[slot].pixel_orders[:] = [status] + [others] * len(
                case.panels[slot].description.lamps
            )
        for slot, panel in case.panels.items():
            if panel.screen:
                panel.fit_screen(Sh1106() if slot in screens else Ssd1306())

    return miswire


def lines_to_add(printed):
    return printed.partition("--config bomb.toml\n")[2].strip()


def test_every_order_is_worked_out_whatever_order_was_sent():
    for sent, true in itertools.product(ORDERS, ORDERS):
        red_shows, green_shows = (true[sent.index(colour)] for colour in "RG")
        assert true_order(sent, red_shows, green_shows) == true
    assert true_order("GRB", "R", "R") is true_order("GRB", "O", "G") is None


def test_the_lines_that_the_doctor_prints_mend_a_mixed_case(capsys):
    parts = fitted({BUTTON: ("BRG", "BRG"), RING: ("GRB", "RGB")}, screens=[RING])
    with build(parts) as rig:
        passed, faults, printed = doctor(rig, capsys, Builder(rig), only=[BUTTON, RING])
    lines = lines_to_add(printed)
    assert not passed and len(faults) == 3
    assert lines == '[pixels]\nbutton = "BRG"\nring = ["GRB", "RGB"]\n\n[screens]\nring = "SH1106"'
    added = config.parse(lines.encode())
    with build(parts, pixels=added["pixels"], screens=added["screens"]) as rig:
        assert doctor(rig, capsys, Builder(rig), only=[BUTTON, RING])[:2] == (True, [])


@pytest.mark.parametrize(
    ("sh1106s", "setting", "expected"),
    [
        ([0, BUTTON, 3, 12], None, 'all = "SH1106"'),
        ([3], None, '3 = "SH1106"'),  # the other button panel's screen is right as it is
        ([BUTTON, 3], {"all": "SH1106"}, 'timer = "SSD1306"\nedgework = "SSD1306"'),
    ],
)
def test_each_line_has_the_widest_key_that_is_true(sh1106s, setting, expected, capsys):
    with build(fitted(screens=sh1106s), STARTER | {3: "button"}, screens=setting) as rig:
        printed = doctor(rig, capsys, Builder(rig), only=[0, BUTTON, 3, 12])[2]
        assert lines_to_add(printed) == f"[screens]\n{expected}"
        rig.wait(1000)
        column = rig.processor.prop.build.surfaces[3].screen.chip.first_column
        assert column == (2 if setting else 0)  # as its settings say, once the check is over


def test_with_usb_power_alone_the_one_fault_is_the_adaptor(capsys):
    with build(lambda case: case.set_adaptor(False)) as rig:
        passed, [fault], _ = doctor(rig, capsys, Builder(rig))
        assert not passed and "plug in the 5 V adaptor" in fault
        rig.case.set_adaptor(True)
        assert rig.wait_until(lambda: rig.status()["phase"] == "ready")


@pytest.mark.parametrize("slot", [0, RING, 12])
def test_a_screen_that_never_acknowledges_is_given_its_cure(slot, capsys):
    with build(lambda case: move_chip(case, slot, 0x3C)) as rig:
        [fault] = [f for f in doctor(rig, capsys)[1] if f.startswith(f"slot {slot} ")]
    assert "never acknowledge" in fault and "(D2) to data in (D1)" in fault
