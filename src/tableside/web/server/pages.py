"""The templates, their filters, and the three kinds of reply: page, redirect and download."""

import re
from datetime import datetime
from fractions import Fraction
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from pydantic_core import to_jsonable_python

from tableside.drawing.maps import draw
from tableside.match.wording import value_in_words
from tableside.sheets.words import spans
from tableside.web.server.edition import edition
from tableside.web.widgets.fields import to_json
from tableside.web.widgets.odds_charts import (
    assumptions,
    informative_charts,
    is_only_survival,
    outcomes_in_order,
)

WEB = Path(__file__).parents[1]


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage. It is never 0% or 100% unless it is exactly that."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def local_time(moment: datetime, pattern: str = "%H:%M") -> str:
    """A moment in the server's time zone, formatted by a `strftime` pattern."""
    return moment.astimezone().strftime(pattern)


templates = Environment(
    loader=PrefixLoader(
        {folder.parent.name: FileSystemLoader(folder) for folder in WEB.glob("*/templates")}
    ),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals |= {"draw": draw, "edition": edition}
templates.tests["only_survival"] = is_only_survival
templates.filters |= {
    "json": to_json,
    "in_words": value_in_words,
    "assumptions": assumptions,
    "spans": spans,
    "informative": informative_charts,
    "in_order": outcomes_in_order,
    "zip": zip,
    "plain": to_jsonable_python,
    "percent": percent,
    "local_time": local_time,
}


def page(template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """Render a template. With `game` in the context, the page takes that game's colours."""
    return HTMLResponse(templates.get_template(template).render(context), status)


def redirect(url: str) -> RedirectResponse:
    """A 303 reply that leads to `url`."""
    return RedirectResponse(url, 303)


def download(name: str, suffix: str, body: str | bytes, media_type: str) -> Response:
    """A reply that the browser saves as a file, under a name that is valid on any system."""
    stem = re.sub(r"[^\w]+", "-", name).strip("-")[:80] or "tableside"
    disposition = f"attachment; filename*=UTF-8''{quote(stem + suffix)}"
    return Response(body, media_type=media_type, headers={"Content-Disposition": disposition})
