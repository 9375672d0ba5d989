"""Every fault in a bank row."""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec

from puzzlemill.engine.hex.checker.effort import rating, tempting_moves
from puzzlemill.engine.hex.checker.rules import Board, State, members
from puzzlemill.engine.hex.checker.trees import proved_line
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.records import HexRow, Tree
from puzzlemill.engine.order import Order
from puzzlemill.wordlists.lexicon import Lexicon


def check(row: HexRow, order: Order, lexicon: Lexicon) -> list[str]:
    size, win_in = order.size, order.options.get("win_in")
    tiles = lexicon.alphabet.letters, "BR."
    letters, owners = ("/".join([f"[{tile}]{{{size}}}"] * size) for tile in tiles)
    if not re.fullmatch(f"{letters}:{owners}:[br]" if win_in else letters, row.board):
        return [f"the board is not {'a position' if win_in else 'an opening'} of size {size}"]
    letters, _, rest = row.board.partition(":")
    owners, _, mover = rest.replace("/", "").partition(":") if rest else ("." * size**2, "", "b")
    board = Board(letters.split("/"), lexicon)
    state = board.state(owners, mover.upper())

    playable = {word for m in members(state.legal) for word in board.spellings[board.tiles[m]]}
    everyday = sorted(playable & lexicon.everyday_set)
    faults = _differences(
        to_move=(row.to_move, "blue" if mover == "b" else "red"),
        free_tiles=(row.free_tiles, owners.count(".")),
        moves=(row.moves, state.legal.bit_count()),
        everyday_moves=(row.everyday_moves, (state.legal & board.everyday).bit_count()),
        longest_word=(row.longest_word, max(everyday, key=len, default=None)),
    )
    faults += _stray_games(row) if win_in else _stray_solution(row)
    if any(board.traces(lexicon.forbidden)):
        faults.append("a forbidden word can be traced")
    if win_in:
        return [*faults, *_puzzle_faults(row, board, state, order)]
    return [*faults, *_opening_faults(board, state), *_record_faults(row, board, state, order)]


def _differences(**columns: tuple[object, object]) -> list[str]:
    """Each column comes with its stored value and its right one."""
    return [
        f"{column} is {stored!s:.60}, but should be {right}"
        for column, (stored, right) in columns.items()
        if stored != right
    ]


def _not_null(**columns: object) -> list[str]:
    return _differences(**{column: (stored, None) for column, stored in columns.items()})


def _stray_games(row: HexRow) -> list[str]:
    counts = _not_null(games=row.games, blue_wins=row.blue_wins, red_wins=row.red_wins)
    return counts + _not_null(draws=row.draws, margin=row.margin, record=row.record)


def _stray_solution(row: HexRow) -> list[str]:
    solution = _not_null(win_in=row.win_in, answer=row.answer, line=row.line, tree=row.tree)
    return solution + _not_null(difficulty=row.difficulty, effort=row.effort)


def _puzzle_faults(row: HexRow, board: Board, state: State, order: Order) -> Iterator[str]:
    win_in, min_letters = order.options["win_in"], order.options.get("min_letters", 0)
    try:
        tree = msgspec.json.decode(row.tree or "null", type=Tree)
        paths = proved_line(board, state, tree, win_in)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        yield f"the tree is no proof: {error}"
        return
    line = ["".join(board.letters[tile] for tile in path) for path in paths]
    yield from _differences(
        win_in=(row.win_in, win_in), answer=(row.answer, line[0]), line=(row.line, line)
    )
    if len(shortest := min(line[::2], key=len)) < min_letters:
        yield f"the winner's {shortest} has under {min_letters} letters"

    # Older banks hold ungraded puzzles, but none that is a win in 1 or has `min_letters`.
    if row.difficulty is None and row.effort is None and win_in > 1 and not min_letters:
        return
    tempting = tempting_moves(board, state, paths[0])
    difficulty, effort = rating(board, state, paths[::2], tempting)
    yield from _differences(difficulty=(row.difficulty, difficulty), effort=(row.effort, effort))
    if win_in == 1 and row.attempts is not None and (len(line[0]) < 4 or tempting < 5):
        yield "a search kept a win in 1 that is a give-away"


def _opening_faults(board: Board, state: State) -> Iterator[str]:
    if not all(board.through):
        yield f"tile {board.through.index(0)} is in no word"
    if board.can_win(state, 2):
        yield "Blue can force a win within two words"
    elif all(board.can_win(board.play(state, move), 2) for move in members(state.legal)):
        yield "Red can force a win within two words"


def _record_faults(row: HexRow, board: Board, state: State, order: Order) -> Iterator[str]:
    """The games are replayed and recounted. That the bot chose their moves is not checked."""
    if row.record is None:
        if row.attempts is not None:
            yield "a board that a search kept has no record"
        yield from _stray_games(row)
        return
    results: Counter[str] = Counter()
    for number, game in enumerate(row.record, 1):
        try:
            claimed, *paths = game.split()
            result = _replayed(board, state, paths)
        except ValueError as error:
            yield f"game {number} cannot be replayed: {error}"
            return
        if result != claimed:
            yield f"game {number} is recorded as {claimed}, but its result is {result}"
        results[result] += 1

    limits = read_recipe(order.recipe).fair
    games, lead = results.total(), results["blue"] - results["red"]
    if games != limits.games:
        yield f"the record has {games} games, but the recipe asks for {limits.games}"
        return
    yield from _differences(
        games=(row.games, games),
        blue_wins=(row.blue_wins, results["blue"]),
        red_wins=(row.red_wins, results["red"]),
        draws=(row.draws, results["draw"]),
        margin=(row.margin, 100 * lead / games),
    )
    if 100 * abs(lead) > limits.max_margin * games:
        yield f"the margin is over {limits.max_margin} points"
    if 100 * results["draw"] > limits.max_draws * games:
        yield f"over {limits.max_draws}% of the games are drawn"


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
