import json
import re
from itertools import combinations
from pathlib import Path

import msgspec
import pytest

from puzzlemill.engine.records import as_json
from puzzlemill.engine.sieve.board import line_cells, read_board
from puzzlemill.engine.sieve.checker.rules import Marks, Puzzle
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.records import SievePlay
from puzzlemill.engine.sieve.solve.explain import marked, next_step
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.sieve.support import HARD, MEDIUM, PRESETS, english, sample, solve

HINTS = json.loads((Path(__file__).parents[3] / "fixtures/sieve-hints.json").read_text())


class Replay:
    """Checks steps against the letters and the word lists alone."""

    def __init__(self, board):
        self.size, self.letters = board.size, "".join(board.rows)
        self.readings = [
            [
                (set(cells), word)
                for cells in combinations(line_cells(self.size, line), clue)
                if (word := "".join(self.letters[cell] for cell in cells)) in english().word_set
            ]
            for line, clue in enumerate(board.clues)
        ]

    def fitting(self, line, marks, words):
        decided = [cell for cell in line_cells(self.size, line) if marks[cell] != "."]
        return [
            (cells, word)
            for cells, word in self.readings[line]
            if word in words and all((cell in cells) == (marks[cell] == "1") for cell in decided)
        ]

    def offers(self, marks, words):
        """By technique, the lines that have something to mark."""
        found = {"only-word": [], "agreed": []}
        for line in range(2 * self.size):
            fitting = self.fitting(line, marks, words)
            unmarked = [cell for cell in line_cells(self.size, line) if marks[cell] == "."]
            if any(len({cell in cells for cells, _ in fitting}) == 1 for cell in unmarked):
                found["only-word" if len(fitting) == 1 else "agreed"].append(line)
        return found

    def check_line_step(self, step, marks):
        """The marks follow for everyday words, and every other word that differs is named."""
        keep, cross = set(step.keep), set(step.cross)
        everyday = self.fitting(step.line, marks, english().everyday_set)
        assert all(marks[cell] == "." for cell in keep | cross)
        assert all(keep <= cells and not cross & cells for cells, _ in everyday)
        assert step.words == sorted({word for _, word in everyday})
        assert step.technique == {0: "dead", 1: "only-word"}.get(len(everyday), "agreed")
        rivals = {
            None if word in english().unshown_set else word
            for cells, word in self.fitting(step.line, marks, english().word_set)
            if not everyday or not keep <= cells or cross & cells
        }
        assert set(step.rivals) == rivals

    def check_what_if(self, step, marks):
        cell, kept = step.suppose.cell, step.suppose.keep
        assert (step.keep, step.cross) == (([], [cell]) if kept else ([cell], []))
        marks = marked(marks, step.cross, step.keep)
        for link in step.forced:
            self.check_line_step(link, marks)
            marks = marked(marks, link.keep, link.cross)
        assert (link.technique, link.line) == ("dead", step.line)

    def fewest_steps_to_a_dead_line(self, states):
        following = set()
        for marks in states:
            for line in range(2 * self.size):
                kept = [cells for cells, _ in self.fitting(line, marks, english().everyday_set)]
                if not kept:
                    return 1
                dropped = set(line_cells(self.size, line)).difference(*kept)
                following.add(marked(marks, set.intersection(*kept), dropped))
        return 1 + self.fewest_steps_to_a_dead_line(following - states)

    def effort(self, step, marks, offers):
        """In thousandths, by the formula in the docs."""
        lines = [[marks[c] for c in line_cells(self.size, n)] for n in range(2 * self.size)]
        unfinished = [n for n, line in enumerate(lines) if "." in line]
        search = 250 * sum(len(self.fitting(n, marks, english().word_set)) for n in unfinished)
        if step.technique == "what-if":
            return 25_000 + 4_000 * (len(step.forced) - 1) + search
        base = 8_000 if step.technique == "agreed" else 0
        return base + 500 * lines[step.line].count(".") + search // len(offers)


@pytest.mark.parametrize(
    "rows", [slice(2), pytest.param(slice(2, None), marks=pytest.mark.slow)], ids=["few", "rest"]
)
@pytest.mark.parametrize(("size", "level"), PRESETS)
def test_every_step_follows_from_the_marks_before_it(size, level, rows):
    for row in sample(size, level)[rows]:
        replay, marks, effort = Replay(read_board(row.board)), "." * size**2, 0
        for step in solve(row.board, explain=True).steps:
            offers = replay.offers(marks, english().everyday_set)
            cheapest = next((technique for technique in offers if offers[technique]), "what-if")
            assert step.technique == cheapest
            if cheapest == "what-if":
                replay.check_what_if(step, marks)
            else:
                replay.check_line_step(step, marks)
            if cheapest == "only-word" and step.rivals:
                assert level != "easy"
                assert not replay.offers(marks, english().word_set)["only-word"]
            said = " ".join(step.sentences)
            assert all(rival.upper() in said for rival in step.rivals if rival)
            assert not english().unshown_set & set(map(str.lower, re.findall("[A-Z]{3,}", said)))
            effort += replay.effort(step, marks, offers.get(cheapest))
            marks = marked(marks, step.keep, step.cross)
        assert marks == row.solution.replace("/", "")
        assert effort / 1000 == row.effort


