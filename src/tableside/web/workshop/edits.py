"""Saving an edit to the club's rules, whatever else has been saved since its page was opened."""

from collections.abc import Iterator, Sequence
from typing import Any

from starlette.datastructures import FormData

from tableside.engine.rulebook.rulebook import Rulebook, load_what_fits
from tableside.errors import BadInput
from tableside.store.club_store import ClubStore
from tableside.store.merge import EditConflict
from tableside.web.forces.saved import forces_using
from tableside.web.rulebook.differences import differences
from tableside.web.rulebook.history import ClubVersion, History
from tableside.web.rulebook.merge import PartPath, merge_rules
from tableside.web.widgets.conflicts import refuse_conflict

GO_AHEAD = ("Go ahead", "Cancel")


def save_edit(
    history: History,
    base: ClubVersion,
    edited: Rulebook,
    note: str,
    form: FormData,
    ask: Sequence[str] = (),
) -> None:
    """Save what `edited` changes in `base`, merged with any later versions.

    A conflict, a deleted row that is in use, or a sentence in `ask` raises `FieldConflict`,
    unless the form's `overwrite` is the number of the latest version.
    """
    while True:
        latest = history.latest()
        rulebook, conflicts = _on_latest(base.rulebook, edited, latest.rulebook)
        warnings = [*ask, *lost_rows(history.store, latest.rulebook, rulebook)]
        if conflicts:
            problem = " ".join((*_meanwhile(base, latest, conflicts), *warnings))
            refuse_conflict(form, latest.number, problem, _input_for(conflicts[0]))
        elif warnings:
            refuse_conflict(form, latest.number, " ".join(warnings), choices=GO_AHEAD)
        if not differences(latest.rulebook, rulebook):
            return
        if history.append(rulebook.whole, note, latest.number):
            return


def lost_rows(store: ClubStore, old: Rulebook, new: Rulebook) -> list[str]:
    """A sentence for each row in use that `new` would delete."""
    return [f"This deletes {row}." for _, row in rows_in_use(store, old, new)]


def rows_in_use(store: ClubStore, old: Rulebook, new: Rulebook) -> Iterator[tuple[PartPath, str]]:
    """Each of the club's rows that `new` lacks and a force or another row names, with its users."""
    for chart, rows in old.corrected.items():
        for key in sorted(rows.keys() - chart.labels(new).keys()):
            users = [f"“{name}”" for name in forces_using(store, old, chart.name, key)]
            users += (
                f"“{new.charts[name].labels(new)[other]}” in {new.charts[name].title}"
                for name, others in new.chosen.charts.items()
                for other, cells in others.items()
                if _names(cells, key)
            )
            if users:
                words = f"“{rows[key].label}”, which is used by {', '.join(users)}"
                yield ("charts", chart.name, key), words


def _names(value: Any, key: str) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return any(_names(each, key) for each in inner)
    return bool(value == key)


def _on_latest(
    base: Rulebook, edited: Rulebook, latest: Rulebook
) -> tuple[Rulebook, list[PartPath]]:
    try:
        rules, conflicts = merge_rules(latest, base.whole, edited.whole, latest.whole)
    except BadInput:
        problem = "The club has as many rules as a rulebook holds. Delete one, then save again."
        raise BadInput(problem) from None
    rulebook = load_what_fits(latest.game, rules)
    already = [each.path for each in (*latest.left_out, *edited.left_out)]
    for each in rulebook.left_out:
        if each.path not in already:
            raise EditConflict(
                f"With what another page has saved meanwhile, {each.what} would not work. "
                "Change that, or take the other change back under History, then save again."
            )
    return rulebook, conflicts


def _meanwhile(base: ClubVersion, latest: ClubVersion, conflicts: list[PartPath]) -> Iterator[str]:
    yield "This was changed elsewhere while you were editing."
    clashing = {path[:3] for path in conflicts}
    for each in differences(base.rulebook, latest.rulebook):
        if each.path in clashing:
            yield f"{each}".rstrip(".") + "."


def _input_for(path: PartPath) -> str:
    """The input of the rules form that sets this part. Other parts have none."""
    kind, *keys = path
    return ".".join(({"charts": "cell", "options": "option"}.get(kind, kind), *keys))
