"""C3 on a map. Hunter is 20″ from Quarry, and its master 4″."""

import pytest

from tableside.games.alpha_strike.battle import Phase
from tableside.games.alpha_strike.bots import targeting
from tableside.games.alpha_strike.bots.battlefield import Battlefield
from tests.games.alpha_strike.on_a_map import at_phase, facing_off
from tests.games.alpha_strike.support import MECH, MISS

SHORT, MEDIUM = 6, 8  # to hit, with skill 4 and a TMM of 2


def networked(*terrain, friend="C3M", quarry=""):
    master = MECH | {"name": "Master", "specials": friend}, (31.0, 25.0)
    return facing_off(
        *terrain, hunter={"specials": "C3S"}, quarry={"specials": quarry}, friends=[master]
    )


def to_hit(arena):
    attack = {"do": "attack", "unit": "Hunter", "target": "Quarry"}
    (roll,) = at_phase(arena, Phase.COMBAT).then(attack, MISS).prompts
    return roll.why.value


def test_the_map_gives_the_range_of_a_partner_that_sees_the_target():
    assert to_hit(networked()) == SHORT
    assert to_hit(networked({"kind": "building", "at": [30, 22], "size": [2, 2]})) == MEDIUM


@pytest.mark.parametrize("keys", [{"friend": "C3S"}, {"quarry": "AECM"}])
def test_a_link_that_is_missing_or_jammed_gives_nothing(keys):
    assert to_hit(networked(**keys)) == MEDIUM


def test_the_bot_values_a_shot_by_its_networks_range():
    def worth(arena):
        field = Battlefield(arena.appraiser, arena.battle)
        field.follow(arena.battle)
        return max(points for points, _ in targeting.options(field, field.pieces["Hunter"]))

    assert worth(networked()) > worth(networked(friend="C3S"))
