"""Forces and set-ups as plain data, so that pages and stores need not know the game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from tableside.engine.core.table import Table
from tableside.engine.core.values import Value
from tableside.engine.game.club_rules import ClubRules
from tableside.engine.widgets.board import Detail
from tableside.engine.widgets.forms import Field
from tableside.reading.document import Document

#: What an import's warning says of a unit that it could not read.
LEFT_OUT = "is left out"


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Doubt(_Data):
    """A `question` for the player about the `keys` that an import guessed for the `unit`th unit."""

    unit: int
    keys: tuple[str, ...]
    question: str


class Force(_Data):
    """One player's list for a `game`, with its `name` and the `points` that it states.

    Each of its `units` is a table of the keys that the game's files use, and `settings` are of the
    whole force, such as its nation. `warnings` and `doubts` come from importing it. A `library` is
    a table of units to pick from, not a list to field. It may be built for an `event`, which names
    a list rule, and a game's force keeps the roster that it was `picked_from`.
    """

    game: str
    name: str
    points: int | None = None
    settings: dict[str, Any] = {}
    units: list[dict[str, Any]] = []
    warnings: list[str] = []
    doubts: list[Doubt] = []
    library: bool = False
    event: str = ""
    picked_from: "Force | None" = None

    @property
    def whole(self) -> "Force":
        """The list as its player keeps it: the roster that this was picked from, or else this."""
        return self.picked_from or self

    def picked(self, places: Collection[int], settings: dict[str, Any]) -> "Force":
        """A game's force: the units at these places, with these settings."""
        kept = [place for place in range(len(self.units)) if place in places]
        changes = {
            "points": self.points if len(kept) == len(self.units) else None,
            "settings": settings,
            "units": [self.units[place] for place in kept],
            "doubts": [
                doubt.model_copy(update={"unit": kept.index(doubt.unit)})
                for doubt in self.doubts
                if doubt.unit in kept
            ],
            "picked_from": self,
        }
        return self.model_copy(update=changes)


class Review(Value):
    """A force as a rulebook sees it: its `points`, other `stats`, and `warnings`."""

    points: int
    stats: tuple[Detail, ...] = ()
    warnings: tuple[str, ...] = ()


class Side(_Data):
    """One side of a battle: its `name`, and the `forces` that it has fielded.

    A list is `waiting` until a force is picked from it, or the host waves it through, and `waved`
    holds the breaches that the host has allowed. `earlier` holds its list of the round before: none
    in a first round, and None if that is not known. Its `player` may be the bot, at its easy or its
    full strength.
    """

    name: str
    forces: list[Force] = []
    waiting: list[Force] = []
    waved: list[str] = []
    earlier: list[Force] | None = None
    player: Literal["person", "easy", "bot"] = "person"


class Setup(_Data):
    """What a battle begins from: a `game`, its `sides`, the `rules` and `scenario` options.

    With a `ground`, it is played on screen, on the map that those keys describe.
    """

    game: str
    sides: list[Side]
    rules: ClubRules = ClubRules()
    scenario: dict[str, Any] = {}
    ground: dict[str, Any] | None = None


class Demo(_Data):
    """A ready battle for the first page: a `title`, a `blurb` and its `setup`."""

    title: str
    blurb: str
    setup: Setup


class Armoury(ABC):
    """Reads, builds and checks a game's forces outside a battle. A game subclasses it."""

    group_key: ClassVar[str] = ""  # the key of a unit that names its platoon or lance
    #: What to export from this game's list builders, as a sentence for a file that cannot be read.
    export_advice: ClassVar[str] = ""

    @abstractmethod
    def read(self, document: Document) -> Force | None:
        """A force from another tool's file or pasted text; None if it is not for this game."""

    @abstractmethod
    def review(self, table: Table, force: Force) -> Review:
        """Check a force, raising `BadInput` for a unit that cannot be fielded."""

    @abstractmethod
    def summary(self, table: Table, unit: dict[str, Any]) -> str:
        """A unit in one line."""

    @abstractmethod
    def unit_fields(self, table: Table) -> tuple[Field, ...]:
        """The form for typing in or correcting a unit; each field is one of its keys."""

    def unit_defaults(self, force: Force) -> dict[str, Any]:
        """The keys that each unit takes from its force, such as a nation."""
        return force.settings

    def damage_fields(self, table: Table) -> tuple[Field, ...]:
        """Those of `unit_fields` that hold damage from an earlier battle. A repair clears them."""
        return ()

    def can_field(self, table: Table, unit: dict[str, Any]) -> bool:
        """False for a unit that can be read and listed, but not played."""
        return True

    def force_fields(self, table: Table) -> tuple[Field, ...]:
        """The form for a force's `settings`."""
        return ()

    @abstractmethod
    def catalogue(self) -> Force:
        """Generic units to build a force from."""

    @abstractmethod
    def bundled(self) -> Sequence[Force]:
        """The forces that ship with the game."""
