"""Other alphabets from end to end. Most tests write English words in other letters."""

import json
from pathlib import Path
from string import ascii_lowercase

import pytest

from puzzlemill.pipeline import api
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.review.flags import troubles
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.cli import run
from tests.lexicons import builtin_lexicon

RUSSIAN = str.maketrans(ascii_lowercase, "абцдяфгхийклмнопщрстувшжыз")
SPANISH = str.maketrans("n", "ñ")
DAY = "2027-03-01"


@pytest.fixture(autouse=True)
def _in_a_workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLEMILL_NOW", "2027-02-01")


def write_list(words, name="words.txt"):
    Path(name).write_text("\n".join(words), encoding="utf-8")
    return name


def short_words(table):
    return [word.translate(table) for word in builtin_lexicon("grid").everyday if len(word) < 7]


def succeeds(*arguments):
    result = run(*arguments)
    assert result.code == 0, result.err
    return result


def entries():
    return Decisions(Workspace(Path())).entries()


@pytest.mark.parametrize(
    "order",
    [
        ("grid", "--size", 4),
        ("sieve", "--size", 5, "--difficulty", "medium"),
        ("hex", "--size", 5, "--win-in", 1),
    ],
    ids=lambda order: order[0],
)
def test_a_bank_carries_its_alphabet_and_recipe(order):
    lists = "--language", "ru", "--words", write_list(map(str.upper, short_words(RUSSIAN)))
    made = succeeds("generate", *order, *lists, "--count", 2, "--jobs", 1)
    assert "English block lists do not apply" in made.err
    assert "count as everyday words" in made.err
    (path,) = Path("out/banks").glob("*.parquet")
    bank = api.open_bank(path)
    assert "-ru-" in path.name
    assert len(bank.metadata["alphabet"]["letters"]) == 32
    row = bank.frame.collect().row(0, named=True)
    solved = json.loads(succeeds("solve", order[0], row["board"].upper(), *lists, "--json").out)
    assert (solved["board"], solved["difficulty"]) == (row["board"], row["difficulty"])
    Path("words.txt").unlink()
    assert "no faults" in succeeds("verify", "--jobs", 1).out
    assert row["board"][0].upper() in succeeds("show", row["id"]).out


def test_a_sweep_makes_the_boards_that_generate_would_from_each_list():
    words = short_words(SPANISH)
    write_list(words[::2], "half.txt")
    write_list(words[::3], "third.txt")
    order = "sieve", "--size", 4, "--difficulty", "easy", "--language", "es"
    order += "--count", 10, "--jobs", 1
    succeeds("generate", *order, "--words", "half.txt")
    swept = succeeds("sweep", *order, "--vary", "words=third.txt,half.txt")
    assert "words=third.txt: 10 boards\n" in swept.err
    assert "words=half.txt: 10 boards, already there" in swept.err
    assert swept.err.count("English block lists do not apply") == 1
    assert "published" not in swept.out


def test_derived_bands_give_each_difficulty_a_fair_share():
    words = write_list(short_words(RUSSIAN))
    letters = "".join(map(chr, RUSSIAN.values()))
    with pytest.warns(UserWarning, match="everyday|block lists"):
        bank = api.generate("grid", 4, count=300, words=words, alphabet=letters)
    shares = bank.frame.collect()["difficulty"].value_counts()
    assert len(shares) == 3
    assert shares["count"].min() > 60


@pytest.mark.parametrize(
    ("choice", "board", "found"),
    [
        ({"language": "es"}, "año/xxx/xxx", ["año"]),
        ({"language": "es"}, "ÁNO/xxx/xxx", ["ano"]),
        ({"language": "es"}, "qex/xxx/xxx", ["que"]),
        ({"language": "sv"}, "qex/xxx/xxx", []),
        ({"language": "sv"}, "que/atx/xxx", ["qat", "que"]),
        ({"alphabet": "aenoqtuxñ"}, "an\u0303o.q/xxxta", ["año", "qat"]),
    ],
)
def test_a_board_is_read_in_its_alphabet(choice, board, found):
    words = write_list(["AÑO", "ano", "qué", "qat"])
    with pytest.warns(UserWarning, match="everyday|block lists|capitals"):
        assert api.solve("grid", board, words=words, **choice)["words"] == found


@pytest.mark.parametrize(
    ("lines", "everyday"),
    [
        (["año 900", "ano 20", "casa 800", "acá 10"], "año casa"),
        (["word;count", "año;1\xa0900", "ano;20", "casa;1 200", "acá;10"], "año casa"),
        (["rank,word", "1,casa", "2,año", "3,ano", "4,acá"], "año casa"),
        (["año 9", "ano 9", "casa 9", "acá 1"], "ano año casa"),
        (["año", "ano", "casa", "acá"], "aca ano año casa"),
    ],
)
def test_everyday_words_are_the_commoner_half_or_else_all(lines, everyday):
    export = "wordlists", "export", "grid-everyday", "--language", "es", "--words"
    assert succeeds(*export, write_list(lines)).out.split() == everyday.split()
    own = write_list(["ACÁ", "otra"], "everyday.txt")
    assert succeeds(*export, "words.txt", "--everyday", own).out.split() == ["aca"]


