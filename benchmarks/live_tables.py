"""Tables of the largest game on the real server, over loopback, each with four live seats.

The taps are worked out beforehand on a copy of the data folder, which throws the same dice. So
while the clock runs, the phones only send and listen.
"""

import asyncio
import gc
import shutil
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from tableside.engine.game.registry import find_game
from tests.browser.server import Server
from tests.waiting import PATIENCE
from tests.web.random_taps import Host, hosting
from tests.web.seat import FRAGMENT

GAME = "bolt-action"
# 2,500 points a side
SETUP = next(demo.setup for demo in find_game(GAME).demos() if demo.title == "The big game")

Tap = tuple[str, dict[str, str]]  # a route and its form


@dataclass(frozen=True)
class Script:
    """The paths of one table's seats, and the taps that its host will send."""

    host: str
    players: list[str]
    taps: list[Tap]


@contextmanager
def new_server() -> Iterator[Server]:
    """A server with an empty data folder, not yet started."""
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            yield server
        finally:
            server.stop()


def write_scripts(folder: Path, tables: int, taps: int, played: int = 0) -> list[Script]:
    """Save new games, `played` taps in, and work out what is tapped next at each."""
    rng, scripts = Random(1), []
    with hosting(folder) as (site, client):
        tokens = [site.matches.begin(SETUP).token for _ in range(tables)]
        for token in tokens * played:
            Host(site, client, token).tap(rng)
    with TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        with hosting(Path(copy)) as (site, client):
            for host in (Host(site, client, token) for token in tokens):
                players = [f"/t/{seat.token}" for seat in host.match.seats if seat.side]
                scripts.append(Script(host.url, players, [host.tap(rng) for _ in range(taps)]))
    return scripts


def connect(url: str) -> httpx.AsyncClient:
    """One phone's connection to the server."""
    # The server speaks plain HTTP, and loading certificates for each phone is slow.
    return httpx.AsyncClient(
        base_url=url, headers=FRAGMENT, timeout=PATIENCE, trust_env=False, verify=False
    )


class Table:
    """The host taps for both sides, and two phones a side follow as their pages do."""

    def __init__(self, url: str, script: Script) -> None:
        self._script, self._host = script, connect(url)
        self._taps = iter(script.taps)
        self._arrivals: asyncio.Queue[None] = asyncio.Queue()
        self._phones = [asyncio.create_task(self._follow(url, s)) for s in script.players * 2]

    async def everyone_sees(self) -> None:
        """Wait until each phone has had its next update."""
        async with asyncio.timeout(PATIENCE):
            for _ in self._phones:
                await self._arrivals.get()

    async def tap(self) -> float:
        """The milliseconds until the host and all four phones hold the new table."""
        route, form = next(self._taps)
        here = self._script.host
        if route == "/act":  # a player opens the unit's card and looks at the odds first
            if form["unit"]:
                await self._host.get(f"{here}/unit", params={"name": form["unit"]})
            await self._host.post(f"{here}/form", data=form)
        began = perf_counter()
        (await self._host.post(here + route, data=form)).raise_for_status()
        await self.everyone_sees()
        return 1000 * (perf_counter() - began)

    async def leave(self) -> None:
        """Disconnect the host and the phones."""
        for phone in self._phones:
            phone.cancel()
        await asyncio.gather(*self._phones, self._host.aclose(), return_exceptions=True)

    async def _follow(self, url: str, seat: str) -> None:
        async with connect(url) as phone:
            (await phone.get(seat)).raise_for_status()
            async with phone.stream("GET", f"{seat}/events") as events:
                lines = events.aiter_lines()
                await anext(lines)
                self._arrivals.put_nowait(None)
                async for line in lines:
                    if line.startswith('data: "'):
                        self._arrivals.put_nowait(None)


@asynccontextmanager
async def seated(url: str, scripts: Sequence[Script]) -> AsyncIterator[list[Table]]:
    """A table for each script, with every phone connected."""
    tables = [Table(url, script) for script in scripts]
    for table in tables:
        await table.everyone_sees()
    gc.disable()  # the phones' pauses are not the server's
    try:
        yield tables
    finally:
        gc.enable()
        for table in tables:
            await table.leave()


async def play(tables: Sequence[Table], taps: int, pause: float) -> list[float]:
    """Each table taps at its own random moments, `pause` seconds apart on average."""

    async def at(table: Table, rng: Random) -> list[float]:
        times = []
        for _ in range(taps):
            await asyncio.sleep(rng.uniform(0, 2 * pause))
            times.append(await table.tap())
        return times

    games = await asyncio.gather(*(at(table, Random(n)) for n, table in enumerate(tables)))
    return [each for times in games for each in times]


def summary(times: Sequence[float]) -> str:
    """The median, 95th percentile and greatest of the taps' times, as a sentence."""
    return (
        f"{len(times)} taps reached every seat in {median(times):.0f} ms (median), "
        f"{quantiles(times, n=20)[-1]:.0f} ms (95th percentile), {max(times):.0f} ms (slowest)"
    )
