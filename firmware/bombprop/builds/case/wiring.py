"""The backplane: which Pico pin and mux channel serves what. Numbers are GP numbers."""

from __future__ import annotations

from bombprop.slots import MODULE_SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

I2C_PINS = ((0, 1), (2, 3))  # (SDA, SCL) of each bus
I2C_HZ = 400_000
INTERRUPT_PINS = (27, 28)  # one open-drain line per bus, shared by its expanders
MUX_RESET_PIN = 4
PANEL_POWER_OFF_PIN = 5  # high switches the panels off, so a Pico in reset leaves them on
FIRST_PIXEL_PIN = 6  # the timer's; slot n uses this + n
WON_PIN = 18
LOST_PIN = 19
SPEAKER_PIN = 20
BUZZER_PIN = 22
DOOR_PIN = 26  # high holds the door; pulled down, so any reset lets go

TAG_PIN = 7  # GPA7: pulled low for a moment at start-up, to find a custom panel's tag diode

MUX_ADDRESS = 0x77
EXPANDER_ADDRESS = 0x20  # plus the panel's address jumpers
SCREEN_ADDRESS = 0x3C
ADC_ADDRESS = 0x48
FRAM_ADDRESS = 0x50
COUNTDOWN_ADDRESS = 0x70

FRAM_SLOT = 13  # its mux channel is numbered like the panels' slots, so one driver serves all

PIXEL_BUDGET_MA = 1500  # what all lamps together may draw
PIXEL_MA = 60  # one at full white


def brightness(per_cent: int, pixels: int) -> float:
    """Capped, so that every pixel at full white stays within the budget."""
    return min(per_cent / 100, PIXEL_BUDGET_MA / (PIXEL_MA * pixels))


def setting_for(slot: int, kind: str, table: dict[str, Any] | None) -> Any:
    """What `[pixels]` or `[screens]` says is fitted to that panel, or None."""
    return (table.get(str(slot)) or table.get(kind) or table.get("all")) if table else None


def bus_of(slot: int) -> int:
    """Slots 0 to 5 and the edgework share one mux, so a starter kit needs no second."""
    return 1 if 6 <= slot <= MODULE_SLOTS else 0


def channel_of(slot: int) -> int:
    return slot % 6 if slot <= MODULE_SLOTS else slot - 6
