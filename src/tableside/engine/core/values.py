"""Immutable, hashable values: all that rules take and return."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain, compress, repeat
from operator import is_not, xor
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    NoReturn,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
)

from msgspec import Struct, StructMeta
from pydantic import ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

K = TypeVar("K")
V = TypeVar("V")


class _ListedAsDataclass(StructMeta):
    """Lists a struct's fields as a dataclass would, since that is what pydantic understands."""

    def __new__(
        mcs, name: str, bases: tuple[type, ...], body: dict[str, Any], **config: Any
    ) -> Any:
        cls: Any = super().__new__(mcs, name, bases, dict(body), **config)
        own = cls.__annotations__
        defaults = {key: body[key] for key in own if key in body}
        parents = tuple(base._dataclass for base in bases if hasattr(base, "_dataclass"))
        plain = type(name, parents, {"__annotations__": own, "__doc__": name, **defaults})
        listed = dataclass(init=False, repr=False, eq=False, kw_only=config.get("kw_only", False))
        cls._dataclass = listed(plain)
        cls.__dataclass_fields__ = cls._dataclass.__dataclass_fields__
        cls.__dataclass_params__ = cls._dataclass.__dataclass_params__
        return cls


@dataclass_transform(frozen_default=True)
class Value(Struct, metaclass=_ListedAsDataclass, frozen=True, cache_hash=True):
    """A frozen, hashable record, declared like a dataclass. `but` gives a changed copy.

    >>> class Squad(Value):
    ...     men: int
    ...     pins: int = 0
    >>> Squad(10).but(pins=2)
    Squad(men=10, pins=2)
    """

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", allow_inf_nan=False)
    _dataclass: ClassVar[Any]

    if TYPE_CHECKING:

        def but(self, **changes: Any) -> Self:
            """A copy with these fields changed."""
    else:
        but = Struct.__replace__

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """A copy of the fields, so that `vars` works."""
        return {name: getattr(self, name) for name in self.__struct_fields__}

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        # Pydantic fills in a blank instance, and a struct cannot be blank.
        saving: Any = dict(handler.resolve_ref_schema(handler(source)))
        ref = saving.pop("ref")
        reading = saving | {"cls": cls._dataclass, "slots": False, "post_init": False}

        def read(data: Any, read_keys: Callable[[Any], object]) -> object:
            return data if isinstance(data, cls) else cls(**vars(read_keys(data)))

        return core_schema.no_info_wrap_validator_function(
            read, reading, ref=ref, serialization=saving
        )


class FrozenMap(dict[K, V]):
    """An immutable, hashable `dict`, made with the same arguments.

    >>> FrozenMap(rifle=8).set("smg", 2).without("rifle")
    {'smg': 2}
    """

    __slots__ = ("_hash",)
    _hash: int | None  # unset until it is first needed

    def set(self, key: K, value: V) -> Self:
        """A copy with `key` mapped to `value`. Only that entry is hashed again."""
        changed = type(self)(self)
        dict.__setitem__(changed, key, value)
        mixed = getattr(self, "_hash", None)
        if mixed is not None:
            mixed ^= hash((key, value)) ^ (hash((key, self[key])) if key in self else 0)
        changed._hash = mixed
        return changed

    def without(self, key: K) -> Self:
        """A copy with no `key`."""
        if key not in self:
            return self
        changed = type(self)(self)
        value, mixed = dict.pop(changed, key), getattr(self, "_hash", None)
        changed._hash = None if mixed is None else mixed ^ hash((key, value))
        return changed

    def changed_from(self, earlier: Mapping[K, V]) -> Iterator[V]:
        """The values that are not the same objects as `earlier` has at the same positions."""
        was = chain(earlier.values(), repeat(None))
        return compress(self.values(), map(is_not, self.values(), was))

    def __hash__(self) -> int:  # type: ignore[override]
        mixed = getattr(self, "_hash", None)
        if mixed is None:
            mixed = self._hash = reduce(xor, map(hash, self.items()), 0)
        return mixed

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


class LazyDict(dict[K, V]):
    """A dict that fills in a missing key with `work(key)`."""

    __slots__ = ("_work",)

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work(key)
        return value


def cache_last(work: Callable[[K], V]) -> Callable[[K], V]:
    """Cache a function's last result, for as long as its argument is the same object."""
    last: tuple[K, V] | None = None

    def cached(key: K) -> V:
        nonlocal last
        known = last
        if known is None or known[0] is not key:
            known = last = key, work(key)
        return known[1]

    return cached


def unused_name(name: str, taken: Mapping[str, object]) -> str:
    """`name`, or the first of "name 2", "name 3" and so on that is free."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate
