"""How fast whole battles are played. Run it on a quiet machine.

Catanatron, a tuned pure-Python simulator of another game, plays between the batches as a peer.
"""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import psutil
from catanatron import Color, Game, RandomPlayer

from tableside.playtest.battles import Variant, play_battle
from tableside.playtest.scenario import find_scenario

#: The scenario, the battles to play, and the figures to reach and aim at.
ROWS = {
    "Bolt Action, 1,000 points": ("bolt-action", 1000, 10, 80),
    "Bolt Action, 2,500 points": ("bolt-action-2500", 200, 2, 25),
    "Alpha Strike, lance against lance": ("alpha-strike", 1000, 40, 300),
    "Assault, ten units a side": ("assault", 1000, 10, 80),
}
PACE = 15_000  # Catanatron's actions a second on the machine that the targets were set for
FEW = 120  # battles, to set against ten times as many


def seconds_for(packed: bytes, numbers: range) -> float:
    start = time.process_time()
    for number in numbers:
        play_battle(packed, 0, number)
    return time.process_time() - start


def yardstick() -> tuple[int, float]:
    """The actions in a few random games of Catanatron, and the seconds that they take."""
    start, actions = time.process_time(), 0
    for seed in range(1, 9):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions, time.process_time() - start


def apart() -> ProcessPoolExecutor:
    """A new process, as a playtest's worker is, so that nothing else has warmed or filled it."""
    return ProcessPoolExecutor(1, get_context("spawn"))


def one_core() -> None:
    print("Battles a CPU second, from cold. The bots' caches fill as they play")
    for label, (name, battles, must, aim) in ROWS.items():
        packed, tenth = Variant(label, find_scenario(name)).packed, battles // 10
        times, gauges = [], []
        with apart() as worker, apart() as peer:
            for first in range(0, battles, tenth):
                numbers = range(first, first + tenth)
                times.append(worker.submit(seconds_for, packed, numbers).result())
                gauges.append(peer.submit(yardstick).result())
        actions, seconds = map(sum, zip(*gauges, strict=True))
        rate, pace = battles / sum(times), actions / seconds
        print(
            f"  {label}: {rate:.1f} over {battles} (must {must}, aim {aim}); "
            f"first tenth {tenth / times[0]:.1f}, second half {5 * tenth / sum(times[5:]):.1f}"
            f"\n    Catanatron meanwhile: {pace:,.0f} actions a second, "
            f"so {rate * PACE / pace:.1f} battles for each {PACE:,}"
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
