"""Every game's questions and cards can be drawn, under each of its house rules."""

from random import Random

import pytest

from tableside.engine import ClubRules
from tableside.engine.game.registry import find_game, game_names
from tableside.engine.play.replay import Speed
from tests.conformance.random_play import compatible_rules, full_setup
from tests.web.random_taps import Host, hosting

pytestmark = pytest.mark.slow

TAPS = 80


def rule_sets():
    """All of a game's house rules that go together, and then each of the rest."""
    for name in game_names():
        together = compatible_rules(name)
        yield pytest.param(name, together, id=name)
        for rule in find_game(name).house_rules:
            if rule.name not in together:
                yield pytest.param(name, (rule.name,), id=rule.name)


@pytest.mark.parametrize(("name", "rules"), list(rule_sets()))
def test_every_screen_of_a_guided_game_is_drawn(name, rules, tmp_path):
    rng, rolls = Random(name), 0
    setup = full_setup(name, ClubRules(house_rules=rules))
    with hosting(tmp_path) as (site, client):
        host = Host(site, client, site.matches.begin(setup).token)
        for _ in range(TAPS):
            board = host.match.now.position.board(host.seat)
            if board.result:
                break
            host.tap(rng, Speed.GUIDED)
            rolls += "roll-prompt" in host.get("/table").text
            card = client.get(f"{host.url}/unit", params={"name": rng.choice(board.cards).unit})
            assert card.status_code == 200
    assert rolls > 5
