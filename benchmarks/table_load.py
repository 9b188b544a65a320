"""How long an action takes to reach every seat, with a club night of tables on one server."""

import asyncio

from benchmarks.live_tables import Script, new_server, play, seated, summary, write_scripts
from tests.browser.server import Server

TABLES = 20
TAPS = 20  # at each table
PAUSE = 5  # seconds between a table's taps, on average


async def measure(server: Server, scripts: list[Script]) -> None:
    async with seated(server.url, scripts) as tables:
        before = server.processor_time()
        times = await play(tables, TAPS, PAUSE)
        spent = 1000 * (server.processor_time() - before) / len(times)
    print(f"{TABLES} tables of four seats, 2,500 points a side, a tap every {PAUSE} s at each:")
    print(f"  {summary(times)}")
    print(f"  {spent:.0f} ms of the server's processor time a tap, with its card and its odds")


def main() -> None:
    with new_server() as server:
        scripts = write_scripts(server.data, TABLES, TAPS, played=10)
        asyncio.run(measure(server.start(), scripts))


if __name__ == "__main__":
    main()
