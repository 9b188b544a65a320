"""A queue for slow work, such as odds and PDFs, so that it does not delay play."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_WORKER = ThreadPoolExecutor(1, "slow-jobs")


async def run_queued(work: Callable[..., T], *args: Any) -> T:
    """Call `work(*args)` on the one worker thread, after the jobs that are ahead of it."""
    return await asyncio.wrap_future(_WORKER.submit(work, *args))
