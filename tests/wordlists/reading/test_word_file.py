import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading import word_file as reading
from puzzlemill.wordlists.reading.lines import MAX_LIST_LINE_LENGTH
from puzzlemill.wordlists.reading.text import decode, is_word
from puzzlemill.wordlists.reading.word_file import parse_word_list, read_word_list

WORDNIK = Path(__file__).parents[4] / "shared/reference/wordnik-20210729.txt"
PETS = ("cafe", "cat", "dog")


def parse(text):
    return parse_word_list(text, "list.txt")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(tmp_path, encoding, ending):
    path = tmp_path / "list.txt"
    path.write_bytes(ending.join(["Cat", "", " DOG ", "café"]).encode(encoding))
    found = read_word_list(path)
    assert (found.words, found.notes) == (PETS, [])


@pytest.mark.parametrize(
    "text",
    [
        '"cat"\n"dog"\n"cafe"\n',
        "'cat'\n\u201cdog\u201d\ncafe\u0301\n",
        "# pets\ncat  # purrs\n// more\ndog\u00a0\n\n,,\ncafe\ncat",
        "CAT;50\nDOG;60\nCAFE;25",
        "cat;50\ndog\ncafe;25\n",
        "cat;0,5\ndog;1,5\ncafe;2",
        "cat,1e-5\ndog,2e-6\ncafe,50%",
        "cat\t5\ndog\t6\ncafe\t7",
        "cat 5\ndog   6\ncafe 7",
        "cat 0,5\ndog 1,5\ncafe 2,5",
        "cat|5\ndog|6\ncafe|7",
        "cat: 5\ndog: 6\ncafe: 7",
        "1,cat,50\n2,dog,60\n3,cafe,70",
        "1. cat\n2. dog\n3. cafe",
        "- cat\n- dog\n- cafe",
        "cat,,\ndog,,\ncafe,,",
        ",cat\n,dog\n,cafe",
        '"cat";"50"\n"dog";"60"\n"cafe";"25"',
        "sep=;\ncat;50\ndog;60\ncafe;25",
        '[\n  "cat",\n  "dog",\n  "cafe"\n]\n',
    ],
)
def test_one_word_a_line_is_read_without_comment(text):
    found = parse(text)
    assert (found.words, found.notes) == (PETS, [])


@pytest.mark.parametrize(
    "text",
    [
        "cat dog cafe",
        "cat, dog, cafe",
        "cat;dog\ncafe",
        "cat dog\ncafe cat\ndog",
        "cat\tdog\ncafe\tcat",
        "cat,dog\ncafe;50",
    ],
)
def test_several_words_on_a_line_are_all_read(text):
    found = parse(text)
    assert found.words == PETS
    assert found.notes[0].startswith("list.txt, line 1: several cells hold text, and all are read")


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("word,score\ncat,5\ndog,6\ncafe,7", [1]),
        ("Word Count\ncat 5\ndog 6\ncafe 7", [1]),
        ("mot;note\ncat;5\ndog;6\ncafe;7", [1]),
        (",word\n0,cat\n1,dog\n2,cafe", [1]),
        ("Category,Word\npet,cat\nwolf,dog\nplace,cafe", [1]),
        ("word,colour\ncat,black\ndog,brown\ncafe,green", [1]),
        ("word length,word\n3,cat\n3,dog\n4,cafe", [1]),
        ("word,score\ncat\ndog\ncafe,5", [1]),
        ("Animals\n\nword;score\ncat;5\ndog;6\ncafe;7", [1, 3]),
        ("My list,\nExported,2027-01-05\n,\nword,score\ncat,5\ndog,6\ncafe,7", [1, 2, 4]),
        ("Details,Values\nword,score\ncat,5\ndog,6\ncafe,7", [1, 2]),
        ("cafe,7\ncat,5\nword,score\ndog,6", [3]),
        ("word,score\ncat,5\nword,score\ndog,6\ncafe,7", [1, 3]),
        ('word,meaning\ncat,"a pet,\nfurry\nand small"\ndog,a pet; loud\ncafe,"a ""bar"""', [1]),
        ("Spelling list\ncat\ndog\ncafe", [1]),
        ("Spelling, week 3\ncat\ndog\ncafe", [1]),
        ("Spelling list\ncat;5\ndog;6\ncafe;7", [1]),
        ("Spelling list\ncat,dog\ncafe", [1]),
    ],
)
def test_headers_and_titles_are_skipped_and_named(text, skipped):
    found = parse(text)
    assert found.words == PETS
    assert [skip.line for skip in found.skipped] == skipped


