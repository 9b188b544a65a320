"""`tableside odds`: the chance of each outcome of a situation, as bar charts or JSON."""

import json
from collections.abc import Collection
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.bar import Bar
from rich.console import RenderableType
from rich.table import Table

from tableside.cli.options import Modules, RulesFiles, club_rulebook
from tableside.cli.terminal import console, plain
from tableside.club.situation import Situation, by_the_book, read_situation
from tableside.engine import DESTROYED, Rulebook
from tableside.engine.odds.odds import Chances, Odds, measure_subject, sorted_outcomes
from tableside.engine.rulebook.unattended import Unattended
from tableside.reading.document import Document

_BAR_WIDTH = 24


def odds(
    file: Annotated[Path, typer.Argument(help="A situation, in TOML.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print exact fractions as JSON.")] = False,
    compare: Annotated[
        bool, typer.Option("--compare", help="Set the book's odds beside the house rules'.")
    ] = False,
    rules: RulesFiles = None,
    modules: Modules = None,
) -> None:
    """Work out the chance of each outcome of a situation."""
    club, document = club_rulebook(rules), Document.open(file)
    with document.locating_errors():
        data = document.toml()
        situation = read_situation(data, club)
        result = situation.odds()
        book = by_the_book(data, club) if compare else None
    if as_json:
        print(json.dumps(_as_data(situation, result, book), indent=2))
    else:
        _show(situation, result, book)


def _as_data(situation: Situation, odds: Odds, book: Odds | str | None) -> dict[str, Any]:
    """`book` is the odds with no house rules, or the reason why the book forbids the situation."""
    data = _odds_data(situation, odds)
    data |= {"corrected": _corrections(situation.rulebook), "not_applied": situation.not_applied()}
    if book is not None:
        data["book"] = {"refused": book} if isinstance(book, str) else _odds_data(situation, book)
    return data


def _odds_data(situation: Situation, odds: Odds) -> dict[str, Any]:
    data: dict[str, Any] = {"exact": odds.samples is None}
    if odds.samples:
        data |= {"samples": odds.samples, "error": round(odds.error, 4)}
    groups = situation.rulebook.game.subjects(situation.battle)
    for subject, measures in odds.subjects.items():
        data.setdefault(groups[subject], {})[subject] = {
            measure: {outcome: str(chance) for outcome, chance in chances.items()}
            for measure, chances in measures.items()
        }
    observed = odds.observed
    return data | {"house_rules": list(observed.house_rules), "assumed": list(observed.assumed)}


def _corrections(rulebook: Rulebook) -> list[str]:
    """The cells that differ from the book's, and the added rows, as a file's keys name them."""
    found = []
    for name, rows in rulebook.chosen.charts.items():
        chart = rulebook.charts[name]
        for key, written in rows.items():
            if key not in chart.printed:
                found.append(f"{name}.{key}")
                continue
            was, now = vars(chart.printed[key]), vars(rulebook.corrected[chart][key])
            changed = (cell for cell in written if cell != "grade" and was[cell] != now[cell])
            found += (f"{name}.{key}.{cell}" for cell in changed)
    return found


def _heading(rulebook: Rulebook) -> str:
    rules, corrections = (each.name for each in rulebook.house_rules), _corrections(rulebook)
    parts = [", ".join(rules), f"corrected {', '.join(corrections)}" * bool(corrections)]
    return f"{rulebook.game.title}: {'; '.join(filter(None, parts)) or 'by the book'}"


def _show(situation: Situation, odds: Odds, book: Odds | str | None) -> None:
    """Print the odds as bar charts, with what they rest on and what they leave out."""
    out, rulebook = console(), situation.rulebook
    out.print(plain(_heading(rulebook), "bold"))
    columns = {"Book": book, "House rules": odds} if isinstance(book, Odds) else {"": odds}
    for subject in odds.subjects:
        before = dict(measure_subject(Unattended(rulebook), situation.battle, subject))
        chart = _chart({name: each.subjects[subject] for name, each in columns.items()}, before)
        out.print(plain(f"\n{subject}", "bold underline"))
        out.print(chart if chart.row_count else "  Nothing can change.")
    out.print()
    if isinstance(book, str):
        out.print(plain(f"By the book this cannot be done: {book}", "yellow"))
    for name, each in columns.items():
        accuracy = (
            f"Sampled {each.samples:,} times: ±{each.error:.1%}." if each.samples else "Exact."
        )
        out.print(f"{name}: {accuracy}" if name else accuracy)
    if odds.observed.house_rules:
        out.print(f"House rules at work: {', '.join(odds.observed.house_rules)}.")
    _show_list("These odds rest on assumed values:", odds.observed.assumed)
    _show_list("Not applied in these odds:", situation.not_applied())


def _show_list(heading: str, lines: Collection[str]) -> None:
    if lines:
        console().print(plain(heading, "yellow"), *(plain(f"  {each}") for each in lines), sep="\n")


def _chart(columns: dict[str, dict[str, Chances]], before: dict[str, str]) -> Table:
    chart = Table(box=None, show_header=len(columns) > 1, padding=(0, 1))
    chart.add_column(style="dim")
    chart.add_column(justify="right")
    for name in columns:
        chart.add_column(justify="right")
        chart.add_column(name)
    for measure in list(columns.values())[-1]:
        by_column = [measures.get(measure, {}) for measures in columns.values()]
        outcomes = sorted_outcomes({outcome for chances in by_column for outcome in chances})
        # Only the first measure is shown if the rest say no more than whether the unit survives.
        informative = set(outcomes) - {before.get(measure), *[DESTROYED] * bool(chart.row_count)}
        for index, outcome in enumerate(outcomes if informative else ()):
            cells = (cell for chances in by_column for cell in _cells(chances.get(outcome)))
            label = "" if index else measure.replace("_", " ")
            chart.add_row(plain(label), plain(outcome), *cells)
        if informative:
            chart.add_row()
    return chart


def _cells(chance: Fraction | None) -> tuple[RenderableType, RenderableType]:
    if not chance:
        return "–", ""
    text = (
        "<0.1%" if chance < 0.0005 else ">99.9%" if 0.9995 < chance < 1 else f"{float(chance):.1%}"
    )
    return text, Bar(1, 0, float(chance), width=_BAR_WIDTH, color="cyan")
