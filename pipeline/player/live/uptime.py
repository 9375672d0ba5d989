"""The time that live games run on, which passes only while the server is up."""

from collections.abc import Callable


class Uptime:
    """Milliseconds, which carry on from a `stored` reading after `pause` seconds."""

    def __init__(self, monotonic: Callable[[], float], stored: int = 0, pause: int = 0) -> None:
        self._monotonic, self._stored = monotonic, stored
        self._start = monotonic() + pause

    def now(self) -> int:
        return self._stored + max(0, round(1000 * (self._monotonic() - self._start)))
