"""Finds weapons, qualities, special rules and nations in the words that lists use."""

import re
import tomllib
import unicodedata
from functools import cache
from itertools import pairwise
from pathlib import Path

from tableside.games.bolt_action.cards import NATIONS, TRAITS, key_for

_BRACKETED = re.compile(r"\([^()]*\)")
_DAMAGE_VALUE = re.compile(r"(?<![\w+])([6-9]|1[0-2]) ?\+(?! ?\d)")


@cache
def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[table]
    return {key: re.compile(rf"\b(?:{row})s?\b", re.IGNORECASE) for key, row in rows.items()}


def named_in(table: str, text: str) -> str | None:
    """The first row of a table in wording.toml that the text mentions."""
    text = unicodedata.normalize("NFKC", text)
    return next((key for key, pattern in _patterns(table).items() if pattern.search(text)), None)


def mentions(word: str, text: str) -> bool:
    return bool(_patterns("words")[word].search(text))


def is_only(table: str, text: str) -> bool:
    """Whether the text is one of a table's wordings and nothing more."""
    return any(pattern.fullmatch(text.strip(" .")) for pattern in _patterns(table).values())


def is_implied(note: str) -> bool:
    bare = _BRACKETED.sub("", note).strip(' !."-0123456789')
    return not bare or bool(_patterns("words")["implied"].fullmatch(bare))


def weapons_in(text: str) -> list[str]:
    found = []
    for key, pattern in _patterns("weapons").items():
        text, mentioned = pattern.subn("", text)
        found += [key] * bool(mentioned)
    return found


def trait_in(text: str) -> str | None:
    return key_for(_BRACKETED.sub("", text), TRAITS.printed) or named_in("traits", text)


def armour_in(text: str) -> int | None:
    """The damage value in "9+" or "8+ (Light Tank)"."""
    found = _DAMAGE_VALUE.search(text)
    return int(found[1]) if found else None


def nation_in(text: str) -> str | None:
    words = re.findall(r"\w+", text.replace(".", ""))
    phrases = [*map(" ".join, pairwise(words)), *words]
    nations = (key_for(phrase, NATIONS.printed) for phrase in phrases)
    return next((nation for nation in nations if nation and nation != "other"), None)


def notes_in(text: str) -> list[str]:
    """Split at commas outside brackets."""
    return [note.strip() for note in re.findall(r"(?:\([^()]*\)|[^,])+", text) if note.strip()]
