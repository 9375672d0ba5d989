"""A live server whose clock a test moves by hand, and clients that speak its protocol."""

import json
import secrets
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from puzzlemill.pipeline.player.current import CurrentCatalogue
from puzzlemill.pipeline.player.live.app import live_app
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.browser import serving

PATIENCE = 60
SMALL = "catdo/catgo/catdo/catgo/catdo"
TO_A_DRAW = [[10, 6, 2], [11, 12], [20, 16, 17], [13, 14]]
CUTTING_RED_OFF = [[20, 16, 12], [1, 2], [5, 6, 7], [13, 14, 18]]
"""Two games on the small board. After the second, Blue is to move."""
TO_A_WIN = [[0, 7, 14], [3, 4, 5], [21, 28, 35], [43, 44, 45], [42]]
"""Blue's, on the 7x7 board."""


class Server:
    def __init__(self, root):
        self.root, self.seconds, self.warnings = root, 0.0, []
        self._stack = ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def app(self):
        workspace, warn = Workspace(self.root), self.warnings.append
        return live_app(workspace, CurrentCatalogue(workspace, warn), warn, lambda: self.seconds)

    def start(self):
        self.url = self._stack.enter_context(serving(self.app(), live=True))

    def stop(self):
        self._stack.close()

    def peer(self, token=None, **options):
        return self._stack.enter_context(connected(self.url, token, **options))

    def game(self, **terms):
        """Blue and Red, once they have begun."""
        host, guest = self.peer(), self.peer()
        guest.join(host.invite(**terms)["id"])
        guest.send("sit")
        sides = {peer.until(stage="playing")["you"]: peer for peer in (host, guest)}
        return sides["blue"], sides["red"]


@contextmanager
def connected(url, token=None, **options):
    options = {"origin": url.rstrip("/"), "open_timeout": PATIENCE, "close_timeout": 0.1, **options}
    with connect(f"ws{url.removeprefix('http')}live", **options) as socket:
        yield Peer(socket, token or secrets.token_hex(16))


class Peer:
    def __init__(self, socket, token):
        self.socket, self.token, self.state = socket, token, None

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self):
        reply = json.loads(self.socket.recv(PATIENCE))
        if reply["type"] == "state":
            self.state = reply
        return reply

    def until(self, **fields):
        """The next message that has these values. A refusal on the way fails the test."""
        while not fields.items() <= (reply := self.next()).items():
            assert reply["type"] != "refused", reply
        return reply

    def refusal(self):
        return self.until(type="refused")

    def invite(self, size=7, minutes=5, bonus=10):
        terms = {"game": "hex", "size": size, "minutes": minutes, "bonus": bonus}
        self.send("invite", token=self.token, terms=terms)
        return self.next()

    def seek(self):
        self.send("seek", token=self.token, game="hex")
        return self.next()

    def join(self, game_id):
        self.send("join", token=self.token, id=game_id)
        return self.next()


def play(blue, red, *paths):
    """Take turns from where the game stands. Gives the state that both have at the end."""
    moves = max(blue.state["moves"], red.state["moves"], key=len)
    for path in paths:
        (red if len(moves) % 2 else blue).send("move", number=len(moves), tiles=path)
        moves = [*moves, path]
        for peer in red, blue:
            state = peer.until(moves=moves)
    return state
