"""A forced win, spelled out: its main line, and the tree that answers every try."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from puzzlemill.engine.hex.board import Path, move_key
from puzzlemill.engine.hex.records import Line, Node, Refutation, Tree, Win
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.hex.solve.traced_board import Move, TracedBoard, Turn


class UnshownDefenceError(Exception):
    """The only defence that will do is a word that the computer never plays."""


def hint(traced: TracedBoard, turn: Turn, left: int) -> Move | None:
    """The quickest win in everyday words, or failing that in words that may be shown."""
    for vocabulary in (Rarity.EVERYDAY, Rarity.SHOWN):
        for within in range(1, left + 1):
            if wins := traced.wins(turn, within, vocabulary, limit=1):
                return wins[0]
    return None


class Defences(NamedTuple):
    """Two of the replies that hold out longest. They are often the same move."""

    plainest: Move
    """The one to show: an everyday word, if one holds out for that long."""
    hardest: Move
    """The one that leaves the winner the fewest winning moves."""


def defences(traced: TracedBoard, turn: Turn, left: int) -> Defences | None:
    """The best replies against a winner who has `left` words, or None if none may be shown."""
    best, longest, fewest, everyday = None, 0, 0, traced.known(Rarity.EVERYDAY)
    for reply in traced.legal_moves(turn, Rarity.SHOWN):  # the everyday ones come first
        after = traced.after(turn, reply)
        for within in range(1, left + 1):
            # Counting further than the best so far would change nothing.
            limit = fewest if within == longest else 1 if within < longest else None
            if ways := len(traced.wins(after, within, limit=limit)):
                if (within, -ways) > (longest, -fewest):
                    if best and within == longest and best.plainest < everyday <= reply:
                        best = Defences(best.plainest, reply)
                    else:
                        best = Defences(reply, reply)
                    longest, fewest = within, ways
                break
    return best


def main_line(traced: TracedBoard, turn: Turn, win_in: int) -> list[Move]:
    """Hints and stubborn defences in turn. It stops short at a word that is never shown."""
    line: list[Move] = []
    for left in range(win_in, 0, -1):
        if (move := hint(traced, turn, left)) is None:
            break
        line.append(move)
        if move in traced.wins(turn, 1):
            break
        turn = traced.after(turn, move)
        if (replies := defences(traced, turn, left - 1)) is None:
            break
        line.append(replies.plainest)
        turn = traced.after(turn, replies.plainest)
    return line


def line_of(node: Node | None) -> Iterator[Path]:
    """A tree's main line: each hint, and the reply to it."""
    while node and node.hint:
        (win,) = (win for win in node.wins if win.key == move_key(node.hint))
        yield from filter(None, (node.hint, win.reply))
        node = win.next


def solution_tree(traced: TracedBoard, turn: Turn, win_in: int) -> Tree:
    """The tree of a position whose one winning move wins in everyday words."""
    (first,) = traced.wins(turn, win_in, Rarity.EVERYDAY, limit=1)
    root = _node(traced, turn, win_in)
    lines = _lines(traced, traced.after(turn, first), win_in) if win_in > 1 else []
    return Tree(
        left=root.left, hint=root.hint, wins=root.wins, refutations=root.refutations, lines=lines
    )


def _node(traced: TracedBoard, turn: Turn, left: int) -> Node:
    wins, finishers = traced.wins(turn, left), set(traced.wins(turn, 1))
    best = hint(traced, turn, left)
    wrong = sorted(set(traced.legal_moves(turn)) - set(wins)) if left > 1 else []
    return Node(
        left=left,
        hint=_path(traced, best),
        wins=[_win(traced, turn, move, 0 if move in finishers else left - 1) for move in wins],
        refutations=_refutations(traced, turn, left, wrong),
    )


def _win(traced: TracedBoard, turn: Turn, move: Move, left: int) -> Win:
    """`left` counts the words that may follow this move: 0 if it connects."""
    key, after = _key(traced, move), traced.after(turn, move)
    if not left:
        return Win(key=key, reply=None, next=None)
    if (replies := defences(traced, after, left)) is None:
        raise UnshownDefenceError
    # The hardest defence decides whether this is a puzzle, whichever one is then shown.
    reply = replies.hardest
    following = _node(traced, traced.after(after, reply), left)
    if replies.plainest != reply:
        with suppress(UnshownDefenceError):
            following = _node(traced, traced.after(after, replies.plainest), left)
            reply = replies.plainest
    return Win(key=key, reply=traced.path(reply), next=following)


def _refutations(traced: TracedBoard, turn: Turn, left: int, wrong: list[Move]) -> list[Refutation]:
    """Wrong moves, grouped by reply.

    Any everyday reply that holds comes before a rarer one. Within each kind, a win comes first, and
    then a reply that has served before.
    """
    tries: dict[Move | None, list[str]] = {}
    counter_wins = traced.wins(turn.passed(), 1, Rarity.SHOWN)
    replies, everyday = traced.legal_moves(turn, Rarity.SHOWN), traced.known(Rarity.EVERYDAY)
    for move in wrong:
        after = traced.after(turn, move)
        likely = [reply for reply in chain(counter_wins, tries) if reply is not None]
        plain = (reply for reply in chain(likely, replies) if reply < everyday)
        rare = (reply for reply in chain(likely, replies) if reply >= everyday)
        refutation = _first_to_hold(traced, after, left - 1, chain(plain, rare))
        if refutation is None and traced.legal_moves(after):
            raise UnshownDefenceError
        tries.setdefault(refutation, []).append(_key(traced, move))
    return [Refutation(reply=_path(traced, reply), tries=keys) for reply, keys in tries.items()]


def _first_to_hold(
    traced: TracedBoard, turn: Turn, left: int, replies: Iterable[Move]
) -> Move | None:
    """The first of some replies that is legal, and leaves no win within `left` words."""
    taken = turn.mine | turn.theirs
    for reply in replies:
        if traced.bits(reply) & taken:
            continue
        if not traced.wins(traced.after(turn, reply), left, limit=1):
            return reply
    return None


def _lines(traced: TracedBoard, turn: Turn, win_in: int) -> list[Line]:
    """Every defence to the first move, grouped by its everyday answer."""
    against: dict[Move, list[str]] = {}
    for defence in traced.legal_moves(turn):
        after = traced.after(turn, defence)
        answers = traced.wins(after, 1, Rarity.EVERYDAY)
        answers = answers or traced.wins(after, win_in - 1, Rarity.EVERYDAY)
        answer = next((move for move in against if move in answers), answers[0])
        against.setdefault(answer, []).append(_key(traced, defence))

    again = turn.passed()
    connecting = traced.wins(again, 1)
    lines = []
    for answer, keys in against.items():
        finishers = traced.wins(traced.after(again, answer).passed(), 1, Rarity.EVERYDAY)
        paths = [] if answer in connecting else [traced.path(move) for move in finishers]
        lines.append(Line(against=keys, answer=traced.path(answer), finishers=paths))
    return lines


def _key(traced: TracedBoard, move: Move) -> str:
    return move_key(traced.path(move))


def _path(traced: TracedBoard, move: Move | None) -> Path | None:
    return None if move is None else traced.path(move)
