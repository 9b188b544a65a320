import pytest

from tests.games.bolt_action.troops import (
    END_TURN,
    fire,
    foe,
    needs,
    order,
    scene,
    squad,
)

RULE = "sniper-spotting"


def hunt(hunter=None, rules=(RULE,), options=None, **keys):
    units = [hunter or squad(), foe(models=2, traits=["sniper"], **keys), foe("Other")]
    return scene(units, rules, options={RULE: options or {}})


@pytest.mark.parametrize(
    ("traits", "fired", "need"),
    [([], True, 4), ([], False, 5), (["sniper"], True, 3), (["sniper"], False, 4)],
)
def test_the_roll_to_spot(traits, fired, need):
    assert needs(hunt(squad(traits=traits), fired=fired).then(fire(), 0), "to spot") == need


def test_a_club_may_change_the_rolls():
    options = {"after_firing": 2, "silent": 6}
    games = (hunt(options=options, fired=fired).then(fire(), 0) for fired in (True, False))
    assert [needs(game, "to spot") for game in games] == [2, 6]


def test_a_sniper_with_a_fire_order_has_fired():
    assert needs(hunt(order="fire").then(fire(), 0), "to spot") == 4


def test_firing_is_remembered_for_this_turn_and_the_next():
    game, seen = hunt().then(fire("Foe", "Rifles"), 0), []
    for _ in range(3):
        seen.append(needs(game.then(fire(), 0), "to spot"))
        game = game.then(END_TURN)
    assert seen == [4, 4, 5]


def test_or_for_this_turn_only():
    assert needs(hunt(fired=True, options={"fired": "this-turn"}).then(fire(), 0), "to spot") == 5


def test_failing_spends_the_order_with_no_shot_and_no_reaction():
    battle = hunt().then(fire(reaction="down"), 0).battle
    assert (battle["Rifles"].order, battle["Foe"].order) == ("fire", None)


def test_or_lets_the_unit_pick_another_target():
    action = order("fire", target="Foe", range={"Foe": 18, "Other": 5}, other_target="Other")
    assert (
        needs(hunt(options={"failure": "another-target"}).then(action, 0, 0), "to hit Other") == 2
    )


def test_each_attempt_is_rolled_afresh_and_other_targets_need_none():
    assert hunt().then(fire(), 1, 0).then(END_TURN).then(fire(), 0).asked("to spot")
    assert not hunt().then(fire(target="Other"), 0).asked("to spot")


def test_target_acquisition_takes_its_place():
    game = hunt(rules=[RULE, "target-acquisition"]).then(fire(), 1, 0)
    assert (game.asked("to spot"), game.asked("to acquire")) == (False, True)
