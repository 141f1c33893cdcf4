"""Sends the journal where it is wanted: to the FRAM, and to a PC that is watching."""

from __future__ import annotations

from bombprop.game import journal
from bombprop.game.game import LIVE
from bombprop.saving import tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bombprop.builds.build import Build
    from bombprop.game.game import Game
    from bombprop.link import Link
    from bombprop.problems import Problems
    from bombprop.saving.store import Store

_BATCH_ENTRIES = 24  # a longer batch would need larger blocks than play leaves in the heap


class Recorder:
    def __init__(
        self, build: Build, link: Link, problems: Problems, listen: Callable[[], None]
    ) -> None:
        """It calls `listen` during long steps, so that no press is missed."""
        self.listen = listen
        self._build = build
        self._link = link
        self._problems = problems
        self._game: Game | None = None
        self.store: Store | None = None  # None until a FRAM has answered and been read
        self.store_lost = False  # it did answer, and is silent now
        self._store_is_stale = False  # the FRAM may still hold a game that was reset
        self._setup_pieces: Iterable[bytes] = ()  # what a joining PC has yet to be sent

    def follow(self, game: Game | None) -> None:
        if self._link.opening:
            self.finish_opening()
        self._game, self._setup_pieces = game, ()
        if self._link.joining or self._link.watching:
            self.watch()

    def watch(self) -> None:
        """A PC wants the journal. If there is a game, it first needs the setup and a snapshot."""
        self._link.watching = self._game is None
        self._link.joining = self._game is not None

    def is_watched(self) -> bool:
        return self._link.watching

    def finish_opening(self) -> None:
        """Before the start, so that a PC that is joining sees the game from its first line."""
        while self._game and (self._link.joining or self._link.opening):
            while self._link.push():
                pass
            self._step_opening(self._game)

    def game_began(self) -> None:
        """Makes the game safe before its clock runs. Also called after a power cut."""
        if self.store:
            self.store.drop()
        while self._step_store():
            self._link.push()
        tally.note_start(self._build.nvm, bool(self.store) and not self._store_is_stale)

    def forget_game(self, by_operator: bool) -> None:
        """Leaves nothing to resume."""
        self._store_is_stale = True
        self.mend_store()
        tally.note_reset(self._build.nvm, by_operator)

    def write_log(self, game: Game) -> None:
        log, fits = game.log, True
        for at in range(0, len(log), _BATCH_ENTRIES):
            entries = log if len(log) <= _BATCH_ENTRIES else log[at : at + _BATCH_ENTRIES]
            text = journal.lines(entries)
            if self._link.watching:
                self._link.send((text,))
            try:
                fits = fits and (not self.store or self.store.add(entries, text))
            except (MemoryError, OSError):
                self._lose_store()
        try:
            if self.store and not fits:
                self.store.renew(self._snapshot(game))
                while self.store.step(game.now):
                    pass
        except (MemoryError, OSError):
            self._lose_store()

    def step(self, ticks: int) -> bool:
        """Passes on a piece of the setup or of a snapshot. The game's log must be empty."""
        link = self._link
        if self._game and (link.joining or link.opening) and link.is_idle():
            self._step_opening(self._game)
            return True
        return self._step_store()

    def mark_time(self, ticks: int) -> bool:
        game = self._game
        if not (game and self.store and game.phase in LIVE):
            return False
        try:
            self.store.mark(game.now)
        except OSError:
            self._lose_store()
        return True

    def mend_store(self) -> None:
        """Takes a FRAM that answers again back into use, and clears it of a game that is gone."""
        if self.store_lost and self._build.fram.answers():
            self.store_lost = False
            self._problems.invalidate()
        try:
            if self.store and self._store_is_stale and not self.store_lost:
                self.store.close()
                self._store_is_stale = False
        except OSError:
            self._lose_store()

    def _step_store(self) -> bool:
        game, store = self._game, self.store
        if not (game and store and game.phase in LIVE) or self.store_lost:
            return False
        try:
            if not store.setup_end:
                store.write_setup(journal.opening(game))
            elif store.wants_snapshot():
                store.renew(self._snapshot(game))
            else:
                return store.step(game.now)
        except (MemoryError, OSError):  # `mend_store` tries again in a moment
            self._lose_store()
        return True

    def _lose_store(self) -> None:
        assert self.store
        self.store.drop()
        self.store_lost = True
        self._problems.invalidate()

    def _step_opening(self, game: Game) -> None:
        """Sends a piece of the setup, or else the snapshot that ends the opening."""
        link = self._link
        if link.joining:
            self._setup_pieces = journal.opening(game)
            link.joining, link.opening = False, True
        try:
            for piece in self._setup_pieces:
                link.send((piece,))
                return
            link.send(self._snapshot(game) if game.phase != "ready" else ())
            link.opening, link.watching = False, link.opening
        except MemoryError:
            link.lose()  # the PC asks again

    def _snapshot(self, game: Game) -> list[bytes]:
        """Of one moment, since mashed buttons would never let one be finished in steps."""
        pieces: list[bytes] = []
        for slot in sorted(game.bays) + [0]:
            pieces += journal.gathered(journal.state_line(game, slot))
            self.listen()
        return pieces
