"""Why a puzzle's solution works, in one sentence. The terminal, paper and the player all say it."""

from collections import Counter
from collections.abc import Sequence

from puzzlemill.engine.hex.board import Path, opponent
from puzzlemill.engine.hex.records import Node, Reason
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.hex.solve.explain import listed
from puzzlemill.engine.hex.solve.traced_board import Move, TracedBoard, Turn

_PLAIN_LETTERS = 3


def reasons(traced: TracedBoard, turn: Turn, node: Node, lead: str = "") -> dict[str, Reason]:
    """A reason for each way to solve a puzzle.

    Each is under the key of the winner's last word but one, or of the only word in a win in 1.
    """
    traced.reset_budget()
    winner, loser, found = turn.mover.title(), opponent(turn.mover).title(), {}
    for win in node.wins:
        move = traced.move_at(map(int, win.key.split(",")))
        name = _name(traced, move)
        if win.next is None or win.reply is None:
            sentence = f"{name} is the only word that closes the gap between {winner}'s edges."
            found[win.key] = Reason(sentence=sentence, threats=[traced.path(move)])
        elif win.next.left == 1:
            threats = _unblockable(traced, turn, move, win.next.hint)
            sentence = f"{lead}{name} {_threatening(traced, threats, loser)}."
            found[win.key] = Reason(sentence=sentence, threats=list(map(traced.path, threats)))
        else:
            reply = traced.move_at(win.reply)
            later = traced.after(traced.after(turn, move), reply)
            opening = f"{name} prepares the way: after {loser}'s {_name(traced, reply)}, "
            found |= reasons(traced, later, win.next, opening)
    return found


def _unblockable(traced: TracedBoard, turn: Turn, move: Move, finisher: Path | None) -> list[Move]:
    """A few of a move's threats that no one reply overlaps, or none if they may not be shown.

    The word that ends the line comes first, and the others are as plain as will do.
    """
    if finisher is None:
        return []
    replies = [traced.bits(reply) for reply in traced.legal_moves(traced.after(turn, move))]
    blocks = {
        threat: {reply for reply in replies if reply & bits}
        for threat in traced.threats(turn, move, Rarity.SHOWN)
        if (bits := traced.bits(threat))
    }
    everyday = [threat for threat in blocks if threat < traced.known(Rarity.EVERYDAY)]
    plain = [threat for threat in everyday if len(traced.word(threat)) >= _PLAIN_LETTERS]
    for choices in plain, everyday, list(blocks):
        chosen = [traced.move_at(finisher)]
        left = blocks[chosen[0]]
        while fewer := [(len(left & blocks[t]), t) for t in choices if not left <= blocks[t]]:
            chosen.append(min(fewer)[1])
            left = left & blocks[chosen[-1]]
        if not left:
            return chosen
    return []


def _threatening(traced: TracedBoard, threats: Sequence[Move], loser: str) -> str:
    if not threats:
        return f"leaves more ways to finish than one word of {loser}'s can block"
    places = Counter(_name(traced, threat) for threat in threats)
    names = [name if n == 1 else f"{name} in {n} places" for name, n in places.items()]
    each = "both" if len(threats) == 2 else "them all"
    return f"threatens to finish with {listed(names, 'or')}, and {loser} cannot block {each}"


def _name(traced: TracedBoard, move: Move) -> str:
    is_shown = move < traced.known(Rarity.SHOWN)
    return traced.alphabet.upper(traced.word(move)) if is_shown else "that word"
