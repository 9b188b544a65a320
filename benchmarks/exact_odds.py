"""Exact odds, cold, as a ratio against icepool giving the same fractions.

Each run is a new process. Its clock starts after the imports and after the situation is read,
and counts CPU time. The best of several runs stands.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import geometric_mean
from time import process_time

from benchmarks.odds import alpha_strike, assault, bolt_action
from tableside.club.situation import read_situation

WORKLOADS = [*bolt_action.WORKLOADS, *alpha_strike.WORKLOADS, *assault.WORKLOADS]
RUNS = 3


def timed(index, ours):
    workload = WORKLOADS[index]
    solve = read_situation(workload.situation).odds if ours else workload.by_icepool
    if ours:
        for chart in solve.__self__.rulebook.charts.values():
            assert chart.printed
    start = process_time()
    result = solve()
    return process_time() - start, result.subjects if ours else result


def main(word=""):
    ratios = []
    print(f"{'Workload':48}{'Tableside':>12}{'icepool':>12}{'Ratio':>8}")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for index, workload in enumerate(WORKLOADS):
            if word not in workload.name:
                continue
            (ours, found), (theirs, expected) = (
                min(pool.map(timed, [index] * RUNS, [side] * RUNS), key=lambda run: run[0])
                for side in (True, False)
            )
            if expected != {
                name: {m: found[name][m] for m in each} for name, each in expected.items()
            }:
                sys.exit(f"{workload.name}: the fractions differ.")
            ratios.append(theirs / ours)
            print(
                f"{workload.name:48}{ours * 1000:9.1f} ms{theirs * 1000:9.1f} ms{ratios[-1]:7.2f}x"
            )
    print(f"{'Geometric mean':72}{geometric_mean(ratios):7.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
