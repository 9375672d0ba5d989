import pytest

from puzzlemill.pipeline.banks.bank import all_banks
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.editions import edition_numbered
from tests.banks import rows_of
from tests.cli import run
from tests.lexicons import builtin_lexicon


def generate(folder, *flags):
    return run("generate", "grid", "--size", 4, "--count", 30, "--jobs", 1, "--dir", folder, *flags)


def test_each_screen_holds_the_one_before():
    standard, strict, every = (
        set(builtin_lexicon("grid", screen=screen).forbidden)
        for screen in ("standard", "strict", "all")
    )
    assert standard < strict < every
    assert {word for word in edition_numbered().slurs if len(word) > 2} <= strict
    assert {"sex", "tit", "kraut"} <= strict - standard
    assert {"ass", "fart"} <= every - strict


@pytest.mark.parametrize("game", ["grid", "sieve", pytest.param("hex", marks=pytest.mark.slow)])
def test_a_vocabulary_or_spelling_changes_the_everyday_words_alone(game):
    usual = builtin_lexicon(game)
    common, young = (builtin_lexicon(game, vocabulary=name) for name in ("common", "young"))
    american, british = (builtin_lexicon(game, spelling=name) for name in ("american", "british"))
    assert young.everyday_set < common.everyday_set < usual.everyday_set
    assert american.everyday_set & {"color", "colour", "cat"} == {"color", "cat"}
    assert british.everyday_set & {"color", "colour", "cat"} == {"colour", "cat"}
    assert usual.words == young.words == british.words


def test_edition_2_mends_the_blocks_and_the_everyday_words():
    grid, hexwords = builtin_lexicon("grid", edition=2), builtin_lexicon("hex", edition=2)
    assert {"shatter", "shattered", "butcher", "nerd", "online"} <= grid.everyday_set
    assert {"roes", "nites"} <= grid.word_set - grid.everyday_set
    shown = hexwords.word_set - hexwords.unshown_set
    assert shown.isdisjoint(["shylock", "gooky", "finochio", "flamer", "hajji"])


def test_a_bank_of_chosen_lists_is_named_for_them_and_never_held_to_the_figures(tmp_path):
    flags = "--screen", "strict", "--spelling", "British", "--vocabulary", "young"
    assert generate(tmp_path, *flags).code == 0
    [bank] = all_banks(Workspace(tmp_path))
    assert bank.name == "grid-4x4-strict-screen-british-young"
    young = builtin_lexicon("grid", vocabulary="young").everyday_set
    assert all(young.issuperset(row["everyday_words"]) for row in rows_of(bank))
    assert {row["difficulty"] for row in rows_of(bank)} == {"easy", "medium", "hard"}
    assert run("verify", "--jobs", 1, "--dir", tmp_path).code == 0
    assert not Evidence([bank], None).is_held(bank)


def test_no_screen_needs_your_own_words_and_is_never_served(tmp_path):
    assert "needs --words" in generate(tmp_path, "--screen", "none").err
    (words := tmp_path / "words.txt").write_text(
        "\n".join([*builtin_lexicon("grid").everyday[::2], "fart"])
    )
    assert generate(tmp_path, "--screen", "none", "--words", words).code == 0
    [bank] = all_banks(Workspace(tmp_path))
    assert "fart" in bank.lexicon.word_set
    assert bank.lexicon.forbidden == ()
    run("publish", tmp_path / "site", "--jobs", 1, "--dir", tmp_path)
    assert not list(tmp_path.glob("site/data/boards/*/*"))
    assert "--screen none" in run("schedule", "--bank", bank.name, "--dir", tmp_path).err


def test_export_takes_the_same_choices():
    exported = run("wordlists", "export", "sieve-everyday", "--vocabulary", "young").out.split()
    assert tuple(exported) == builtin_lexicon("sieve", vocabulary="young").everyday
    assert "Choose from any, american" in run("wordlists", "export", "grid", "--spelling", "x").err
