"""How long a seat waits for its table while a matchup grid fills or PDFs are made.

The real server runs on loopback. Run it from the checkout: `python -m benchmarks.backroom`.
"""

from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import perf_counter, sleep

import httpx

from tableside.engine.game import game_names
from tests.browser.server import Server

GAME = "bolt-action"
LOOKS = 100
LOADS = {
    "nothing else": [],
    "a grid filling": [
        f"/odds/{GAME}/cell?row={row}&column={column}&house_rule=shaken-morale"
        for row, column in product(range(12), repeat=2)
    ],
    "PDFs back to back": [
        f"/sheets/{game}/reference?paper={paper}"
        for game, paper in product(game_names(), ("a4", "letter"))
    ],
}


def timed(client: httpx.Client, path: str) -> float:
    """In milliseconds."""
    start = perf_counter()
    client.get(path).raise_for_status()
    return 1000 * (perf_counter() - start)


def keep_busy(url: str, paths: Iterator[str], enough: Event, jobs: list[float]) -> None:
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        for path in paths:
            if enough.is_set():
                return
            jobs.append(timed(client, path))


def measure(url: str) -> None:
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        seat = client.post(f"/demo/{GAME}", data={"title": "Club night"}).headers["location"]
        for name, paths in LOADS.items():
            enough, jobs, waits = Event(), list[float](), []
            load = Thread(target=keep_busy, args=(url, cycle(paths), enough, jobs))
            load.start()
            for _ in range(LOOKS):
                waits.append(timed(client, seat))
                sleep(0.05)
            enough.set()
            load.join()
            each = (
                f"; jobs: median {median(jobs):.0f} ms, longest {max(jobs):.0f} ms" if jobs else ""
            )
            slow = quantiles(waits, n=20)[-1]
            print(f"{name}: median {median(waits):.0f} ms, 95% within {slow:.0f} ms{each}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        try:
            measure(server.url)
        finally:
            server.kill()
