"""One way to read a JSON object, an XML element or a row of a table."""

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from tableside.errors import BadInput, normalise
from tableside.reading.limits import MOST_LETTERS
from tableside.reading.text import tidy

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_FLAGS = {
    **dict.fromkeys(("true", "yes", "1", "wahr", "vrai", "verdadero", "vero"), True),
    **dict.fromkeys(("", "false", "no", "0", "falsch", "faux", "falso"), False),
}


class Record:
    """Values under keys in any case or spacing, read as the type that the caller asks for.

    >>> Record({"Point Value": "1,200"}).whole("point_value")
    1200
    """

    def __init__(self, values: Mapping[str, Any], line: int | None = None) -> None:
        self._values = dict(zip(map(normalise, values), values.values(), strict=True))
        self.line = line

    def __contains__(self, key: str) -> bool:
        return normalise(key) in self._values

    def raw(self, key: str) -> Any:
        """The value as the parser gave it; None if it is missing."""
        return self._values.get(normalise(key))

    def text(self, key: str) -> str:
        """The value as one tidy line; empty if it is missing."""
        value = self._values.get(normalise(key))
        if value is None or isinstance(value, (dict, list)):
            return ""
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        text = str(value)
        if len(text) > MOST_LETTERS:
            text = text[:MOST_LETTERS] + "…"
        return tidy(text)

    def number(self, key: str) -> float | None:
        """The value as a number, or None. A comma is decimal unless three digits follow it."""
        text = self.text(key)
        if not text:
            return None
        digits = unicodedata.normalize("NFKC", text).replace("−", "-").replace(" ", "")
        try:
            number = float(digits.replace(",", "" if _THOUSANDS.fullmatch(digits) else "."))
        except ValueError:
            number = math.nan
        if not abs(number) < 1e12:
            raise BadInput(f'"{text[:40]}" is not a number. Write it in digits.', key)
        return number

    def whole(self, key: str) -> int | None:
        """The value as a whole number; None if it is missing."""
        value = self.raw(key)
        if isinstance(value, str) and len(value) < 10 and value.isdecimal():
            return int(value)
        number = self.number(key)
        if number is not None and not number.is_integer():
            raise BadInput(f'"{self.text(key)}" is not a whole number. Round it.', key)
        return None if number is None else int(number)

    def flag(self, key: str) -> bool:
        """The value as true or false; false if it is missing."""
        text = self.text(key)
        flag = _FLAGS.get(normalise(text))
        if flag is None:
            raise BadInput(f'"{text[:40]}" is neither true nor false. Write one of them.', key)
        return flag

    def child(self, key: str) -> "Record":
        """The record under a key; an empty one if there is none."""
        return next(iter(self.children(key)), Record({}))

    def children(self, key: str) -> list["Record"]:
        """The records listed under a key."""
        return records_in(self.raw(key))


def records_in(value: Any) -> list[Record]:
    """The objects in a list, or a lone object."""
    return [
        Record(each)
        for each in (value if isinstance(value, list) else [value])
        if isinstance(each, dict)
    ]
