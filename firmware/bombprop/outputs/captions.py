"""Takes the timer's screen through the texts for the players, when there are several."""

from __future__ import annotations

from bombprop.task import ms_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.surface import Surface
    from bombprop.game.game import Game
    from bombprop.problems import Problem

_PAGE_MS = 4000


class Captions:
    def __init__(self) -> None:
        self._pages: list[str] = []
        self._page = self._turned_at = 0

    def turns_page(self, ticks: int) -> bool:
        if len(self._pages) < 2 or ms_between(self._turned_at, ticks) < _PAGE_MS:
            return False
        self._page, self._turned_at = (self._page + 1) % len(self._pages), ticks
        return True

    def current(
        self, game: Game, surfaces: list[Surface | None], problems: list[Problem], ticks: int
    ) -> str:
        """A new text shows at once. "" is the operator's page, alone while a problem blocks."""
        pages = []
        if not (problems and problems[0].blocks):
            pages = [game.message] if game.message else []
            if game.story:
                screens = sum(
                    [1 << s.slot for s in surfaces if s and s.panel.screen and not s.fault]
                )
                pages += game.story.captions(screens)
            if pages and problems:
                pages.append("")
        if pages != self._pages:
            new = [page for page in pages if page not in self._pages]
            self._pages, self._turned_at = pages, ticks
            self._page = pages.index(new[0]) if new else 0
        return pages[self._page] if pages else ""
