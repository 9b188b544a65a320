"""How fast whole battles are played. Run it on a quiet machine: python benchmarks/battles.py"""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

from tableside.playtest.battles import Variant, play_battle
from tableside.playtest.scenario import find_scenario

#: The scenario, the battles to warm up on and then to time, and the figures to reach and aim at.
ROWS = {
    "Bolt Action, 1,000 points": ("bolt-action", 120, 10, 80),
    "Bolt Action, 2,500 points": ("bolt-action-2500", 40, 2, 25),
    "Alpha Strike, lance against lance": ("alpha-strike", 300, 40, 300),
    "Assault, ten units a side": ("assault", 100, 10, 80),
}
FEW = 120  # battles, to set against ten times as many


def rate(packed: bytes, numbers: range) -> float:
    start = time.process_time()
    for number in numbers:
        play_battle(packed, 0, number)
    return len(numbers) / (time.process_time() - start)


def one_core() -> None:
    print("Battles a CPU second: the first ones, from cold; then as many more, on fresh seeds")
    for label, (name, battles, must, aim) in ROWS.items():
        packed = Variant(label, find_scenario(name)).packed
        cold, warm = rate(packed, range(battles)), rate(packed, range(battles, 2 * battles))
        print(f"  {label}: {cold:.1f}, then {warm:.1f} ({battles} each; must {must}, aim {aim})")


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
