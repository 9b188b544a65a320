"""Lets a thread that answers a player run ahead of threads that are working out odds."""

from threading import get_ident
from time import monotonic, sleep

HOLD = 0.015  # seconds

_claim = (0, 0.0)  # by which thread, and until when


def claim_priority() -> None:
    """Make other threads that call `yield_priority` pause for the next `HOLD` seconds."""
    global _claim
    _claim = get_ident(), monotonic() + HOLD


def yield_priority() -> None:
    """Sleep until another thread's claim runs out, which is `HOLD` seconds at most."""
    thread, until = _claim
    if (wait := until - monotonic()) > 0 and thread != get_ident():
        sleep(wait)