@pytest.mark.parametrize(
    "text", ["word\ncat", "Word,,\ncat,,", '"word"\n"cat"', "word;50\ncat;50", "word,cat"]
)
def test_word_above_a_single_entry_is_not_a_header(text):
    assert parse(text).words == ("cat", "word")


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("palabra\ncat\ndog\ncafe", [1]),
        ("# pets\n\nWörter:\nCat\nDog\nCafe", [3]),
        ('"Word",,\n"cat",,\n"dog",,\n"cafe",,', [1]),
        ("Words\nCAT\nDOG\nCAFE\nTotal: 3 words\n", [1, 5]),
        ("palabra;significado\ncat;gato\ndog;perro\ncafe;bar", [1]),
        ("word;count\ncat;1.200\ndog;60\ncafe;7\n;\nTOTAL;1.267\n;\n", [1, 6]),
        ("cat,3,5\ndog,3,6\ncafe,4,7\nTotal,,18", [4]),
        ("cat 5\ndog 6\ncafe 7\nsum 18", [4]),
        ("cat\nguinea pig\ndog\ncafe\nTotal: 4", [2, 5]),
        ("```\nfrecuencia,palabra,x\n5,cat,a\n,dog,b\n7,cafe,c\n18,Total,\n```", [2, 6]),
    ],
)
def test_a_header_of_one_word_and_a_row_of_totals_are_skipped_and_named(text, skipped):
    found = parse(text)
    assert found.words == PETS
    assert [skip.line for skip in found.skipped] == skipped


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\ntotal",
        "cat;50\ndog;50\nTOTAL;50",
        "cat 9\ntotal 9",
        "1,cat\n2,dog\n3,total",
        "cat a small pet\ndog a loud pet\ntotal 100 percent of a thing",
    ],
)
def test_total_with_a_figure_of_its_own_is_a_word(text):
    assert "total" in parse(text).words


def test_word_at_the_top_of_words_like_it_is_read_with_a_note():
    found = parse("word\ncat\ndog")
    assert found.words == ("cat", "dog", "word")
    assert "line 1: 'word' is read as a word" in found.notes[0]


def test_a_run_of_words_that_sound_like_headings_is_not_a_header():
    assert parse("count, cat, word, dog").words == ("cat", "count", "dog", "word")


@pytest.mark.parametrize("suffix", ["", ";50"])
def test_words_that_other_tools_take_for_values_survive(suffix):
    words = ("constructor", "e", "false", "inf", "na", "nan", "none", "null", "true")
    assert parse("".join(f"{word.upper()}{suffix}\n" for word in words)).words == words


@pytest.mark.parametrize(
    "text",
    [
        "cat,a pet\ndog,a loud pet\ncafe,a place",
        "cat,noun\ndog,noun\ncafe,noun",
        "cat;n/a\ndog;6\ncafe;7",
        "cat;5;pet\ndog;6\ncafe;7",
    ],
)
def test_a_table_without_a_header_says_which_column_was_read(text):
    found = parse(text)
    assert found.words == PETS
    assert "line 1: several cells hold text, and only column 1 is read" in found.notes[0]


def test_skipped_lines_are_named_and_counted():
    found = parse(f"cat\nice cream\ndon't\ndog\n42\n猫\n{'a' * 129}\ncafe\nx-ray\n" + "cat\n" * 2)
    assert found.words == PETS
    assert [skip.line for skip in found.skipped] == [2, 3, 5, 6, 7, 9]
    assert found.notes[0] == "list.txt, line 2: 'ice cream' is not one word of the letters A to Z."
    assert "is over 128 letters long" in found.notes[4]
    assert found.notes[-1] == "list.txt: read 3 words, and skipped 6 lines in whole or in part."


def test_many_skipped_lines_make_few_notes():
    found = parse("cat\nx-ray\n" * 500)
    assert len(found.skipped) == 500
    assert len(found.notes) == 11
    assert "wordlists read" in found.notes[-1]


