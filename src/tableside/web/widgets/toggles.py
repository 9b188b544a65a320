"""A preview's toggles on a form. Those that nobody has tapped go on following the rules."""

from typing import Any

from starlette.datastructures import FormData

from tableside.engine import Field
from tableside.engine.core.questions import GivenAnswer
from tableside.engine.odds.preview import Toggle
from tableside.errors import BadInput, validated
from tableside.web.widgets.fields import from_json, text, texts, to_json

_ASK, _UNTAPPED = "ask.", "untapped."


def toggle_fields(
    toggles: tuple[Toggle, ...], tapped: list[GivenAnswer]
) -> tuple[list[Field], list[tuple[str, str]]]:
    """The fields to show, and hidden inputs that hold what the untapped ones were filled with."""
    fields = {_name(each.statement): each.field for each in toggles}
    touched = set(map(_name, tapped))
    return (
        [field.but(name=_ASK + name) for name, field in fields.items()],
        [(_UNTAPPED + name, to_json(f.value)) for name, f in fields.items() if name not in touched],
    )


def read_tapped(form: FormData) -> list[GivenAnswer]:
    """The answers in those toggles that a player has changed."""
    tapped = []
    for name in (key.removeprefix(_ASK) for key in form if key.startswith(_ASK)):
        given = texts(form, _ASK + name)
        # A field of many options sends an empty value first, so that "none" can be told.
        answer = [_value(each) for each in given if each] if "" in given else _value(*given[-1:])
        if to_json(answer) != text(form, _UNTAPPED + name):
            key, about = validated(tuple[str, tuple[str, ...]], from_json(name))
            tapped.append(GivenAnswer(key, about, answer))
    return tapped


def _name(statement: GivenAnswer) -> str:
    return to_json((statement.key, statement.about))


def _value(given: str = "") -> Any:
    try:
        return from_json(given)
    except BadInput:
        return given
