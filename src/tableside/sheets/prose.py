"""A rule's words as they print, with the chart cells that they quote."""

import re

from tableside.engine import Rulebook
from tableside.engine.charts import rows_by_chart
from tableside.engine.quoting import quotes
from tableside.sheets.model import MARKS, SIGNS

_UNIT = re.compile(r"[″+%]?")  # a mark goes after it


class Prose:
    """Fills in texts under one rulebook, and remembers which rows they have quoted."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rows = rows_by_chart(rulebook)
        self.quoted: set[tuple[str, str]] = set()  # chart and row

    def __call__(self, text: str) -> str:
        """Each cell is marked as its row would be in a chart."""
        for quote in reversed(list(quotes(self._rows, text))):
            self.quoted.add((quote.chart, quote.key))
            start, end = quote.span
            sign = SIGNS.get(MARKS.get(quote.row.grade, ""), "")
            rest = _UNIT.sub(rf"\g<0>{sign}", text[end:], count=1)
            text = text[:start] + quote.words + rest
        return text
