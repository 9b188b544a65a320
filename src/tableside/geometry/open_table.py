"""An open table with areas of terrain, measured in inches from its top left corner."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import dist, hypot, inf
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from tableside.geometry.plane import Point, Polygon, middle, rectangle

LONGEST = 144
MOST_AREAS = 200
MOST_OBJECTIVES = 9

Length = Annotated[float, Field(gt=0, le=LONGEST)]
_STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Area:
    """A rectangle of terrain. What its kind does to sight and movement is for a game to say."""

    __pydantic_config__: ClassVar[ConfigDict] = _STRICT

    kind: str
    at: Point  # its top left corner
    size: tuple[Length, Length]

    @property
    def corners(self) -> Polygon:
        """Its four corners, in order around it."""
        (x, y), (across, down) = self.at, self.size
        return rectangle(self.at, (x + across, y + down))

    def holds(self, point: Point) -> bool:
        """Whether a point lies in it."""
        (x, y), (across, down) = self.at, self.size
        return x <= point[0] < x + across and y <= point[1] < y + down

    def nearest(self, point: Point, margin: float) -> Point:
        """The nearest point to another that lies a margin inside it."""
        (_, left, right), (_, top, bottom) = self.spans
        x, y = min(max(point[0], left + margin), right - margin), max(point[1], top + margin)
        return x, min(y, bottom - margin)

    @cached_property
    def spans(self) -> tuple[tuple[int, float, float], ...]:
        """Each axis, and where along it the area begins and ends."""
        return tuple((axis, low, low + self.size[axis]) for axis, low in enumerate(self.at))

    def stretch(self, start: Point, end: Point) -> tuple[float, float] | None:
        """How far along a line it enters and leaves, as shares of its length."""
        enters, leaves = 0.0, 1.0
        for axis, low, high in self.spans:
            first = start[axis]
            if run := end[axis] - first:
                if run < 0:
                    low, high = high, low
                if (near := (low - first) / run) > enters:
                    enters = near
                if (far := (high - first) / run) < leaves:
                    leaves = far
            elif not low <= first < high:
                return None
        return (enters, leaves) if leaves - enters > 1e-9 else None


class _Spans:
    """Intervals on one axis. `meeting` gives those that overlap another, as a bit mask."""

    def __init__(self, spans: list[tuple[float, float]]) -> None:
        self._edges = sorted({edge for span in spans for edge in span})
        gaps = list(pairwise((-inf, *self._edges, inf)))
        bits = [(1 << index, low, high) for index, (low, high) in enumerate(spans)]
        self._begun = [sum(bit for bit, low, _ in bits if low <= start) for start, _ in gaps]
        self._going = [sum(bit for bit, _, high in bits if high >= end) for _, end in gaps]

    def meeting(self, one: float, other: float) -> int:
        low, high = (one, other) if one < other else (other, one)
        return self._begun[bisect(self._edges, high)] & self._going[bisect(self._edges, low)]


@dataclass(frozen=True)
class Place:
    """Something that lies at a point of the table."""

    __pydantic_config__: ClassVar[ConfigDict] = _STRICT

    at: Point


#: Lets a `Place` be written as its point alone.
OR_POINT = BeforeValidator(
    lambda given: {"at": given} if isinstance(given, list | tuple) else given
)


class OpenTable(BaseModel):
    """A table, its terrain and its objectives. The first side deploys along the top edge.

    >>> table = OpenTable(terrain=[{"kind": "woods", "at": [6, 0], "size": [4, 4]}])
    >>> [(area.kind, enters, leaves) for area, enters, leaves in table.crossed((0, 1), (20, 1))]
    [('woods', 6.0, 10.0)]
    """

    model_config = ConfigDict(frozen=True, defer_build=True, **_STRICT)

    name: Annotated[str, Field(max_length=80)] = ""
    width: Annotated[float, Field(ge=24, le=LONGEST)] = 72
    depth: Annotated[float, Field(ge=24, le=LONGEST)] = 48
    deployment: Annotated[float, Field(ge=2, le=24)] = 12
    terrain: Annotated[tuple[Area, ...], Field(max_length=MOST_AREAS)] = ()
    objectives: Annotated[
        tuple[Annotated[Place, OR_POINT], ...], Field(max_length=MOST_OBJECTIVES)
    ] = ()

    def __hash__(self) -> int:
        # A great many battles are hashed, and they all have the same table.
        return len(self.terrain)

    def __getstate__(self) -> dict[Any, Any]:
        own = {name: getattr(self, name) for name in type(self).model_fields}
        return super().__getstate__() | {"__dict__": own}  # without what is cached

    @property
    def centre(self) -> Point:
        """The middle of the table."""
        return self.width / 2, self.depth / 2

    def holds(self, point: Point) -> bool:
        """Whether a point lies on the table."""
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth

    def clamped(self, point: Point) -> Point:
        """The nearest point that is on the table."""
        return min(max(point[0], 0), self.width), min(max(point[1], 0), self.depth)

    def under(self, point: Point) -> Area | None:
        """The terrain that a point lies in; of two, the one listed first."""
        (x, y), (columns, rows) = point, self._spans
        near = columns.meeting(x, x) & rows.meeting(y, y)
        return self.terrain[(near & -near).bit_length() - 1] if near else None

    def kinds_near(self, point: Point, inches: float) -> set[str]:
        """The kinds of terrain that may lie within so many inches of a point."""
        (x, y), (columns, rows) = point, self._spans
        near = columns.meeting(x - inches, x + inches) & rows.meeting(y - inches, y + inches)
        return {area.kind for area, _, _ in self._areas(near)}

    def crossed(self, start: Point, end: Point) -> list[tuple[Area, float, float]]:
        """Each area that a line passes through, with the inches at which it enters and leaves."""
        columns, rows = self._spans
        (x, y), (x_end, y_end) = start, end
        across, down, length = x_end - x, y_end - y, dist(start, end)
        found = []
        near = columns.meeting(x, x_end) & rows.meeting(y, y_end)
        for area, (x_mid, y_mid), radius in self._areas(near):
            passes_near = abs(across * (y_mid - y) - down * (x_mid - x)) <= radius * length
            if passes_near and (stretch := area.stretch(start, end)):
                found.append((area, stretch[0] * length, stretch[1] * length))
        return found

    @cached_property
    def _areas(self) -> Callable[[int], list[tuple[Area, Point, float]]]:
        """The areas in a bit mask, each with the centre and the radius of the circle round it."""
        circles = [(a, middle(a.corners), hypot(*a.size) / 2) for a in self.terrain]
        return lru_cache(4096)(lambda mask: [c for n, c in enumerate(circles) if mask >> n & 1])

    @cached_property
    def _spans(self) -> list[_Spans]:
        return [_Spans([area.spans[axis][1:] for area in self.terrain]) for axis in (0, 1)]

    def lattice(self, pitch: float) -> list[Point]:
        """The centres of the squares of this size, row by row."""
        return [
            ((column + 0.5) * pitch, (row + 0.5) * pitch)
            for row in range(int(self.depth / pitch))
            for column in range(int(self.width / pitch))
        ]

    def around(self, point: Point, inches: float, pitch: float) -> list[Point]:
        """The points of the `lattice` that are within so many inches of one, nearest first."""

        def centres(at: float, most: float) -> list[float]:
            first, last = max(int((at - inches) / pitch), 0), int((at + inches) / pitch)
            return [(n + 0.5) * pitch for n in range(first, min(last + 1, int(most / pitch)))]

        xs, ys = centres(point[0], self.width), centres(point[1], self.depth)
        apart = sorted((dist(point, (x, y)), (x, y)) for y in ys for x in xs)
        return [each for far, each in apart if far <= inches]
