"""The units on the map as a bot sees them, and the few moves that are worth weighing."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import accumulate
from math import dist, inf

from tableside.engine import Refused, Table
from tableside.engine.core.values import LazyDict
from tableside.games.alpha_strike.battle import Battle, Ground
from tableside.games.alpha_strike.bots.evaluation import Evaluator, View, view
from tableside.games.alpha_strike.bots.stand_ins import StandIns
from tableside.games.alpha_strike.combat import shots
from tableside.games.alpha_strike.positions import HEX
from tableside.games.alpha_strike.terrain import MAP_TERRAIN, point_of, sight_line
from tableside.games.alpha_strike.units import Unit
from tableside.geometry.plane import Point, along, toward
from tableside.geometry.reach import Going, Reach, can_stand, walk
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import CACHE_SIZE
from tableside.simulation.lattice import Lattice, SightLine, Spot, shared_lattice

TOKEN = 1.5  # points that a drone or a sensor is worth
BEARINGS = range(0, 360, 36)  # that a move is tried on
SHELTERS = 3  # the pieces of cover, nearest first, that a move is also tried into
ENDLESS = 9  # turns that a battle with no limit is taken to have left
_AMPLE = 1e6  # inches, more than any move takes

Place = Spot[View]


def _look(
    table: Table, ground: Ground, bands: tuple[float, ...], near: Point, far: Point, aloft: bool
) -> tuple[View, View] | None:
    inches = dist(near, far)
    if inches > bands[-1] or not (covers := sight_line(table, ground, near, far, aloft)):
        return None
    band = bands[bisect_left(bands, inches)]
    return view(band, covers[0]), view(band, covers[1])


def _pip(unit: Unit) -> float:
    """A pip is worth more near a unit's end, so that kills get finished."""
    if unit.token or not unit.structure:
        return TOKEN * unit.structure / 2
    left = max(unit.armour + unit.structure, 2)
    return 2 * (unit.points or 1) / (unit.card.armour + unit.card.structure + left)


class Piece:
    """A unit's spot and stand-in, and what a pip of it is worth in points."""

    def __init__(self, unit: Unit, stand_ins: StandIns, lattice: Lattice[View]) -> None:
        self._stand_ins, self._lattice = stand_ins, lattice
        self.name, self.aloft = unit.name, unit.card.flies
        self.point: Point = (0, 0)
        self.update(unit)

    def update(self, unit: Unit) -> None:
        """Take a later state of the unit. A wreck keeps its spot."""
        self.unit, self.point = unit, point_of(unit) or self.point
        self.spot = self._lattice.at[self.point]
        self.stand_in, self.pip = self._stand_ins.of(unit), _pip(unit)

    def sights(self, other: "Piece") -> Mapping[Place, SightLine[View] | None]:
        """Its lines of sight to wherever the other might stand."""
        return self.spot.aloft if self.aloft or other.aloft else self.spot.lines

    def line_to(self, far: "Piece") -> SightLine[View] | None:
        """Its line of sight to another piece; None if terrain blocks it or it is too far."""
        return (self.spot.aloft if self.aloft or far.aloft else self.spot.lines)[far.spot]


