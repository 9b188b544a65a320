"""How a whole `playtest` command's time and memory grow with its battles and its workers."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

FEW = 120  # battles, to set against ten times as many


def measure(battles: int, workers: int) -> tuple[float, float]:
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


def main() -> None:
    print("Whole commands at 1,000 points, by the clock, start-up and warming included")
    runs = {key: measure(*key) for key in ((FEW, 1), (10 * FEW, 1), (10 * FEW, 2))}
    for (battles, workers), (seconds, peak) in runs.items():
        print(f"  {battles} battles, {workers} worker(s): {seconds:.1f} s, {peak:.0f} MB at most")
    short, long, shared = (seconds for seconds, _ in runs.values())
    print(f"  Ten times the battles: {long / short:.1f} times the time")
    print(f"  Two workers against one: {long / shared:.2f}x (target 1.7)")


if __name__ == "__main__":
    main()
