"""How one rulebook differs from another, in the words of the workshop."""

from collections.abc import Iterator
from typing import Any

from tableside.engine import ClubRules, Grade, Rulebook
from tableside.engine.declarations.charts import cells
from tableside.match.wording import value_in_words
from tableside.web.rulebook.chart_cells import cell_text
from tableside.web.rulebook.form import all_cells, rows_in_force
from tableside.web.rulebook.merge import (
    ORDER,
    PartPath,
    is_reordered,
    merge_rules,
    own_order,
    parts,
)
from tableside.web.widgets.edit_merging import Conflicts, Difference


def differences(old: Rulebook, new: Rulebook) -> list[Difference]:
    """Everything that differs, even in what cannot be loaded."""
    before, after = (parts(book, book.whole) for book in (old, new))
    changed = (path[:3] for path in before | after if before.get(path) != after.get(path))
    found = [_difference(path, old, new) for path in dict.fromkeys(changed)]
    if is_reordered(own_order(old.whole), own_order(new.whole)):
        titles = (", ".join(rule.title for rule in book.whole.own_rules) for book in (old, new))
        found.append(Difference(ORDER, "Order of the club’s rules", *titles))
    return found


def _difference(path: PartPath, old: Rulebook, new: Rulebook) -> Difference:
    (was_called, before), (called, after) = (_described(path, book) for book in (old, new))
    if before and after:
        changed = [key for key in before | after if before.get(key) != after.get(key)]
        if len(changed) == 1 and changed[0][0] != "_":  # its heading is said once
            return Difference(
                path,
                f"{called}, {changed[0]}",
                *(each.get(changed[0], "none") for each in (before, after)),
            )
        before, after = (
            {key: each.get(key, "none") for key in changed} for each in (before, after)
        )
    else:  # the subject gives its name
        before, after = (
            {key: text for key, text in each.items() if key != "Name" and text != "none"} or each
            for each in (before, after)
        )
    return Difference(path, called or was_called, _joined(before), _joined(after))


def _joined(words: dict[str, str]) -> str:
    return " · ".join(f"{key}: {text}" if key[0] != "_" else text for key, text in words.items())


def _described(path: PartPath, book: Rulebook) -> tuple[str, dict[str, str]]:
    """What a part is called, and its values by heading. A heading after _ is not shown."""
    rules, known = book.whole, {rule.name: rule for rule in book.on_offer}
    match path:
        case ("house_rules", name):
            title = known[name].title if name in known else name
            return title, {"_on": "on" if name in rules.house_rules else "off"}
        case ("options", name, key):
            for field in book.options[name].fields() if name in known else ():
                if field.name == key:
                    return f"{known[name].title}, {field.label}", {
                        "_": value_in_words(field, field.value)
                    }
            return f"{name}, {key}", {"_": cell_text(rules.options.get(name, {}).get(key, "usual"))}
        case ("charts", name, key):
            return _row(book, name, key)
        case ("own_rules", name):
            for rule in (each for each in rules.own_rules if each.name == name):
                text = " ".join(known[name].text_in(book)) if name in known else "not loaded"
                words = {"Name": rule.title, "_text": text, "Summary": rule.summary or "none"}
                words["_on"] = "on" if name in rules.house_rules else "off"
                return f"Rule “{rule.title}”", words
            return "", {}
    return "Name of the club", {"_": rules.club or "none"}


def _row(book: Rulebook, name: str, key: str) -> tuple[str, dict[str, str]]:
    chart, written = book.charts.get(name), book.whole.charts.get(name, {}).get(key)
    if chart is None or written != book.chosen.charts.get(name, {}).get(key):  # it is left out
        return f"{name}, {key}", dict(_as_text(written or {}))
    if (row := rows_in_force(book, chart).get(key)) is None:
        return "", {}
    values = all_cells(chart, row) if key in chart.printed else cells(row)
    words = {chart.heading(cell): text for cell, text in _as_text(values)}
    if len(all_cells(chart, row)) == 1:
        words = {"_": "".join(words.values())}
    words["Name"] = chart.labels(book)[key]
    if key in chart.printed and chart.printed[key].grade is not Grade.CONFIRMED:
        words["_grade"] = "confirmed" if row.grade is Grade.CONFIRMED else "not confirmed"
    return f"{chart.title}, {words['Name']}", words


def _as_text(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    return ((cell, cell_text(value) or "none") for cell, value in values.items())


def merge_rulebooks(
    base: Rulebook, ours: Rulebook, theirs: Rulebook
) -> tuple[ClubRules, Conflicts]:
    """`merge_rules`, with each conflict in words under the input of the rules form that sets it."""
    rules, paths = merge_rules(theirs, base.whole, ours.whole, theirs.whole)
    changes = {each.path: str(each) for each in differences(base, theirs)} if paths else {}
    prefixes = {"charts": "cell", "options": "option"}
    return rules, {
        ".".join((prefixes.get(path[0], path[0]), *path[1:])): changes.get(path[:3], "")
        for path in paths
    }