def test_a_stray_quote_swallows_no_later_lines():
    assert parse('word,note\ncat,"5 inches\ndog,loud\ncafe,"a, b"').words == PETS


def test_the_layout_of_the_first_lines_does_not_hide_later_ones():
    found = parse("cat;5\ndog;6\n" * 200 + "cafe\nfox,7\n;8\n")
    assert found.words == (*PETS, "fox")
    assert [skip.line for skip in found.skipped] == [403]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "has no words"),
        (b"# nothing\n\n", "has no words"),
        (b"word,score\n", "has no words .line 1: 'word,score' is taken as a header"),
        (b"cat\nd\x00og", "line 2 has the control character"),
        (b"12\n34\n", "line 2: '34' has no word"),
        (b"PK\x03\x04....", "is a spreadsheet"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "is not text"),
        (codecs.BOM_UTF16_LE + b"c\x00a", "is not text"),
    ],
)
def test_useless_files_are_refused_by_name(tmp_path, data, message):
    path = tmp_path / "list.txt"
    path.write_bytes(data)
    with pytest.raises(InputError, match=rf"list\.txt.*{message}"):
        read_word_list(path)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in tmp_path / "absent.txt", tmp_path:
        with pytest.raises(InputError, match="Cannot read"):
            read_word_list(path)


@pytest.mark.parametrize("text", ["cat\ndog\nemu\n", "cat;1\ndog;2\nemu;3\n"])
@pytest.mark.parametrize("limit", ["MAX_LIST_BYTES", "MAX_LIST_LINES", "MAX_WORDS"])
def test_limits(tmp_path, monkeypatch, limit, text):
    monkeypatch.setattr(reading, limit, 2)
    (tmp_path / "list.txt").write_text(text)
    with pytest.raises(InputError, match="over the limit"):
        read_word_list(tmp_path / "list.txt")


def test_a_line_may_hold_a_whole_dictionary_but_has_a_limit():
    assert parse('"cat", "dog", "cafe", ' * 2000).words == PETS
    with pytest.raises(InputError, match="line 2 is over the limit"):
        parse("cat\n" + "a" * (MAX_LIST_LINE_LENGTH + 1))


@pytest.mark.slow
@pytest.mark.skipif(not WORDNIK.exists(), reason="the Wordnik list is not here")
def test_the_wordnik_list_as_downloaded():
    found = read_word_list(WORDNIK)
    assert set(found.words) == {line.strip('"') for line in WORDNIK.read_text().split()}
    assert not found.notes


words = st.lists(st.text("abcdeworsnul", min_size=1, max_size=8), min_size=1, max_size=12)


@given(
    words=words,
    form=st.sampled_from(["{}", '"{}"', " {} ", "{};50", "{},5,6", "7\t{}", '"{}", 1.5', "{} 9"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    between=st.sampled_from(["\n", "\r\n", "\n\n", "\n# note\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_list_survives_any_way_of_saving_it(words, form, case, between, encoding):
    data = between.join(form.format(case(word)) for word in words).encode(encoding)
    found = parse(decode(data, "list.txt"))
    assert (found.words, found.notes) == (tuple(sorted(set(words))), [])


pieces = st.sampled_from([*",;\t|: \n\n\n\"'#[]-é5", "word", "score", "cat", "dog", "\r"])


@given(st.binary(max_size=40) | st.lists(pieces, max_size=30).map(lambda p: "".join(p).encode()))
def test_any_bytes_give_words_or_a_clear_refusal(data):
    try:
        found = parse(decode(data, "list.txt"))
    except InputError as error:
        message = str(error)
    else:
        assert all(map(is_word, found.words))
        message = "".join(found.notes) or "list.txt"
    assert message.startswith("list.txt")
    assert "\n" not in message


@given(st.lists(st.sampled_from([*",;\t \n\n5", "word", "score", "cat", "dog"]), max_size=30))
def test_no_word_is_dropped_in_silence(parts):
    text = "hen\n" + "".join(f"{part} " if part.isalpha() else part for part in parts)
    try:
        found = parse(text)
    except InputError:
        return
    assert found.notes or set(found.words) == {"hen", *filter(str.isalpha, parts)}
