"""The hex map widget: a board's map, a small diagram in the log, or a look ahead."""

from typing import Literal

from tableside.engine.core.values import FrozenMap, Value


class Paint(Value):
    """Something a hex can hold. A hex takes one paint of each layer."""

    word: str  # in files
    label: str
    layer: str
    colour: str = ""  # fills the hex
    glyph: str = ""  # a character, so that colour is never the only sign
    edge: int | None = None  # drawn along this side, 1 to 6 clockwise from the top
    dashed: bool = False  # its edge is a broken line


class Cell(Value):
    paints: tuple[str, ...] = ()
    label: str = ""  # a word or a number, written large
    text: str = ""  # said when the hex is tapped
    haze: int = 0  # markers that cloud it
    heat: float | None = None  # a chance
    ring: Literal["", "aim", "hit", "warn"] = ""


class Counter(Value):
    """A unit on the map."""

    at: str
    name: str
    side: int  # 0 or 1
    label: str  # three or four characters
    text: str = ""
    mark: str = ""  # its state, in a character
    facing: int | None = None  # degrees clockwise from the top
    sees: str = ""  # a digit for each hex, column by column: 0 clear, 1 hindered, 2 blocked
    ready: bool = False  # it is this unit's move, if its player likes


class Arrow(Value):
    start: str
    end: str


class HexMap(Value):
    """Columns are lettered and rows numbered. With no columns, only `cells` are drawn, unnamed."""

    columns: int = 0
    rows: int = 0
    cells: FrozenMap[str, Cell] = FrozenMap()
    counters: tuple[Counter, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    paints: tuple[Paint, ...] = ()
    caption: str = ""
    focus: str | None = None  # a hex to open zoomed in on


class Outlook(Value):
    """A look ahead that bar charts cannot give: a map, and alternatives side by side."""

    map: HexMap | None = None
    columns: tuple[str, ...] = ()  # the alternatives
    rows: tuple[tuple[str, ...], ...] = ()  # a label, then a figure for each alternative
    warnings: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
