"""The state of a battle."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, Self

from tableside.engine import BattleBase, Extras, Fixed, FrozenMap, Result, SavedResult, Value
from tableside.engine.core.values import cache_last
from tableside.games.assault.cards import Type
from tableside.games.assault.ground import OPEN_GROUND, Map, Place
from tableside.games.assault.units import Corner, Unit
from tableside.geometry.hexes import Hex


class Phase(StrEnum):
    """The five phases of a turn, in order."""

    INITIATIVE = "initiative"
    PLANNING = "planning"
    SUPPORT = "support"
    ACTION = "action"
    ORGANISATION = "organisation"


class Command(Value):
    """A side's command points."""

    pool: int  # before losses
    reserve: int = 0  # for any unit
    spare: int = 0  # not yet allotted
    allotted: FrozenMap[Type, int] = FrozenMap()


class Deck(Value):
    """A side's command cards, and those of them played this turn, each by its ability's name."""

    cards: tuple[str, ...] = ()
    played: tuple[str, ...] = ()


class Leg(Value):
    """One hex of a move, and the way the unit faces on entering it."""

    hex: Hex
    faces: Corner | None = None


class March(Value):
    """A move that has paused for the enemy to react."""

    unit: str
    ahead: tuple[Leg, ...]
    watched: bool = True  # the enemy may still react to this hex


class Turn(Value):
    """Whose move it is, in which phase of which turn, and the result once there is one."""

    last: int
    first: str  # the side with the initiative
    to_act: str
    number: int = 1
    phase: Phase = Phase.INITIATIVE
    always_first: bool = False  # the scenario has decided the initiative
    done: tuple[str, ...] = ()  # sides that have finished the phase
    passes: int = 0
    active: str | None = None  # a unit in the middle of its activation
    march: March | None = None
    exposed: tuple[str, ...] = ()  # units that have just fallen back, and may draw fire
    commands: FrozenMap[str, Command] = FrozenMap()  # empty when playing without
    result: SavedResult = None
    resolving: str | None = None  # an attack that has been declared, and waits for its dice
    cut_short: bool = False  # a correction gave the result before the turn had ended


@cache_last
def _standing(units: Mapping[str, Unit]) -> Mapping[Hex, Unit]:
    return {unit.at: unit for unit in units.values() if unit.at and not unit.riding}


@cache_last
def _printed_minefields(printed: Map) -> Mapping[Hex, Place]:
    return {hex: place for hex, place in printed.places.items() if place.mines}


class Battle(Value, BattleBase[Unit]):
    """The map, the units and the turn. Every change makes a new battle."""

    sides: tuple[str, ...]
    map: Fixed[Map] = Map()
    units: FrozenMap[str, Unit] = FrozenMap()
    changed: FrozenMap[Hex, Place] = FrozenMap()  # where the ground is no longer as printed
    turn: Turn | None = None  # None where there are no phases: a situation, or a real board
    extras: Extras = FrozenMap()
    fallen: FrozenMap[str, Unit] = FrozenMap()  # eliminated units as they were, for corrections
    turns_ended: int = 0  # counted only where there are no phases
    decks: FrozenMap[str, Deck] = FrozenMap()
    last_turn: int = 0  # where there are no phases; only a mission heeds it
    outcome: Result | None = None  # of such a mission
    deployment: int = 0  # on screen, the rows from its own edge in which a side sets up

    @property
    def result(self) -> Result | None:
        """How the battle ended; None until it has."""
        return self.turn.result if self.turn else self.outcome

    @property
    def mapped(self) -> bool:
        """Whether the battle has a map."""
        return self.map.columns > 0

    @property
    def turn_number(self) -> int:
        """The number of the present turn, with or without phases."""
        return self.turn.number if self.turn else self.turns_ended + 1

    def in_play(self, unit: Unit) -> bool:
        """Whether a unit is alive and, in a battle with phases, on the map."""
        return not unit.gone and (unit.at is not None or self.turn is None)

    def of_side(self, side: str) -> Iterator[Unit]:
        """A side's units that are in play."""
        return (unit for unit in self.units.values() if unit.side == side and self.in_play(unit))

    def fresh(self, side: str) -> Iterator[Unit]:
        """Those of them that have yet to be activated."""
        units = self.units.values()
        return (unit for unit in units if unit.side == side and unit.fresh and self.in_play(unit))

    def standing(self) -> Mapping[Hex, Unit]:
        """The unit in each occupied hex. Riders are left out."""
        return _standing(self.units)

    def friends_beside(self, unit: Unit) -> list[Unit]:
        """The units of its side in the six hexes around it."""
        return [it for it in self.of_side(unit.side) if unit.at and it.at in unit.at.neighbours]

    def riders(self, carrier: str) -> list[Unit]:
        """The units that ride on this one."""
        return [unit for unit in self.units.values() if unit.riding == carrier]

    def on_top(self, unit: Unit) -> bool:
        """Whether a unit rides on top of a vehicle, where it can be fired at."""
        return bool(unit.riding) and not self[unit.riding or ""].card.carries_inside

    def place(self, hex: Hex) -> Place:
        """What a hex holds now."""
        return self.changed.get(hex) or self.map.places.get(hex, OPEN_GROUND)

    def minefields(self) -> dict[Hex, Place]:
        """Each hex that holds a minefield marker."""
        places = {**_printed_minefields(self.map), **self.changed}
        return {hex: it for hex, it in places.items() if it.mines}

    def with_place(self, hex: Hex, place: Place) -> "Battle":
        """A copy in which a hex holds this."""
        if place == self.map.places.get(hex, OPEN_GROUND):
            return self.but(changed=self.changed.without(hex)) if hex in self.changed else self
        return self.but(changed=self.changed.set(hex, place))

    def put(self, unit: Unit) -> Self:
        """A copy with this unit. If that eliminates it, `fallen` keeps it as it was."""
        units = self.units.set(unit.name, unit)
        if not unit.strength and (was := self.units.get(unit.name)) and was.strength:
            return self.but(units=units, fallen=self.fallen.set(unit.name, was))
        return self.but(units=units)

    def with_turn(self, **changes: Any) -> "Battle":
        """A copy with these fields of its `turn` changed, if it has one."""
        return self.but(turn=self.turn.but(**changes)) if self.turn else self

    def moved(self, unit: Unit, to: Hex) -> "Battle":
        """With the unit, and whoever rides it, in another hex and out of its foxholes."""
        battle = self.put(unit.but(at=to, dug_in=False, concealed=None))
        for rider in self.riders(unit.name):
            battle = battle.put(rider.but(at=to))
        return battle
