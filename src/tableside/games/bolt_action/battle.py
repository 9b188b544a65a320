"""The state of a battle."""

from collections.abc import Iterable
from enum import StrEnum
from math import dist
from typing import Annotated, Any, Literal

from pydantic import Field

from tableside.engine import (
    BattleBase,
    Extras,
    Fixed,
    FrozenMap,
    Options,
    SavedResult,
    UnitId,
    Value,
    option,
)
from tableside.games.bolt_action.cards import SOFT_SKIN, Card, Role, UnitType
from tableside.geometry.open_table import OpenTable
from tableside.geometry.plane import Point


class Order(StrEnum):
    """A face of an order die."""

    FIRE = "fire"
    ADVANCE = "advance"
    RUN = "run"
    AMBUSH = "ambush"
    RALLY = "rally"
    DOWN = "down"

    @property
    def label(self) -> str:
        """The order's name as players read it."""
        return self.value.title()


ORDER_LABELS = {order.value: order.label for order in Order}
MOVING = (Order.ADVANCE, Order.RUN)


class Place(StrEnum):
    """Whether a unit is on the table, or how it is to arrive."""

    TABLE = "table"
    FIRST_WAVE = "first-wave"
    RESERVE = "reserve"
    OUTFLANKING = "outflanking"


IN_RESERVE = (Place.RESERVE, Place.OUTFLANKING)


class Shell(StrEnum):
    """The ammunition that a gun fires."""

    ANTI_TANK = "anti-tank"
    HE = "he"


class Called(StrEnum):
    """Why a battle has ended while a side may still have been able to fight."""

    TIME = "time"
    CONCESSION = "concession"


MOUNTS = ("cavalry", "motorcycles")


class Fall(Value):
    """The markers that a unit had when it was destroyed, so that a correction can restore them."""

    turn: int
    pins: int
    order: Order | None


class Ranging(Value):
    """How far an indirect weapon has got in ranging in."""

    target: str | None  # None for a point, as when firing smoke
    spotter: str | None
    misses: int = 0
    found: bool = False


class Unit(Value):
    """A unit's card and its present state."""

    name: str
    side: str
    card: Fixed[Card]
    models: int  # none left: destroyed. A vehicle is one model
    pins: int = 0
    order: Order | None = None
    snapped_by: str | None = None  # it holds a die from this leader, or itself, and awaits an order
    place: Place = Place.TABLE
    aboard: str | None = None
    at: Point | None = None
    leader_lost: bool = False
    spent: FrozenMap[str, int] = FrozenMap()  # weapons used up or lost
    fired_this_turn: bool = False
    fired_last_turn: bool = False
    has_spotted: bool = False  # this turn
    ranging: Ranging | None = None
    loaded: Shell | None = None  # declared for an Ambush
    has_called_strike: bool = False
    immobilised: bool = False
    turret_jammed: bool = False
    boarded: bool = False  # this turn
    extras: Extras = FrozenMap()
    dismounted: str | None = None  # the trait that it gave up
    testing_for: Order | None = None  # only while the number for its order test is worked out
    fell: Fall | None = None
    hidden: bool = False
    banzai: bool = False  # its die came from a Banzai charge
    strikes_called: int = 0
    presses_on: bool = False  # only between failing an order test and obeying all the same
    national: tuple[str, ...] = ()  # those of its card's traits that come from its nation
    # On a map:
    faces: int | None = None  # degrees clockwise from the top
    bound_for: Point | None = None  # only between being sent somewhere and moving
    aim: Point | None = None  # where it last laid smoke
    spotter_at: Point | None = None  # where its own spotter stands, if not with it

    def has(self, trait: str) -> bool:
        """Whether its card has a special rule."""
        return trait in self.card.traits

    @property
    def alive(self) -> bool:
        """Whether it has any models left."""
        return self.models > 0

    @property
    def gone(self) -> bool:
        """Whether it has no models left."""
        return self.models <= 0

    @property
    def on_table(self) -> bool:
        """Whether it is alive, on the table and not aboard a transport."""
        return self.models > 0 and self.place is Place.TABLE and self.aboard is None

    @property
    def has_moved(self) -> bool:
        """Whether it has an order that moves it, and is not immobilised."""
        return self.order in MOVING and not self.immobilised

    @property
    def is_infantry(self) -> bool:
        """Whether it is infantry."""
        return self.card.type is UnitType.INFANTRY

    @property
    def is_artillery(self) -> bool:
        """Whether it is artillery."""
        return self.card.type is UnitType.ARTILLERY

    @property
    def is_vehicle(self) -> bool:
        """Whether it is a vehicle."""
        return self.card.type is UnitType.VEHICLE

    @property
    def is_mounted(self) -> bool:
        """Whether it is cavalry or motorcycles, and still in the saddle."""
        return self.has("cavalry") or self.has("motorcycles")

    @property
    def is_armoured(self) -> bool:
        """Whether its damage value is above a soft-skin's."""
        return (self.card.armour or 0) > SOFT_SKIN

    @property
    def is_enclosed(self) -> bool:
        """Whether it is armoured and not open-topped."""
        return self.is_armoured and not self.has("open-topped")

    @property
    def is_command_vehicle(self) -> bool:
        """Whether it is a vehicle with the command role or special rule."""
        return self.is_vehicle and (self.card.role is Role.COMMAND or self.has("command-vehicle"))

    @property
    def is_officer(self) -> bool:
        """Whether it is an officer or a company commander."""
        return self.has("officer") or self.has("company-commander")

    @property
    def is_observer(self) -> bool:
        """Whether it is an artillery or air observer."""
        return self.has("artillery-observer") or self.has("air-observer")

    @property
    def is_fanatical(self) -> bool:
        """Whether it has Fanatics and more than one model."""
        return self.has("fanatics") and self.models > 1


