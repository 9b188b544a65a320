"""The order in which a game's rules and charts go on its reference sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tableside.engine.core.dice import Face
from tableside.engine.core.table import Rule
from tableside.engine.declarations.charts import Chart

#: A row's cell: something to put into words, or dice to draw.
Column = Callable[[Any], object | tuple[Face, ...]]


@dataclass(frozen=True, eq=False)
class Layout:
    """How a `chart` prints, if not in the usual way. A house rule declares one beside its chart.

    `columns` maps headings to functions of a row, and `remark(row)` runs on from the row's label.
    `title` replaces the chart's, `note` says how to read it, and `dice` are what is rolled on it.
    """

    chart: Chart[Any]
    columns: Mapping[str, Column] = field(default_factory=dict)
    remark: Callable[[Any], object] | None = None
    title: str = ""
    note: str = ""
    dice: str = "D6"


class Section:
    """A part of the sheet: a `title`, and `entries` that are charts, layouts or (lead-in, rule)."""

    def __init__(self, title: str, *entries: tuple[str, Rule[..., Any]] | Chart[Any] | Layout):
        self.title = title
        self.entries = [Layout(each) if isinstance(each, Chart) else each for each in entries]
        self.rules = [each[1] for each in entries if isinstance(each, tuple)]


@dataclass(frozen=True)
class Outline:
    """A game's sheet: its `sections`, or with none a section for each of its modules.

    `dice` maps letters to the colours of the dice that they print as, and unit cards are drawn up
    in a battle with the options in `scenario`.
    """

    sections: Sequence[Section] = ()
    dice: Mapping[str, str] = field(default_factory=dict)
    scenario: Mapping[str, Any] = field(default_factory=dict)
