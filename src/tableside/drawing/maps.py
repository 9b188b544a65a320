"""Draws either kind of map. Its templates take no context, so that any page can use them."""

from hashlib import blake2b
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tableside.drawing.hexmap import Drawing, centre
from tableside.engine import Counter, Field, HexMap
from tableside.engine.widgets.table_map import TableMap, Token
from tableside.geometry.plane import Point, Polygon, middle

FOLDER = Path(__file__).parent
FILES = ("maps", "hexmap", "table-map")  # the names of its styles and scripts, in order
INCH = 10  # of the drawing's units, which makes a token about as large as a hex map's counter

AnyMap = HexMap | TableMap


def xy(place: Any) -> Point:
    """Where a hex, or a point in inches, lies in a drawing."""
    if isinstance(place, str):
        return centre(place)
    return round(place[0] * INCH, 1), round(place[1] * INCH, 1)


def outline(*polygons: Polygon) -> str:
    """Polygons in inches, as one SVG path."""
    return "".join(
        "M" + " ".join("{:g},{:g}".format(*xy(at)) for at in each) + "Z" for each in polygons
    )


def _key(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


_templates = Environment(
    loader=FileSystemLoader(FOLDER / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"Drawing": Drawing, "INCH": INCH, "key": _key, "middle": middle}
_templates.globals |= {"xy": xy, "outline": outline}


def _macros(hexes: bool) -> Any:
    return _templates.get_template("hexmap.html" if hexes else "table_map.html").module


def draw(shown: AnyMap, pick: Field | None = None, brush: bool = False) -> Markup:
    """A map's element. With `pick` it is that field's input, and with `brush` it is painted on."""
    return Markup(_macros(isinstance(shown, HexMap)).map(shown, pick, brush))


def draw_counter(counter: Counter | Token) -> Markup:
    """One unit, as `draw` puts it in a map's `.counters`."""
    return Markup(_macros(isinstance(counter, Counter)).counter(counter))


def assets(kind: str) -> str:
    """The maps' "css" or "js" as one text, for a page that must stand alone."""
    files = (FOLDER / "static" / f"{name}.{kind}" for name in FILES)
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return "\n".join(line for line in lines if not line.startswith("import "))
