"""Cavalry and motorcycles."""

from fractions import Fraction as F

import pytest

from tableside.engine import Refused
from tests.games.bolt_action.troops import (
    chances,
    dice,
    fire,
    foe,
    gun,
    needs,
    offers,
    order,
    scene,
    squad,
    truck,
)

HORSE, BIKES = {"traits": ["cavalry"]}, {"traits": ["motorcycles"]}
either = pytest.mark.parametrize("mount", [HORSE, BIKES], ids=["cavalry", "motorcycles"])
CHARGE = order("assault", target="Foe", range=5)


def test_cavalry_are_tough_fighters():
    # One man kills on 3/4 and dies on 1/2, at once, until either falls: 3/4 over 7/8.
    odds = chances([squad(models=1, **HORSE), foe(models=1)], CHARGE)
    assert odds["Foe"]["models"]["destroyed"] == F(6, 7)


def test_cavalry_fight_just_as_infantry_with_that_trait_do():
    def charge(trait):
        return chances([squad(models=9, traits=[trait]), foe(models=9)], CHARGE)["Foe"]["models"]

    assert charge("cavalry") == charge("tough-fighters")


def test_cavalry_fire_no_rifles_and_their_carbines_as_pistols():
    with pytest.raises(Refused, match="nothing to fire on Fire while mounted"):
        scene([squad(**HORSE), foe()]).then(fire())
    game = scene([squad(weapons={"cavalry-carbine": 6, "pistol": 1, "smg": 3}, **HORSE), foe()])
    assert dice(game.then(fire(range=6), 0), "to hit") == 7
    assert "Out of range" in game.then(fire(range=7)).log


def test_motorcycles_shoot_only_standing_and_never_assault():
    game = scene([squad(**BIKES), foe()])
    assert dice(game.then(fire(), 0), "to hit") == 10
    assert offers(game, "Rifles").keys().isdisjoint({"Advance and shoot", "Assault"})
    for forbidden in (order("advance", target="Foe", range=9), CHARGE):
        with pytest.raises(Refused):
            game.then(forbidden)


@either
def test_they_gain_nothing_from_down(mount):
    odds = chances([squad(models=1), foe(order="down", **mount)], fire())
    assert odds["Foe"]["models"]["9"] == F(1, 4)
    shelled = scene([gun(), foe(order="down", **mount)]).then(
        fire("Gun", under_template=4), 1, 1, 0
    )
    assert dice(shelled, "Damage") == 4


@either
def test_they_escape_fire_or_a_charge_at_an_advance_only(mount):
    game = scene([squad(), foe(**mount)])
    reactions = game.then(fire(), 0).prompt("React").field.options
    assert [each.value for each in reactions] == ["none", "advance"]
    for attack in (fire(), CHARGE | {"range": 7}):
        escaped = game.then(attack | {"reaction": "advance"}).battle["Foe"]
        assert (escaped.order, escaped.models, escaped.pins) == ("advance", 10, 0)


@either
def test_they_regroup_on_two_dice(mount):
    game = scene([squad(models=1), foe(models=1, **mount)]).then(CHARGE, 0, 1, 11)
    assert "regroup 11″" in game.log


def test_cavalry_cannot_assault_a_building():
    with pytest.raises(Refused, match="building"):
        scene([squad(**HORSE), foe()]).then(CHARGE | {"cover": "building"})


@either
def test_they_board_no_transport(mount):
    with pytest.raises(Refused, match="while mounted"):
        scene([squad(**mount), truck(side="Blue", transport=12)]).then(
            order("board", transport="Truck")
        )


@either
def test_they_dismount_for_good_and_shoot_as_infantry_that_has_moved(mount):
    game = scene([squad(weapons={"cavalry-carbine": 10}, **mount), foe()])
    game = game.then(order("dismount", target="Foe", range=24), 0)
    assert (dice(game, "to hit"), needs(game, "to hit")) == (10, 5)
    next_turn = offers(game.then({"do": "end-turn"}), "Rifles")
    assert (next_turn["Advance"].hint, "Dismount" in next_turn) == ("Move 6″", False)


def test_a_failed_order_test_leaves_them_mounted():
    game = scene([squad(pins=1, **HORSE), foe()]).then(order("dismount"), 11)
    assert game.battle["Rifles"].is_mounted


def test_dismounting_can_be_corrected(match):
    table = match([squad(**HORSE), foe()])
    table.give("Dismount", "Rifles")
    table.correct("Rifles", mounted=True)
    assert table.battle["Rifles"].has("cavalry")
