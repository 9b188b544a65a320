"""The form for a club's rules: house rules, their options, and the cells of the charts."""

import json
import re
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData

from tableside.engine.charts import Chart, Grade, Row
from tableside.engine.game import Game
from tableside.engine.rulebook import ClubRules, Rulebook
from tableside.errors import BadInput, adapter, validated
from tableside.store.shelf import Shelf
from tableside.web.fields import read_fields, text, texts

_CLUB, _EARLIER = "Our rules", "Earlier rules"
_BLANK = "-"  # an empty item of a list, such as a die's blank face


@dataclass(frozen=True)
class ChartRow:
    key: str  # "chart.row"
    label: str
    grade: Grade
    cells: list[tuple[str, str, str]]  # input name, heading, text


def club_rulebook(shelf: Shelf, game: Game[Any]) -> Rulebook:
    """The rules that the club last chose for this game; the book's, if those no longer fit."""
    try:
        return Rulebook(game, kept_rules(shelf, game) or ClubRules())
    except BadInput:
        return Rulebook(game)


def kept_rules(shelf: Shelf, game: Game[Any], earlier: bool = False) -> ClubRules | None:
    """The club's rules as they were saved; with `earlier`, those that they replaced."""
    for kept in shelf.listed(game.name, "rules"):
        if kept.name == (_EARLIER if earlier else _CLUB):
            return validated(ClubRules, shelf.get("rules", kept.id))
    return None


def keep_rules(shelf: Shelf, game: Game[Any], rules: ClubRules) -> None:
    """What they replace is kept too, so that the change can be taken back."""
    before = kept_rules(shelf, game) or ClubRules()
    if rules != before:
        shelf.keep(game.name, "rules", _EARLIER, before.model_dump(mode="json"))
        shelf.keep(game.name, "rules", _CLUB, rules.model_dump(mode="json"))


def with_own_rules(rulebook: Rulebook, club: Rulebook) -> Rulebook:
    """A game's rulebook, with the club's own rules and added rows as they now stand."""
    fresh = ClubRules(own_rules=club.chosen.own_rules)
    try:
        return Rulebook(
            rulebook.game, fresh.over(rulebook.chosen).over(ClubRules(charts=club.added))
        )
    except BadInput:
        return rulebook


def chart_rows(rulebook: Rulebook) -> list[tuple[str, list[ChartRow]]]:
    """Each chart's title and its rows as they are in force."""

    def shown(chart: Chart[Any], key: str, row: Row) -> ChartRow:
        inputs = [
            (_input(chart, key, cell), chart.heading(cell), as_text(value))
            for cell, value in all_cells(chart, row).items()
        ]
        return ChartRow(f"{chart.name}.{key}", row.label, row.grade, inputs)

    charts = [
        (
            chart.title,
            [shown(chart, key, row) for key, row in rows_in_force(rulebook, chart).items()],
        )
        for chart in rulebook.charts.values()
    ]
    return sorted(charts, key=lambda chart: chart[0])


def read_rules(shown: Rulebook, form: FormData) -> Rulebook:
    """The rules on a form that was filled from `shown`. Only what differs from ours is kept."""
    options = {}
    for house_rule in shown.game.house_rules:
        usual = house_rule.schema().fields()
        given = read_fields(usual, form, f"option.{house_rule.name}.")
        changed = {f.name: given[f.name] for f in usual if given.get(f.name) not in (None, f.value)}
        if changed:
            options[house_rule.name] = changed
    charts = {name: _corrections(shown, chart, form) for name, chart in shown.charts.items()}
    rules = ClubRules(
        club=shown.chosen.club,
        own_rules=shown.chosen.own_rules,
        house_rules=tuple(texts(form, "house_rule")),
        options=options,
        charts={name: rows for name, rows in charts.items() if rows},
    )
    return Rulebook(shown.game, rules)


def _corrections(shown: Rulebook, chart: Chart[Any], form: FormData) -> dict[str, dict[str, Any]]:
    corrections = {}
    for key, row in rows_in_force(shown, chart).items():
        cells = all_cells(chart, row)
        for cell, value in cells.items():
            name = _input(chart, key, cell)
            if name in form and text(form, name) != as_text(value):
                cells[cell] = from_text(text(form, name), like=value)
        ours = chart.printed.get(key)
        printed = {"label": ours.label, **all_cells(chart, ours)} if ours else {}
        cells["label"] = row.label
        if changed := {cell: value for cell, value in cells.items() if value != printed.get(cell)}:
            corrections[key] = changed
    return corrections


def rows_in_force(rulebook: Rulebook, chart: Chart[Any]) -> dict[str, Row]:
    return dict(rulebook.corrected.get(chart) or chart.printed)


def all_cells(chart: Chart[Any], row: Row) -> dict[str, Any]:
    cells = adapter(chart.row_type).dump_python(row, mode="json")
    return {cell: value for cell, value in cells.items() if cell not in ("label", "grade")}


def choices(chart: Chart[Any], cell: str) -> dict[str, str]:
    """What a cell may hold, as `as_text` writes it and in words; nothing, if there is no list."""
    schema = adapter(chart.row_type).json_schema()
    own = schema["properties"][cell]
    if own.get("type") == "boolean":
        return {"no": "no", "yes": "yes"}
    kinds = [
        schema["$defs"][kind["$ref"].rpartition("/")[2]] if "$ref" in kind else kind
        for kind in own.get("anyOf", [own])
    ]
    found = {word: word.replace("-", " ") for kind in kinds for word in kind.get("enum", ())}
    return {"": "none"} | found if found and {"type": "null"} in kinds else found


def _input(chart: Chart[Any], key: str, cell: str) -> str:
    return f"cell.{chart.name}.{key}.{cell}"


def _is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def as_text(value: Any) -> str:
    if _is_words(value):
        return ", ".join(each or _BLANK for each in value)
    if isinstance(value, list) and all(isinstance(each, int) for each in value):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def from_text(given: str, like: Any) -> Any:
    """What was typed in a cell. The chart's row then says whether it fits."""
    if _is_words(like):
        words = [each.strip() for each in given.split(",")] if given else []
        return ["" if each == _BLANK else each for each in words]
    if isinstance(like, str) and given:
        return given
    if isinstance(like, bool):
        return {"yes": True, "no": False}.get(given.lower(), given)
    if re.fullmatch(r"[0-9]{1,3}(\s*[,–-]\s*[0-9]{1,3})+", given):  # "12, 36" or "12–36"
        return [int(number) for number in re.findall(r"[0-9]+", given)]
    try:
        return json.loads(given.replace("−", "-").removeprefix("+"))
    except (ValueError, RecursionError):
        return given or ("" if like == "" else None)
