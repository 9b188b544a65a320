"""Special rules that a list buys, which are written as abilities."""

from fractions import Fraction

import pytest

from tableside.games.bolt_action.battle import Order
from tableside.games.bolt_action.cards import ABILITIES, TRAITS
from tableside.games.bolt_action.terrain import going
from tests.games.bolt_action.troops import (
    card,
    chances,
    fire,
    foe,
    gun,
    needs,
    order,
    review,
    scene,
    squad,
    tank,
    team,
)


def test_each_ability_is_the_trait_of_the_same_name_title_and_grade():
    for rule in ABILITIES.rules:
        trait = TRAITS.printed[rule.name]
        assert (trait.label, trait.grade) == (rule.title, rule.ability.grade)


@pytest.mark.parametrize(
    ("quality", "weapon", "need"),
    [
        ("veteran", "medium-at-gun", 4),
        ("regular", "medium-at-gun", 5),
        ("veteran", "coaxial-mmg", 5),
    ],
)
def test_a_gyro_stabiliser_steadies_a_veterans_main_gun(quality, weapon, need):
    sherman = tank("Tank", "Blue", quality=quality, weapons={weapon: 1}, traits=["gyro-stabiliser"])
    shot = order("advance", "Tank", target="Foe", range=18, under_template=1)
    assert needs(scene([sherman, foe()]).then(shot, 0), "to hit") == need


@pytest.mark.parametrize(
    ("quality", "need", "results"), [("veteran", 3, "(+1)"), ("regular", 4, "")]
)
def test_a_panzer_ace_adds_one_to_pen_and_to_the_chart(quality, need, results):
    ace = tank("Ace", "Blue", quality=quality, traits=["panzer-ace"])
    game = scene([ace, tank()]).then(fire("Ace", "Tank"), 1, 5, 6)
    assert needs(game, "Damage to") == need
    assert game.prompt("Full damage").field.label == f"Full damage to Tank {results}".strip()


def test_a_force_has_one_panzer_ace():
    aces = [tank(name, traits=["panzer-ace"]) for name in "AB"]
    assert review(aces).warnings == ("A force may have only one panzer ace.",)


@pytest.mark.parametrize(
    ("firer", "facing", "need"),
    [
        (team("It", "bazooka"), "side", 8 - 5),
        (team("It", "bazooka"), "rear", 8 - 5 - 2),
        (team("It", "anti-tank-rifle"), "side", 8 - 2),
        (gun("It", "light-at-gun"), "side", 8 - 4 - 1),
    ],
)
def test_schurzen_cancel_the_side_bonus_of_shaped_charges_and_rifles(firer, facing, need):
    game = scene([firer, tank(armour=8, traits=["Schürzen"])])
    assert needs(game.then(fire("It", "Tank", facing=facing), 1, 1), "Damage to") == need


@pytest.mark.parametrize(
    ("cover", "killed"), [("building", Fraction(2, 3)), ("hard", Fraction(5, 12))]
)
def test_engineers_deny_a_building_its_first_blow(cover, killed):
    # Man to man at once, each falls 2 times in 3. Striking first, the defender falls in the first
    # round 1 time in 4, and as often goes on to fight at once: 1/4 + 1/4 * 2/3.
    charge = order("assault", target="Foe", defensive_position=True, cover=cover)
    odds = chances([squad(models=1, traits=["engineers"]), foe(models=1)], charge)
    assert odds["Foe"]["models"]["destroyed"] == killed


@pytest.mark.parametrize(("place", "need"), [("outflanking", 9), ("reserve", 8)])
def test_behind_enemy_lines_helps_only_a_flank_march(place, need):
    game = scene([squad(traits=["behind-enemy-lines"], place=place), foe()], turn=3)
    assert needs(game.then(order("run"), 3), "Order test") == need


class TestLackOfRadios:
    @pytest.mark.parametrize(("traits", "points"), [(["lack-of-radios"], 100), ([], 110)])
    def test_the_command_vehicle_is_free(self, traits, points):
        assert review([tank(role="command", points=100, traits=traits)]).points == points

    @pytest.mark.parametrize(("inches", "need"), [(6, 9 - 2 + 1), (7, 9 - 2)])
    def test_it_reaches_six_inches(self, inches, need):
        leader = tank("Leader", role="command", traits=["lack-of-radios"], at=[0, 0])
        game = scene([leader, tank(pins=2, at=[0, inches]), squad()])
        assert needs(game.then(order("run", "Tank"), 3), "Order test") == need


def test_fieldcraft_opens_rough_ground_on_the_card_and_on_a_map():
    game = scene([squad(traits=["fieldcraft"]), foe()])
    moves = next(each for each in card(game, "Rifles").details if each.label == "Moves")
    assert "rough ground counts as open" in moves.text
    assert "woods" not in going(game.table, game.battle["Rifles"], Order.RUN)
    assert "woods" in going(game.table, game.battle["Foe"], Order.RUN)
