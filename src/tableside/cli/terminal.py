"""Writing to a terminal, where users' text must stay text."""

import re
from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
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
    """A console that treats every string it prints as `plain` text."""
    return _Console(markup=False, highlight=False, emoji=False)


def grid(rows: Iterable[tuple[str, str]]) -> Padding:
    """Indented rows of a key and its text."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", overflow="fold", max_width=38)
    for key, text in rows:
        table.add_row(plain(key), plain(text))
    return Padding(table, (0, 2))
