"""Measures `serve --live` under load, and then kills it in mid-game to see that nothing is lost.

It starts its own server on 127.0.0.1, on a copy of the banks, and talks to nothing else.
"""

import argparse
import asyncio
import json
import random
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
from puzzlemill.engine.hex.solve.traced_board import trace_board
from puzzlemill.engine.kernels.streams import new_stream
from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.routes import board_address
from puzzlemill.wordlists.lexicon import Lexicon
from tests.cli import COMMAND
from tests.pipeline.player.site import Site

SCRIPTS_A_BOARD = 8
MAX_ROUNDS, MAX_PAUSE, MAX_SECONDS = 20, 10, 1800


class ServerProcess:
    def __init__(self, root):
        command = [*COMMAND, "serve", "--live", "--host", "127.0.0.1", "--port", "0", "--dir", root]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.usage = psutil.Process(self._process.pid)

    async def ready(self):
        self.url = (await asyncio.to_thread(self._process.stdout.readline)).strip()
        if not self.url.startswith("http://127.0.0.1:"):
            raise RuntimeError("The server did not start.")

    def kill(self):
        self._process.kill()
        self._process.wait()


class Seat:
    def __init__(self):
        self.token = secrets.token_hex(16)

    async def arrive(self, url, kind, **fields):
        address, origin = f"ws{url.removeprefix('http')}live", url.rstrip("/")
        self.socket = await connect(address, origin=origin, open_timeout=None, ping_interval=None)
        await self.send(kind, token=self.token, **fields)
        await self.until(lambda _: True)

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def until(self, is_wanted):
        while True:
            reply = json.loads(await self.socket.recv())
            if reply["type"] != "state":
                raise RuntimeError(f"The server said {reply}")
            self.state = reply
            if is_wanted(reply):
                return


class Game:
    """Two seats, which replay a game between the engine's easy bots."""

    async def begin(self, url, size):
        host, guest = self.seats = [Seat(), Seat()]
        await host.arrive(
            url, "invite", terms={"game": "hex", "size": size, "minutes": 10, "bonus": 10}
        )
        await guest.arrive(url, "join", id=host.state["id"])
        await guest.send("sit")
        for seat in self.seats:
            await seat.until(lambda state: state["stage"] == "playing")
        self.seats.sort(key=lambda seat: COLOURS.index(seat.state["you"]))
        self.id, self.board = host.state["id"], host.state["board"]

    @property
    def acknowledged(self):
        return max((seat.state["moves"] for seat in self.seats), key=len)

    async def play(self, script, pause, delays):
        for number in range(len(self.acknowledged), len(script)):
            mover, other = self.seats[number % 2], self.seats[1 - number % 2]
            await asyncio.sleep(pause * random.uniform(0.5, 1.5))
            sent = time.perf_counter()
            await mover.send("move", number=number, tiles=script[number])
            await other.until(lambda state, number=number: len(state["moves"]) > number)
            delays.append(1000 * (time.perf_counter() - sent))
            await mover.until(lambda state, number=number: len(state["moves"]) > number)
        await self.seats[0].send("resign")  # a bot may have run out of words that it knows
        await self.seats[0].until(lambda state: state["stage"] == "over")
        for seat in self.seats:
            await seat.socket.close()


@cache
def scripts_for(url, board):
    data = Site(url).data(f"{board_address('hex', board).path}?board={board}")
    dictionary = dictionary_of(Lexicon.of(data["words"], data["everyday"]))
    traced = trace_board(data["size"], board.replace("/", ""), dictionary)
    bots = dict.fromkeys(COLOURS, read_recipe(GAME.recipe).bots.easy)
    stream = new_stream()
    games = (play_game(traced, bots, stream) for _ in range(SCRIPTS_A_BOARD))
    return [[traced.path(move) for move in game.moves] for game in games]


async def begin_games(url, count):
    """Games with their scripts, which are worked out before any move is timed."""
    sizes = Site(url).data("data/site.json")["live_sizes"]["hex"]
    games = [Game() for _ in range(count)]
    for index, game in enumerate(games):
        await game.begin(url, sizes[index % len(sizes)])
    return {
        game: random.choice(await asyncio.to_thread(scripts_for, url, game.board)) for game in games
    }


