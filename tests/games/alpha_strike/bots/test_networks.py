"""C3 in a playtest. Hunter is 20″ from Quarry, and its master 4″."""

import pytest

from tableside.games.alpha_strike.bots import targeting
from tableside.games.alpha_strike.combat.facts import C3_RANGE
from tests.games.alpha_strike.bots.support import facing_off
from tests.games.alpha_strike.support import MECH


def networked(*terrain, friend="C3M", quarry=""):
    master = MECH | {"name": "Master", "specials": friend}, (31.0, 25.0)
    return facing_off(
        *terrain, hunter={"specials": "C3S"}, quarry={"specials": quarry}, friends=[master]
    )


def measured(arena):
    return arena.measure(C3_RANGE, "Hunter", "Quarry", options={6: "Short", 42: "Long"})


def test_the_map_gives_the_range_of_a_partner_that_sees_the_target():
    assert measured(networked()) == 6
    assert measured(networked({"kind": "building", "at": [30, 22], "size": [2, 2]})) == 42


@pytest.mark.parametrize("keys", [{"friend": "C3S"}, {"quarry": "AECM"}])
def test_a_link_that_is_missing_or_jammed_gives_nothing(keys):
    assert measured(networked(**keys)) == 42


def test_the_bot_values_a_shot_by_its_networks_range():
    def worth(arena):
        return max(each.points for each in targeting.options(arena, arena.pieces["Hunter"]))

    assert worth(networked()) > worth(networked(friend="C3S"))
