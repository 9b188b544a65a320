"""That reading a file costs in line with its size, and that one past a limit is refused quickly."""

import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import process_time

from tableside.club.forces import read_force
from tableside.errors import BadInput
from tableside.reading.document import Document
from tableside.reading.limits import MEGABYTE
from tests.reading.samples import FORMATS, OVERSIZE

RUNS = 5


def best_time(read: Callable[[Document], object], data: bytes, runs: int = RUNS) -> float:
    """In milliseconds of processor time."""
    times = []
    for _ in range(runs):
        start = process_time()
        read(Document("file", data))
        times.append(process_time() - start)
    return 1000 * min(times)


def refuse(document: Document) -> None:
    with suppress(BadInput):
        read_force(document)
        raise AssertionError("this file should have been refused")


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MEGABYTE


def main() -> None:
    print(f"Reading and checking, at the usual size and at ten times it (best of {RUNS}):")
    for name, kind in FORMATS.items():
        usual, large = (best_time(kind.read, kind.file(kind.usual * n)) for n in (1, 10))
        times = f"{usual:6.1f} ms {large:7.1f} ms {large / usual:5.1f} times"
        print(f"  {name:24}{kind.usual:6,} {times}")
    print("Refusing, with the memory taken beyond the file's own:")
    for name, (make, _) in OVERSIZE.items():
        data = make()
        memory = peak_megabytes(partial(refuse, Document("file", data)))
        print(f"  {name:30}{best_time(refuse, data, 1):7.0f} ms {memory:5.0f} MB")


if __name__ == "__main__":
    main()
