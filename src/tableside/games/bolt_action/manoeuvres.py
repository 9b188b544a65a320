"""Moving on a map: where an order can take a unit, and where it goes when it is made to move."""

from math import dist

from tableside.engine import FrozenMap, Refused, Table, UnitId, query
from tableside.games.bolt_action.armament import can_move, movement
from tableside.games.bolt_action.battle import Battle, Order, Place, Unit
from tableside.games.bolt_action.terrain import OPEN_TABLE, gives_cover, going, sight_line
from tableside.geometry.plane import Point, Polygon
from tableside.geometry.reach import Going, Reach
from tableside.open_table.rules import home_edge

Paths = dict[UnitId, Polygon]

CONTACT = 2 * OPEN_TABLE.radius  # inches between the centres of two units that touch
_UNHINDERED: Going = FrozenMap()


@query
def reach_of(table: Table, battle: Battle, unit: Unit, order: Order, flank: float = 0) -> Reach:
    """A unit moves from where it stands, or else comes on from its own edge.

    One that is outflanking comes on from either side edge, up to `flank` inches along it.
    """
    assert battle.ground
    rate, ground = movement(table, unit), battle.ground
    inches = (rate.run if order is Order.RUN else rate.advance) * can_move(table, unit)
    reach = Reach(ground, going(table, unit, order), inches, unit.at)
    if unit.place is Place.TABLE:
        return reach
    home = home_edge(battle, unit.side)
    edges = [((0.0, home), (ground.width, home))]
    if unit.place is Place.OUTFLANKING and flank:
        edges = [((x, home), (x, abs(home - min(flank, ground.depth)))) for x in (0, ground.width)]
    return reach._replace(start=None, edges=tuple(edges))


def path_of(table: Table, battle: Battle, unit: Unit, reach: Reach, to: Point | None) -> Polygon:
    """The way that a unit takes to a point, or its own place if it is given none."""
    if to is None or (to == unit.at and unit.on_table):
        if not (unit.on_table and unit.at):
            raise Refused(f"{unit.name} needs somewhere to go. Pick a place on the map.")
        return (unit.at,)
    OPEN_TABLE.check_room(table, battle, unit.but(place=Place.TABLE, aboard=None), to)
    if path := reach.path_to(to):
        return path
    raise Refused(f"{unit.name} cannot get there in {reach.inches:g}″, over that ground.")


def path_beside(battle: Battle, unit: Unit, reach: Reach, wanted: Point) -> Polygon:
    """The way to a point, or else as near to it as a unit has the reach and the room."""
    ends = sorted(reach.spots(OPEN_TABLE.pitch), key=lambda end: dist(end, wanted))
    for end in (wanted, *ends):
        if unit.on_table and unit.at and dist(end, wanted) >= dist(unit.at, wanted):
            break
        if not OPEN_TABLE.in_the_way(battle, unit.name, end) and (path := reach.path_to(end)):
            return path
    return (unit.at,) if unit.at else ()


def path_to_contact(table: Table, battle: Battle, unit: Unit, other: Unit) -> Polygon | None:
    """The way by which a Run brings a unit up against another, if one does."""
    return OPEN_TABLE.path_to_contact(battle, unit, reach_of(table, battle, unit, Order.RUN), other)


def nearest_enemy(battle: Battle, unit: UnitId) -> UnitId | None:
    """The enemy on the map that is nearest a unit, if there is one."""
    enemies = (enemy.name for enemy in battle.enemies(unit))
    return min(enemies, key=lambda name: battle.distance(unit, name) or 0, default=None)


def ways_back(
    table: Table, battle: Battle, unit: Unit, threat: Point, inches: float
) -> list[Point]:
    """The free places, nearest first, that a forced move reaches without nearing a threat.

    Men on foot are hindered by no terrain.
    """
    assert battle.ground
    assert unit.at
    on_foot = unit.is_infantry and not unit.is_mounted
    costs = _UNHINDERED if on_foot else going(table, unit, Order.ADVANCE)
    ends, apart = Reach(battle.ground, costs, inches, unit.at), dist(unit.at, threat)
    near = [u.at for u in OPEN_TABLE.standing(battle) if dist(u.at, unit.at) < inches + CONTACT]
    return [
        end
        for end in ends.spots(OPEN_TABLE.pitch)
        if dist(end, threat) >= apart and all(dist(end, at) >= CONTACT for at in near)
    ]


@query
def flight(table: Table, battle: Battle, unit: Unit, threat: Point, inches: float) -> Point | None:
    """A unit that flees or reverses gets as far from the threat as it can."""
    ends = ways_back(table, battle, unit, threat, inches)
    return max(ends, key=lambda end: dist(end, threat), default=None)


@query
def refuge(table: Table, battle: Battle, unit: Unit, threat: Point, inches: float) -> Point | None:
    """A unit that escapes from fire goes out of sight, else into cover, else further away."""
    ground, ends = battle.ground, ways_back(table, battle, unit, threat, inches)
    assert ground
    unseen = (end for end in ends if not sight_line(table, ground, threat, end))
    sheltered = (end for end in ends if gives_cover(table, ground, end))
    return (
        next(unseen, None) or next(sheltered, None) or flight(table, battle, unit, threat, inches)
    )
