"""Where things lie on a mission's table: x from the left, and y from the first role's edge."""

import re
from dataclasses import dataclass
from math import dist
from typing import Any

from tableside.engine.core.table import Table
from tableside.engine.own_rules.missions.schema import Mission, Zone
from tableside.engine.own_rules.missions.support import OnMap
from tableside.errors import BadInput
from tableside.geometry.plane import Point, Polygon, circle, inside, middle, rectangle

_NUMBER = r"([0-9]{1,3}(?:\.[0-9]+)?)[\"″]?"


def places(mission: Mission, at: str) -> list[Point | str]:
    """The points in "18, 24; centre", and the names of any hexes. Raises `BadInput`."""
    found: list[Point | str] = []
    for text in filter(None, (each.strip(" ()") for each in at.lower().split(";"))):
        if text in ("centre", "center"):
            found.append((mission.width / 2, mission.depth / 2))
        elif re.fullmatch(r"[a-z]{1,2}[0-9]{1,2}", text):
            found.append(text.upper())
        elif not (point := re.fullmatch(rf"{_NUMBER}\s*[,x× ]\s*{_NUMBER}", text)):
            raise BadInput(f'"{text}" is not a place. Write it like "18, 24; centre".', "at")
        elif float(point[1]) > mission.width or float(point[2]) > mission.depth:
            size = f"{mission.width:g} by {mission.depth:g}"
            raise BadInput(f'"{text}" is off the table, which is {size}. Move it.', "at")
        else:
            found.append((float(point[1]), float(point[2])))
    return found


def opposite(mission: Mission, point: Point) -> Point:
    """The point that is the same for the other side."""
    return mission.width - point[0], mission.depth - point[1]


def usual_places(mission: Mission, count: int, owned: bool) -> list[Point]:
    """Where objectives with no place go on a map: spread along the middle, or by an owner's edge.

    Over three zigzag, in a way that is the same from either side.
    """
    xs = [mission.width * (index + 0.5) / count for index in range(count)]
    if owned:
        return [(x, mission.depth / 8) for x in xs]
    half = [(-1) ** index * (count > 3) / 8 for index in range(count // 2)]
    offsets = [*half, *[0] * (count % 2), *(-each for each in reversed(half))]
    return [(x, mission.depth * (0.5 + off)) for x, off in zip(xs, offsets, strict=True)]


def zone_box(mission: Mission, zone: Zone, strip: float, turned: bool) -> tuple[Point, Point]:
    """Two opposite corners of a zone, or of the square round one that `is_round`.

    An edge with no depth is a `strip` deep. The second role's zone is `turned` half way round.
    """
    width, depth, reach = mission.width, mission.depth, zone.depth or 0
    first, second = {
        "edge": [(0, 0), (width, min(reach, depth) or strip)],
        "half": [(0, 0), (width, depth / 2)],
        "quarter": [(0, 0), (width / 2, depth / 2)],
        "corner": [(-reach, -reach), (reach, reach)],
        "centre": [(width / 2 - reach, depth / 2 - reach), (width / 2 + reach, depth / 2 + reach)],
        "area": [each for each in places(mission, zone.at) if not isinstance(each, str)],
    }[zone.shape]
    return (opposite(mission, first), opposite(mission, second)) if turned else (first, second)


def is_round(zone: Zone) -> bool:
    """Whether a zone is a circle, or a part of one."""
    return zone.shape in ("corner", "centre")


@dataclass(frozen=True)
class MissionMap:
    """A mission's table, stretched to the `size` of a battle's map.

    The first side has the map's top edge, so the table is `turned` if it has the second role.
    """

    support: OnMap
    battle: Any
    mission: Mission
    size: Point
    turned: bool

    def point(self, written: Point) -> Point:
        """The point on the map for one that the mission gives."""
        x, y = opposite(self.mission, written) if self.turned else written
        return x * self.size[0] / self.mission.width, y * self.size[1] / self.mission.depth

    def place(self, point: Point) -> str | Point:
        """A point of the map; or, on hexes, the one that it lies in."""
        return self.support.hex_at(self.battle, point) if self.support.hex_at else point

    def objective_at(self, table: Table, written: Point) -> str | Point:
        """Where an objective goes that the mission puts at a point, given the terrain there."""
        return self.place(self.support.clear(table, self.battle, self.point(written)))

    def where(self, unit: Any) -> Point | None:
        """A unit's point, if it is on the map."""
        return None if unit.gone else self.support.where(self.battle, unit)

    def edge(self, side: str) -> float:
        """How far down the map a side's own edge is."""
        return 0 if side == self.battle.sides[0] else self.size[1]

    def is_by_edge(self, unit: Any, side: str, depth: float = 0) -> bool:
        """Whether a unit is at a side's edge, or within some depth of it."""
        at = self.where(unit)
        return bool(at and abs(at[1] - self.edge(side)) <= max(depth, self.support.reach, 1))

    def strip(self, side: str) -> Polygon:
        """A side's usual zone, along its edge."""
        edge, depth = self.edge(side), self.support.strip(self.battle)
        return rectangle((0, edge), (self.size[0], abs(edge - depth)))

    def zone(self, zone: Zone, turned: bool) -> Polygon:
        """A zone on the map. An edge keeps its depth, however the table is stretched."""
        if zone.shape == "edge":
            zone = zone.model_copy(update={"depth": self._unstretched(zone.depth)})
        first, second = zone_box(self.mission, zone, 0, turned)
        corners = rectangle(first, second)
        if is_round(zone):
            corners = circle(middle(corners), zone.depth or 0)
        return tuple(map(self.point, corners))

    def _unstretched(self, depth: float | None) -> float:
        deep = min(depth or self.support.strip(self.battle), self.size[1] / 2)
        return deep * self.mission.depth / self.size[1]

    def units_in(self, area: Polygon) -> list[Any]:
        """The units in a part of the map."""
        return [u for u in self.battle.units.values() if (at := self.where(u)) and inside(area, at)]

    def units_near(self, place: str | Point, reach: float) -> list[Any]:
        """The units within some distance of a point or a hex."""
        placed = ((unit, at) for unit in self.battle.units.values() if (at := self.where(unit)))
        if isinstance(place, str):
            return [unit for unit, _ in placed if self.support.apart(place, unit) <= reach]
        return [unit for unit, at in placed if dist(at, place) <= reach]
