"""Release 0.1.0, to measure this code against. It needs this project's git history."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from typing import Any

COMMIT = "98388f7"
ROOT = Path(__file__).parents[1]
TODAY = ROOT / "src"


@contextmanager
def released() -> Iterator[Path]:
    """The release's source, in a temporary folder."""
    with TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, COMMIT, "src"], cwd=ROOT, check=True)
        unpack_archive(archive, folder)
        yield Path(folder, "src")


def python(source: Path, *arguments: object) -> subprocess.Popen[str]:
    """A new Python that imports Tableside from a source folder."""
    env, pipe = os.environ | {"PYTHONPATH": str(source)}, subprocess.PIPE
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True)


@contextmanager
def worker(source: Path, script: str, *arguments: object) -> Iterator[Callable[[Any], Any]]:
    """Calls to a script that answers each line of JSON with another."""
    with python(source, "-c", script, *arguments) as process:

        def call(question: Any) -> Any:
            assert process.stdin
            assert process.stdout
            print(json.dumps(question), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call
