"""Giving an order: the die, the order test, and what comes of failing it."""

from typing import Literal

from tableside.engine import YES_NO, Choice, Fact, RollChart, Table, UnitId, Value, query, rule
from tableside.games.bolt_action.aiming import Shot, lay, shooters, still_ordered
from tableside.games.bolt_action.armament import can_move
from tableside.games.bolt_action.bag import commit, take_die
from tableside.games.bolt_action.banzai import call_banzai, start_charge
from tableside.games.bolt_action.battle import IN_RESERVE, MOVING, Battle, Order
from tableside.games.bolt_action.charts import chart_file
from tableside.games.bolt_action.leaders import TESTS, choose_snap, snap_to_action
from tableside.games.bolt_action.losses import go_down
from tableside.games.bolt_action.markers import (
    acts_together,
    carrying_out,
    give_ground,
    members,
    set_order,
    set_pins,
)
from tableside.games.bolt_action.morale import Purpose, Test, morale_needed, roll_order_test
from tableside.games.bolt_action.shooting import shoot
from tableside.games.bolt_action.sighting import has_sight
from tableside.games.bolt_action.views.text import counted, listed
from tableside.games.bolt_action.volleys import Volley

FUBAR: RollChart[str] = RollChart(chart_file("morale"), "fubar", Literal["friendly-fire", "panic"])

NOBODY = "nobody"

FRIEND_HIT = Choice("friendly_fire_at", "Friendly fire by {last}", str, NOBODY, ahead=False)
ENEMY_IN_SIGHT = Fact("enemy_in_sight", "Can {last} see an enemy?", bool, True, YES_NO, ahead=False)


class Activation(Value):
    """The battle once a unit has its die, and whether it will carry out its order."""

    battle: Battle
    obeyed: bool


@rule
def activate(
    table: Table, battle: Battle, unit: UnitId, order: Order, purpose: Purpose = Purpose.ORDER
) -> Activation:
    """Give a unit its die. If it obeys any order but Down, its leader may snap others to action."""
    banzai = call_banzai(table, battle, unit) if order is Order.RUN else None
    leader, snapped = banzai or (
        (unit, ()) if order is Order.DOWN else choose_snap(table, battle, unit)
    )
    group, needed = acts_together(table, battle, unit), None
    table.note(f"{listed(group)}: {order.label}.")
    testing = must_test(table, battle, unit, order, purpose) and not battle[unit].banzai
    if not battle[unit].banzai:
        battle = await_order(table, battle, group[0], order)
    if testing and battle[group[0]].alive:
        needed = morale_needed(table, battle.change(group[0], testing_for=order), group[0], purpose)
    battle = set_order(table, take_die(battle, unit), unit, order)
    if needed:
        battle = commit(table, battle)
        if not (left := _holding(table, battle, unit, order)):
            return Activation(battle, obeyed=False)
        unit = unit if unit in left else left[0]
        test = roll_order_test(table, f"Order test for {group[0]}", needed)
        if not test.passed and retakes_test(table, battle, unit):
            battle = retake_test(table, battle, unit)
            if not _holding(table, battle, unit, order):
                return Activation(battle, obeyed=False)
            test = roll_order_test(table, f"Second order test for {group[0]}", needed)
        if test.passed:
            battle = pass_order_test(table, battle, unit, order, test)
        else:
            table.note(f"{group[0]} failed the order test.")
            battle = disobey(table, battle, unit, order, test)
            if not (undeterred := [name for name in group if battle[name].presses_on]):
                return Activation(battle, obeyed=False)
            for name in undeterred:
                battle = battle.change(name, presses_on=False)
    battle = obey(table, commit(table, battle), unit, order)
    if snapped and battle[leader].order is order:
        battle = (start_charge if banzai else snap_to_action)(table, battle, leader, snapped)
    battle = commit(table, battle)
    return Activation(battle, obeyed=bool(_holding(table, battle, unit, order)))


def _holding(table: Table, battle: Battle, unit: UnitId, order: Order) -> list[UnitId]:
    """Those on the die that still hold the order. If none does, the log says so."""
    if not (left := carrying_out(table, battle, unit, order)):
        table.note(f"{unit} could no longer carry out the order.")
    return left


@rule
def await_order(table: Table, battle: Battle, unit: UnitId, order: Order) -> Battle:
    """A unit is about to be given an order. Whether it must test has been settled already."""
    return battle


@query
def retakes_test(table: Table, battle: Battle, unit: UnitId) -> bool:
    """Whether a unit that has failed an order test must take it once more."""
    return False


