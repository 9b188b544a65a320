from collections import Counter

import pytest

from tableside.games.alpha_strike.units import Hit
from tests.games.alpha_strike.support import (
    END,
    HIT,
    NO_CRITICAL,
    RIFLES,
    SUITS,
    TANK,
    act,
    chances,
    fire,
    one_on_one,
    pips,
    red,
    refusal,
)

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}


def fate(state):
    unit = state.battle["Quarry"]
    return "destroyed" if unit.doomed else " ".join(unit.turn.hits) or "none"


def critical(roll, *more, **quarry):
    return one_on_one(None, quarry).then(fire(), 12, roll, *more)


def test_only_a_hit_that_marks_structure_makes_a_critical_roll():
    state = one_on_one(None, {"armour": 4}).then(fire(), HIT)
    assert pips(state) == (1, 5)
    assert pips(state.then(END).then(fire(), HIT, NO_CRITICAL)) == (0, 3)


@pytest.mark.parametrize(
    ("quarry", "facts", "roll", "rolls"),
    [
        ({"armour": 1}, {}, 12, 2),
        ({"armour": 1, "type": "IM"}, {}, HIT, 2),
        ({"specials": "BAR"}, {}, HIT, 1),
        ({}, {"underwater": True}, HIT, 1),
        ({"armour": 1, "specials": "ARM"}, {}, 12, 1),
        (RIFLES | {"armour": 1, "structure": 4}, {}, 12, 0),
    ],
)
def test_critical_rolls_add_up(quarry, facts, roll, rolls):
    state = one_on_one(None, quarry).then(fire(**facts), roll, *[NO_CRITICAL] * rolls)
    assert state.log.count("Critical roll") == rolls


def test_mech_criticals_in_36ths():
    results = Counter()
    for roll, ways in WAYS.items():
        results[fate(critical(roll))] += ways
    assert results == {
        "destroyed": 2,
        "engine": 4,
        "fire-control": 6,
        "weapon": 10,
        "mp": 6,
        "none": 8,
    }


def test_protomechs_and_vehicles_have_tables_of_their_own():
    proto = "weapon weapon fire-control mp none mp none mp destroyed weapon weapon"
    assert [fate(critical(roll, type="PM")) for roll in WAYS] == proto.split()
    vehicle = "crew-stunned fire-control fire-control none none none weapon weapon"
    assert [fate(critical(roll, 2, **TANK)) for roll in range(3, 11)] == vehicle.split()
    assert [fate(critical(roll, **TANK)) for roll in (2, 11)] == ["destroyed"] * 2
    assert fate(critical(12, 2, **TANK)) == "engine"


def test_case_turns_an_ammo_hit_into_a_point_with_a_new_roll_if_it_marks_structure():
    assert pips(critical(2, specials="CASE")) == (6, 5)
    assert pips(critical(2, NO_CRITICAL, specials="CASE", armour=3)) == (0, 4)
    assert pips(critical(2, specials="CASEII")) == pips(critical(2, specials="ENE")) == (7, 5)


def test_a_second_engine_hit_destroys():
    assert fate(critical(3, hits=["engine"])) == "destroyed"


def test_cr_takes_two_off_so_a_four_is_an_ammo_hit_and_a_three_nothing():
    assert [fate(critical(roll, specials="CR")) for roll in (3, 4)] == ["none", "destroyed"]


def test_a_result_that_cannot_apply_is_a_point_of_damage_with_no_further_roll():
    assert pips(critical(6, damage="0/0/0", armour=3)) == (0, 4)
    assert pips(critical(7, move='2"', hits=["mp"])) == (6, 5)


def test_repeat_hits_are_not_capped():
    assert (
        critical(4, hits=["fire-control"] * 4).then(END).battle["Quarry"].hits
        == (Hit.FIRE_CONTROL,) * 5
    )


@pytest.mark.parametrize(
    ("speed", "specials", "expected"),
    [
        ('10"t', "", (26, 7, 2, 1)),
        ('10"w', "", (21, 9, 3, 3)),
        ('10"h', "", (21, 9, 3, 3)),
        ('10"v', "", (15, 11, 4, 6)),
        ('10"w', "ARS", (26, 7, 2, 1)),
    ],
)
def test_motive_results_in_36ths(speed, specials, expected):
    state, results = one_on_one(None, TANK | {"move": speed, "specials": specials}), Counter()
    for roll, ways in WAYS.items():
        results[fate(state.then(fire(), HIT, roll))] += ways
    assert tuple(results[each] for each in ("none", "slowed", "halved", "immobilised")) == expected


@pytest.mark.parametrize(
    ("arms", "defence", "facing", "dealt"),
    [
        ("LRM1/1/1", "AMS", "front", 4),
        ("LRM1/1/1", "AMS", "rear", 6),
        ("LRM1/1/1", "TUR(1/1/1,AMS)", "rear", 5),
        ("", "AMS", "front", 5),
        ("", "SHLD", "front", 4),
        ("ENE", "RFA", "front", 2),
        ("", "RFA", "front", 4),
        ("AC2/2/0", "BRA", "front", 3),
        ("", "BRA", "front", 5),
        ("IF1", "BRA, AMS", "front", 2),
    ],
)
def test_defensive_specials(arms, defence, facing, dealt):
    state = one_on_one({"damage": "5/5/5", "specials": arms}, {"specials": defence})
    assert pips(state.then(fire(facing=facing), HIT)) == (10 - dealt, 5)


def test_ams_leaves_at_least_a_point_and_shld_need_not():
    weak = {"damage": "1/1/1", "specials": "IF1"}
    assert pips(one_on_one(weak, {"specials": "AMS"}).then(fire(), HIT)) == (9, 5)
    assert pips(one_on_one(weak, {"specials": "SHLD"}).then(fire(), 12)) == (10, 5)


def test_reflective_armour_takes_double_from_a_physical_attack():
    assert pips(
        one_on_one(None, {"specials": "RFA"}).then(act("physical", target="Quarry"), HIT)
    ) == (
        4,
        5,
    )


def test_riders_take_a_hit_on_five_or_six_and_pass_the_excess_on():
    state = one_on_one(None, None, red("Suits", **SUITS | {"armour": 1, "riding": "Quarry"}))
    assert pips(state.then(fire(), HIT, 0)) == (7, 5)
    struck = state.then(fire(), HIT, 1)
    assert (pips(struck), pips(struck, "Suits")) == ((9, 5), (0, 0))
    assert chances(state, fire(), END, of="Suits")["armour"]["destroyed"] * 36 == 5
    assert "riding" in refusal(state, fire(target="Suits"))


@pytest.mark.parametrize("special", ["HT1/0/0", "FLK1/1/1", "REAR1/1/0", "TUR(ARTS-1)"])
def test_a_weapon_hit_applies_while_any_special_has_damage_to_lose(special):
    state = one_on_one(None, {"damage": "0/0/0", "armour": 2, "specials": special})
    assert pips(state.then(fire(), HIT, 6)) == (0, 4)