def test_english_block_lists_do_not_apply():
    blocked = builtin_lexicon("grid").forbidden[0]
    words = write_list([blocked, "casa"])
    assert (
        blocked in succeeds("wordlists", "export", "grid", "--language", "it", "--words", words).out
    )
    assert blocked not in succeeds("wordlists", "export", "grid", "--words", words).out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--language", "es"], "give your own with --words"),
        (["--language", "es", "--words", "words.txt", "--vocabulary", "young"], "English word"),
        (["--language", "ru", "--words", "words.txt"], "letters of Russian"),
        (["--alphabet", ascii_lowercase + "áéíóúñü", "--words", "words.txt"], "are Ü (0), Ú (1)"),
    ],
)
def test_what_cannot_work_is_refused(flags, cause):
    write_list([ascii_lowercase + "áéíóñ", ascii_lowercase + "áéíóúñ"])
    result = run("generate", "grid", "--size", 4, *flags)
    assert (result.code, cause in result.err) == (2, True), result.err


def with_a_slot(game, *more):
    write_list(short_words(SPANISH), "Mis Palabras.txt")
    lines = f'game = "{game}"', 'language = "es"', 'words = "Mis Palabras.txt"', *more
    Path("puzzlemill.toml").write_text("\n".join(["[slots.es]", *lines]), encoding="utf-8")


@pytest.mark.parametrize("game", ["grid", "sieve"])
def test_a_slot_keeps_its_letters_and_outlives_its_list(game):
    with_a_slot(game, 'include = "AÑT"')
    assert "block lists" in succeeds("schedule", DAY, "--slot", "es", "--jobs", 1).err
    Path("Mis Palabras.txt").unlink()
    (entry,) = entries()
    assert (entry.theme, "ñ" in entry.board) == (("añt",), True)
    assert troubles(Decisions(Workspace(Path())), entry) == []
    assert "Ñ" in succeeds("schedule", "show", DAY, "es").out
    assert "Mis Palabras.txt, which is missing" in run("schedule", "2027-03-02").err


def test_a_ban_tells_letters_apart_as_the_board_does():
    with_a_slot("grid")
    succeeds("schedule", "pin", DAY, "es", "--theme", "plañt")
    succeeds("schedule", "pin", DAY, "grid", "--theme", "plant")
    english, spanish = entries()
    succeeds("ban", "PLÁÑT", "--yes", "--jobs", 1)
    kept, replaced = entries()
    assert kept == english
    assert replaced.board != spanish.board
    refused = run("schedule", "pin", "2027-03-02", "es", spanish.board.upper())
    assert "PLAÑT, which you have banned" in refused.err
    succeeds("ban", "plañt", "--lift", "--yes")
    succeeds("schedule", "pin", "2027-03-02", "es", spanish.board.upper())


def test_with_only_english_a_ban_that_was_written_with_an_accent_still_holds():
    Path("editor").mkdir()
    Path("editor/bans.csv").write_text("word,tier\ncafé,\n", encoding="utf-8")
    assert "cafe" not in Decisions(Workspace(Path())).ruleset("grid").lexicon.word_set
    assert "The editor banned it" in succeeds("wordlists", "why", "cafe").out
    succeeds("ban", "café", "--lift", "--yes")
    assert Decisions(Workspace(Path())).rulings == []


def write_calendar(text):
    Path("editor").mkdir()
    Path("editor/calendar.csv").write_text(text, encoding="utf-8")


def test_a_line_typed_into_the_calendar_takes_its_slots_words_and_keeps_them():
    with_a_slot("grid")
    write_calendar(f"date,slot,board\n{DAY},es,STAÑ/erio/ldep/mats\n")
    assert troubles(Decisions(Workspace(Path())), entries()[0]) == []
    succeeds("schedule", "approve", DAY, "es")
    Path("puzzlemill.toml").unlink()
    (entry,) = entries()
    assert entry.board == "stañ/erio/ldep/mats"
    assert "ñips" in Decisions(Workspace(Path())).solve(entry).words


def test_a_board_with_the_wrong_letters_is_flagged_and_stops_nothing():
    with_a_slot("grid")
    write_calendar(f"date,slot,source,board\n{DAY},es,generated,stañ/erio/ldep/mats\n")
    found = troubles(Decisions(Workspace(Path())), entries()[0])
    assert [flag.kind for flag in found] == ["fails", "foreign"]
    succeeds("ban", "rat", "--dry-run")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('language = "es"', "line 2: `slots.grid.language` needs a list of your own"),
        ('words = "a"\nlanguage = "xx"', "line 3: `slots.grid.language` cannot be used"),
        ('language = "ru"\nwords = "a"\ninclude = "cat"', "line 4: `slots.grid.include`"),
    ],
)
def test_a_slip_in_a_slot_is_named(lines, cause):
    Path("puzzlemill.toml").write_text(f"[slots.grid]\n{lines}")
    assert cause in run("schedule", DAY).err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "name", "kept", "gone"),
    [("es", "spanish", {"año", "ano", "camion"}, "camión"), ("de", "ngerman", {"grösse"}, "größe")],
)
def test_debians_lists_give_a_day_of_each_game(language, name, kept, gone):
    if not (source := Path("/usr/share/dict", name)).exists():
        pytest.skip(f"needs Debian's w{name}")
    words = succeeds("wordlists", "read", source, "--language", language).out.split()
    assert kept <= set(words)
    assert gone not in words
    short = write_list(word for word in words if len(word) < 8)
    slot = f'language = "{language}"\nwords = "{short}"\n'
    Path("puzzlemill.toml").write_text(
        "".join(f"[slots.{g}]\n{slot}" for g in ("grid", "sieve", "hex"))
    )
    succeeds("schedule", DAY, "--jobs", 1)
    decisions = Decisions(Workspace(Path()))
    assert [troubles(decisions, entry) for entry in decisions.entries()] == [[], [], []]
    assert all(set(entry.featured) <= set(words) for entry in decisions.entries())
