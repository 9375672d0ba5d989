"""Judging a game in progress: whether its words were legal, and how it stands."""

from collections.abc import Sequence
from itertools import pairwise

import msgspec
from msgspec import Struct

from puzzlemill.engine.hex.board import COLOURS, Colour, neighbours, opponent, read_position
from puzzlemill.engine.hex.solve.compiled.tiles import tile_bit
from puzzlemill.engine.hex.solve.compiled.tracing import TooRichError, dictionary_of
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard, Turn, trace_board
from puzzlemill.engine.records import Outcome, Standing
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class _Opening(Struct, frozen=True):
    """The part of a `HexPlay` that the rules depend on."""

    board: str
    words: list[str]
    alphabet: Alphabet = ENGLISH


class BoardJudge:
    """It keeps nothing of any game, so every game on a board can share it, from any thread."""

    def __init__(self, play: bytes) -> None:
        opening = msgspec.json.decode(play, type=_Opening)
        position = read_position(opening.board)
        self._size, self._letters = position.size, position.letters
        self._lexicon = Lexicon.of(opening.words, (), alphabet=opening.alphabet)
        # Not cached, or each board's few words would push a whole dictionary out of the cache.
        self._dictionary = dictionary_of.__wrapped__(self._lexicon)

    def standing(self, paths: Sequence[Sequence[int]]) -> Standing:
        turn = OPENING
        for path in paths:
            turn = Turn(opponent(turn.mover), turn.theirs, turn.mine | self._claim(turn, path))
        board = trace_board(self._size, self._letters, self._dictionary)
        if board.joins(turn, last := opponent(turn.mover), ()):
            return Standing((last,), Outcome(last, "joined"))
        can_win = tuple(side for side in COLOURS if _may_connect(board, turn, side))
        return Standing(can_win, None if can_win else Outcome(None, "blocked"))

    def _claim(self, turn: Turn, path: Sequence[int]) -> int:
        """The bits of a legal word's tiles."""
        if not self._is_path(path):
            raise InputError("A word runs through tiles that touch, and uses each once.")
        bits = sum(tile_bit(tile, self._size) for tile in path)
        if bits & (turn.mine | turn.theirs):
            raise InputError("One of those tiles is taken.")
        if (word := "".join(self._letters[tile] for tile in path)) not in self._lexicon.word_set:
            raise InputError(f"{self._lexicon.alphabet.upper(word)} is not on the word list.")
        return bits

    def _is_path(self, path: Sequence[int]) -> bool:
        return (
            0 < len(path) == len(set(path))
            and all(0 <= tile < len(self._letters) for tile in path)
            and all(after in neighbours(self._size)[before] for before, after in pairwise(path))
        )


def _may_connect(board: TracedBoard, turn: Turn, side: Colour) -> bool:
    """A search that hits its bound proves nothing, so the game goes on."""
    board.reset_budget()
    try:
        return board.route(turn, side) is not None
    except TooRichError:
        return True
