import pytest

from tableside.games.bolt_action.bag import bag
from tableside.games.bolt_action.house_rules.shaken_morale import SHAKEN
from tableside.games.bolt_action.markers import acts_together
from tests.games.bolt_action.troops import (
    END_TURN,
    GAME,
    fire,
    foe,
    needs,
    offers,
    officer,
    order,
    scene,
    squad,
    team,
)

RULE = "command-groups"
GROUP = ("Officer", "A", "B")


def platoon(rules=(RULE,), options=None, **changes):
    units = [officer(quality="veteran"), *map(squad, "ABC"), team("Bazooka", "bazooka")]
    units = [unit | {"platoon": "1st"} | changes.get(unit["name"], {}) for unit in units]
    return scene([*units, foe()], rules, options={RULE: options or {}})


def group(game):
    return acts_together(game.table, game.battle, "Officer")


def states(game, measure):
    return [getattr(game.battle[name], measure) for name in GROUP]


def test_the_commander_and_two_squads_share_a_die_and_the_rest_keep_theirs():
    game = platoon()
    assert (group(game), bag(game.table, game.battle)["Blue"]) == (GROUP, 3)


def test_the_player_may_name_the_mandatory_squads_or_add_others_but_not_teams():
    assert group(platoon(C={"role": "mandatory"})) == ("Officer", "A", "C")
    assert group(platoon(C={"grouped": True}, Bazooka={"grouped": True})) == (*GROUP, "C")


def test_a_units_form_offers_to_add_it():
    assert "grouped" in [field.name for field in GAME.armoury.unit_fields(platoon().table)]


def test_without_an_officer_there_is_none():
    game = platoon(Officer={"traits": []})
    assert acts_together(game.table, game.battle, "A") == ("A",)


def test_only_a_rifle_platoon_forms_one():
    units = [unit | {"platoon": "Engineers"} for unit in (officer(), squad("A"), squad("B"))]
    assert group(scene(units, [RULE])) == ("Officer",)


def test_one_test_on_the_officers_morale_with_his_bonus():
    game = platoon(A={"pins": 3}).then(order("run", "B"), 8)
    assert (needs(game, "Order test"), states(game, "pins"), states(game, "order")) == (
        8,
        [2] * 3,
        ["run"] * 3,
    )


def test_each_takes_its_own_casualties_and_check_with_the_shared_pins():
    game = platoon(B={"pins": 2}).then(fire("Foe", "A"), 5, 5, 7)
    assert (needs(game, "Morale check"), states(game, "models")) == (6, [2, 0, 10])


def test_shared_pins_rout_the_one_hit_or_all():
    assert states(platoon(A={"pins": 9}).then(fire("Foe", "A"), 1, 0), "alive") == [
        True,
        False,
        True,
    ]
    game = platoon(A={"pins": 9}, options={"rout": "all"}).then(fire("Foe", "A"), 1, 0)
    assert states(game, "alive") == [False] * 3


def test_a_shaken_member_retreats_alone_and_the_whole_group_must_rally():
    game = platoon([RULE, "shaken-morale"]).then(fire("Foe", "A"), 5, 5, 11)
    assert [SHAKEN.of(game.battle[name]) for name in GROUP] == [False, True, False]
    assert states(game, "order") == ["down"] * 3
    game = game.then(END_TURN)
    assert "must Rally" in offers(game, "B")["Run"].blocked
    assert not SHAKEN.of(game.then(order("rally", "B"), 5).battle["A"])


def test_losing_the_officer_is_minus_one_and_the_die_does_not_split():
    game = platoon(Officer={"destroyed": True}, A={"pins": 1})
    assert bag(game.table, game.battle)["Blue"] == 3
    assert needs(game.then(order("run", "B"), 5), "Order test") == 7


def test_an_officer_picked_off_is_lost_to_the_whole_group_though_his_man_lives():
    game = platoon(Officer={"leader_lost": True}).then(fire("Foe", "A"), 5, 5, 7)
    assert needs(game, "Morale check") == 9 - 1 - 1
    assert needs(game.then(order("run", "B"), 5), "Order test") == 10 - 1 - 1


@pytest.mark.parametrize("rout", ["hit", "all"])
def test_they_rout_on_the_officers_morale(rout):
    game = platoon(A={"pins": 8}, options={"rout": rout}).then(fire("Foe", "A"), 1, 0)
    assert (states(game, "alive"), states(game, "pins")) == ([True] * 3, [9] * 3)


def test_fanatics_do_not_rout_with_their_group():
    game = platoon(A={"pins": 9}, B={"traits": ["fanatics"]}, options={"rout": "all"})
    assert states(game.then(fire("Foe", "A"), 1, 0), "alive") == [False, False, True]


def test_a_club_may_group_more_squads():
    assert group(platoon(options={"squads": 3})) == (*GROUP, "C")
