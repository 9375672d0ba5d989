"""A game that is in memory, and the clients that are connected to it."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.boards import Board
from puzzlemill.pipeline.player.live.match import Match
from puzzlemill.pipeline.player.live.protocol import Reply, State


class Outbox:
    """Messages on their way to one client. Posting never waits, however slowly the client reads."""

    def __init__(self) -> None:
        self._replies: deque[Reply] = deque(maxlen=limits.UNSENT_MESSAGES)
        self._has_replies = asyncio.Event()

    def post(self, reply: Reply) -> None:
        """A state replaces any that is still unsent. A full box drops its oldest message."""
        if isinstance(reply, State):
            for stale in [each for each in self._replies if isinstance(each, State)]:
                self._replies.remove(stale)
        self._replies.append(reply)
        self._has_replies.set()

    async def take(self) -> Reply:
        await self._has_replies.wait()
        if len(self._replies) == 1:
            self._has_replies.clear()
        return self._replies.popleft()


@dataclass(eq=False)
class Client:
    """One connection."""

    address: str | None
    """None for this machine, which may be a proxy for everybody."""
    seat: str = ""
    """The digest of its token, once it has shown one."""
    room: "Room | None" = None
    outbox: Outbox = field(default_factory=Outbox)


@dataclass(eq=False)
class Room:
    match: Match
    """As it is on disk. Change it only under the lock."""
    board: Board
    opened_by: str | None = None
    """The address whose limit it counts towards."""
    clients: set[Client] = field(default_factory=set)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def present(self) -> set[str]:
        return {client.seat for client in self.clients}

    @property
    def watchers(self) -> int:
        return sum(client.seat not in self.match.seats for client in self.clients)

    def tell(self, client: Client, now: int) -> None:
        client.outbox.post(self.match.state(client.seat, self.present, now))

    def tell_all(self, now: int) -> None:
        for client in self.clients:
            self.tell(client, now)
