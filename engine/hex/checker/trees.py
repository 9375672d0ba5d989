"""Re-proving a puzzle from its tree. Nothing that the tree claims is taken on trust."""

from collections.abc import Iterator, Sequence

from puzzlemill.engine.hex.board import Path
from puzzlemill.engine.hex.checker.rules import Board, Move, Moves, State, any_of, members
from puzzlemill.engine.hex.records import Line, Node, Tree


def proved_line(board: Board, state: State, tree: Tree, win_in: int) -> list[Path]:
    """The paths of the main line. Raises `ValueError` at the first thing that does not hold."""
    _require(not state.mover.joined and not state.other.joined, "the game is already over")
    _require(win_in == 1 or not board.can_win(state, win_in - 1), "there is a shorter win")
    _require(len(tree.wins) == 1, "it must have exactly one winning first move")
    _check_node(board, state, tree, win_in)
    first = _move_named(board, tree.wins[0].key)
    if win_in == 1:
        _require(not tree.lines, "play goes on after a win")
    else:
        _check_lines(board, board.play(state, first), tree.lines, win_in)
    line = list(_main_line(board, state, tree))
    _require(len(line) == 2 * win_in - 1, "the main line's defence gives up early")
    return line


def _check_node(board: Board, state: State, node: Node, left: int) -> None:
    """Wrong moves must be refuted. The right ones are searched for, or proved by the lines."""
    _require(node.left == left, "a node has the wrong number of words left")
    wins = [_move_named(board, win.key) for win in node.wins]
    if left < 3:
        _require(sorted(wins) == list(board.wins(state, left)), "a node's winning moves are wrong")
    _require(bool(wins), "a defence holds")
    if node.hint is None:
        _require(not board.can_win(state, left, board.shown), "a node lacks its hint")
    else:
        _require(_shown(board, state, node.hint) in wins, "a hint does not win")

    for move, win in zip(wins, node.wins, strict=True):
        after = board.play(state, move)
        if after.other.joined:
            _require(win.reply is None and win.next is None, "play goes on after a win")
        else:
            reply = _shown(board, after, win.reply or ())
            if win.next is None:
                raise ValueError("it stops before the win")
            _check_node(board, board.play(after, reply), win.next, left - 1)

    tried = [_move_named(board, key) for group in node.refutations for key in group.tries]
    covered = sorted(wins + tried) == list(members(state.legal)) if left > 1 else not tried
    _require(covered, "it does not answer each legal move exactly once")
    for group in node.refutations:
        for key in group.tries:
            after = board.play(state, _move_named(board, key))
            _require(_refutes(board, after, group.reply, left - 1), f"{key} is not refuted")


def _refutes(board: Board, state: State, reply: Sequence[int] | None, left: int) -> bool:
    if state.other.joined or reply is None:
        return not state.other.joined and not state.legal
    after = board.play(state, _shown(board, state, reply))
    return after.other.joined or not board.can_win(after, left)


def _check_lines(board: Board, state: State, lines: Sequence[Line], win_in: int) -> None:
    """Every defence to the first move loses to everyday words."""
    defences = [_move_named(board, key) for line in lines for key in line.against]
    _require(sorted(defences) == list(members(state.legal)), "the lines miss a defence")
    for line in lines:
        _require(win_in == 3 or not line.finishers, "a line is too long")
        finishers: Moves = any_of(1 << _everyday(board, state, path) for path in line.finishers)
        for key in line.against:
            defended = board.play(state, _move_named(board, key))
            after = board.play(defended, _everyday(board, defended, line.answer))
            winner = after.other
            _require(not finishers & ~(winner.first & winner.second), "a finisher does not finish")
            won = winner.joined or board.is_lost(after, finishers)
            _require(won and not defended.other.joined, f"the defence {key} holds")


def _main_line(board: Board, state: State, node: Node | None) -> Iterator[Path]:
    while node:
        hint = node.hint or ()
        move = _everyday(board, state, hint)
        yield hint
        (win,) = (win for win in node.wins if _move_named(board, win.key) == move)
        state, node = board.play(state, move), win.next
        if node:
            reply = win.reply or ()
            yield reply
            state = board.play(state, board.read(reply, state)[0])


def _move_named(board: Board, key: str) -> Move:
    tiles = [int(tile) for tile in key.split(",")]
    named = frozenset(tiles) in board.move_of and key == ",".join(map(str, sorted(set(tiles))))
    _require(named, f"{key} is not the key of a move")
    return board.move_of[frozenset(tiles)]


def _shown(board: Board, state: State, path: Sequence[int]) -> Move:
    move, word = board.read(path, state)
    _require(word not in board.lexicon.unshown_set, f"it shows an unshown word at {list(path)}")
    return move


def _everyday(board: Board, state: State, path: Sequence[int]) -> Move:
    move, word = board.read(path, state)
    _require(word in board.lexicon.everyday_set, f"the winner's {word} is not an everyday word")
    return move


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
