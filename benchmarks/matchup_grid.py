"""A matchup grid of 17 by 15 against release 0.1.0, from cold, on the real server over loopback.

Each is asked for cells as its own page asks. They take turns a row at a time, and the clock runs
from each request to its answer. The median of several trials stands.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from benchmarks.release import TODAY, python, released
from tableside.engine.game.registry import find_game
from tableside.web.calculator.grid import CELLS_AT_ONCE

TRIALS = 7
GAME = "bolt-action"
FORCES = [find_game(GAME).tactics.forces()[name] for name in ("german-1000", "us-1000")]
LISTS = {f"list.{slot}": f"bundled-{force.name}" for slot, force in enumerate(FORCES)}
CLUBS = {"by the book": "", "with a house rule, and the book beside it": "shaken-morale"}


@contextmanager
def served(source: Path) -> Iterator[httpx.Client]:
    with (
        TemporaryDirectory() as data,
        python(source, "-m", "tableside", "serve", "--port", 0, "--data", data) as server,
    ):
        try:
            (url,) = re.findall(r"http://\S+", server.stdout.readline())
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.get(f"/odds/{GAME}/grid", params=LISTS).raise_for_status()
                yield client
        finally:
            server.kill()


def seconds_for_row(client: httpx.Client, row: int, house_rule: str, at_once: int) -> float:
    start, columns = perf_counter(), list(range(len(FORCES[1].units)))
    for first in columns[::at_once]:
        cells = {"row": row, "column": columns[first : first + at_once], "house_rule": house_rule}
        client.get(f"/odds/{GAME}/cell", params=LISTS | cells).raise_for_status()
    return perf_counter() - start


def trial(release: Path, house_rule: str) -> tuple[float, float]:
    ours = theirs = 0.0
    with served(TODAY) as now, served(release) as then:
        for row in range(len(FORCES[0].units)):
            ours += seconds_for_row(now, row, house_rule, CELLS_AT_ONCE)
            theirs += seconds_for_row(then, row, house_rule, 1)
    return ours, theirs


def main() -> None:
    with released() as release:
        for club, house_rule in CLUBS.items():
            trials = [trial(release, house_rule) for _ in range(TRIALS)]
            ours, theirs = map(median, zip(*trials, strict=True))
            ratios = [slow / quick for quick, slow in trials]
            print(
                f"{club}: {ours:.2f} s, and the release {theirs:.2f} s; "
                f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
            )


if __name__ == "__main__":
    main()
