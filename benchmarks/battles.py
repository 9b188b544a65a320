"""Battles a second against release 0.1.0, from cold. It needs this project's git history.

Both play the release's own scenario files. Each runs in a process of its own, and they take turns.
"""

import os
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

RELEASE = "98388f7"
BATTLES = {"bolt-action": 200, "bolt-action-2500": 40, "alpha-strike": 400, "assault": 200}
TURNS = 20
ROOT = Path(__file__).parents[1]

# Plays each range of battles that it is sent, and answers with the processor time.
PLAYER = """
import sys, time
from tableside.playtest.battles import Variant, play_battle
from tableside.playtest.scenario import find_scenario

packed = Variant("", find_scenario(sys.argv[1])).packed
for line in sys.stdin:
    start = time.process_time()
    for number in range(*map(int, line.split())):
        play_battle(packed, 0, number)
    print(time.process_time() - start, flush=True)
"""


def player(source: Path, scenario: Path) -> subprocess.Popen[str]:
    command = [sys.executable, "-c", PLAYER, str(scenario)]
    env, pipe = os.environ | {"PYTHONPATH": str(source)}, subprocess.PIPE
    return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True)


def seconds(process: subprocess.Popen[str], first: int, last: int) -> float:
    assert process.stdin
    assert process.stdout
    print(first, last, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(released: Path, name: str, battles: int) -> None:
    (file,) = released.glob(f"**/scenarios/{name}.toml")
    step, ours, theirs = battles // TURNS, 0.0, 0.0
    with (
        player(ROOT / "src", file) as now,
        player(released, file) as then,
    ):
        for first in range(0, battles, step):
            ours += seconds(now, first, first + step)
            theirs += seconds(then, first, first + step)
    print(
        f"{name}, {battles} battles: {battles / ours:.1f} a second, and the release "
        f"{battles / theirs:.1f}; {theirs / ours:.2f} times its speed"
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, RELEASE, "src"], cwd=ROOT, check=True)
        unpack_archive(archive, folder)
        for name, battles in BATTLES.items():
            compare(Path(folder, "src"), name, battles)


if __name__ == "__main__":
    main()
