"""The hex map widget: a board's map, a small diagram in the log, or a look ahead."""

from typing import Literal

from tableside.engine.core.values import FrozenMap, Value


class Paint(Value):
    """Something that a hex can hold, one of each `layer`: a `word` for files, and a `label`.

    It fills the hex with a `colour` and writes a `glyph`, so that colour is never the only sign. Or
    it is a line, perhaps `dashed`, along one `edge`: 1 to 6, clockwise from the top.
    """

    word: str
    label: str
    layer: str
    colour: str = ""
    glyph: str = ""
    edge: int | None = None
    dashed: bool = False


class Cell(Value):
    """One hex: its `paints`, a large `label`, and the `text` shown when it is tapped.

    `haze` counts the markers that cloud it, `heat` shades it by a chance, and `ring` outlines it.
    """

    paints: tuple[str, ...] = ()
    label: str = ""
    text: str = ""
    haze: int = 0
    heat: float | None = None
    ring: Literal["", "aim", "hit", "warn"] = ""


class Counter(Value):
    """The unit `name` of `side` 0 or 1, `at` a hex, with a `label` of three or four characters.

    `mark` is its state in a character, `text` its state in words, and `ready` says that it may act.
    `facing` is in degrees clockwise from the top. `sees` has a digit for each hex, column by
    column: 0 clear, 1 hindered, 2 blocked.
    """

    at: str
    name: str
    side: int
    label: str
    text: str = ""
    mark: str = ""
    facing: int | None = None
    sees: str = ""
    ready: bool = False


class Arrow(Value):
    """An arrow from the hex `start` to the hex `end`."""

    start: str
    end: str


class HexMap(Value):
    """A map of lettered `columns` and numbered `rows`. With none, only its `cells` are drawn.

    `paints` are those that its cells name, and `counters` and `arrows` lie on top. It has a
    `caption`, and opens zoomed in on the hex `focus`.
    """

    columns: int = 0
    rows: int = 0
    cells: FrozenMap[str, Cell] = FrozenMap()
    counters: tuple[Counter, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    paints: tuple[Paint, ...] = ()
    caption: str = ""
    focus: str | None = None


class Outlook(Value):
    """What to show before an action besides bar charts: a `map`, and alternatives side by side.

    `columns` names the alternatives, and each of the `rows` is a label and a figure for each.
    `warnings` and the guesses `assumed` go below.
    """

    map: HexMap | None = None
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    warnings: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
