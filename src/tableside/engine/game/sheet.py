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
    """How a chart prints, if not in the usual way. A house rule declares one beside its chart."""

    chart: Chart[Any]
    columns: Mapping[str, Column] = field(default_factory=dict)  # by heading
    remark: Callable[[Any], object] | None = None  # words that run on from a row's label
    title: str = ""  # in place of the chart's
    note: str = ""  # how to read it
    dice: str = "D6"  # for a table to roll on


class Section:
    """Its entries are charts, and rules with the words that lead into their docstrings."""

    def __init__(self, title: str, *entries: tuple[str, Rule[..., Any]] | Chart[Any] | Layout):
        self.title = title
        self.entries = [Layout(each) if isinstance(each, Chart) else each for each in entries]
        self.rules = [each[1] for each in entries if isinstance(each, tuple)]


@dataclass(frozen=True)
class Outline:
    sections: Sequence[Section] = ()  # with none, a section for each of the game's modules
    dice: Mapping[str, str] = field(default_factory=dict)  # letters that print as coloured dice
    scenario: Mapping[str, Any] = field(default_factory=dict)  # in which unit cards are drawn up
