"""What a game supplies so that bots can play it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from math import inf
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from tableside.engine import ClubRules, Demo, Force, HouseRule, Setup, Side, Table
from tableside.engine.core.table import Rule
from tableside.engine.declarations.data_files import read_toml
from tableside.engine.own_rules.missions.state import MISSION, changed
from tableside.errors import BadInput
from tableside.simulation.appraiser import Appraiser
from tableside.simulation.bot import Bot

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


class Hints:
    """What a bot must know about one house rule. Each game has a subclass with more to say.

    A house rule that is a package gives its own as `HINTS`, in its module `bots`.
    """

    def pricing_setups(self, table: Table, setup: Setup) -> PricingSetups | None:
        """The equipment that the rule brings, if any. The rule is on in `setup`."""
        return None

    def known_to(self, battle: Any, side: str) -> Any:
        """The battle without what the rule lets the other side keep secret."""
        return battle


@lru_cache(maxsize=256)
def hints_of(house_rule: HouseRule[Any]) -> Any:
    """A house rule's `Hints`, or None."""
    is_package = hasattr(import_module(house_rule.module), "__path__")
    name = f"{house_rule.module}.bots"
    return import_module(name).HINTS if is_package and find_spec(name) else None


def hints_in_force(appraiser: Appraiser) -> tuple[Any, ...]:
    """The `Hints` of the house rules that are on."""
    return tuple(filter(None, map(hints_of, appraiser.rulebook.house_rules)))


class Tactics(ABC, Generic[B]):
    """A game's scenarios and its bot. A game subclasses it to be playtested, or played against."""

    scenarios: ClassVar[Path]  # a folder of TOML files, one of them named after the game
    limits: ClassVar[Sequence[str]]  # what the bot and the map cannot do, a sentence each
    bot: Callable[[Appraiser, Any, str, Random], Bot[B]]
    #: Queries that a playtest runs once for each `key(*arguments)`, since they read nothing else.
    cached: ClassVar[Mapping[Rule[..., Any], Callable[..., Hashable]]] = {}

    @abstractmethod
    def forces(self) -> Mapping[str, Force]:
        """The bundled forces, by the names that scenarios use."""

    @abstractmethod
    def battlefield(self, appraiser: Appraiser, battle: B) -> Any:
        """The bots' summary of a battle's map."""

    @abstractmethod
    def turn(self, battle: B) -> int:
        """The number of the battle's turn."""

    @abstractmethod
    def points(self, unit: Any) -> float:
        """What a unit cost, or a guess if its list gives nothing."""

    @abstractmethod
    def intact(self, unit: Any) -> float:
        """The share of a unit that has not been lost."""

    def fit(self, unit: Any) -> float:
        """The share of its worth that a unit still has, counting lesser harm too."""
        return self.intact(unit)

    def pace(self, table: Table, unit: Any) -> float:
        """How far a unit can hope to get in a turn under fire, in the map's own measure."""
        return inf

    def standing(self, battle: Any, side: str) -> float:
        """The points that a side has left, less the enemy's."""
        return sum(
            self.points(unit) * self.fit(unit) * (1 if unit.side == side else -1)
            for unit in battle.living()
        )

    def share_lost(self, battle: Any, side: str) -> float:
        """The share of its points that a side has lost. A unit that left unharmed is no loss."""
        units, away = (
            [u for u in battle.units.values() if u.side == side],
            MISSION.of(battle).absent,
        )
        left = sum(self.points(u) * (u.name in away or self.intact(u)) for u in units)
        return 1 - left / (sum(map(self.points, units)) or 1)

    def known_to(self, table: Table, battle: B, side: str) -> B:
        """The battle without the other side's secrets."""
        known: Any = table.rulebook.game.as_known_to(table, battle, side)
        for hints in filter(None, map(hints_of, table.rulebook.house_rules)):
            known = hints.known_to(known, side)
        secrets = MISSION.of(known).secrets
        hidden = secrets.without(known.opponent(side)) if secrets else secrets
        return known if hidden is secrets else changed(known, secrets=hidden)  # type: ignore[no-any-return]

    def demo(self, game: str, title: str, blurb: str, rules: ClubRules) -> Demo:
        """A game on screen from the game's own scenario: the easy bot against a person."""
        keys, forces = read_toml(self.scenarios / f"{game}.toml"), self.forces()
        players: tuple[Any, ...] = ("easy", "person")
        sides = [
            Side(name=side["name"], forces=[forces[name] for name in side["forces"]], player=player)
            for side, player in zip(keys["sides"], players, strict=True)
        ]
        settings = {key: keys.get(key, {}) for key in ("scenario", "ground")}
        return Demo(
            title=title, blurb=blurb, setup=Setup(game=game, sides=sides, rules=rules, **settings)
        )

    def opening_battle(self, table: Table, setup: Setup, swapped: bool) -> B:
        """The opening state. Swapped, each side takes the other's seat, and so its table edge.

        It is made once and played many times. Raises `BadInput` if it cannot be played here.
        """
        game, sides = table.rulebook.game, setup.sides[::-1] if swapped else setup.sides
        battle = game.set_up(table, setup.model_copy(update={"sides": sides}))
        for side in battle.sides:
            if not battle.living(side):
                raise BadInput(f"{side} has no units. Give it a force with some.", "sides")
        opening: B = battle
        return opening

    def pricing_setups(
        self, table: Table, setup: Setup, rule: HouseRule[Any]
    ) -> PricingSetups | None:
        """The equipment that a house rule brings, if any. The rule is on in `setup`."""
        hints: Hints | None = hints_of(rule)
        return hints.pricing_setups(table, setup) if hints else None
