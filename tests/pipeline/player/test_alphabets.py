"""Boards in other alphabets: their links, their tiles, and typing on them."""

import re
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
from tests.pipeline.player.views import hex_player, sieve_player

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
              const {capitals, folded, useCapitalsOf} = await siteModule("shell/alphabet.js");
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
    expect(page.get_by_role("heading", level=1)).to_have_text("Word Grid in Spanish")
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


def test_a_hexwords_word_is_typed_in_cyrillic(page, playtest):
    board = "/".join(("котежми" * 2)[row : row + 7] for row in range(7))
    russian = as_json(alphabet_of_language("ru"))
    page.goto(playtest(hex_player.board_data(board, ["еж", "и", "кот", "м"], alphabet=russian)))
    player = hex_player.Player(page)
    player.start("Two players")
    assert player.tiles.all_text_contents()[:3] == list("КОТ")
    press(page, "Ё", "x", "ж")
    expect(player.bar).to_contain_text("ЕЖ")
    press(page, "Enter")
    assert len(player.owned("blue")) == 2
    page.get_by_role("button", name="Words").click()
    words = page.get_by_role("dialog")
    expect(words).to_contain_text("ЕЖ")
    expect(words.get_by_role("link"), "the default dictionary is English").to_have_count(0)


def test_a_sieve_hint_names_its_letters_and_comes_from_a_russian_keyboard(page, playtest):
    data, sharp = sieve_player.board_data(sieve_player.MEDIUM), str.maketrans("se", "ßé")
    lines = data["readings"]
    readings = [[[m, w and w.translate(sharp), e] for m, w, e in line] for line in lines]
    page.goto(playtest(data | {"board": data["board"].translate(sharp), "readings": readings}))
    expect(sieve_player.tiles(page).nth(1)).to_have_text("ẞ")
    assert sieve_player.tiles(page).nth(3).text_content() == "É"
    press(page, {"key": "р", "code": "KeyH"})
    expect(page.locator(".sieve-hint b").first).to_have_text(re.compile("[ẞÉ]"))
