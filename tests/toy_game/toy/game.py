"""Jumble, a whole game in one file: unscramble the letters into the one word that they make."""

import random
from collections import defaultdict
from functools import cache
from typing import Annotated

import numpy as np

from puzzlemill.engine.batches import Batch, Plan
from puzzlemill.engine.errors import AmbiguousBoardError, UnfitBoardError
from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Order, standard_order
from puzzlemill.engine.records import Play, Row, Solved, about, as_columns, board_id
from puzzlemill.engine.roles import Checker, Generator, Presenter, Solver
from puzzlemill.engine.schema import Schema, between
from puzzlemill.wordlists.builtin.filters import PLAIN_LETTERS, FilteredList, scowl_and_additions
from puzzlemill.wordlists.builtin.game_lists import GameLists
from puzzlemill.wordlists.errors import InputError


class Recipe(Schema, frozen=True):
    shuffles: Annotated[int, between(1, 9)]


class ToyRow(Row, frozen=True, kw_only=True):
    answer: Annotated[str, about("The word that the letters make")]


class ToySolved(Solved, frozen=True, kw_only=True):
    words: list[str]


def common_words(edition):
    return FilteredList("SCOWL", lambda: scowl_and_additions(edition, 20), (PLAIN_LETTERS,))


def parse(typed, alphabet=None):
    if not (typed.strip().isascii() and typed.strip().isalpha()):
        raise InputError("A Jumble is letters alone.")
    return typed.strip().lower()


def canonical(board):
    return "".join(sorted(board))


@cache
def anagrams(lexicon):
    found = defaultdict(list)
    for word in lexicon.words:
        found[canonical(word)].append(word)
    return found


def row_of(board, answer, **search):
    labels = {"id": board_id(canonical(board)), "game": "toy", "size": len(board)}
    return ToyRow(**labels, difficulty=None, board=board, answer=answer, **search)


class ToyGenerator(Generator):
    version = 1
    options = ()
    rejections = {"anagram": "the letters make another word"}  # noqa: RUF012
    standard_banks = ((standard_order("toy", 6), 20),)
    daily_orders = tuple(standard_order("toy", size) for size in (5, 6, 7))

    def plan(self, order, lexicon):
        return Plan(batch_size=100, patience=100, mean_attempts=1)

    def search(self, order, lexicon, seed, candidates, meter=None):
        words = [word for word in lexicon.everyday if len(word) == order.size]
        rows, rejections = [], np.zeros((len(candidates), 1), np.int64)
        for place, candidate in enumerate(candidates):
            draws = random.Random(f"{seed} {candidate}")
            letters = list(word := draws.choice(words))
            for _ in range(order.recipe["shuffles"]):
                draws.shuffle(letters)
            rejections[place] = len(anagrams(lexicon)[canonical(word)]) > 1
            if not rejections[place]:
                rows.append(row_of("".join(letters), word, candidate=candidate, attempts=1))
        return Batch(as_columns(ToyRow, rows), rejections)


class ToySolver(Solver):
    options = ()

    def solve(self, board, lexicon, recipe, options):
        return ToySolved(board=board, size=len(board), words=self.words_on(board, lexicon))

    def grade(self, board, lexicon, recipe):
        words = self.words_on(board, lexicon)
        if len(words) != 1:
            raise (AmbiguousBoardError if words else UnfitBoardError)("It must make one word.")
        return Order("toy", len(board), None, {}, recipe), row_of(board, words[0])

    def words_on(self, board, lexicon):
        return anagrams(lexicon).get(canonical(board), [])


class ToyChecker(Checker[ToyRow]):
    def check(self, row, order, lexicon):
        near = [word for word in lexicon.words if not word.strip(row.board)]
        made = [word for word in near if sorted(word) == sorted(row.board)]
        return [] if made == [row.answer] else [f"the letters make {made}, not {row.answer}"]


class ToyPresenter(Presenter[ToyRow]):
    headline_columns = ("answer",)
    hides_words = True

    def featured_words(self, row):
        return [row.answer]

    def play(self, board, lexicon, recipe):
        return Play(board=board, size=len(board))


GAME = Game(
    name="toy",
    title="Jumble",
    lists=GameLists(common_words, common_words),
    recipe_type=Recipe,
    row_type=ToyRow,
    parse=parse,
    canonical=canonical,
    generator=ToyGenerator(),
    solver=ToySolver(),
    checker=ToyChecker(),
    presenter=ToyPresenter(),
)
