"""What every game's battle offers: its units by name, and how it ended."""

from typing import TYPE_CHECKING, Annotated, Any, Generic, Protocol, Self, TypeVar

from pydantic import BeforeValidator

from tableside.engine.core.results import Result
from tableside.engine.core.values import FrozenMap


def _from_format_1(saved: Any) -> Any:
    return Result(None, saved) if isinstance(saved, str) else saved


#: The type of a battle's `result` field. Format 1 saved only the sentence, with no winner.
SavedResult = Annotated[Result | None, BeforeValidator(_from_format_1)]


class BattleUnit(Protocol):
    """What the engine needs of a unit."""

    @property
    def name(self) -> str:
        """Unique in its battle."""

    @property
    def side(self) -> str:
        """The name of its side."""

    @property
    def gone(self) -> object:
        """True, or a word for its fate, once it is out of the game."""


U = TypeVar("U", bound=BattleUnit)


class BattleBase(Generic[U]):
    """A base, beside `Value`, for a battle that has `sides`, `units` by name and a `result`."""

    __slots__ = ()

    if TYPE_CHECKING:
        sides: tuple[str, ...]
        units: FrozenMap[str, U]

        @property
        def result(self) -> Result | None: ...

        def but(self, **changes: Any) -> Self: ...

    def __getitem__(self, name: str) -> U:
        return self.units[name]

    def put(self, unit: U) -> Self:
        """A copy with this unit in place of its namesake, or added."""
        return self.but(units=self.units.set(unit.name, unit))

    def living(self, side: str | None = None) -> list[U]:
        """The units that are still in the game: one side's, or everyone's."""
        return [u for u in self.units.values() if (side is None or u.side == side) and not u.gone]

    def opponent(self, side: str) -> str:
        """The other side."""
        return next((other for other in self.sides if other != side), side)
