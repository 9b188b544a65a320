"""The "book / this club" table: every house rule, option and corrected cell, a line each."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from tableside.engine import Chart, Field, HouseRule, Row, Rulebook
from tableside.engine.core.table import Rule
from tableside.engine.declarations.charts import ConditionalChart, fill
from tableside.engine.declarations.house_rules import Override
from tableside.engine.declarations.quoting import signed
from tableside.engine.own_rules.markers import Upkeep
from tableside.errors import adapter
from tableside.sheets.conditions import condition
from tableside.sheets.model import Difference
from tableside.sheets.words import capital, measured, paragraph, said

_NUMBER = re.compile(r"[0-9]*D?[0-9]+")


def differences(rulebook: Rulebook, printed: Collection[Rule[..., Any]]) -> list[Difference]:
    """`printed` is the rules whose docstrings are fit to quote."""
    found: list[Difference] = []
    for number, house_rule in enumerate(rulebook.house_rules, 1):
        book = fill(rulebook.by_the_book(), _by_the_book(house_rule, printed))
        found.append(Difference(house_rule.title, book, _summary(rulebook, house_rule), number))
        found += _options(rulebook, house_rule)
    in_play = rulebook.declared(Chart)
    for chart, rows in rulebook.corrected.items():
        for key, row in rows.items() if chart in in_play else ():
            found += _corrections(rulebook, chart, chart.printed.get(key), row)
    return found


def told_changes(house_rule: HouseRule[Any]) -> list[Override]:
    """Its changes, less those that only look after its markers."""
    changes = house_rule.changes
    return [c for c in changes if not isinstance(getattr(c.body, "__self__", None), Upkeep)]


def _summary(rulebook: Rulebook, house_rule: HouseRule[Any]) -> str:
    """A summary that was typed gives way to the rule's clauses, if it has a number they lack."""
    summary, text = house_rule.summary_in(rulebook), " ".join(house_rule.text_in(rulebook))
    typed = house_rule not in rulebook.game.house_rules
    stale = typed and set(_NUMBER.findall(summary)) - set(_NUMBER.findall(text))
    return text if stale else summary


def _by_the_book(house_rule: HouseRule[Any], printed: Collection[Rule[..., Any]]) -> str:
    """The paragraphs that it replaces, or else the one that is all it changes."""
    changed = list(dict.fromkeys(change.rule for change in told_changes(house_rule)))
    replaced = [change.rule for change in house_rule.changes if change.how == "replaces"]
    quoted = [rule for rule in replaced or changed * (len(changed) == 1) if rule in printed]
    return " ".join(map(paragraph, quoted)) or "No such rule."


def _options(rulebook: Rulebook, house_rule: HouseRule[Any]) -> Iterator[Difference]:
    """Those that the club has changed, and those that are still our guess."""
    chosen = rulebook.options[house_rule.name].fields()
    for usual, ours in zip(house_rule.schema().fields(), chosen, strict=True):
        if ours.value != usual.value:
            yield Difference(ours.label, f"Usually: {_value(usual)}", _value(ours), minor=True)
        elif ours.assumed:
            yield Difference(ours.label, "", _value(ours), minor=True, mark="assumed")


def unspoken_options(rulebook: Rulebook, house_rule: HouseRule[Any]) -> Iterator[str]:
    """A sentence for each changed option that the rule's own text would not give away."""
    chosen, usual = rulebook.options[house_rule.name], house_rule.schema()
    for field in chosen.fields():
        undone = chosen.model_copy(update={field.name: getattr(usual, field.name)})
        if undone != chosen and house_rule.text(undone) == house_rule.text(chosen):
            yield f"At this club: {field.label} – {_value(field).lower()}."


def _value(field: Field) -> str:
    labels = (option.label for option in field.options if option.value == field.value)
    return capital(next(labels, said(field.value)))


def _corrections(
    rulebook: Rulebook, chart: Chart[Any], ours: Row | None, theirs: Row
) -> Iterator[Difference]:
    def written(row: Row) -> dict[str, Any]:
        dump = adapter(chart.row_type).dump_python
        cells: dict[str, Any] = dump(row, mode="json", exclude={"grade"}, exclude_defaults=not ours)
        return cells

    subject, after = (
        f"{chart.title}: {measured(fill(rulebook, theirs.label), 0)[0]}",
        written(theirs),
    )
    if ours is None:
        del after["label"]
        yield Difference(subject, "Not in the book.", _told(rulebook, chart, theirs, after))
    elif changed := {k: value for k, value in written(ours).items() if value != after[k]}:
        now = {key: after[key] for key in changed}
        yield Difference(
            subject, _told(rulebook, chart, ours, changed), _told(rulebook, chart, theirs, now)
        )


def _told(rulebook: Rulebook, chart: Chart[Any], row: Row, cells: dict[str, Any]) -> str:
    def cell(name: str, value: Any) -> str:
        match name:
            case "value":
                return measured(row.label, value)[1]
            case "amount":
                return signed(value)
            case "when" if isinstance(chart, ConditionalChart):
                return condition(rulebook, chart.vocabulary, value)
        return f"{chart.heading(name).partition(' (')[0]}: {said(value)}"

    return capital(fill(rulebook, "; ".join(cell(name, value) for name, value in cells.items())))
