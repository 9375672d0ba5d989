"""A forced win, spelled out: its main line, and the tree that answers every try."""

from itertools import chain

from puzzlemill.engine.hex.board import move_key
from puzzlemill.engine.hex.table import Move, Table, Turn
from puzzlemill.engine.hex.tracing import Rarity
from puzzlemill.engine.order import Json


class UnshownDefenceError(Exception):
    """The only defence that will do is a word that the computer never plays."""


def hint(table: Table, turn: Turn, left: int) -> Move | None:
    """The quickest win in everyday words, or failing that in words that may be shown."""
    for vocabulary in (Rarity.EVERYDAY, Rarity.SHOWN):
        for within in range(1, left + 1):
            if wins := table.wins(turn, within, vocabulary, limit=1):
                return wins[0]
    return None


def stubborn_defence(table: Table, turn: Turn, left: int) -> Move | None:
    """The reply that holds out longest, and then leaves the winner the fewest ways through."""
    best, longest, fewest = None, 0, 0
    for reply in table.legal_moves(turn, Rarity.SHOWN):
        after = table.after(turn, reply)
        for within in range(1, left + 1):
            # Counting further than the best so far would change nothing.
            limit = fewest if within == longest else 1 if within < longest else None
            if ways := len(table.wins(after, within, limit=limit)):
                if (within, -ways) > (longest, -fewest):
                    best, longest, fewest = reply, within, ways
                break
    return best


def main_line(table: Table, turn: Turn, win_in: int) -> list[Move]:
    """Hints and stubborn defences in turn. It stops short at a word that is never shown."""
    line: list[Move] = []
    for left in range(win_in, 0, -1):
        if (move := hint(table, turn, left)) is None:
            break
        line.append(move)
        if move in table.wins(turn, 1):
            break
        turn = table.after(turn, move)
        if (reply := stubborn_defence(table, turn, left - 1)) is None:
            break
        line.append(reply)
        turn = table.after(turn, reply)
    return line


def solution_tree(table: Table, turn: Turn, win_in: int) -> Json:
    """The tree of a position whose one winning move wins in everyday words."""
    (first,) = table.wins(turn, win_in, Rarity.EVERYDAY, limit=1)
    return _node(table, turn, win_in) | {"lines": _lines(table, table.after(turn, first), win_in)}


def _node(table: Table, turn: Turn, left: int) -> Json:
    wins, finishers = table.wins(turn, left), set(table.wins(turn, 1))
    best = hint(table, turn, left)
    wrong = sorted(set(table.legal_moves(turn)) - set(wins)) if left > 1 else []
    return {
        "left": left,
        "hint": _path(table, best),
        "wins": [
            {"key": _key(table, move), "reply": None, "next": None}
            | ({} if move in finishers else _defended(table, table.after(turn, move), left - 1))
            for move in wins
        ],
        "refutations": _refutations(table, turn, left, wrong),
    }


def _defended(table: Table, turn: Turn, left: int) -> Json:
    if (reply := stubborn_defence(table, turn, left)) is None:
        raise UnshownDefenceError
    return {"reply": _path(table, reply), "next": _node(table, table.after(turn, reply), left)}


def _refutations(table: Table, turn: Turn, left: int, wrong: list[Move]) -> list[Json]:
    """Wrong moves, grouped by reply. A win comes first, then a reply that has served before."""
    tries: dict[Move | None, list[str]] = {}
    counter_wins = table.wins(turn.passed(), 1, Rarity.SHOWN)
    for move in wrong:
        after = table.after(turn, move)
        replies = table.legal_moves(after, Rarity.SHOWN)
        legal = set(replies)
        likely = (r for r in chain(counter_wins, tries) if r is not None and r in legal)
        holding = (
            reply
            for reply in chain(likely, replies)
            if not table.wins(table.after(after, reply), left - 1, limit=1)
        )
        refutation = next(holding, None)
        if refutation is None and table.legal_moves(after):
            raise UnshownDefenceError
        tries.setdefault(refutation, []).append(_key(table, move))
    return [{"reply": _path(table, reply), "tries": keys} for reply, keys in tries.items()]


def _lines(table: Table, turn: Turn, win_in: int) -> list[Json]:
    """Every defence to the first move, grouped by its everyday answer."""
    against: dict[Move, list[str]] = {}
    for defence in table.legal_moves(turn):
        after = table.after(turn, defence)
        answers = table.wins(after, 1, Rarity.EVERYDAY)
        answers = answers or table.wins(after, win_in - 1, Rarity.EVERYDAY)
        answer = next((move for move in against if move in answers), answers[0])
        against.setdefault(answer, []).append(_key(table, defence))

    again = turn.passed()
    connecting = table.wins(again, 1)
    lines = []
    for answer, keys in against.items():
        finishers = table.wins(table.after(again, answer).passed(), 1, Rarity.EVERYDAY)
        paths = [] if answer in connecting else [_path(table, move) for move in finishers]
        lines.append({"against": keys, "answer": _path(table, answer), "finishers": paths})
    return lines


def _key(table: Table, move: Move) -> str:
    return move_key(table.path(move))


def _path(table: Table, move: Move | None) -> list[int] | None:
    return None if move is None else list(table.path(move))
