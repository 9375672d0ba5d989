import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from puzzlemill.engine.errors import AmbiguousBoardError, UnfitBoardError
from puzzlemill.engine.sieve.board import read_board
from puzzlemill.engine.sieve.checker.rows import true_values
from puzzlemill.engine.sieve.checker.rules import Puzzle, solution_text
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.solve import compiled
from puzzlemill.engine.sieve.solve.deduce import GAVE_UP
from puzzlemill.pipeline.drawing.sieve import text
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.cli import run
from tests.engine.sieve.support import HARD, MEDIUM, english, made_up_puzzle, sample, solve


def with_words(*extra):
    return Lexicon.of([*english().words, *extra], english().everyday)


def test_the_worked_medium_board():
    solved = solve(MEDIUM)
    assert (solved.solutions, solved.difficulty) == (1, "medium")
    assert solved.solution == "11011/11001/01111/00111/11100"
    assert " ".join(solved.words) == "used say more was eel use same owl era dyes"
    readings = GAME.presenter.play(MEDIUM, english(), GAME.recipe).readings
    everyday = [sorted(r.word for r in line if r.everyday) for line in readings]
    assert [line for line, words in enumerate(everyday) if len(words) == 1] == [2, 6, 9]
    assert everyday[1] == ["ray", "say", "say"]
    assert solved.measures.cells_before_stuck == 16
    assert solved.measures.agreed_steps == 1


def test_the_worked_hard_board():
    solved = solve(HARD)
    assert (solved.solution, solved.difficulty) == ("01011/01101/10011/10110/11100", "hard")
    assert solved.measures.cells_before_what_if == 17
    assert solved.measures.what_ifs == 1


def test_the_same_words_on_different_cells_are_two_solutions():
    solved = solve("ttea/ttan/herk/enud:3333:3333")
    first, second = solved.examples
    assert (solved.solutions, solved.solution, solved.difficulty) == (2, None, None)
    assert first.words == second.words
    assert solved.differences == [0, 1, 4, 5]
    assert "TEA both ways" in text.sections(solved)[0].lines[0]


@pytest.mark.parametrize("use", [GAME.solver.grade, GAME.presenter.play])
def test_a_second_solution_is_refused_as_such(use):
    with pytest.raises(AmbiguousBoardError, match="more than one solution"):
        use("ttea/ttan/herk/enud:3333:3333", english(), GAME.recipe)
    with pytest.raises(UnfitBoardError, match="cannot be read") as refusal:
        use(MEDIUM.replace("emore", "emzre"), english(), GAME.recipe)
    assert refusal.type is UnfitBoardError


def test_a_banked_board_is_graded_as_its_search_found_it():
    row = sample(6, "hard")[0]
    unsearched = replace(row, candidate=None, attempts=None, layouts=None, laid=None)
    assert GAME.solver.grade(row.board, english(), GAME.recipe) == (
        GAME.order(6, "hard"),
        unsearched,
    )


def test_no_solution_names_the_line_or_the_clues():
    unreadable = solve(MEDIUM.replace("emore", "emzre"))
    assert (unreadable.solutions, unreadable.unreadable_line) == (0, 2)
    assert text.summary(unreadable).startswith("No solution. Row 3 cannot be read")
    assert (
        "keep 16 letters, but the column clues keep 17" in solve(MEDIUM.replace(":4", ":3")).reason
    )
    no_was = Lexicon.of(english().word_set - {"was", "use", "haw"}, english().everyday)
    assert "no choice of readings" in solve(MEDIUM, no_was).reason


def test_a_hidden_word_that_is_not_everyday_gives_no_level():
    rare = Lexicon.of(english().words, english().everyday_set - {"dyes"})
    solved = solve(MEDIUM, rare, explain=True)
    assert (solved.solutions, solved.difficulty, solved.effort) == (1, None, None)
    assert "DYES, which is not an everyday word" in solved.reason
    assert any("DYES" in step.sentences[0] for step in solved.steps)
    with pytest.raises(UnfitBoardError, match="DYES"):
        GAME.solver.grade(MEDIUM, rare, GAME.recipe)


def test_a_hidden_word_that_is_never_shown_is_not_named():
    quiet = Lexicon.of(english().words, english().everyday, unshown=["dyes"])
    assert "dyes" not in str(solve(MEDIUM, quiet, explain=True)).lower()
    assert "dyes" not in str(GAME.presenter.play(MEDIUM, quiet, GAME.recipe))


def test_a_board_between_easy_and_medium_has_no_level():
    solved = solve(MEDIUM, Lexicon.of(english().words, english().everyday_set - {"sled"}))
    assert (solved.solutions, solved.difficulty) == (1, None)
    assert "not with the whole dictionary" in solved.reason


