"""Corrections by hand keep the game legal, and the result follows them."""

from tableside.engine import FrozenMap, Result
from tests.games.bolt_action.troops import foe, squad, tank, truck

PAIRS = [squad(), squad("Second"), foe(), foe("Other")]


def play_out(table):
    for unit in table.battle.living():
        table.correct(unit.name, order="run")
    table.tap("End turn 1")


def test_an_order_set_by_hand_uses_the_drawn_die(match):
    table = match(PAIRS)
    table.tap("We drew Blue")
    table.correct("Rifles", order="fire")
    assert (table.battle.hand, table.bag) == ((), "Blue 1 · Red 2")


def test_turning_a_die_uses_no_other_and_taking_it_off_returns_it_to_the_bag(match):
    table = match(PAIRS)
    table.give("Run", "Rifles")
    table.tap("We drew Blue")
    table.correct("Rifles", order="down")
    assert table.battle.hand == ("Blue",)
    table.correct("Rifles", order="none")
    assert table.bag == "Blue 1 · Red 2"


def test_a_wiped_out_unit_comes_back_as_it_was(match):
    table = match([squad(weapons={"rifle": 10, "panzerfaust": 2}), *PAIRS[1:]])
    table.correct("Rifles", order="advance", pins=2, leader_lost=True, weapon_panzerfaust=1)
    table.give("Fire", "Foe", 10, 10, target="Rifles")
    table.restart()
    table.correct("Rifles", models=1)
    rifles = table.battle["Rifles"]
    assert (rifles.order, rifles.pins, rifles.leader_lost) == ("advance", 3, True)
    assert rifles.spent == {"panzerfaust": 1}
    table.database.close()


def test_in_a_later_turn_it_comes_back_with_its_pins_and_a_die_in_the_bag(match):
    table = match(PAIRS)
    table.correct("Rifles", order="fire", pins=2)
    table.correct("Rifles", models=0)
    play_out(table)
    table.correct("Rifles", models=4)
    assert (table.battle["Rifles"].pins, table.bag) == (2, "Blue 2 · Red 2")


def test_a_passenger_comes_back_aboard_unless_its_transport_is_gone(match):
    table = match([*PAIRS, truck(side="Blue", transport=10)])
    table.correct("Rifles", aboard="Truck")
    table.correct("Rifles", models=0)
    table.correct("Rifles", models=5)
    assert table.battle["Rifles"].aboard == "Truck"
    table.correct("Rifles", models=0)
    table.correct("Truck", models=0)
    table.correct("Rifles", models=5)
    assert table.battle["Rifles"].on_table


def test_a_core_vehicle_comes_back_to_its_partners_order_and_pins(match):
    core = [tank("Lead", "Blue", role="command"), tank("Wing", "Blue", role="mandatory")]
    table = match([*(each | {"platoon": "Troop"} for each in core), foe()], ["armoured-platoons"])
    table.correct("Wing", pins=3)
    table.correct("Wing", models=0)
    table.correct("Lead", pins=1, order="run")
    table.correct("Wing", models=1)
    assert (table.battle["Wing"].order, table.battle["Wing"].pins) == ("run", 1)


def test_the_result_follows_the_last_unit_both_ways(match):
    table = match([squad(), foe()])
    table.correct("Foe", models=0)
    assert table.battle.result == Result("Blue", "Blue won: no enemy is left.")
    table.correct("Rifles", models=0)
    assert table.battle.result == Result(None, "A draw: nobody is left.")
    table.correct("Foe", models=1)
    assert table.battle.result == Result("Red", "Red won: no enemy is left.")
    table.correct("Rifles", models=1)
    assert table.battle.result is None
    table.give("Run", "Foe")


def test_the_final_score_is_counted_again(match):
    table = match([*PAIRS, foe("Third")], turns=1, extra_turn=False)
    table.correct("Foe", models=0)
    play_out(table)
    assert table.battle.result.reason == (
        "A draw: Blue led 1 to 0 in units destroyed, but a win takes a lead of 2."
    )
    table.correct("Other", models=0)
    assert table.battle.result == Result(
        "Blue", "Blue won: 2 to 0 in units destroyed.", FrozenMap(Blue=2, Red=0)
    )


def test_a_concession_stands_until_it_is_withdrawn(match):
    table = match([squad(), foe()])
    table.tap("Blue concedes")
    table.correct("Foe", models=0)
    table.correct("Foe", models=3)
    assert table.battle.result == Result("Red", "Red won: Blue conceded.")
    table.correct(over=False)
    assert table.battle.result is None


def test_the_turn_is_never_past_the_last(match):
    table = match(PAIRS)
    table.correct(turn=9)
    assert table.position.board(table.host).stage == "Turn 9 of 9"
