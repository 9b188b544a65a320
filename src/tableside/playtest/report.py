"""The report: one HTML file with a summary, charts and battles to step through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Self

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import BaseModel

from tableside.drawing import maps
from tableside.engine.game.registry import find_game
from tableside.playtest.battles import Replay
from tableside.playtest.estimates import Estimate
from tableside.playtest.findings import Findings, plus_or_minus
from tableside.playtest.replays import KeptReplay

FOLDER = Path(__file__).with_name("templates")

_templates = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class ErrorBar:
    """An estimate on a chart centred on zero. Positions are in percent of the chart's width."""

    label: str
    text: str
    clear: bool
    low: float
    value: float
    high: float


@dataclass(frozen=True)
class VariantSummary:
    """One variant: the first side's wins, draws and defeats, and its average battle."""

    label: str
    record: tuple[int, int, int]
    averages: dict[str, str]


class Report(BaseModel):
    """All that a report shows, as plain data that can be saved."""

    game: str
    title: str
    scenario: str
    sides: tuple[str, ...]
    battles: int
    summary: list[str]
    method: str
    text: tuple[str, ...]  # of the rules under test
    limits: tuple[str, ...]
    variants: list[VariantSummary]
    charts: dict[str, list[ErrorBar]]
    replays: list[KeptReplay]
    failed: bool = False
    problem: str = ""  # why it failed, if the rules or the scenario were at fault

    @classmethod
    def of(cls, findings: Findings, replays: Mapping[str, Replay]) -> Self:
        """The report of what a run has found, with these battles to step through."""
        study = findings.study
        return cls(
            game=study.scenario.setup.game,
            title=study.title,
            scenario=study.scenario.title,
            sides=findings.sides,
            battles=findings.battles,
            summary=findings.summary,
            method=findings.method,
            text=study.text,
            limits=tuple(findings.limits),
            variants=[
                VariantSummary(
                    each.label, each.record, {f.label: f.level_text for f in each.figures}
                )
                for each in findings.variants
            ],
            charts=_charts(findings),
            replays=[KeptReplay.of(title, replay) for title, replay in replays.items()],
        )

    def html(self, assets: str | None = None, back: str | None = None) -> str:
        """With `assets`, its style and script are linked from there and not written into it."""
        template = _templates.get_template("report.html")
        game = find_game(self.game)
        return template.render(report=self, game=game, assets=assets, back=back, maps=maps)


def _charts(findings: Findings) -> dict[str, list[ErrorBar]]:
    rows: dict[str, list[tuple[str, str, Estimate]]] = {}
    for finding in findings.variants:
        if worth := finding.worth:
            row = finding.label, plus_or_minus(worth), worth
            rows.setdefault("Worth of each piece, in points", []).append(row)
    for finding in findings.variants:
        for figure in finding.figures:
            if figure.change and finding.tested:
                title = figure.label + ", in points" * figure.measure.percent
                rows.setdefault(title, []).append(
                    (finding.label, figure.change_text, figure.change)
                )
    return {title: _error_bars(each) for title, each in rows.items()}


def _error_bars(rows: Sequence[tuple[str, str, Estimate]]) -> list[ErrorBar]:
    ends = (abs(x) for _, _, each in rows for x in (each.low, each.value, each.high))
    reach = max(filter(isfinite, ends)) or 1

    def place(x: float) -> float:
        return round(min(max(50 + 46 * x / reach, 0), 100), 1)

    return [
        ErrorBar(label, text, each.clear, place(each.low), place(each.value), place(each.high))
        for label, text, each in rows
    ]
