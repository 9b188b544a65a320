"""Odds as the pages put them: which charts to draw, in what order, and what they assume."""

from collections.abc import Iterable
from fractions import Fraction

from tableside.engine import DESTROYED
from tableside.engine.odds.preview import BarChart


def is_only_survival(bars: BarChart) -> bool:
    """Whether the chart shows only whether its unit is destroyed."""
    return set(bars.chances) == {bars.now, DESTROYED}


def informative_charts(charts: Iterable[BarChart]) -> list[BarChart]:
    """The charts, less those that show only survival where the unit has another chart."""
    subjects: dict[str, list[BarChart]] = {}
    for bars in charts:
        subjects.setdefault(bars.subject, []).append(bars)
    return [
        bars
        for own in subjects.values()
        for bars in [each for each in own if not is_only_survival(each)] or own[:1]
    ]


def outcomes_in_order(bars: BarChart) -> list[tuple[str, Fraction]]:
    """A chart's outcomes, from no change to the greatest: 7, 6, 5 men, and then destroyed."""
    numbers = [each for each in bars.chances if each.isdecimal()]
    if bars.now and bars.now.isdecimal() and all(int(each) <= int(bars.now) for each in numbers):
        numbers.reverse()
    order = sorted(dict.fromkeys((*numbers, *bars.chances)), key=lambda each: each != bars.now)
    return [(each, bars.chances[each]) for each in order]


def assumptions(values: Iterable[str]) -> str:
    """Assumed values in one sentence, those of a chart together: "Terrain: Road, Brush"."""
    charts: dict[str, list[str]] = {}
    for value in sorted(dict.fromkeys(values), key=lambda value: ": " in value):
        chart, _, row = value.partition(": ")
        charts.setdefault(chart, []).append(row)
    return "; ".join(f"{chart}: {', '.join(rows)}".rstrip(": ") for chart, rows in charts.items())
