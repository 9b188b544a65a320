"""`tableside playtest`: many battles with and without a house rule."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tableside.cli.options import Modules, RulesFiles, club_rulebook


class Baseline(StrEnum):
    """The simple players that the bot can be measured against."""

    RANDOM = "random"
    NEAREST = "nearest"
    EASY = "easy"
    NO_MISSION = "no-mission"


def playtest(
    scenario: Annotated[str, Argument(help="A file, a bundled scenario or a game's name.")],
    rule: Annotated[
        list[str] | None, Option(metavar="NAME", help="The house rule to test; or several at once.")
    ] = None,
    option: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Set one of its options.")
    ] = None,
    sweep: Annotated[
        str | None, Option(metavar="KEY=A,B,C", help="Test each of an option's values.")
    ] = None,
    worth: Annotated[bool, Option("--worth", help="Price its equipment in points.")] = False,
    against: Annotated[
        Baseline | None, Option(help="Instead, measure the bot against a simple player.")
    ] = None,
    battles: Annotated[
        int | None, Option(min=1, help="Battles each way: 1,000 unless told.")
    ] = None,
    precision: Annotated[
        float | None,
        Option(metavar="POINTS", help="Run until the win rate is known to ± so many points."),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same result.")] = 0,
    workers: Annotated[int | None, Option(min=1, help="Processes: all cores unless told.")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the findings as JSON.")] = False,
    report: Annotated[
        Path | None, Option(metavar="OUT.html", help="Write a report, with battles to watch.")
    ] = None,
    rules: RulesFiles = None,
    modules: Modules = None,
) -> None:
    """Have bots play the same battles with and without a house rule."""
    from tableside.cli import playtest_run
    from tableside.playtest.requests import PlaytestRequest
    from tableside.playtest.scenario import find_scenario

    club = club_rulebook(rules)
    played = find_scenario(scenario, club)
    request = PlaytestRequest(
        rule or (), option or (), sweep, worth, against, battles, precision, seed
    )
    run = request.run(played, club.chosen if club else None)
    playtest_run.play_and_report(run, workers, scheduler, as_json, report)
