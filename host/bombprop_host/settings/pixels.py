"""The standard breadboard's APA106 lights take red first, so `[pixels]` follows the build."""

from typing import Any

_BREADBOARDS_ORDER = ["RGB"]


def after_changing_build(settings: dict[str, Any], build: str) -> dict[str, list[str]] | None:
    """`[pixels]`, once `settings` have that build. Any other order is the owner's, and stays."""
    pixels, old = dict(settings.get("pixels") or {}), settings.get("build")
    if build == "breadboard" != old and not settings.get("wiring"):
        pixels.setdefault("all", _BREADBOARDS_ORDER)
    elif old == "breadboard" != build and pixels.get("all") == _BREADBOARDS_ORDER:
        del pixels["all"]
    return pixels or None
