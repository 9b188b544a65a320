"""Forces and set-ups as plain data, so that pages and stores need not know the game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from tableside.engine.core.table import Table
from tableside.engine.core.values import Value
from tableside.engine.game.club_rules import ClubRules
from tableside.engine.widgets.board import Detail
from tableside.engine.widgets.forms import Field
from tableside.reading.document import Document


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Doubt(_Data):
    """Something an import could not tell about a unit, for the player to settle."""

    unit: int  # its place in `units`
    keys: tuple[str, ...]  # the keys that were guessed
    question: str


class Force(_Data):
    """One player's list. Each unit is a table of the keys that the game's files use."""

    game: str
    name: str
    points: int | None = None  # as the list itself states them
    settings: dict[str, Any] = {}  # of the whole force, such as its nation
    units: list[dict[str, Any]] = []
    warnings: list[str] = []
    doubts: list[Doubt] = []
    library: bool = False  # a table of units to pick from, not a list to field


class Review(Value):
    """A force as these rules see it."""

    points: int
    stats: tuple[Detail, ...] = ()
    warnings: tuple[str, ...] = ()


class Side(_Data):
    name: str
    forces: list[Force] = []


class Setup(_Data):
    """Everything a battle begins from."""

    game: str
    sides: list[Side]
    rules: ClubRules = ClubRules()
    scenario: dict[str, Any] = {}


class Demo(_Data):
    """A battle that is ready to play."""

    title: str
    blurb: str
    setup: Setup


class Armoury(ABC):
    """A game's forces outside a battle: reading, building and checking them."""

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
        """Forces of our own making."""
