"""Loops and waits that fail a test, rather than hang it, when what they expect never comes."""

from concurrent.futures import Future
from contextlib import contextmanager
from threading import Thread, Timer

PATIENCE = 120  # seconds; only a failing test waits this long


def as_long_as(condition, most=1000):
    """A `while` loop with a bound. It yields each true value of `condition()`."""
    for _ in range(most):
        if not (value := condition()):
            return
        yield value
    raise AssertionError(f"the loop was still going after {most} rounds")


@contextmanager
def killed_if_slow(process):
    """Kill the process if the block outlasts our patience, which ends any read from its pipes."""
    timer = Timer(PATIENCE, process.kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def in_background(function, *arguments):
    """The future result of a call in a thread which, unlike a pool's, cannot block the exit."""
    future = Future()

    def call():
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)

    Thread(target=call, daemon=True).start()
    return future


def at_once(function, items):
    """The function's result for each item, from a thread each."""
    futures = [in_background(function, item) for item in items]
    return [future.result(PATIENCE) for future in futures]
