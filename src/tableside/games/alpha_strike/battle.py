"""A battle: the units, what lies on the table, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from tableside.engine import (
    BattleBase,
    Extras,
    Fixed,
    FrozenMap,
    Options,
    Refused,
    SavedResult,
    Table,
    Value,
    option,
    query,
)
from tableside.errors import unknown
from tableside.games.alpha_strike.positions import HEX, Position, length
from tableside.games.alpha_strike.units import Unit
from tableside.geometry.open_table import OR_POINT, OpenTable, Place
from tableside.geometry.plane import Point

DENSEST = 5

LIGHT = {
    "day": "Day",
    "dusk": "Dusk or dawn",
    "night": "Night",
    "moonless": "Moonless night",
    "pitch-black": "Pitch black",
}


class Scenario(Options):
    """The options that a battle is set up with."""

    scale: Literal["inches", "hexes"] = option(
        "inches", "Measure in", words={"inches": "Inches", "hexes": "Hexes"}
    )
    light: Literal["day", "dusk", "night", "moonless", "pitch-black"] = option(
        "day", "Light", words=LIGHT
    )
    turns: int = option(0, "Turns (0: until one side is beaten)", low=0, high=99)
    forced_withdrawal: bool = option(False, "Crippled units must withdraw")
    extreme_range: bool = option(False, "Extreme range")
    thick_woods: bool = option(False, "Heavy and ultra-heavy woods")
    wind: int = option(0, "Wind modifier, for thinning the smoke of fires", low=0, high=9)


class Phase(StrEnum):
    """A phase of the turn."""

    INITIATIVE = "Initiative"
    MOVEMENT = "Movement"
    COMBAT = "Combat"
    END = "End"


class Order(Value):
    """The state of the turn: its number, its phase, and the sides that act next."""

    turn: int = 1
    phase: Phase = Phase.INITIATIVE
    loser: str = ""  # of the initiative
    due: tuple[str, ...] = ()  # the sides to act next, a slot each; none while a draw is awaited
    mover: str | None = None  # the unit that moved last
    pips: FrozenMap[str, tuple[int, int]] = FrozenMap()  # armour and structure as the turn began
    rest: int | None = None  # where sides attack by turns: the units that this go leaves waiting


class Minefield(Value):
    """A minefield on the table. Its density is the damage that it deals."""

    name: str
    density: Annotated[int, Field(ge=1, le=DENSEST)] = 1
    active: bool = False  # it also catches units that jump over it
    at: Point | None = None  # on a map


class Cloud(Value):
    """A patch of smoke on the table."""

    name: str
    heavy: bool = True
    forming: bool = False  # it appears in the End Phase
    turns: int | None = None  # still to last; None: until it thins away
    at: Position | None = None
    heading: float = 0
    length: float = HEX


@dataclass(frozen=True)
class Objective(Place):
    """A place that scores in each End Phase for the only side with a unit within `radius`."""

    points: Annotated[int, Field(ge=1, le=999)] = 3
    radius: Annotated[float, Field(ge=HEX, le=24)] = 4


@dataclass(frozen=True)
class Crate(Place):
    """Cargo that scores for the side that is carrying it when the battle ends."""

    points: Annotated[int, Field(ge=1, le=999)] = 10
    tons: Annotated[float, Field(gt=0)] = 2


@dataclass(frozen=True)
class Mines(Place):
    """A minefield that is on the table from the start."""

    density: Annotated[int, Field(ge=1, le=DENSEST)] = 1


class Ground(OpenTable):
    """The table of a battle on screen, and what lies on it as the battle begins."""

    deployment: Annotated[float, Field(ge=HEX, le=12)] = 4
    objectives: tuple[Annotated[Objective, OR_POINT], ...] = ()
    crates: tuple[Crate, ...] = ()
    minefields: tuple[Mines, ...] = ()

    @cached_property
    def named_crates(self) -> dict[str, Crate]:
        """Its crates, by the names that they have as cargo."""
        return {f"Crate {number}": crate for number, crate in enumerate(self.crates, 1)}


class Battle(Value, BattleBase[Unit]):
    """The whole state of a game of Alpha Strike. Change its units with `record`."""

    sides: tuple[str, ...]
    scenario: Scenario
    units: FrozenMap[str, Unit] = FrozenMap()
    minefields: FrozenMap[str, Minefield] = FrozenMap()
    smoke: FrozenMap[str, Cloud] = FrozenMap()
    order: Order | None = None  # a situation has none
    result: SavedResult = None
    extras: Extras = FrozenMap()
    #: Units that only their own side knows of. They are not in `units`, so no list names them.
    concealed: FrozenMap[str, Unit] = FrozenMap()
    ground: Fixed[Ground] | None = None  # a real table has none
    crates: FrozenMap[str, Point] = FrozenMap()  # those that lie on it
    held: FrozenMap[str, int] = FrozenMap()  # the points that each side has had from its objectives

    def __getitem__(self, name: str) -> Unit:
        # Tokens come into play later, so a file's names cannot all be checked as it is read.
        if unit := self.units.get(name):
            return unit
        if unit := self.concealed.get(name):
            return unit
        raise Refused(unknown("unit", name, self.units))

    def enemies(self, unit: Unit) -> Iterator[Unit]:
        """The enemy units that this one could aim at."""
        return (u for u in self.units.values() if u.side != unit.side and not (u.gone or u.riding))

    def force(self, side: str) -> list[Unit]:
        """Every unit that a side has fielded, the lost and concealed too, but not its tokens."""
        units = (*self.units.values(), *self.concealed.values())
        return [unit for unit in units if unit.side == side and not unit.token]

    def in_the_open(self) -> "Battle":
        """A copy with every concealed unit on the table."""
        return self.but(units=FrozenMap(self.units | self.concealed), concealed=FrozenMap())

    @property
    def turn(self) -> int:
        """The number of the turn, or 0 in a situation."""
        return self.order.turn if self.order else 0

    @property
    def before_play(self) -> bool:
        """Whether the first initiative has yet to be rolled."""
        return self.order == Order()

    def rider(self, carrier: str) -> Unit | None:
        """The battle armour that rides on the outside of a unit, if any."""
        for unit in self.units.values():
            if unit.riding == carrier and not unit.inside:
                return unit
        return None

    def aboard(self, carrier: str) -> list[Unit]:
        """The infantry that a unit carries, inside or outside."""
        return [unit for unit in self.units.values() if unit.riding == carrier]

    @property
    def on_hexes(self) -> bool:
        """Whether distances are in hexes."""
        return self.scenario.scale == "hexes"

    def length(self, inches: float) -> str:
        """A distance as this table measures it."""
        return length(inches, self.on_hexes)


@query
def record(table: Table, battle: Battle, unit: Unit) -> Battle:
    """Every change to a unit is written here."""
    if battle.concealed:
        refuse(why_absent(battle, unit.name))
    if unit.gone and battle.order and (was := battle.units.get(unit.name)) and not was.gone:
        unit = unit.but(remains=was)
    elif unit.turn.before_death and not battle.order:
        unit = unit.doing(before_death=None)  # nobody corrects a situation, and so its odds merge
    return battle.put(unit)


def why_absent(battle: Battle, name: str) -> str | None:
    """Why a unit can neither act nor be aimed at: it is concealed."""
    return f"{name} is not on the table." if name in battle.concealed else None


def refuse(reason: str | None) -> None:
    """Stop an action, if there is a reason to."""
    if reason:
        raise Refused(reason)
