"""Templates to responses."""

import re
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic_core import to_jsonable_python

from tableside.engine.game import DESTROYED
from tableside.engine.preview import Bars
from tableside.match.wording import said
from tableside.sheets.words import spans
from tableside.web.cues import cue
from tableside.web.drawing import draw
from tableside.web.fields import wire
from tableside.web.muster import grouped


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% for something that can go either way."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def worsening(bars: Bars) -> list[tuple[str, Fraction]]:
    """A chart's outcomes, from no change to the greatest: 7, 6, 5 men, and then destroyed."""
    numbers = [each for each in bars.chances if each.isdecimal()]
    if bars.now and bars.now.isdecimal() and all(int(each) <= int(bars.now) for each in numbers):
        numbers.reverse()
    order = sorted(dict.fromkeys((*numbers, *bars.chances)), key=lambda each: each != bars.now)
    return [(each, bars.chances[each]) for each in order]


def assumptions(values: Iterable[str]) -> str:
    """Assumed values in one sentence, those of a chart together: "Terrain: Road, Brush"."""
    charts: dict[str, list[str]] = {}
    for value in sorted(dict.fromkeys(values), key=lambda value: ": " in value):
        chart, _, row = value.partition(": ")
        charts.setdefault(chart, []).append(row)
    return "; ".join(f"{chart}: {', '.join(rows)}".rstrip(": ") for chart, rows in charts.items())


def local_time(moment: datetime, pattern: str = "%H:%M") -> str:
    return moment.astimezone().strftime(pattern)


templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals |= {"draw": draw, "cue": cue}
templates.tests["life_or_death"] = lambda bars: set(bars.chances) == {bars.now, DESTROYED}
templates.filters |= {
    "wire": wire,
    "said": said,
    "assumptions": assumptions,
    "grouped": grouped,
    "spans": spans,
    "worsening": worsening,
    "zip": zip,
    "plain": to_jsonable_python,
    "percent": percent,
    "local_time": local_time,
}


def page(template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """Pass `game` for a page in that game's colours."""
    return HTMLResponse(templates.get_template(template).render(context), status)


def go_to(url: str) -> RedirectResponse:
    return RedirectResponse(url, 303)


def download(name: str, suffix: str, body: str | bytes, media_type: str) -> Response:
    """A file to save, under a name that any system can take."""
    stem = re.sub(r"[^\w]+", "-", name).strip("-")[:80] or "tableside"
    disposition = f"attachment; filename*=UTF-8''{quote(stem + suffix)}"
    return Response(body, media_type=media_type, headers={"Content-Disposition": disposition})
