"""Rows that a club adds to the charts: its own weapons, equipment and the like."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData

from tableside.engine import Chart, ClubRules, Rulebook
from tableside.engine.charts import cells
from tableside.engine.conditions import slug
from tableside.errors import BadInput
from tableside.web.fields import text
from tableside.web.rule_builder import Input
from tableside.web.rules_editor import all_cells, as_text, choices, from_text, rows_in_force


@dataclass(frozen=True)
class Added:
    key: str  # "chart.row"
    label: str
    chart_title: str
    cells: str


def added_rows(club: Rulebook) -> list[Added]:
    return [
        Added(
            f"{chart.name}.{key}",
            row.label,
            chart.title,
            " · ".join(f"{chart.heading(c)}: {as_text(v)}" for c, v in cells(row).items()),
        )
        for chart, rows in club.corrected.items()
        for key, row in rows.items()
        if key not in chart.printed
    ]


def without_row(rules: ClubRules, chart: str, key: str) -> ClubRules:
    left = {name: row for name, row in rules.charts.get(chart, {}).items() if name != key}
    charts = {name: rows for name, rows in (rules.charts | {chart: left}).items() if rows}
    return rules.model_copy(update={"charts": charts})


class NewRow:
    """The form for a new row, which starts as a copy of another."""

    def __init__(self, club: Rulebook, form: FormData) -> None:
        self._club = club
        # The charts with most cells come first: those are the weapons and the equipment.
        charts = sorted(club.charts.values(), key=lambda chart: (-_width(chart), chart.title))
        groups = {
            chart.title: {f"{chart.name}.{key}": label for key, label in chart.labels(club).items()}
            for chart in charts
            if chart.extensible
        }
        offered = [key for rows in groups.values() for key in rows]
        if not offered:
            raise BadInput(f"{club.game.title} has no charts to add to.")
        like = text(form, "like") if text(form, "like") in offered else offered[0]
        self.like = Input("like", "Start from a copy of", like, groups)
        self.label = Input("label", "Name", text(form, "label"))
        name, _, key = like.partition(".")
        self._chart = club.charts[name]
        self._copied = all_cells(self._chart, rows_in_force(club, self._chart)[key])
        self.cells = {}
        for cell, value in self._copied.items():
            name = f"{like}.{cell}"
            typed = text(form, name) if name in form else as_text(value)
            menu = choices(self._chart, cell)
            self.cells[cell] = Input(
                name, self._chart.heading(cell), typed, {"": menu} if menu else None
            )
        self._filled = cells(rows_in_force(club, self._chart)[key])
        uses = Counter(cell for row in self._chart.printed.values() for cell in cells(row))
        common = {cell for cell in uses if 3 * uses[cell] >= len(self._chart.printed)}
        self.rare = self._copied.keys() - common - self._filled.keys()  # to be tucked away

    def added(self) -> ClubRules:
        """The club's rules with the row, and with the house rule that its chart belongs to on."""
        key, chart, club = slug(self.label.value), self._chart, self._club
        if not key or len(self.label.value) > 80:
            raise BadInput("Give it a name, of 80 letters at most.")
        if key in chart.labels(club):
            raise BadInput(f"{chart.title} already has “{self.label.value}”. Pick another name.")
        row = {
            cell: from_text(each.value, like=self._copied[cell])
            for cell, each in self.cells.items()
            if each.value != as_text(self._copied[cell])
        }
        owners = [rule.name for rule in club.on_offer if chart in rule.declared(type(chart))]
        needed = () if chart in Rulebook(club.game).declared(type(chart)) else tuple(owners[:1])
        charts = {chart.name: {key: {"label": self.label.value, **self._filled, **row}}}
        return ClubRules(house_rules=needed, charts=charts).over(club.chosen)


def _width(chart: Chart[Any]) -> int:
    return max((len(all_cells(chart, row)) for row in chart.printed.values()), default=0)
