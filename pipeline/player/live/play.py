"""What a client may do in its game. An action that is sent twice is done once."""

import asyncio

from puzzlemill.pipeline.player.live.limits import RefusalError
from puzzlemill.pipeline.player.live.protocol import Action, Move, Resign, Sit
from puzzlemill.pipeline.player.live.room import Client, Room
from puzzlemill.pipeline.player.live.rooms import Rooms
from puzzlemill.wordlists.errors import InputError


async def act(rooms: Rooms, room: Room, client: Client, action: Action) -> None:
    now = rooms.now()
    async with room.lock:
        if room.match.is_overdue(now):
            await rooms.change(room, room.match.expired())
        before, side = room.match, room.match.side_of(client.seat)
        if side is None:
            if not isinstance(action, Sit):
                raise RefusalError("no-seat", "You are watching this game.")
            await _sit(rooms, room, client)
        elif isinstance(action, Move):
            await _move(rooms, room, side, action, now)
        elif isinstance(action, Resign):
            if not room.match.outcome:
                await rooms.change(room, room.match.resigned(side, now))
        elif not isinstance(action, Sit):
            await _rematch(rooms, room, side, client)
        if room.match is before:
            room.tell(client, rooms.now())


async def begin_if_ready(rooms: Rooms, room: Room) -> None:
    """No clock runs until both players are there: one may have left to send the link."""
    if room.match.stage == "waiting" and room.present.issuperset(room.match.seats):
        await rooms.change(room, room.match.begun(rooms.now()))


async def _sit(rooms: Rooms, room: Room, client: Client) -> None:
    if room.match.outcome or all(room.match.seats):
        raise RefusalError("no-seat", "This game has no free seat, so you are watching.")
    await rooms.change(room, room.match.seating(client.seat))
    await begin_if_ready(rooms, room)


async def _move(rooms: Rooms, room: Room, side: int, move: Move, now: int) -> None:
    match = room.match
    if match.moves[move.number : move.number + 1] == (move.tiles,) and move.number % 2 == side:
        return
    if match.stage != "playing":
        why = "The game is over." if match.outcome else "The game has not begun."
        raise RefusalError("not-now", why)
    if side != match.mover or move.number != len(match.moves):
        raise RefusalError("not-now", "It is not your turn for that move.")
    try:
        standing = await asyncio.to_thread(room.board.judge, (*match.moves, move.tiles))
    except InputError as error:
        raise RefusalError("illegal-move", str(error)) from None
    await rooms.change(room, match.after(move.tiles, standing, now, rooms.now()))


async def _rematch(rooms: Rooms, room: Room, side: int, client: Client) -> None:
    if not room.match.outcome or not all(room.match.seats):
        raise RefusalError("not-now", "A rematch needs a finished game between two players.")
    match = room.match.wanting_rematch(side)
    if match == room.match:
        return
    if len(match.wants_rematch) < len(match.sides):
        await rooms.change(room, match)
        return
    terms = match.terms
    board = await asyncio.to_thread(rooms.boards.draw, terms.game, terms.size, match.board)
    await rooms.open(terms, board, match.seats[::-1], client.address, follows=match)
