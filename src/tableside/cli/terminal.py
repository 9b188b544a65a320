"""Writing to a terminal, where users' text must stay text."""

import re

from rich.console import Console
from rich.text import Text

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text with its control characters, which a terminal would obey, made visible."""
    return _CONTROLS.sub("\ufffd", text)


def plain(text: str, style: str = "") -> Text:
    """Text for Rich, never read as markup."""
    return Text(printable(text), style)


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)