@pytest.mark.parametrize("size", [5, pytest.param(8, marks=pytest.mark.slow)])
def test_an_explained_what_if_is_sound_and_no_shorter_one_exists(size):
    for row in sample(size, "hard")[:3]:
        replay, marks = Replay(read_board(row.board)), "." * size**2
        solution = row.solution.replace("/", "")
        for step in solve(row.board, explain=True).explanation:
            if step.technique == "what-if":
                replay.check_what_if(step, marks)
                wrong = {
                    marks[:cell] + "10"[int(solution[cell])] + marks[cell + 1 :]
                    for cell in range(size**2)
                    if marks[cell] == "."
                }
                assert replay.fewest_steps_to_a_dead_line(wrong) == len(step.forced)
            marks = marked(marks, step.keep, step.cross)
        assert marks == solution


def test_the_worked_medium_board_takes_one_agreed_step():
    [step] = [s for s in solve(MEDIUM, explain=True).steps if s.technique != "only-word"]
    assert step.sentences == ["Row 1 could be SLED or USED.", "Each reading keeps the E."]


def test_keeping_the_l_on_the_worked_hard_board_kills_a_line():
    steps = solve(HARD, explain=True).steps
    before = steps[: [step.technique for step in steps].index("what-if")]
    kept, crossed = (
        sum(1 << c for step in before for c in getattr(step, key)) for key in ("keep", "cross")
    )
    assert (kept | crossed).bit_count() == 17
    puzzle, the_l = Puzzle(read_board(HARD), english()), 1 << 12
    assert puzzle.follow(Marks(kept | the_l, kept | crossed | the_l), the_l, puzzle.everyday)
    assert not puzzle.follow(Marks(kept, kept | crossed | the_l), the_l, puzzle.everyday)


@pytest.mark.parametrize(
    ("unshown", "said"),
    [
        ([], "EMOR fits, but it is not on the everyday list."),
        (
            ["emor", "sahe", "dyeu"],
            "Another word fits, but it is blocked, so it is never an answer.",
        ),
    ],
)
def test_a_rival_is_named_unless_it_must_never_be_shown(unshown, said):
    words = [*english().words, "emor", "sahe", "dyeu"]
    play = GAME.presenter.play(MEDIUM, Lexicon.of(words, english().everyday, unshown), GAME.recipe)
    assert next_step(play, "." * 25).sentences[:2] == [
        "The only everyday word that fits row 3 is MORE.",
        said,
    ]


def test_a_rival_that_can_be_named_comes_before_a_blocked_one():
    words = [*english().words, "emor", "sahe", "dyeu"]
    play = GAME.presenter.play(MEDIUM, Lexicon.of(words, english().everyday, ["emor"]), GAME.recipe)
    assert next_step(play, "." * 25).rivals == ["sahe"]


def test_a_step_with_no_rival_comes_first():
    lexicon = Lexicon.of([*english().words, "emor"], english().everyday)
    step = next_step(GAME.presenter.play(MEDIUM, lexicon, GAME.recipe), "." * 25)
    assert (step.line, step.rivals) == (6, [])


def test_a_wrong_mark_comes_before_any_deduction():
    step = next_step(
        GAME.presenter.play(MEDIUM, english(), GAME.recipe), "..1../...../...../...../....."
    )
    assert step.sentences == ["The L in row 1, column 3 is ringed, but it is filler."]


def test_nested_what_ifs_are_solved_but_given_no_level():
    [play] = [entry["play"] for entry in HINTS if entry["name"] == "nested what-ifs"]
    words = [word for line in play["readings"] for _, word, _ in line]
    solved = solve(play["board"], Lexicon.of(words, words), explain=True)
    assert (solved.solution, solved.difficulty) == (play["solution"], None)
    assert "inside another" in solved.reason
    assert "search" in [step.technique for step in solved.steps]


@pytest.mark.parametrize("entry", HINTS, ids=lambda entry: entry["name"])
def test_the_hints_that_the_browser_is_held_to(entry):
    play = msgspec.convert(entry["play"], SievePlay)
    for case in entry["cases"]:
        step = next_step(play, case["marks"])
        assert (step and as_json(step)) == case["step"]
