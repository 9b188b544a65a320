"""The six orders, as players give them."""

from tableside.engine import Refused, Table, UnitId, Value, action, query
from tableside.games.bolt_action.activation import activate
from tableside.games.bolt_action.aiming import SHELL, Shot, choose_shots, declare, still_ordered
from tableside.games.bolt_action.ambushes import draw_ambushes
from tableside.games.bolt_action.armament import carried, movement, on_foot
from tableside.games.bolt_action.bag import all_given, commit
from tableside.games.bolt_action.battle import Battle, Order, Place
from tableside.games.bolt_action.hiding import find_hidden
from tableside.games.bolt_action.leaders import TESTS
from tableside.games.bolt_action.manoeuvres import Paths, path_beside, path_of, reach_of
from tableside.games.bolt_action.markers import members, relocate, set_order, set_place
from tableside.games.bolt_action.morale import Purpose
from tableside.games.bolt_action.orders import check_order, flank_reach
from tableside.games.bolt_action.shooting import Volleys, shoot
from tableside.geometry.plane import Point, length
from tableside.geometry.reach import Reach
from tableside.open_table.rules import Bearing


class Given(Value):
    """The parameters of an order that names only its unit."""

    unit: UnitId


class Aimed(Given):
    """An order with shooting: everything at one `target`, or a list of `shots`.

    On a map, a move goes `to` a point, and `faces` a bearing or else the nearest enemy.
    """

    target: UnitId | None = None
    shots: tuple[Shot, ...] = ()
    to: Point | None = None
    faces: Bearing = None


class Sprung(Aimed):
    """The parameters of fire from Ambush."""

    at_turn_end: bool = False


@action
def fire(table: Table, battle: Battle, given: Aimed) -> Battle:
    """Stand and shoot."""
    if not (given.target or given.shots):
        raise Refused(f"There is nothing for {given.unit} to fire at. Add `target`.")
    return _move_and_shoot(table, battle, given, Order.FIRE)


@action
def advance(table: Table, battle: Battle, given: Aimed) -> Battle:
    """Move, then shoot."""
    return _move_and_shoot(table, battle, given, Order.ADVANCE)


@action
def dismount(table: Table, battle: Battle, given: Aimed) -> Battle:
    """Cavalry or motorcycles may dismount for good on an Advance, and shoot as infantry."""
    if not battle[given.unit].is_mounted:
        raise Refused(f"{given.unit} cannot dismount: only mounted cavalry and motorcycles can.")
    return _move_and_shoot(table, battle, given, Order.ADVANCE, dismounting=True)


@action
def run(table: Table, battle: Battle, given: Aimed) -> Battle:
    """Move at the Run rate, with no shooting."""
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
    for name, shell in shells.items():
        if battle[name].order is Order.AMBUSH:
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
    """Interrupt an enemy's move to shoot; or shoot on a {tests.last-ambush}+ as the turn ends."""
    unit = given.unit
    if battle[unit].order is not Order.AMBUSH:
        raise Refused(f"{unit}: not in Ambush.")
    if not (given.target or given.shots):
        raise Refused(f"There is nothing for {unit} to fire at. Add `target`.")
    if given.at_turn_end and battle.scenario and not all_given(table, battle):
        raise Refused(f"{unit} must wait until every die has been given.")
    volleys = declared(table, battle, given, Order.AMBUSH)
    battle = commit(table, set_order(table, battle, unit, Order.FIRE))
    if given.at_turn_end and not table.passes(TESTS(table, "last-ambush"), f"Last shot for {unit}"):
        return battle
    table.note(f"{unit} opened fire from Ambush.")
    return shoot(table, battle, still_ordered(table, battle, volleys))


@query
def declared(table: Table, battle: Battle, given: Aimed, order: Order) -> Volleys:
    """All targets are named, and measured to, before any dice are rolled."""
    shots = given.shots
    if given.target and not shots:
        shots = choose_shots(table, battle, given.unit, order, given.target)
    return declare(table, battle, given.unit, order, shots)


