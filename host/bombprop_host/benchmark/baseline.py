"""Times what most builds would do, on the same hardware and with presses at the same moments."""

import json
from importlib import metadata

from bombprop.builds.case import wiring
from bombprop_host.benchmark.pad import PadHands, PadScope
from bombprop_host.benchmark.presser import CaseHands, Presser, Progress
from bombprop_host.benchmark.result import Result
from bombprop_host.benchmark.scope import Press, Scope
from bombprop_host.benchmark.stand import Stand, await_line, program
from bombprop_host.common.errors import UserError
from bombprop_host.drive import tree
from bombprop_host.electronics.case import Case
from bombprop_host.electronics.pad import Pad
from bombprop_host.electronics.pad_design import design_of
from bombprop_host.game_options import panels_for
from bombprop_host.settings.config import Config
from bombprop_host.sheets.format import Sheet

_CASE_DRIVERS = ("tca9548a", "mcp230xx", "ht16k33", "ssd1306", "framebuf", "neopixel")
_TEXT = ("display-text", "simple-text-display")
_PAD_LIBRARIES = ("macropad", "hid", "midi", "debouncer", "ticks", "neopixel", *_TEXT)


def time_macropad(
    stand: Stand, config: Config, results: dict[int, Result], presses: int, progress: Progress
) -> None:
    """`results` are by press seed."""
    design = design_of(config.settings)
    assert design
    pad = Pad(design)
    files = _libraries(_PAD_LIBRARIES) | {"code.py": program("macropad_baseline")}
    sides = range(1, len(config.in_play["pools"]) + 1)
    with stand.running(pad, files) as emulator:
        await_line(emulator, pad, "polling")
        scope = PadScope(pad, brightness=1, runs_the_prop=False)
        for seed, result in results.items():
            hands = PadHands(pad, scope)
            hands.take_up({slot: dict(enumerate(range(design.keys))) for slot in sides}, set())
            emulator.run_until(pad.now_us + 500_000)
            scope.clear()
            Presser(hands, emulator.run_until, seed).press(presses, progress)
            result.add("baseline_turn", scope.turns_to_screen_ms())
            _note(result, scope.presses, [scope.press_to_screen_ms(p) for p in scope.presses])


def time_case(
    stand: Stand, config: Config, results: dict[int, Result], presses: int, progress: Progress
) -> None:
    """`results` are by press seed."""
    case = Case(panels_for(config))
    files = _libraries(_CASE_DRIVERS) | {"code.py": program("case_baseline")}
    files |= {"font5x8.bin": _font(), "wiring.json": _wiring_of(case)}
    with stand.running(case, files) as emulator:
        await_line(emulator, case, "polling")
        scope = Scope(case)
        for seed, result in results.items():
            scope.clear()
            Presser(CaseHands(case), emulator.run_until, seed).press(presses, progress)
            _note(result, scope.presses, [_next_frame_ms(scope, p) for p in scope.presses])


def _note(result: Result, presses: list[Press], screens_ms: list[float | None]) -> None:
    result.add("baseline_light", [press.light_ms() for press in presses])
    result.add("baseline", [press.first_ms() for press in presses])
    result.add("baseline_screen", screens_ms)
    result.count(baseline_presses_lost=sum(press.lit_us is None for press in presses))
    result.compare_with_the_baseline()


def _next_frame_ms(scope: Scope, press: Press) -> float | None:
    """It sends a whole frame in one transfer, straight after the light."""
    pictures = scope.pictures[press.slot] if press.lit_us else []
    for (_, before), (us, picture) in zip(pictures, pictures[1:], strict=False):
        if us > (press.lit_us or 0) and picture != before:
            return (us - press.at_us) / 1000
    return None


def _wiring_of(case: Case) -> bytes:
    panels = [
        [wiring.bus_of(slot), wiring.channel_of(slot), wiring.FIRST_PIXEL_PIN + slot]
        for slot, panel in case.panels.items()
        if panel.expander
    ]
    table = {"i2c": list(case.i2c), "hz": wiring.I2C_HZ, "mux": wiring.MUX_ADDRESS}
    return json.dumps(table | {"buzzer": wiring.BUZZER_PIN, "panels": panels}).encode()


def _font() -> bytes:
    """Our small font, in the form that Adafruit's frame buffer reads."""
    columns = b"".join(glyph[:5] for glyph in Sheet.load("small").glyphs)
    return (bytes((5, 8)) + bytes(5 * 32) + columns).ljust(1282, b"\0")


def _libraries(names: tuple[str, ...]) -> tree.Files:
    files: tree.Files = {}
    for name in names:
        try:
            paths = metadata.files(f"adafruit-circuitpython-{name}") or []
        except metadata.PackageNotFoundError:
            advice = "Run: pip install 'bombprop[emulator]'"
            raise UserError(f"The baseline needs Adafruit's {name} library. {advice}") from None
        sources = (path for path in paths if path.suffix == ".py")
        files |= {f"lib/{path.as_posix()}": path.read_binary() for path in sources}
    return files
