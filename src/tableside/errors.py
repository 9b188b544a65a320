"""The one error that bad input raises, and the help that goes into its message."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

T = TypeVar("T")
KeyPath = tuple[str | int, ...]


class BadInput(Exception):
    """Something a user gave is wrong. The problem says what, and how to put it right."""

    def __init__(
        self, problem: str, *path: str | int, file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.path: KeyPath = path
        self.file = file
        self.line = line

    def __str__(self) -> str:
        keys = " ".join(f"#{key + 1}" if isinstance(key, int) else key for key in self.path)
        line = f"line {self.line}" if self.line else None
        place = ", ".join(filter(None, (self.file, line, keys)))
        return f"{place}: {self.problem}" if place else self.problem


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Say under which keys any bad input in the block lies."""
    try:
        yield
    except BadInput as error:
        error.path = (*path, *error.path)
        raise


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a word that is not among `known`, with the likeliest one."""
    from rapidfuzz import fuzz, process, utils

    words = list(known)
    near = process.extractOne(
        str(word), words, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=65
    )
    problem = f'unknown {kind} "{word}".'
    if near:
        return f'{problem} Did you mean "{near[0]}"?'
    if not words:
        return f"{problem} Remove it."
    more = ", …" if len(words) > 40 else "."
    return f"{problem} Use one of: {', '.join(words[:40])}{more}"


#: The validator of a type, built once.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def validated(
    schema: type[T],
    data: object,
    context: Mapping[str, Any] | None = None,
    also: Iterable[str] = (),
) -> T:
    """Read `data` as `schema`, or raise `BadInput` for the fault most worth mending first.

    `also` lists keys that the caller has taken out, which a stray key may be a misspelling of.
    """
    try:
        result: T = adapter(schema).validate_python(data, context=context)
    except ValidationError as error:
        # A misspelt key also shows as a missing one; the misspelling is the better clue.
        fault = min(error.errors(), key=lambda fault: fault["type"] not in _STRAY_KEY)
        raise BadInput(_explain(schema, fault, also), *fault["loc"]) from None
    return result


_STRAY_KEY = ("extra_forbidden", "unexpected_keyword_argument")


def _explain(schema: Any, fault: ErrorDetails, also: Iterable[str]) -> str:
    if fault["type"] in _STRAY_KEY:
        return unknown("key", fault["loc"][-1], [*_keys_beside(schema, fault["loc"]), *also])
    if fault["type"] in ("missing", "missing_argument"):
        return "this key is missing. Add it."
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    if fault["type"] in ("enum", "literal_error"):
        expected = fault["ctx"]["expected"].replace(" or ", ", ").split(", ")
        return unknown("value", fault["input"], (word.strip("'") for word in expected))
    if fault["type"] in ("dataclass_type", "model_type", "dict_type"):
        return "this should be a table of keys and values."
    advice = fault["msg"].replace("Input", "It", 1).replace("valid tuple", "list")
    return f"{str(fault['input'])[:60]!r} does not fit. {advice}."


def _keys_beside(schema: Any, path: KeyPath) -> list[str]:
    """The keys that the table holding `path` accepts."""
    root = adapter(schema).json_schema()

    def resolved(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            return resolved(root["$defs"][node["$ref"].rpartition("/")[2]])
        return resolved(node["anyOf"][0]) if "anyOf" in node else node

    node = resolved(root)
    for key in path[:-1]:
        inner = node.get("properties", {}).get(key) or node.get("items")
        node = resolved(inner or node.get("additionalProperties") or {})
    return list(node.get("properties", ()))
