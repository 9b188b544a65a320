"""The benchmarks and scripts keep up with the source."""

from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.exact_odds import WORKLOADS
from tableside.club.situation import read_situation

ROOT = Path(__file__).parents[1]
PROGRAMS = [
    f"{folder}.{file.stem}"
    for folder in ("benchmarks", "scripts")
    for file in sorted((ROOT / folder).glob("*.py"))
]


@pytest.mark.parametrize("name", PROGRAMS)
def test_every_benchmark_and_script_can_be_imported(name, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")  # as when a script is run by its path
    import_module(name)


@pytest.mark.slow
@pytest.mark.parametrize("workload", WORKLOADS, ids=lambda each: each.name)
def test_icepool_gives_the_same_fractions(workload):
    found = read_situation(workload.situation).odds().subjects
    for name, measures in workload.by_icepool().items():
        assert {measure: found[name][measure] for measure in measures} == measures
