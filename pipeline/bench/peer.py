"""Racing a solver against another program."""

import shlex
import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from puzzlemill.engine.measurements import Race, Scorer, Work
from puzzlemill.pipeline.bench.timing import ROUNDS, Timing
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.errors import InputError


def race_peer(command: str, races: Iterable[Race]) -> Iterator[Timing]:
    """Our solver and the other program, turn about, on the same boards.

    Neither is charged for starting: the peer's time for one board is taken off its total.
    """
    theirs = partial(_peer_scores, command)
    for name, boards, ours in races:
        starts, peer_times, our_times = [], [], []
        for _ in range(ROUNDS):
            starts.append(_timed_scores(theirs, boards[:1])[0])
            seconds, peer_scores = _timed_scores(theirs, boards)
            peer_times.append(seconds)
            seconds, our_scores = _timed_scores(ours, boards)
            our_times.append(seconds)
            _refuse_disagreement(boards, our_scores, peer_scores)
        if min(peer_times) < 1.2 * min(starts):
            raise InputError("The peer spent its time starting, not solving. Raise --boards.")
        work = Work({"boards": len(boards)}, sum(our_scores))
        peer = Timing(f"{name} peer", min(peer_times) - min(starts), work)
        yield from (peer, Timing(f"{name} solver", min(our_times), work, peer))


def _timed_scores(scorer: Scorer, boards: Sequence[str]) -> tuple[float, list[int]]:
    started = time.perf_counter()
    scores = scorer(boards)
    return time.perf_counter() - started, scores


def _peer_scores(command: str, boards: Sequence[str]) -> list[int]:
    """Give a program one board a line, and read the number that ends each line it prints."""
    try:
        done = subprocess.run(
            shlex.split(command) or [""],
            input="".join(f"{board}\n" for board in boards),
            capture_output=True,
            text=True,
            errors="replace",
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot run the peer {command!r}: {error}.") from None
    if done.returncode:
        last_words = done.stderr.strip().rpartition("\n")[2]
        raise InputError(f"The peer ended with status {done.returncode}. {last_words}".strip())
    lines = done.stdout.replace(":", " ").replace(",", " ").splitlines()
    ends = [line.split()[-1] for line in lines if line.strip()]
    if len(ends) != len(boards) or not all(end.isdecimal() for end in ends):
        raise InputError("The peer must print one line for each board, ending in its score.")
    return [int(end) for end in ends]


def _refuse_disagreement(boards: Sequence[str], ours: list[int], theirs: list[int]) -> None:
    differing = [
        scores for scores in zip(boards, ours, theirs, strict=True) if scores[1] != scores[2]
    ]
    if differing:
        board, our_score, their_score = differing[0]
        raise ShortfallError(
            f"The peer disagrees on {len(differing):,} of {len(boards):,} boards: it gives {board} "
            f"{their_score}, not {our_score}. It needs the same word list, and classic scoring."
        )
