"""Every fault in a bank row."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from puzzlemill.engine.hex.checker.rules import Board, State, members
from puzzlemill.engine.hex.checker.trees import proved_line
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Row
from puzzlemill.wordlists.lexicon import Lexicon

_RECORD = ("games", "blue_wins", "red_wins", "draws", "margin", "record")
_PUZZLE = ("win_in", "answer", "line", "tree")
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def row_faults(row: Row, order: Order, lexicon: Lexicon) -> list[str]:
    size, win_in = order.size, order.options.get("win_in")
    letters, owners = ("/".join([f"{tile}{{{size}}}"] * size) for tile in ("[a-z]", "[BR.]"))
    if not re.fullmatch(f"{letters}:{owners}:[br]" if win_in else letters, str(row["board"])):
        return [f"the board is not {'a position' if win_in else 'an opening'} of size {size}"]
    letters, _, rest = row["board"].partition(":")
    owners, _, mover = rest.replace("/", "").partition(":") if rest else ("." * size**2, "", "b")
    board = Board(letters.split("/"), lexicon)
    state = board.state(owners, mover.upper())

    playable = {word for m in members(state.legal) for word in board.spellings[board.tiles[m]]}
    everyday = sorted(playable & lexicon.everyday_set)
    expected = {
        "difficulty": None,
        "to_move": "blue" if mover == "b" else "red",
        "free_tiles": owners.count("."),
        "moves": state.legal.bit_count(),
        "everyday_moves": (state.legal & board.everyday).bit_count(),
        "longest_word": max(everyday, key=len, default=None),
        **dict.fromkeys(_RECORD if win_in else _PUZZLE),
    }
    faults = list(_differences(row, expected))
    if any(board.traces(lexicon.forbidden)):
        faults.append("a forbidden word can be traced")
    if win_in:
        return faults + _puzzle_faults(row, board, state, win_in)
    return [*faults, *_opening_faults(board, state), *_record_faults(row, board, state, order)]


def _differences(row: Row, expected: Row) -> Iterator[str]:
    for column, value in expected.items():
        if row[column] != value:
            yield f"{column} is {row[column]!s:.60}, but should be {value}"


def _puzzle_faults(row: Row, board: Board, state: State, win_in: int) -> list[str]:
    try:
        line = proved_line(board, state, json.loads(row["tree"]), win_in)
    except _MALFORMED as error:
        return [f"the tree is no proof: {error}"]
    return list(_differences(row, {"win_in": win_in, "answer": line[0], "line": line}))


def _opening_faults(board: Board, state: State) -> Iterator[str]:
    if not all(board.through):
        yield f"tile {board.through.index(0)} is in no word"
    if board.can_win(state, 2):
        yield "Blue can force a win within two words"
    elif all(board.can_win(board.play(state, move), 2) for move in members(state.legal)):
        yield "Red can force a win within two words"


def _record_faults(row: Row, board: Board, state: State, order: Order) -> Iterator[str]:
    """The games are replayed and recounted. That the bot chose their moves is not checked."""
    if row["record"] is None:
        if row.get("attempts") is not None:
            yield "a board that a search kept has no record"
        yield from _differences(row, dict.fromkeys(_RECORD))
        return
    results: Counter[str] = Counter()
    for number, game in enumerate(row["record"], 1):
        try:
            claimed, *paths = game.split()
            result = _replayed(board, state, paths)
        except _MALFORMED as error:
            yield f"game {number} cannot be replayed: {error}"
            return
        if result != claimed:
            yield f"game {number} is recorded as {claimed}, but its result is {result}"
        results[result] += 1

    limits, games, lead = order.recipe["fair"], results.total(), results["blue"] - results["red"]
    if games != limits["games"]:
        yield f"the record has {games} games, but the recipe asks for {limits['games']}"
        return
    counts = {"blue_wins": results["blue"], "red_wins": results["red"], "draws": results["draw"]}
    yield from _differences(row, {"games": games, **counts, "margin": 100 * lead / games})
    if 100 * abs(lead) > limits["max_margin"] * games:
        yield f"the margin is over {limits['max_margin']} points"
    if 100 * results["draw"] > limits["max_draws"] * games:
        yield f"over {limits['max_draws']}% of the games are drawn"


def _replayed(board: Board, state: State, paths: list[str]) -> str:
    """A game's result. A bot with no word that it may play is out of time."""
    before = None
    for path in paths:
        if state.other.joined:
            raise ValueError("play goes on after a win")
        move, word = board.read([int(tile) for tile in path.split("-")], state)
        if word in board.lexicon.unshown_set:
            raise ValueError(f"the bot plays an unshown word at {path}")
        before, state = state, board.play(state, move)
    last = "blue" if len(paths) % 2 else "red"
    if state.other.joined:
        return last
    # A side that cannot connect never can again, so only the last move can have come too late.
    if before and not _is_open(board, before):
        raise ValueError("play goes on after a draw")
    if state.legal & board.shown and _is_open(board, state):
        raise ValueError("it stops before the end")
    return last if board.can_connect(state.other, state.legal) else "draw"


def _is_open(board: Board, state: State) -> bool:
    return any(board.can_connect(side, state.legal) for side in (state.mover, state.other))
