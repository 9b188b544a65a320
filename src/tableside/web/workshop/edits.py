"""Saving an edit to the club's rules, whatever else has been saved since its page was opened."""

from collections.abc import Iterator, Sequence
from typing import Any

from tableside.engine import Rulebook
from tableside.engine.rulebook.rulebook import load_what_fits
from tableside.errors import BadInput
from tableside.store.club_store import ClubStore
from tableside.store.merge import EditConflict
from tableside.web.forces.saved import forces_using
from tableside.web.rulebook.differences import differences, merge_rulebooks
from tableside.web.rulebook.history import ClubVersion, History
from tableside.web.rulebook.merge import PartPath
from tableside.web.widgets.edit_merging import ConflictForm, Conflicts

GO_AHEAD = ("Go ahead", "Cancel")


def save_edit(
    history: History,
    base: ClubVersion,
    edited: Rulebook,
    note: str,
    form: ConflictForm,
    ask: Sequence[str] = (),
) -> None:
    """Save what `edited` changes in `base`, merged with any later versions.

    The player must decide on a conflict, and agree to a deleted row that is in use and to `ask`.
    """

    def warnings(rulebook: Rulebook) -> str:
        return " ".join((*ask, *lost_rows(history.store, latest.rulebook, rulebook)))

    def merge(base: Rulebook, ours: Rulebook, theirs: Rulebook) -> tuple[Rulebook, Conflicts]:
        rulebook, conflicts = _merge_and_load(base, ours, theirs)
        # "Keep mine" also agrees to the warnings, so they are shown with the conflicts.
        return rulebook, conflicts and conflicts | {"": warnings(rulebook)}

    while True:
        latest = history.latest()
        rulebook = form.merge(latest.number, merge, base.rulebook, edited, latest.rulebook)
        if problem := warnings(rulebook):
            form.confirm(latest.number, problem, GO_AHEAD)
        is_unchanged = not differences(latest.rulebook, rulebook)
        if is_unchanged or history.append(rulebook.whole, note, latest.number):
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


def _merge_and_load(base: Rulebook, ours: Rulebook, theirs: Rulebook) -> tuple[Rulebook, Conflicts]:
    try:
        rules, conflicts = merge_rulebooks(base, ours, theirs)
    except BadInput:
        problem = "The club has as many rules as a rulebook holds. Delete one, then save again."
        raise BadInput(problem) from None
    rulebook = load_what_fits(base.game, rules)
    already = [each.path for each in (*ours.left_out, *theirs.left_out)]
    for each in rulebook.left_out:
        if each.path not in already:
            raise EditConflict(
                f"With what another page has saved meanwhile, {each.what} would not work. "
                "Change that, or take the other change back under History, then save again."
            )
    return rulebook, conflicts
