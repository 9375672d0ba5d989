"""What the Hexwords tests share."""

from functools import lru_cache

from puzzlemill.engine.hex.board import read_position
from puzzlemill.engine.hex.checker.rules import Board
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.records import HexRow
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
from puzzlemill.engine.hex.solve.traced_board import Turn, trace_board
from puzzlemill.engine.kernels.streams import new_stream, start_stream, stream_key
from puzzlemill.engine.order import Order


def kernels_on(board, lexicon):
    position = read_position(board)
    return trace_board(position.size, position.letters, dictionary_of(lexicon)), Turn.of(position)


def plain_on(board, lexicon, mover=None):
    position = read_position(board)
    plain = _plain_board(position.text.split(":")[0], lexicon)
    return plain, plain.state(position.owners, (mover or position.mover)[0].upper())


@lru_cache(maxsize=4)
def _plain_board(letters, lexicon):
    return Board(letters.split("/"), lexicon)


def stream(*purpose):
    made = new_stream()
    start_stream(made, stream_key(0, *purpose), 0)
    return made


def changed(recipe, **changes):
    """A copy of a recipe, in which `fair__games=16` sets `games` in the table `fair`."""
    recipe = dict(recipe)
    for key, value in changes.items():
        name, _, inner = key.partition("__")
        recipe[name] = changed(recipe[name], **{inner: value}) if inner else value
    return recipe


def order(size, win_in=None, **changes):
    options = {"win_in": win_in} if win_in else {}
    return Order("hex", size, None, options, changed(GAME.recipe, **changes))


def rows_of(columns):
    return [
        HexRow(**dict(zip(columns, row, strict=True)))
        for row in zip(*columns.values(), strict=True)
    ]


def first_rows(target, lexicon, count, seed=1):
    rows = []
    for candidate in range(GAME.generator.plan(target, lexicon).patience):
        batch = GAME.generator.search(target, lexicon, seed, range(candidate, candidate + 1))
        rows += rows_of(batch.columns)
        if len(rows) == count:
            return rows
    raise AssertionError(f"found only {len(rows)} rows")
