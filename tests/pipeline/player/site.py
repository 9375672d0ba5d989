"""Reading a site's data, as its pages do."""

import json
from urllib.request import ProxyHandler, build_opener

from puzzlemill.pipeline.player.routes import board_address
from tests.pipeline.player.editor import TODAY

_OPENER = build_opener(ProxyHandler({}))


class Site:
    def __init__(self, url):
        self.url, self.home = url, f"{url}#/"

    def read(self, path):
        with _OPENER.open(self.url + path, timeout=120) as response:
            return response.read()

    def data(self, path):
        return json.loads(self.read(path))

    def boards(self, game):
        """The play data of the first boards of each of a game's banks, smallest first."""
        sets = [s["name"] for s in self.data("data/site.json")["shelves"] if s["game"] == game]
        texts = [text for name in sets for text in self.data(f"data/shelves/{name}/0.json")]
        return [self.data(f"{board_address(game, text).path}?board={text}") for text in texts]

    def daily(self, slot):
        """The play data of today's board."""
        entries = self.data(f"data/days/{TODAY}.json")
        return self.data(next(entry["file"] for entry in entries if entry["slot"] == slot))

    def link(self, board):
        return f"{self.url}#/{board['game']}/{board['board']}"
