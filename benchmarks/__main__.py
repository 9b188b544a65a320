"""Run the benchmarks named, or else all of them, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

ALL = [
    file.stem
    for file in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if "\ndef main(" in file.read_text(encoding="utf-8")
]


def main(*names: str) -> int:
    if unknown := [name for name in names if name not in ALL]:
        sys.exit(f"There is no benchmark {unknown[0]}. Pick from: {', '.join(ALL)}.")
    failures = 0
    for name in names or ALL:
        print(f"\n== {name}", flush=True)
        failures += bool(subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]))
    return failures


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
