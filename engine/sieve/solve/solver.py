"""Solve any board, and say why if it has no answer or no level."""

from itertools import combinations

from puzzlemill.engine.errors import AmbiguousBoardError, UnfitBoardError
from puzzlemill.engine.order import Options, RecipeTable
from puzzlemill.engine.sieve.board import Board, line_name, read_board
from puzzlemill.engine.sieve.recipe import read_recipe
from puzzlemill.engine.sieve.records import Answer, Reading, SievePlay, SieveSolved
from puzzlemill.engine.sieve.solve.explain import all_steps, measured_steps
from puzzlemill.wordlists.lexicon import Lexicon


def solve(text: str, lexicon: Lexicon, recipe: RecipeTable, options: Options) -> SieveSolved:
    # Nothing else in this module needs the kernels, which are slow to import.
    from puzzlemill.engine.sieve.solve.compiled import CompiledBoard, Level

    board = read_board(text)
    compiled = CompiledBoard(board, lexicon.alphabet)
    found = compiled.solutions(lexicon) if _clues_add_up(board) else []
    answers = [_answer(board, solution, lexicon) for solution in found]
    only = answers[0] if len(answers) == 1 else None
    unreadable = None if found else _unreadable_line(board, lexicon)
    if only:
        weights = read_recipe(recipe).weights
        verdict = _why_not_everyday(board, only.solution, lexicon) or compiled.level(weights)
    else:
        verdict = (
            "It has more than one solution."
            if found
            else _why_impossible(board, unreadable, lexicon)
        )
    level, reason = (verdict, None) if isinstance(verdict, Level) else (None, verdict)
    steps = explanation = None
    if options.get("explain"):
        play = with_readings(board, only, lexicon) if only else None
        steps, explanation = (measured_steps(play), all_steps(play)) if play else ([], [])
    return SieveSolved(
        board=board.text,
        size=board.size,
        solutions=len(found),
        solution=only.solution if only else None,
        difficulty=level.difficulty if level else None,
        reason=reason,
        words=only.words if only else None,
        effort=level.measures.effort if level else None,
        measures=level.measures if level else None,
        unreadable_line=unreadable,
        examples=[] if only else answers,
        differences=_differences(*found) if len(found) == 2 else [],
        steps=steps,
        explanation=explanation,
    )


def words_on(text: str, lexicon: Lexicon) -> list[str]:
    """The words that a line can be read as, or shows in neighbouring cells."""
    board = read_board(text)
    spelled = {word for line in range(2 * board.size) for _, word in board.spellings(line)}
    ends = list(combinations(range(board.size + 1), 2))
    runs = {letters[start:stop] for letters in board.lines for start, stop in ends}
    return sorted((spelled | runs) & lexicon.word_set)


def only_answer(solved: SieveSolved) -> Answer:
    """Refuses a board that has none, or several."""
    if solved.solution is None or solved.words is None:
        raise (AmbiguousBoardError if solved.solutions else UnfitBoardError)(solved.reason)
    return Answer(solution=solved.solution, words=solved.words)


def with_readings(board: Board, answer: Answer, lexicon: Lexicon) -> SievePlay:
    """All that is needed to play or explain a board without a dictionary."""
    readings = [
        [
            Reading(
                cells=cells,
                word=None if word in lexicon.unshown_set else word,
                everyday=int(word in lexicon.everyday_set),
            )
            for cells, word in board.spellings(line)
            if word in lexicon.word_set
        ]
        for line in range(2 * board.size)
    ]
    return SievePlay(
        board=board.text,
        size=board.size,
        solution=answer.solution,
        words=answer.words,
        readings=readings,
    )


def _answer(board: Board, solution: str, lexicon: Lexicon) -> Answer:
    words = board.words(solution)
    shown = ["*" * len(word) if word in lexicon.unshown_set else word for word in words]
    return Answer(solution=solution, words=shown)


def _differences(first: str, second: str) -> list[int]:
    pairs = zip(first.replace("/", ""), second.replace("/", ""), strict=True)
    return [cell for cell, (one, other) in enumerate(pairs) if one != other]


def _clues_add_up(board: Board) -> bool:
    """Rows and columns keep the same cells. Backtracking can take an age to notice."""
    return sum(board.clues[: board.size]) == sum(board.clues[board.size :])


def _unreadable_line(board: Board, lexicon: Lexicon) -> int | None:
    for line in range(2 * board.size):
        if not any(word in lexicon.word_set for _, word in board.spellings(line)):
            return line
    return None


def _why_impossible(board: Board, unreadable: int | None, lexicon: Lexicon) -> str:
    if unreadable is not None:
        name, letters = line_name(board.size, unreadable).capitalize(), board.lines[unreadable]
        clue = board.clues[unreadable]
        letters, lengths = lexicon.alphabet.upper(letters), set(map(len, lexicon.words))
        if clue in lengths or not lengths:
            return f"{name} cannot be read: {letters} holds no {clue}-letter word."
        if clue > max(lengths):
            limit = f"stops at {max(lengths)} letters"
        else:
            limit = f"starts at {min(lengths)} letters" if clue < min(lengths) else "has none"
        return f"{name} cannot be read: it needs a {clue}-letter word, and the word list {limit}."
    if _clues_add_up(board):
        return "Every line can be read, but no choice of readings agrees."
    across, down = sum(board.clues[: board.size]), sum(board.clues[board.size :])
    return f"The row clues keep {across} letters, but the column clues keep {down}."


def _why_not_everyday(board: Board, solution: str, lexicon: Lexicon) -> str | None:
    for line, word in enumerate(board.words(solution)):
        if word not in lexicon.everyday_set:
            where = line_name(board.size, line).capitalize()
            if word in lexicon.unshown_set:
                return f"{where} hides a word that is blocked from being shown."
            return f"{where} hides {lexicon.alphabet.upper(word)}, which is not an everyday word."
    return None
