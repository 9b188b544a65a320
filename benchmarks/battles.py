"""How fast whole battles are played. Run it on a quiet machine."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

from tableside.playtest.battles import Variant, play_battle
from tableside.playtest.scenario import find_scenario

#: The scenario, the battles to play, and the figures to reach and aim at.
ROWS = {
    "Bolt Action, 1,000 points": ("bolt-action", 1000, 10, 80),
    "Bolt Action, 2,500 points": ("bolt-action-2500", 200, 2, 25),
    "Alpha Strike, lance against lance": ("alpha-strike", 1000, 40, 300),
    "Assault, ten units a side": ("assault", 1000, 10, 80),
}
FEW = 120  # battles, to set against ten times as many


def seconds_for(packed: bytes, numbers: range) -> float:
    start = time.process_time()
    for number in numbers:
        play_battle(packed, 0, number)
    return time.process_time() - start


def one_core() -> None:
    print("Battles a CPU second, from cold. The bots' caches fill as they play")
    for label, (name, battles, must, aim) in ROWS.items():
        packed, tenth = Variant(label, find_scenario(name)).packed, battles // 10
        times = [seconds_for(packed, range(n, n + tenth)) for n in range(0, battles, tenth)]
        print(
            f"  {label}: {battles / sum(times):.1f} over {battles} (must {must}, aim {aim}); "
            f"first tenth {tenth / times[0]:.1f}, second half {5 * tenth / sum(times[5:]):.1f}"
        )


def command(battles: int, workers: int) -> tuple[float, float]:
    """The seconds that a playtest takes from the command line, and the peak MB of any process."""
    words = ["playtest", "bolt-action", f"--battles={battles}", f"--workers={workers}"]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "tableside", *words], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.1)
    if process.returncode:
        sys.exit("The playtest failed.")
    return time.perf_counter() - start, peak / 2**20


def scaling() -> None:
    print("Whole commands at 1,000 points, by the clock, start-up and warming included")
    runs = {key: command(*key) for key in ((FEW, 1), (10 * FEW, 1), (10 * FEW, 2))}
    for (battles, workers), (seconds, peak) in runs.items():
        print(f"  {battles} battles, {workers} worker(s): {seconds:.1f} s, {peak:.0f} MB at most")
    short, long, shared = (seconds for seconds, _ in runs.values())
    print(f"  Ten times the battles: {long / short:.1f} times the time")
    print(f"  Two workers against one: {long / shared:.2f}x (must 1.7, aim 2)")


def main() -> None:
    one_core()
    scaling()


if __name__ == "__main__":
    main()
