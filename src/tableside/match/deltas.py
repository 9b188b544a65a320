"""One JSON value as the edits that make it from another. Keys keep their order."""

from collections.abc import Iterable, Iterator
from typing import Any

KeyPath = tuple[str | int, ...]

#: A path and the value to put there, or a path alone, to remove that key.
Edit = tuple[KeyPath, Any] | tuple[KeyPath]


def edits(old: Any, new: Any, path: KeyPath = ()) -> Iterator[Edit]:
    """The edits that turn `old` into `new`.

    >>> list(edits({"a": 1, "b": 2}, {"a": 3}))
    [(('b',),), (('a',), 3)]
    """
    if isinstance(old, dict) and isinstance(new, dict) and _only_appends(old, new):
        yield from (((*path, key),) for key in old if key not in new)
        for key, value in new.items():
            yield from (
                edits(old[key], value, (*path, key)) if key in old else [((*path, key), value)]
            )
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        for index, value in enumerate(new):
            here = (*path, index)
            yield from edits(old[index], value, here) if index < len(old) else [(here, value)]
    elif type(old) is not type(new) or isinstance(old, dict) or old != new:
        yield path, new


def _only_appends(old: dict[str, Any], new: dict[str, Any]) -> bool:
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def edited(value: Any, changes: Iterable[Edit]) -> Any:
    """A changed copy. Raises `LookupError` or `TypeError` for edits that do not fit."""
    for path, *new in changes:
        value = _put(value, path, new)
    return value


def _put(value: Any, path: KeyPath, new: list[Any]) -> Any:
    if not path:
        return new[0]
    key, rest = path[0], path[1:]
    copy: Any = dict(value) if isinstance(value, dict) else list(value)
    if rest:
        copy[key] = _put(value[key], rest, new)
    elif not new:
        del copy[key]
    elif isinstance(copy, list) and key == len(copy):
        copy.append(new[0])
    else:
        copy[key] = new[0]
    return copy
