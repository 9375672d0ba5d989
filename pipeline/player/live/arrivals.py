"""How a client comes to a game, by invitation, by seeking or by a link, and how it leaves."""

import asyncio
from contextlib import suppress

from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.limits import RefusalError
from puzzlemill.pipeline.player.live.match import drawn_seats
from puzzlemill.pipeline.player.live.play import begin_if_ready
from puzzlemill.pipeline.player.live.protocol import Arrival, Invite, Join, Seeking, Terms
from puzzlemill.pipeline.player.live.room import Client, Room
from puzzlemill.pipeline.player.live.rooms import Rooms
from puzzlemill.pipeline.player.rechecks import digest_of

ANYONE_MINUTES, ANYONE_BONUS = 5, 10


class Arrivals:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._seekers: dict[str, Client] = {}
        """For each game, whoever waits for the next to seek it."""
        self._connected: set[Client] = set()

    async def arrive(self, client: Client, request: Arrival) -> None:
        """A token that asks twice, having missed the answer, gets the game that it was given."""
        client.seat = digest_of(request.token.encode())
        self._connected.add(client)
        if isinstance(request, Join):
            await self._attend(client, await self._rooms.find(request.id))
        elif room := self._rooms.held_by(client.seat):
            await self._attend(client, room)
        elif isinstance(request, Invite):
            await self._invite(client, request.terms)
        else:
            await self._seek(client, request.game)

    def leave(self, client: Client) -> None:
        self._connected.discard(client)
        self._seekers = {game: each for game, each in self._seekers.items() if each is not client}
        if room := client.room:
            room.clients.discard(client)
            if client.seat in room.match.seats:
                room.tell_all(self._rooms.now())

    async def _invite(self, client: Client, terms: Terms) -> None:
        self._rooms.check_space(client.address)
        board = await asyncio.to_thread(self._rooms.boards.draw, terms.game, terms.size)
        room = await self._rooms.open(terms, board, drawn_seats(client.seat, None), client.address)
        await self._attend(client, room)

    async def _seek(self, client: Client, game: str) -> None:
        self._rooms.check_space(client.address)
        board = await asyncio.to_thread(self._rooms.boards.draw, game)
        other = self._seekers.pop(game, None)
        if other is None or other.seat == client.seat:
            self._seekers[game] = client
            client.outbox.post(Seeking())
            return
        terms = Terms(game, board.size, ANYONE_MINUTES, ANYONE_BONUS)
        seats = drawn_seats(client.seat, other.seat)
        try:
            room = await self._rooms.open(terms, board, seats, client.address)
        except RefusalError as refusal:
            other.outbox.post(refusal.reply)
            raise
        for each in other, client:
            if each in self._connected:
                await self._attend(each, room)

    async def _attend(self, client: Client, room: Room) -> None:
        has_seat = client.seat in room.match.seats
        if not has_seat and room.watchers >= limits.WATCHERS_A_GAME:
            message = f"This game already has {limits.WATCHERS_A_GAME} watchers."
            raise RefusalError("too-many-watchers", message)
        client.room = room
        room.clients.add(client)
        if not has_seat:
            room.tell(client, self._rooms.now())
            return
        room.tell_all(self._rooms.now())
        async with room.lock:
            with suppress(RefusalError):  # the next to connect will try again
                await begin_if_ready(self._rooms, room)
