"""Merging a form that was drawn from an earlier version with what has been saved since."""

from collections.abc import Iterable, Mapping
from typing import Any

from starlette.datastructures import FormData

from tableside.engine import Field
from tableside.match.wording import value_in_words
from tableside.store.merge import merge
from tableside.web.widgets.fields import text, whole_number
from tableside.web.widgets.form_errors import EITHER_VERSION, FieldConflict


def version_of(form: FormData) -> int | None:
    """The version that the form was drawn from. Without one, it is taken to be the latest."""
    return whole_number(text(form, "version"))


def refuse_conflict(
    form: FormData,
    latest: int,
    problem: str,
    name: str = "",
    choices: tuple[str, str] = EITHER_VERSION,
) -> None:
    """Raise `FieldConflict`, unless the player has seen this one and chosen to overwrite."""
    if whole_number(text(form, "overwrite")) != latest:
        raise FieldConflict(problem, latest, name, choices=choices)


def merged_fields(
    versions: Iterable[Mapping[str, Any]],
    fields: Iterable[Field],
    form: FormData,
    latest: int,
    prefix: str = "",
    also: str = "",
) -> dict[str, Any]:
    """The merge of the values that the form began with, those it sent, and those now saved.

    Every conflict is named, beside the first field that has one. `also` names any that lies
    outside the fields.
    """
    named = {field.name: field for field in fields}
    ticked = {name for name, field in named.items() if field.kind == "many"}
    base, ours, theirs = versions
    # As tables, ticks merge one by one.
    values, conflicts = merge(
        *(
            {key: dict.fromkeys(v, True) if key in ticked else v for key, v in each.items()}
            for each in (base, ours, theirs)
        )
    )
    keys = dict.fromkeys(str(conflict.path[0]) for conflict in conflicts)
    clashing = [named.get(key) or Field(key, key, "text") for key in keys]
    if clashing or also:
        now = (
            f"{each.label} now reads “{value_in_words(each, theirs.get(each.name))}”."
            for each in clashing
        )
        problem = " ".join(("This was changed elsewhere while you were editing.", *now, also))
        name = prefix + clashing[0].name if clashing else ""
        refuse_conflict(form, latest, problem.strip(), name)
    return {key: list(value) if key in ticked else value for key, value in values.items()}
