"""What a player knows of the printed map: what each hex sees, and where a unit can get to."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Annotated, ClassVar

import pydantic

from tableside.engine import Refused
from tableside.engine.core.values import LazyDict
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Card, Type
from tableside.games.assault.deployment import footholds
from tableside.games.assault.ground import Map
from tableside.games.assault.movement import Pace, allowance
from tableside.games.assault.routes import entry_cost, routes
from tableside.games.assault.sight import sight
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex, grid
from tableside.geometry.lines import between
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.caching import CACHE_SIZE, cached_body

_LOOKOUT = Card("Lookout", Type.INFANTRY, 1, "")


@dataclass(frozen=True)
class Ground:
    """The map itself is the scenario's. The sides deploy along its top and bottom edges."""

    __pydantic_config__: ClassVar[pydantic.ConfigDict] = pydantic.ConfigDict(extra="forbid")

    deployment: Annotated[int, pydantic.Field(ge=1, le=26)] = 2  # rows


@dataclass(frozen=True, eq=False, slots=True)
class View:
    """A line of sight. Made by `view`, so that equal ones are one object."""

    hexes: int
    hindrances: int


view = cache(View)

_UNTRACED = 0


class Lookout:
    """The lines from one hex, each traced once.

    Each is kept as its place in the survey's `lines`, since a bot's moves read thousands of them.
    """

    __slots__ = ("_index", "_lines", "codes", "trace")

    def __init__(self, survey: "Survey", start: Hex) -> None:
        self._index, self._lines = survey.index, survey.lines
        self.codes = array("H", [_UNTRACED]) * len(survey.index)
        self.trace = partial(survey.sight_line, start)

    def __getitem__(self, end: Hex) -> View | None:
        return self._lines[self.codes[self._index[end]] or self.trace(end)]


class Survey:
    """The rules' own answers for an empty map with no smoke, worked out as they are needed."""

    def __init__(self, appraiser: Appraiser, printed: Map) -> None:
        self._appraiser = appraiser
        self.board = Battle((), printed)
        self.objectives = [hex for hex, place in printed.places.items() if place.objective]
        self.index = {hex: n for n, hex in enumerate(grid(printed.columns, printed.rows))}
        #: Every line that has been met, after a place for `_UNTRACED`.
        self.lines: list[View | None] = [None]
        self._codes = LazyDict(self._new_line)
        self.views = LazyDict[Hex, Lookout](partial(Lookout, self))
        self.apart = LazyDict[Hex, LazyDict[Hex, int]](lambda start: LazyDict(start.distance))
        self.crossed = LazyDict[Hex, LazyDict[Hex, tuple[Hex, ...]]](
            lambda start: LazyDict(lambda end: sum(between(start, end), ()))
        )
        self._walkers = LazyDict(self._walker)

    def sight_line(self, start: Hex, end: Hex) -> int:
        """Work a line out for both its ends, and give its code."""
        code = self._codes[self.trace(self.board, min(start, end), max(start, end))]
        self.views[start].codes[self.index[end]] = self.views[end].codes[self.index[start]] = code
        return code

    def _new_line(self, seen: View | None) -> int:
        self.lines.append(seen)
        return len(self.lines) - 1

    def trace(self, battle: Battle, start: Hex, end: Hex) -> View | None:
        lookout = Unit(_LOOKOUT.name, "", _LOOKOUT, 1, start)
        seen = sight(self._appraiser.table, battle, lookout, end, lookout)
        return None if seen.blocked else view(start.distance(end), seen.hindrances)

    def ends(self, unit: Unit, pace: Pace) -> tuple[Hex, ...]:
        """Where a move could end, if nobody were in the way."""
        try:
            points = allowance(self._appraiser.table, unit, pace)
        except Refused:
            return ()
        card = self._appraiser.once(_mover, unit.card)
        return self._walkers[card](unit.at, unit.faces if unit.vehicle else None, points)

    def _walker(self, card: Card) -> Callable[[Hex | None, int | None, int], tuple[Hex, ...]]:
        """Finds where a card can get to. All its routes share what each step costs."""
        walker = Unit(card.name, "", card, 1)
        rules, table = self._appraiser.table, self._appraiser.table_with()
        cost = cached_body(
            lambda _, battle, unit, *step: entry_cost(rules, self.board, walker, *step),
            key=lambda battle, unit, *step: step,
        )
        table.use_bodies(table.rulebook.bodies | {entry_cost: cost})

        @lru_cache(CACHE_SIZE)
        def ends(at: Hex | None, faces: int | None, points: int) -> tuple[Hex, ...]:
            legs = routes(table, self.board, walker.but(at=at, faces=faces), points)
            return tuple({leg.hex: None for leg in legs if leg.hex != at})

        return ends

    def zone(self, card: Card, top: bool, rows: int) -> list[Hex]:
        """Where a unit may be set up, from left to right."""
        hexes: list[Hex] = self._appraiser.once(_zone, self, card, top, rows)
        return hexes


def _mover(appraiser: Appraiser, card: Card) -> Card:
    """Cards that cross the ground alike share their routes."""
    traits = tuple(trait for trait in card.traits if trait == "wheeled")
    return _LOOKOUT.but(type=card.type, traits=traits)


def _zone(appraiser: Appraiser, survey: Survey, card: Card, top: bool, rows: int) -> list[Hex]:
    edge = 1 if top else survey.board.map.rows
    hexes = footholds(appraiser.table, survey.board, Unit(card.name, "", card, card.strength))
    return [hex for hex in hexes if abs(hex.row - edge) < rows]
