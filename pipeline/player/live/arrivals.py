"""How a client comes to a game, by invitation, by seeking or by a link, and how it leaves."""

import asyncio
from contextlib import suppress

from puzzlemill.pipeline.player.contents import digest_of
from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.boards import Board
from puzzlemill.pipeline.player.live.limits import RefusalError
from puzzlemill.pipeline.player.live.match import drawn_seats
from puzzlemill.pipeline.player.live.play import begin_if_ready
from puzzlemill.pipeline.player.live.protocol import Arrival, Invite, Join, Seeking, Terms
from puzzlemill.pipeline.player.live.room import Client, Room
from puzzlemill.pipeline.player.live.rooms import Rooms

ANYONE_MINUTES, ANYONE_BONUS = 5, 10


class Arrivals:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._seekers: dict[Client, str] = {}
        """Those who wait to play anyone, with the game that each wants."""
        self._pairing = asyncio.Lock()

    async def arrive(self, client: Client, request: Arrival) -> None:
        """A token that already has an open game returns to it, so asking twice makes one game."""
        client.seat = digest_of(request.token.encode())
        if isinstance(request, Join):
            await self._admit(client, await self._rooms.find(request.id))
        elif room := self._rooms.held_by(client.seat):
            await self._admit(client, room)
        elif isinstance(request, Invite):
            await self._invite(client, request.terms)
        else:
            await self._seek(client, request.game)

    def leave(self, client: Client) -> None:
        self._seekers.pop(client, None)
        if room := client.room:
            room.clients.discard(client)
            if client.seat in room.match.seats:
                room.tell_all(self._rooms.now())

    async def _invite(self, client: Client, terms: Terms) -> None:
        self._rooms.check_space(client.address)
        board = await asyncio.to_thread(self._rooms.boards.draw, terms.game, terms.size)
        room = await self._rooms.open(terms, board, drawn_seats(client.seat, None), client.address)
        await self._admit(client, room)

    async def _seek(self, client: Client, game: str) -> None:
        self._rooms.check_space(client.address)
        board = await asyncio.to_thread(self._rooms.boards.draw, game)
        async with self._pairing:
            self._seekers[client] = game
            # The token's last connection may have been paired while the board was drawn.
            room = self._rooms.held_by(client.seat) or await self._pair(client, game, board)
            if room is None:
                client.outbox.post(Seeking())
                return
            paired = [each for each in self._seekers if each.seat in room.match.seats]
            for each in paired:
                del self._seekers[each]
                self._enter(each, room)
        await self._begin(room)

    async def _pair(self, client: Client, game: str, board: Board) -> Room | None:
        """A new game with whoever has waited longest, if anyone is waiting."""
        for other, wanted in self._seekers.items():
            if wanted == game and other.seat != client.seat:
                terms = Terms(game, board.size, ANYONE_MINUTES, ANYONE_BONUS)
                seats = drawn_seats(client.seat, other.seat)
                return await self._rooms.open(terms, board, seats, client.address)
        return None

    async def _admit(self, client: Client, room: Room) -> None:
        has_seat = client.seat in room.match.seats
        if not has_seat and room.watchers >= limits.WATCHERS_A_GAME:
            message = f"This game already has {limits.WATCHERS_A_GAME} watchers."
            raise RefusalError("too-many-watchers", message)
        self._enter(client, room)
        if has_seat:
            await self._begin(room)

    def _enter(self, client: Client, room: Room) -> None:
        client.room = room
        room.clients.add(client)
        if client.seat in room.match.seats:
            room.tell_all(self._rooms.now())
        else:
            room.tell(client, self._rooms.now())

    async def _begin(self, room: Room) -> None:
        async with room.lock:
            with suppress(RefusalError):  # the next to connect will try again
                await begin_if_ready(self._rooms, room)
