"""What the live server refuses, and that a refusal costs nobody else anything."""

import asyncio
import gc
import socket
import time
import weakref

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from puzzlemill.pipeline.player.live import app, limits
from puzzlemill.pipeline.player.live.room import Room
from tests.pipeline.player.live.peers import PATIENCE, TO_A_WIN, play

TOKEN = "a" * 32


def assert_dismissed(peer, code):
    assert peer.refusal()["code"] == code
    with pytest.raises(ConnectionClosed, match="1008"):
        peer.next()


def behind_a_proxy(server, address):
    return server.peer(additional_headers={"X-Forwarded-For": address})


def servers_end_of(peer):
    """The server's transport for a peer's connection."""
    transports = (each for each in gc.get_objects() if issubclass(type(each), asyncio.Transport))
    address = peer.socket.local_address
    return next(each for each in transports if each.get_extra_info("peername") == address)


def test_only_the_sites_own_pages_may_connect(server):
    for origin in None, "null", "http://[", "https://example.com", "http://127.0.0.1:1":
        with pytest.raises(InvalidStatus, match="403"):
            server.peer(origin=origin)
    assert len(server.warnings) == 1
    assert server.peer(origin=server.url.replace("http", "https")).invite()["stage"] == "waiting"


def test_bad_messages_end_only_their_own_connection(server):
    game = server.game()
    terms = '{"game": "%s", "size": %s, "minutes": %s, "bonus": 0}'
    invite = f'{{"type": "invite", "token": "{TOKEN}", "terms": {terms}}}'
    for message, code in [
        ("", "bad-message"),
        (b"\xff", "bad-message"),
        ('{"type": "ping"}', "bad-message"),
        ('{"type": "seek", "token": "short", "game": "hex"}', "bad-message"),
        (invite % ("hex", 7, 0), "bad-message"),
        (invite % ("hex", 8, 5), "no-boards"),
        (invite % ("grid", 4, 5), "no-boards"),
        (f'{{"type": "join", "token": "{TOKEN}", "id": "{"0" * 20}"}}', "no-such-game"),
        (" " * (limits.MESSAGE_BYTES + 1), "too-large"),
    ]:
        peer = server.peer()
        peer.socket.send(message)
        assert_dismissed(peer, code)
    assert play(*game, *TO_A_WIN)["stage"] == "over"


def test_the_message_rate(server):
    peer = server.peer()
    peer.invite()
    for seconds, count in (0, limits.MESSAGE_RATE.burst - 1), (1, limits.MESSAGE_RATE.a_second):
        server.seconds += seconds
        for _ in range(count):
            peer.send("ping")
            assert peer.next()["type"] == "state"
    peer.send("ping")
    assert_dismissed(peer, "too-fast")


def test_open_games_in_all_and_by_address(server, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_GAMES", 3)
    monkeypatch.setattr(limits, "OPEN_GAMES_AN_ADDRESS", 1)
    first = behind_a_proxy(server, "2001:db8::1")
    first.invite()
    assert "Your address" in behind_a_proxy(server, "2001:db8::2").invite()["message"]
    assert behind_a_proxy(server, "192.0.2.1").invite()["stage"] == "waiting"
    server.peer().invite()
    assert "The server is full" in server.peer().invite()["message"]
    first.send("resign")
    first.until(stage="over")
    assert server.peer().invite()["stage"] == "waiting"


@pytest.mark.parametrize(
    ("name", "limit", "code"),
    [
        ("CONNECTIONS", 1, "too-many-connections"),
        ("CONNECTIONS_AN_ADDRESS", 1, "too-many-connections"),
        ("CONNECTION_RATE", limits.Rate(1, 1), "too-fast"),
    ],
)
def test_connections(server, monkeypatch, name, limit, code):
    monkeypatch.setattr(limits, name, limit)
    assert behind_a_proxy(server, "192.0.2.1").invite()["stage"] == "waiting"
    assert_dismissed(behind_a_proxy(server, "192.0.2.1"), code)


def test_watchers_never_keep_a_player_out(server, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS_A_GAME", 1)
    blue, _ = server.game()
    server.peer().join(blue.state["id"])
    assert server.peer().join(blue.state["id"])["code"] == "too-many-watchers"
    assert server.peer(blue.token).join(blue.state["id"])["you"] == "blue"


def test_a_silent_connection_is_dropped(server, monkeypatch):
    monkeypatch.setattr(limits, "FIRST_MESSAGE_SECONDS", 0)
    assert_dismissed(server.peer(), "bad-message")


def test_a_watcher_that_stops_reading_delays_nobody_and_then_skips_to_the_latest(server):
    gc.freeze()  # so that there are few objects to search
    blue, red = server.game()
    with socket.socket() as tcp:
        tcp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        tcp.connect(blue.socket.remote_address)
        # With a message waiting to be taken, this client reads no more from its socket.
        watcher = server.peer(sock=tcp, max_queue=0)
        watcher.join(blue.state["id"])
        # The usual buffers would take thousands of messages to fill.
        transport = servers_end_of(watcher)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        transport.set_write_buffer_limits(0)
        for _ in range(100):
            server.seconds += 0.1
            for peer in watcher, blue:
                peer.send("ping")
            blue.next()
        assert transport.get_write_buffer_size() > 0

        assert play(blue, red, *TO_A_WIN)["stage"] == "over"
        while not (seen := watcher.next())["moves"]:
            pass
        assert seen["moves"] == TO_A_WIN


def test_a_finished_game_and_its_closed_connections_leave_memory(server, monkeypatch, request):
    server.stop()
    monkeypatch.setattr(app, "_COLLECTION_SECONDS", 0.2)
    gc.freeze()  # as `serve` does
    gc.disable()  # left alone, Python may take days to reach objects that have lived a while
    request.addfinalizer(gc.enable)
    server.start()
    game = server.game()
    play(*game, *TO_A_WIN)
    (room,) = (weakref.ref(each) for each in gc.get_objects() if type(each) is Room)
    references = [room, *(weakref.ref(servers_end_of(peer)) for peer in game)]
    for peer in game:
        peer.socket.close()
    deadline = time.monotonic() + PATIENCE
    while any(each() for each in references) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [each() for each in references] == [None] * 3
