#!/usr/bin/env python3
"""Run the tests with every dependency at the oldest version that `pyproject.toml` allows.

    python scripts/check_floors.py FOLDER [PYTEST ARGUMENT ...]

The environment is made in FOLDER, and kept for the next run. This needs `uv` (`pip install uv`)
and the internet.
"""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"


def floors() -> list[str]:
    """Each requirement, pinned to its floor. One with no floor stays as it is."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = (each for extra in project["optional-dependencies"].values() for each in extra)
    return [re.sub("[>~]=", "==", each) for each in (*project["dependencies"], *extras)]


def main(folder: str, *arguments: str) -> int:
    python = Path(folder).resolve() / PROGRAMS / "python"
    if not python.parent.exists():
        subprocess.check_call(["uv", "venv", "--quiet", "--python", sys.executable, folder])
    # Pins, unlike uv's lowest resolution, fail on a floor that cannot be installed with the rest.
    install = ["uv", "pip", "install", "--quiet", "--python", python, "--editable", CHECKOUT]
    return subprocess.call([*install, *floors()]) or subprocess.call(
        [python, "-m", "pytest", *arguments], cwd=CHECKOUT
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
