"""The ground of a playtest: what terrain does to sight and movement, and what is fought over."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import Annotated

import pydantic

from tableside.engine import Value
from tableside.games.alpha_strike.battle import DENSEST
from tableside.games.alpha_strike.cards import Card
from tableside.games.alpha_strike.positions import HEX, Point
from tableside.geometry.open_table import Area, OpenTable

PITCH = HEX  # units stand this far apart at least


class Terrain(StrEnum):
    """A kind of terrain."""

    WOODS = "woods"
    ROUGH = "rough"
    RUINS = "ruins"  # rough, and partial cover for a 'Mech in them
    WATER = "water"  # 1″ deep
    BUILDING = "building"  # blocks sight, and cannot be entered


#: What an inch costs on top of itself, by the way a unit moves.
_LEGS = {
    Terrain.WOODS: 1,
    Terrain.ROUGH: 1,
    Terrain.RUINS: 1,
    Terrain.WATER: 1,
    Terrain.BUILDING: inf,
}
TERRAIN_COSTS: dict[str, dict[Terrain, float]] = {
    "legs": _LEGS,
    "foot": _LEGS | {Terrain.WOODS: 0, Terrain.WATER: inf},
    "tracked": _LEGS | {Terrain.WATER: inf},
    "wheeled": dict.fromkeys(Terrain, inf),
    "hover": _LEGS | {Terrain.WOODS: inf, Terrain.WATER: 0},
    "air": dict.fromkeys(Terrain, 0),
}


def mobility_of(card: Card) -> str:
    """The key of `TERRAIN_COSTS` for a unit with this card."""
    if card.flies:
        return "air"
    if card.is_infantry:
        return "foot"
    return card.move.motive if card.move.motive in TERRAIN_COSTS else "legs"


class Objective(Value):
    """A place that scores in each End Phase for the only side with a unit within `radius`."""

    at: Point
    points: Annotated[int, pydantic.Field(ge=1, le=999)] = 3
    radius: Annotated[float, pydantic.Field(ge=PITCH, le=24)] = 4


class Crate(Value):
    """Cargo that scores for the side that is carrying it when the battle ends."""

    at: Point
    points: Annotated[int, pydantic.Field(ge=1, le=999)] = 10
    tons: Annotated[float, pydantic.Field(gt=0)] = 2


class Mines(Value):
    """A minefield that is on the table from the start."""

    at: Point
    density: Annotated[int, pydantic.Field(ge=1, le=DENSEST)] = 1


@dataclass(frozen=True)
class Ground(OpenTable[Terrain]):
    """A scenario's table and what is on it. The sides deploy along the top and bottom edges."""

    # Declared again, or pydantic would leave each kind as unchecked text.
    terrain: Annotated[tuple[Area[Terrain], ...], pydantic.Field(max_length=200)] = ()
    deployment: Annotated[float, pydantic.Field(ge=PITCH, le=12)] = 4
    objectives: tuple[Objective, ...] = ()
    crates: tuple[Crate, ...] = ()
    minefields: tuple[Mines, ...] = ()
