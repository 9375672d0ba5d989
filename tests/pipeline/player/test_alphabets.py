"""Boards in other alphabets: their links, their tiles, and typing on them."""

import unicodedata
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from puzzlemill.engine.records import as_json
from puzzlemill.wordlists.alphabet import (
    ENGLISH,
    alphabet_of_language,
    alphabet_of_letters,
    language_codes,
)
from puzzlemill.wordlists.lexicon import Lexicon
from tests.browser import data_of
from tests.pipeline.player.grid_player import Player, start

pytestmark = pytest.mark.browser

SPANISH, POLISH = alphabet_of_language("es"), alphabet_of_language("pl")
GREEK = alphabet_of_letters("αβγδεζηθικλμνξοπρστυφχψω")
SHARP = alphabet_of_letters("abefmoqrstuß")
TURKISH = alphabet_of_letters("abcçdefgğhıijklmnoöprsştuüvyz")


@pytest.fixture
def link_of(playtest):
    def link(game, board, words, alphabet):
        data = data_of(game, board, Lexicon.of(words, words, alphabet=alphabet))
        return playtest(data | {"alphabet": as_json(alphabet)})

    return link


def press(page, *keys):
    """Playwright's own keyboard has only the keys of an American one."""
    events = [key if isinstance(key, dict) else {"key": key} for key in keys]
    page.evaluate(
        """(events) => events.forEach((event) => document.activeElement.dispatchEvent(
          new KeyboardEvent("keydown", {bubbles: true, cancelable: true, ...event})))""",
        events,
    )


def test_the_browser_folds_and_capitalises_as_the_engine_does(page, playtest):
    page.goto(playtest("grid", "stre/aqlo/pind/egst"))
    typed = "aAqIiıİñÑáÁäÄåçÇßẞæœøłŁżŹóǘёЁйЙжςΣάΐ"
    for alphabet in (ENGLISH, GREEK, SHARP, TURKISH, *map(alphabet_of_language, language_codes())):
        folded, capitals = page.evaluate(
            """async ([alphabet, typed]) => {
              const {capitals, folded, useCapitalsOf} = await import("./shell/alphabet.js");
              useCapitalsOf(alphabet);
              return [[...typed].map((key) => folded(key, alphabet)), capitals(alphabet.letters)];
            }""",
            [as_json(alphabet), typed],
        )
        assert folded == [f if alphabet.is_word(f := alphabet.fold(key)) else "" for key in typed]
        assert capitals == alphabet.upper(alphabet.letters)


def test_a_spanish_grid_opens_by_any_form_of_its_link_and_takes_dead_keys(page, link_of):
    link = link_of("grid", "añoc/nima/sxxx/xxxx", ["año", "años", "ano", "cama", "niño"], SPANISH)
    page.goto(link.replace("ñ", quote(unicodedata.normalize("NFD", "ñ"))))
    start(page)
    player = Player(page)
    assert player.letters()[:3] == ["a", "ñ", "o"]
    press(page, *"ano", "Enter")
    expect(player.line).to_contain_text("Not in the grid")
    press(page, "Dead", "Á", "Dead", "Shift", "N", "o", "Enter")
    press(page, "n", "í", "n\u0303", "o", "Enter")
    assert player.found() == ["niño", "año"]


@pytest.mark.parametrize(
    ("alphabet", "board", "keys", "shown", "found"),
    [
        (GREEK, "λογα/ασοα/αααα/αααα", "Λόγος", "ΛΟΓΟΣ", "λογος"),
        (SHARP, "maßq/ooor/oooo/oooo", "maß", "MAẞ", "maß"),
        (SHARP, "qato/oooo/oooo/oooo", "qat", "QAT", "qat"),
        (alphabet_of_language("de"), "süss/oooo/oooo/oooo", "süß", "SÜSS", "süss"),
        (POLISH, "łąka/oooo/oooo/oooo", None, "ŁĄKA", "łąka"),
    ],
)
def test_a_grid_word_is_typed_and_shown(page, link_of, alphabet, board, keys, shown, found):
    page.goto(link_of("grid", board, [alphabet.fold(found)], alphabet))
    start(page)
    player = Player(page)
    alt_gr = [{"key": "ł", "ctrlKey": True, "altKey": True}, {"key": "ą", "altKey": True}]
    press(page, *(keys or [*alt_gr, {"key": "f", "altKey": True}, "k", "a"]))
    expect(player.line).to_have_text(shown, use_inner_text=True)
    press(page, "Enter")
    assert player.found() == [found]
