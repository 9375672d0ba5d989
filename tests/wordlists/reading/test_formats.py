import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.wordlists.alphabet import alphabet_of_language
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading import hunspell
from puzzlemill.wordlists.reading.word_file import parse_word_list, read_word_list
from tests.cli import run

PETS = ("cat", "dog", "emu")
CAT = "кот"
WAMERICAN, EN_US = Path("/usr/share/dict/american-english"), Path("/usr/share/hunspell/en_US.dic")
STEMS = "7\ncat/SM\ntry/DS\nthe\nlock/UDA\nzo/NS\ndog/S\ndogs/F\n"
AFFIXES = """SET UTF-8
NEEDAFFIX N
FORBIDDENWORD F
PFX U Y 1
PFX U 0 un .
SFX S Y 2
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX D Y 2
SFX D y ied y
SFX D 0 ed [^y]
SFX M Y 1
SFX M 0 's .
SFX A N 1
SFX A 0 er/S .
"""


def parse(text, *alphabet):
    return parse_word_list(text, "list.txt", *alphabet)


@pytest.mark.parametrize(
    "value",
    [
        ["cat", "dog", "emu"],
        {"cat": 1, "dog": 1, "emu": 1},
        {"cat": "a pet", "dog": "a loud pet", "emu": "a bird"},
        {"cat": ["noun"], "dog": ["noun", "verb"], "emu": ["noun"]},
        {"cat": {"length": 3}, "dog": {"length": 3}, "emu": {"length": 3}},
        {"0": "cat", "1": "dog", "2": "emu"},
        {"name": "pets", "version": 2, "words": ["cat", "dog", "emu"]},
        {"data": {"words": {"cat": 3, "dog": 2, "emu": 1}}},
        {"description": "Some pets", "furry": ["cat", "dog"], "feathered": ["emu"]},
        [{"id": pet, "tags": ["texture", "general"], "severity": 1} for pet in PETS],
        [{"kind": pet[::-1], "word": pet} for pet in PETS],
        [{"pos": "noun", "text": pet} for pet in PETS],
        [{"category": "bird" if pet == "emu" else "furry", "text": pet} for pet in PETS],
        [[pet, 5] for pet in PETS],
        [["cat", "dog"], ["emu"]],
        [{pet: 5} for pet in PETS],
    ],
)
def test_json_gives_its_words(value):
    assert parse(json.dumps(value)).words == parse(json.dumps(value, indent=2)).words == PETS


@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// pets\n{}"])
def test_json_may_be_pasted_in_a_fence_or_under_a_comment(form):
    records = json.dumps([{"id": pet, "tags": ["general"]} for pet in PETS], indent=2)
    assert parse(form.format(records)).words == PETS


def test_json_lines_give_their_words():
    assert parse("".join(f'{{"word": "{pet}", "n": 1}}\n' for pet in PETS)).words == PETS
    assert parse('{"word": "cat", "n": 1}').words == ("cat",)


def test_a_key_called_words_is_just_one_word_of_a_dictionary():
    meanings = {word: ["its meaning"] for word in (*PETS, "words")}
    assert parse(json.dumps(meanings)).words == (*PETS, "words")


@given(
    st.recursive(
        st.none() | st.integers() | st.sampled_from(["cat", "a pet", ""]),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["word", "1", "x"]), inner),
        max_leaves=8,
    )
)
def test_any_json_gives_words_or_a_refusal(value):
    try:
        words = parse(json.dumps([value])).words
    except InputError:
        return
    assert set(words) <= {"cat", "word", "x", "null"}


