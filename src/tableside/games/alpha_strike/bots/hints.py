"""What a house rule may tell Alpha Strike's bot."""

from collections.abc import Iterable
from typing import Any

from tableside.engine import Table
from tableside.engine.core.rules import Action
from tableside.games.alpha_strike.battle import Battle
from tableside.games.alpha_strike.units import Unit
from tableside.simulation.player import Decision
from tableside.simulation.tactics import Hints

Attack = Action[Battle, Any]
Scored = tuple[float, Decision]  # with the points that it should gain


class AlphaStrikeHints(Hints):
    """By default, a house rule has nothing to tell. `field` is the bot's `Battlefield`."""

    def simplified(self, table: Table, unit: Unit, role: str) -> Unit:
        """A unit with only the rule's state that bears on it as "attacker", "target" or "any"."""
        return unit

    def attacks(self, table: Table, unit: Unit, indirect: bool) -> tuple[Attack, ...]:
        """The rule's attacks that a unit has at a `target`: directly, or with a `spotter`."""
        return ()

    def ranges(self, table: Table, unit: Unit) -> tuple[float, ...]:
        """The ranges at which those attacks change."""
        return ()

    def before_move(self, field: Any, piece: Any) -> Iterable[Decision]:
        """What to do just before a unit moves."""
        return ()

    def moving(self, table: Table, unit: Unit, move: Decision) -> Decision:
        """A move as it is on offer."""
        return move

    def after_move(self, field: Any, piece: Any) -> Iterable[Decision]:
        """What to do as a unit's move ends. Each kind of action is tried once for each unit."""
        return ()

    def instead_of_attack(self, field: Any, piece: Any) -> Iterable[Scored]:
        """What else a unit could do with its attack."""
        return ()
