from fractions import Fraction as F
from functools import cache

import icepool
import pytest

from tableside.engine import Refused
from tableside.errors import BadInput
from tests.games.bolt_action.troops import (
    chances,
    dice,
    foe,
    needs,
    order,
    scene,
    squad,
    tank,
    team,
)

CHARGE = order("assault", target="Foe")
AT_TANK = order("assault", target="Tank")


def test_one_man_against_one_ends_three_ways_alike():
    odds = chances([squad(models=1), foe(models=1)], CHARGE)
    assert odds["Rifles"]["models"] == odds["Foe"]["models"] == {"1": F(1, 3), "destroyed": F(2, 3)}


def test_a_whole_fight_agrees_with_icepool():
    @cache
    def survivors(ours, theirs):
        def outcome(dealt, taken):
            dealt, taken = min(dealt, theirs), min(taken, ours)
            if dealt == taken == 0:
                return icepool.Reroll
            if taken == ours or dealt == theirs:
                return ours - taken
            if dealt == taken:
                return survivors(ours - taken, theirs - dealt)
            return ours - taken if dealt > taken else 0

        return icepool.map(outcome, ours @ (icepool.d6 >= 5), theirs @ (icepool.d6 >= 4))

    expected = survivors(8, 5)
    odds = chances([squad(models=8), foe(models=5, quality="veteran")], CHARGE)["Rifles"]["models"]
    assert odds == {str(n or "destroyed"): expected.probability(n) for n in expected.outcomes()}


def test_the_side_that_loses_more_is_destroyed_and_the_winner_sheds_its_pins():
    game = scene([squad(), foe(pins=3)]).then(CHARGE, 2, 3, 4)
    assert not game.battle["Rifles"].alive
    assert (game.battle["Foe"].models, game.battle["Foe"].pins) == (8, 0)
    assert "regroup 4″" in game.log


def test_a_defensive_position_strikes_first():
    game = scene([squad(), foe()]).then(CHARGE | {"defensive_position": True}, 4, 0, 1)
    assert dice(game, "Blows by Rifles") == 6


@pytest.mark.parametrize("keys", [{"traits": ["tough-fighters"]}, {"weapons": {"smg": 10}}])
def test_tough_fighters_re_roll_their_failures(keys):
    game = scene([squad(**keys), foe()]).then(CHARGE, 4, 2, 5, 1)
    assert (dice(game, "re-roll"), game.battle["Foe"].alive) == (6, False)


def test_fanatics_who_lose_a_round_fight_on():
    game = scene([squad(), foe(traits=["fanatics"])]).then(CHARGE, 3, 1, 0, 1, 1)
    assert (game.battle["Rifles"].alive, game.battle["Foe"].models) == (False, 7)


def test_a_defender_yet_to_act_may_shoot_at_a_charge_from_over_six_inches():
    game = scene([squad(), foe()])
    shot = game.then(CHARGE | {"range": 7, "defensive_fire": True}, 5, 4, 1, 0, 1)
    assert (dice(shot, "Blows by Rifles"), needs(shot, "to hit")) == (6, 4)
    assert not game.then(CHARGE | {"range": 6, "defensive_fire": True}, 1, 0, 1).asked("to hit")


def test_a_charge_may_fall_short():
    assert "fell short" in scene([squad(), foe()]).then(CHARGE | {"range": 13}).log


def test_a_fixed_weapon_team_never_assaults():
    with pytest.raises(Refused, match="fixed weapon"):
        scene([team("Rifles", "mmg"), foe()]).then(CHARGE)


def test_men_fear_tanks_and_do_them_only_superficial_damage():
    game = scene([squad(), tank()]).then(AT_TANK, 6, 7, 6, 1)
    assert (needs(game, "Order test"), needs(game, "to hit"), needs(game, "Damage to")) == (6, 4, 2)
    assert game.asked("Superficial")


def test_tank_hunters_skip_the_test_and_do_full_damage():
    game = scene([squad(traits=["tank-hunters"]), tank(order="advance")]).then(AT_TANK, 4, 6, 4)
    assert (needs(game, "to hit"), game.battle["Tank"].alive) == (6, False)


def test_any_damage_wrecks_an_open_topped_vehicle():
    assert (
        not scene([squad(), tank(traits=["open-topped"])]).then(AT_TANK, 4, 5).battle["Tank"].alive
    )


def test_a_vehicle_at_a_run_cannot_be_assaulted():
    with pytest.raises(Refused, match="Run"):
        scene([squad(), tank(order="run")]).then(AT_TANK)


def test_a_club_cannot_make_men_whom_no_blow_could_kill():
    with pytest.raises(BadInput, match="6"):
        scene([squad(), foe()], charts={"quality": {"regular": {"damage": 7}}})
