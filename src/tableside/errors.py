"""`BadInput`, and the validation and spelling suggestions that go into its messages."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

T = TypeVar("T")
KeyPath = tuple[str | int, ...]

_ENDLESS_WORD = re.compile(r"(\S{60})\S{140,}")


class BadInput(Exception):
    """Something a user gave is wrong. The `problem` says what, and how to put it right.

    `path` is the keys that lead to it, in a `file` at a `line`. `on_form` says the same to someone
    who is filling in a form, where a file's words would not do.

    >>> print(BadInput("this is empty. Fill it in.", "units", 0, "name", file="a.toml", line=4))
    a.toml, line 4, units #1 name: this is empty. Fill it in.
    """

    def __init__(
        self,
        problem: str,
        *path: str | int,
        file: str | None = None,
        line: int | None = None,
        on_form: str | None = None,
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.on_form = on_form
        self.path: KeyPath = path
        self.file = file
        self.line = line

    def __str__(self) -> str:
        keys = " ".join(f"#{key + 1}" if isinstance(key, int) else key for key in self.path)
        line = f"line {self.line}" if self.line else None
        place = ", ".join(filter(None, (self.file, line, keys)))
        problem = _ENDLESS_WORD.sub(r"\1…", self.problem)
        return f"{place}: {problem}" if place else problem


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Put these keys in front of the path of any `BadInput` raised in the block."""
    try:
        yield
    except BadInput as error:
        error.path = (*path, *error.path)
        raise


@lru_cache(maxsize=4096)
def normalise(word: str) -> str:
    """A word without what people vary: case, width, spaces, punctuation and American spelling."""
    letters = re.sub(r"[^\w*]|_", "", unicodedata.normalize("NFKC", word).casefold())
    return letters.replace("armor", "armour").replace("defense", "defence")


def match_spelling(word: str, known: Iterable[str]) -> str:
    """The one known word that equals this once both are normalised, or else the word itself."""
    words = tuple(known)
    return word if word in words else _matched(word, words)


@lru_cache(maxsize=256)
def _matched(word: str, words: tuple[str, ...]) -> str:
    plain = normalise(word)
    alike = [each for each in words if normalise(each) == plain]
    return alike[0] if len(alike) == 1 else word


def respell_keys(table: Mapping[str, T], known: Collection[str]) -> dict[str, T]:
    """The table with its keys spelt as in `known`. A key's second spelling is left as it is."""
    keys: dict[str, T] = {}
    for key, value in table.items():
        meant = key if key in known else match_spelling(key, known)
        keys[key if meant in table or meant in keys else meant] = value
    return keys


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a word that is not among `known`, with the likeliest one."""
    words = list(known)
    problem = f'unknown {kind} "{word}".'
    if near := _nearest(word, words, 65):
        return f'{problem} Did you mean "{near}"?'
    if not words:
        return f"{problem} Remove it."
    more = ", …" if len(words) > 40 else "."
    return f"{problem} Use one of: {', '.join(words[:40])}{more}"


def one_of(kind: str, word: str, known: Collection[str], *path: str) -> str:
    """The word as `known` spells it. Raises `BadInput` at `path` if it is not there."""
    found = match_spelling(word, known)
    if found not in known:
        raise BadInput(unknown(kind, word, known), *path)
    return found


def unknown_word(problem: str) -> str | None:
    """The word that a message from `unknown` is about; None for any other message."""
    found = re.match(r'unknown [^"]+ "(.*?)"\.(?: |$)', problem)
    return found[1] if found else None


def _nearest(word: object, words: list[str], likeness: int) -> str | None:
    from rapidfuzz import fuzz, process, utils

    near = process.extractOne(
        str(word), words, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=likeness
    )
    return near[0] if near else None


#: The validator of a type, built once.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def validated(
    schema: type[T],
    data: object,
    context: Mapping[str, Any] | None = None,
    also: Iterable[str] = (),
) -> T:
    """Read `data` as `schema`, or raise `BadInput` for the fault that best explains the rest.

    Keys and keywords may be in any case or spacing, and a number may be written as 5,5".
    `also` lists keys that the caller has taken out, which a stray key may be a misspelling of.
    """
    try:
        result: T = adapter(schema).validate_python(data, context=context)
    except ValidationError as error:
        respelt = data
        for fault in error.errors() if error.error_count() <= _MOST_RESPELT else ():
            respelt = _respelt(schema, respelt, fault, fault["loc"])
        if respelt is not data:
            return validated(schema, respelt, context, also)
        # A misspelt key also shows as a missing one; the misspelling is the better clue.
        fault = min(error.errors(), key=lambda fault: fault["type"] not in _STRAY_KEY)
        problem = _explain(schema, fault, also)
        raise BadInput(problem, *fault["loc"], on_form=_explain_on_form(fault)) from None
    return result


_STRAY_KEY = ("extra_forbidden", "unexpected_keyword_argument")
_STRAY_WORD = ("enum", "literal_error")
_STRAY_NUMBER = ("int_parsing", "float_parsing")
_MEASURE = re.compile(r'(-?[0-9]+)(?:[.,]([0-9]{1,2}))? ?["”″]?')  # 1,000 could be either
_MOST_RESPELT = 5_000  # each costs a copy

# By pydantic's names for its faults.
_SIZES = {
    "too_long": "there are too many. Keep {max_length} at most.",
    "too_short": "there are too few. Give {min_length} at least.",
}
_ON_FORMS = _SIZES | {
    "greater_than_equal": "{input} is too few. The least is {ge:g}.",
    "less_than_equal": "{input} is too many. The most is {le:g}.",
    "greater_than": "{input} is too few. It must be over {gt:g}.",
    "less_than": "{input} is too many. It must be under {lt:g}.",
    "string_too_long": "this is too long. Keep it to {max_length} characters.",
    **dict.fromkeys(
        ("int_parsing", "int_type", "int_from_float", "int_parsing_size"),
        '"{input}" is not a whole number. Type one.',
    ),
    **dict.fromkeys(
        ("float_parsing", "float_type", "finite_number"), '"{input}" is not a number. Type one.'
    ),
    **dict.fromkeys(("bool_parsing", "bool_type"), '"{input}" is neither yes nor no. Type one.'),
}


def _respelt(schema: Any, data: Any, fault: ErrorDetails, path: KeyPath) -> Any:
    """A copy of the data with the fault's word as the schema spells it, or else the data itself."""
    if not path:
        return _as_meant(data, fault) if isinstance(data, str) else data
    key = path[0]
    if isinstance(data, list) and isinstance(key, int) and key < len(data):
        item = _respelt(schema, data[key], fault, path[1:])
        return data if item is data[key] else [*data[:key], item, *data[key + 1 :]]
    if not isinstance(data, dict) or key not in data:
        return data
    if len(path) == 1 and fault["type"] in _STRAY_KEY:
        meant = match_spelling(str(key), _keys_beside(schema, fault["loc"]))
        return data if meant in data else {meant if k == key else k: v for k, v in data.items()}
    value = _respelt(schema, data[key], fault, path[1:])
    return data if value is data[key] else {**data, key: value}


