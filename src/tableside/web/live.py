"""Tells each open page when its game has moved on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from fastapi import APIRouter
from sse_starlette import EventSourceResponse

from tableside.match.match import Match
from tableside.web.seated import SEAT, Seated

router = APIRouter(prefix=SEAT, tags=["viewing"])

HEARTBEAT = 10  # seconds; a page that misses two knows that it is cut off


@router.get("/events")
async def events(sitting: Seated) -> EventSourceResponse:
    """Server-sent events: the number of the last entry, at once and whenever it changes."""
    return EventSourceResponse(_numbers(sitting.match))


async def _numbers(match: Match) -> AsyncIterator[str]:
    changed = asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    match.watchers.add(wake)
    try:
        while True:
            changed.clear()
            yield str(match.now.entry.number)
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT)
    finally:
        match.watchers.discard(wake)
