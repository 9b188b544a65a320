"""Merging an edit made on an earlier version with what has been saved since.

Rulebooks, a game's rules, forces and maps each have a merge function. `ConflictForm` does the rest.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from tableside.engine import Field
from tableside.match.wording import value_in_words
from tableside.store.merge import merge
from tableside.web.widgets.form_errors import FieldConflict
from tableside.web.widgets.forms import Form, posted

T = TypeVar("T")
R = TypeVar("R")

Conflicts = dict[str, str]  # by the name of its input, what the other edit did to a value


@dataclass(frozen=True)
class Difference:
    """One changed value, before and after, in words. Empty words mean that it is not there."""

    path: tuple[str, ...]
    subject: str
    before: str
    after: str

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.subject}: {self.before} → {self.after}"
        return f"{self.subject}: {'deleted' if self.before else 'added'}"


class ConflictForm(Form):
    """A form that may be refused with a 409, and sent again with the player's choice."""

    overwrite: int | None = posted("After a 409, its `X-Overwrite`: keep mine, or go ahead.", None)
    keep_theirs: int | None = posted("The same number: save only what does not conflict.", None)

    def confirm(
        self, latest: int, problem: str, choices: tuple[str, str] | None, name: str = ""
    ) -> None:
        """Raise `FieldConflict`, unless the player has agreed to it at version `latest`."""
        if self.overwrite != latest:
            raise FieldConflict(problem, name, latest, choices)

    def merge(
        self, latest: int, by: Callable[[T, T, T], tuple[R, Conflicts]], base: T, ours: T, theirs: T
    ) -> R:
        """Merge two edits of `base`, and have the player choose where they conflict.

        `by` merges, and lets its second argument win. `latest` is the version of `theirs`.
        """
        if self.keep_theirs == latest:
            return by(base, theirs, ours)[0]
        merged, conflicts = by(base, ours, theirs)
        if conflicts:
            changes = (f"{each.rstrip('.')}." for each in dict.fromkeys(conflicts.values()) if each)
            problem = " ".join(("This was changed elsewhere while you were editing.", *changes))
            self.confirm(latest, problem, None, next(iter(conflicts)))
        return merged


class EditForm(ConflictForm):
    """A form that edits something which is saved in numbered versions."""

    version: int | None = posted("The version that the page showed; by default, the latest.", None)


def merge_fields(
    fields: Iterable[Field], prefix: str, *versions: Mapping[str, Any]
) -> tuple[dict[str, Any], Conflicts]:
    """Merge two edits of these fields' values, given as base, ours and theirs. Ours wins."""
    named = {field.name: field for field in fields}
    ticked = {name for name, field in named.items() if field.kind == "many"}
    # As tables, ticks merge one by one.
    values, clashes = merge(
        *(
            {key: dict.fromkeys(v, True) if key in ticked else v for key, v in each.items()}
            for each in versions
        )
    )
    conflicts = {}
    for key in (str(each.path[0]) for each in clashes):
        field = named.get(key) or Field(key, key, "text")
        was, _, now = (value_in_words(field, each.get(key)) or "none" for each in versions)
        conflicts[prefix + key] = str(Difference((key,), field.label, was, now))
    return {key: list(v) if key in ticked else v for key, v in values.items()}, conflicts