class Scenario(Options):
    """What the players set before a battle."""

    turns: int = option(6, "Turns", low=1, high=30, assumed=True)
    extra_turn: bool = option(True, "Roll for one more turn", assumed=True)
    objectives: int = option(0, "Objectives (none: score by units destroyed)", low=0, high=9)
    bombardment: Literal["none", "first", "second", "both"] = option(
        "none",
        "Opening bombardment fired by",
        words={"none": "Nobody", "first": "First side", "second": "Second side", "both": "Both"},
    )
    dice_at_once: int = option(1, "Order dice in play at once (for teams)", low=1, high=6)


class Cloud(Value):
    """A smoke marker."""

    name: str
    inches: int
    at: Point | None = None


class Strike(Value):
    """Support that an observer has called, and that has yet to arrive."""

    side: str
    observer: str
    target: str | None  # of an air strike; a barrage falls on a marked point
    at: Point | None = None  # that point, on a map


class Ground(OpenTable):
    """The table of a battle on screen."""

    deployment: Annotated[float, Field(ge=3, le=24)] = 12


class Battle(Value, BattleBase[Unit]):
    """Everything about a battle at one moment.

    >>> battle = Battle(("US", "German")).put(Unit("Rifles", "US", Card("Rifles", models=8), 8))
    >>> battle.change("Rifles", pins=2)["Rifles"].pins
    2
    """

    sides: tuple[str, ...]
    units: FrozenMap[str, Unit] = FrozenMap()  # the dead stay
    scenario: Scenario | None = None  # a situation has none, and so no bag and no end
    turn: int = 1  # 0 while deploying
    last_turn: int = 0
    hand: tuple[str, ...] = ()  # whose dice are drawn and not yet given
    smoke: tuple[Cloud, ...] = ()
    strikes: tuple[Strike, ...] = ()
    result: SavedResult = None
    extras: Extras = FrozenMap()
    called: Called | None = None
    put_back: tuple[str, ...] = ()  # the sides whose first die of the turn went back in the bag
    ground: Fixed[Ground] | None = None  # a real table has none
    wind: int | None = None  # the bearing on which smoke drifts over it, once that is rolled

    def change(self, unit: UnitId, **changes: Any) -> "Battle":
        """A copy with these fields of one unit changed."""
        return self.put(self.units[unit].but(**changes))

    def friends(self, unit: UnitId) -> list[Unit]:
        """The other units of its side that are on the table."""
        side = self[unit].side
        return [u for u in self.units.values() if u.side == side and u.on_table and u.name != unit]

    def enemies(self, unit: UnitId) -> list[Unit]:
        """The units that it could shoot at."""
        side = self[unit].side
        return [u for u in self.units.values() if u.side != side and u.on_table]

    def passengers(self, transport: UnitId) -> list[Unit]:
        """The living units aboard a transport."""
        return [u for u in self.units.values() if u.aboard == transport and u.models]

    def distance(self, one: UnitId, other: UnitId) -> float | None:
        """In inches, if both have positions."""
        here, there = self[one].at, self[other].at
        return dist(here, there) if here and there else None

    def in_reach(
        self, inches: float, unit: UnitId, others: Iterable[str]
    ) -> tuple[str, ...] | None:
        """Those of `others` that are that near, if positions can tell."""
        near = {other: self.within(inches, unit, [other]) for other in others}
        return None if None in near.values() else tuple(filter(near.get, near))

    def within(self, inches: float, unit: UnitId, others: list[str]) -> bool | None:
        """Whether any of `others` is that near, if positions can tell."""
        distances = [self.distance(unit, other) for other in others]
        if any(distance is not None and distance <= inches for distance in distances):
            return True
        return None if None in distances else False
