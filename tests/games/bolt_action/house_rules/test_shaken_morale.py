from fractions import Fraction as F

import pytest

from tableside.engine import Refused
from tableside.errors import BadInput
from tableside.games.bolt_action.bag import bag
from tableside.games.bolt_action.house_rules.shaken_morale import SHAKEN
from tests.games.bolt_action.troops import (
    END_TURN,
    GAME,
    card,
    chances,
    dice,
    drawn,
    fire,
    foe,
    gun,
    officer,
    order,
    scene,
    squad,
    started,
    tank,
    team,
)

RULE = ["shaken-morale"]
HALF_DEAD, FAIL = (5, 5), 11


def broken(*answers, options=None, **keys):
    game = scene([squad(), foe(**keys)], RULE, options={RULE[0]: options or {}})
    return game.then(fire(), *(answers or (*HALF_DEAD, FAIL)))


def shaken(*others, options=None, **keys):
    return scene(
        [squad(**{"shaken": True, "pins": 3, **keys}), *others],
        RULE,
        options={RULE[0]: options or {}},
    )


def test_a_failed_check_is_down_shaken_and_one_more_pin():
    game = broken()
    unit = game.battle["Foe"]
    assert (unit.models, unit.order, unit.pins, SHAKEN.of(unit)) == (5, "down", 2, True)
    assert "Shaken" in [badge.text for badge in card(game, "Foe").badges]


def test_the_retreat_is_told_in_two_short_badged_lines():
    lines = broken(options={"distance": 8}).lines
    assert [line.text for line in lines if line.by == "shaken-morale"][:2] == [
        "Foe fell back Shaken.",
        "Move 8″ towards friendly cover, or else the home edge.",
    ]


def test_a_die_it_already_has_is_turned_and_otherwise_comes_from_the_bag():
    assert broken(order="fire").battle["Foe"].order == "down"
    game = drawn(started([squad(), foe()], RULE)).then(fire(), *HALF_DEAD, FAIL)
    assert bag(game.table, game.battle)["Red"] == 0


@pytest.mark.parametrize(("keys", "keeps_range"), [({}, False), ({"shifted": False}, True)])
def test_a_mortar_loses_the_range_unless_the_unit_stays_in_its_cover(keys, keeps_range):
    game = drawn(started([team("Mortar", "medium-mortar"), foe(models=2)], RULE))
    game = game.then(fire("Mortar", under_template=1, **keys), 1, 1, 1, FAIL)
    assert bool(game.battle["Mortar"].ranging) is keeps_range


def test_a_file_cannot_make_a_vehicle_shaken():
    with pytest.raises(BadInput, match="Tank: a vehicle is never Shaken"):
        scene([tank(shaken=True)], RULE)


def test_the_extra_pin_can_rout():
    assert not broken(pins=7).battle["Foe"].alive


def test_flame_fire_and_melee_still_destroy():
    flamed = scene([team("Rifles", "flamethrower"), foe()], RULE).then(
        fire(range=6), 1, 2, 5, 5, FAIL, 1
    )
    burnt = scene([gun(), tank("Foe")], RULE).then(fire("Gun"), 1, 5, 3, FAIL)
    beaten = scene([squad(), foe()], RULE).then(order("assault", target="Foe"), 5, 0, 1)
    assert [game.battle["Foe"].alive for game in (flamed, burnt, beaten)] == [False] * 3


def test_a_crew_stays_by_a_gun_that_cannot_move_or_abandons_it():
    crew = {"type": "artillery", "weapons": {"heavy-at-gun": 1}}
    assert "stayed by the gun" in broken(**crew).log
    assert not broken(options={"heavy_guns": "abandon"}, **crew).battle["Foe"].alive
    assert "fell back" in broken(options={"heavy_guns": "abandon"}, weapons={"mmg": 1}).log


def test_soviets_re_roll_before_they_are_shaken():
    assert not SHAKEN.of(broken(*HALF_DEAD, FAIL, 4, nation="soviet").battle["Foe"])
    assert SHAKEN.of(broken(*HALF_DEAD, FAIL, FAIL, nation="soviet").battle["Foe"])


@pytest.mark.parametrize("do", ["run", "advance", "ambush", "down"])
def test_its_next_order_must_be_rally(do):
    with pytest.raises(Refused, match="must Rally"):
        shaken().then(order(do))


@pytest.mark.parametrize("roll", [2, 9])
def test_rallying_removes_the_marker_and_exactly_one_pin(roll):
    unit = shaken().then(order("rally"), roll).battle["Rifles"]
    assert (unit.order, unit.pins, SHAKEN.of(unit)) == ("rally", 2, False)


def test_the_books_rally_is_a_switch_and_serves_those_not_shaken():
    unit = shaken(options={"rally": "book"}).then(order("rally"), 9).battle["Rifles"]
    assert (unit.pins, SHAKEN.of(unit)) == (0, False)
    assert shaken(shaken=False).then(order("rally"), 9).battle["Rifles"].pins == 0


def test_the_rally_is_always_rolled_and_officers_count():
    odds = chances([squad(shaken=True), officer()], order("rally", leader_near=True), rules=RULE)
    assert odds["Rifles"]["shaken"] == {"false": F(33, 36), "true": F(3, 36)}


def test_failing_is_down_with_no_fubar_and_it_tries_again():
    game = shaken().then(order("rally"), 12)
    assert (game.battle["Rifles"].order, game.battle["Rifles"].pins) == ("down", 3)
    assert not SHAKEN.of(game.then(END_TURN).then(order("rally"), 5).battle["Rifles"])


def test_it_cannot_stay_down():
    unit = shaken(order="down").then(END_TURN | {"keep_orders": ["Rifles"]}).battle["Rifles"]
    assert (unit.order, unit.pins) == (None, 3)


def test_it_cannot_react_but_fights_as_usual():
    game = shaken(foe())
    assert game.then(fire("Foe", "Rifles", reaction="down"), 0).battle["Rifles"].order is None
    charged = game.then(order("assault", "Foe", target="Rifles", defensive_fire=True), 1, 0, 1)
    assert dice(charged, "Blows by Rifles") == 10


def test_a_unit_that_is_not_shaken_keeps_orders_and_reacts_by_the_book():
    game = scene([squad(), foe(order="run")], RULE)
    assert game.then(fire(reaction="down"), 0).battle["Foe"].order == "run"
    assert game.then(END_TURN | {"keep_orders": ["Foe"]}).battle["Foe"].order is None
    assert "Shaken" not in [badge.text for badge in card(game, "Foe").badges]


def test_an_officer_may_snap_it_to_rally():
    game = drawn(started([officer(), squad(shaken=True), foe()], RULE))
    game = game.then(order("run", "Officer", snap_to_action=["Rifles"])).then(order("rally"), 5)
    assert not SHAKEN.of(game.battle["Rifles"])


def test_shaken_again_it_retreats_again_and_one_rally_still_clears_it():
    game = broken(shaken=True)
    assert (game.battle["Foe"].pins, "fell back" in game.log) == (2, True)
    assert not SHAKEN.of(game.then(END_TURN).then(order("rally", "Foe"), 5).battle["Foe"])


def test_the_marker_can_be_corrected_by_hand():
    game = scene([squad(), foe()], ["shaken-morale"])
    dials = {dial.field.name: dial for dial in GAME.dials(game.table, game.battle, "Foe")}
    assert SHAKEN.of(dials["shaken"].set(game.table, game.battle, True)["Foe"])
