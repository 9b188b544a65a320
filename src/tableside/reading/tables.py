"""Rows under named columns, from delimited text or a workbook."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from itertools import chain, islice, repeat
from typing import Any

from tableside.errors import BadInput, folded
from tableside.reading.archives import members
from tableside.reading.limits import MOST_LIBRARY_UNITS, MOST_VALUES, at_most
from tableside.reading.records import Record

Rows = Iterator[tuple[int, Sequence[Any]]]  # each with its line

_DELIMITERS = "\t,;|"
_MOST_TITLE_ROWS = 30
_MOST_COLUMNS = 130
# A filled cell past column DZ or row 99,999: a sheet is held as one dense block up to its last.
_FAR_CELL = re.compile(rb' r="(?:(?:[A-Z]{3}|[E-Z][A-Z])\d+|[A-Z]+\d{6,})"[^<>/]*+>')


def text_table(text: str, columns: Iterable[str]) -> list[Record] | None:
    """The rows below the first that names all of `columns`; None if none does."""
    wanted = set(map(folded, columns))
    top = text[:50_000].split("\n")[:_MOST_TITLE_ROWS]
    for skipped, line in enumerate(top):
        for delimiter in _DELIMITERS:
            if wanted <= set(map(folded, line.split(delimiter))):
                at_most(MOST_VALUES, text.count(delimiter), "cells")
                return _below_header(_delimited(text, delimiter, skipped), wanted)
    return None


def workbook_table(data: bytes, columns: Iterable[str]) -> list[Record] | None:
    """The same, from the first sheet that has such a row."""
    from python_calamine import CalamineError, CalamineWorkbook

    if any(_FAR_CELL.search(sheet) for name, sheet in members(data) if "worksheets/" in name):
        raise BadInput("a sheet has cells past column DZ or row 99,999. Delete them.")
    wanted = set(map(folded, columns))
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            if (table := _below_header(enumerate(rows, 1), wanted)) is not None:
                return table
    except CalamineError as error:
        raise BadInput(f"this workbook is damaged ({error}). Save it again.") from None
    return None


def _delimited(text: str, delimiter: str, skipped: int) -> Rows:
    reader = csv.reader(islice(StringIO(text), skipped, None), delimiter=delimiter, strict=True)
    line = skipped + 1
    try:
        for cells in reader:
            yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error:
        raise BadInput("a quote opens here and is not closed. Mend it.", line=line) from None


def _below_header(rows: Rows, wanted: set[str]) -> list[Record] | None:
    for _, cells in islice(rows, _MOST_TITLE_ROWS):
        header = [str(cell) for cell in cells]
        if wanted <= set(map(folded, header)):
            at_most(_MOST_COLUMNS, len(header), "columns")
            break
    else:
        return None
    filled = (row for row in rows if any(str(cell).strip() for cell in row[1]))
    table = [
        Record(dict(zip(header, chain(cells, repeat("")), strict=False)), line)
        for line, cells in islice(filled, MOST_LIBRARY_UNITS + 1)
    ]
    at_most(MOST_LIBRARY_UNITS, len(table), "rows")
    return table
