import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.wordlists.alphabet import (
    ANY_LETTERS,
    ENGLISH,
    MOST_LETTERS,
    alphabet_of_language,
    alphabet_of_letters,
    chosen_alphabet,
    language_codes,
)
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

GREEK = alphabet_of_letters("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ")
TURKISH = alphabet_of_letters("abcçdefgğhıijklmnoöprsştuüvyz")
WITH_SHARP_S = alphabet_of_letters("a e r s t ß")
SHIPPED = [alphabet_of_language(code) for code in language_codes()]


def test_the_shipped_languages_are_sound():
    assert language_codes() == ("de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv")
    for alphabet in SHIPPED:
        assert alphabet.letters == "".join(sorted(set(alphabet.letters)))
        assert len(alphabet.letters) <= MOST_LETTERS
        assert all(map(alphabet.is_word, [alphabet.vowels, *alphabet.folds.values()]))
        assert set(alphabet.folds).isdisjoint(alphabet.letters)


@pytest.mark.parametrize(
    ("alphabet", "typed", "folded"),
    [
        ("es", "AÑO", "año"),
        ("es", "CAMIÓN", "camion"),
        ("es", "pingüino", "pinguino"),
        ("en", "AÑO", "ano"),
        ("de", "Größe", "grösse"),
        ("de", "STRAẞE", "strasse"),
        ("de", "Café", "cafe"),
        ("fr", "Œuf", "oeuf"),
        ("nl", "Ĳs", "ijs"),
        ("pt-BR", "Ação", "açao"),
        ("sv", "Smørås", "smörås"),
        ("pl", "ŻÓŁĆ", "żółć"),
        ("ru", "Ёлка", "елка"),
        ("ru", "мо\u0301й", "мой"),
        (GREEK, "ΟΔΌΣ", "οδοσ"),
        (GREEK, "προϊόντος", "προιοντοσ"),
        (TURKISH, "IRMAK", "ırmak"),
        (TURKISH, "İzmir", "izmir"),
        (WITH_SHARP_S, "STRAẞE", "straße"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_word_folds_as_its_language_says(alphabet, typed, folded, form):
    alphabet = alphabet_of_language(alphabet) if isinstance(alphabet, str) else alphabet
    assert alphabet.word(unicodedata.normalize(form, typed)) == folded


@pytest.mark.parametrize("alphabet", [*SHIPPED, GREEK, TURKISH, WITH_SHARP_S], ids=lambda a: a.name)
def test_each_letter_has_one_capital_of_its_own(alphabet):
    capitals = alphabet.upper(alphabet.letters)
    assert len(set(capitals)) == len(capitals) == len(alphabet.letters)
    assert alphabet.fold(capitals) == alphabet.letters
    assert ANY_LETTERS.fold(alphabet.letters) == alphabet.letters


@given(st.sampled_from([*SHIPPED, GREEK, TURKISH, ANY_LETTERS]), st.text(max_size=4))
def test_any_text_is_a_word_that_folds_no_further_or_is_refused(alphabet, typed):
    try:
        word = alphabet.word(typed)
    except InputError:
        return
    assert alphabet.word(word) == word


@pytest.mark.parametrize(
    ("language", "letters", "cause"),
    [
        ("xx", None, "no language 'xx'. Choose from de, en"),
        ("es", "abcdef", "not both"),
        (None, "a-z", "'-' is not one"),
        (None, "aAbB", "has 2"),
        (None, "", "has 0"),
    ],
)
def test_a_bad_choice_is_named(language, letters, cause):
    with pytest.raises(InputError, match=cause):
        chosen_alphabet(language, letters)


def test_a_lexicon_keeps_its_alphabet_when_stored_or_sent():
    lexicon = Lexicon.of(["año", "ano"], ["año", "ano"], alphabet=alphabet_of_language("es"))
    copy = pickle.loads(pickle.dumps(lexicon))
    assert (copy.everyday, copy.alphabet) == (("ano", "año"), lexicon.alphabet)
    assert Lexicon.of(["ano"], [], alphabet=lexicon.alphabet) != Lexicon.of(["ano"], [])
    assert pickle.loads(pickle.dumps(ENGLISH)) is ENGLISH
