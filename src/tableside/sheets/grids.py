"""A chart as it prints: its rows in force, in words, each marked for how far it can be trusted."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from itertools import groupby
from typing import Any

from tableside.engine import Chart, Grade, Layout, RollChart, Row, Rulebook
from tableside.engine.charts import ModifierRow, cells, fill
from tableside.engine.outline import Column
from tableside.sheets.model import Grid, Line, Mark, Span
from tableside.sheets.words import (
    capital,
    condition,
    exceptions,
    measured,
    said,
    signed,
    spans,
    unkeyed,
)

_MARKS: dict[Grade, Mark] = {
    Grade.ASSUMED: "assumed",
    Grade.UNCHECKED: "unchecked",
    Grade.CLUB: "club",
}
_MOST_COLUMNS = 4


def grid(rulebook: Rulebook, layout: Layout) -> Grid:
    chart = layout.chart
    rows = chart.in_force(rulebook)
    title = layout.title or chart.title
    if isinstance(chart, RollChart):
        made = Grid(f"{title} ({layout.dice})", [""], list(_bands(chart, rows)), rolled=True)
    else:
        layout = layout if layout.columns or layout.remark else _usual(layout)
        lines = (_line(layout, key, rows, rulebook.game.outline.dice) for key in rows)
        made = Grid(title, list(layout.columns), [e for e in lines if e.cells or e.remark])
    marks = {line.mark for line in made.lines}
    if len(marks) == 1 and "club" not in marks:
        made = replace(made, mark=marks.pop(), lines=[replace(e, mark="") for e in made.lines])
    return replace(made, note=fill(rulebook, layout.note))


def _usual(layout: Layout) -> Layout:
    """A column for each cell; or, where there are many, a remark that lists those in use."""
    row_type = layout.chart.row_type
    names = [each.name for each in fields(row_type) if each.name not in ("label", "grade")]
    if row_type is ModifierRow:
        return replace(
            layout, columns={"": lambda row: signed(row.amount) + " each" * bool(row.per)}
        )
    if names == ["value"]:
        return replace(layout, columns={"": lambda row: measured(row.label, row.value)[1]})
    if len(names) > _MOST_COLUMNS:
        return replace(layout, remark=_listed)
    return replace(layout, columns={capital(unkeyed(name)): _cell(name) for name in names})


def _cell(name: str) -> Column:
    return lambda row: getattr(row, name)


def _listed(row: Row) -> str:
    written = cells(row).items()
    return ", ".join(unkeyed(k) + f" {said(value)}" * (value is not True) for k, value in written)


def _line(layout: Layout, key: str, rows: Mapping[str, Row], dice: Mapping[str, str]) -> Line:
    row = rows[key]
    label = measured(row.label, 0)[0] if hasattr(row, "value") else row.label
    remark = layout.remark(row) if layout.remark else _when(layout.chart, key, rows)
    return Line(
        capital(label),
        [spans(column(row), dice) for column in layout.columns.values()],
        said(remark) if remark else "",
        _MARKS.get(row.grade, ""),
    )


def _when(chart: Chart[Any], key: str, rows: Mapping[str, Row]) -> str:
    """Our own labels say when a row applies. A club's condition, or a namesake's, is spelt out."""
    row = rows[key]
    when = getattr(row, "when", "")
    is_ours = when == getattr(chart.printed.get(key), "when", "")
    if when and (not is_ours or sum(each.label == row.label for each in rows.values()) > 1):
        return f"when {condition(when)}"
    return exceptions(when, row.label)


def _bands(chart: Chart[Any], rows: Mapping[str, Any]) -> Iterator[Line]:
    """Neighbouring rolls with one result share a line. The ends take anything beyond them."""

    def result(entry: tuple[str, Any]) -> tuple[str, Mark]:
        key, row = entry
        ours = chart.printed.get(key)
        label = row.label
        if label == key or (ours and ours.label == label and ours.result != row.result):
            alike = (each.label for each in chart.printed.values() if each.result == row.result)
            label = next(alike, capital(said(cells(row)["result"])))
        return label, _MARKS.get(row.grade, "")

    ordered = sorted(rows.items(), key=lambda entry: entry[1].up_to)
    runs = [(shown, list(run)[-1][1].up_to) for shown, run in groupby(ordered, result)]
    low = None
    for index, ((label, mark), high) in enumerate(runs):
        if low is None:
            rolls = "any" if len(runs) == 1 else f"≤{high}" if high > 1 else said(high)
        elif index == len(runs) - 1:
            rolls = f"{low}+"
        else:
            rolls = f"{low}–{high}" if high > low else said(high)
        yield Line(label, [[Span(rolls)]], mark=mark)
        low = high + 1
