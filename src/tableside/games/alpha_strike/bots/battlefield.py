"""A ground as places to stand: what each sees, and where a unit can go from it."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from itertools import accumulate
from math import cos, dist, hypot, inf, sin, tau

from tableside.engine.core.values import LazyDict
from tableside.games.alpha_strike.bots.terrain import PITCH, TERRAIN_COSTS, Ground, Terrain
from tableside.games.alpha_strike.positions import HEX, Point
from tableside.geometry.open_table import toward
from tableside.simulation.caching import CACHE_SIZE

WOODS_THAT_BLOCK = 6
WOODS_IGNORED = 2  # the inches next to the attacker
BEARINGS = 10  # that a move is tried in
SHELTERS = 3  # the pieces of cover, nearest first, that a move is also tried into
BARRED = 9  # what an inch that cannot be crossed is taken to cost, in finding a route
MOST_GOALS = 256

_STEPS = [(x * PITCH, y * PITCH) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_HEADINGS = [(cos(tau * n / BEARINGS), sin(tau * n / BEARINGS)) for n in range(BEARINGS)]
_COVER = (Terrain.WOODS, Terrain.RUINS, Terrain.WATER)


@dataclass(frozen=True, eq=False, slots=True)
class View:
    """How a target looks: the far limit of its range band, and its cover. Made by `view`."""

    inches: float
    cover: str


@dataclass(frozen=True, eq=False, slots=True)
class SightLine:
    """Two spots in sight of each other: how the far one looks, and how the near one does."""

    out: View
    back: View


view = cache(View)

_UNTRACED, _BLOCKED = 0, 1


class SightLines:
    """The lines from one spot, each traced once.

    Each is a byte, its place in the field's `lines`, since a bot's moves read thousands of them.
    """

    __slots__ = ("codes", "lines", "trace")

    def __init__(self, field: "Battlefield", near: "Spot", aloft: bool) -> None:
        self.codes, self.lines = bytearray(field.size), field.lines
        self.trace = partial(field.trace, near, aloft)

    def __getitem__(self, far: "Spot") -> SightLine | None:
        return self.lines[self.codes[far.index] or self.trace(far)]


class Spot:
    """A place to stand."""

    __slots__ = ("index", "kind", "lines", "lines_aloft", "moves", "point")

    def __init__(self, field: "Battlefield", index: int, point: Point) -> None:
        area = field.ground.under(point)
        self.index, self.point = index, point
        self.kind = area.kind if area else None
        self.lines, self.lines_aloft = SightLines(field, self, False), SightLines(field, self, True)
        #: By (inches, mobility): the few spots worth weighing as the end of a move.
        self.moves = LazyDict[tuple[int, str], tuple[Spot, ...]](
            lambda how: field.moves(self, *how)
        )


class Battlefield:
    """A ground, as spots on a square lattice. Moves are straight lines."""

    def __init__(self, ground: Ground, bands: tuple[float, ...]) -> None:
        self.ground = ground
        self._bands = tuple(accumulate(bands, max))  # in order, however a club has set them
        screens = (Terrain.WOODS, Terrain.BUILDING)
        self._screens = replace(
            ground, terrain=tuple(a for a in ground.terrain if a.kind in screens)
        )
        #: Every line that has been met, after two places for `_UNTRACED` and `_BLOCKED`.
        self.lines: list[SightLine | None] = [None, None]
        self._code = cache(self._new_line)
        points = ground.lattice(PITCH)
        self.size = len(points)
        self.spots = {point: Spot(self, index, point) for index, point in enumerate(points)}
        self._corner = max(self.spots)
        #: By (how far down the table its edge is, mobility): where a unit may be set up, in order.
        self.zones = LazyDict[tuple[float, str], list[Spot]](lambda key: self._zone(*key))
        self.distances_to = lru_cache(MOST_GOALS)(self._distances_to)
        self._arrival = lru_cache(CACHE_SIZE)(self._beside)
        self._edges = LazyDict(self._edges_near)

    @staticmethod
    @lru_cache(maxsize=2)
    def of(ground: Ground, bands: tuple[float, ...]) -> "Battlefield":
        """The one that every battle on this ground shares, with the lines traced so far."""
        return Battlefield(ground, bands)

    def spot(self, point: Point) -> Spot:
        """The spot nearest to a point, which may be off the table."""
        (x, y), (right, bottom) = point, self._corner
        return self.spots.get(point) or self.spots[_snapped(x, right), _snapped(y, bottom)]

    def _zone(self, home: float, mobility: str) -> list[Spot]:
        near = (s for s in self.spots.values() if abs(s.point[1] - home) <= self.ground.deployment)
        return sorted((s for s in near if self.can_stand(s, mobility)), key=lambda spot: spot.point)

    # Sight

    def trace(self, near: Spot, aloft: bool, far: Spot) -> int:
        """Work a line out for both its ends, and give its code."""
        if near.point <= far.point:  # always from the same end, so that rounding is the same
            out, back = self._line_codes(near, far, aloft)
        else:
            back, out = self._line_codes(far, near, aloft)
        (far.lines_aloft if aloft else far.lines).codes[near.index] = back
        (near.lines_aloft if aloft else near.lines).codes[far.index] = out
        return out

    def _line_codes(self, near: Spot, far: Spot, aloft: bool) -> tuple[int, int]:
        """With either end aloft, only the terrain that the other stands in counts."""
        inches = dist(near.point, far.point)
        if inches > self._bands[-1]:
            return _BLOCKED, _BLOCKED
        depth, first, last = 0.0, inches, 0.0
        for area, enters, leaves in () if aloft else self._screens.crossed(near.point, far.point):
            depth, first, last = depth + leaves - enters, min(first, enters), max(last, leaves)
            if area.kind is Terrain.BUILDING or depth >= WOODS_THAT_BLOCK:
                return _BLOCKED, _BLOCKED
        band = self._bands[bisect_left(self._bands, inches)]
        out = _cover(far.kind, last > WOODS_IGNORED)
        back = _cover(near.kind, inches - first > WOODS_IGNORED)
        return self._code(band, out, back), self._code(band, back, out)

    def _new_line(self, band: float, out: str, back: str) -> int:
        self.lines.append(SightLine(view(band, out), view(band, back)))
        return len(self.lines) - 1

    # Movement

    def _distances_to(self, goal: Point, radius: float, mobility: str) -> list[float]:
        """By a spot's index: the inches to within `radius` of a goal, round obstacles."""
        extra: dict[Terrain | None, float] = {None: 0}
        extra |= {kind: min(inches, BARRED) for kind, inches in TERRAIN_COSTS[mobility].items()}
        there = [point for point in self.spots if dist(point, goal) <= radius]
        queue = [(0.0, point) for point in sorted(there or [self.spot(goal).point])]
        inches = [inf] * self.size
        while queue:
            so_far, (x, y) = heappop(queue)
            if inches[(spot := self.spots[x, y]).index] == inf:
                inches[spot.index] = so_far
                for across, down in _STEPS:
                    onward = self.spots.get((x + across, y + down))
                    if onward and inches[onward.index] == inf:
                        step = hypot(across, down) * (1 + extra[spot.kind])
                        heappush(queue, (so_far + step, onward.point))
        return inches

    def can_stand(self, spot: Spot, mobility: str) -> bool:
        """Whether a unit that moves this way may end on a spot."""
        return spot.kind is None or (
            spot.kind is not Terrain.BUILDING and TERRAIN_COSTS[mobility][spot.kind] < inf
        )

    def can_go(self, start: Spot, end: Spot, inches: float, mobility: str) -> bool:
        """Whether a straight move costs no more than `inches`, terrain included."""
        cost, extra = dist(start.point, end.point), TERRAIN_COSTS[mobility]
        if cost > inches or not self.can_stand(end, mobility):
            return False
        for area, enters, leaves in self.ground.crossed(start.point, end.point):
            if (cost := cost + extra[area.kind] * (leaves - enters)) > inches:
                return False
        return True

    def moves(self, start: Spot, inches: int, mobility: str) -> tuple[Spot, ...]:
        """The ends of moves to try: the farthest on each bearing, and the nearest cover."""
        found: dict[Spot, None] = {}
        x, y = start.point
        for ray in _rays(inches):
            for across, down in ray:
                end = self.spot((x + across, y + down))
                if end in found or self.can_go(start, end, inches, mobility):
                    found[end] = None
                    break
        for end in map(self.spot, self._shelters(start, inches)):
            if end not in found and self.can_go(start, end, inches, mobility):
                found[end] = None
        found.pop(start, None)
        return tuple(found)

    def ends(self, start: Spot, inches: int, mobility: str, goal: Point) -> tuple[Spot, ...]:
        """The usual moves, and one to the near side of a goal if that is in reach."""
        ends = start.moves[inches, mobility]
        near = HEX < dist(start.point, goal) <= inches + HEX
        return ends + self._arrival(start, inches, mobility, goal) if near else ends

    def _beside(self, start: Spot, inches: int, mobility: str, goal: Point) -> tuple[Spot, ...]:
        end = self.spot(toward(goal, start.point, HEX))
        return (end,) if end is not start and self.can_go(start, end, inches, mobility) else ()

    def _shelters(self, start: Spot, inches: int) -> list[Point]:
        x, y = start.point
        # One that is in cover already may shuffle within it, to earn its TMM.
        shuffles = [(x + PITCH, y), (x - PITCH, y), (x, y + PITCH), (x, y - PITCH)]
        inside = [p for p in shuffles if start.kind in _COVER and self.spot(p).kind is start.kind]
        near = (edge for far, edge in self._edges[start] if far <= inches)
        return [*inside, *near]

    def _edges_near(self, start: Spot) -> list[tuple[float, Point]]:
        """The nearest point of each of the nearest pieces of cover, and how far it is."""
        x, y = start.point
        edges = [
            (
                min(max(x, area.at[0] + PITCH / 2), area.at[0] + area.size[0] - PITCH / 2),
                min(max(y, area.at[1] + PITCH / 2), area.at[1] + area.size[1] - PITCH / 2),
            )
            for area in self.ground.terrain
            if area.kind in _COVER
        ]
        return sorted((dist(start.point, edge), edge) for edge in edges)[:SHELTERS]


@cache
def _rays(inches: int) -> list[list[Point]]:
    """On each bearing, the steps from a spot to the spots along it, the farthest first."""
    reaches = range(inches, 0, -PITCH)
    return [[(_whole(far * x), _whole(far * y)) for far in reaches] for x, y in _HEADINGS]


def _whole(inches: float) -> float:
    return (inches + PITCH / 2) // PITCH * PITCH


def _snapped(inches: float, last: float) -> float:
    centre = (inches // PITCH + 0.5) * PITCH
    return last if centre > last else centre if centre > 0 else PITCH / 2


@cache
def _cover(kind: Terrain | None, woods_between: bool) -> str:
    woods = woods_between or kind is Terrain.WOODS
    if kind in (Terrain.RUINS, Terrain.WATER):
        return "partial-woods" if woods else "partial"
    return "woods" if woods else "open"