async def timed_round(server, count, pause):
    games, delays = await begin_games(server.url, count), []
    await asyncio.gather(*(game.play(script, pause, delays) for game, script in games.items()))
    return delays


async def killed_round(start_server, server, count, pause):
    """Gives the moves that were acknowledged before the kill, and how many of them were lost."""
    games, delays = await begin_games(server.url, count), []
    playing = [asyncio.create_task(g.play(script, pause, delays)) for g, script in games.items()]
    while len(delays) < 2 * count and not any(task.done() for task in playing):
        await asyncio.sleep(0.001)
    server.kill()
    await asyncio.gather(*playing, return_exceptions=True)
    server, acknowledged, lost = await start_server(), 0, 0
    for game in games:
        before = game.acknowledged
        for seat in game.seats:
            await seat.arrive(server.url, "join", id=game.id)
        acknowledged += len(before)
        lost += sum(game.acknowledged[n : n + 1] != [move] for n, move in enumerate(before))
    await asyncio.gather(*(game.play(script, pause / 4, []) for game, script in games.items()))
    return acknowledged, lost


def described(delays):
    ordered = sorted(delays)
    median, slow = (ordered[int(share * len(ordered))] for share in (0.5, 0.99))
    within = 100 * sum(delay <= 100 for delay in delays) / len(delays)
    return (
        f"{len(delays):,} moves, median {median:.1f} ms, 99% within {slow:.1f} ms, "
        f"slowest {ordered[-1]:.1f} ms, {within:.2f}% within 100 ms"
    )


async def measure(root, options):
    servers, everything = [], []

    async def start_server():
        servers.append(ServerProcess(root))
        await servers[-1].ready()
        return servers[-1]

    try:
        async with asyncio.timeout(options.max_seconds):
            server = await start_server()
            for number in range(1, options.rounds + 1):
                before = sum(server.usage.cpu_times()[:2])
                delays = await timed_round(server, options.games, options.pause)
                everything += delays
                cpu = sum(server.usage.cpu_times()[:2]) - before
                usage = f"{cpu:.1f} CPU s, {server.usage.memory_info().rss / 1e6:.1f} MB"
                print(f"Round {number}: {described(delays)}. Server: {usage}", flush=True)
            if everything:
                print(f"In all: {described(everything)}.")
            kept, lost = await killed_round(start_server, server, options.games, options.pause)
            print(f"Killed after {kept:,} acknowledged moves: {lost} lost. Every game finished.")
            return 1 if lost else 0
    finally:
        for server in servers:
            server.kill()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dir", type=Path, default=Path(), help="where out/banks is")
    parser.add_argument("--games", type=int, default=200, help="at once")
    parser.add_argument("--rounds", type=int, default=10, help="before the one that is killed")
    parser.add_argument("--pause", type=float, default=3, help="mean seconds between moves")
    parser.add_argument("--max-seconds", type=int, default=MAX_SECONDS, help="then it gives up")
    options = parser.parse_args(arguments)
    bounds = {
        "games": (1, limits.OPEN_GAMES),
        "rounds": (0, MAX_ROUNDS),
        "pause": (0.5, MAX_PAUSE),
        "max_seconds": (1, MAX_SECONDS),
    }
    for name, (least, most) in bounds.items():
        if not least <= getattr(options, name) <= most:
            parser.error(f"--{name.replace('_', '-')} must be from {least} to {most}")
    with tempfile.TemporaryDirectory() as root, suppress(TimeoutError):
        banks = Path(root, "out", "banks")
        banks.mkdir(parents=True)
        for bank in (options.dir / "out" / "banks").glob("hex-*"):
            shutil.copy(bank, banks)
        return asyncio.run(measure(root, options))
    print(f"Gave up after {options.max_seconds} seconds.")
    return 1


if __name__ == "__main__":
    sys.exit(main())
