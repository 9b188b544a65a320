from fractions import Fraction as F

import pytest

from tableside.engine import Refused
from tests.games.bolt_action.troops import (
    END_TURN,
    chances,
    fire,
    foe,
    gun,
    needs,
    order,
    scene,
    squad,
    tank,
    team,
    truck,
)

SHOT = fire("Gun", "Tank", range=20)
HIT, FULL = 1, 5
STUNNED, IMMOBILISED, ON_FIRE, KNOCKED_OUT = 1, 2, 3, 4


def shot_at(*answers, **keys):
    return scene([gun(), tank(**keys)]).then(SHOT, HIT, *answers)


def test_hits_after_two_results_are_rolled_once_those_have_been_applied():
    cannon = gun(weapon="light-autocannon") | {"weapons": {"light-autocannon": 2}}
    start = scene([cannon, tank(armour=7)])
    # Four hits need 5: two stun it, and then one does nothing and one immobilises it.
    after = start.then(SHOT, 4, 5, STUNNED, 5, STUNNED, 4, 6, IMMOBILISED).battle["Tank"]
    assert (after.pins, after.immobilised) == (4, True)


def test_a_medium_gun_against_the_front_of_a_medium_tank():
    # Knocked out 2/3 × 2/6 × 1/2; or on fire (1/18) and failing on 7 or less (15/36).
    odds = chances([gun(), tank()], SHOT)["Tank"]
    assert odds["models"]["destroyed"] == F(1, 9) + F(1, 18) * F(15, 36)
    assert odds["immobilised"]["true"] == F(1, 18)


@pytest.mark.parametrize(
    ("weapon", "facts", "traits", "need"),
    [
        ("medium-at-gun", {}, [], 4),
        ("medium-at-gun", {"facing": "side"}, [], 3),
        ("medium-at-gun", {"facing": "rear"}, [], 2),
        ("medium-at-gun", {"range": 30}, [], 4),
        ("medium-at-gun", {"range": 31}, [], 5),
        ("medium-at-gun", {"range": 6}, [], 3),
        ("medium-at-gun", {}, ["reinforced-front"], 5),
        ("medium-at-gun", {"facing": "side"}, ["weak-sides"], 2),
        ("medium-at-gun", {"facing": "rear"}, ["armoured-all-round"], 4),
        ("medium-at-gun", {}, ["armoured-all-round", "reinforced-front"], 5),
        ("bazooka", {"range": 6}, [], 4),
        ("bazooka", {"range": 24}, [], 4),
    ],
)
def test_the_roll_to_damage(weapon, facts, traits, need):
    game = scene([gun(weapon=weapon), tank(traits=traits)]).then(SHOT | facts, HIT, 1)
    assert needs(game, "Damage") == need


def test_equalling_the_armour_is_superficial_and_beating_it_by_three_is_massive():
    assert shot_at(4, 4).asked("Superficial damage")
    game = scene([gun(weapon="heavy-at-gun"), tank()]).then(SHOT, HIT, 6, STUNNED, IMMOBILISED)
    assert (game.battle["Tank"].pins, game.battle["Tank"].immobilised) == (3, True)


def test_a_natural_one_never_damages():
    assert shot_at(1, armour=7).battle["Tank"].order is None


def test_stunned_is_a_pin_and_down():
    hit = shot_at(FULL, STUNNED).battle["Tank"]
    assert (hit.pins, hit.order) == (2, "down")


def test_immobilised_is_down_only_after_acting_and_the_end_the_second_time():
    assert shot_at(FULL, IMMOBILISED).battle["Tank"].order is None
    assert shot_at(FULL, IMMOBILISED, order="advance").battle["Tank"].order == "down"
    assert not shot_at(FULL, IMMOBILISED, immobilised=True).battle["Tank"].alive


def test_a_fire_is_a_pin_and_a_check():
    assert shot_at(FULL, ON_FIRE, 7).battle["Tank"].order == "down"
    assert not shot_at(FULL, ON_FIRE, 8).battle["Tank"].alive
    brewing = shot_at(FULL, ON_FIRE, 3, 2, traits=["easily-catches-fire", "casemate"])
    assert needs(brewing, "Morale check") == 5


def test_a_turret_may_jam():
    assert shot_at(FULL, STUNNED, 1, traits=[]).battle["Tank"].turret_jammed
    assert not shot_at(FULL, STUNNED, 0, traits=[]).battle["Tank"].turret_jammed


def test_flame_fuel_and_an_open_top_under_shells_worsen_the_result():
    assert not shot_at(FULL, ON_FIRE, weapons={"vehicle-flamethrower": 1}).battle["Tank"].alive
    game = scene([team("Gun", "heavy-mortar"), tank(armour=7, traits=["open-topped"])])
    after = game.then(SHOT, HIT, 1, 4, ON_FIRE)
    assert (needs(after, "Damage to"), after.battle["Tank"].alive) == (3, False)


