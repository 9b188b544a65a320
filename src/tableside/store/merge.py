"""A three-way merge of JSON documents, for an edit that was made on an earlier version."""

from dataclasses import dataclass
from typing import Any

from tableside.errors import BadInput, KeyPath

_ABSENT: Any = object()


@dataclass(frozen=True)
class Conflict:
    """A value that two edits changed differently. A side that removed it has None."""

    path: KeyPath
    ours: Any
    theirs: Any


class EditConflict(BadInput):
    """An edit is refused, because another has changed the same thing since its page was opened."""


def merge(base: Any, ours: Any, theirs: Any) -> tuple[Any, list[Conflict]]:
    """Both edits of `base` together, and where they conflict. At a conflict, ours is taken.

    Tables merge key by key. Anything else, a list too, is one value.

    >>> merge({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3})
    ({'a': 2, 'b': 3}, [])
    """
    conflicts: list[Conflict] = []

    def merged(path: KeyPath, base: Any, ours: Any, theirs: Any) -> Any:
        if ours == base:
            return theirs
        if theirs in (base, ours):
            return ours
        if not (isinstance(ours, dict) and isinstance(theirs, dict)):
            conflicts.append(Conflict(path, *(None if v is _ABSENT else v for v in (ours, theirs))))
            return ours
        tables = (base if isinstance(base, dict) else {}, ours, theirs)
        values = {
            key: merged((*path, key), *(table.get(key, _ABSENT) for table in tables))
            for key in theirs | ours
        }
        return {key: value for key, value in values.items() if value is not _ABSENT}

    return merged((), base, ours, theirs), conflicts
