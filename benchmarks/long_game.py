"""What an action costs late in a long game, against early in it.

No battle lasts 5,000 inputs, so the log is lengthened by playing on and undoing. Both times, a
freshly started server is then sent the same taps, which meet the same units and the same dice.
"""

import asyncio
from statistics import median

from benchmarks.live_tables import Script, new_server, seated, write_scripts
from tableside.store.database import FILE
from tests.browser.server import Server
from tests.web.random_taps import Host, hosting

EARLY, LATE = 50, 5_000  # entries in the log
TAPS = 100


def lengthen(server: Server, script: Script) -> None:
    """Leave the game where the script begins, with a log of `LATE` entries or more."""
    with hosting(server.data) as (site, client):
        host = Host(site, client, script.host.rpartition("/")[2])
        while True:
            for _ in script.taps:
                host.undo()
            if host.match.now.entry.number >= LATE:
                return
            for route, form in script.taps:
                host.post(route, form).raise_for_status()


async def measure(server: Server, script: Script, entry: int) -> float:
    async with seated(server.url, [script]) as (table,):
        before = server.processor_time()
        times = [await table.tap() for _ in script.taps]
        spent = 1000 * (server.processor_time() - before) / TAPS
    print(
        f"From entry {entry:,}: {spent:.1f} ms of the server's processor time a tap, "
        f"and {median(times):.0f} ms to reach every seat (median of {TAPS})"
    )
    return spent


def main() -> None:
    with new_server() as server:
        (script,) = write_scripts(server.data, 1, TAPS, played=EARLY)
        early = asyncio.run(measure(server.start(), script, EARLY))
        server.kill()
        lengthen(server, script)
        size = (server.data / FILE).stat().st_size
        late = asyncio.run(measure(server.start(), script, LATE))
    print(f"Late costs {late / early:.2f} times early. The file is {size / 2**20:.1f} MB.")


if __name__ == "__main__":
    main()
