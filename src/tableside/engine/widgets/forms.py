"""What a game offers its players, described so that any page or bot can take it up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from tableside.engine.core.table import Table
from tableside.engine.core.values import FrozenMap, Value
from tableside.engine.widgets.board import Detail

B = TypeVar("B")

FieldKind = Literal[
    "pick",  # one of the options
    "band",  # a number; the options are the upper limits of the bands that matter
    "unit",  # one of the options, each a unit
    "hex",  # one of the options, each a hex of the board's map
    "many",  # a list of options, `high` at most
    "counts",  # a table of option: how many
    "toggle",
    "number",
    "text",
    "map",  # a whole hex map, drawn by the player
]


class Option(Value):
    value: Any
    label: str
    hint: str = ""
    blocked: str | None = None  # why it cannot be picked


def options_of(labels: Mapping[Any, str]) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())


class Field(Value):
    """One thing to fill in. An offer's field with no `value` is a step before its form."""

    name: str
    label: str
    kind: FieldKind
    options: tuple[Option, ...] = ()
    value: Any = None
    low: int | None = None
    high: int | None = None
    hint: str = ""
    minor: bool = False  # seldom changed, so tucked away
    assumed: bool = False


class Offer(Value):
    """An action that a side may start now, or the reason why it may not."""

    do: str
    label: str
    side: str | None  # None: any player
    params: FrozenMap[str, Any] = FrozenMap()  # already settled; the fields give the rest
    fields: tuple[Field, ...] = ()
    blocked: str | None = None
    hint: str = ""
    instant: bool = False  # one tap, with no form
    minor: bool = False  # for when it happens, rather than the way onward
    alongside: bool = False  # stays on offer while another action is half done
    odds: bool = True  # worth a chart before the roll
    details: tuple[Detail, ...] = ()  # the face of the card that it plays

    @property
    def unit(self) -> str | None:
        unit: str | None = self.params.get("unit")
        return unit

    @property
    def key(self) -> str:
        """Tells it from the other offers made at the same time."""
        settled = (f"{name}={value}" for name, value in self.params.items())
        return "|".join((self.do, self.side or "", *settled, *(f.name for f in self.fields)))


@dataclass(frozen=True)
class Dial(Generic[B]):
    """A value that players may correct by hand, and how to set it."""

    field: Field
    set: Callable[[Table, B, Any], B]
