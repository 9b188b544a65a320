"""Reads back what the `field` macro in templates/fields.html put on a page."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_jsonable_python
from starlette.datastructures import FormData

from tableside.engine.forms import Field, Option
from tableside.errors import BadInput

MOST_TEXT = 2_000


def wire(value: Any) -> str:
    """A value as an input carries it."""
    return json.dumps(to_jsonable_python(value), ensure_ascii=False)


def unwire(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput("The page sent something unreadable. Reload it and try again.") from None


def texts(form: FormData, name: str) -> list[str]:
    return [each for each in form.getlist(name) if isinstance(each, str)]


def text(form: FormData, name: str) -> str:
    return "".join(texts(form, name)[-1:]).strip()


def read_fields(fields: Iterable[Field], form: FormData, prefix: str = "") -> dict[str, Any]:
    """The values, as JSON, of those fields that the form holds. An emptied number is None."""
    return {
        field.name: _read(field, form, prefix + field.name)
        for field in fields
        if prefix + field.name in form
    }


def _read(field: Field, form: FormData, name: str) -> Any:
    given = text(form, name)
    match field.kind:
        case "toggle":
            return given == "true"
        case "number":
            return _number(field, given, field.low, field.high) if given else None
        case "text":
            if len(given) > MOST_TEXT:
                raise BadInput(f"Keep it under {MOST_TEXT:,} characters.", field.label)
            return given
        case "map":
            return unwire(given) if given else None
        case "many":
            picked = [_option(field, each) for each in dict.fromkeys(texts(form, name)) if each]
            if field.high is not None and len(picked) > field.high:
                raise BadInput(f"Pick {field.high} at most.", field.label)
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
        if given in (wire(option.value), option.value):
            if option.blocked:
                raise BadInput(option.blocked, field.label)
            return to_jsonable_python(option.value)
    raise BadInput("That is not on offer. Pick again.", field.label)


def _count(field: Field, option: Option, form: FormData, name: str) -> int:
    count = _number(field, text(form, f"{name}.{option.value}") or "0", 0, field.high)
    if count and option.blocked:
        raise BadInput(option.blocked, field.label)
    return count


def _number(field: Field, given: str, low: int | None, high: int | None) -> int:
    try:
        number = int(given.replace("−", "-"))
    except ValueError:
        raise BadInput(f'"{given[:20]}" is not a whole number. Type one.', field.label) from None
    if low is not None and number < low:
        raise BadInput(f"{number} is too few. The least is {low}.", field.label)
    if high is not None and number > high:
        raise BadInput(f"{number} is too many. The most is {high}.", field.label)
    return number
