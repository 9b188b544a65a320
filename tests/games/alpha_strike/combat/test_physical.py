import pytest

from tests.games.alpha_strike.support import (
    HIT,
    MISS,
    NO_CRITICAL,
    RIFLES,
    SUITS,
    TANK,
    act,
    blue,
    fire,
    move,
    need,
    one_on_one,
    pips,
    red,
    refusal,
)

LIGHT = {"size": 1, "move": '10"j'}


def strike(kind=None, unit="Hunter", **keys):
    return act("physical", unit, target="Quarry", **keys | ({"kind": kind} if kind else {}))


@pytest.mark.parametrize(
    ("hunter", "dealt"),
    [
        ({}, 3),
        ({"specials": "MEL"}, 4),
        ({"specials": "TSM"}, 3),
        ({"specials": "TSM", "heat": 1}, 4),
        ({"hits": ["weapon"]}, 3),
    ],
)
def test_a_blow_deals_the_attackers_size(hunter, dealt):
    assert pips(one_on_one(hunter).then(strike(), HIT)) == (10 - dealt, 5)


def test_terrain_modifies_a_blow_but_heat_fire_control_and_stealth_do_not():
    state = one_on_one(
        {"heat": 2, "hits": ["fire-control"], "specials": "SHLD"}, {"specials": "STL"}
    )
    assert need(state, strike(cover="woods")) == 7


def test_a_blow_takes_the_place_of_the_weapon_attack():
    assert "one attack" in refusal(one_on_one().then(strike(), MISS), fire())


def test_melee_must_be_used_and_reaches_further():
    assert "cannot make" in refusal(one_on_one({"specials": "MEL"}), strike("standard"))
    assert "within 1″" in refusal(one_on_one({"at": [0, 0]}, {"at": [2, 0]}), strike())
    assert need(one_on_one({"at": [0, 0], "specials": "MEL"}, {"at": [2, 0]}), strike()) == 6
    assert "cannot make" in refusal(one_on_one(TANK), strike())


def test_the_books_charge():
    state = one_on_one(LIGHT)
    assert need(state, strike("charge")) == 7
    hit, missed = (state.then(strike("charge"), roll) for roll in (HIT, MISS))
    assert (pips(hit), pips(hit, "Hunter"), pips(missed, "Hunter")) == ((8, 5), (8, 5), (10, 5))


def test_the_books_death_from_above():
    leap = strike("death-from-above", cover="woods")
    assert "jump" in refusal(one_on_one(LIGHT), leap)
    state = one_on_one(LIGHT).then(move("Hunter", "jump"))
    assert need(state, leap) == 9
    hit, missed = state.then(leap, HIT, NO_CRITICAL), state.then(leap, MISS)
    assert (pips(hit), pips(hit, "Hunter"), pips(missed, "Hunter")) == ((7, 5), (9, 5), (8, 5))


@pytest.mark.parametrize(("jets", "dealt"), [("JMPS1", 3), ("JMPS2", 4), ("JMPW1", 2)])
def test_jets_change_a_death_from_above(jets, dealt):
    state = one_on_one(LIGHT | {"specials": jets}).then(move("Hunter", "jump"))
    assert pips(state.then(strike("death-from-above"), HIT, NO_CRITICAL)) == (10 - dealt, 5)


def test_a_unit_is_rammed_once_a_turn():
    state = one_on_one(None, None, blue("Second")).then(strike("charge"), MISS)
    assert "already" in refusal(state, strike("charge", "Second"))


def test_an_anti_mech_attack_deals_the_short_value_with_a_critical_roll():
    assert need(one_on_one(SUITS), strike()) == 7
    assert need(one_on_one(RIFLES | {"specials": "AM"}), strike()) == 10
    assert need(one_on_one(SUITS, None, red("Riders", **SUITS, riding="Quarry")), strike()) == 10
    assert pips(one_on_one(SUITS).then(strike(), HIT, NO_CRITICAL)) == (9, 5)
    assert "cannot make" in refusal(one_on_one(RIFLES), strike("anti-mech"))


def test_a_stated_range_must_be_within_reach_and_adjacent_hexes_are():
    blow = act("physical", target="Quarry")
    assert "within 1″" in refusal(one_on_one(), blow | {"range": 2})
    assert need(one_on_one({"at": "A1"}, {"at": "A2"}), blow) == 6
