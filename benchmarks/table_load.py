"""How long an action takes to reach every seat, with a club night of tables on one server.

Each table plays the largest demo of a game, with four live seats. The real server runs on
loopback. Run it from the checkout: `python -m benchmarks.table_load [--help]`.
"""

import argparse
import asyncio
import gc
import html
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from tableside.engine.game import find_game
from tests.browser.server import Server

FRAGMENT = {"X-Fragment": "yes"}
OFFER = re.compile(
    r'action="[^"]*/(act|form)".*?name="unit" value="(.*?)".*?name="stamp" value="(.*?)"'
    r'.*?name="offer" value="(.*?)"',
    re.DOTALL,
)


def offers(page: str) -> Iterator[tuple[bool, dict[str, str]]]:
    """Each offer on a page: whether it is one tap, and the form that takes it up."""
    for route, *values in OFFER.findall(page):
        form = dict(zip(("unit", "stamp", "offer"), map(html.unescape, values), strict=True))
        yield route == "act", form


def first(pattern: str, page: str) -> str | None:
    found = re.search(pattern, page)
    return html.unescape(found[1]) if found else None


class Table:
    """The host taps; four players' phones follow as their pages do."""

    def __init__(self, url: str, host: str) -> None:
        self.url, self.host = url, host
        self.client = self.connect()
        self.arrivals: asyncio.Queue[int] = asyncio.Queue()
        self.page = ""

    def connect(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            base_url=self.url, headers=FRAGMENT, timeout=60, trust_env=False, verify=False
        )

    async def sit(self) -> list[asyncio.Task[None]]:
        self.page = (await self.client.get(f"{self.host}/table")).text
        seats = (await self.client.get(f"{self.host}/seats")).text
        sides = re.findall(r'href="(/t/[^"/]+)">Sit here', seats)[:2]
        phones = [asyncio.create_task(self.follow(link)) for link in sides * 2]
        await self.everyone_sees()
        return phones

    async def follow(self, link: str) -> None:
        seen = -1
        async with self.connect() as phone, phone.stream("GET", f"{link}/events") as events:
            async for line in events.aiter_lines():
                if line.startswith("data:") and int(line[5:]) != seen:
                    seen = int(line[5:])
                    (await phone.get(f"{link}/table")).raise_for_status()
                    self.arrivals.put_nowait(seen)

    async def everyone_sees(self) -> None:
        for _ in range(4):
            await self.arrivals.get()

    async def next_tap(self) -> tuple[str, dict[str, str]]:
        """Answer a question, or give a ready unit a one-tap order, or move the game on."""
        if key := first(r'name="key" value="(.*?)"', self.page):
            stamp = first(r'data-stamp="(.*?)"', self.page) or ""
            value = first(r'name="value" value="(.*?)"', self.page) or ""
            return "answer", {"stamp": stamp, "key": key, "value": value}
        if unit := first(r'class="tile ready" name="name" value="(.*?)"', self.page):
            card = await self.client.get(f"{self.host}/unit", params={"name": unit})
            return "act", [form for instant, form in offers(card.text) if instant][-1]
        return "act", next(offers(self.page.partition('id="dock"')[2]))[1]

    async def play(self, taps: int, pause: float, chance: Random) -> list[float]:
        times = []
        for _ in range(taps):
            await asyncio.sleep(chance.uniform(0, 2 * pause))
            route, form = await self.next_tap()
            began = perf_counter()
            reply = await self.client.post(f"{self.host}/{route}", data=form)
            self.page = reply.raise_for_status().text
            await self.everyone_sees()
            times.append(perf_counter() - began)
        return times

    async def preview_for_ever(self) -> None:
        """Ask for the odds of one attack after another, none of them twice."""
        while not first(r'class="tile (ready)"', self.page):
            await self.play(1, 0, Random())
        for unit in re.findall(r'class="tile ready" name="name" value="(.*?)"', self.page):
            card = await self.client.get(f"{self.host}/unit", params={"name": html.unescape(unit)})
            for _, form in offers(card.text):
                step = (await self.client.post(f"{self.host}/form", data=form)).text
                for name, value in re.findall(r'class="tile" name="(.*?)" value="(.*?)"', step):
                    aimed = form | {name: html.unescape(value)}
                    await self.client.post(f"{self.host}/form", data=aimed)


async def measure(url: str, options: argparse.Namespace) -> list[float]:
    demo = max(find_game(options.game).demos(), key=lambda each: len(each.setup.model_dump_json()))

    def new_table() -> Table:
        reply = httpx.post(
            f"{url}/demo/{options.game}", data={"title": demo.title}, trust_env=False
        )
        return Table(url, reply.headers["location"])

    tables = [new_table() for _ in range(options.tables + options.previews)]
    background = [phone for table in tables for phone in await table.sit()]
    background += [asyncio.create_task(t.preview_for_ever()) for t in tables[options.tables :]]
    gc.disable()  # the phones' pauses are not the server's
    games = (t.play(options.taps, options.pause, Random(n)) for n, t in enumerate(tables))
    times = await asyncio.gather(*(next(games) for _ in range(options.tables)))
    for task in background:
        task.cancel()
    await asyncio.gather(*background, return_exceptions=True)
    return [each for table in times for each in table]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="bolt-action")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--taps", type=int, default=8, help="at each table")
    parser.add_argument("--pause", type=float, default=5, help="mean seconds between taps")
    parser.add_argument("--previews", type=int, default=0, help="more tables, working out odds")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        try:
            times = [1000 * each for each in asyncio.run(measure(server.url, options))]
        finally:
            server.kill()
    print(
        f"{len(times)} taps reached all four seats in {median(times):.0f} ms (median), "
        f"{quantiles(times, n=20)[-1]:.0f} ms (95th percentile), {max(times):.0f} ms (slowest)."
    )


if __name__ == "__main__":
    main()
