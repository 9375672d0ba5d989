"""All the games in memory: making them, finding them, storing their changes and ending them."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.boards import Board, Boards
from puzzlemill.pipeline.player.live.limits import RefusalError
from puzzlemill.pipeline.player.live.match import Match, new_id
from puzzlemill.pipeline.player.live.protocol import Terms
from puzzlemill.pipeline.player.live.room import Room
from puzzlemill.pipeline.player.live.store import Store, Stored
from puzzlemill.pipeline.player.live.uptime import Uptime

_SWEEP_SECONDS = 0.1
_SWEEPS_BETWEEN_SAVES = 10
_SWEEPS_BETWEEN_CLEARINGS = 6000


class Rooms:
    """Every open game, and each finished one that has a client. The rest are only on disk.

    Nobody is told of a change until it is stored.
    """

    def __init__(
        self, store: Store, boards: Boards, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self.boards, self._store = boards, store
        self._rooms = {each.match.id: self._room_of(each) for each in store.take_open_games()}
        self._being_opened: list[str | None] = []
        pause = limits.RECONNECTING_SECONDS if self._rooms else 0
        self.now = Uptime(monotonic, store.uptime_at_start, pause).now

    def held_by(self, seat: str) -> Room | None:
        """The open game in which a token has a seat."""
        return next((room for room in self._open() if seat in room.match.seats), None)

    async def find(self, game_id: str) -> Room:
        if game_id not in self._rooms and (stored := await self._store.find(game_id)):
            self._rooms.setdefault(game_id, await asyncio.to_thread(self._room_of, stored))
        if game_id not in self._rooms:
            message = "The link may have been cut short. A game is cleared a day after it ends."
            raise RefusalError("no-such-game", message)
        return self._rooms[game_id]

    def check_space(self, address: str | None) -> None:
        openers = [room.opened_by for room in self._open()] + self._being_opened
        if len(openers) >= limits.OPEN_GAMES:
            message = f"The server is full, with {limits.OPEN_GAMES} games. Try again shortly."
            raise RefusalError("too-many-games", message)
        if address and openers.count(address) >= limits.OPEN_GAMES_AN_ADDRESS:
            message = f"Your address has {limits.OPEN_GAMES_AN_ADDRESS} games open. End one first."
            raise RefusalError("too-many-games", message)

    async def open(
        self,
        terms: Terms,
        board: Board,
        seats: Sequence[str | None],
        address: str | None,
        follows: Match | None = None,
    ) -> Room:
        """Make a game. A rematch is stored together with the game that it `follows`."""
        self.check_space(address)
        match = Match(
            id=new_id(),
            terms=terms,
            board=board.text,
            board_key=board.key,
            sides=board.sides,
            seats=tuple(seats),
            can_win=board.opening.can_win,
            since=self.now(),
        )
        earlier = [replace(follows, rematch=match.id)] if follows else []
        self._being_opened.append(address)
        try:
            await self._store.save(self.now(), [match, *earlier], {board.key: board.file})
        finally:
            self._being_opened.remove(address)
        room = self._rooms[match.id] = Room(match, board, address)
        for each in earlier:
            self._publish(self._rooms[each.id], each)
        return room

    async def change(self, room: Room, match: Match) -> None:
        """Store a change and tell the room's clients. The caller holds the room's lock."""
        await self._store.save(self.now(), [match])
        self._publish(room, match)

    async def keep_time(self) -> None:
        """End overdue games, store the uptime and clear old games, until it is cancelled.

        A write that fails is tried again the next time round.
        """
        async with asyncio.TaskGroup() as tasks:
            sweeps = 0
            while True:
                self._sweep(tasks)
                with suppress(RefusalError):
                    if sweeps % _SWEEPS_BETWEEN_CLEARINGS == 0:
                        await self._store.clear_old_games()
                    if sweeps % _SWEEPS_BETWEEN_SAVES == 0 and self._open():
                        await self._store.save(self.now())
                sweeps += 1
                await asyncio.sleep(_SWEEP_SECONDS)

    def close(self) -> None:
        self._store.close()

    def _sweep(self, tasks: asyncio.TaskGroup) -> None:
        for room in [room for room in self._rooms.values() if not room.lock.locked()]:
            if room.match.is_overdue(self.now()):
                tasks.create_task(self._expire(room))
            elif room.match.outcome and not room.clients:
                del self._rooms[room.match.id]

    async def _expire(self, room: Room) -> None:
        async with room.lock:
            if room.match.is_overdue(self.now()):
                with suppress(RefusalError):
                    await self.change(room, room.match.expired())

    def _publish(self, room: Room, match: Match) -> None:
        room.match = match
        room.tell_all(self.now())

    def _open(self) -> list[Room]:
        return [room for room in self._rooms.values() if not room.match.outcome]

    def _room_of(self, stored: Stored) -> Room:
        match = stored.match
        return Room(match, self.boards.of(match.terms.game, stored.board_file))
