"""What every kind of player has in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Any

from tableside.engine import Value
from tableside.engine.questions import Asking
from tableside.engine.rules import Action
from tableside.games.assault import turns
from tableside.games.assault.battle import Battle
from tableside.games.assault.cards import Card
from tableside.games.assault.command import command_of
from tableside.games.assault.house_rules.off_board_artillery import artillery
from tableside.games.assault.house_rules.off_board_artillery.cards import BATTERIES, Battery
from tableside.games.assault.movement import Pace
from tableside.games.assault.tactics.appraisal import nameless, points_of
from tableside.games.assault.tactics.arena import AssaultArena
from tableside.games.assault.units import Unit
from tableside.geometry.hexes import Hex

Order = tuple[Action[Battle, Any], Value]


def hex_of(unit: Unit) -> Hex:
    assert unit.at
    return unit.at


class Commander(ABC):
    """Its methods that return a bool say whether it did anything."""

    def __init__(self, arena: AssaultArena, side: str) -> None:
        self.arena, self.side = arena, side
        self.survey, self.once, self.table = (
            arena.survey,
            arena.appraiser.once,
            arena.appraiser.table,
        )

    @abstractmethod
    def activate(self) -> bool:
        """Take its move in the Action Phase."""

    def support(self) -> bool:
        """Take its move in the Support Phase."""
        return False

    def finish(self, unit: Unit) -> bool:
        """Do the second half of moving and firing."""
        return False

    def react(self, enemy: Unit) -> bool:
        return False

    def choose(self, asking: Asking[Any]) -> Any:
        return asking.default

    def deploy(self, unit: Unit, hexes: list[Hex]) -> Hex:
        """Anywhere but the corners."""
        margin = len(hexes) // 6
        return self.arena.whim.choice(hexes[margin : len(hexes) - margin])

    def plan(self) -> None:
        """A command point for each unit, the dearest first, as far as they go."""
        command = command_of(self.arena.battle, self.side)
        units = sorted(self.ready(), key=lambda unit: -points_of(unit.card))
        kinds = Counter(unit.card.type.value for unit in units[: command.spare if command else 0])
        self.arena.do(turns.plan, turns.Plan(self.side, **kinds))

    def try_each(self, orders: Iterable[Order]) -> bool:
        """Give the first order that the rules allow."""
        return any(self.arena.try_to(*order) for order in orders)

    def friends(self) -> list[Unit]:
        return [u for u in self.arena.battle.units.values() if u.side == self.side and u.at]

    def enemies(self) -> list[Unit]:
        units = self.arena.battle.units.values()
        return [unit for unit in units if unit.side != self.side and unit.at and not unit.riding]

    def ready(self) -> list[Unit]:
        return [unit for unit in self.friends() if unit.fresh]

    def batteries(self) -> list[Battery]:
        """Its unspent artillery cards, if that rule is on."""
        if artillery not in self.table.rulebook.house_rules:
            return []
        cards = BATTERIES.of(self.arena.battle).values()
        return [each for each in cards if each.side == self.side and not each.spent]

    def ends(self, unit: Unit, pace: Pace) -> tuple[Hex, ...]:
        """Where a move could end, if nobody were in the way."""
        card: Card = self.once(nameless, unit.card)
        return () if unit.immobilised else self.survey.ends(card, unit, pace)
