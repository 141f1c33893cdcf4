"""A pause, a fault or a power cut may come in any state of any puzzle."""

import random

import pytest

from bombprop import catalogue
from bombprop.game import journal, looks
from bombprop.game.face import Face, Screen
from bombprop.game.interventions import intervene
from bombprop_host.testing.conformance import bare_game, follow_advice, items_on, restored

ENTRIES = catalogue.scan()


def look(game, panel):
    face, screen = Face(len(panel.lamps)), Screen()
    looks.show_bay(game, game.bays[1], face)
    looks.draw_bay(game, game.bays[1], screen)
    return face.pixels, items_on(screen)


@pytest.mark.parametrize("module", sorted(ENTRIES))
def test_an_outage_gives_no_verdict_and_a_restored_game_goes_on_alike(module):
    panel = catalogue.panel(ENTRIES[module].panel)
    for seed in range(4):
        game, chance = bare_game([module, "button"], seed), random.Random(seed)
        for _ in range(12):
            for _ in range(chance.randrange(8)):
                follow_advice(game, 1)
            if not panel.sockets:  # a finger may be down when the outage comes
                game.input(1, chance.randrange(len(panel.controls)), True)
            game.advance(game.now + chance.choice((0, 200, 900, 2500)))
            twin, verdicts = restored(game), (game.bomb.strikes, game.bomb.solved)
            fault = chance.choice(("", "stuck", "absent"))
            for played in (game, twin):
                if fault:
                    intervene(played, "fault", 1, fault)
                    played.advance(played.now + 60_000)
                    intervene(played, "mended", 1)
                else:
                    intervene(played, "pause", "operator")
                    intervene(played, "resume")
                assert (played.bomb.strikes, played.bomb.solved) == verdicts
                look(played, panel)
                played.advance(played.now + 1500)
            assert journal.state(twin, 1) == journal.state(game, 1)
            assert look(twin, panel) == look(game, panel)
        assert not game.bays[1].crashed