def test_any_damage_wrecks_a_soft_skin():
    odds = chances([squad(models=1), truck()], fire(target="Truck"))
    assert odds["Truck"]["models"]["destroyed"] == F(1, 2) * F(1, 6)


@pytest.mark.parametrize(
    ("weapon", "keys", "pinned"),
    [
        ("rifle", {}, False),
        ("rifle", {"traits": ["open-topped"]}, True),
        ("anti-tank-rifle", {}, True),
        ("anti-tank-rifle", {"quality": "veteran"}, False),
        ("light-at-gun", {"quality": "veteran"}, True),
    ],
)
def test_what_pins_armour(weapon, keys, pinned):
    assert ("1" in chances([gun(weapon=weapon), tank(**keys)], SHOT)["Tank"]["pins"]) is pinned


def test_an_unreliable_vehicle_takes_an_extra_pin():
    assert shot_at(1, traits=["unreliable"]).battle["Tank"].pins == 2


def test_a_vehicle_gains_nothing_from_down():
    game = scene([gun(), tank(order="down")]).then(SHOT | {"cover": "soft"}, HIT, 1)
    assert needs(game, "Cover saves") == 5


class TestRecce:
    def escape(self, *answers, order=None, **facts):
        game = scene([gun(), tank(traits=["recce"], order=order)])
        return game.then(SHOT | {"reaction": "run"} | facts, *answers)

    @pytest.mark.parametrize("order_", [None, "ambush"])
    def test_out_of_sight_the_shot_is_lost(self, order_):
        assert self.escape(order=order_).battle["Tank"].order == "run"

    def test_cover_and_range_are_taken_where_it_stops(self):
        game = self.escape(HIT, 0, 1, escaped_to="hard", new_range=40)
        assert (needs(game, "Cover saves"), needs(game, "Damage")) == (4, 5)

    def test_it_cannot_escape_after_acting(self):
        assert self.escape(0, order="fire").battle["Tank"].order == "fire"


class TestTransports:
    LOADED = (gun(), truck("Tank", transport=12), foe(aboard="Tank"))

    def test_boarding_takes_a_run_and_halts_the_transport(self):
        game = scene([truck(transport=10), foe()]).then(order("board", "Foe", transport="Truck"))
        assert (game.battle["Foe"].order, game.battle["Foe"].aboard) == ("run", "Truck")
        with pytest.raises(Refused, match="boarded"):
            game.then(order("advance", "Truck"))

    @pytest.mark.parametrize(
        ("keys", "reason"),
        [({"transport": 9}, "room"), ({"transport": 10, "order": "run"}, "moved")],
    )
    def test_it_must_have_room_and_be_standing(self, keys, reason):
        with pytest.raises(Refused, match=reason):
            scene([truck(**keys), foe()]).then(order("board", "Foe", transport="Truck"))

    def test_a_heavy_gun_can_be_towed(self):
        game = scene([truck(side="Blue", tow=True), gun(weapon="heavy-at-gun")])
        assert game.then(order("board", "Gun", transport="Truck")).battle["Gun"].aboard == "Truck"

    def test_passengers_cannot_be_shot_at_but_share_pins_and_get_out_by_moving(self):
        with pytest.raises(Refused, match="not on the table"):
            scene(self.LOADED).then(fire("Gun"))
        game = scene(self.LOADED).then(SHOT, HIT, 0)
        assert game.battle["Foe"].pins == 1
        assert game.then(order("advance", "Foe"), 5).battle["Foe"].on_table

    def test_a_wreck_hurts_pins_and_downs_its_passengers(self):
        riders = scene(self.LOADED).then(SHOT, HIT, 1, 4, 3, 2).battle["Foe"]
        assert (riders.models, riders.pins, riders.order, riders.aboard) == (7, 3, "down", None)

    @pytest.mark.parametrize(("friend_at", "alive"), [(9, True), (11, False)])
    def test_left_empty_nearer_an_enemy_it_is_lost(self, friend_at, alive):
        units = [
            truck(transport=10, at=[0, 0]),
            truck("Also empty", transport=10, at=[0, 1]),
            squad(at=[10, 0]),
            foe(at=[-friend_at, 0]),
        ]
        assert scene(units).then(END_TURN).battle["Truck"].alive is alive


def test_a_shell_from_above_can_knock_out_an_open_top_even_superficially():
    # Pen +3 and top armour against 8+: a 4 is superficial, and its 6 becomes a 7.
    game = scene([team("Gun", "heavy-mortar"), tank(armour=8, traits=["open-topped"])])
    assert not game.then(SHOT, HIT, 1, 4, 6).battle["Tank"].alive


def test_a_turret_that_may_jam_changes_no_other_odds():
    def odds(traits):
        return chances([gun(), tank(traits=traits)], SHOT, END_TURN, SHOT)["Tank"]

    turreted = odds([])
    assert turreted.pop("turret jammed")["true"] > 0
    assert turreted == odds(["casemate"])
