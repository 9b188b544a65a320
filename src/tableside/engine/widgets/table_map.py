"""The widget for a map of an open table. It is measured in inches from its top left corner."""

from typing import Literal

from tableside.engine.core.values import Value
from tableside.geometry.plane import Point, Polygon


class Patch(Value):
    """An area with these `corners`, and the `text` shown when it is tapped.

    Terrain has a `colour` and a `label`. A "zone" is where a `side`, 0 or 1, sets up or scores.
    """

    corners: Polygon
    kind: Literal["terrain", "zone", "smoke"]
    text: str
    label: str = ""
    colour: str = ""
    side: int | None = None


class Pin(Value):
    """Something round that is no unit, `at` a point, with a short `label` and its `text`.

    It shows the `side`, 0 or 1, that holds or owns it.
    """

    at: Point
    kind: Literal["objective", "smoke", "hazard", "item"]
    radius: float
    label: str
    text: str
    side: int | None = None


class Token(Value):
    """The unit `name` of `side` 0 or 1, `at` a point, with a `label` of three characters at most.

    `mark` is its state in a character or two, `text` its state in words, and `strength` the share
    of it that is left. `ready` says that it may act. `facing` is in degrees clockwise from the top.
    One that waits to come on stands just off the table.
    """

    at: Point
    name: str
    side: int
    label: str
    radius: float
    text: str = ""
    mark: str = ""
    strength: float = 1
    facing: int | None = None
    ready: bool = False


class TableMap(Value):
    """A table of some `width` and `depth`, with `patches`, then `pins`, then units' `counters`."""

    width: float
    depth: float
    patches: tuple[Patch, ...] = ()
    pins: tuple[Pin, ...] = ()
    counters: tuple[Token, ...] = ()
