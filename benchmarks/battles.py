"""Battles a second against release 0.1.0, from cold.

Both play the release's own scenario files. Each runs in a process of its own, and they take turns.
"""

from pathlib import Path

from benchmarks.release import TODAY, released, worker

BATTLES = {
    "bolt-action": 200,
    "bolt-action-2500": 40,
    "alpha-strike": 400,
    "alpha-strike-night-raid": 400,
    "assault": 200,
}
TURNS = 20

# Plays each range of battles that it is sent, and answers with the processor time.
PLAYER = """
import json, sys, time
from tableside.playtest.battles import Variant, play_battle
from tableside.playtest.scenario import find_scenario

packed = Variant("", find_scenario(sys.argv[1])).packed
for line in sys.stdin:
    start = time.process_time()
    for number in range(*json.loads(line)):
        play_battle(packed, 0, number)
    print(time.process_time() - start, flush=True)
"""


def compare(release: Path, name: str, battles: int) -> None:
    (file,) = release.glob(f"**/scenarios/{name}.toml")
    step, ours, theirs = battles // TURNS, 0.0, 0.0
    with worker(TODAY, PLAYER, file) as now, worker(release, PLAYER, file) as then:
        for first in range(0, battles, step):
            ours += now([first, first + step])
            theirs += then([first, first + step])
    print(
        f"{name}, {battles} battles: {battles / ours:.1f} a second, and the release "
        f"{battles / theirs:.1f}; {theirs / ours:.2f} times its speed"
    )


def main() -> None:
    with released() as release:
        for name, battles in BATTLES.items():
            compare(release, name, battles)


if __name__ == "__main__":
    main()
