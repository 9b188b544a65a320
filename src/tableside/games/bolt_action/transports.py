"""Transports and tows."""

from tableside.engine import Fact, Refused, Table, UnitId, Value, action, query
from tableside.games.bolt_action.activation import activate
from tableside.games.bolt_action.armament import can_move
from tableside.games.bolt_action.battle import MOVING, Battle, Order, Unit
from tableside.games.bolt_action.losses import destroy
from tableside.games.bolt_action.manoeuvres import path_to_contact
from tableside.games.bolt_action.markers import members, relocate
from tableside.games.bolt_action.orders import allowed_orders, cannot_be_ordered

STRANDED: Fact[tuple[str, ...]] = Fact(
    "stranded",
    "Empty transports nearer an enemy than a friend",
    tuple[UnitId, ...],
    (),
    many=True,
)


class Boarding(Value):
    """The parameters of boarding a transport."""

    unit: UnitId
    transport: UnitId


@query
def has_room(table: Table, battle: Battle, transport: UnitId, unit: UnitId) -> bool:
    """A gun needs a free tow; its crew rides with it. Infantry needs a seat for each man, but for
    one unit of tank riders on a tank."""
    carrier, rider, aboard = battle[transport].card, battle[unit], battle.passengers(transport)
    is_available = battle[transport].alive and battle[transport].side == rider.side
    if rider.is_vehicle or rider.is_mounted or not is_available:
        return False
    if rider.is_artillery:
        return carrier.tow and not any(other.is_artillery for other in aboard)
    if rider.has("tank-riders") and battle[transport].is_armoured and not carrier.transport:
        return not (any(other.is_infantry for other in aboard) or battle[transport].has("recce"))
    return has_seats(table, battle, transport, unit)


@query
def has_seats(table: Table, battle: Battle, transport: UnitId, unit: UnitId) -> bool:
    """Whether a vehicle has a free seat for each man of a friendly infantry unit."""
    seated = sum(other.models for other in battle.passengers(transport) if other.is_infantry)
    return seated + battle[unit].models <= battle[transport].card.transport


def no_room(battle: Battle, transport: UnitId, unit: UnitId) -> str:
    """The reason to give when a transport cannot take a unit."""
    if battle[unit].is_mounted:
        return f"{unit} cannot ride in {transport} while mounted."
    return f"There is no room in {transport} for {unit}."


@query
def cannot_board(table: Table, battle: Battle, unit: UnitId, transport: UnitId) -> str | None:
    """A unit Runs to board a transport that has room and has not moved this turn. Cavalry and
    motorcycles must dismount first."""
    if not (battle[unit].on_table and battle[transport].on_table):
        return f"{unit} and {transport} must both be on the table."
    if not has_room(table, battle, transport, unit):
        return no_room(battle, transport, unit)
    if battle[transport].order in MOVING:
        return f"{unit} cannot board {transport}, which moved this turn."
    if battle.ground and not path_to_contact(table, battle, battle[unit], battle[transport]):
        return f"{unit} cannot reach {transport} at a Run."
    # A gun too heavy to Run may still be hitched, so the order that it could turn on stands in.
    order = Order.RUN if can_move(table, battle[unit]) else Order.ADVANCE
    return table.quietly(allowed_orders, battle, unit).barred.get(order)


@action
def board(table: Table, battle: Battle, boarding: Boarding) -> Battle:
    """Run to a transport and get in. It cannot move for the rest of the turn."""
    unit, transport = boarding.unit, boarding.transport
    if reason := cannot_be_ordered(battle, unit) or cannot_board(table, battle, unit, transport):
        raise Refused(reason)
    activation = activate(table, battle, unit, Order.RUN)
    battle = activation.battle
    if not (activation.obeyed and battle[unit].on_table):
        return battle
    if not (battle[transport].on_table and has_room(table, battle, transport, unit)):
        table.note(f"{unit} could no longer board {transport}.")
        return battle
    table.note(f"{unit} boarded {transport}.")
    battle = battle.change(unit, aboard=transport).change(transport, boarded=True)
    for member in members(table, battle, unit):
        battle = relocate(table, battle, member.name, surely=member.name == unit)
    return battle


def lose_stranded_transports(table: Table, battle: Battle) -> Battle:
    """Abandon each empty transport that is nearer an enemy than a friend."""
    empty = [unit for unit in battle.living() if _is_empty_transport(battle, unit)]
    verdicts = {unit.name: _stranded(battle, unit) for unit in empty}
    lost = tuple(name for name, stranded in verdicts.items() if stranded)
    options, known = {name: name for name in verdicts}, None if None in verdicts.values() else lost
    for name in table.measure(STRANDED, *verdicts, options=options, default=lost, known=known):
        battle = abandon_transport(table, battle, name)
    return battle


@query
def abandon_transport(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """An empty transport that ends a turn nearer an enemy than a friend is lost."""
    return destroy(table, battle, unit, "lost: left empty near the enemy")


def _is_empty_transport(battle: Battle, unit: Unit) -> bool:
    carries = unit.is_vehicle and (unit.card.transport or unit.card.tow) and not unit.card.role
    return bool(carries) and unit.on_table and not battle.passengers(unit.name)


def _stranded(battle: Battle, unit: Unit) -> bool | None:
    friends = [each for each in battle.friends(unit.name) if not _is_empty_transport(battle, each)]
    to_enemies = [battle.distance(unit.name, enemy.name) for enemy in battle.enemies(unit.name)]
    to_friends = [battle.distance(unit.name, friend.name) for friend in friends]
    if None in to_enemies or None in to_friends or not to_enemies:
        return None
    return min(d or 0 for d in to_enemies) < min((d or 0 for d in to_friends), default=float("inf"))
