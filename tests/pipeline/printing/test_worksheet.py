import re
from itertools import islice

import pytest

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.recheck import words_held
from puzzlemill.pipeline.printing.worksheet.boards import FOR_PUPILS, BoardMaker, class_ruleset
from puzzlemill.pipeline.printing.worksheet.packing import packed
from puzzlemill.wordlists.builtin.choice import ListChoice
from tests.printed import read_pages


def worksheet(office, words, *flags):
    return office.run("worksheet", office.write("words.txt", words.replace(" ", "\r\n")), *flags)


def holds(letters):
    return lambda group: sum(map(len, group)) <= letters


def test_words_go_on_few_boards_and_are_evened_out():
    words = [letter * 3 for letter in "abcdefg"]
    groups = packed(words, holds(18))
    assert sorted(map(len, groups)) == [3, 4]
    assert sorted(word for group in groups for word in group) == words


def test_a_board_is_saved_where_taking_the_longest_first_wastes_one():
    def fits(group):
        return len(group) <= 2 and group != ("cc", "d")

    groups = packed(["aaaa", "bbb", "cc", "d"], fits)
    assert (len(groups), all(map(fits, groups))) == (2, True)
    assert sorted(word for group in groups for word in group) == ["aaaa", "bbb", "cc", "d"]


@pytest.mark.parametrize("game", FOR_PUPILS)
def test_every_version_has_the_words_on_a_clean_board_of_its_own(office, game):
    words = ("ely", "rain")
    maker = BoardMaker(
        class_ruleset(office.decisions, game).themed(words), FOR_PUPILS[game].size, 1
    )
    puzzles = [puzzle for [puzzle] in maker.versions([words], 3)]
    young = Ruleset.standard(game, ListChoice(vocabulary="young", screen="all")).lexicon
    assert len({puzzle.row.id for puzzle in puzzles}) == 3
    for puzzle in puzzles:
        shown = getattr(puzzle.solved, "everyday", puzzle.solved.words)
        assert set(words) <= set(shown) <= {*words, *young.everyday}
        assert not words_held(puzzle.row.board, maker.ruleset, young.forbidden)


def test_words_that_give_too_few_versions_together_are_parted(office, monkeypatch):
    words = ("cat", "dog", "hen", "owl")
    maker = BoardMaker(class_ruleset(office.decisions, "grid").themed(words), 5, 1)
    rows = maker._rows
    monkeypatch.setattr(
        maker, "_rows", lambda group, times: islice(rows(group, times), 5 - len(group))
    )
    for version in maker.versions([words], 2):
        assert (len(version), {word for each in version for word in each.theme}) == (2, set(words))


def test_only_the_key_and_a_word_bank_name_the_words(office):
    assert "3 words on 1 board" in worksheet(office, "Train rain Anna").out
    sheet, key = read_pages("worksheet.pdf")
    assert re.search("Name .*Start on any tile.* Find 3 .*: 4, 4, 5", sheet.text)
    assert "train" not in sheet.text.lower()
    assert "Spelling words: ANNA, RAIN, TRAIN" in key.text
    worksheet(office, "Train rain Anna", "--word-bank", "--no-key", "--large-print")
    [sheet] = read_pages("worksheet.pdf")
    assert "ANNA, RAIN, TRAIN" in sheet.text
    assert min(text.size for text in sheet.texts) >= 16


def test_the_teacher_sees_which_words_were_taken(office):
    _, printed, message = worksheet(office, "Spellings rain train")
    assert "Puzzle 1: RAIN, SPELLINGS, TRAIN" in printed
    assert re.search("capitals: SPELLINGS. .* start its line with #", " ".join(message.split()))
    assert "Puzzle 1: RAIN, TRAIN" in worksheet(office, "#Spellings rain train").out


def test_a_word_that_fits_nowhere_is_named_and_the_rest_are_printed(office):
    office.write("editor/bans.csv", "word,tier\nzebra,never-shown\nass,allowed\n")
    code, printed, message = worksheet(office, "of class zebra freind")
    assert (code, "1 word on 1 board" in printed) == (0, True)
    assert "fit nowhere: CLASS, OF, ZEBRA." in message
    assert "FREIND is on no word list" in message
    assert re.findall(r"include (\w+).*--keep-words", message) == ["CLASS"]


def test_a_word_that_is_kept_brings_only_the_screened_word_that_it_spells(office):
    office.write("editor/bans.csv", "word,tier\nzebra,never-on-a-board\n")
    words = ("class", "necessary", "rain", "zebras", "ass")
    maker = BoardMaker(class_ruleset(office.decisions, "grid").themed(words), 5, 1, keep_words=True)
    assert [word for word in words if maker.admit(word)] == ["zebras", "ass"]
    [[kept, other]] = maker.versions([("class", "necessary"), ("rain",)], 1)
    screened = Ruleset.standard("grid", ListChoice(screen="all")).lexicon.forbidden
    assert list(words_held(kept.row.board, maker.ruleset, screened)) == ["ass"]
    assert (kept.theme, "ass" in kept.solved.everyday) == (("class", "necessary"), False)
    assert not words_held(other.row.board, maker.ruleset, screened)


@pytest.mark.parametrize(
    ("words", "flags", "named"),
    [
        ("of to", "", "No word of"),
        ("ñu", "", "another language? A worksheet needs a list in the letters A to Z."),
        ("ёж кот дом", "", "A worksheet needs a list in the letters A to Z"),
        (" ".join(f"w{a}{b}" for a in "abcdefgh" for b in "abcdefgh"), "", "up to 60"),
        ("rain", "--game hex", "Choose from grid, sieve"),
        ("rain", "--size 9", "9"),
        ("rain", "--versions 27", "from 1 to 26"),
        ("rain", "--output sheet.docx", "end in .pdf"),
    ],
)
def test_a_bad_request_is_refused(office, words, flags, named):
    code, _, message = worksheet(office, words, *flags.split())
    assert (code, named in message) == (2, True), message
    assert not list(office.root.glob("*.pdf"))
