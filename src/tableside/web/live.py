"""Sends each open page its game as it moves on."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from sse_starlette import EventSourceResponse, ServerSentEvent

from tableside.web.screen import screen
from tableside.web.seated import SEAT, Seated, Sitting

router = APIRouter(prefix=SEAT, tags=["viewing"])

HEARTBEAT = 10  # seconds; a page that misses two knows that it is cut off


@router.get("/events", response_class=EventSourceResponse)
async def events(sitting: Seated) -> EventSourceResponse:
    """Follow the game, by server-sent events.

    A plain event holds the number of the last entry, and comes at once and after each silence.
    A `table` event follows each change: its id is that number, and its data the seat's table, as
    a JSON string.
    """
    return EventSourceResponse(_news(sitting))


async def _news(sitting: Sitting) -> AsyncIterator[ServerSentEvent]:
    match, changed = sitting.match, asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    match.watchers.add(wake)
    try:
        told = match.now
        while True:
            changed.clear()
            if told is match.now:
                yield ServerSentEvent(told.entry.number)
            else:
                told = match.now
                table = await run_in_threadpool(screen, sitting, told)
                yield ServerSentEvent(json.dumps(table), event="table", id=str(told.entry.number))
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT)
    finally:
        match.watchers.discard(wake)
