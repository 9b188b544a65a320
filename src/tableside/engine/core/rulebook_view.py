"""The type of `table.rulebook`, for the layers that `Rulebook` itself is built from."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from tableside.engine.core.values import FrozenMap

T = TypeVar("T")


class RulebookView(Protocol):
    """The part of a `Rulebook` that rules and declarations read. `Rulebook` documents it."""

    game: Any
    chosen: Any
    on_offer: tuple[Any, ...]
    house_rules: tuple[Any, ...]
    options: dict[str, Any]
    corrected: dict[Any, Mapping[str, Any]]
    bodies: dict[Any, Callable[..., Any]]

    @property
    def charts(self) -> Mapping[str, Any]: ...

    def __hash__(self) -> int: ...
    def declared(self, kind: type[T], everything: bool = False) -> list[T]: ...
    def terms_about(self, word: str) -> list[Any]: ...
    def read_unit(
        self, schema: type[T], data: Mapping[str, Any]
    ) -> tuple[T, FrozenMap[str, Any]]: ...
