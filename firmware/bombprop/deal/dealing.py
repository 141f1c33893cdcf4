"""The steps of a deal, in order. Each imports what it needs, which a small board then frees."""

from __future__ import annotations

from bombprop import memory
from bombprop.game.game import LIVE, CannotHost
from bombprop.game.interventions import intervene
from bombprop.problems import general, notice
from bombprop.saving import tally
from bombprop.slots import TIMER_SLOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bombprop.builds.build import Build
    from bombprop.game.game import Game
    from bombprop.life.cycle import LifeCycle
    from bombprop.outputs.recorder import Recorder
    from bombprop.outputs.show import Show
    from bombprop.problems import Problem, Problems

# A large heap keeps all its code, until a long day leaves too little to compile eleven modules.
_LARGE_DEAL_BYTES = 140_000


def deal(build: Build, problems: Problems, show: Show, recorder: Recorder, life: LifeCycle) -> None:
    """Leaves a bomb that is ready, a game that was resumed, or the problems that prevent both."""
    game = None
    try:
        if life.wants_deal == "amend":
            game = _amend(build, life)
        else:
            _keep_result(life)
            reason = life.begin_deal()
            _tidy(build)
            memory.unload(memory.free_bytes() < _LARGE_DEAL_BYTES)
            life.standing += _read_settings(build)
            _tidy(build)
            life.standing += build.discover(reason != "retry")
            _tidy(build)
            if not _resume(build, problems, recorder, life, reason) and build.choices.settings:
                _read_settings(build)  # again, if the mission made room for a game in the FRAM
                setup = _plan(build, life.standing)
                _tidy(build)
                game = _prepare(build, life, setup)
        _tidy(build)
        if game:
            life.set_game(game)
            _tidy(build)
        show.screens.words = _read_words(build, life.game.setup) if life.game else {}
    except CannotHost as reason:
        _refuse(build, life, reason)
    except MemoryError:
        game = None
        memory.unload(True)  # so that the next try has more room
        _refuse(build, life, CannotHost("no_memory"))
    _tidy(build)
    life.review()
    show.screens.hurry(TIMER_SLOT)


def _tidy(build: Build) -> None:
    build.watchdog.feed()
    memory.unload()
    memory.collect()


def _keep_result(life: LifeCycle) -> None:
    if life.game:
        from bombprop.life import results

        results.keep(life)


def _read_settings(build: Build) -> list[Problem]:
    from bombprop.settings.loading import load_settings

    choices = build.choices
    load_settings(choices, build.nvm, build.watchdog.feed)
    found = [general("settings", str(m[0]), ("settings", m[0], m[2])) for m in choices.mistakes]
    if not found and build.name not in ("macropad", choices.hardware["build"]):
        found.append(general("build", "", ("other_build", choices.hardware["build"])))
    return found


def _resume(
    build: Build, problems: Problems, recorder: Recorder, life: LifeCycle, reason: str
) -> bool:
    """True if the prop takes up the game, or shows the ending, that it had before a power cut."""
    last = tally.last_game(build.nvm) if reason == "power" else ""
    game, interruption = None, "interrupted"
    if build.fram and not recorder.store and build.fram.answers():
        try:
            game = _read_fram(build, recorder, bool(last))
        except ValueError:
            interruption = "not_resumed"
        _tidy(build)
    if game and last in ("running", game.phase):  # else the FRAM has missed the ending
        life.standing = []
        life.set_game(game)
        life.expect_leads_back()
        if game.phase == "running":
            intervene(game, "pause", "power")
        life.save()
        if game.phase in LIVE:
            recorder.game_began()
    elif last in ("defused", "exploded"):
        text = build.choices.loaded_mission.get("won_text" if last == "defused" else "lost_text")
        life.ending, life.standing = last, [general("ending", last, ("ended", last, text or ""))]
    else:
        problems.notice = notice(interruption) if last else problems.notice
        recorder.forget_game(False)
    return bool(life.game or life.ending)


def _read_fram(build: Build, recorder: Recorder, has_game: bool) -> Any:
    from bombprop.deal.resumption import resume

    if has_game:
        _forget_mission(build)
        memory.collect()
    return resume(build, recorder, has_game)


def _plan(build: Build, standing: list[Problem]) -> dict[str, Any]:
    from bombprop.deal.planning import plan

    setup = plan(build)
    if "story" in setup or "puzzles" in setup:
        _forget_mission(build)
    if setup["locale"] != build.choices.wanted_locale():
        standing.append(notice("no_words", build.choices.wanted_locale()))
    return setup


def _forget_mission(build: Build) -> None:
    """A setup has all of the mission that play needs, and the digest is quick to read again."""
    for key in ("pools", "roles", "puzzles"):
        build.choices.loaded_mission.pop(key, None)


def _prepare(build: Build, life: LifeCycle, setup: dict[str, Any]) -> Game:
    from bombprop.deal.preparation import Preparation

    build.host(setup)
    _tidy(build)
    return Preparation(build, life, setup).deal()


def _amend(build: Build, life: LifeCycle) -> Game | None:
    from bombprop.deal.preparation import Preparation

    changes, life.changes, life.wants_deal = life.changes, {}, ""
    return Preparation(build, life, life.game.setup).amend(changes) if life.game else None


def _read_words(build: Build, setup: dict[str, Any]) -> dict[int, str]:
    from bombprop.deal.wording import read

    return read(build.choices.drive, setup)


def _refuse(build: Build, life: LifeCycle, reason: CannotHost) -> None:
    life.lead_problems = []
    life.set_game(None)
    life.standing.append(general("mission", "", reason.code(build.choices.mission)))
