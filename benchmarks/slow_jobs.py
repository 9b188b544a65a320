"""How long an action takes to reach every seat while the server has slow jobs to do."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count, product
from time import perf_counter

import httpx

from benchmarks.live_tables import (
    GAME,
    SETUP,
    Script,
    connect,
    new_server,
    play,
    seated,
    summary,
    write_scripts,
)
from tableside.engine.game.registry import game_names

TABLES = 4
TAPS = 20  # at each table, under each load
PAUSE = 0.8  # seconds between a table's taps, on average

Job = Callable[[httpx.AsyncClient, int], Awaitable[httpx.Response]]


async def nothing(client: httpx.AsyncClient, number: int) -> httpx.Response:
    return await asyncio.Future()


async def odds(client: httpx.AsyncClient, number: int) -> httpx.Response:
    """The next cell of the two forces' matchup grid."""
    lists = {f"list.{n}": f"bundled-{side.forces[0].name}" for n, side in enumerate(SETUP.sides)}
    cell = {"row": number % 20, "column": number // 20 % 20, "house_rule": "shaken-morale"}
    return await client.get(f"/odds/{GAME}/cell", params=lists | cell)


async def pdf(client: httpx.AsyncClient, number: int) -> httpx.Response:
    sheets = list(product(game_names(), ("a4", "letter")))
    game, paper = sheets[number % len(sheets)]
    return await client.get(f"/sheets/{game}/reference", params={"paper": paper})


async def playtest(client: httpx.AsyncClient, number: int) -> httpx.Response:
    form = {"rule": "shaken-morale", "scenario": GAME, "battles": "100000"}
    job = (await client.post(f"/playtests/{GAME}", data=form)).headers["X-Go-To"]
    try:
        return await nothing(client, number)
    finally:
        await client.post(f"{job}/cancel")


LOADS: dict[str, Job] = {
    "nothing else": nothing,
    "odds without pause": odds,
    "PDFs without pause": pdf,
    "a playtest": playtest,
}


async def keep_busy(url: str, job: Job, took: list[float]) -> None:
    async with connect(url) as client:
        for number in count():
            began = perf_counter()
            (await job(client, number)).raise_for_status()
            took.append(perf_counter() - began)


async def measure(url: str, scripts: list[Script]) -> None:
    async with seated(url, scripts) as tables:
        for name, job in LOADS.items():
            took: list[float] = []
            async with asyncio.TaskGroup() as group:
                load = group.create_task(keep_busy(url, job, took))
                times = await play(tables, TAPS, PAUSE)
                load.cancel()
            print(f"With {name}: {summary(times)}")
            if took:
                print(f"  {len(took)} were made meanwhile, the slowest in {max(took):.2f} s")


def main() -> None:
    with new_server() as server:
        scripts = write_scripts(server.data, TABLES, TAPS * len(LOADS))
        asyncio.run(measure(server.start().url, scripts))


if __name__ == "__main__":
    main()
