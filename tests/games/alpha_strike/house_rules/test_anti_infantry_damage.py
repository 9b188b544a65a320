import pytest

from tests.games.alpha_strike.support import (
    HIT,
    RIFLES,
    SUITS,
    act,
    blue,
    bolted,
    fire,
    one_on_one,
    pips,
)

RULES = ["anti-infantry-damage"]


@pytest.mark.parametrize(
    ("hunter", "quarry", "inches", "minimal", "dealt"),
    [
        ({}, RIFLES, 12, [0], 0),
        ({}, SUITS, 12, [1], 1),
        ({"specials": "AC1/1/0, LRM0*/1/1"}, RIFLES, 12, [0], 2),
        ({"specials": "AI2"}, RIFLES, 5, [1], 3),
        ({"specials": "AI1*"}, RIFLES, 5, [], 2),
        ({"specials": "AI2"}, RIFLES, 12, [0], 0),
        ({"specials": "AI2"}, SUITS, 5, [0], 0),
        (SUITS | {"damage": "2/2/0"}, RIFLES, 12, [], 2),
        ({"specials": "AI2"}, {"armour": 6}, 5, [], 3),
    ],
)
def test_what_a_standard_shot_deals(hunter, quarry, inches, minimal, dealt):
    state = one_on_one(hunter, quarry, rules=RULES).then(fire(range=inches), HIT, *minimal)
    assert pips(state)[0] == 6 - dealt


def test_indirect_and_physical_attacks_keep_their_damage():
    state = one_on_one({"specials": "IF2"}, RIFLES, blue("Scout"), rules=RULES)
    assert pips(state.then(act("indirect", target="Quarry", spotter="Scout", range=12), HIT)) == (
        4,
        1,
    )
    assert pips(state.then(act("physical", target="Quarry"), HIT)) == (3, 1)


def test_bolt_ons_neither_imply_it_nor_are_capped_by_it():
    assert pips(bolted(None, RIFLES).then(fire(), HIT)) == (3, 1)
    state = bolted("anti-infantry-grenade-launcher", RIFLES, rules=RULES)
    assert pips(state.then(act("use", target="Quarry", range=5), HIT)) == (4, 1)
    assert state.rulebook.house_rules[0].suggests == tuple(RULES)
