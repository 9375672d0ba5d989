import csv
import io

import pytest

from puzzlemill.pipeline.cli import main
from puzzlemill.pipeline.standard.lists import list_named
from tests.cli import run
from tests.lexicons import LIST_NAMES


def verdicts(output):
    """Each list's line of `why`, without its name."""
    rows = (line.split() for line in output.splitlines() if line.startswith("  "))
    return {name: " ".join(rest) for name, *rest in rows}


@pytest.fixture
def why(tmp_path):
    return lambda *words: run("wordlists", "why", *words, "--dir", tmp_path)


@pytest.fixture
def bans(tmp_path):
    (tmp_path / "editor").mkdir()
    (tmp_path / "editor/bans.csv").write_text(
        "word,tier,reason\ncat,not-accepted,a rival's mascot\nzorb,allowed,\n"
    )


def test_build_writes_every_list_and_accounts_for_every_entry(tmp_path):
    result = run("wordlists", "build", "--dir", tmp_path)
    assert result.code == 0
    folder = tmp_path / "out/lists"
    filters = list(csv.DictReader((folder / "filters.csv").read_text().splitlines()))
    for name in LIST_NAMES:
        words = (folder / f"{name}.txt").read_text().split()
        assert tuple(words) == list_named(name).words()
        removed = [int(row["removed"]) for row in filters if row["list"] == name]
        assert len(words) + sum(removed) == len(set(list_named(name).filtered().candidates()))
        assert all(f"{count:,}" in result.out for count in (len(words), *filter(None, removed)))
    assert "Kevin Atkinson" in (folder / "NOTICE").read_text()


def test_export_prints_one_word_a_line_and_nothing_else():
    result = run("wordlists", "export", "Sieve-Everyday")
    assert (result.code, result.err) == (0, "")
    assert result.out == "\n".join(list_named("sieve-everyday").words()) + "\n"


def test_export_names_the_lists_when_asked_for_another():
    result = run("wordlists", "export", "grid-rare")
    assert (result.code, result.out) == (2, "")
    assert "Choose from grid, grid-everyday, sieve" in result.err


@pytest.mark.usefixtures("bans")
def test_export_applies_the_editors_rulings_on_request(tmp_path):
    usual, edited = (
        set(run("wordlists", "export", "grid", *flag, "--dir", tmp_path).out.split())
        for flag in ([], ["--edited"])
    )
    assert (usual - edited, edited - usual) == ({"cat"}, {"zorb"})


@pytest.mark.parametrize(
    ("word", "name", "verdict"),
    [
        (" Café ", "grid", "in"),
        ("welfare", "sieve", "out not 3-6 letters"),
        ("aa", "grid", "out under 3 letters"),
        ("cat's", "grid", "out not plain a-z"),
        ("email", "sieve", "out not in its source: ENABLE1"),
        ("mkay", "hex", "out reviewed: not a word"),
        ("vicing", "sieve-everyday", "out reviewed: not everyday"),
        ("fart", "grid", "out blocked: not-accepted"),
        ("fart", "sieve", "in only to prove that a solution is unique"),
        ("shit", "sieve", "out blocked: never-on-a-board"),
    ],
)
def test_why_names_the_filter(why, word, name, verdict):
    result = why(word)
    assert result.code == 0
    assert list(verdicts(result.out)) == list(LIST_NAMES)
    assert verdicts(result.out)[name] == verdict


@pytest.mark.parametrize("name", LIST_NAMES)
def test_the_reasons_agree_with_the_lists(name):
    for word in "a", "b", "of", "aa", "app", "kite", "adze", "colour", "sexy", "null", "xyzzy":
        assert (list_named(name).filtered().objection(word) is None) == (
            word in list_named(name).words()
        )


@pytest.mark.usefixtures("bans")
def test_why_tells_of_the_editors_ban_or_addition(why):
    banned, allowed = why("cat", "zorb").out.split("\n\n")
    assert "The editor banned it as not-accepted (a rival's mascot)" in banned
    assert verdicts(banned)["grid"] == "out banned by the editor"
    assert verdicts(allowed)["grid"] == "in allowed by the editor"
    assert verdicts(allowed)["grid-everyday"].startswith("out not in its source")


def test_why_needs_a_word(why):
    assert why(" ").code == 2


def test_read_prints_the_words_and_names_every_skipped_line(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("Dog;5\ncat;6\n" + "x-ray;7\n" * 30 + "cat;6\n" * 30)
    result = run("wordlists", "read", path)
    assert (result.code, result.out) == (0, "cat\ndog\n")
    assert all(f"line {number}: 'x-ray'" in result.err for number in range(3, 33))


@pytest.mark.usefixtures("bans")
def test_why_looks_in_your_own_lists_in_any_language(why, tmp_path):
    (words := tmp_path / "es.txt").write_text("año;9\ncat;8\nañil;1\nsol;2", encoding="utf-8")
    flags = "--language", "es", "--words", words
    found = {word: why(word, *flags).out for word in ("Año", "añil", "ano", "cat")}
    held = [(verdicts(out)["grid"], verdicts(out)["grid-everyday"]) for out in found.values()]
    assert held == [("in", "in"), ("in", "out"), ("out", "out"), ("out", "out")]
    assert f"ANO is not in {words}" in found["ano"]
    assert "The editor banned it" in found["cat"]
    assert "--words" in why("año", "--language", "es").err


@pytest.mark.parametrize(
    "command",
    [
        "wordlists why año",
        "solve grid años/rtei/ldca/mesu",
        "solve grid --file -",
        "fill grid años/????/????/???? --jobs 1",
        "generate grid --size 4 --count 1 --include piña --jobs 1",
    ],
)
def test_a_typed_letter_that_english_folds_is_pointed_out(command, tmp_path):
    result = run(*command.split(), "--dir", tmp_path, stdin="años/rtei/ldca/mesu")
    assert result.code == 0
    assert result.err.count("English reads Ñ as N") == 1


def test_words_are_printed_in_utf_8_whatever_the_locale(tmp_path, monkeypatch):
    (words := tmp_path / "es.txt").write_text("año", encoding="utf-8")
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert main.run(["wordlists", "read", str(words), "--language", "es"]) == 0
    assert out.buffer.getvalue().decode() == "año\n"
