import pytest

from tests.games.alpha_strike.support import TANK, move, need, one_on_one, profile


def test_three_mp_hits_take_tmm_5_to_2_then_1_then_0():
    tmms = [profile(one_on_one(None, {"move": '36"', "hits": ["mp"] * n})).tmm for n in (1, 2, 3)]
    assert tmms == [2, 1, 0]


def test_an_mp_hit_applies_before_heat():
    assert profile(one_on_one(None, {"heat": 1, "hits": ["mp"]})).ground == 3
    assert profile(one_on_one(None, {"hits": ["mp"]})).ground == 5


def test_an_mp_hit_takes_at_least_two_inches_and_weakens_strong_jets():
    assert profile(one_on_one(None, {"move": '2"', "hits": ["mp"]})).immobile
    assert (
        profile(one_on_one(None, {"move": '12"/18"j', "specials": "JMPS2", "hits": ["mp"]})).jets
        == 1
    )


def test_a_vehicles_hits_apply_in_the_order_received():
    assert profile(one_on_one(None, TANK | {"hits": ["slowed", "engine"]})).ground == 4
    assert profile(one_on_one(None, TANK | {"hits": ["engine", "slowed"]})).ground == 3


@pytest.mark.parametrize(
    ("speeds", "specials", "ground", "jumping"),
    [('10"j', "", 2, 3), ('10"/6"j', "JMPW1", 2, 2), ('12"/18"j', "JMPS1", 2, 4)],
)
def test_ground_and_jump_tmm_are_kept_apart(speeds, specials, ground, jumping):
    state = one_on_one(None, {"move": speeds, "specials": specials})
    assert need(state) == 6 + ground
    assert need(state.then(move("Quarry", "jump"))) == 6 + jumping


def test_heat_slows_the_ground_move_and_the_sprint_but_not_the_jump():
    hot = profile(one_on_one(None, {"move": '10"j', "heat": 2}))
    assert (hot.ground, hot.sprint, hot.tmm) == (6, 9, 1)
    assert (hot.jump, hot.jump_tmm) == (10, 2)


def test_a_sprint_comes_from_the_ground_move_and_rounds_up():
    assert profile(one_on_one(None, {"move": '5"/12"j'})).sprint == 8


def test_tsm_speeds_a_warm_mech_up():
    speeds = [
        profile(one_on_one(None, {"specials": "TSM", "heat": heat})).ground for heat in range(4)
    ]
    assert speeds == [10, 12, 8, 6]
