"""Cells and keys as a player would say them."""

import re
from collections.abc import Mapping
from typing import Any

from tableside.engine.core.dice import Face
from tableside.engine.core.table import Rule
from tableside.sheets.model import Span

NOTHING = "–"

_KEY = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)+")


def capitalised(text: str) -> str:
    """The text with its first letter in upper case."""
    return text[:1].upper() + text[1:]


def docstring_text(rule: Rule[..., Any]) -> str:
    """A rule's docstring on one line."""
    return " ".join((rule.__doc__ or "").split())


def key_to_words(text: str) -> str:
    """A key such as "point-blank" with spaces for its hyphens."""
    return re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text)


def cell_text(value: Any) -> str:
    """Any cell in words."""
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | [] | {} if not value:
            return NOTHING
        case int() | float():
            return f"{value:g}".replace("-", "−")
        case Mapping():
            return ", ".join(
                f"{cell_text(key)} {cell_text(each)}" for key, each in value.items() if each
            )
        case list() | tuple():
            return ", ".join(map(cell_text, value))
    return key_to_words(value) if isinstance(value, str) and _KEY.fullmatch(value) else str(value)


def label_and_value(label: str, value: Any) -> tuple[str, str]:
    """A row's label and number, with a unit such as "(inches)" moved from one to the other."""
    key = re.fullmatch(r"(.+) \((?:inches|([0-9]+): (\w+))\)", label)
    if not key:
        return label, cell_text(value)
    if not key[2]:
        return key[1], f"{value}″"
    if key[3] == "yes":
        return key[1], cell_text(bool(value))
    return key[1], key[3] if str(value) == key[2] else cell_text(value)


def spans(value: Any, dice: Mapping[str, str]) -> list[Span]:
    """A cell in words, with its dice picked out: faces, or runs of the letters in `dice`."""
    if isinstance(value, tuple) and value and isinstance(value[0], Face):
        return [Span(face.shows or NOTHING, face.colour, face=True) for face in value]
    if not dice:
        return [Span(cell_text(value))]
    found: list[Span] = []
    for index, piece in enumerate(
        re.split(rf"\b([{re.escape(''.join(dice))}]+)\b", cell_text(value))
    ):
        found += [Span(letter, dice[letter]) for letter in piece] if index % 2 else [Span(piece)]
    return [span for span in found if span.text]
