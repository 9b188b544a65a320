"""An open table as the places that bots weigh, with what the rules say can be seen from each."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from math import dist, inf
from typing import Any, Generic, TypeVar

from tableside.engine import Chart, Table
from tableside.engine.core.table import Rule
from tableside.engine.core.values import LazyDict
from tableside.geometry.open_table import OpenTable
from tableside.geometry.plane import Point
from tableside.geometry.reach import Cost, Going, Reach

V = TypeVar("V")

#: How the far end of a line looks from the near end, and how the near end looks back; or None if
#: neither sees the other. The last argument says whether one of them is aloft.
Look = Callable[[Point, Point, bool], tuple[V, V] | None]

MOST_STRAYS = 100  # spots off the lattice, after which the next battle drops them all
MOST_LATTICES = 4
DETOUR = 9  # what an inch that cannot be crossed is taken to cost, in finding a route


@dataclass(frozen=True, eq=False, slots=True)
class SightLine(Generic[V]):
    """Two spots in sight of each other: how the far one looks, and how the near one does."""

    out: V
    back: V


@cache
def _both_ways(views: tuple[Any, Any] | None) -> tuple[SightLine[Any] | None, ...]:
    return (SightLine(*views), SightLine(*views[::-1])) if views else (None, None)


class Spot(Generic[V]):
    """A place to stand. `lines[other]` is its line of sight to another, or `aloft` if one flies."""

    __slots__ = ("aloft", "kind", "lines", "point")

    def __init__(self, lattice: "Lattice[V]", point: Point) -> None:
        area = lattice.ground.under(point)
        self.point, self.kind = point, area.kind if area else None
        self.lines = LazyDict(partial(lattice.trace, self, False))
        self.aloft = LazyDict(partial(lattice.trace, self, True))


class Lattice(Generic[V]):
    """A table's spots, a `pitch` apart, and any other point that a unit has stood on."""

    def __init__(self, ground: OpenTable, pitch: float, look: Look[V]) -> None:
        self.ground, self.pitch, self._look = ground, pitch, look
        #: The spot at any point.
        self.at: LazyDict[Point, Spot[V]] = LazyDict(partial(Spot, self))
        self.spots = [self.at[point] for point in ground.lattice(pitch)]
        self._columns, self._rows = int(ground.width / pitch), int(ground.depth / pitch)
        self.around = lru_cache(20_000)(self._around)
        self.reached = lru_cache(5_000)(self._reached)
        self.inches_to = lru_cache(256)(self._inches_to)

    def trace(self, near: Spot[V], aloft: bool, far: Spot[V]) -> SightLine[V] | None:
        """Work a line out for both its ends, always from the same one, so that rounding is too."""
        if near.point <= far.point:
            out, back = _both_ways(self._look(near.point, far.point, aloft))
        else:
            back, out = _both_ways(self._look(far.point, near.point, aloft))
        (far.aloft if aloft else far.lines)[near] = back
        return out

    def drop_strays(self) -> None:
        """Forget the spots that are off the lattice, where later battles will seldom stand."""
        strays = set(self.at.values()).difference(self.spots)
        for stray in strays:
            self.at.pop(stray.point, None)
            for other in [*stray.lines, *stray.aloft]:
                other.lines.pop(stray, None)
                other.aloft.pop(stray, None)
            stray.lines.clear()
            stray.aloft.clear()
        self.around.cache_clear()

    def nearest(self, point: Point) -> Spot[V]:
        """The spot of the lattice that is nearest a point, which may be off the table."""
        column, row = int(point[0] // self.pitch), int(point[1] // self.pitch)
        if not (0 <= column < self._columns and 0 <= row < self._rows):
            column, row = min(max(column, 0), self._columns - 1), min(max(row, 0), self._rows - 1)
        return self.spots[row * self._columns + column]

    def _around(self, spot: Spot[V], inches: float) -> list[Spot[V]]:
        """The other spots of the lattice within so many inches of one, nearest first."""
        points = self.ground.around(spot.point, inches, self.pitch)
        return [self.at[point] for point in points if point != spot.point]

    def _reached(self, reach: Reach) -> list[Spot[V]]:
        """The spots of the lattice that one straight move reaches."""
        return [self.at[point] for point in reach.spots(self.pitch)]

    def _inches_to(self, goal: Point, radius: float, going: Going) -> dict[Spot[V], float]:
        """How far each spot of the lattice is from within `radius` of a goal, round obstacles."""
        costs = {kind: 1 + _detour(cost) for kind, cost in going.items()}
        there = [spot for spot in self.spots if dist(spot.point, goal) <= radius]
        queue = [(0.0, spot.point) for spot in there or [self.nearest(goal)]]
        found: dict[Spot[V], float] = {}
        while queue:
            so_far, point = heappop(queue)
            if (spot := self.at[point]) not in found:
                found[spot], rate = so_far, costs.get(spot.kind or "", 1)
                for onward in self.around(spot, 1.5 * self.pitch):
                    if onward not in found:
                        heappush(queue, (so_far + rate * dist(point, onward.point), onward.point))
        return found


def _detour(cost: Cost) -> float:
    return DETOUR if inf in cost[:3] else min(cost.inch + cost.enter / 4, DETOUR)


_shared: dict[Any, Lattice[Any]] = {}


def shared_lattice(
    table: Table,
    ground: OpenTable,
    pitch: float,
    look: Look[V],
    sight: Rule[..., Any],
    charts: Iterable[Chart[Any]],
    also: Hashable = None,
) -> Lattice[V]:
    """The lattice of every battle on a table, under rules that see alike.

    `look` reads only the rule `sight`, some `charts`, and whatever `also` stands for.
    """
    changed = table.rulebook if sight in table.rulebook.bodies else None
    key = ground, sight, changed, tuple(chart.rows(table) for chart in charts), also
    lattice = _shared.get(key)
    if lattice is None:
        if len(_shared) >= MOST_LATTICES:
            _shared.clear()
        lattice = _shared[key] = Lattice(ground, pitch, look)
    elif len(lattice.at) > len(lattice.spots) + MOST_STRAYS:
        lattice.drop_strays()
    return lattice
