"""What a game supplies so that its house rules can be playtested."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from tableside.engine import Force, Setup, Table
from tableside.simulation.arena import Arena, BattleSpec

B = TypeVar("B")


@dataclass(frozen=True)
class Loadout:
    """A set-up in which the first side has been given something."""

    label: str
    setup: Setup
    amount: float  # how many pieces; or, of points, how many (negative if they were taken away)


@dataclass(frozen=True)
class PricingSetups:
    """What it takes to price equipment: each piece's gain is set against that of known points."""

    bare: Setup  # with no equipment
    points: Loadout
    pieces: Sequence[Loadout]


class Tactics(ABC, Generic[B]):
    """A game's scenarios, maps and bots. A game subclasses it to be playtested."""

    scenarios: ClassVar[Path]  # a folder of TOML files, one of them named after the game
    ground: ClassVar[Any]  # the type of a scenario's `[ground]`, which must be hashable
    limits: ClassVar[Sequence[str]]  # what the bot and the map cannot do, a sentence each

    @abstractmethod
    def forces(self) -> Mapping[str, Force]:
        """The bundled forces, by the names that scenarios use."""

    @abstractmethod
    def arena(self, spec: BattleSpec) -> Arena[B]:
        """A new arena for one battle."""

    def opening_battle(self, table: Table, setup: Setup, ground: Any, swapped: bool) -> B:
        """The opening state. Swapped, each side takes the other's seat, and so its table edge.

        It is made once and played many times. Raise `BadInput` if it cannot be played here.
        """
        sides = setup.sides[::-1] if swapped else setup.sides
        battle: B = table.rulebook.game.set_up(table, setup.model_copy(update={"sides": sides}))
        return battle

    def pricing_setups(self, table: Table, setup: Setup, house_rule: str) -> PricingSetups | None:
        """The equipment that a house rule brings, if any. The rule is on in `setup`."""
        return None
