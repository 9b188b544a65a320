"""An order given, its die spent and its move made all stand when something interrupts them."""

import pytest

from tests.games.bolt_action.troops import foe, officer, squad, tank, team, truck

UNITS = [squad(), squad("Reserve"), foe(), foe("Watch")]
TAKE_THE_FIRE, FAIL = "none", 11


def watched(match, units=UNITS, rules=(), **scenario):
    table = match(units, rules, **scenario)
    table.give("Ambush", "Watch")
    return table


def spring(table, *answers, target="Rifles"):
    """The answers must finish the ambush, so the mover cannot have been offered a reaction."""
    stamp = table.tap("Spring the ambush", "Watch", *answers, target=target)
    assert stamp not in [each.seed for each in table.position.pending.values()]


def test_the_mover_takes_the_pin_and_shoots_with_the_men_it_has_left(match):
    table = watched(match)
    move = table.give("Advance and shoot", "Rifles", target="Foe")
    spring(table, 4, 3)
    table.answer(move, TAKE_THE_FIRE)
    assert table.asks(move).hint == "7 × D6, needing 6+"  # moved, and pinned
    table.answer(move, 0)
    rifles = table.battle["Rifles"]
    assert (rifles.order, rifles.pins, rifles.models) == ("advance", 1, 7)
    assert (table.battle.hand, table.bag, table.position.pending) == ((), "Blue 1 · Red 1", {})


def test_the_die_of_a_mover_that_is_wiped_out_stays_spent(match):
    table = watched(match)
    table.give("Advance and shoot", "Rifles", target="Foe")
    spring(table, 10, 10)
    assert (table.battle.hand, table.bag, table.position.pending) == ((), "Blue 1 · Red 1", {})
    assert table.battle["Foe"].pins == 0


def test_an_order_test_still_to_be_entered_keeps_its_number(match):
    table = watched(match)
    table.correct("Rifles", pins=1)
    move = table.give("Run", "Rifles")
    spring(table, 1, 0)
    table.answer(move, 8)
    assert (table.battle["Rifles"].order, table.battle["Rifles"].pins) == ("run", 1)


def test_a_reaction_that_has_been_declared_stands_too(match):
    table = watched(match)
    move = table.give("Advance and shoot", "Rifles", "down", target="Foe")
    assert table.battle["Foe"].order == "down"
    spring(table, 2, 2)
    assert table.asks(move).hint == "8 × D6, needing 6+"


def test_the_last_die_of_a_turn_can_be_ambushed_with_no_roll(match):
    table = watched(match, [squad(), foe("Watch")])
    table.give("Advance and shoot", "Rifles", target="Watch")
    spring(table, 1, 0)
    assert table.battle["Rifles"].pins == 1


def test_a_unit_arriving_from_reserve_is_on_the_table_to_be_shot_at(match):
    table = watched(match)
    table.correct("Rifles", place="first-wave")
    table.give("Advance and shoot", "Rifles", target="Foe")
    spring(table, 1, 1)
    assert table.battle["Rifles"].models == 9


def test_a_charge_goes_in_with_the_survivors(match):
    table = watched(match)
    charge = table.give("Assault", "Rifles", target="Foe")
    spring(table, 4, 4)
    table.answer(charge, False)
    assert table.asks(charge).hint == "6 × D6, needing 4+"


def test_a_mover_that_is_shaken_goes_down_and_does_not_shoot(match):
    table = watched(match, rules=["shaken-morale"])
    table.give("Advance and shoot", "Rifles", target="Foe")
    spring(table, 5, 5, FAIL)
    assert (table.battle["Rifles"].order, table.position.pending) == ("down", {})
    assert not table.battle["Rifles"].fired_this_turn


def test_the_survivor_of_a_core_still_shoots(match):
    core = [tank("Lead", "Blue", role="command"), tank("Wing", "Blue", role="mandatory")]
    units = [*(each | {"platoon": "Troop"} for each in core), foe(), foe("Watch")]
    table = match(units, ["armoured-platoons"])
    move = table.give("Advance and shoot", "Lead", target="Foe")
    table.correct("Lead", models=0)
    table.answer(move, TAKE_THE_FIRE)
    assert table.asks(move).label == "Wing, Medium AT gun, to hit Foe"


@pytest.mark.parametrize(("dice_at_once", "blocked"), [(1, True), (2, False)])
def test_only_teams_draw_the_next_die_while_a_shot_is_open(match, dice_at_once, blocked):
    table = match(UNITS, dice_at_once=dice_at_once)
    table.give("Fire", "Rifles", target="Foe")
    draws = [each for each in table.position.offers(table.host, None) if each.do == "draw"]
    assert {bool(each.blocked) for each in draws} == {blocked}


def test_a_target_that_is_gone_is_not_shot_at(match):
    table = match(UNITS)
    table.give("Fire", "Rifles", target="Foe")
    table.correct("Foe", models=0)
    assert (table.battle["Rifles"].order, table.position.pending) == ("fire", {})


@pytest.mark.parametrize(
    ("unit", "label", "fields"),
    [
        (team("Rifles", "medium-mortar"), "Lay smoke", {}),
        (squad(traits=["artillery-observer"]), "Call a barrage", {}),
        (squad(), "Board", {"transport": "Truck"}),
        (squad(traits=["cavalry"]), "Dismount", {}),
        (officer("Rifles"), "Rally", {}),
    ],
)
def test_any_order_ends_with_its_die_spent_if_its_unit_falls(match, unit, label, fields):
    table = match([unit, truck(side="Blue", transport=10), foe()])
    table.correct("Rifles", pins=1)
    table.give(label, "Rifles", **fields)
    table.correct("Rifles", models=0)
    battle = table.battle
    assert (battle.hand, battle.smoke, battle.strikes, table.position.pending) == ((), (), (), {})


@pytest.mark.parametrize("lost", ["Rifles", "Foe"])
@pytest.mark.parametrize(("label", "what"), [("Advance and shoot", "shot"), ("Assault", "assault")])
def test_the_log_says_why_an_open_attack_came_to_nothing(match, lost, label, what):
    table = match(UNITS)
    table.give(label, "Rifles", target="Foe")
    table.correct(lost, models=0)
    assert f"No {what}: {lost} was destroyed." in table.said()


@pytest.mark.parametrize("answers", [(), ("down",)])
def test_an_order_taken_back_by_hand_ends_its_open_shot(match, answers):
    table = match(UNITS)
    table.give("Advance and shoot", "Rifles", *answers, target="Foe")
    table.correct("Rifles", order="none")
    assert table.position.pending == {}
    assert "No shot: Rifles no longer had an order." in table.said()