class Battlefield:
    """Every unit's piece. By side, `friends` are on the table, and `enemies` could be aimed at."""

    def __init__(self, appraiser: Appraiser, battle: Battle) -> None:
        assert battle.ground
        self.table = table = appraiser.table
        self.evaluator: Evaluator = appraiser.once(Evaluator, battle.scenario)
        self.bands = tuple(accumulate(shots.bands(table, battle), max))  # however a club set them
        look = partial(_look, table, battle.ground, self.bands)
        self.lattice = shared_lattice(
            table, battle.ground, HEX, look, sight_line, [MAP_TERRAIN], self.bands
        )
        self._shelters = frozenset(
            k for k, row in MAP_TERRAIN.rows(table).items() if row.cover != "open"
        )
        self.battle = Battle(battle.sides, battle.scenario)
        self.pieces: dict[str, Piece] = {}
        self.friends: dict[str, list[Piece]] = {side: [] for side in battle.sides}
        self.enemies = dict(self.friends)

    def follow(self, battle: Battle) -> None:
        """Bring the pieces up to date with a battle."""
        before, self.battle, pieces = self.battle, battle, self.pieces
        regroup = len(battle.units) != len(before.units)
        for unit in battle.units.changed_from(before.units) if battle is not before else ():
            if piece := pieces.get(unit.name):
                regroup |= unit.gone != piece.unit.gone or unit.riding != piece.unit.riding
                piece.update(unit)
            else:
                pieces[unit.name], regroup = (
                    Piece(unit, self.evaluator.stand_ins, self.lattice),
                    True,
                )
        for side in battle.sides if regroup else ():
            living = [pieces[unit.name] for unit in battle.living()]
            self.friends[side] = [p for p in living if p.unit.side == side]
            self.enemies[side] = [p for p in living if p.unit.side != side and not p.unit.riding]

    @property
    def turns_left(self) -> int:
        """The number of turns after this one."""
        last = self.battle.scenario.turns
        return last - self.battle.turn if last else ENDLESS

    def nearest_enemy(self, piece: Piece) -> Piece:
        """The nearest enemy, tokens apart; the piece itself if none is left."""
        enemies = (enemy for enemy in self.enemies[piece.unit.side] if not enemy.unit.token)
        return min(enemies, key=lambda enemy: dist(piece.point, enemy.point), default=piece)

    def smoke_between(self, eyes: Unit, point: Point) -> str:
        """The smoke on a line of sight: "thick" if it blocks it."""
        try:
            return (
                shots.smoke_on(self.table, self.battle, eyes, "", point)
                if self.battle.smoke
                else "none"
            )
        except Refused:
            return "thick"

    def ends(self, start: Place, inches: int, going: Going, goal: Point) -> list[Place]:
        """The ends of moves to try: the usual ones, and beside a goal if that is in reach."""
        ends = _usual_ends(self.lattice, self._shelters, start, inches, going)
        if HEX < dist(start.point, goal) <= inches + HEX:
            return [*ends, *_beside(self.lattice, start, inches, going, goal)]
        return ends


@lru_cache(CACHE_SIZE)
def _usual_ends(
    lattice: Lattice[View],
    shelters: frozenset[str],
    start: Place,
    inches: int,
    going: Going,
) -> list[Place]:
    """The farthest spot on each bearing, and the nearest cover."""
    costs, here = _costs_from(lattice, start, going), start.point
    found: dict[Place, None] = {}
    for heading in BEARINGS:
        for far in range(inches, 0, -HEX):
            end = lattice.nearest(along(here, heading, far))
            if costs[end] <= inches:
                found[end] = None
                break
    for apart, end in _cover_near(lattice, shelters, start):
        if apart <= inches and costs[end] <= inches:
            found[end] = None
    return [end for end in found if end is not start]


@lru_cache(CACHE_SIZE // 10)
def _costs_from(lattice: Lattice[View], start: Place, going: Going) -> Mapping[Place, float]:
    """The inches that a straight move to each spot takes, for units of any speed."""

    def cost(end: Place) -> float:
        if not can_stand(lattice.ground, going, end.point):
            return inf
        _, left = walk(lattice.ground, going, start.point, end.point, _AMPLE)
        return round(max(_AMPLE - left, dist(start.point, end.point)), 6)

    return LazyDict(cost)


@lru_cache(CACHE_SIZE)
def _cover_near(
    lattice: Lattice[View], shelters: frozenset[str], start: Place
) -> list[tuple[float, Place]]:
    """Spots in the nearest cover, each after the inches to it."""
    here, areas = start.point, (area for area in lattice.ground.terrain if area.kind in shelters)
    edges = sorted((dist(here, at), at) for at in (area.nearest(here, HEX / 2) for area in areas))
    # One that is in cover already may shuffle within it, to earn its TMM.
    shuffles = [(0.0, spot) for spot in lattice.around(start, HEX) if spot.kind in shelters]
    return [*shuffles, *((apart, lattice.nearest(at)) for apart, at in edges[:SHELTERS])]


@lru_cache(CACHE_SIZE)
def _beside(
    lattice: Lattice[View], start: Place, inches: int, going: Going, goal: Point
) -> list[Place]:
    end = lattice.nearest(toward(goal, start.point, HEX / 2))
    fits = end is not start and Reach(lattice.ground, going, inches, start.point).straight_to(
        end.point
    )
    return [end] if fits else []
