"""Where a move can end on an open table, given what each kind of terrain costs."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, inf
from typing import NamedTuple

from tableside.geometry.open_table import OpenTable
from tableside.geometry.plane import Point, Polygon, along, bearing, nearest_on, rectangle, toward

_SLACK = 1e-6  # so that a move of exactly its allowance is not refused for rounding
_CLEARANCE = 0.1  # inches by which a path clears a corner
_RAYS = range(0, 360, 5)


class Cost(NamedTuple):
    """What a kind of terrain costs a move, in extra inches. `inf` bars it."""

    inch: float = 0  # for each inch in it
    enter: float = 0
    leave: float = 0
    stands: bool = True  # whether a unit may stop in it


_FREE = Cost()

#: The cost of each kind of terrain, as a hashable mapping. Any other kind is open ground.
Going = Mapping[str, Cost]
Edge = tuple[Point, Point]


def can_stand(ground: OpenTable, going: Going, point: Point) -> bool:
    """Whether a point is on the table, and in no terrain that a unit may not stop in."""
    area = ground.under(point)
    return ground.holds(point) and (area is None or going.get(area.kind, _FREE).stands)


def walk(
    ground: OpenTable, going: Going, start: Point, end: Point, inches: float
) -> tuple[float, float]:
    """How far a straight move of so many inches gets towards `end`, and the inches left over."""
    length = dist(start, end)
    changes: list[tuple[float, float, float]] = []  # where, a toll, and what an inch costs more
    for area, enters, leaves in ground.crossed(start, end):
        if cost := going.get(area.kind):
            changes.append((enters, 0 if area.holds(start) else cost.enter, cost.inch))
            changes.append((leaves, 0 if area.holds(end) else cost.leave, -cost.inch))
    if not changes and length <= inches:
        return length, inches - length
    gone, rate = 0.0, 1.0
    for at, toll, dearer in (*sorted(changes), (length, 0, 0)):
        if (needed := (at - gone) * rate) > inches + _SLACK:
            return gone + inches / rate, -inf
        gone, inches, rate = at, inches - needed - toll, rate + dearer
        if inches < -_SLACK or rate == inf:
            return gone, -inf
    return length, max(inches, 0)


class Reach(NamedTuple):
    """A move of so many `inches`: from a `start`, or else onto the table from one of some `edges`.

    >>> wall = {"kind": "wall", "at": [4, 0], "size": [1, 4]}
    >>> from tableside.engine import FrozenMap
    >>> reach = Reach(OpenTable(terrain=[wall]), FrozenMap(wall=Cost(inf)), 9, (2, 2))
    >>> reach.path_to((7, 2)), reach.path_to((9, 1))
    (((2, 2), (3.9, 4.1), (5.1, 4.1), (7, 2)), None)
    """

    ground: OpenTable
    going: Going
    inches: float
    start: Point | None
    edges: tuple[Edge, ...] = ()

    def path_to(self, end: Point) -> Polygon | None:
        """A way to a point: straight if that will do, or else round corners. None if none will."""
        if path := self.straight_to(end):
            return path
        if self.start is None or not can_stand(self.ground, self.going, end):
            return None
        ways = (path for left, path in _turning_points(self) if self._gets(path[-1], end, left))
        return next(((*path, end) for path in ways), None)

    def straight_to(self, end: Point) -> Polygon | None:
        """The straight way to a point, if that is in reach."""
        starts = [self.start] if self.start else [nearest_on(end, *edge) for edge in self.edges]
        for start in starts:
            if self._gets(start, end, self.inches) and can_stand(self.ground, self.going, end):
                return start, end
        return None

    def _gets(self, start: Point, end: Point, inches: float) -> bool:
        if dist(start, end) > inches + _SLACK:
            return False
        return not self.going or walk(self.ground, self.going, start, end, inches)[1] >= 0

    def spots(self, pitch: float) -> tuple[Point, ...]:
        """The points of the table's lattice that one straight move reaches, nearest first."""
        return _spots(self, pitch)

    def outlines(self) -> tuple[Polygon, ...]:
        """Polygons that together cover where it can get to, for drawing."""
        if self.start is None:
            return tuple(self._strip(*edge) for edge in self.edges)
        return tuple(
            tuple(self._farthest(path[-1], heading, left) for heading in _RAYS)
            for left, path in _turning_points(self)
        )

    def _strip(self, start: Point, end: Point) -> Polygon:
        inward = bearing(
            nearest_on(self.ground.centre, start, toward(start, end, 999)), self.ground.centre
        )
        entries = [toward(start, end, inch) for inch in range(int(dist(start, end)) + 1)]
        return end, start, *(self._farthest(each, inward, self.inches) for each in entries)

    def _farthest(self, start: Point, heading: float, inches: float) -> Point:
        gone, _ = walk(self.ground, self.going, start, along(start, heading, inches), inches)
        return self.ground.clamped(along(start, heading, gone))


@lru_cache(maxsize=1024)
def _spots(reach: Reach, pitch: float) -> tuple[Point, ...]:
    ground, start = reach.ground, reach.start
    near = ground.around(start, reach.inches, pitch) if start else ground.lattice(pitch)
    if start and not any(map(reach.going.get, ground.kinds_near(start, reach.inches))):
        return tuple(end for end in near if end != start)
    return tuple(end for end in near if end != start and reach.straight_to(end))


@lru_cache(maxsize=256)
def _turning_points(reach: Reach) -> list[tuple[float, Polygon]]:
    """The start, and each corner of terrain that it can reach: the inches left, and the path."""
    assert reach.start
    ground, going = reach.ground, reach.going
    corners = [
        corner
        for area in ground.terrain
        if any(going.get(area.kind, _FREE)[:3])
        for corner in _just_outside(area.corners)
        if ground.holds(corner) and dist(corner, reach.start) < reach.inches
    ]
    found: dict[Point, tuple[float, Polygon]] = {}
    queue: list[tuple[float, Polygon]] = [(-reach.inches, (reach.start,))]
    while queue:
        short, path = heappop(queue)
        if path[-1] not in found:
            found[path[-1]] = -short, path
            for corner in corners:
                near = corner not in found and dist(path[-1], corner) < -short
                if near and (left := walk(ground, going, path[-1], corner, -short)[1]) > 0:
                    heappush(queue, (-left, (*path, corner)))
    return list(found.values())


def _just_outside(corners: Polygon) -> Polygon:
    (left, top), _, (right, bottom), _ = corners
    gap = _CLEARANCE
    return rectangle((left - gap, top - gap), (right + gap, bottom + gap))