def _as_meant(text: str, fault: ErrorDetails) -> str | float:
    if fault["type"] in _STRAY_NUMBER and (found := _MEASURE.fullmatch(text)):
        return float(f"{found[1]}.{found[2] or 0}")
    return match_spelling(text, _expected(fault)) if fault["type"] in _STRAY_WORD else text


def _expected(fault: ErrorDetails) -> list[str]:
    return [word.strip("'") for word in re.split(", | or ", fault["ctx"]["expected"])]


def _explain(schema: Any, fault: ErrorDetails, also: Iterable[str]) -> str:
    if fault["type"] in _STRAY_KEY:
        return unknown("key", fault["loc"][-1], [*_keys_beside(schema, fault["loc"]), *also])
    if fault["type"] in ("missing", "missing_argument"):
        given = fault["input"] if isinstance(fault["input"], dict) else {}
        strays = given.keys() - {*_keys_beside(schema, fault["loc"]), *also}
        if near := _nearest(fault["loc"][-1], sorted(map(str, strays)), 80):
            return unknown("key", near, [str(fault["loc"][-1])])
        return "this key is missing. Add it."
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    if fault["type"] in _STRAY_WORD:
        return unknown("value", fault["input"], _expected(fault))
    if fault["input"] == "":
        return "this is empty. Fill it in."
    if fault["type"] in ("dataclass_type", "model_type", "dict_type"):
        return "this should be a table of keys and values."
    if fault["type"] in _SIZES:
        return _SIZES[fault["type"]].format(**fault["ctx"])
    advice = fault["msg"].replace("Input", "It", 1).replace("valid tuple", "list")
    advice = re.sub("valid integer.*", "whole number", advice)
    advice = re.sub("valid number.*", "number", advice).replace("a valid string", "text, in quotes")
    return f"{str(fault['input'])[:60]!r} does not fit. {advice}."


def _explain_on_form(fault: ErrorDetails) -> str | None:
    """The message for someone filling in a form; None where the one for a file will do."""
    kind, given = fault["type"], fault["input"]
    if kind == "value_error":
        return None
    if kind in ("missing", "missing_argument") or given is None or given == "":
        return "this is empty. Fill it in."
    if kind in _STRAY_WORD:
        return None
    if kind in _STRAY_KEY:
        return "this does not belong here. Clear it."
    wording = _ON_FORMS.get(kind, '"{input}" does not fit here. Correct it.')
    return wording.format(input=str(given)[:40], **fault.get("ctx", {}))


@lru_cache(maxsize=64)
def _json_schema(schema: Any) -> dict[str, Any]:
    return adapter(schema).json_schema()


def _keys_beside(schema: Any, path: KeyPath) -> list[str]:
    """The keys that the table holding `path` accepts."""
    root = _json_schema(schema)

    def resolved(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            return resolved(root["$defs"][node["$ref"].rpartition("/")[2]])
        return resolved(node["anyOf"][0]) if "anyOf" in node else node

    node = resolved(root)
    for key in path[:-1]:
        inner = node.get("properties", {}).get(key) or node.get("items")
        node = resolved(inner or node.get("additionalProperties") or {})
    return list(node.get("properties", ()))
