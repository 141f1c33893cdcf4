"""The standard breadboard, as `[wiring]` would describe it, and what a pad's lights may draw."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

I2C_HZ = 400_000
SCREEN_ADDRESS = 0x3C
COUNTDOWN_ADDRESS = 0x70

# Of a USB port's 500 mA, this much is left by the board (50), the screen (30), the countdown (80),
# the buzzer (30), the expander and the dark pixels (20).
PIXEL_BUDGET_MA = 290
PIXEL_MA = 60  # one at full white


def pixel_orders(settings: dict[str, Any]) -> list[str]:
    """A breadboard's. The APA106 lights of its parts list take red first."""
    return (settings.get("pixels") or {}).get("all") or ["RGB"]


def brightness(per_cent: int) -> float:
    """100 is the most at which twelve white pixels stay within the budget."""
    return per_cent * PIXEL_BUDGET_MA / (100 * 12 * PIXEL_MA)


def standard() -> dict[str, Any]:
    keys = ["0x20.%s%d" % ("AB"[key // 7], key % 7) for key in range(12)]
    return {
        "i2c": {"sda": "GP4", "scl": "GP5"},
        "screen": "SSD1306",
        "keys": keys,
        "turn": "0x20.B5",
        "start": "0x20.B6",
        "pixels": "GP15",
        "buzzer": "GP18",
        "speaker": None,
        "digits": {"chip": "TM1637", "clock": "GP16", "data": "GP17"},
        "leads": None,
        "door": None,
        "won": None,
        "lost": None,
        "cues": None,
    }


def expander_pin(pin: str) -> tuple[int, int] | None:
    """For "0x20.B1", the address and the number of the input, 0 to 13. None for the board's own."""
    if not pin.startswith("0x"):
        return None
    return int(pin[2:4], 16), "AB".index(pin[5]) * 7 + int(pin[6])


def leads_in_order(wiring: dict[str, Any]) -> list[tuple[str, str]]:
    """Each real lead's pin and colour, from the first wire on. They count in the pins' order."""
    leads = wiring["leads"] or {}
    return [(pin, leads[pin]) for _, pin in sorted([(len(pin), pin) for pin in leads])]


def switches(wiring: dict[str, Any]) -> list[tuple[str, str]]:
    """The name and pin of everything that closes to ground, the keys first."""
    found = [("key%d" % (at + 1), pin) for at, pin in enumerate(wiring["keys"] or ())]
    found += [(name, wiring[name]) for name in ("turn", "start") if wiring[name]]
    found += [("cue%d" % (at + 1), pin) for at, pin in enumerate(wiring["cues"] or ())]
    return found + [
        ("lead%d" % (at + 1), lead[0]) for at, lead in enumerate(leads_in_order(wiring))
    ]
