"""Battles to JSON and back, with what never changes (the units' cards) stored only once."""

import json
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated, Any, Generic, TypeVar

from pydantic import (
    SerializationInfo,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapSerializer,
    WrapValidator,
)

from tableside.errors import adapter, validated

B = TypeVar("B")
T = TypeVar("T")


@lru_cache(maxsize=8192)
def _digest_and_json(value: Any) -> tuple[str, Any]:
    plain = adapter(type(value)).dump_python(value, mode="json")
    return blake2b(json.dumps(plain).encode(), digest_size=8).hexdigest(), plain


def _dump_reference(
    value: Any, dump: SerializerFunctionWrapHandler, info: SerializationInfo
) -> Any:
    if not (info.context and "fixed" in info.context):
        return dump(value)
    digest, plain = _digest_and_json(value)
    info.context["fixed"].setdefault(digest, plain)
    return digest


def _load_reference(value: Any, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    if not (isinstance(value, str) and info.context and "fixed" in info.context):
        return read(value)
    fixed, already_read = info.context["fixed"], info.context["read"]
    if value not in fixed:
        raise ValueError("this card is missing from the saved game. Use an undamaged copy.")
    if value not in already_read:
        already_read[value] = read(fixed[value])
    return already_read[value]


#: Marks a field that seldom changes in play: `card: Fixed[Card]`. It is saved by reference.
Fixed = Annotated[T, WrapSerializer(_dump_reference), WrapValidator(_load_reference)]


class Codec(Generic[B]):
    """Writes and reads the battles of one saved game. `fixed` grows as new cards are met."""

    def __init__(self, battle_type: type[B], fixed: dict[str, Any] | None = None) -> None:
        self._type: Any = battle_type
        self.fixed = {} if fixed is None else fixed
        self._context = {"fixed": self.fixed, "read": {}}

    def dump(self, battle: B) -> Any:
        """A battle as JSON, with its `Fixed` fields replaced by references into `fixed`."""
        return adapter(self._type).dump_python(battle, mode="json", context=self._context)

    def load(self, saved: Any) -> B:
        """The battle that `dump` wrote."""
        battle: B = validated(self._type, saved, self._context)
        return battle
