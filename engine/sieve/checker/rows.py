"""Recheck a bank row: its words, its uniqueness, its grade and every stored measure."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import asdict

from puzzlemill.engine.order import AVOID, BLANK, INCLUDE, PATTERN, POOL, Order
from puzzlemill.engine.sieve.board import HIDDEN_LENGTHS, LEVEL_SIZES, Board, line_name, read_board
from puzzlemill.engine.sieve.checker.rules import Puzzle, TooManyReadingsError, solution_text
from puzzlemill.engine.sieve.recipe import STANDARD_EFFORT, Effort, read_recipe
from puzzlemill.engine.sieve.records import Measures, SieveRow
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class TrueValues(NamedTuple):
    """What a row should hold. A board has measures only if its words are everyday ones."""

    solution: str
    words: list[str]
    difficulty: str | None = None
    measures: Measures | None = None


def check(row: SieveRow, order: Order, lexicon: Lexicon) -> list[str]:
    try:
        board = read_board(row.board)
    except InputError as error:
        return [f"the board text is not valid: {error}"]
    if board.text != row.board or board.size != order.size:
        return [f"the board text is not that of a {order.size}x{order.size} board"]
    puzzle = Puzzle(board, lexicon)
    faults = [
        f"{line_name(board.size, line)} shows or reads a forbidden word"
        for line in puzzle.forbidden_lines
    ]
    try:
        solutions = puzzle.solutions(puzzle.dictionary)
    except TooManyReadingsError:
        return [*faults, "its lines read in too many ways for its solutions to be counted"]
    if len(solutions) != 1:
        return [*faults, "it has more than one solution" if solutions else "it has no solution"]
    expected = true_values(puzzle, solutions[0], read_recipe(order.recipe).effort)
    words = expected.words
    faults += [
        f"the word in {line_name(board.size, line)} is not an everyday word"
        for line, word in enumerate(words)
        if word not in lexicon.everyday_set
    ]
    return [*faults, *_wrong_values(row, expected), *_departures(row, order, board, words)]


def true_values(puzzle: Puzzle, answer: int, weights: Effort = STANDARD_EFFORT) -> TrueValues:
    readings = [answer & line for line in puzzle.lines]
    words = [puzzle.spelled[line][cells] for line, cells in enumerate(readings)]
    solution = solution_text(answer, puzzle.size)
    if all(cells in puzzle.everyday[line] for line, cells in enumerate(readings)):
        return TrueValues(solution, words, *_grade_and_measures(puzzle, answer, words, weights))
    return TrueValues(solution, words)


def _grade_and_measures(
    puzzle: Puzzle, answer: int, words: list[str], weights: Effort
) -> tuple[str | None, Measures]:
    lines, cells = len(words), puzzle.size**2
    spelled = [[puzzle.spelled[n][c] for c in puzzle.everyday[n]] for n in range(lines)]
    own = [texts.count(word) for texts, word in zip(spelled, words, strict=True)]
    steps = list(puzzle.steps(puzzle.everyday, puzzle.everyday, answer))
    harder = [step for step in steps if step.technique != "only-word"]
    what_ifs = [step for step in harder if step.technique != "agreed"]
    explained = puzzle.steps(puzzle.everyday, puzzle.dictionary, answer, weights)
    if what_ifs:
        difficulty = None if steps[-1].technique == "stuck" else "hard"
    elif harder:
        difficulty = "medium"
    else:
        by_any_word = puzzle.steps(puzzle.dictionary, puzzle.dictionary, answer)
        difficulty = "easy" if all(s.technique == "only-word" for s in by_any_word) else None
    return difficulty, Measures(
        filler=(cells - answer.bit_count()) / cells,
        readings_per_line=sum(map(len, spelled)) / lines,
        only_word_lines=sum(len(texts) == 1 for texts in spelled),
        different_word=sum(len(set(texts)) > 1 for texts in spelled) / lines,
        own_word_two_ways=sum(count > 1 for count in own) / lines,
        cells_before_stuck=harder[0].decided.bit_count() if harder else cells,
        cells_before_what_if=what_ifs[0].decided.bit_count() if what_ifs else cells,
        agreed_steps=len(harder) - len(what_ifs),
        what_ifs=len(what_ifs),
        forced_steps=what_ifs[0].forced if what_ifs else None,
        effort=sum(step.effort for step in explained) / 1000,
    )


def _wrong_values(row: SieveRow, expected: TrueValues) -> Iterator[str]:
    values: dict[str, object] = {"solution": expected.solution, "words": expected.words}
    if expected.measures:
        values |= {"difficulty": expected.difficulty, **asdict(expected.measures)}
    for name, value in values.items():
        if getattr(row, name) != value:
            yield f"{name} is {getattr(row, name)!r}, but should be {value!r}"


def _departures(row: SieveRow, order: Order, board: Board, words: list[str]) -> Iterator[str]:
    """How a row differs from the rules on clues, and from what its search was asked for."""
    options, included = order.options, order.options.get(INCLUDE, ())
    takes_any_level = order.difficulty is None and PATTERN in options
    if row.difficulty is None or not (takes_any_level or row.difficulty == order.difficulty):
        yield f"difficulty is {row.difficulty!r} in a bank of {order.difficulty} boards"
    if not all(HIDDEN_LENGTHS[0] <= clue < board.size for clue in board.clues):
        yield "a clue is under three, or leaves its line nothing to cross out"
    yield from (f"it does not hide {word.upper()}" for word in included if word not in words)
    yield from (f"it hides {word.upper()}" for word in options.get(AVOID, ()) if word in words)
    rows = words[: board.size]
    if options.get("in_order") and [word for word in rows if word in included] != list(included):
        yield "its rows do not read as the message"
    if options.get("break_up"):
        whole = (word for word, line in zip(words, board.lines, strict=True) if word in line)
        yield from (f"{word.upper()} is not broken up" for word in whole if word in included)
    wanted = options.get("pool_min", 1)
    if POOL in options and len(set(words).intersection(options[POOL])) < wanted:
        yield f"it hides fewer than {wanted} of the pool's words"
    pattern = options.get(PATTERN, board.text)
    if any(fixed not in (BLANK, has) for fixed, has in zip(pattern, board.text, strict=True)):
        yield "a fixed letter or clue has changed"
    if not options.get("min_effort", 0) <= row.effort <= options.get("max_effort", row.effort):
        yield f"effort {row.effort} is outside the range asked for"
    if (row.attempts, row.layouts, row.laid) != (None, None, None):
        yield from _search_departures(row, order, words)
        if len(set(words)) < len(words):
            yield "a word is hidden twice"


def _search_departures(row: SieveRow, order: Order, words: list[str]) -> Iterator[str]:
    level = str(order.difficulty or row.difficulty)
    if order.size not in LEVEL_SIZES.get(level, ()):
        yield f"no search makes {order.size}x{order.size} {level} boards"
        return
    recipe = read_recipe(order.recipe).level(level)
    shortest, longest = recipe.clue_range(order.size)
    # A search round given words or cells may leave the recipe's clues and fills.
    follows_recipe = not order.options.keys() & {INCLUDE, POOL, PATTERN}
    if follows_recipe and not all(shortest <= len(word) <= longest for word in words):
        yield f"a clue is outside the recipe's range of {shortest} to {longest}"
    attempts, layouts, laid = row.attempts, row.layouts, row.laid
    if not (attempts and layouts and laid) or not 1 <= laid <= min(attempts, layouts):
        yield f"attempts {attempts}, layouts {layouts} and laid {laid} cannot come from a search"
    elif follows_recipe and order.options.get("search") != "directed":
        fills = recipe.fills_per_layout
        if not (laid - 1) * fills < attempts <= laid * fills:
            yield f"attempts {attempts} cannot come from {laid} laid layouts of {fills} fills each"
