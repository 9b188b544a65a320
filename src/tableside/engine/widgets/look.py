"""What a unit would see from a place on the map, shown before its player commits to a move."""

from typing import Any

from tableside.engine.core.values import FrozenMap, Value


class Sighting(Value):
    """An enemy `target` in sight, and in `text` its range and cover.

    `shot` has the keys of the unit's usual attack on it, if it could make one.
    """

    target: str
    text: str
    shot: FrozenMap[str, Any] | None = None


class Look(Value):
    """A place in words, and its `sightings`. Their shots are taken in `battle`, for their odds."""

    place: str = ""
    sightings: tuple[Sighting, ...] = ()
    battle: Any = None
