from fractions import Fraction as F

import pytest

from tests.games.bolt_action.troops import (
    chances,
    dice,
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

RULE = ["target-acquisition"]
FOUND, BLIND = 1, 0
TARGETS = {"infantry": foe(), "gun": gun("Foe", side="Red", models=4), "vehicle": truck("Foe")}


def need(target, firer=None, **facts):
    game = scene([firer or squad(), target], RULE).then(fire(**facts), FOUND, 0)
    return needs(game, "to acquire")


@pytest.mark.parametrize(
    ("target", "cover", "fired", "score"),
    [
        ("infantry", "open", True, 2),
        ("infantry", "open", False, 3),
        ("infantry", "soft", True, 3),
        ("infantry", "hard", False, 4),
        ("gun", "open", False, 2),
        ("gun", "soft", True, 2),
        ("gun", "soft", False, 3),
        ("vehicle", "open", False, 2),
        ("vehicle", "hard", True, 2),
        ("vehicle", "hard", False, 3),
    ],
)
def test_the_list_of_scores(target, cover, fired, score):
    assert need(TARGETS[target] | {"fired": fired}, cover=cover) == score


@pytest.mark.parametrize(
    "target",
    [TARGETS["gun"] | {"fired": True}, truck("Foe", fired=True), truck("Foe", traits=["aircraft"])],
)
def test_automatic_rows_never_roll_whatever_the_modifiers(target):
    blinkered = tank("Rifles", "Blue", weapons={"mmg": 1}, traits=["one-man-turret"])
    assert not scene([blinkered, target], RULE).then(fire(), 0).asked("to acquire")


def test_modifiers_alter_the_roll():
    assert need(foe(), squad(traits=["sniper"])) == 2
    assert (need(foe(models=3)), need(foe(models=4))) == (4, 3)
    assert need(foe(models=2, traits=["sniper"]), cover="soft") == 6
    assert need(team("Foe", "mmg", "Red")) == 4
    assert need(gun("Foe", side="Red", models=3), cover="soft") == 4


def test_a_one_man_turret_is_an_assumed_minus_one():
    blinkered = tank("Rifles", "Blue", weapons={"mmg": 1}, traits=["one-man-turret"])
    why = scene([blinkered, foe()], RULE).then(fire(), FOUND, 0).prompt("to acquire").why
    assert (why.value, why.modifiers[0].assumed) == (4, True)


def test_a_sniper_can_make_two_plus_certain():
    game = scene([squad(traits=["sniper"]), foe(fired=True)], RULE).then(fire(), 0)
    assert needs(game, "to hit") == 3


def test_down_alone_does_not_obscure_and_the_target_reacts_first():
    game = scene([squad(), foe()], RULE).then(fire(reaction="down"), FOUND, 0)
    assert needs(game, "to acquire") == 3
    assert game.log.index("went Down") < game.log.index("to acquire")


def test_firing_may_mean_this_turn_only():
    game = scene([squad(), foe(fired=True)], RULE, options={RULE[0]: {"fired": "this-turn"}})
    assert needs(game.then(fire(), FOUND, 0), "to acquire") == 3


def test_blind_fire_rolls_the_usual_dice_for_sixes_with_no_modifiers():
    game = scene([squad(), foe()], RULE).then(fire(range=3), BLIND, 0)
    assert (dice(game, "to hit"), needs(game, "to hit"), game.battle["Foe"].pins) == (10, 6, 0)


def test_one_wound_at_most_then_one_save_and_a_pin():
    game = scene([squad(), foe()], RULE).then(fire(cover="soft"), BLIND, 4, 4, 0)
    assert dice(game, "Cover saves") == 1
    assert (game.battle["Foe"].models, game.battle["Foe"].pins) == (9, 1)


def test_ten_blind_dice_in_soft_cover():
    never = {"acquisition": {"infantry-obscured": {"value": 7}}}
    odds = chances([squad(), foe()], fire(cover="soft"), rules=RULE, charts=never)["Foe"]
    assert odds["pins"]["1"] == 1 - F(5, 6) ** 10
    assert odds["models"]["9"] == (1 - F(11, 12) ** 10) * F(2, 3)


def test_the_cap_is_for_the_whole_attack_not_each_weapon():
    mixed = tank("Rifles", "Blue", weapons={"hmg": 1, "mmg": 1})
    assert set(
        chances(
            [mixed, foe()],
            fire(),
            rules=RULE,
            charts={"acquisition": {"infantry-open": {"value": 7}}},
        )["Foe"]["models"]
    ) == {"9", "10"}


def test_blind_he_rolls_one_wound_die_for_its_six_however_many_are_under_the_template():
    # Acquired on 3+, the shell hits on 4+ and wounds just one of two Veterans half the time.
    units = [gun(weapon="light-at-gun"), foe(quality="veteran")]
    odds = chances(units, fire("Gun", under_template=2), rules=RULE)
    assert odds["Foe"]["models"]["9"] == F(2, 3) * F(1, 2) * F(1, 2) + F(1, 3) * F(1, 6) * F(1, 2)


@pytest.mark.parametrize("target", [foe(), tank("Foe", armour=7)])
def test_blind_flame_rolls_one_wound_die_too(target):
    game = scene([team("Rifles", "flamethrower"), target], RULE)
    fails_to_wound = 1 if "armour" in target else 0
    game = game.then(fire(range=6), BLIND, 1, 2, fails_to_wound, 5, 1)
    assert not game.asked("Hits on")


def test_blind_he_pins_as_usual_but_kills_one():
    game = scene([gun(weapon="medium-howitzer"), foe()], RULE).then(
        fire("Gun", under_template=5), BLIND, 1, 3, 1
    )
    assert (game.battle["Foe"].models, game.battle["Foe"].pins) == (9, 3)


def test_a_blind_anti_tank_shot_gives_one_result_even_if_massive():
    game = scene([gun(weapon="heavy-at-gun"), tank("Foe")], RULE).then(fire("Gun"), BLIND, 1, 6, 1)
    assert game.battle["Foe"].pins == 2


def test_armour_takes_its_save_against_a_blind_hit_that_damages_it():
    odds = chances([gun(), tank()], fire("Gun", "Tank", cover="soft"), rules=RULE)
    hit, damage = F(2, 3) * F(2, 3) + F(1, 3) * F(1, 6), F(1, 2) * F(2, 3)
    assert odds["Tank"]["pins"]["1"] == hit * (1 - damage)


def test_a_blind_sniper_cannot_pick_the_leader():
    game = scene([squad(traits=["sniper"]), foe()], RULE).then(fire(), BLIND, 1, 1)
    assert (game.battle["Foe"].models, game.battle["Foe"].leader_lost) == (9, False)


def test_indirect_fire_is_exempt_but_a_howitzer_firing_directly_is_not():
    game = scene([gun(weapon="light-howitzer"), foe()], RULE)
    shell = fire("Gun", range=40, under_template=2)
    assert not game.then(shell | {"indirect": True}, 0).asked("to acquire")
    assert game.then(shell, FOUND, 0).asked("to acquire")


def test_it_is_rolled_for_each_attack_from_ambush_too_but_not_for_assaults():
    game = scene([squad(order="ambush"), squad("B"), foe()], RULE)
    sprung = game.then(order("spring-ambush", target="Foe", range=5), FOUND, 0)
    assert sprung.asked("to acquire")
    assert sprung.then(fire("B"), FOUND, 0).asked("to acquire")
    assert not game.then(order("assault", "B", target="Foe"), 1, 0, 1).asked("to acquire")
