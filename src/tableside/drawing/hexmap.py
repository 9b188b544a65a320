"""Lays a hex map out for templates/hexmap.html."""

from math import sqrt

from tableside.engine import Arrow, Cell, Field, HexMap, Paint
from tableside.geometry.hexes import Hex, grid

SIDE = 20  # of a hex, in the drawing's units; templates/hexmap.html draws to this size
HALF_HEIGHT = SIDE * sqrt(3) / 2
MARGIN = 13  # for the column letters and row numbers

_EMPTY = Cell()


def centre(name: str) -> tuple[float, float]:
    """Where a hex lies in a drawing."""
    x, y = Hex.named(name).centre
    return round(x * SIDE, 1), round(y * SIDE, 1)


class Tile:
    """One hex as it is drawn."""

    def __init__(self, hexmap: HexMap, name: str, paints: dict[str, Paint], hottest: float) -> None:
        self.name = name
        self.x, self.y = centre(name)
        self.cell = cell = hexmap.cells.get(name, _EMPTY)
        used = [paints[word] for word in cell.paints if word in paints]
        self.colour = next((paint.colour for paint in used if paint.colour), "")
        self.glyphs = "".join(paint.glyph for paint in used)
        self.edges = [paint for paint in used if paint.edge]
        chance = f"chance {cell.heat:.1%}" if cell.heat else ""
        facts = (name if hexmap.columns else "", *(each.label for each in used), cell.text, chance)
        self.description = ", ".join(filter(None, facts))  # shown when it is tapped
        self.relative_heat = round((cell.heat or 0) / hottest, 2)  # against the hottest, 0 to 1

    @property
    def chance(self) -> str:
        """The hex's heat as a whole percentage, without the sign."""
        heat = self.cell.heat or 0
        return "<1" if heat < 0.005 else str(round(100 * heat))


class Drawing:
    """A map's hexes, counters, arrows and axes, in the coordinates of its SVG."""

    def __init__(self, hexmap: HexMap, pick: Field | None = None) -> None:
        """With `pick`, the hexes on offer are drawn even where a diagram has none."""
        offered = [str(option.value) for option in pick.options] if pick else []
        sheet = grid(hexmap.columns, hexmap.rows)
        names: list[str] = [*sheet] if sheet else [*dict.fromkeys((*hexmap.cells, *offered))]
        paints = {paint.word: paint for paint in hexmap.paints}
        hottest = max((cell.heat or 0 for cell in hexmap.cells.values()), default=0) or 1
        self.tiles = tiles = [Tile(hexmap, name, paints, hottest) for name in names]
        xs, ys = [tile.x for tile in tiles] or [0], [tile.y for tile in tiles] or [0]
        margin = MARGIN if sheet else 2
        left, top = min(xs) - SIDE - margin, min(ys) - HALF_HEIGHT - margin
        size = max(xs) + SIDE + 2 - left, max(ys) + HALF_HEIGHT + 2 - top
        self.box = " ".join(f"{number:.1f}" for number in (left, top, *size))
        self.width = round(size[0] * (1.3 if pick else 1))  # pixels, if it need not fill the page
        self.arrows = [(arrow, _arrow(arrow)) for arrow in hexmap.arrows]  # with their points
        letters = [(hex.rstrip("1"), centre(hex)[0], top + 6) for hex in sheet if hex.row == 1]
        numbers = [(str(hex.row), left + 6, centre(hex)[1]) for hex in sheet if hex.column == 1]
        self.axes = letters + numbers


def _arrow(arrow: Arrow) -> str:
    """A shaft and a head as one line, stopping short of the labels at its ends."""
    start, end = complex(*centre(arrow.start)), complex(*centre(arrow.end))
    way = (end - start) / abs(end - start)
    tip = end - 9 * way
    points = (start + 8 * way, tip, tip - (6 + 4j) * way, tip, tip - (6 - 4j) * way)
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
