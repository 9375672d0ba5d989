import re
from dataclasses import replace
from random import Random

import pytest

from puzzlemill.engine.sieve.board import read_board
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.generate import themed
from puzzlemill.pipeline import api
from puzzlemill.pipeline.banks.bank import open_bank
from puzzlemill.pipeline.banks.fill import filled_boards
from puzzlemill.wordlists.errors import InputError
from tests.cli import run
from tests.engine.sieve.support import HARD, MEDIUM, english, rows_of, sample, search, solve

WEATHER = ["rain", "wind", "fog", "storm", "cloud", "sun", "ice", "hail", "mist", "snow", "dew"]


def checked_rows(order, count):
    GAME.generator.plan(order, english())
    rows = search(order, count)
    assert rows
    assert [GAME.checker.check(row, order, english()) for row in rows] == [[]] * len(rows)
    return rows


def unbroken_words(row):
    lines = read_board(row.board).lines
    return {word for word, line in zip(row.words, lines, strict=True) if word in line}


def fill_order(pattern, level=None, **options):
    return GAME.generator.fill_order(pattern, level, options, GAME.recipe, english())


def generate(folder, size, *flags):
    settings = "--size", size, "--difficulty", "medium", "--jobs", 1, "--dir", folder
    result = run("generate", "sieve", *flags, *settings)
    return result._replace(err=" ".join(result.err.split()))


def only_bank(folder):
    (path,) = folder.glob("out/banks/*.parquet")
    return api.open_bank(path)


@pytest.mark.kernels
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("size", [6, 7, 8])
def test_a_theme_fits_at_every_level(size, level):
    theme = ["love", "rose", "heart", "kiss", "arrow"][: size - 3]
    for row in checked_rows(GAME.order(size, level, include=theme), 2):
        assert row.difficulty == level
        assert set(theme) <= set(row.words)
        assert not set(theme) & unbroken_words(row)


@pytest.mark.kernels
def test_a_small_theme_is_broken_up_on_request():
    usual = GAME.order(5, "medium", include=["cat"])
    broken = GAME.order(5, "medium", include=["cat"], break_up=True)
    whole = next(row for row in search(usual, 20) if "cat" in unbroken_words(row))
    assert GAME.checker.check(whole, broken, english()) == ["CAT is not broken up"]
    assert not any("cat" in unbroken_words(row) for row in checked_rows(broken, 60))


def test_fixed_letters_may_spell_a_theme_word_whole():
    order = fill_order("cat??/?????/?????/?????/?????", "easy", include=["cat"])
    assert any(row.words[0] == "cat" for row in checked_rows(order, 20))


def test_a_candidate_is_the_same_in_any_batch(monkeypatch):
    monkeypatch.setattr(themed, "_MASKS", 20)
    order = GAME.order(6, "medium", include=["rain", "wind", "fog"], pool=["ice", "sun"])
    alone = (GAME.generator.search(order, english(), 1, range(i, i + 1)) for i in range(3))
    assert search(order, 3) == [row for batch in alone for row in rows_of(batch)] != []


def test_a_message_is_read_from_the_top_down(tmp_path):
    message = ["will", "you", "marry"]
    assert generate(tmp_path, 6, "--include", *message, "--in-order", "--count", 5).code == 0
    for words in only_bank(tmp_path).frame.collect()["words"]:
        assert [word for word in words[:6] if word in message] == message
    assert run("verify", "--jobs", 1, "--dir", tmp_path).code == 0


def test_a_pool_gives_as_many_words_as_fit_and_says_which_cannot(tmp_path, monkeypatch):
    monkeypatch.setattr(themed, "_MASKS", 30)
    pool = tmp_path / "weather.csv"
    pool.write_text("\r\n".join(["Word", "THUNDER", *WEATHER]), encoding="utf-8-sig")
    result = generate(tmp_path, 6, "--pool", pool, "--pool-min", 2, "--count", 2)
    assert result.code == 0
    assert "loses THUNDER" in result.err
    for words in only_bank(tmp_path).frame.collect()["words"]:
        assert len(set(words) & set(WEATHER)) >= 4
    assert run("verify", "--jobs", 1, "--dir", tmp_path).code == 0


