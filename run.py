#!/usr/bin/env python3
"""Set Tableside up in `.venv` beside this file, and run it. Needs only Python 3.11 or later.

python run.py serve --lan    any `tableside` command; with none, `serve`
python run.py test           the tests; further arguments go to pytest
python run.py quick-test     the same, less those marked slow
python run.py check          ruff, mypy and import-linter
python run.py benchmark      the benchmarks, all or by name
"""

import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")

PYTEST = ["pytest", "-n", "auto", "--dist", "worksteal"]
TASKS = {
    "test": [PYTEST],
    "quick-test": [[*PYTEST, "-m", "not slow"]],
    "check": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
    "benchmark": [["python", "-m", "benchmarks"]],
}


def set_up(extras: str) -> None:
    """Install the project, unless that was done since `pyproject.toml` last changed."""
    wanted = sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    enough = (stamp, ENVIRONMENT / "installed[dev]")
    if any(each.exists() and each.read_text() == wanted for each in enough):
        return
    print("Setting up. This needs the internet, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    if subprocess.call(
        [PROGRAMS / "python", "-m", "pip", "install", "-qe", f".{extras}"], cwd=HERE
    ):
        sys.exit("Setting up failed. Check the connection and try again.")
    stamp.write_text(wanted)


def run(program: str, *arguments: str, cwd: Path | None = None) -> int:
    """Run one of the environment's programs, and return its exit status."""
    with subprocess.Popen([PROGRAMS / program, *arguments], cwd=cwd) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # The program heard it too, and may have something to save.


def main(task: str = "serve", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tableside needs Python 3.11 or later.")
    if task not in TASKS:
        set_up("")
        return run("tableside", task, *arguments)
    set_up("[dev]")
    return max(run(*command, *arguments, cwd=HERE) for command in TASKS[task])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
