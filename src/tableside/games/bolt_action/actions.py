"""The six orders, as players give them."""

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.games.bolt_action.activation import activate
from tableside.games.bolt_action.aiming import SHELL, Shot, choose_shots, declare
from tableside.games.bolt_action.armament import carried
from tableside.games.bolt_action.bag import all_ordered
from tableside.games.bolt_action.battle import Battle, Order, Place
from tableside.games.bolt_action.leaders import TESTS
from tableside.games.bolt_action.markers import members, relocate, set_order, set_place
from tableside.games.bolt_action.morale import Purpose
from tableside.games.bolt_action.orders import check_order
from tableside.games.bolt_action.shooting import Volleys, shoot


class Given(Value):
    unit: UnitId


class Aimed(Given):
    """An order with shooting: everything at one `target`, or a list of `shots`."""

    target: UnitId | None = None
    shots: tuple[Shot, ...] = ()


class Sprung(Aimed):
    at_turn_end: bool = False


@action
def fire(table: Table, battle: Battle, given: Aimed) -> Battle:
    """Stand and shoot."""
    if not (given.target or given.shots):
        raise Refused(f"{given.unit} needs something to fire at. Add `target`.")
    return _move_and_shoot(table, battle, given, Order.FIRE)


@action
def advance(table: Table, battle: Battle, given: Aimed) -> Battle:
    """Move, then shoot."""
    return _move_and_shoot(table, battle, given, Order.ADVANCE)


@action
def run(table: Table, battle: Battle, given: Aimed) -> Battle:
    """Move at double speed, with no shooting."""
    return _move_and_shoot(table, battle, given, Order.RUN)


@action
def ambush(table: Table, battle: Battle, given: Given) -> Battle:
    """Wait, to shoot at an enemy as it moves. A gun declares its shell now."""
    check_order(table, battle, given.unit, Order.AMBUSH)
    shells = {
        member.name: table.choose(SHELL, member.side, member.name)
        for member in members(table, battle, given.unit)
        if any(arm.weapon.has_two_shells for arm in carried(table, member))
    }
    activation = activate(table, battle, given.unit, Order.AMBUSH)
    battle = activation.battle
    for name, shell in shells.items() if activation.obeyed else ():
        battle = battle.change(name, loaded=shell)
    return battle


@action
def rally(table: Table, battle: Battle, given: Given) -> Battle:
    """Neither move nor shoot, but shed pins."""
    check_order(table, battle, given.unit, Order.RALLY)
    return activate(table, battle, given.unit, Order.RALLY, Purpose.RALLY).battle


@action
def down(table: Table, battle: Battle, given: Given) -> Battle:
    """Neither move nor shoot, but take cover. It never needs a test."""
    check_order(table, battle, given.unit, Order.DOWN)
    return activate(table, battle, given.unit, Order.DOWN).battle


@action
def spring_ambush(table: Table, battle: Battle, given: Sprung) -> Battle:
    """Interrupt an enemy's move to shoot; or roll for a shot as the turn ends."""
    unit = given.unit
    if battle[unit].order is not Order.AMBUSH:
        raise Refused(f"{unit} is not in Ambush.")
    if not (given.target or given.shots):
        raise Refused(f"{unit} needs something to fire at. Add `target`.")
    if given.at_turn_end and battle.scenario and not all_ordered(battle):
        raise Refused(f"{unit} must wait until every die has been given.")
    volleys = declared(table, battle, given, Order.AMBUSH)
    battle = set_order(table, battle, unit, Order.FIRE)
    if given.at_turn_end and not table.passes(TESTS(table, "last-ambush"), f"Last shot for {unit}"):
        return battle
    table.note(f"{unit} opens fire from Ambush.")
    return shoot(table, battle, volleys)


@query
def declared(table: Table, battle: Battle, given: Aimed, order: Order) -> Volleys:
    """All targets are named, and measured to, before any dice are rolled."""
    shots = given.shots
    if given.target and not shots:
        shots = choose_shots(table, battle, given.unit, order, given.target)
    return declare(table, battle, given.unit, order, shots)


def _move_and_shoot(table: Table, battle: Battle, given: Aimed, order: Order) -> Battle:
    check_order(table, battle, given.unit, order)
    volleys = declared(table, battle, given, order)
    activation = activate(table, battle, given.unit, order)
    if not activation.obeyed:
        return activation.battle
    battle = (
        activation.battle if order is Order.FIRE else move(table, activation.battle, given.unit)
    )
    return shoot(table, battle, volleys) if volleys else battle


@query
def move(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """Moving brings a unit onto the table, or out of its transport."""
    for member in members(table, battle, unit):
        name = member.name
        if member.aboard and member.place is Place.TABLE:
            table.note(f"{name} gets out of {member.aboard}.")
            battle = battle.change(name, aboard=None)
        elif member.place is not Place.TABLE and not member.aboard:
            table.note(f"{name} arrives on the table.")
            battle = set_place(table, battle, name, Place.TABLE)
        if not member.immobilised:
            battle = relocate(table, battle, name)
    return battle