@pytest.mark.parametrize(
    "text",
    [
        "CAT a small animal [n]\nDOG to follow, or to track [v]\nEMU a tall bird [n]",
        "cat a small animal\ndog to follow, or to track\nemu a tall bird",
        "Week 3 words\ncat - a pet, furry\ndog \u2013 a pet; loud\nemu",
        "1. cat: a pet, furry\n2. dog: canine\n3. emu: bird",
        "cat (n.) a pet\ndog (v., n.) follow\nemu (n.) bird",
        "cat = gato\ndog = perro\nemu = emú",
        "cat\ndog - a pet, loud\nemu",
        "cat (furry, small)\ndog\nemu(n)",
        '"a pet that is by the fire",cat\n"a pet to take for a walk",dog\n"a bird of the bush",emu',
    ],
)
def test_a_meaning_is_not_read_as_words(text):
    assert parse(text).words == PETS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Spellings, spring term\n\nsudden(ly)\nman/men\n*island",
            "island man men sudden suddenly",
        ),
        ("colo(u)r, eight / eighth, busy*", "busy color colour eight eighth"),
        ("equip (\u2013ped, \u2013ment)\nwalk/s/ed", "equip equipment equipped walk walked walks"),
        ("baby(ies)\ncry/ed/ing\nhappy (-ily)", "babies baby cried cry crying happily happy"),
        ("bake/ed/ing\nsee(ing)\nbe(ing)", "bake baked baking be being see seeing"),
        ("KNIFE(VES)\nleaf/ves\nthe/a", "a knife knives leaf leaves the"),
        ("amigo/a\nalumnos(as)\nautor/a", "alumnas alumnos amiga amigo autor autora"),
        ("niño, -a\ntío -a\njefe,-a\nrojo, -ja", "jefa jefe nina nino roja rojo tia tio"),
        ("actor, -triz\nalemán, -ana\nactif, -ive", "actif active actor actriz aleman alemana"),
        ('"rubio, -a";5\n"alto, -a";6', "alta alto rubia rubio"),
        ("equip, -ped, -ment\nkind, -ly", "equip equipment equipped kind kindly"),
        ("child (children)\nfoot (feet)\nbank (river)", "bank child children feet foot"),
        ("play(s/ed)\n(un)do", "do play played plays undo"),
        ("CAFE café\nCAT\nDOG\nNAIVE naïve\nPEAR", "cafe cat dog naive pear"),
        ("UK | US\ncolour | color\ngrey | gray", "color colour gray grey"),
        ("One,Many\nman,men\nox,oxen", "man men ox oxen"),
        ("the of and a to\nin is you that it", "a and in is it of that the to you"),
    ],
)
def test_a_school_list_gives_every_spelling(text, words):
    assert parse(text).words == tuple(words.split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<html>\n<li>cat</li>\ndog", "HTML or XML"),
        ("words = ['cat', 'dog']", "source code"),
        ('{"cat": 1,\n"dog" 2}', "JSON, but line 2, column 7"),
        ('My pets\n[\n{\n"id": "cat"}]', "JSON under other text"),
        ("[" * 100_000, "nested too deeply"),
        (AFFIXES, "Hunspell affix file"),
        ("кот\nёж\ncat", "2 of its 3 entries .* --language"),
        ("cat\ndog\nx-ray\nyo-yo\nb2b", "digits, hyphens"),
        ("It was the end of the day, and the cat\nsat on the mat, purring, in the sun.", "running"),
    ],
    ids=lambda text: text[:12],
)
def test_a_file_that_is_mostly_not_words_is_refused_with_its_format(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_a_hunspell_dictionary_is_inflected_only_with_its_affixes(tmp_path):
    (path := tmp_path / "en.dic").write_text(STEMS)
    stems = read_word_list(path)
    assert stems.words == ("cat", "dog", "dogs", "lock", "the", "try", "zo")
    assert "put en.aff beside it" in stems.notes[0]
    (tmp_path / "en.aff").write_text(AFFIXES)
    assert " ".join(read_word_list(path).words) == (
        "cat cats dog lock locked locker lockers the tried tries try unlock unlocked zos"
    )


def test_a_hunspell_dictionary_is_in_the_encoding_that_its_affixes_declare(tmp_path):
    (tmp_path / "ru.dic").write_bytes(f"1\n{CAT}/S\n".encode("koi8-r"))
    (tmp_path / "ru.aff").write_bytes("SET KOI8-R\nSFX S Y 1\nSFX S 0 ы .\n".encode("koi8-r"))
    assert read_word_list(tmp_path / "ru.dic", alphabet_of_language("ru")).words == (CAT, f"{CAT}ы")


def test_bad_or_endless_affixes_are_refused(tmp_path, monkeypatch):
    (path := tmp_path / "en.dic").write_text(STEMS)
    (tmp_path / "en.aff").write_text("SET UTF-8\nSFX S Y many\n")
    with pytest.raises(InputError, match=r"en\.aff, line 2"):
        read_word_list(path)
    (tmp_path / "en.aff").write_text(AFFIXES)
    monkeypatch.setattr(hunspell, "MAX_FORMS", 5)
    with pytest.raises(InputError, match="over the limit of 5 inflected"):
        read_word_list(path)


def test_names_are_noted_and_can_be_left_out(tmp_path):
    (path := tmp_path / "list.txt").write_text("Paris\ncat\nAaron's\nNASA\ndog\nemu\nEmu")
    _, printed, message = run("wordlists", "read", path)
    assert printed.split() == [*PETS, "nasa", "paris"]
    assert "like names, such as NASA, PARIS" in message
    assert run("wordlists", "read", path, "--no-names").out.split() == list(PETS)


@pytest.mark.parametrize("form", ["{}", "{};5"])
def test_letters_that_english_would_fold_call_for_a_language(form):
    text = "\n".join(map(form.format, ["an\u0303o", "niño", "camión"]))
    assert "AÑO is read as ANO" in parse(text).notes[0]
    assert "--language" in parse(text).notes[0]
    spanish = parse(text, alphabet_of_language("es"))
    assert (spanish.words, spanish.notes) == (("año", "camion", "niño"), [])


@pytest.mark.parametrize(
    "text",
    [
        "emu 7\ncat 1,200\ndog 950",
        "emu;0,5\ncat;4,125\ndog;4,2e-0\nCat;5",
        "word,length,zipf\nemu,9,2.125\ncat,1,4.750\ndog,2,4.125",
        "rank,word\n3,emu\n1,cat\n2,dog",
        '{"emu": 1, "cat": 30, "dog": 20}',
        '[{"word": "emu", "rank": 3}, {"word": "cat", "rank": 1}, {"word": "dog", "rank": 2}]',
    ],
)
def test_a_frequency_column_orders_the_words(text):
    frequencies = parse(text).frequencies
    assert tuple(sorted(frequencies, key=frequencies.get, reverse=True)) == PETS


@pytest.mark.parametrize("text", ["1. cat\n2. dog", "word,length\ncat,3\nlion,4", "cat;1\ndog;1"])
def test_other_numbers_are_no_frequencies(text):
    assert parse(text).frequencies == {}


@pytest.mark.slow
@pytest.mark.skipif(not WAMERICAN.exists(), reason="needs Debian's wamerican")
def test_debians_american_list():
    found = read_word_list(WAMERICAN)
    plain = {word for word in WAMERICAN.read_text().split() if word.isascii() and word.isalpha()}
    assert set(found.words) >= set(map(str.lower, plain))
    assert {"paris", "cafe", "march"} & set(found.without_names().words) == {"cafe", "march"}
    assert len(found.notes) < 15


@pytest.mark.slow
@pytest.mark.skipif(not EN_US.exists(), reason="needs Debian's hunspell-en-us")
def test_debians_hunspell_dictionary():
    words = set(read_word_list(EN_US).words)
    assert words >= {"walked", "tries", "unlocking", "happiest"}
    assert words.isdisjoint({"tryed", "walkest", "uncat"})


@pytest.mark.parametrize(
    "text",
    [
        "Week 4\n1. cat   3. emu\n2. dog",
        "1) cat\t3) emu\n2) dog",
        "1. cat, 2. dog, 3. emu",
        "Week 4: cat, dog, emu",
        "Week 4: cat, dog,\nemu",
        "Group 1: cat, dog\nChallenge words: emu, cat",
        "cat: pet, feline\ndog: pet, canine\nemu: bird, runner",
    ],
)
def test_a_school_list_may_be_numbered_in_columns_or_follow_its_name(text):
    assert parse(text).words == PETS
