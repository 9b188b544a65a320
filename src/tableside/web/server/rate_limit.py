"""How often one device may ask, so that a page gone wrong cannot slow the other tables."""

from collections.abc import Callable
from time import monotonic

BURST = 1_000  # requests at once; opening a game takes about twenty
RATE = 100  # requests a second after that


class RateLimiter:
    """A leaky bucket for each device, kept as the moment at which it will have drained."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._drained: dict[str, float] = {}

    def admits(self, device: str) -> bool:
        """Count a request from this device, and return whether it is within the limit."""
        now = self._clock()
        if device not in self._drained:
            self._drained = {each: at for each, at in self._drained.items() if at > now}
        drained = max(self._drained.get(device, now), now) + 1 / RATE
        if round((drained - now) * RATE) > BURST:
            return False
        self._drained[device] = drained
        return True
