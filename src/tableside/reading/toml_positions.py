"""The line on which a key of a TOML file lies, for error messages."""

from contextlib import suppress
from secrets import token_hex
from typing import Any

from tomlrt import AoT, Table, TOMLError, dumps, loads

from tableside.errors import KeyPath, match_spelling
from tableside.reading.toml import straightened

_LONGEST_SEARCHED = 200_000  # characters; in a longer file, an error names only its keys


def line_of(text: str, path: KeyPath) -> int | None:
    """The line of the key at `path`, or failing that of the nearest table around it."""
    if len(text) > _LONGEST_SEARCHED:
        return None
    # This parser writes a file back exactly, so a comment put above the key takes its line.
    mark = token_hex()
    with suppress(TOMLError, RecursionError):
        document = loads(straightened(text))
        _comment_above(document, path, mark)
        before, found, _ = dumps(document).partition(mark)
        return before.count("\n") + 1 if found else None
    return None


def _comment_above(table: Any, path: KeyPath, comment: str) -> None:
    key, rest = match_spelling(str(path[0]), table) if path else None, path[1:]
    value = table.get(key)
    if isinstance(value, AoT):
        index = rest[0] if rest and rest[0] in range(len(value)) else 0
        _comment_above(value[int(index)], rest[1:], comment)
    elif isinstance(value, Table) and not value.is_inline:
        _comment_above(value, rest, comment)
    elif value is not None:
        table.leading_comments[key] = (*table.leading_comments.get(key, ()), comment)
    elif isinstance(table, Table):
        try:
            table.header_leading_comments += (comment,)
        except TOMLError:  # It has no heading, as `a` has none in [a.b].
            _comment_above(table, (next(iter(table)),), comment)
