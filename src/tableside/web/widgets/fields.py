"""Reads back what the `field` macro in templates/fields.html put on a page."""

import json
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_jsonable_python
from starlette.datastructures import FormData

from tableside.engine import Field, Option
from tableside.errors import BadInput
from tableside.web.widgets.form_errors import blame_input

MOST_TEXT = 2_000

# 5, +5, 5+, 12", 12 in, 25 pts, 1,000 and 5.0
_WHOLE_NUMBER = re.compile(
    r"""([+-]?(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})) (?:[.,]0)?
        \s* (?:[+%°] | ["”“'’\u2032]{1,2} | in(?:ch|ches)? | pts? | points?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_INCHES = r"""(-?[0-9]{1,3}(?:\.[0-9]{1,20})?)["”″]?"""
_POINT = re.compile(rf"[\[(]?{_INCHES}[\s,;x×]+{_INCHES}[\])]?")


def to_json(value: Any) -> str:
    """A value as JSON text, for an input to hold."""
    return json.dumps(to_jsonable_python(value), ensure_ascii=False)


def from_json(text: str) -> Any:
    """The value in an input's JSON text. Raises `BadInput` if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput("The page sent something unreadable. Reload it and try again.") from None


def texts(form: FormData, name: str) -> list[str]:
    """Every text that the form holds under this name."""
    return [each for each in form.getlist(name) if isinstance(each, str)]


def text(form: FormData, name: str, usual: str = "") -> str:
    """The last text that the form holds under this name, stripped; `usual` if it lacks the name."""
    return "".join(texts(form, name)[-1:]).strip() if name in form else usual


def whole_number(given: str) -> int | None:
    """The number in what a player typed; None if it is not a whole number.

    >>> whole_number("5+"), whole_number("12 in"), whole_number("D6")
    (5, 12, None)
    """
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", given.strip()))
    found = _WHOLE_NUMBER.fullmatch(plain)
    return int(found[1].replace(",", "")) if found else None


def read_number(given: str, low: int | None = None, high: int | None = None) -> int:
    """The whole number that a player typed, which must lie within the limits."""
    number = whole_number(given)
    if number is None:
        raise BadInput(f'"{given[:20]}" is not a whole number. Type one.')
    if low is not None and number < low:
        raise BadInput(f"{number} is too few. The least is {low}.")
    if high is not None and number > high:
        raise BadInput(f"{number} is too many. The most is {high}.")
    return number


def read_point(given: str) -> list[float]:
    """The point that a player picked or typed.

    >>> read_point('12.5", 30'), read_point("[6, -2]")
    ([12.5, 30.0], [6.0, -2.0])
    """
    if not (found := _POINT.fullmatch(given.strip())):
        raise BadInput(f'"{given[:20]}" is not a place. Tap the map, or type inches like 12, 30.')
    return [float(found[1]), float(found[2])]


def read_fields(fields: Iterable[Field], form: FormData, prefix: str = "") -> dict[str, Any]:
    """The values, as JSON, of those fields that the form holds. An emptied number is None."""
    values = {}
    for field in fields:
        if (name := prefix + field.name) in form:
            with blame_input(name, field.label):
                values[field.name] = _read(field, form, name)
    return values


def _read(field: Field, form: FormData, name: str) -> Any:
    given = text(form, name)
    match field.kind:
        case "toggle":
            return given == "true"
        case "number":
            return read_number(given, field.low, field.high) if given else None
        case "text":
            if len(given) > MOST_TEXT:
                raise BadInput(f"Keep it under {MOST_TEXT:,} characters.")
            return given
        case "map":
            return from_json(given) if given else None
        case "point":
            return read_point(given) if given else None
        case "many":
            picked = [_option(field, each) for each in dict.fromkeys(texts(form, name)) if each]
            if field.high is not None and len(picked) > field.high:
                raise BadInput(f"Pick {field.high} at most.")
            return picked
        case "counts":
            counts = {
                to_jsonable_python(option.value): _count(field, option, form, name)
                for option in field.options
            }
            return {value: count for value, count in counts.items() if count}
    return _option(field, given) if given else None


def _option(field: Field, given: str) -> Any:
    for option in field.options:
        if given in (to_json(option.value), option.value):
            if option.blocked:
                raise BadInput(option.blocked)
            return to_jsonable_python(option.value)
    raise BadInput("That is not on offer. Pick again.")


def _count(field: Field, option: Option, form: FormData, name: str) -> int:
    with blame_input(f"{name}.{option.value}", f"{field.label}, {option.label}"):
        count = read_number(text(form, f"{name}.{option.value}") or "0", 0, field.high)
        if count and option.blocked:
            raise BadInput(option.blocked)
    return count
