"""Writing to a terminal, where users' text must stay text."""

import re
from typing import Any

from rich.console import Console
from rich.text import Text

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with its control characters, which a terminal would obey, made visible."""
    return _CONTROLS.sub("\ufffd", text)


def plain(text: str, style: str = "") -> Text:
    """Text for Rich, never read as markup."""
    return Text(printable(text), style)


class _Console(Console):
    def render_str(self, text: str, **how: Any) -> Text:
        return super().render_str(printable(text), **how)


def console() -> Console:
    """Any string that it prints, in a table or alone, is `plain`."""
    return _Console(markup=False, highlight=False, emoji=False)
