"""State that a house rule keeps on a unit or a battle, which has no field for it."""

import json
from collections.abc import Iterable
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

from pydantic import AfterValidator, PlainSerializer

from tableside.engine.core.values import FrozenMap, Value
from tableside.engine.declarations.house_rules import HouseRule
from tableside.errors import BadInput, adapter

T = TypeVar("T")

_TYPES: dict[str, Any] = {}


class _Foreign(Value):
    """State of a house rule that is not installed, carried along untouched."""

    json: str


def _decode(saved: FrozenMap[str, Any]) -> FrozenMap[str, Any]:
    return FrozenMap(
        (name, adapter(_TYPES[name]).validate_python(value))
        if name in _TYPES
        else (name, _Foreign(json.dumps(value)))
        for name, value in saved.items()
    )


def _encode(extras: FrozenMap[str, Any]) -> dict[str, Any]:
    return {
        name: json.loads(value.json)
        if isinstance(value, _Foreign)
        else adapter(_TYPES[name]).dump_python(value, mode="json")
        for name, value in extras.items()
    }


#: The type of the `extras` field that lets a value carry kept state.
Extras = Annotated[FrozenMap[str, Any], AfterValidator(_decode), PlainSerializer(_encode)]


class _HasExtras(Protocol):
    @property
    def extras(self) -> FrozenMap[str, Any]: ...

    def but(self, **changes: Any) -> Self: ...


Owner = TypeVar("Owner", bound=_HasExtras)


class Kept(Generic[T]):
    """A house rule's own state on a unit or a battle, kept in its `extras` under `name`.

    `kind` is its type, and `default` its value until it is set. With `in_files`, its name is also a
    key of a unit in a file.

    >>> class Squad(Value):
    ...     extras: Extras = FrozenMap()
    >>> GRENADES = Kept("example_grenades", int, 2)
    >>> GRENADES.of(Squad()), GRENADES.of(GRENADES.set(Squad(), 1))
    (2, 1)
    """

    def __init__(self, name: str, kind: Any, default: T, *, in_files: bool = False) -> None:
        if _TYPES.setdefault(name, kind) != kind:
            raise BadInput(f'two house rules keep different things as "{name}". Rename one.')
        self.name = name
        self.kind = kind
        self.default = default
        self.in_files = in_files

    def of(self, owner: _HasExtras) -> T:
        """Its value on a unit or a battle."""
        value: T = owner.extras.get(self.name, self.default)
        return value

    def set(self, owner: Owner, value: T) -> Owner:
        """A copy of a unit or a battle, with this value."""
        # The default is never stored, so that equal states compare equal.
        if value == self.default:
            return owner.but(extras=owner.extras.without(self.name))
        return owner.but(extras=owner.extras.set(self.name, value))


def check_slots_differ(house_rules: Iterable[HouseRule[Any]]) -> None:
    """Refuse house rules that each declare a `Kept` of one name, as they would share its slot.

    To share one on purpose, a house rule imports it from the other.
    """
    slots: dict[str, tuple[Kept[Any], str]] = {}
    for rule in house_rules:
        for kept in rule.declared(Kept):
            first, declarer = slots.setdefault(kept.name, (kept, rule.name))
            if first is not kept:
                raise BadInput(
                    f'"{declarer}" and "{rule.name}" both keep their state as "{kept.name}". '
                    "Rename the Kept in one of them, or switch one off.",
                    "house_rules",
                )
