"""Exact odds, cold, as a ratio against icepool giving the same fractions.

Each trial is a new process, which solves a workload both ways, one straight after the other, so
that a busy machine slows both alike. The clock counts CPU time, and starts after the imports and
after the situation is read. The two take turns to go first, and the median ratio stands.
"""

import gc
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import geometric_mean, median
from time import process_time

from benchmarks.odds import alpha_strike, assault, bolt_action
from tableside.club.situation import read_situation

WORKLOADS = [*bolt_action.WORKLOADS, *alpha_strike.WORKLOADS, *assault.WORKLOADS]
TRIALS = 10
MOST_SECONDS = 60  # a workload that has taken this long gets no more trials


def timed(solve):
    # So that neither side pays to sweep what the imports, or the other side, left behind.
    gc.collect()
    gc.freeze()
    start = process_time()
    result = solve()
    return process_time() - start, result


def trial(index, ours_first):
    """Our seconds, and icepool's."""
    workload = WORKLOADS[index]
    situation = read_situation(workload.situation)
    for chart in situation.rulebook.charts.values():
        assert chart.printed
    order = 1 if ours_first else -1
    runs = [timed(solve) for solve in (situation.odds, workload.by_icepool)[::order]]
    (ours, found), (theirs, expected) = runs[::order]
    for name, measures in expected.items():
        if any(found.subjects[name][measure] != measures[measure] for measure in measures):
            raise AssertionError(f"{workload.name}: the fractions for {name} differ.")
    return ours, theirs


def main(word=""):
    ratios = []
    print(f"{'Workload':48}{'Tableside':>12}{'icepool':>12}{'Ratio':>8}   Least and most")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for index, workload in enumerate(WORKLOADS):
            if word not in workload.name:
                continue
            trials = []
            while len(trials) < TRIALS and sum(map(sum, trials)) < MOST_SECONDS:
                trials += pool.map(trial, (index, index), (True, False))
            ours, theirs = (1000 * median(side) for side in zip(*trials, strict=True))
            each = [slow / quick for quick, slow in trials]
            ratios.append(median(each))
            print(
                f"{workload.name:48}{ours:9.1f} ms{theirs:9.1f} ms{ratios[-1]:7.2f}x"
                f"   {min(each):.2f} to {max(each):.2f}"
            )
    print(f"{'Geometric mean':72}{geometric_mean(ratios):7.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
