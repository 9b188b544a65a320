"""How fast whole battles are played. Run it on a quiet machine.

Catanatron, a tuned pure-Python simulator of another game, plays between the batches as a peer.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from catanatron import Color, Game, RandomPlayer

from tableside.playtest.battles import Variant, play_battle
from tableside.playtest.scenario import find_scenario

#: The scenario, the battles to play, and the target in battles a second.
SCENARIOS = {
    "Bolt Action, 1,000 points": ("bolt-action", 1000, 10),
    "Bolt Action, 2,500 points": ("bolt-action-2500", 200, 2),
    "Alpha Strike, lance against lance": ("alpha-strike", 1000, 40),
    "Assault, ten units a side": ("assault", 1000, 10),
}
PACE = 15_000  # Catanatron's actions a second on the machine that the targets were set for


def time_battles(packed: bytes, numbers: range) -> float:
    """The seconds of processor time that these battles take."""
    start = time.process_time()
    for number in numbers:
        play_battle(packed, 0, number)
    return time.process_time() - start


def time_catanatron() -> tuple[int, float]:
    """The actions in a few random games of Catanatron, and the seconds that they take."""
    start, actions = time.process_time(), 0
    for seed in range(1, 9):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions, time.process_time() - start


def new_process() -> ProcessPoolExecutor:
    """A new process, as a playtest's worker is, so that nothing else has warmed or filled it."""
    return ProcessPoolExecutor(1, get_context("spawn"))


def main() -> None:
    print("Battles a CPU second, from cold. The bots' caches fill as they play")
    for label, (name, battles, target) in SCENARIOS.items():
        packed, tenth = Variant(label, find_scenario(name)).packed, battles // 10
        times, peer_runs = [], []
        with new_process() as worker, new_process() as peer:
            for first in range(0, battles, tenth):
                numbers = range(first, first + tenth)
                times.append(worker.submit(time_battles, packed, numbers).result())
                peer_runs.append(peer.submit(time_catanatron).result())
        actions, seconds = map(sum, zip(*peer_runs, strict=True))
        rate, pace = battles / sum(times), actions / seconds
        print(
            f"  {label}: {rate:.1f} over {battles} (target {target}); "
            f"first tenth {tenth / times[0]:.1f}, second half {5 * tenth / sum(times[5:]):.1f}"
            f"\n    Catanatron meanwhile: {pace:,.0f} actions a second, "
            f"so {rate * PACE / pace:.1f} battles for each {PACE:,}"
        )


if __name__ == "__main__":
    main()
