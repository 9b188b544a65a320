"""A sheet as a PDF or a web page. Its text reaches either one as data, never as markup."""

import json
import re
import unicodedata
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import typst
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tableside.sheets.model import Sheet
from tableside.sheets.paper import Paper

TEMPLATES = Path(__file__).with_name("templates")

_UNDRAWN = re.compile(r'the text `"(.+?)"` could not be displayed')
_CONTROLS = re.compile(r"\\u00[01][0-9a-f]|\\[bf]|(\\.)")  # as JSON writes them

_pages = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Pdf:
    data: bytes
    warning: str = ""  # it is printed on the sheet as well


def as_html(sheet: Sheet, paper: Paper, stylesheets: tuple[str, ...] = ()) -> str:
    """One file that needs nothing else, unless it is to link to its `stylesheets`."""
    return _pages.get_template("sheet.html").render(sheet=sheet, paper=paper, links=stylesheets)


def as_pdf(sheet: Sheet, paper: Paper) -> Pdf:
    try:
        # An archival PDF may not hold a missing letter, which is how we learn of one.
        return Pdf(_compile(sheet, paper, "", "a-2b"))
    except typst.TypstError as error:
        undrawn = _UNDRAWN.findall(error.diagnostic)
    warning = _no_font(undrawn) if undrawn else ""
    return Pdf(_compile(sheet, paper, warning, None), warning)


def _no_font(letters: list[str]) -> str:
    names = (unicodedata.name(each[0], "unnamed").split()[0] for each in letters if each[0] != "\\")
    scripts = " and ".join(dict.fromkeys(name.title() for name in names)) or "certain"
    return (
        f"This computer has no font for {scripts} letters, so they print as boxes. "
        "Install one, such as Noto, or print the HTML sheet from a device that has one."
    )


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, which set the sheet alike everywhere, and this computer's for other scripts."""
    return typst.Fonts()


def _compile(sheet: Sheet, paper: Paper, warning: str, standard: Literal["a-2b"] | None) -> bytes:
    data = json.dumps(asdict(sheet) | {"paper": paper, "warning": warning}, ensure_ascii=False)
    pdf = typst.compile(
        TEMPLATES / "sheet.typ",
        font_paths=_fonts(),
        sys_inputs={"sheet": _CONTROLS.sub(lambda found: found[1] or " ", data)},
        pdf_standards=standard or [],
    )
    assert isinstance(pdf, bytes)
    return pdf
