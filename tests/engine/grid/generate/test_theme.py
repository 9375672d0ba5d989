import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from puzzlemill.engine.grid.game import GAME
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.grid.support import search_rows, with_rules


@pytest.mark.parametrize(
    ("size", "words"),
    [
        (4, ["quiet"]),
        (4, ["cold", "snow", "winter"]),
        (4, ["misunderstanding"]),
        (4, ["earth", "hater", "heart", "rather", "thread", "threat"]),
        (5, ["elephant", "giraffe", "lion", "tiger", "zebra"]),
    ],
)
def test_themed_boards_hold_their_words_and_pass_validation(lexicon, size, words):
    order = GAME.order(size, include=words)
    rows = search_rows(order, lexicon, range(10))
    assert len({GAME.board_id(row.board) for row in rows}) >= 9
    for row in rows:
        assert set(words) <= set(row.words)
        assert row.shaken is False
        assert GAME.checker.check(row, order, lexicon) == []


@pytest.mark.kernels
@settings(max_examples=60)
@given(st.lists(st.text("abcdefghijkl", min_size=3, max_size=9), min_size=1, max_size=4))
def test_any_words_that_are_laid_can_be_traced(words):
    assume(all(word.count(letter) <= 3 for word in words for letter in word))
    lexicon = Lexicon.of(words, words)
    order = with_rules(GAME.order(4, include=words), min_everyday=0, min_longest=0)
    try:
        rows = search_rows(order, lexicon, range(2))
    except InputError:
        assume(False)
    assert rows or len(words) > 1
    assert all(GAME.checker.check(row, order, lexicon) == [] for row in rows)


def test_words_that_no_layout_holds_are_counted_as_such():
    # No letter may repeat, and the one A would have to touch ten other tiles.
    words = ["bac", "dae", "gaf", "hai", "jak"]
    order = with_rules(GAME.order(4, include=words), max_repeats=1)
    columns, rejections = GAME.generator.search(order, Lexicon.of(words, words), 1, range(1))
    assert columns["board"] == []
    assert rejections[0, list(GAME.generator.rejections).index("no_layout")] == rejections.sum() > 0


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["cat"], "CAT: it is blocked"),
        (["dog"], "DOG: it is blocked"),
        (["damn"], "DAMN: it is blocked"),
        (["tack"], "its tiles also spell a blocked word"),
        (["at"], "3 letters or more"),
        (["qat"], "a Q without a U"),
        (["counterrevolution"], "needs 17 tiles, and the board has 16"),
        (["assess"], "needs S on 4 tiles"),
        (["zebra"], "not on the word list"),
        (["blacksmith", "foreground"], "they need 20 tiles"),
    ],
)
def test_a_word_that_cannot_be_included_is_refused_with_the_reason(words, reason):
    listed = "dog tack at qat counterrevolution assess blacksmith foreground"
    lexicon = Lexicon.of(listed.split(), [], unshown=["dog"], forbidden=["cat"])
    with pytest.raises(InputError, match=reason):
        GAME.generator.plan(GAME.order(4, include=words), lexicon)