@query
def retake_test(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """A unit is about to take a failed order test once more."""
    return battle


@query
def obey(table: Table, battle: Battle, unit: UnitId, order: Order) -> Battle:
    """A unit that passes its order test, or needs none, is about to carry out its order."""
    return battle


@rule
def disobey(table: Table, battle: Battle, unit: UnitId, order: Order, test: Test) -> Battle:
    """A unit that fails its order test does not carry out its order."""
    return fail_order_test(table, set_order(table, battle, unit, None), unit, test)


@query
def must_test(table: Table, battle: Battle, unit: UnitId, order: Order, purpose: Purpose) -> bool:
    """A pinned unit must pass an order test for any order but Down."""
    return order is not Order.DOWN and any(
        member.pins
        or member.has("shirkers")
        or purpose is Purpose.TANK_ASSAULT
        or (order is Order.ADVANCE and member.has("one-man-turret"))
        or (order in MOVING and member.place in IN_RESERVE)
        for member in members(table, battle, unit)
    )


@query
def pass_order_test(table: Table, battle: Battle, unit: UnitId, order: Order, test: Test) -> Battle:
    """The unit obeys, and sheds {tests.pins-shed:pin/pins}: more on a natural 2, and all of them
    on a Rally."""
    pins = battle[unit].pins
    if pins and order is not Order.RALLY:
        pins = min(pins, TESTS(table, "double-one" if test is Test.DOUBLE_ONE else "pins-shed"))
    return shed_pins(table, battle, unit, pins)


@query
def shed_pins(table: Table, battle: Battle, unit: UnitId, pins: int) -> Battle:
    """Remove up to so many of a unit's pins, and log it."""
    pins = min(pins, battle[unit].pins)
    if pins:
        table.note(f"{unit} shed {counted(pins, 'pin')}.")
    return set_pins(table, battle, unit, battle[unit].pins - pins)


@rule
def fail_order_test(table: Table, battle: Battle, unit: UnitId, test: Test) -> Battle:
    """The unit goes Down, a vehicle backing away from enemies ahead. A natural 12 is FUBAR."""
    present = [member for member in members(table, battle, unit) if member.on_table]
    if present and test is Test.DOUBLE_SIX:
        if FUBAR.roll(table, f"FUBAR for {unit}") == "panic":
            return panic(table, battle, unit)
        return table.aside(friendly_fire, battle, unit)
    for member in present:
        if member.is_vehicle and not member.immobilised:
            table.note(f"Reverse {member.name} if an enemy is in the front arc.")
            battle = give_ground(table, battle, member.name)
    return go_down(table, battle, unit)


@rule
def panic(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """Men Run from the nearest enemy in sight, or else go Down. Vehicles reverse and go Down."""
    vehicles = battle[unit].is_vehicle
    mobile = [m.name for m in members(table, battle, unit) if m.on_table and can_move(table, m)]
    seen = (has_sight(table, battle, unit, enemy.name) for enemy in battle.enemies(unit))
    known = any(seen) if battle.ground else None
    if not (mobile and (vehicles or table.measure(ENEMY_IN_SIGHT, unit, known=known))):
        return go_down(table, battle, unit)
    for name in mobile:
        flight = "reverse" if vehicles else "Run straight away from the nearest enemy in sight"
        table.note(f"{name} panicked, and must {flight}.")
        battle = give_ground(table, battle, name, surely=True)
    return go_down(table, battle, unit) if vehicles else set_order(table, battle, unit, Order.RUN)


@rule
def friendly_fire(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """The opponent aims it at a friend that has an enemy within {tests.friendly-fire}″. With none,
    it goes Down."""
    volleys: list[Volley] = []
    for name in shooters(table, battle, unit, Order.FIRE):
        friend = _mistaken_for_the_enemy(table, battle, name)
        if friend != NOBODY:
            table.note(f"Friendly fire: {name} shot at {friend}.")
            volleys += lay(table, battle, name, Order.FIRE, (Shot(friend, name),))
    if not volleys:
        return go_down(table, battle, unit)
    battle = commit(table, set_order(table, battle, unit, Order.FIRE))
    return shoot(table, battle, still_ordered(table, battle, tuple(volleys)))


def _mistaken_for_the_enemy(table: Table, battle: Battle, unit: UnitId) -> str:
    reach = TESTS(table, "friendly-fire")
    enemies = [enemy.name for enemy in battle.enemies(unit)]
    group = acts_together(table, battle, unit)
    exposed = {
        friend.name: battle.within(reach, friend.name, enemies)
        for friend in battle.friends(unit)
        if friend.name not in group
        if not battle.ground or has_sight(table, battle, unit, friend.name)
    }
    certain = [name for name, near in exposed.items() if near and battle[unit].at]
    return table.choose(
        FRIEND_HIT,
        battle.opponent(battle[unit].side),
        unit,
        options={NOBODY: "None has", **{n: n for n, near in exposed.items() if near is not False}},
        default=certain[0] if certain else NOBODY,
        wording=f"Friendly fire! Aim {unit} at a friend that has an enemy within {reach}″",
    )
