"""`tableside odds`: the chance of each outcome of a situation."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tableside.cli.options import Modules, RulesFile, club_rulebook


def odds(
    file: Annotated[Path, typer.Argument(help="A situation, in TOML.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print exact fractions as JSON.")] = False,
    compare: Annotated[
        bool, typer.Option("--compare", help="Set the book's odds beside the house rules'.")
    ] = False,
    rules: RulesFile = None,
    modules: Modules = None,
) -> None:
    """Work out the chance of each outcome of a situation."""
    from tableside.cli.odds_report import as_data, show
    from tableside.club.situation import by_the_book, read_situation
    from tableside.reading.document import Document

    club, document = club_rulebook(rules), Document.open(file)
    with document.blamed():
        data = document.toml()
        situation = read_situation(data, club)
        result = situation.odds()
        book = by_the_book(data, club) if compare else None
    if as_json:
        print(json.dumps(as_data(situation, result, book), indent=2))
    else:
        show(situation, result, book)
