"""A solved position, in sentences."""

from collections.abc import Sequence

from puzzlemill.engine.hex.board import COLOURS, Colour, opponent, tile_name
from puzzlemill.engine.hex.records import HexSolved, Word
from puzzlemill.wordlists.wording import counted

EDGES = {"blue": "top to bottom", "red": "left to right"}
_THREATS_NAMED = 4


def explanation(solved: HexSolved, threats: Sequence[str]) -> list[str]:
    """`threats` are the words that would finish after the winner's last move but one."""
    status = solved.status
    if status in COLOURS:
        return [f"{status.title()} has joined {EDGES[status]}, and has won."]
    routes = [_route(solved, colour) for colour in COLOURS]
    if status == "draw":
        return [*routes, "Neither side can connect, so the game is drawn."]
    if solved.to_move is None:
        return [*routes, "Add :b or :r to the board to say who moves, and get the best moves."]
    if solved.win_in:
        return _forced_win(solved, solved.to_move, solved.win_in, threats)
    return [*routes, *_no_win(solved, solved.to_move)]


def placed(word: Word, solved: HexSolved) -> str:
    """Such as `CAT (a1 b1 b2)`."""
    tiles = " ".join(tile_name(tile, solved.size) for tile in word.tiles)
    return f"{solved.alphabet.upper(word.word)} ({tiles})"


def _route(solved: HexSolved, colour: Colour) -> str:
    witness, name = solved.witness(colour), colour.title()
    if witness is None:
        return f"{name} cannot join {EDGES[colour]}: no words on separate free tiles get across."
    words = listed([solved.alphabet.upper(word.word) for word in witness], "and")
    return f"{name} could still join {EDGES[colour]}, with {words}."


def _no_win(solved: HexSolved, mover: Colour) -> list[str]:
    name, best = mover.title(), solved.best_moves
    sentences = [f"{name} has no forced win within {counted(solved.searched, 'word')}."]
    if best:
        sentences.append(f"The computer would play {placed(best[0], solved)}.")
    return sentences


def _forced_win(solved: HexSolved, mover: Colour, win_in: int, threats: Sequence[str]) -> list[str]:
    winner, loser = mover.title(), opponent(mover).title()
    line = [placed(word, solved) for word in solved.line]
    sentences = [f"{winner} wins in {counted(win_in, 'word')}, whatever {loser} does."]
    finished = bool(threats) or win_in == 1
    for ply, word in enumerate(line):
        if ply % 2:
            sentences.append(f"{loser}'s most stubborn defence is {word}.")
        elif finished and ply == len(line) - 1:
            sentences.append(f"{winner} joins {EDGES[mover]} with {word}.")
        elif finished and ply == len(line) - 3:
            named = [solved.alphabet.upper(threat) for threat in threats[:_THREATS_NAMED]]
            if more := len(threats) - len(named):
                named.append(f"{more} more")
            sentences.append(
                f"{winner} plays {word}, and threatens to finish with {listed(named, 'or')}. "
                f"No one word of {loser}'s blocks every way through."
            )
        else:
            sentences.append(f"{winner} plays {word}.")
    return sentences


def listed(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]
