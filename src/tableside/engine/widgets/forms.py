"""What a game offers its players, described so that any page or bot can take it up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic_core import to_jsonable_python

from tableside.engine.core.table import Table
from tableside.engine.core.values import FrozenMap, Value
from tableside.engine.widgets.board import Detail
from tableside.geometry.plane import Polygon

B = TypeVar("B")

FieldKind = Literal[
    "pick",  # one of the options
    "band",  # a number; the options are the upper limits of the bands that matter
    "unit",  # one of the options, each a unit
    "hex",  # one of the options, each a hex of the board's map
    "point",  # of the board's open table, as [x, y]; `within` outlines those that will do
    "many",  # a list of options, `high` at most
    "counts",  # a table of option: how many
    "toggle",
    "number",
    "text",
    "map",  # a whole hex map, drawn by the player
]


class Option(Value):
    """A `value` to pick, with its `label`, a `hint`, and the reason if it is `blocked`."""

    value: Any
    label: str
    hint: str = ""
    blocked: str | None = None


def options_of(labels: Mapping[Any, str]) -> tuple[Option, ...]:
    """An `Option` for each value and label in `labels`."""
    return tuple(Option(value, label) for value, label in labels.items())


class Field(Value):
    """One thing to fill in: a `name`, a `label`, a `kind` and a `hint`.

    `options`, `low` and `high` limit its `value`. An offer's field with no value is asked before
    its form. A `minor` one is tucked away, and an `assumed` one is flagged as a guess. A point
    lies `within` some outlines. One that `moves` its unit is filled in by dragging that on the map.
    """

    name: str
    label: str
    kind: FieldKind
    options: tuple[Option, ...] = ()
    value: Any = None
    low: int | None = None
    high: int | None = None
    hint: str = ""
    minor: bool = False
    assumed: bool = False
    within: tuple[Polygon, ...] = ()
    moves: bool = False


class Offer(Value):
    """The action `do`, which a `side` (None: any) may start now unless it is `blocked` by a reason.

    `label` and `hint` go on its button, and `details` are the face of a card that it plays.
    `params` are settled already, and `fields` ask for the rest. If `instant`, it takes one tap and
    has no form. A `minor` one is not the usual next move, one `alongside` stays on offer while
    another action is half done, and `odds` asks for a chart before the roll.
    """

    do: str
    label: str
    side: str | None
    params: FrozenMap[str, Any] = FrozenMap()
    fields: tuple[Field, ...] = ()
    blocked: str | None = None
    hint: str = ""
    instant: bool = False
    minor: bool = False
    alongside: bool = False
    odds: bool = True
    details: tuple[Detail, ...] = ()

    @property
    def unit(self) -> str | None:
        """The unit that would act, if any."""
        unit: str | None = self.params.get("unit")
        return unit

    @property
    def moves(self) -> Field | None:
        """The field that says where its unit goes, if it has one."""
        return next((field for field in self.fields if field.moves), None)

    @property
    def is_onward(self) -> bool:
        """Whether it is the plain way on that belongs to no side, such as ending a turn."""
        return not (self.side or self.minor or self.fields or self.params)

    def filled_in(self, picks: Mapping[str, Any]) -> dict[str, Any]:
        """The keys of its action as JSON, with these picks and its other fields as they are."""
        usual = {field.name: field.value for field in self.fields if field.value is not None}
        return dict(to_jsonable_python({**self.params, **usual, **picks, "do": self.do}))

    @property
    def key(self) -> str:
        """Tells it from the other offers made at the same time."""
        settled = (f"{name}={value}" for name, value in self.params.items())
        return "|".join((self.do, self.side or "", *settled, *(f.name for f in self.fields)))


@dataclass(frozen=True)
class Dial(Generic[B]):
    """A `field` that players may correct by hand, and `set(table, battle, value)` to do it."""

    field: Field
    set: Callable[[Table, B, Any], B]
