"""Live games over real sockets: seats, moves, clocks, endings and restarts."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.bans import Ruling
from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.store import Store
from puzzlemill.pipeline.player.routes import board_address
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from tests.browser import served_app, serving
from tests.pipeline.player.live import load
from tests.pipeline.player.live.peers import (
    CUTTING_RED_OFF,
    SMALL,
    TO_A_DRAW,
    TO_A_WIN,
    Server,
    play,
)
from tests.pipeline.player.site import Site


def test_only_a_live_server_offers_live_play(server):
    index = Site(server.url).data("data/site.json")
    assert (index["live"], index["live_sizes"]) == (True, {"hex": [5, 7]})
    with serving(served_app(server.root)) as url:
        assert set(index) - set(Site(url).data("data/site.json")) == {"live", "live_sizes"}


@pytest.mark.core
def test_a_game_is_played_to_a_win_and_watched(server):
    blue, red = server.game()
    watcher = server.peer()
    assert watcher.join(blue.state["id"])["you"] is None
    for action in {"kind": "sit"}, {"kind": "resign"}, {"kind": "move", "number": 0, "tiles": [6]}:
        watcher.send(**action)
        assert watcher.refusal()["code"] == "no-seat"
    assert play(blue, red, *TO_A_WIN)["outcome"] == {"winner": "blue", "by": "joined"}
    seen = watcher.until(stage="over")
    assert seen["moves"] == TO_A_WIN
    assert blue.token not in json.dumps(seen)


def test_the_exact_draw_test_ends_a_game(server):
    assert play(*server.game(size=5), *TO_A_DRAW)["outcome"] == {"winner": None, "by": "blocked"}


def test_colours_are_drawn_at_random(server):
    assert {server.peer().invite()["you"] for _ in range(24)} == {"blue", "red"}


def test_the_engine_refuses_illegal_moves_and_a_repeat_is_played_once(server):
    blue, red = server.game()
    play(blue, red, [0, 7, 14])
    blue.send("move", number=0, tiles=[0, 7, 14])
    assert blue.next()["moves"] == [[0, 7, 14]]
    for peer, number, tiles, code, reason in [
        (blue, 0, [6], "not-now", "not your turn"),
        (blue, 1, [6], "not-now", "not your turn"),
        (red, 2, [6], "not-now", "not your turn"),
        (red, 1, [7], "illegal-move", "taken"),
        (red, 1, [2, 3], "illegal-move", "TD is not on the word list"),
        *(
            (red, 1, t, "illegal-move", "tiles that touch")
            for t in ([], [-1], [49], [1, 15], [6, 6])
        ),
    ]:
        peer.send("move", number=number, tiles=tiles)
        refusal = peer.refusal()
        assert refusal["code"] == code
        assert reason in refusal["message"]
    assert play(blue, red, [6])["moves"] == [[0, 7, 14], [6]]


def test_clocks_gain_their_increment_and_run_out(server):
    blue, red = server.game(minutes=1, bonus=10)
    server.seconds += 20
    play(blue, red, [0, 7, 14])
    server.seconds += 5
    assert play(blue, red, [6])["used"] == {"blue": 20_000, "red": 5_000}
    server.seconds += 49.9
    play(blue, red, [21, 28, 35])
    server.seconds += 65
    state = blue.until(stage="over")
    assert state["outcome"] == {"winner": "blue", "by": "time"}
    assert state["used"] == {"blue": 69_900, "red": 70_000}
    red.send("move", number=3, tiles=[12])
    assert red.refusal()["message"] == "The game is over."


def test_time_against_a_side_with_no_path_is_a_draw_and_resigning_to_one_loses(server):
    late, resigning = server.game(size=5), server.game(size=5)
    for game in late, resigning:
        assert play(*game, *CUTTING_RED_OFF)["can_win"] == ["blue"]
    resigning[0].send("resign")
    assert resigning[1].until(stage="over")["outcome"] == {"winner": "red", "by": "resigned"}
    server.seconds += 1000
    assert late[0].until(stage="over")["outcome"] == {"winner": None, "by": "time"}


def test_games_without_both_first_moves_and_old_invitations_are_called_off(server):
    games, host = [server.game() for _ in range(3)], server.peer()
    host.invite()
    play(*games[1], [6])
    play(*games[2], [6], [12])
    server.seconds += limits.FIRST_MOVE_SECONDS
    for blue, _ in games[:2]:
        assert blue.until(stage="over")["outcome"] == {"winner": None, "by": "called-off"}
    assert play(*games[2], [18])["stage"] == "playing"
    server.seconds += limits.INVITATION_SECONDS
    assert host.until(stage="over")["outcome"]["by"] == "called-off"


def test_no_clock_runs_until_the_inviter_is_back(server):
    host, guest = server.peer(), server.peer()
    invitation = host.invite()
    assert server.peer(host.token).invite()["id"] == invitation["id"], "asked twice, made once"
    server.stop()
    server.start()
    guest = server.peer()
    guest.join(invitation["id"])
    guest.send("sit")
    assert guest.until(seated=["blue", "red"])["stage"] == "waiting"
    server.seconds += 600
    assert server.peer(host.token).join(invitation["id"])["you"] == invitation["you"]
    assert guest.until(stage="playing")["used"] == {"blue": 0, "red": 0}


def test_a_player_who_leaves_is_shown_as_gone_and_can_rejoin(server):
    blue, red = server.game()
    blue.socket.close()
    red.until(connected=["red"])
    assert server.peer(blue.token).join(red.state["id"])["you"] == "blue"
    red.until(connected=["blue", "red"])


def test_seekers_are_paired_in_turn(server):
    peers = [server.peer() for _ in range(3)]
    for peer in peers:
        peer.seek()
    first, second = (peer.until(stage="playing") for peer in peers[:2])
    assert (first["id"], {first["you"], second["you"]}) == (second["id"], {"blue", "red"})
    assert peers[2].state is None
    assert server.peer(peers[0].token).seek()["id"] == first["id"], "a reload finds the game"


def test_a_token_that_seeks_twice_is_one_seeker(server):
    once = server.peer()
    twice = server.peer(once.token)
    assert once.seek() == twice.seek() == {"type": "seeking"}
    game_id = server.peer().seek()["id"]
    assert [peer.until(stage="playing")["id"] for peer in (once, twice)] == [game_id] * 2
    assert server.peer().seek() == {"type": "seeking"}


def test_a_rematch_needs_both_and_swaps_colours(server):
    blue, red = server.game()
    blue.send("rematch")
    assert blue.refusal()["code"] == "not-now"
    blue.send("resign")
    blue.send("rematch")
    assert red.until(wants_rematch=["blue"])["rematch"] is None
    red.send("rematch")
    rematch = blue.until(wants_rematch=["blue", "red"])["rematch"]
    assert [server.peer(peer.token).join(rematch)["you"] for peer in (blue, red)] == ["red", "blue"]


def test_nobody_is_charged_for_a_restart(server):
    blue, red = server.game(minutes=1)
    server.seconds += 20
    before = play(blue, red, [0, 7, 14])
    server.stop()
    server.seconds += 10_000
    server.start()
    server.seconds += limits.RECONNECTING_SECONDS + 2
    after = server.peer(red.token).join(before["id"])
    assert (after["moves"], after["used"]) == ([[0, 7, 14]], {"blue": 20_000, "red": 2_000})


def test_a_move_is_on_disk_by_the_time_it_is_acknowledged(server, tmp_path):
    blue, red = server.game()
    state = play(blue, red, *TO_A_WIN[:3])
    as_a_kill_leaves_it = shutil.copytree(server.root, tmp_path / "copy")
    with Server(as_a_kill_leaves_it) as second:
        blue, red = second.peer(blue.token), second.peer(red.token)
        assert blue.join(state["id"])["moves"] == red.join(state["id"])["moves"] == TO_A_WIN[:3]
        assert play(blue, red, *TO_A_WIN[3:])["outcome"]["winner"] == "blue"


@pytest.mark.slow
def test_a_killed_server_loses_no_acknowledged_move(live_banks, capsys):
    arguments = ["--dir", str(live_banks), "--games=4", "--rounds=0", "--pause=0.5"]
    with ThreadPoolExecutor() as thread:  # Playwright may have an event loop running in this one
        assert thread.submit(load.main, arguments).result() == 0
    assert ": 0 lost." in capsys.readouterr().out


def test_a_move_that_cannot_be_stored_is_not_played(server, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    blue, red = server.game()
    with monkeypatch.context() as patch:
        patch.setattr(Store, "_commit", fail)
        blue.send("move", number=0, tiles=[6])
        assert blue.refusal()["code"] == "not-stored"
    assert "disk is full" in server.warnings[0]
    assert play(blue, red, [12])["moves"] == [[12]]


def test_old_games_are_cleared_and_open_ones_kept(server, monkeypatch):
    (finished, _), (going, _) = server.game(size=5), server.game()
    finished.send("resign")
    finished.until(stage="over")
    server.stop()
    server.start()
    assert server.peer().join(finished.state["id"])["stage"] == "over"
    server.stop()
    monkeypatch.setattr(limits, "FINISHED_GAME_SECONDS", -60)
    server.start()
    assert server.peer().join(going.state["id"])["stage"] == "playing"
    assert server.peer().join(finished.state["id"])["code"] == "no-such-game"


def test_a_ban_stops_new_games_on_a_board_but_not_one_in_play(server):
    blue, red = server.game(size=5)
    with editing(Workspace(server.root)) as decisions:
        decisions.rulings.append(Ruling("cat", "never-on-a-board"))
    assert server.peer().invite(size=5)["code"] == "no-boards"
    assert (
        "cat" in Site(server.url).data(f"{board_address('hex', SMALL).path}?board={SMALL}")["words"]
    )
    play(blue, red, TO_A_DRAW[0])


def test_a_second_server_and_a_damaged_file_are_refused(server):
    with pytest.raises(InputError, match="Another `serve --live` is using"):
        server.app()
    server.stop()
    Workspace(server.root).live_games.write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="is damaged"):
        server.app()
