"""The boards of live games: fair ones that players may have for practice, each with its judge."""

import random
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock
from weakref import WeakValueDictionary

import msgspec

from puzzlemill.engine.records import Play
from puzzlemill.engine.registry import all_games, game_named
from puzzlemill.pipeline.player.contents import digest_of
from puzzlemill.pipeline.player.current import CurrentCatalogue
from puzzlemill.pipeline.player.live.limits import RefusalError
from puzzlemill.pipeline.player.live.protocol import Offer
from puzzlemill.pipeline.player.practice import PracticeSet
from puzzlemill.wordlists.errors import InputError

_MAX_TRIED = 100
"""Of one bank's boards, for one game."""


class Board:
    """A board's file, which every game on it shares."""

    def __init__(self, game: str, file: bytes) -> None:
        referee, play = game_named(game).referee, msgspec.json.decode(file, type=Play)
        assert referee
        self.text, self.size, self.file, self.key = play.board, play.size, file, digest_of(file)
        self.sides, self.judge = referee.sides, referee.judge(file)
        self.opening = self.judge(())


class Boards:
    """Its methods read files and run kernels, so the event loop calls them in a thread."""

    def __init__(self, catalogue: CurrentCatalogue) -> None:
        self._catalogue = catalogue
        self._lock = Lock()
        self._in_use: WeakValueDictionary[bytes, Board] = WeakValueDictionary()

    def warm_up(self) -> bool:
        """Load the words and kernels before any clock runs. False if there is no board at all."""
        drawn = []
        for game, sizes in self.offer().live_sizes.items():
            for size in sizes:
                with suppress(RefusalError):
                    drawn.append(self.draw(game, size))
        return bool(drawn)

    def offer(self) -> Offer:
        sizes = {game.name: self.sizes(game.name) for game in all_games()}
        return Offer(True, {name: each for name, each in sizes.items() if each})

    def sizes(self, game: str) -> list[int]:
        """In the order of the practice sets: plain banks first, and small before large."""
        return list(dict.fromkeys(each.order.size for each in self._fair_sets(game)))

    def draw(self, game: str, size: int | None = None, again: str | None = None) -> Board:
        """A board at random, or the one that is wanted `again` if it is still on offer."""
        for each in self._fair_sets(game):
            if size in (None, each.order.size):
                with suppress(InputError):  # a damaged bank
                    if board := self._draw_from(each, again):
                        return board
        wanted = "that game" if size is None else "that game and size"
        raise RefusalError("no-boards", f"This site has no fair boards for {wanted}.")

    def of(self, game: str, file: bytes) -> Board:
        with self._lock:
            board = self._in_use.get(file) or Board(game, file)
            return self._in_use.setdefault(board.file, board)

    def file_in_use(self, text: str) -> bytes | None:
        """A game can be rejoined even if its board has since been withdrawn."""
        with self._lock:
            return next((each.file for each in self._in_use.values() if each.text == text), None)

    def _fair_sets(self, game: str) -> Iterator[PracticeSet]:
        for each in self._catalogue.current().practice_sets:
            referee = each.bank.game.referee
            is_fair = each.order.game == game and referee and referee.is_fair(each.order)
            if is_fair and each.is_offered:
                yield each

    def _draw_from(self, practice_set: PracticeSet, again: str | None) -> Board | None:
        rows = list(practice_set.bank.boards())
        wanted = [row for row in rows if row.board == again]
        for row in wanted + random.sample(rows, min(len(rows), _MAX_TRIED)):
            if practice_set.admits(row):
                file = self._catalogue.current().rechecks.content(practice_set.case(row))
                return self.of(practice_set.order.game, file)
        return None
