"""Caching the results of a query that bots call very often."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tableside.engine import Table

T = TypeVar("T")

CACHE_SIZE = 40_000  # results in any one cache, which keeps a worker's memory flat


def cached_body(
    body: Callable[..., T],
    key: Callable[..., Hashable] = lambda *args: args,
    size: int = CACHE_SIZE,
) -> Callable[..., T]:
    """A query's body that runs once for each `key(*arguments)`, and starts afresh when full.

    The arguments are kept alive with the result, so a key may use their `id`.

    >>> length = cached_body(lambda table, word: print("run") or len(word), key=str.lower)
    >>> length(None, "Tiger"), length(None, "TIGER")
    run
    (5, 5)
    """
    cache: dict[Hashable, tuple[T, tuple[Any, ...]]] = {}

    def cached(table: Table, *args: Any) -> T:
        found = cache.get(slot := key(*args))
        if found is None:
            found = body(table, *args), args
            if len(cache) >= size:
                cache.clear()
            cache[slot] = found
        return found[0]

    return cached
