"""What a player knows of the printed map: what each hex sees, and where a unit can get to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import TypeVar

from tableside.engine import Refused
from tableside.engine.core.values import LazyDict
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Card, Type
from tableside.games.assault.ground import TERRAIN, Map
from tableside.games.assault.movement import Pace, allowance
from tableside.games.assault.routes import routes, steps_of
from tableside.games.assault.sight import sight
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex
from tableside.geometry.lines import between
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import CACHE_SIZE

K = TypeVar("K")
T = TypeVar("T")

MOST_KEYS = 600  # hexes that lines start from, or targets of one firer

#: A card for questions that depend only on where a unit stands.
BLANK_CARD = Card("Blank", Type.INFANTRY, 1, "")


@dataclass(frozen=True, eq=False, slots=True)
class SightLine:
    """An unblocked line of sight: its length, and the hindrances on it."""

    hexes: int
    hindrances: int


_sight_line = cache(SightLine)  # equal lines are one object, so they can be hashed by identity


class BoundedDict(LazyDict[K, T]):
    """A `LazyDict` that starts afresh when full, for keys that could be many."""

    __slots__ = ()

    def __missing__(self, key: K) -> T:
        if len(self) >= MOST_KEYS:
            self.clear()
        return super().__missing__(key)


def _by_two_hexes(work: Callable[[Hex, Hex], T]) -> LazyDict[Hex, LazyDict[Hex, T]]:
    return BoundedDict(lambda start: LazyDict(partial(work, start)))


class TerrainAnalysis:
    """The rules' own answers for an empty map with no smoke, worked out as they are needed."""

    def __init__(self, appraiser: Appraiser, printed: Map) -> None:
        self._appraiser, self._table = appraiser, appraiser.table
        self.board = Battle((), printed)
        self.objectives = [hex for hex, place in printed.places.items() if place.objective]
        kinds = {hex: TERRAIN.of(self._table, it.terrain) for hex, it in printed.places.items()}
        self.rough = [hex for hex, terrain in kinds.items() if terrain.damage]
        self.lines = _by_two_hexes(self._printed_line)
        self.apart = _by_two_hexes(Hex.distance)
        self.crossed = _by_two_hexes(lambda start, end: sum(between(start, end), ()))
        self._pathfinder = cache(self._new_pathfinder)

    def _printed_line(self, start: Hex, end: Hex) -> SightLine | None:
        return self.trace(self.board, start, end) if start <= end else self.lines[end][start]

    def trace(self, battle: Battle, start: Hex, end: Hex) -> SightLine | None:
        """The line of sight between infantry in two hexes, or None if it is blocked."""
        viewer = Unit(BLANK_CARD.name, "", BLANK_CARD, 1, start)
        seen = sight(self._table, battle, viewer, end, viewer)
        return None if seen.blocked else _sight_line(start.distance(end), seen.hindrances)

    def ends(self, unit: Unit, pace: Pace) -> tuple[Hex, ...]:
        """Where a move could end, if nobody were in the way."""
        try:
            points = allowance(self._table, unit, pace)
        except Refused:
            return ()
        find = self._pathfinder(unit.card.type, "wheeled" in unit.card.traits, unit.card.movement)
        return find(unit.at, unit.faces if unit.vehicle else None, points)

    def _new_pathfinder(
        self, kind: Type, wheeled: bool, movement: int
    ) -> Callable[..., tuple[Hex, ...]]:
        """Finds where units of one kind can get to. All its routes share what each step costs."""
        card = BLANK_CARD.but(type=kind, traits=("wheeled",) * wheeled, movement=movement)
        mover = Unit("", "", card, 1)
        steps = steps_of(self._table, self.board, mover)
        table = self._appraiser.table_with()
        table.use_bodies(table.rulebook.bodies | {steps_of: lambda *_: steps})

        @lru_cache(CACHE_SIZE)
        def ends(at: Hex | None, faces: int | None, points: int) -> tuple[Hex, ...]:
            legs = routes(table, self.board, mover.but(at=at, faces=faces), points)
            return tuple({leg.hex: None for leg in legs if leg.hex != at})

        return ends
