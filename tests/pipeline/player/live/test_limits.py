"""What the live server refuses, and that a refusal costs nobody else anything."""

import asyncio
import gc
import threading
import weakref

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from puzzlemill.pipeline.player.live import app, connections, limits
from puzzlemill.pipeline.player.live.protocol import State
from tests.pipeline.player.live.peers import PATIENCE, TO_A_WIN, play

TOKEN = "a" * 32


def assert_dismissed(peer, code):
    assert peer.refusal()["code"] == code
    with pytest.raises(ConnectionClosed, match="1008"):
        peer.next()


def behind_a_proxy(server, address):
    return server.peer(additional_headers={"X-Forwarded-For": address})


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


def test_a_stalled_watcher_delays_nobody_and_then_gets_only_the_latest(server, monkeypatch):
    send, is_stalled = connections._send, True

    async def stall_watchers(socket, reply):
        while is_stalled and isinstance(reply, State) and reply.you is None and reply.moves:
            await asyncio.sleep(0.01)
        return await send(socket, reply)

    blue, red = server.game()
    watcher = server.peer()
    monkeypatch.setattr(connections, "_send", stall_watchers)
    watcher.join(blue.state["id"])
    play(blue, red, *TO_A_WIN)
    is_stalled = False
    assert [len(watcher.next()["moves"]) for _ in range(2)] == [1, len(TO_A_WIN)]


def test_closed_connections_leave_nothing_in_memory(server, monkeypatch, request):
    server.stop()
    monkeypatch.setattr(app, "_COLLECTION_SECONDS", 0.2)
    server.start()
    gc.disable()  # left alone, Python may take days to reach objects that have lived a while
    request.addfinalizer(gc.enable)
    peer = server.peer()
    peer.invite()
    port, is_freed = peer.socket.local_address[1], threading.Event()
    (transport,) = (
        each
        for each in gc.get_objects()
        if issubclass(type(each), asyncio.Transport)
        and each.get_extra_info("peername") == ("127.0.0.1", port)
    )
    weakref.finalize(transport, is_freed.set)
    del transport
    peer.socket.close()
    assert is_freed.wait(PATIENCE)
