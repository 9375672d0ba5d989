"""The WebSockets of live play: who may connect, and reading and writing their messages."""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.arrivals import Arrivals
from puzzlemill.pipeline.player.live.limits import Allowance, RefusalError
from puzzlemill.pipeline.player.live.play import act
from puzzlemill.pipeline.player.live.protocol import Arrival, Ping, Reply, Request, Seeking
from puzzlemill.pipeline.player.live.room import Client
from puzzlemill.pipeline.player.live.rooms import Rooms
from puzzlemill.pipeline.player.live.uptime import Uptime

_POLICY_VIOLATION = 1008
_CLOSING_SECONDS = 2
_DECODER: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


class Connections:
    def __init__(
        self, rooms: Rooms, monotonic: Callable[[], float], warn: Callable[[str], None]
    ) -> None:
        self._rooms, self._arrivals, self._warn = rooms, Arrivals(rooms), warn
        self._now = Uptime(monotonic).now
        self._open: Counter[str | None] = Counter()
        self._allowances: dict[str, Allowance] = {}
        self._has_warned = False

    async def serve(self, socket: WebSocket) -> None:
        if not self._is_from_own_page(socket):
            await socket.close(_POLICY_VIOLATION)  # before `accept`, this is a 403
            return
        client = Client(_address_of(socket))
        self._open[client.address] += 1
        try:
            with suppress(WebSocketDisconnect, TimeoutError):
                await socket.accept()
                try:
                    self._check_space(client.address)
                    await self._exchange_messages(socket, client)
                except RefusalError as refusal:
                    async with asyncio.timeout(_CLOSING_SECONDS):
                        if await _send(socket, refusal.reply):
                            await socket.close(_POLICY_VIOLATION, refusal.reply.code)
        finally:
            self._open -= Counter([client.address])

    async def _exchange_messages(self, socket: WebSocket, client: Client) -> None:
        """Until the client leaves, or a refusal is raised that must close the connection."""
        allowance = Allowance(limits.MESSAGE_RATE, self._now())
        sender = asyncio.create_task(_send_all(socket, client))
        try:
            first = None
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.FIRST_MESSAGE_SECONDS):
                    first = await self._read(socket, allowance)
            if not isinstance(first, Arrival):
                raise RefusalError("bad-message", "Begin at once, with invite, seek or join.")
            await self._arrivals.arrive(client, first)
            while True:
                request = await self._read(socket, allowance)
                try:
                    await self._answer(client, request)
                except RefusalError as refusal:
                    client.outbox.post(refusal.reply)
        finally:
            sender.cancel()
            self._arrivals.leave(client)

    async def _answer(self, client: Client, request: Request) -> None:
        if isinstance(request, Arrival):
            raise RefusalError("not-now", "Another game needs another connection.")
        if client.room is None:
            client.outbox.post(Seeking())
        elif isinstance(request, Ping):
            client.room.tell(client, self._rooms.now())
        else:
            await act(self._rooms, client.room, client, request)

    async def _read(self, socket: WebSocket, allowance: Allowance) -> Request:
        event = await socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if not allowance.spend(self._now()):
            message = f"Send at most {limits.MESSAGE_RATE.a_second} messages a second."
            raise RefusalError("too-fast", message)
        content = event.get("bytes") or (event.get("text") or "").encode()
        if len(content) > limits.MESSAGE_BYTES:
            message = f"A message may have at most {limits.MESSAGE_BYTES:,} bytes."
            raise RefusalError("too-large", message)
        try:
            return _DECODER.decode(content)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise RefusalError("bad-message", f"That message is not understood: {error}") from None

    def _check_space(self, address: str | None) -> None:
        if self._open.total() > limits.CONNECTIONS:
            message = f"The server is full, with {limits.CONNECTIONS} connections."
            raise RefusalError("too-many-connections", message)
        if address is None:
            return
        if self._open[address] > limits.CONNECTIONS_AN_ADDRESS:
            message = f"Your address already has {limits.CONNECTIONS_AN_ADDRESS} connections."
            raise RefusalError("too-many-connections", message)
        now = self._now()
        self._allowances = {a: one for a, one in self._allowances.items() if not one.is_full(now)}
        allowance = self._allowances.setdefault(address, Allowance(limits.CONNECTION_RATE, now))
        if not allowance.spend(now):
            message = f"Your address may connect {limits.CONNECTION_RATE.a_second} times a second."
            raise RefusalError("too-fast", message)

    def _is_from_own_page(self, socket: WebSocket) -> bool:
        """Browsers let any site open a socket to any other, but always say which site asks."""
        origin, host = socket.headers.get("origin", ""), socket.headers.get("host", "")
        with suppress(ValueError):
            if host and urlsplit(origin).netloc.lower() == host.lower():
                return True
        if not self._has_warned:
            self._has_warned = True
            self._warn(
                f"Refused a live connection from a page at {origin[:100]!r} to {host[:100]!r}. "
                "If that page is yours, make your proxy pass on the Host header."
            )
        return False


def _address_of(socket: WebSocket) -> str | None:
    """The address that limits count by: an IPv6 one's whole /64, and None for this machine."""
    host = socket.client.host if socket.client else ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host or None
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return None
    return str(
        address if address.version == 4 else ipaddress.IPv6Network((int(address), 64), False)
    )


async def _send_all(socket: WebSocket, client: Client) -> None:
    while await _send(socket, await client.outbox.take()):
        pass


async def _send(socket: WebSocket, reply: Reply) -> bool:
    """False if the client has gone, which the reader will hear of too."""
    try:
        await socket.send_text(msgspec.json.encode(reply).decode())
    except (WebSocketDisconnect, RuntimeError):
        return False
    return True
