from fractions import Fraction

import pytest

from tableside.errors import BadInput
from tests.games.alpha_strike.support import (
    HIT,
    NO_CRITICAL,
    RIFLES,
    act,
    chances,
    fire,
    in_36,
    one_on_one,
    pips,
    red,
    refusal,
)
from tests.support import mean

DAMAGE_ROLLS, ATTACK_ROLLS = ["multiple-damage-rolls"], ["multiple-attack-rolls"]


def mean_damage(value, rules):
    state = one_on_one({"damage": f"{value}/{value}/0"}, RIFLES, rules=rules)
    return 6 - mean(chances(state, fire())["armour"])


def test_mean_damage_per_hit_with_a_die_for_each_point():
    means = [mean_damage(value, DAMAGE_ROLLS) / in_36(26) for value in (1, 2, 3, 4, 5, "0*")]
    assert means == list(map(Fraction, ("1", "13/9", "55/27", "217/81", "811/243", "1/3")))


def test_overheat_and_the_rear_get_damage_dice_and_defences_come_after():
    state = one_on_one({"overheat": 1}, {"specials": "SHLD"}, rules=DAMAGE_ROLLS)
    assert pips(state.then(fire(overheat=1, facing="rear"), HIT, 5)) == (6, 5)


@pytest.mark.parametrize("value", [1, 4, "0*"])
def test_a_roll_for_each_point_has_the_same_mean_as_one_roll(value):
    assert mean_damage(value, ATTACK_ROLLS) == mean_damage(value, [])


def test_each_point_hits_or_misses_by_itself():
    odds = chances(one_on_one({"damage": "2/2/0"}, RIFLES, rules=ATTACK_ROLLS), fire())["armour"]
    hit, miss = in_36(26), in_36(10)
    assert odds == {"4": hit**2, "5": 2 * hit * miss, "6": miss**2}


def test_the_hits_are_one_attack_with_one_natural_twelve_at_most():
    state = one_on_one(None, {"specials": "SHLD"}, rules=ATTACK_ROLLS)
    assert pips(state.then(fire(), [3, True], NO_CRITICAL)) == (8, 5)


def test_points_may_be_split_onto_a_second_target_at_plus_one():
    state = one_on_one(None, None, red("Other"), rules=ATTACK_ROLLS)
    split = act("split-fire", target="Quarry", second="Other", range={"Quarry": 12, "Other": 5})
    assert "at most 2" in refusal(state, split | {"points": 3})
    state = state.then(split, [2, False], [1, False])
    assert (pips(state), pips(state, "Other")) == ((8, 5), (9, 5))
    assert state.prompt("hit Other").why.value == 7


@pytest.mark.parametrize("rules", [DAMAGE_ROLLS, ATTACK_ROLLS])
def test_a_physical_attack_is_still_one_roll(rules):
    assert pips(one_on_one(rules=rules).then(act("physical", target="Quarry"), HIT)) == (7, 5)


def test_a_club_may_use_only_one_of_the_two():
    with pytest.raises(BadInput, match="Switch one of them off"):
        one_on_one(rules=DAMAGE_ROLLS + ATTACK_ROLLS)


def test_the_minimum_of_one_is_for_the_whole_hit_with_its_minimal_die():
    state = one_on_one({"damage": "0*/0*/0"}, {"specials": "ARM"}, rules=["multiple-damage-rolls"])
    armour = chances(state, fire(facing="rear"))["armour"]
    both = Fraction(2, 3) * Fraction(1, 3)
    assert armour == {"10": in_36(21), "9": in_36(15) * (1 - both), "8": in_36(15) * both}
