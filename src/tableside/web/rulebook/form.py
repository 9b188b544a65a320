"""The form for a club's rules: house rules, their options, and the cells of the charts."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

from starlette.datastructures import FormData

from tableside.engine import BadInput, Chart, Grade, Row, Rulebook
from tableside.errors import adapter, match_spelling
from tableside.web.rulebook.chart_cells import cell_text, read_cell
from tableside.web.widgets.fields import read_fields, text
from tableside.web.widgets.form_errors import blame_fields, blame_input
from tableside.web.widgets.forms import Form, posted

Cells = dict[str, Any]


class RulesForm(Form):
    """The form for house rules. A game adds `option.RULE.KEY` and `cell.CHART.ROW.KEY`."""

    house_rule: Sequence[str] = posted("A house rule to have on. Repeat it for more.", ())
    switch: Sequence[str] = posted("A rule with a switch on the page. If any, others stay.", ())


class ChartRow:
    """A row of a chart as the form shows it."""

    def __init__(self, chart: Chart[Any], key: str, row: Row, label: str) -> None:
        self.key = f"{chart.name}.{key}"
        self.label = label
        self.grade = row.grade
        self.cells = [
            (_input(chart, key, cell), chart.heading(cell), cell_text(value))
            for cell, value in all_cells(chart, row).items()
        ]
        # We ship it as assumed or unchecked, and the club has not corrected it.
        self.confirmable = row.grade != Grade.CLUB and chart.printed[key].grade != Grade.CONFIRMED


def chart_rows(rulebook: Rulebook) -> list[tuple[str, list[ChartRow]]]:
    """Each chart's title and its rows as they are in force."""
    shown = []
    for chart in sorted(rulebook.charts.values(), key=lambda chart: chart.title):
        labels, rows = chart.labels(rulebook), rows_in_force(rulebook, chart)
        shown.append((chart.title, [ChartRow(chart, key, rows[key], labels[key]) for key in rows]))
    return shown


def form_checksum(rulebook: Rulebook) -> str:
    """A checksum of the form's switches and rows. A draft fits only a form with the same ones."""
    rows = (
        f"{name}.{key}" for name, chart in rulebook.charts.items() for key in chart.labels(rulebook)
    )
    return f"{crc32(repr(sorted((*(rule.name for rule in rulebook.on_offer), *rows))).encode()):x}"


def read_rules(shown: Rulebook, form: RulesForm) -> Rulebook:
    """The rulebook `shown`, with the changes typed on the form that showed it."""
    changes = {
        "house_rules": _switched_on(shown, form),
        "options": _options(shown, form.inputs),
        "charts": _charts(shown, form.inputs),
    }
    try:
        return shown.changed_to(shown.whole.model_copy(update=changes))
    except BadInput as error:
        # Blame it on the input of its option or chart cell.
        match error.path:
            case ("options", str(name), *_) if name in shown.options:
                fields = shown.options[name].fields()
                with blame_fields(fields, f"option.{name}.", ("options", name)):
                    raise
            case ("charts", str(name), str(key), str(cell), *_) if name in shown.charts:
                chart = shown.charts[name]
                label = f"{chart.labels(shown).get(key, key)}, {chart.heading(cell)}"
                with blame_input(_input(chart, key, cell), label):
                    raise
        raise


def _switched_on(shown: Rulebook, form: RulesForm) -> tuple[str, ...]:
    """A rule that had no switch on the page stays as it is."""
    known = [rule.name for rule in shown.on_offer]
    switches = form.switch or known
    ticked = [match_spelling(name, known) for name in form.house_rule]
    still = (name for name in shown.whole.house_rules if name in ticked or name not in switches)
    return tuple(dict.fromkeys((*still, *ticked)))


def _options(shown: Rulebook, form: FormData) -> dict[str, Cells]:
    options = {name: dict(values) for name, values in shown.whole.options.items()}
    for rule in shown.game.house_rules:
        fields, chosen = shown.options[rule.name].fields(), options.setdefault(rule.name, {})
        given = read_fields(fields, form, f"option.{rule.name}.")
        for field, usual in zip(fields, rule.schema().fields(), strict=True):
            value = given.get(field.name, field.value)
            if value != field.value:
                chosen[field.name] = value
                if value in (None, usual.value):
                    del chosen[field.name]
    return {name: values for name, values in options.items() if values}


def _charts(shown: Rulebook, form: FormData) -> dict[str, dict[str, Cells]]:
    charts = {name: dict(rows) for name, rows in shown.whole.charts.items()}
    for name, chart in shown.charts.items():
        rows = charts.setdefault(name, {})
        for key, row in rows_in_force(shown, chart).items():
            typed, written = _typed(shown, chart, key, form), rows.get(key, {})
            was_confirmed = written.get("grade") == Grade.CONFIRMED
            box = f"confirm.{name}.{key}"
            confirmed = text(form, box) == "true" if box in form else was_confirmed
            if typed and key not in chart.printed:
                rows[key] = written | typed
            elif key in chart.printed and (typed or confirmed != was_confirmed):
                if correction := _correction(chart, key, row, typed):
                    rows[key] = correction
                elif confirmed:
                    rows[key] = chart.confirmation(key)
                else:
                    rows.pop(key, None)
    return {name: rows for name, rows in charts.items() if rows}


def _typed(shown: Rulebook, chart: Chart[Any], key: str, form: FormData) -> Cells:
    """The cells of a row that have been typed over."""
    typed = {}
    for cell, value in all_cells(chart, rows_in_force(shown, chart)[key]).items():
        name = _input(chart, key, cell)
        if name in form and text(form, name) != cell_text(value):
            with blame_input(name, f"{chart.labels(shown)[key]}, {chart.heading(cell)}"):
                typed[cell] = read_cell(chart, key, cell, text(form, name), like=value)
    return typed


def _correction(chart: Chart[Any], key: str, row: Row, typed: Cells) -> Cells:
    """The cells in which a row, with what was typed, differs from the one that we ship."""
    ours = chart.printed[key]
    printed = {"label": ours.label, **all_cells(chart, ours)}
    cells = {"label": row.label, **all_cells(chart, row), **typed}
    return {cell: value for cell, value in cells.items() if value != printed[cell]}


def rows_in_force(rulebook: Rulebook, chart: Chart[Any]) -> Mapping[str, Row]:
    """A chart's rows under a rulebook, with any cells that their words quote still unfilled."""
    return rulebook.corrected.get(chart) or chart.printed


def all_cells(chart: Chart[Any], row: Row) -> Cells:
    """A row's cells as JSON, even those left at their defaults."""
    cells = adapter(chart.row_type).dump_python(row, mode="json")
    return {cell: value for cell, value in cells.items() if cell not in ("label", "grade")}


def _input(chart: Chart[Any], key: str, cell: str) -> str:
    return f"cell.{chart.name}.{key}.{cell}"
