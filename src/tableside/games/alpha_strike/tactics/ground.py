"""The ground of a playtest: what terrain does to sight and movement, and what is fought over."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from math import cos, dist, hypot, inf, sin, tau
from typing import Annotated, ClassVar

import pydantic

from tableside.engine.appraiser import MOST_KEPT
from tableside.engine.values import Lazy
from tableside.games.alpha_strike.battle import DENSEST
from tableside.games.alpha_strike.cards import Card
from tableside.games.alpha_strike.positions import HEX, Point
from tableside.geometry.open_table import Area, OpenTable, toward

PITCH = HEX  # units stand this far apart at least
WOODS_THAT_BLOCK = 6
WOODS_IGNORED = 2  # the inches next to the attacker
BEARINGS = 10  # that a move is tried in
SHELTERS = 3  # the pieces of cover, nearest first, that a move is also tried into
BARRED = 9  # what an inch that cannot be crossed is taken to cost, in finding a way round
MOST_WAYS = 256

_STEPS = [(x * PITCH, y * PITCH) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Kind(StrEnum):
    WOODS = "woods"
    ROUGH = "rough"
    RUINS = "ruins"  # rough, and partial cover for a 'Mech in them
    WATER = "water"  # 1″ deep
    BUILDING = "building"  # blocks sight, and cannot be entered


_COVER = (Kind.WOODS, Kind.RUINS, Kind.WATER)

#: What an inch costs on top of itself, by the way a unit moves.
_LEGS = {Kind.WOODS: 1, Kind.ROUGH: 1, Kind.RUINS: 1, Kind.WATER: 1, Kind.BUILDING: inf}
_GOING: dict[str, dict[Kind, float]] = {
    "legs": _LEGS,
    "foot": _LEGS | {Kind.WOODS: 0, Kind.WATER: inf},
    "tracked": _LEGS | {Kind.WATER: inf},
    "wheeled": dict.fromkeys(Kind, inf),
    "hover": _LEGS | {Kind.WOODS: inf, Kind.WATER: 0},
    "air": dict.fromkeys(Kind, 0),
}


def going_of(card: Card) -> str:
    if card.flies:
        return "air"
    if card.is_infantry:
        return "foot"
    return card.move.motive if card.move.motive in _GOING else "legs"


@dataclass(frozen=True)
class _Keys:
    __pydantic_config__: ClassVar[pydantic.ConfigDict] = pydantic.ConfigDict(
        extra="forbid", allow_inf_nan=False
    )


@dataclass(frozen=True)
class Objective(_Keys):
    """Scored in each End Phase by the only side with a unit within `radius`."""

    at: Point
    points: Annotated[int, pydantic.Field(ge=1, le=999)] = 3
    radius: Annotated[float, pydantic.Field(ge=PITCH, le=24)] = 4


@dataclass(frozen=True)
class Crate(_Keys):
    """Scored by the side that is carrying it when the battle ends."""

    at: Point
    points: Annotated[int, pydantic.Field(ge=1, le=999)] = 10
    tons: Annotated[float, pydantic.Field(gt=0)] = 2


@dataclass(frozen=True)
class Mines(_Keys):
    at: Point
    density: Annotated[int, pydantic.Field(ge=1, le=DENSEST)] = 1


@dataclass(frozen=True)
class Ground(OpenTable[Kind]):
    """The sides deploy along the top and bottom edges."""

    # Declared again, or pydantic would leave each kind as unchecked text.
    terrain: Annotated[tuple[Area[Kind], ...], pydantic.Field(max_length=200)] = ()
    deployment: Annotated[float, pydantic.Field(ge=PITCH, le=12)] = 4
    objectives: tuple[Objective, ...] = ()
    crates: tuple[Crate, ...] = ()
    minefields: tuple[Mines, ...] = ()


@dataclass(frozen=True, eq=False)
class View:
    """How a target looks: the far limit of its range band, and its cover. Made by `view`."""

    inches: float
    cover: str


@dataclass(frozen=True, eq=False)
class Line:
    """Two spots in sight of each other: how the far one looks, and how the near one does."""

    out: View
    back: View


view = cache(View)
_line = cache(Line)


class Spot:
    """A place to stand. Lines of sight from it are traced once, and then looked up."""

    def __init__(self, field: "Field", point: Point) -> None:
        area = field.ground.under(point)
        self.point = point
        self.kind = area.kind if area else None
        self.lines = Lazy[Spot, Line | None](lambda far: field.trace(self, far, aloft=False))
        self.lines_aloft = Lazy[Spot, Line | None](lambda far: field.trace(self, far, aloft=True))
        #: By (inches, going): the few spots worth weighing as the end of a move.
        self.moves = Lazy[tuple[int, str], tuple[Spot, ...]](lambda how: field.moves(self, *how))


class Field:
    """A ground, as spots on a square lattice. Moves are straight lines."""

    def __init__(self, ground: Ground, bands: tuple[float, ...]) -> None:
        self.ground = ground
        self._bands = bands
        self.spots = {point: Spot(self, point) for point in ground.lattice(PITCH)}
        self._corner = max(self.spots)
        #: By (how far down the table its edge is, going): where a unit may be set up, in order.
        self.zones = Lazy[tuple[float, str], list[Spot]](lambda key: self._zone(*key))
        self.way_to = lru_cache(MOST_WAYS)(self._way_to)
        self.ends = lru_cache(MOST_KEPT)(self._ends)

    def spot(self, point: Point) -> Spot:
        """The nearest to any point, on the table or off it."""
        if point in self.spots:
            return self.spots[point]
        (x, y), (right, bottom) = point, self._corner
        return self.spots[_snapped(x, right), _snapped(y, bottom)]

    def _zone(self, home: float, going: str) -> list[Spot]:
        near = (s for s in self.spots.values() if abs(s.point[1] - home) <= self.ground.deployment)
        return sorted((s for s in near if self.can_stand(s, going)), key=lambda spot: spot.point)

    def _way_to(self, goal: Point, radius: float, going: str) -> dict[Spot, float]:
        """The inches of movement from each spot to within `radius` of a goal, round obstacles."""
        extra: dict[Kind | None, float] = {None: 0}
        extra |= {kind: min(inches, BARRED) for kind, inches in _GOING[going].items()}
        there = [point for point in self.spots if dist(point, goal) <= radius]
        queue = [(0.0, point) for point in sorted(there or [self.spot(goal).point])]
        inches: dict[Spot, float] = {}
        while queue:
            so_far, (x, y) = heappop(queue)
            if (spot := self.spots[x, y]) not in inches:
                inches[spot] = so_far
                for across, down in _STEPS:
                    if (point := (x + across, y + down)) in self.spots:
                        heappush(
                            queue, (so_far + hypot(across, down) * (1 + extra[spot.kind]), point)
                        )
        return inches

    def trace(self, near: Spot, far: Spot, aloft: bool) -> Line | None:
        """With either end aloft, only the terrain that the other stands in counts."""
        if not aloft and near.point > far.point:
            line = far.lines[near]
            return line and _line(line.back, line.out)
        inches = dist(near.point, far.point)
        band = next((limit for limit in self._bands if inches <= limit), None)
        if band is None:
            return None
        depth, first, last = 0.0, inches, 0.0
        for area, enters, leaves in () if aloft else self.ground.crossed(near.point, far.point):
            if area.kind is Kind.BUILDING:
                return None
            if area.kind is Kind.WOODS:
                depth, first, last = depth + leaves - enters, min(first, enters), max(last, leaves)
        if depth >= WOODS_THAT_BLOCK:
            return None
        return _line(
            view(band, _cover(far, last > WOODS_IGNORED)),
            view(band, _cover(near, inches - first > WOODS_IGNORED)),
        )

    def can_stand(self, spot: Spot, going: str) -> bool:
        return spot.kind is None or (
            spot.kind is not Kind.BUILDING and _GOING[going][spot.kind] < inf
        )

    def can_go(self, start: Spot, end: Spot, inches: float, going: str) -> bool:
        cost, extra = dist(start.point, end.point), _GOING[going]
        if cost > inches or not self.can_stand(end, going):
            return False
        for area, enters, leaves in self.ground.crossed(start.point, end.point):
            cost += extra[area.kind] * (leaves - enters)
        return cost <= inches

    def moves(self, start: Spot, inches: int, going: str) -> tuple[Spot, ...]:
        """As far as it can go on each bearing, and into the nearest cover."""
        found: dict[Spot, None] = {}
        for way in (*self._bearings(start, inches), *self._shelters(start, inches)):
            for end in map(self.spot, way):
                if self.can_go(start, end, inches, going):
                    found[end] = None
                    break
        found.pop(start, None)
        return tuple(found)

    def _ends(self, start: Spot, inches: int, going: str, goal: Point) -> tuple[Spot, ...]:
        """The usual moves, and one to the near side of a goal if that is in reach."""
        ends = start.moves[inches, going]
        if HEX < dist(start.point, goal) <= inches + HEX:
            end = self.spot(toward(goal, start.point, HEX))
            if end is not start and self.can_go(start, end, inches, going):
                return (*ends, end)
        return ends

    def _bearings(self, start: Spot, inches: int) -> Iterator[Iterable[Point]]:
        x, y = start.point
        for step in range(BEARINGS):
            ahead = x + cos(tau * step / BEARINGS), y + sin(tau * step / BEARINGS)
            yield map(partial(toward, start.point, ahead), range(inches, 0, -PITCH))

    def _shelters(self, start: Spot, inches: int) -> list[list[Point]]:
        x, y = start.point
        edges = [
            (
                min(max(x, area.at[0] + PITCH / 2), area.at[0] + area.size[0] - PITCH / 2),
                min(max(y, area.at[1] + PITCH / 2), area.at[1] + area.size[1] - PITCH / 2),
            )
            for area in self.ground.terrain
            if area.kind in _COVER
        ]
        # One that is in cover already may shuffle within it, to earn its TMM.
        shuffles = [(x + PITCH, y), (x - PITCH, y), (x, y + PITCH), (x, y - PITCH)]
        inside = [p for p in shuffles if start.kind in _COVER and self.spot(p).kind is start.kind]
        near = sorted((dist(start.point, edge), edge) for edge in edges)[:SHELTERS]
        return [[point] for point in (*inside, *(edge for far, edge in near if far <= inches))]


def _snapped(inches: float, last: float) -> float:
    centre = (inches // PITCH + 0.5) * PITCH
    return last if centre > last else centre if centre > 0 else PITCH / 2


def _cover(spot: Spot, woods_between: bool) -> str:
    woods = woods_between or spot.kind is Kind.WOODS
    if spot.kind in (Kind.RUINS, Kind.WATER):
        return "partial-woods" if woods else "partial"
    return "woods" if woods else "open"


@lru_cache(maxsize=2)
def field_of(ground: Ground, bands: tuple[float, ...]) -> Field:
    return Field(ground, bands)
