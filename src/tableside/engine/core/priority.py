"""Threads share one interpreter, so long sums stand aside while a player is being answered."""

from threading import get_ident
from time import monotonic, sleep

HOLD = 0.015  # seconds

_claim = (0, 0.0)  # by which thread, and until when


def claim_priority() -> None:
    """Someone is waiting for what this thread does next."""
    global _claim
    _claim = get_ident(), monotonic() + HOLD


def yield_priority() -> None:
    """Wait out another thread's hurry. The wait is bounded, so the sums always get done."""
    thread, until = _claim
    if (wait := until - monotonic()) > 0 and thread != get_ident():
        sleep(wait)
