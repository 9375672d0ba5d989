"""What a client may ask of the live server, and how it is told when it asks for more."""

from typing import NamedTuple

from puzzlemill.pipeline.player.live.protocol import Code, Refused

MESSAGE_BYTES = 1024
OPEN_GAMES = 400
OPEN_GAMES_AN_ADDRESS = 40
CONNECTIONS = 900
"""Below the 1,024 open files that a process is commonly allowed."""
CONNECTIONS_AN_ADDRESS = 100
WATCHERS_A_GAME = 20
UNSENT_MESSAGES = 32
FINISHED_GAMES = 10_000

FIRST_MESSAGE_SECONDS = 10
FIRST_MOVE_SECONDS = 60
INVITATION_SECONDS = 3600
FINISHED_GAME_SECONDS = 86_400
RECONNECTING_SECONDS = 5
"""How long the clocks stand still after a restart."""


class Rate(NamedTuple):
    a_second: int
    burst: int


MESSAGE_RATE = Rate(10, 20)
"""On one connection."""
CONNECTION_RATE = Rate(5, 100)
"""From one address."""


class RefusalError(Exception):
    """A request that changes nothing, and is answered with the reason."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.reply = Refused(code, message)


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate, now_ms: int) -> None:
        self._rate, self._left, self._counted_ms = rate, float(rate.burst), now_ms

    def spend(self, now_ms: int) -> bool:
        """Take one, if there is one."""
        self._left, self._counted_ms = self._left_at(now_ms), now_ms
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def is_full(self, now_ms: int) -> bool:
        return self._left_at(now_ms) == self._rate.burst

    def _left_at(self, now_ms: int) -> float:
        earned = self._rate.a_second * (now_ms - self._counted_ms) / 1000
        return min(self._rate.burst, self._left + earned)
