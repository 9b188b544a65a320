"""How a game sets one unit against another, for the odds calculator."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, ClassVar, Generic, TypeVar

from tableside.engine.core.table import Table
from tableside.engine.widgets.forms import Field, Offer

B = TypeVar("B")
Keys = dict[str, Any]
Bands = Mapping[float, str]  # labels, by the upper limit of each band


@dataclass(frozen=True)
class Scene:
    """The start of a situation file, for the calculator to add its rules and last action to.

    `keys` are the game's own, such as `units`. `actions` must happen first, and `notes` say what
    the odds leave out.
    """

    keys: Keys
    actions: list[Keys] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Staging(Generic[B]):
    """How the odds calculator sets one unit against another. Subclass it to add to its form.

    As it stands, it suits any game whose situations list `units`, each with a `side`.
    """

    #: The measures whose sum is what a unit has left. With none, its first measure.
    health: ClassVar[tuple[str, ...]] = ()

    #: The actions that the grid tries in turn where the rules refuse a unit's usual attack.
    other_attacks: ClassVar[tuple[str, ...]] = ()

    def settings(self, table: Table) -> tuple[Field, ...]:
        """How the game is played, each named by its key in a situation file."""
        return ()

    def state(self, table: Table, unit: Keys) -> tuple[Field, ...]:
        """The form for a unit's state, such as its damage. What is changed joins its keys."""
        return ()

    def conditions(self, table: Table) -> tuple[Field, ...]:
        """The facts that a whole grid of attacks shares, each named by its question's key."""
        return ()

    def shared_bands(self, club: Bands, book: Bands) -> Bands:
        """Range bands cut so that each lies within one band of the club's and one of the book's."""
        whole = {**_spans(book), **_spans(club)}
        return {
            high: whole.get((low, high)) or f"{_band(club, high)} (book: {_band(book, high)})"
            for low, high in _spans({**club, **book})
        }

    def scene(self, table: Table, attacker: Keys, target: Keys) -> Scene:
        """The situation in which the two units meet."""
        return Scene({"units": [attacker, target]})

    def offers(self, table: Table, battle: B, attacker: str) -> Sequence[Offer]:
        """What the attacker might do once the scene is set, its usual attack first."""
        offers: Sequence[Offer] = table.rulebook.game.offers(table, battle, attacker)
        return offers


def _spans(bands: Bands) -> dict[tuple[float, float], str]:
    return {(low, high): bands[high] for low, high in pairwise((-1, *sorted(bands)))}


def _band(bands: Bands, distance: float) -> str:
    return next((bands[limit] for limit in sorted(bands) if distance <= limit), "Too far")