def test_a_new_word_that_gives_a_second_solution_is_found():
    order, row = GAME.solver.grade(HARD, english(), GAME.recipe)
    everything = with_words(*(w for line in range(10) for _, w in read_board(HARD).spellings(line)))
    assert GAME.checker.check(row, order, everything) == ["it has more than one solution"]
    assert solve(HARD, everything).solutions == 2


def test_a_new_word_that_changes_the_grade_is_found():
    before = Lexicon.of(english().everyday_set - {"sled"}, english().everyday)
    order, row = GAME.solver.grade(MEDIUM, before, GAME.recipe)
    after = Lexicon.of([*before.words, "sled"], before.everyday)
    assert "difficulty is 'easy', but should be None" in GAME.checker.check(row, order, after)


def test_words_of_any_length_solve_with_a_list_of_ones_own():
    words = ["abcd", "e", "ik", "mnp", "aeim", "bn", "ck", "dp"]
    solved = solve("abcd/efgh/ijkl/mnop:4123:4222", Lexicon.of(words, words))
    assert (solved.solution, solved.words) == ("1111/1000/1010/1101", words)
    rows = ["abcdefgh"[shift:] + "abcdefgh"[:shift] for shift in range(8)]
    assert solve(f"{'/'.join(rows)}:88888888:88888888", Lexicon.of(rows, rows)).difficulty == "easy"


def one_letter(clues):
    words = ["a" * length for length in range(1, 9)]
    return "/".join(["a" * 8] * 8) + f":{clues}", Lexicon.of(words, words)


@pytest.mark.parametrize(("clues", "count"), [("44444444:44444444", 2), ("44444444:44444443", 0)])
def test_a_board_of_one_letter_is_answered(clues, count):
    board, lexicon = one_letter(clues)
    assert solve(board, lexicon, explain=True).solutions == count
    assert GAME.checker.check(
        replace(sample(8, "hard")[0], board=board), GAME.order(8, "hard"), lexicon
    )


def test_a_count_that_the_kernel_gives_up_is_refused(monkeypatch):
    monkeypatch.setattr(compiled, "_count", lambda *_: GAVE_UP)
    with pytest.raises(InputError, match="Gave up"):
        solve(MEDIUM)


@pytest.mark.slow
def test_a_count_that_would_take_too_long_is_refused(monkeypatch):
    """Without the check on the clues' sums, only exhaustion could show that this has no answer."""
    monkeypatch.setattr("puzzlemill.engine.sieve.solve.solver._clues_add_up", lambda _: True)
    with pytest.raises(InputError, match="Gave up"):
        solve(*one_letter("44444444:44444443"))


def compare_with_plain_twin(seed):
    board, lexicon = made_up_puzzle(seed)
    solved, twin = solve(board.text, lexicon), Puzzle(board, lexicon)
    answers = twin.solutions(twin.dictionary)
    assert solved.solutions == len(answers)
    if len(answers) == 1:
        expected = true_values(twin, answers[0])
        assert solved.solution == solution_text(answers[0], board.size)
        assert solved.difficulty == expected.difficulty
        assert solved.measures == (expected.measures if expected.difficulty else None)
    for example in solved.examples:
        assert set(example.words) <= lexicon.word_set
        assert tuple(map(len, example.words)) == board.clues
    return solved.difficulty or solved.solutions


@pytest.mark.slow
@pytest.mark.kernels
@settings(max_examples=600)
@given(st.integers(0, 2**32))
def test_the_solver_agrees_with_its_plain_twin(seed):
    compare_with_plain_twin(seed)


@pytest.mark.kernels
def test_the_twins_agree_on_every_kind_of_board():
    outcomes = set(map(compare_with_plain_twin, range(600, 800)))
    assert outcomes == {0, 1, 2, "easy", "medium", "hard"}


def test_the_command_draws_and_explains_a_pasted_grid():
    grid = "U S L E D 4\nS A R A Y 3\nE M O R E 4\nH H W A S 3\nE E L M U 3\n3 4 3 3 4"
    result = run("solve", "sieve", grid, "--explain")
    assert result.code == 0
    for expected in "U  S (l) E  D", "Medium, effort", "USED SAY MORE", "Row 3 can only be MORE":
        assert expected in result.out


@pytest.mark.parametrize(
    ("clue", "named"),
    [
        (7, "needs a 7-letter word, and the word list stops at 6 letters."),
        (2, "needs a 2-letter word, and the word list starts at 3 letters."),
    ],
)
def test_a_clue_that_no_word_of_the_list_could_fit_is_blamed_on_the_list(clue, named):
    assert solve(f"{'/'.join(['planetsx'] * 8)}:{clue}3333333:33333333").reason.endswith(named)
