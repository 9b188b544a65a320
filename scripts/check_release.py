#!/usr/bin/env python3
"""Install the last commit as its users would, and run it from outside the checkout.

    python scripts/check_release.py [PYTHON ...]

Each PYTHON is a version or an interpreter's path; without any, 3.11 and 3.13. This needs `git`,
`uv` (`pip install uv`) and the internet, and leaves nothing behind.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.13")
PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
# An unstated encoding is a fault on Windows, so it is made one everywhere.
STRICT = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}

# Skill 4 at short range hits on 4 or more, so 3 throws of 36 leave the armour whole.
SITUATION = """
game = "alpha-strike"
units = [
  { name = "Hunter", side = "Blue", CARD },
  { name = "Quarry", side = "Red", CARD },
]
actions = [{ unit = "Hunter", do = "attack", target = "Quarry", range = 5 }]
""".replace(
    "CARD", 'type = "BM", size = 2, move = \'4"\', damage = "1/1/1", armour = 5, structure = 3'
)
MISSED = "1/12"

Command = list[str | Path]


def expect(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {problem}")


def run(*command: str | Path, **environment: str) -> str:
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=900
    )
    ours = re.search(r"tableside[/\\].*\.py:\d+: EncodingWarning", done.stderr)
    expect(not (done.returncode or ours), f"{' '.join(map(str, command))}\n{done.stderr}")
    return done.stdout


def from_wheel(python: str, source: Path) -> Command:
    run("uv", "build", "--python", python, "--out-dir", "dist", source)  # by way of the sdist
    return _installed(python, next(Path("dist").glob("*.whl")))


def from_git(python: str, source: Path) -> Command:
    return _installed(python, f"git+{source.as_uri()}")


def _installed(python: str, requirement: str | Path) -> Command:
    run("uv", "venv", "--python", python, "venv")
    run("uv", "pip", "install", "--python", "venv", requirement)
    return [Path("venv", PROGRAMS, "tableside").absolute()]


def by_pipx(python: str, source: Path) -> Command:
    homes = {f"PIPX_{each}": str(Path(each).absolute()) for each in ("HOME", "BIN_DIR", "MAN_DIR")}
    run("uv", "tool", "run", "--python", python, "pipx", "install", source, **homes)
    return [Path("BIN_DIR", "tableside").absolute()]


def by_uv_run(python: str, source: Path) -> Command:
    return ["uv", "run", "--quiet", "--python", python, "--project", source, "tableside"]


@contextmanager
def serving(tableside: Command) -> Iterator[Callable[..., str]]:
    command = [*tableside, "serve", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            expect(address, "the server did not start.")
            browser = build_opener(ProxyHandler({}))
            yield lambda path, form=None: browser.open(address[0] + path, form, 120).read().decode()
        finally:
            server.terminate()


def games_served(tableside: Command) -> list[str]:
    """Open a demo of each game, and everything that its page links to."""
    with serving(tableside) as fetch:
        demos = dict(re.findall(r'action="/demo/(.*?)".*?value="(.*?)"', fetch("/"), re.DOTALL))
        expect(demos, "the first page offers no demo.")
        for game, title in demos.items():
            page = fetch(f"/demo/{game}", f"title={title}".encode())
            expect('id="table"' in page, f"the demo of {game} did not start.")
            for asset in re.findall(r'"(/static/.*?)"', page):
                fetch(asset)
    return list(demos)


def exercise(tableside: Command) -> None:
    Path("shot.toml").write_text(SITUATION, encoding="utf-8")
    odds = json.loads(run(*tableside, "odds", "shot.toml", "--json", **STRICT))
    expect(odds["units"]["Quarry"]["armour"]["5"] == MISSED, "the odds are wrong.")
    for game in games_served(tableside):
        run(*tableside, "sheet", game, "--output", "sheet.pdf", **STRICT)
        expect(Path("sheet.pdf").read_bytes().startswith(b"%PDF"), f"{game} has no sheet.")
        playtest = ("--battles", "4", "--workers", "2", "--json", "--report", f"{game}.html")
        expect(json.loads(run(*tableside, "playtest", game, *playtest, **STRICT)), "no findings.")
        expect(Path(f"{game}.html").is_file(), f"the playtest of {game} has no report.")


def main(*pythons: str) -> None:
    *older, newest = pythons or PYTHONS
    trials = [(python, way) for python in (*older, newest) for way in (from_wheel, from_git)]
    for python, install in (*trials, (newest, by_pipx), (newest, by_uv_run)):
        with TemporaryDirectory() as folder:
            os.chdir(folder)
            run("git", "clone", CHECKOUT, "source")
            exercise(install(python, Path("source").absolute()))
            os.chdir(CHECKOUT)
        way = install.__name__.replace("_", " ")
        print(f"Python {python}, {way}: serve, odds, sheet and playtest ran.", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
