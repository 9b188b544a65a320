"""What a game says of its open table, and what follows for any such game."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, starmap
from math import dist, inf
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from tableside.engine import Chart, Refused, Table
from tableside.engine.own_rules.missions.running import mission_in_play
from tableside.errors import BadInput, one_of, validated, within
from tableside.geometry.open_table import OpenTable, Place
from tableside.geometry.plane import Point, Polygon, along, bearing, inside, length, rectangle
from tableside.geometry.reach import Going, Reach, can_stand

#: A parameter in degrees clockwise from the top, which a form may leave blank.
Bearing = Annotated[
    int | None, Field(ge=0, le=360), BeforeValidator(lambda b: None if b == "" else b)
]

_TOUCHING = 0.25  # inches
_SLACK = 1e-6  # so that bases which touch are not taken to overlap
_AROUND = (0, 45, -45, 90, -90, 135, -135, 180)  # degrees round a unit, from its nearest side
_ELBOW_ROOM = 1.5  # pitches between units that are lined up, where the zone allows


class Scenery(NamedTuple):
    """How a kind of terrain is drawn, and the sizes and number of pieces on a random table."""

    colour: str
    sizes: tuple[Point, ...] = ()
    pieces: float = 0  # on half of a table of six feet by four


@dataclass(frozen=True)
class OpenTableRules:
    """A game's open table. Its battles have a `ground`, or None, and its units are `at` points.

    `ground` is the type of its tables, whose kinds of terrain are the rows of `terrain`. A unit's
    base has a `radius`, and rules and bots that need a free place pick one on a lattice of `pitch`.
    `going(table, unit)` is what terrain costs a unit, `stands(unit)` says whether it takes up room,
    and `set_down(battle, unit, point)` puts it somewhere with no more ado.
    """

    ground: type[OpenTable]
    terrain: Chart[Any]
    scenery: Mapping[str, Scenery]
    radius: float
    pitch: float
    going: Callable[[Table, Any], Going]
    stands: Callable[[Any], bool]
    set_down: Callable[[Any, Any, Point], Any]

    def read(self, table: Table, keys: Mapping[str, Any]) -> Any:
        """The table that some keys describe. Equal keys give one object, and share its caches."""
        ground, kinds = validated(self.ground, keys), self.terrain.rows(table)
        areas = []
        for index, area in enumerate(ground.terrain):
            with within("terrain", index, "kind"):
                kind = one_of("terrain", area.kind, kinds)
            areas.append({"kind": kind, "at": area.at, "size": area.size})
        for key, things in ground:
            for index, each in enumerate(things) if isinstance(things, tuple) else ():
                if isinstance(each, Place) and not ground.holds(each.at):
                    raise BadInput("this is off the table. Move it.", key, index)
        return _shared(self.ground, json.dumps(ground.model_dump() | {"terrain": areas}))

    def zone(self, table: Table, battle: Any, side: str) -> Polygon:
        """Where a side sets up: as the mission says, or else along its own edge."""
        mission, ground = mission_in_play(table, battle), battle.ground
        edge, depth = home_edge(battle, side), min(ground.deployment, ground.depth / 2 - 1)
        usual = rectangle((0, edge), (ground.width, abs(edge - depth)))
        return (mission and mission.zone(side)) or usual

    def standing(self, battle: Any, but: str = "") -> Iterator[Any]:
        """The units that take up room on the table, but for one."""
        return (u for u in battle.units.values() if u.at and self.stands(u) and u.name != but)

    def in_the_way(self, battle: Any, name: str, point: Point) -> str | None:
        """The unit whose base another's would overlap at a point, if any."""
        room = 2 * self.radius - _SLACK
        for other in battle.units.values():
            near = other.at and dist(other.at, point) < room
            if near and other.name != name and self.stands(other):
                return str(other.name)
        return None

    def is_crowded(self, battle: Any) -> bool:
        """Whether any two units' bases overlap."""
        pairs = combinations([unit.at for unit in self.standing(battle)], 2)
        return min(starmap(dist, pairs), default=inf) < 2 * self.radius - _SLACK

    def free_near(self, table: Table, battle: Any, unit: Any, point: Point) -> Point:
        """A point, if a unit has room there; or else the nearest where it has, and may stand."""
        ground, going = battle.ground, self.going(table, unit)
        if not self.in_the_way(battle, unit.name, point) and can_stand(ground, going, point):
            return point
        nearby = (
            at for far in (3, 200) for at in ground.around(point, far * self.pitch, self.pitch)
        )
        free = (at for at in nearby if not self.in_the_way(battle, unit.name, at))
        return next((at for at in free if can_stand(ground, going, at)), point)

    def path_to_contact(self, battle: Any, unit: Any, reach: Reach, other: Any) -> Polygon | None:
        """The shortest way by which a move brings a unit up against another, if one does."""
        contact = 2 * self.radius
        if not (unit.at and other.at) or dist(unit.at, other.at) > reach.inches + contact:
            return None
        if self.gap(unit, other) == 0 and self.stands(unit):
            return (unit.at,)
        ends = (along(other.at, bearing(other.at, unit.at) + turn, contact) for turn in _AROUND)
        free = (end for end in ends if not self.in_the_way(battle, unit.name, end))
        return min(filter(None, map(reach.path_to, free)), key=length, default=None)

    def gap(self, one: Any, other: Any) -> float:
        """The inches between two units' bases, which count as touching if they all but do."""
        gap: float = dist(one.at, other.at) - 2 * self.radius
        return gap if gap > _TOUCHING else 0

    def zone_spots(self, table: Table, battle: Any, unit: Any) -> tuple[Point, ...]:
        """The points of the lattice where a unit could be set up, those at the front first."""
        zone = self.zone(table, battle, unit.side)
        return _spots_in(battle.ground, zone, self.going(table, unit), self.pitch)

    def check_set_up(self, table: Table, battle: Any, unit: Any, point: Point) -> None:
        """Refuse to set a unit up outside its zone, or where it has no room."""
        self.check_zone(table, battle, unit, point)
        self.check_room(table, battle, unit, point)

    def check_zone(self, table: Table, battle: Any, unit: Any, point: Point) -> None:
        """Refuse a point outside a unit's zone."""
        if not (inside(self.zone(table, battle, unit.side), point) and battle.ground.holds(point)):
            raise Refused(f"{unit.name} must be set up in the zone of {unit.side}.")

    def check_room(self, table: Table, battle: Any, unit: Any, point: Point) -> None:
        """Refuse to leave a unit off the table, on another, or in terrain that bars it."""
        if not can_stand(battle.ground, self.going(table, unit), point):
            where = "in that terrain" if battle.ground.holds(point) else "off the table"
            raise Refused(f"{unit.name} cannot stand {where}.")
        if self.stands(unit) and (other := self.in_the_way(battle, unit.name, point)):
            raise Refused(f"{unit.name} has no room there: {other} is in the way.")

    def line_up(self, table: Table, battle: Any, units: Iterable[Any], in_zone: bool) -> Any:
        """Set down those of some units that have no place, or, if `in_zone`, none in their zone.

        Raises `BadInput` if they must be `in_zone`, and it is too small.
        """
        zones = {side: self.zone(table, battle, side) for side in battle.sides if in_zone}
        astray = [u for u in units if not u.at or (in_zone and not inside(zones[u.side], u.at))]
        for index, unit in enumerate(astray):
            spot = self._place_in_line(table, battle, unit, astray[index + 1 :])
            if not spot and in_zone:
                raise no_room_in_zone(unit)
            battle = self.set_down(battle, unit, spot or self._place_by_zone(table, battle, unit))
        return battle

    def _place_in_line(
        self, table: Table, battle: Any, unit: Any, leaving: list[Any]
    ) -> Point | None:
        """A free spot in a unit's zone; failing that, one that another unit is `leaving`."""
        spots, others = self.zone_spots(table, battle, unit), [*self.standing(battle, unit.name)]
        staying = (other for other in others if other not in leaving)
        elbow, tight = _ELBOW_ROOM * self.pitch, 2 * self.radius
        for room, units in ((elbow, others), (tight, others), (tight, staying)):
            taken = [other.at for other in units]
            for spot in spots:
                if all(dist(spot, at) >= room for at in taken):
                    return spot
        return None

    def _place_by_zone(self, table: Table, battle: Any, unit: Any) -> Point:
        spots = self.zone_spots(table, battle, unit)
        edge = battle.ground.width / 2, home_edge(battle, unit.side)
        return self.free_near(table, battle, unit, spots[0] if spots else edge)

    def facing_the_enemy(self, battle: Any, side: str, point: Point) -> int:
        """The bearing from a point to a side's nearest enemy, or else to the far edge."""
        nearest, ahead = inf, (point[0], home_edge(battle, battle.opponent(side)))
        for other in battle.units.values():
            apart = dist(other.at, point) if other.side != side and other.at else inf
            if apart < nearest and self.stands(other):
                nearest, ahead = apart, other.at
        return round(bearing(point, ahead)) % 360


def no_room_in_zone(unit: Any) -> BadInput:
    """The error for a unit that cannot be set up, because its side's zone is full."""
    return BadInput(
        f"{unit.side} has no room to deploy {unit.name}. Pick a map or a mission with a bigger "
        "zone, clear the zone of terrain, or field fewer units."
    )


def home_edge(battle: Any, side: str) -> float:
    """How far down the table a side's own edge is."""
    return 0 if side == battle.sides[0] else float(battle.ground.depth)


@lru_cache(maxsize=16)
def _shared(kind: type[OpenTable], written: str) -> OpenTable:
    return kind.model_validate_json(written)


@lru_cache(maxsize=256)
def _spots_in(ground: OpenTable, zone: Polygon, going: Going, pitch: float) -> tuple[Point, ...]:
    (x, y), spots = ground.centre, ground.lattice(pitch)
    free = (at for at in spots if inside(zone, at) and can_stand(ground, going, at))
    return tuple(sorted(free, key=lambda at: abs(at[0] - x) + 8 * abs(at[1] - y)))
