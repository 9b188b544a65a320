"""Finds weapons, qualities, special rules and nations in the words that lists use."""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

from tableside.engine.declarations.data_files import read_toml
from tableside.games.bolt_action.cards import NATIONS, TRAITS, key_for

_BRACKETED = re.compile(r"\([^()]*\)")
_DAMAGE_VALUE = re.compile(r"(?<![\w+])([3-9]|1[0-2]) ?\+(?! ?\d)")
_HOW_MANY = re.compile(r"^\W*([1-9]) ?x? (?![cm]m\b)|\(x([1-9])\)|\b(twin|quad)\b", re.IGNORECASE)
NEXT_WEAPON = re.compile(r", | and | with ")  # as in "a howitzer with MMG and 2 hull MMGs"


def any_case(pattern: str) -> re.Pattern[str]:
    """A regular expression that ignores case."""
    return re.compile(pattern, re.IGNORECASE)


@cache
def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    rows = read_toml(Path(__file__).with_suffix(".toml"))[table]
    return {key: re.compile(rf"\b(?:{row})s?\b", re.IGNORECASE) for key, row in rows.items()}


def named_in(table: str, text: str) -> str | None:
    """The first row of a table in wording.toml that the text mentions."""
    text = unicodedata.normalize("NFKC", text)
    return next((key for key, pattern in _patterns(table).items() if pattern.search(text)), None)


def all_named_in(table: str, text: str) -> list[str]:
    """Every row of a table that the text mentions."""
    return [key for key, pattern in _patterns(table).items() if pattern.search(text)]


def mentions(word: str, text: str) -> bool:
    """Whether the text has one of the wordings of a row of the table `words`."""
    return bool(_patterns("words")[word].search(text))


def is_only(table: str, text: str) -> bool:
    """Whether the text is one of a table's wordings and nothing more."""
    return any(pattern.fullmatch(text.strip(" .")) for pattern in _patterns(table).values())


def is_implied(note: str) -> bool:
    """Whether a note only repeats what the charts say."""
    bare = _BRACKETED.sub("", note).strip(' !."-0123456789')
    return not bare or bool(_patterns("words")["implied"].fullmatch(bare))


def weapons_in(text: str) -> list[str]:
    """The chart's key for each kind of weapon that the text mentions."""
    found = []
    for key, pattern in _patterns("weapons").items():
        text, mentioned = pattern.subn("", text)
        found += [key] * bool(mentioned)
    return found


def count_in(name: str) -> int:
    """How many weapons one name stands for: "2 hull MMGs", "Twin MMG", "MMG (x2)"."""
    found = _HOW_MANY.search(name)
    if not found:
        return 1
    return int(found[1] or found[2] or {"twin": 2, "quad": 4}[found[3].lower()])


def weapons_listed(text: str) -> Counter[str]:
    """How many of each weapon a sentence lists."""
    listed: Counter[str] = Counter()
    for phrase in NEXT_WEAPON.split(text):
        listed.update(dict.fromkeys(weapons_in(phrase), count_in(phrase)))
    return listed


def trait_named(name: str) -> str | None:
    """The special rule of our chart that has this name."""
    bare = _BRACKETED.sub("", name).strip(" .")
    others = (key for key, pattern in _patterns("rules").items() if pattern.fullmatch(bare))
    return key_for(bare, TRAITS.printed) or next(others, None)


def trait_in(option: str) -> str | None:
    """The special rule that an option names or brings."""
    return trait_named(option) or named_in("options", option)


def armour_in(text: str) -> int | None:
    """The damage value in "9+" or "8+ (Light Tank)"."""
    found = _DAMAGE_VALUE.search(text)
    return int(found[1]) if found else None


def nation_in(text: str) -> str | None:
    """The nation that a title names."""
    words = re.findall(r"\w+", text.replace(".", ""))
    phrases = [*map(" ".join, pairwise(words)), *words]
    nations = (key_for(phrase, NATIONS.printed) for phrase in phrases)
    return next((nation for nation in nations if nation and nation != "other"), None)


def notes_in(text: str) -> list[str]:
    """Split at commas and semicolons outside brackets."""
    return [note.strip() for note in re.findall(r"(?:\([^()]*\)|[^,;])+", text) if note.strip()]