def test_a_theme_that_cannot_fit_names_a_word_and_a_size(tmp_path, monkeypatch):
    monkeypatch.setattr(themed, "_MASKS", 20)
    result = generate(tmp_path, 5, "--include", "cat,dog,jazz", "--in-order")
    assert result.code == 1
    assert "JAZZ is the word that binds" in result.err
    assert "try --size" in result.err


def test_a_bank_from_random_masks_alone_still_extends(tmp_path, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(GAME.generator, "version_for", lambda _: 1)
        released.setattr(themed, "_FEW_WORDS", 3)
        assert generate(tmp_path, 6, "--include", "cat,hen,rat", "--count", 2).code == 0
    before = only_bank(tmp_path).frame.collect()
    assert generate(tmp_path, 6, "--include", "rat", "cat", "hen", "--count", 4).code == 0
    assert only_bank(tmp_path).frame.collect().head(2).equals(before)
    (path,) = tmp_path.glob("out/banks/*.parquet")
    assert [change.row for change in open_bank(path).origin.generator_changes] == [2]
    assert run("verify", "--jobs", 1, "--dir", tmp_path).code == 0


@pytest.mark.kernels
@pytest.mark.parametrize(("size", "level"), [(4, "easy"), (6, "medium"), (5, "hard"), (8, "hard")])
@pytest.mark.parametrize("blanks", [0, 3, 12])
def test_a_board_with_cells_and_clues_rubbed_out_can_be_filled(size, level, blanks):
    board = list(sample(size, level)[0].board)
    for place in Random(1).sample([at for at, c in enumerate(board) if c.isalnum()], blanks):
        board[place] = "?"
    pattern = "".join(board)
    filled = next(filled_boards(fill_order(pattern, level), english(), seed=1))
    assert re.fullmatch(pattern.replace("?", "."), filled)
    assert solve(filled).difficulty == level


@pytest.mark.parametrize(("board", "level"), [(MEDIUM, "medium"), (HARD, "hard")])
def test_letters_alone_are_given_clues(board, level):
    rows = checked_rows(fill_order(board.partition(":")[0]), 9)
    assert (board, level) in {(row.board, row.difficulty) for row in rows}


def test_a_fixed_letter_may_be_kept_or_crossed_out():
    rows = checked_rows(fill_order("b????/?????/?????/?????/?????"), 30)
    assert {row.solution[0] for row in rows} == {"0", "1"}
    assert {row.difficulty for row in rows} == {"easy", "medium", "hard"}


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"include": ["you", "will"], "in_order": True}, "do not read as the message"),
        ({"pool": ["will", "zoo"], "pool_min": 2}, "fewer than 2 of the pool's"),
        ({"pattern": "/".join(["??????"] * 6) + ":222222:??????"}, "fixed letter or clue"),
    ],
)
def test_the_checker_holds_a_row_to_its_theme(options, fault):
    order = GAME.order(6, "easy", include=["will", "you"], in_order=True)
    (row,) = checked_rows(order, 1)
    assert fault in " ".join(GAME.checker.check(row, replace(order, options=options), english()))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"in_order": True}, "--in-order needs"),
        ({"pool_min": 2}, "--pool-min needs"),
        ({"break_up": True}, "--break-up needs"),
        ({"include": WEATHER[:6], "in_order": True}, "Try --size 6"),
        ({"include": ["thunder"]}, "No size takes it"),
        ({"pool": ["fog", "storm"], "pool_min": 2}, "only 1 can be used"),
        ({"pool": WEATHER, "pool_min": 11}, "hides 10 words"),
    ],
)
def test_a_bad_theme_is_refused_with_the_reason(options, message):
    with pytest.raises(InputError, match=message):
        GAME.generator.plan(GAME.order(5, "easy", **options), english())
