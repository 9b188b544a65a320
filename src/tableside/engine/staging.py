"""How a game sets one unit against another, for the odds calculator."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from tableside.engine.forms import Field, Offer
from tableside.engine.table import Table

B = TypeVar("B")
Keys = dict[str, Any]


@dataclass(frozen=True)
class Scene:
    """A situation file, less its rules and its last action."""

    keys: Keys  # the game's own, such as `units`
    actions: list[Keys] = field(default_factory=list)  # what has to happen first
    notes: list[str] = field(default_factory=list)  # what the odds leave out


class Staging(Generic[B]):
    """As it stands, it suits any game whose situations list `units`, each with a `side`."""

    #: The measures whose sum is what a unit has left. With none, its first measure.
    health: ClassVar[tuple[str, ...]] = ()

    def state(self, table: Table, unit: Keys) -> tuple[Field, ...]:
        """The form for what has befallen a unit. What is changed on it joins the unit's keys."""
        return ()

    def conditions(self, table: Table) -> tuple[Field, ...]:
        """The facts that a whole grid of attacks shares, each named by its question's key."""
        return ()

    def scene(self, table: Table, attacker: Keys, target: Keys) -> Scene:
        return Scene({"units": [attacker, target]})

    def offers(self, table: Table, battle: B, attacker: str) -> Sequence[Offer]:
        """What the attacker might do once the scene is set, its usual attack first."""
        return table.rulebook.game.offers(table, battle, attacker)
