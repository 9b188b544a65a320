"""Lays a hex map out for templates/hexmap.html."""

from dataclasses import dataclass
from hashlib import blake2b
from math import sqrt

from tableside.engine import Arrow, Cell, Counter, Field, HexMap, Paint
from tableside.geometry.hexes import Hex, grid

SIDE = 20  # of a hex, in the drawing's units; templates/hexmap.html draws to this size
HALF_HEIGHT = SIDE * sqrt(3) / 2
MARGIN = 13  # for the column letters and row numbers

_EMPTY = Cell()


def _centre(name: str) -> tuple[float, float]:
    x, y = Hex.named(name).centre
    return round(x * SIDE, 1), round(y * SIDE, 1)


@dataclass(frozen=True)
class Tile:
    """One hex as it is drawn."""

    name: str
    x: float
    y: float
    cell: Cell
    colour: str
    glyphs: str
    edges: tuple[Paint, ...]
    description: str  # shown when it is tapped
    relative_heat: float  # its heat against the hottest, 0 to 1

    @property
    def chance(self) -> str:
        """The hex's heat as a whole percentage, without the sign."""
        heat = self.cell.heat or 0
        return "<1" if heat < 0.005 else str(round(100 * heat))


@dataclass(frozen=True)
class Drawing:
    """A map's hexes, counters, arrows and axes, in the coordinates of its SVG."""

    box: str
    width: int  # in pixels, where it need not fill the page
    key: str  # changes whenever the picture does
    tiles: list[Tile]
    counters: list[tuple[Counter, float, float]]
    arrows: list[tuple[Arrow, str]]  # with the points of each
    axes: list[tuple[str, float, float]]


def draw(hexmap: HexMap, pick: Field | None = None) -> Drawing:
    """Lay a map out. With `pick`, the hexes on offer are drawn even where a diagram has none."""
    offered = [str(option.value) for option in pick.options] if pick else []
    sheet = grid(hexmap.columns, hexmap.rows)
    names: list[str] = [*sheet] if sheet else [*dict.fromkeys((*hexmap.cells, *offered))]
    paints = {paint.word: paint for paint in hexmap.paints}
    hottest = max((cell.heat or 0 for cell in hexmap.cells.values()), default=0) or 1
    tiles = [_tile(hexmap, name, paints, hottest) for name in names]
    xs, ys = [tile.x for tile in tiles] or [0], [tile.y for tile in tiles] or [0]
    margin = MARGIN if sheet else 2
    left, top = min(xs) - SIDE - margin, min(ys) - HALF_HEIGHT - margin
    size = max(xs) + SIDE + 2 - left, max(ys) + HALF_HEIGHT + 2 - top
    letters = [(hex.rstrip("1"), _centre(hex)[0], top + 6) for hex in sheet if hex.row == 1]
    numbers = [(str(hex.row), left + 6, _centre(hex)[1]) for hex in sheet if hex.column == 1]
    return Drawing(
        " ".join(f"{number:.1f}" for number in (left, top, *size)),
        round(size[0] * (1.3 if pick else 1)),
        blake2b(repr((hexmap, pick)).encode(), digest_size=8).hexdigest(),
        tiles,
        [(counter, *_centre(counter.at)) for counter in hexmap.counters],
        [(arrow, _arrow(arrow)) for arrow in hexmap.arrows],
        letters + numbers,
    )


def _tile(hexmap: HexMap, name: str, paints: dict[str, Paint], hottest: float) -> Tile:
    cell = hexmap.cells.get(name, _EMPTY)
    used = [paints[word] for word in cell.paints if word in paints]
    chance = f"chance {cell.heat:.1%}" if cell.heat else ""
    facts = (name if hexmap.columns else "", *(paint.label for paint in used), cell.text, chance)
    return Tile(
        name,
        *_centre(name),
        cell,
        next((paint.colour for paint in used if paint.colour), ""),
        "".join(paint.glyph for paint in used),
        tuple(paint for paint in used if paint.edge),
        ", ".join(filter(None, facts)),
        round((cell.heat or 0) / hottest, 2),
    )


def _arrow(arrow: Arrow) -> str:
    """A shaft and a head as one line, stopping short of the labels at its ends."""
    start, end = complex(*_centre(arrow.start)), complex(*_centre(arrow.end))
    way = (end - start) / abs(end - start)
    tip = end - 9 * way
    points = (start + 8 * way, tip, tip - (6 + 4j) * way, tip, tip - (6 - 4j) * way)
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
