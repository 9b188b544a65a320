from fractions import Fraction

import pytest

from tableside.engine.play.replay import Speed
from tests.games.alpha_strike.support import (
    END,
    HIT,
    MISS,
    RIFLES,
    TANK,
    act,
    blue,
    bolted,
    chances,
    fire,
    in_36,
    move,
    need,
    one_on_one,
    pips,
    red,
    refusal,
)


def test_a_unit_attacks_once_a_turn_and_not_after_a_sprint():
    assert "one attack a turn" in refusal(one_on_one().then(fire(), MISS), fire())
    assert "sprinted" in refusal(one_on_one().then(move("Hunter", "sprint")), fire())


def test_a_result_that_was_rolled_already_is_one_pick():
    state = one_on_one().then(fire(), "Hit, 3 damage", speed=Speed.RECORD)
    labels = [option.label for option in state.prompt("Hunter attacking").field.options]
    assert sorted(labels) == ["Hit, 3 damage", "Hit, 3 damage, natural 12", "Miss"]
    assert pips(state) == (7, 5)


def test_nobody_is_asked_about_a_natural_twelve_that_could_change_nothing():
    state = one_on_one(None, RIFLES).then(fire(), "Miss", speed=Speed.RECORD)
    assert len(state.prompt("Hunter attacking").field.options) == 2


def test_the_rear_adds_a_point_but_never_against_infantry():
    assert pips(one_on_one().then(fire(facing="rear"), HIT)) == (6, 5)
    assert pips(one_on_one(None, RIFLES).then(fire(facing="rear"), HIT)) == (3, 1)


def test_minimal_damage_lands_half_the_time():
    odds = chances(one_on_one({"damage": "0*/0*/0"}, RIFLES), fire())
    assert odds["armour"]["5"] == Fraction(26, 36) / 2


def test_a_failed_minimal_hit_makes_no_critical_or_motive_roll():
    assert pips(one_on_one({"damage": "0*/0*/0"}, TANK).then(fire(), 12, 0)) == (10, 5)


def test_extreme_range_is_optional_and_deals_one_less_than_long():
    state = one_on_one({"damage": "3/3/3", "skill": 2}, extreme_range=True)
    assert need(state, fire(range=60)) == 10
    assert pips(state.then(fire(range=60), HIT)) == (8, 5)


def test_units_in_base_contact_may_shoot_on_hexes():
    assert need(one_on_one(scale="hexes"), fire(range=0)) == 6


def test_a_turret_fires_all_round_with_only_what_is_in_its_brackets():
    state = one_on_one(TANK | {"specials": "HT1/1/-, TUR(2/2/0)"}, RIFLES)
    assert pips(state.then(fire(weapons="turret", in_arc=False), HIT)) == (4, 1)


def test_rear_weapons_fire_at_plus_one_and_take_their_damage_from_the_forward_shot():
    state = one_on_one({"specials": "REAR1/1/-", "overheat": 1}, None, red("Behind"))
    backward = fire(target="Behind", weapons="rear")
    assert need(state, backward) == 9
    assert "overheat" in refusal(state, backward | {"overheat": 1})
    state = state.then(backward, HIT).then(fire(), HIT)
    assert (pips(state, "Behind"), pips(state)) == ((9, 5), (8, 5))
    assert "one attack" in refusal(state, fire())


def test_flak_hits_an_airborne_target_on_a_miss_by_one_or_two():
    state = one_on_one({"specials": "FLK1/1/1"}, TANK | {"move": '10"v'})
    assert pips(state.then(fire(), 7, 2)) == (9, 5)
    assert pips(state.then(fire(), 6)) == (10, 5)
    assert pips(state.then(fire(airborne=False), 7)) == (10, 5)


def test_heat_damages_a_unit_with_no_heat_scale_unless_it_is_fire_resistant():
    flamer = {"specials": "HT1/1/-"}
    assert pips(one_on_one(flamer, RIFLES).then(fire(), HIT)) == (2, 1)
    assert pips(one_on_one(flamer, RIFLES | {"specials": "FR"}).then(fire(), HIT)) == (3, 1)


def test_weapon_hits_step_every_value_down_to_minimal_and_then_nothing():
    worn = {"damage": "2/2/0", "specials": "HT1/1/-", "hits": ["weapon"] * 2}
    state = one_on_one(worn, RIFLES, blue("Empty", damage="2/2/0", hits=["weapon"] * 3))
    assert pips(state.then(fire(), HIT, 1)) == (5, 1)
    assert "no damage value" in refusal(state, fire("Empty"))


def test_a_vehicles_engine_hit_halves_its_damage_and_one_becomes_nothing():
    state = one_on_one(TANK | {"hits": ["engine"]})
    assert pips(state.then(fire(), HIT)) == (9, 5)
    assert "no damage value at long" in refusal(state, fire(range=30))


def test_a_heat_value_worn_down_to_minimal_lands_half_the_time():
    state = one_on_one({"specials": "HT1/1/0", "hits": ["weapon"]}, {"specials": "ARM"})
    assert chances(state, fire(), END)["heat"]["1"] == in_36(15) / 2


@pytest.mark.parametrize(
    "action",
    [act("physical"), act("indirect", spotter="Friend"), act("artillery"), act("use")],
    ids=lambda action: action["do"],
)
def test_only_a_units_own_weapons_can_overheat(action):
    hunter = {"overheat": 2, "specials": "IF1, ARTS-1", "bolt_on": "light-machine-gun"}
    declared = action | {"target": "Quarry", "range": 1, "overheat": 1}
    assert "Hunter can overheat by at most 0" in refusal(
        bolted(hunter, None, blue("Friend")), declared
    )


@pytest.mark.parametrize("mode", ["standstill", "jump", "sprint"])
def test_a_unit_that_has_attacked_has_moved_on_the_ground(mode):
    state = one_on_one({"move": '10"j'}).then(fire(), MISS)
    assert "Hunter has attacked" in refusal(state, move("Hunter", mode))
