"""The two sides of each odds benchmark solve the same problem."""

import pytest

from benchmarks.exact_odds import WORKLOADS
from tableside.club.situation import read_situation


@pytest.mark.parametrize("workload", WORKLOADS, ids=lambda each: each.name)
def test_icepool_gives_the_same_fractions(workload):
    found = read_situation(workload.situation).odds().subjects
    for name, measures in workload.by_icepool().items():
        assert {measure: found[name][measure] for measure in measures} == measures
