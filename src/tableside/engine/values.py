"""Immutable, hashable values: all that rules take and return."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, NoReturn, Self, TypeVar, dataclass_transform, get_args

from pydantic import ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

K = TypeVar("K")
V = TypeVar("V")

_new = object.__new__
_set = object.__setattr__


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """A frozen dataclass that caches its hash and is cheap to copy with a change."""

    __slots__ = ("__dict__", "_hash")
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", allow_inf_nan=False)
    _parts: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        super().__init_subclass__()
        made: Any = dataclass(frozen=True, eq=False, kw_only=kw_only)(cls)
        cls._parts = attrgetter("__class__", *(each.name for each in fields(made)))

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        parts = self.__dict__ | changes
        if len(parts) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no {changes.keys() - vars(self).keys()}")
        changed = _new(type(self))
        _set(changed, "__dict__", parts)
        return changed

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        cached: int | None = getattr(self, "_hash", None)
        if cached is None:
            cached = hash(type(self)._parts(self))
            _set(self, "_hash", cached)
        return cached

    def __getstate__(self) -> dict[str, Any]:
        # Without the cached hash, which differs from process to process.
        return self.__dict__


class FrozenMap(dict[K, V]):
    """An immutable mapping that keeps its order. A change rehashes only what changed."""

    _hash: int | None = None

    def set(self, key: K, value: V) -> Self:
        changed = type(self)(self)
        dict.__setitem__(changed, key, value)
        if self._hash is not None:
            old = hash((key, self[key])) if key in self else 0
            changed._hash = self._hash ^ old ^ hash((key, value))
        return changed

    def without(self, key: K) -> Self:
        return type(self)(item for item in self.items() if item[0] != key)

    def __hash__(self) -> int:  # type: ignore[override]
        if self._hash is None:
            mixed = 0
            for item in self.items():
                mixed ^= hash(item)
            self._hash = mixed
        return self._hash

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)

    def _frozen(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a FrozenMap never changes; use set() or without()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _frozen

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        key, value = get_args(source) or (str, Any)
        plain = handler.generate_schema(dict[key, value])  # type: ignore[valid-type]
        return core_schema.no_info_after_validator_function(cls, plain)


class Lazy(dict[K, V]):
    """A mapping that works out each value when it is first asked for."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work(key)
        return value


def unused_name(name: str, taken: Mapping[str, object]) -> str:
    """`name`, or the first of "name 2", "name 3" and so on that is free."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate
