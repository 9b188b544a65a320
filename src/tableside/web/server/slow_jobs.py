"""Where slow work that no game is waiting for queues up, so that it cannot crowd out play."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_WORKER = ThreadPoolExecutor(1, "slow-jobs")


async def run_queued(work: Callable[..., T], *args: Any) -> T:
    """Do one job at a time. Those still waiting hold none of the threads that serve the tables."""
    return await asyncio.wrap_future(_WORKER.submit(work, *args))