def _move_and_shoot(
    table: Table, battle: Battle, given: Aimed, order: Order, dismounting: bool = False
) -> Battle:
    unit = given.unit
    check_order(table, battle, unit, order)
    as_it_will_fire = battle.put(on_foot(battle[unit])) if dismounting else battle
    paths: Paths = {}
    if battle.ground and order is not Order.FIRE:
        paths, as_it_will_fire = planned(table, as_it_will_fire, given, order)
    volleys = declared(table, as_it_will_fire, given, order)
    activation = activate(table, battle, unit, order)
    battle = activation.battle
    if not activation.obeyed:
        return battle
    if dismounting and battle[unit].alive:
        table.note(f"{unit} dismounted.")
        battle = battle.put(on_foot(battle[unit]))
    if order is not Order.FIRE:
        battle = move_along(table, battle, unit, paths, given.faces)
    return shoot(table, battle, still_ordered(table, battle, volleys)) if volleys else battle


def reach_on_order(table: Table, battle: Battle, unit: UnitId, order: Order) -> Reach:
    """Where on the map an order could take a unit."""
    outflanks = battle[unit].place is Place.OUTFLANKING
    flank = flank_reach(table, battle, unit) if outflanks else 0
    return reach_of(table, battle, battle[unit], order, flank or 0)


def planned(table: Table, battle: Battle, given: Aimed, order: Order) -> tuple[Paths, Battle]:
    """The paths of all on a unit's die, which keep their places beside it, and where they end."""
    leader = battle[given.unit]
    reach = reach_on_order(table, battle, leader.name, order)
    paths = {leader.name: path_of(table, battle, leader, reach, given.to)}
    x, y = end = paths[leader.name][-1]
    after = battle.change(leader.name, at=end)
    for other in members(table, battle, leader.name):
        if other is not leader and not other.aboard:
            wanted = end
            if leader.on_table and other.on_table and leader.at and other.at:
                wanted = x + other.at[0] - leader.at[0], y + other.at[1] - leader.at[1]
            reach = reach_on_order(table, battle, other.name, order)
            crowded = after.change(leader.name, place=Place.TABLE, aboard=None)
            if path := path_beside(crowded, other, reach, wanted):
                paths[other.name], after = path, after.change(other.name, at=path[-1])
    return paths, after


def move_along(
    table: Table, battle: Battle, unit: UnitId, paths: Paths, faces: int | None = None
) -> Battle:
    """Make the move that was ordered, and let it stand. On a map, it may draw fire from Ambush."""
    for name, path in paths.items():
        if not battle[name].immobilised:
            table.note("{} moved {:.0f}″.", name, length(path))
            battle = battle.change(name, bound_for=path[-1])
    battle = move(table, battle, unit)
    if faces is not None and paths and not battle[unit].immobilised:
        battle = battle.change(unit, faces=faces)
    return commit(table, draw_ambushes(table, battle, paths, _spring))


def _spring(table: Table, battle: Battle, unit: UnitId, mover: UnitId) -> Battle:
    try:
        return spring_ambush(table, battle, Sprung(unit, shots=(Shot(mover, unit),)))
    except Refused as refusal:
        table.note(f"No shot: {refusal}")
        return battle


@query
def move(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """Moving brings a unit onto the table, or out of its transport."""
    for member in members(table, battle, unit):
        battle = make_move(table, battle, member.name)
    return battle


@query
def make_move(table: Table, battle: Battle, unit: UnitId) -> Battle:
    """One of the units on a die makes the move that was ordered."""
    mover = battle[unit]
    if not mover.alive:
        return battle
    if mover.aboard and mover.place is Place.TABLE:
        table.note(f"{unit} got out of {mover.aboard}.")
        battle = battle.change(unit, aboard=None)
    elif mover.place is not Place.TABLE and not mover.aboard:
        reach = mover.place is Place.OUTFLANKING and flank_reach(table, battle, unit)
        where = f"its flank, up to {reach}″ from its own edge" if reach else "the table"
        table.note(f"{unit} arrived on {where}.")
        battle = set_place(table, battle, unit, Place.TABLE)
    if mover.immobilised:
        return battle
    movement(table, mover)  # so that a rule which changes the distance is credited
    return find_hidden(table, relocate(table, battle, unit), unit)
