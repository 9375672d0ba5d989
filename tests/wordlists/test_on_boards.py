"""The lists' promises, checked on boards that the games really make."""

import csv
import json
from itertools import islice, product

import msgspec
import polars as pl
import pytest

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.search import found_boards
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.lexicon import Tier
from tests.cli import run
from tests.lexicons import builtin_lexicon

SQUARE_STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
HEX_STEPS = [(down, across) for down, across in SQUARE_STEPS if down != across]
VALUE_WORDS = ["constructor", "nan", "null", "true"]


def traces(word, board, steps):
    rows = board.split(":")[0].split("/")
    letters = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    paths = [[cell] for cell in letters if letters[cell] == word[0]]
    for letter in word[1:]:
        paths = [
            [*path, cell]
            for path in paths
            for cell in ((path[-1][0] + down, path[-1][1] + across) for down, across in steps)
            if letters.get(cell) == letter and cell not in path
        ]
    return bool(paths)


def traces_on_hexagons(word, board):
    return traces(word, board, HEX_STEPS)


def shows_or_reads(word, board):
    """Whether a Sieve line has the word side by side, or in order and as long as its clue."""
    letters, row_clues, column_clues = board.split(":")
    rows = letters.split("/")
    lines = zip(
        [*rows, *map("".join, zip(*rows, strict=True))], row_clues + column_clues, strict=True
    )
    return any(
        word in line or (int(clue) == len(word) and in_order(word, line)) for line, clue in lines
    )


def in_order(word, line):
    rest = iter(line)
    return all(letter in rest for letter in word)


@pytest.mark.parametrize(
    ("name", "size", "settings", "count", "holds"),
    [
        ("grid", 5, {}, 15, lambda word, board: traces(word, board, SQUARE_STEPS)),
        ("sieve", 6, {"difficulty": "easy"}, 30, shows_or_reads),
        ("hex", 7, {"win_in": 1}, 1, traces_on_hexagons),
        pytest.param("hex", 9, {}, 1, traces_on_hexagons, marks=pytest.mark.slow),
    ],
    ids=["grid", "sieve", "hex puzzle", "hex match"],
)
def test_no_board_holds_a_word_of_the_first_tier(name, size, settings, count, holds):
    game, usual = game_named(name), builtin_lexicon(name)
    words = ["cat", "tea", "sat", "net", "ear", "toe"]
    banned = game.lists.edited_lexicon(
        usual, dict.fromkeys(words, Tier.NEVER_ON_A_BOARD), [], edition_numbered()
    )

    def holding(lexicon):
        boards = list(islice(found_boards(game.order(size, **settings), lexicon, 1), count))
        assert len(boards) == count
        return [board for board in boards if any(holds(word, board) for word in words)]

    assert holding(usual)
    assert not holding(banned)


def test_words_that_look_like_values_survive_solving_and_play(tmp_path):
    board = "const/tcurx/orxue/nanxx/llunx"
    path = tmp_path / "words.txt"
    path.write_text("NULL;50\nNaN;50\nTRUE;50\nconstructor;50\n")
    solved = json.loads(run("solve", "grid", board, "--words", path, "--json").out)
    assert solved["words"] == VALUE_WORDS
    grid = game_named("grid")
    played = grid.presenter.play(
        board, grid.lists.custom_lexicon(VALUE_WORDS, None, ListChoice()), grid.recipe
    )
    assert sorted(json.loads(msgspec.json.encode(played))["words"]) == VALUE_WORDS


def test_words_that_look_like_values_survive_parquet_csv_and_json(tmp_path):
    words, bank = tmp_path / "words.txt", tmp_path / "bank.parquet"
    words.write_text("\n".join([*builtin_lexicon("grid").everyday[::3], *VALUE_WORDS]))
    for word in VALUE_WORDS:
        order = ["--size", 5, "--count", 2, "--jobs", 1, "--include", word, "--words", words]
        assert run("generate", "grid", *order, "--output", bank, "--force").code == 0
        stored = pl.read_parquet(bank)["words"].to_list()
        assert all(word in row for row in stored)
        lines = run("export", bank, "--format", "jsonl").out.splitlines()
        assert [json.loads(line)["words"] for line in lines] == stored
        rows = csv.DictReader(run("export", bank, "--format", "csv").out.splitlines())
        assert [row["words"].split(";") for row in rows] == stored
