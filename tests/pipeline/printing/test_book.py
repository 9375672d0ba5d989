import re
import shlex
import shutil
from string import ascii_lowercase

import pytest
from pypdf import PdfReader

from puzzlemill.engine.registry import all_games
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.pipeline.drawing.captions import captions_of
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.printing.book import interior, rechecking
from puzzlemill.pipeline.printing.book.choosing import chosen_chapters
from puzzlemill.pipeline.printing.book.examples import worked_examples
from puzzlemill.pipeline.printing.book.plan import read_plan
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.alphabet import upper
from tests.banks import rows_of
from tests.editors_folder import EditorsFolder
from tests.lexicons import builtin_lexicon
from tests.printed import read_pages

SIEVES = "sieve-5x5-easy"
TRIMS = {"6x9": (432, 648), "8.5x11": (612, 792), "A5": (420, 595), "a4": (595, 842)}


def section(bank, count, more=""):
    return f'[[section]]\ntitle = "From {bank}"\nbank = "{bank}"\ncount = {count}\n{more}\n'


def plan(office, *sections, top='title = "Книга"'):
    return office.write("plan.toml", "\n".join([top, *sections]))


def chapters(office, *sections, jobs=1):
    return chosen_chapters(office.decisions, read_plan(plan(office, *sections)), Workers(jobs))


@pytest.fixture(scope="module")
def made_banks(tmp_path_factory):
    maker = EditorsFolder(tmp_path_factory.mktemp("banks"))
    for order in "sieve --size 5 --difficulty easy", "grid --size 4":
        maker.ok("generate", *order.split(), "--count", 20, "--jobs", 1)
    return maker.workspace.banks


@pytest.fixture
def banks(office, made_banks):
    shutil.copytree(made_banks, office.workspace.banks)


@pytest.mark.usefixtures("banks")
@pytest.mark.parametrize(
    ("trim", "flags"), [(trim, ["--large-print"] * (trim == "A5")) for trim in TRIMS]
)
def test_the_interior_is_ready_to_bind(office, trim, flags):
    sections = section(SIEVES, 5), section("grid-4x4", 1)
    office.ok("book", plan(office, *sections, top=f'title = "Книга"\ntrim = "{trim}"'), *flags)
    pages = read_pages("book.pdf")
    assert (len(pages) % 2, len(pages) >= 24) == (0, True)
    assert {(round(page.width), round(page.height)) for page in pages} == {TRIMS[trim]}
    for number, page in enumerate(pages, 1):
        left, right = (45, 36) if number % 2 else (36, 45)
        for text in page.texts:
            assert left - 0.01 <= text.x < text.right <= page.width - right + 0.01
            assert 36 <= text.y <= page.height - 36
            assert text.size >= (16 if flags else 4.5)
        assert not page.operands("rg", "RG")
    fonts = [
        f for page in PdfReader("book.pdf").pages for f in page["/Resources"]["/Font"].values()
    ]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)

    texts = dict(enumerate((page.text for page in pages), 1))
    assert "Книга" in texts[1]
    rules, first, answers = re.search(r"Sieve (\d+).*1–5 (\d+).*Answers (\d+)", texts[3]).groups()
    assert "Every row and every column" in texts[int(rules)]
    assert "1. Word Sieve Easy" in texts[int(first)]
    assert [texts[int(first) + later].count(f"From {SIEVES}") for later in (0, 1)] == [2, 1]
    assert "1. Word Sieve" in texts[int(answers)]
    pointers = re.findall(r"(\d+\. Word \w+) \w+ · Answer on page (\d+)", " ".join(texts.values()))
    assert len(pointers) == 6
    assert all(name in texts[int(page)] and int(page) >= int(answers) for name, page in pointers)


@pytest.mark.usefixtures("banks")
def test_the_gutter_grows_with_the_pages_up_to_a_limit(office, monkeypatch):
    monkeypatch.setattr(interior, "FEWEST_PAGES", 2)
    monkeypatch.setattr(interior, "GUTTERS", {6: 0.625, 8: 1})
    result = office.ok("book", plan(office, section(SIEVES, 2, "per_page = 1")))
    assert "8 pages, with a gutter of 1 in" in result.out
    assert min(text.x for text in read_pages("book.pdf")[4].texts) == pytest.approx(72)
    too_long = plan(office, section(SIEVES, 4, "per_page = 1"))
    assert "can have up to 8" in office.run("book", too_long).err


@pytest.mark.usefixtures("banks")
def test_sections_are_sorted_and_no_puzzle_comes_twice(office):
    office.write("copy.parquet", find_bank(office.workspace, SIEVES).path.read_bytes())
    sections = section(SIEVES, 6), section("copy.parquet", 6, 'sort = "-filler"')
    first, second = (
        [each.row for each in chapter.puzzles] for chapter in chapters(office, *sections)
    )
    assert [row.effort for row in first] == sorted(row.effort for row in first)
    assert [row.filler for row in second] == sorted((row.filler for row in second), reverse=True)
    assert len({row.id for row in first + second}) == 12
    [by_search] = chapters(office, section(SIEVES, 3, 'sort = "-candidate"'))
    [unsorted] = chapters(office, section(SIEVES, 3, 'sort = "none"'))
    assert by_search.puzzles == unsorted.puzzles[::-1]


@pytest.mark.usefixtures("banks")
@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_boards_that_are_left_to_workers_give_the_same_puzzles(office, monkeypatch, jobs):
    alone = chapters(office, section("grid-4x4", 9))
    monkeypatch.setattr(rechecking, "SECONDS_ALONE", 0)
    assert chapters(office, section("grid-4x4", 9), jobs=jobs) == alone


@pytest.mark.usefixtures("banks")
def test_bans_and_house_rules_apply(office):
    [plain] = chapters(office, section("grid-4x4", 3, 'sort = "none"'))
    banned = max(plain.puzzles[0].row.words, key=len)
    office.write("editor/bans.csv", f"word,tier\n{banned},never-on-a-board\n")
    office.write("puzzlemill.toml", '[house]\nvocabulary = "young"\n')
    [ruled] = chapters(office, section("grid-4x4", 3))
    young = office.decisions.practice_ruleset(find_bank(office.workspace, "grid-4x4")).lexicon
    assert not set(plain.puzzles[1].solved.everyday) <= young.everyday_set
    for puzzle in ruled.puzzles:
        assert banned not in puzzle.solved.words
        assert set(puzzle.solved.everyday) <= young.everyday_set


@pytest.mark.parametrize(
    ("ban", "kept"),
    [
        ("miller,never-shown", ["sieve"]),
        ("tile,never-on-a-board", ["sieve"]),
        ("tile,never-shown\nmiller,allowed", ["grid", "sieve"]),
    ],
)
def test_an_example_that_shows_a_banned_word_is_left_out(office, ban, kept):
    office.write("editor/bans.csv", f"word,tier\n{ban}\n")
    warnings = []
    assert list(worked_examples(office.decisions, ["grid", "sieve"], warnings.append)) == kept
    assert len(warnings) == 2 - len(kept)


@pytest.mark.parametrize("house", ["", 'vocabulary = "young"'], ids=["usual", "young"])
def test_the_commands_in_a_refusal_fill_the_plan(office, house):
    office.write("puzzlemill.toml", f"[house]\n{house}\n")
    office.ok(
        "generate", "grid", "--size", 4, "--count", 3, "--seed", 7, "--output", "my g.parquet"
    )
    path = plan(office, section("my g.parquet", 6), section(SIEVES, 3), section(SIEVES, 4))
    code, _, message = office.run("book", path)
    assert (code, (office.root / "book.pdf").exists()) == (2, False)
    assert f"takes 7 from {SIEVES}, which has not been made" in message
    for command in re.findall("^  puzzlemill (.*)", message, re.MULTILINE):
        office.ok(*shlex.split(command))
    for old, new in re.findall(r'from (.*?), which .* bank = "(.*)"', message):
        path.write_text(path.read_text().replace(old, new))
    assert "13 puzzles" in office.ok("book", path).out


@pytest.mark.usefixtures("banks")
@pytest.mark.parametrize(
    ("top", "rest", "named"),
    [
        ('title = "A"', "", "`section` is missing"),
        ("title = A", section(SIEVES, 1), "not valid TOML"),
        ('title = " "', section(SIEVES, 1), "`title` must be text of 1 to 120"),
        ('title = "日本"', section(SIEVES, 1), "`title` has '日'"),
        ('title = "A"\ntrim = "5x8"', section(SIEVES, 1), "6x9, 8.5x11, A5, A4"),
        ('title = "A"', section(SIEVES, 1, "per_pag = 2"), "Did you mean `per_page`"),
        ('title = "A"', section(SIEVES, 1, 'sort = "fun"'), "Choose from none"),
        ('title = "A"', section(SIEVES, 2000) * 2, "up to 2,000"),
        ('title = "A"', section("sieve-5x5-eazy", 1), f"Did you mean {SIEVES}"),
        ('title = "A"', section("sieve-4x4-hard", 1), "No 4x4 board is Hard"),
    ],
)
def test_a_bad_plan_is_refused(office, top, rest, named):
    code, _, message = office.run("book", plan(office, rest, top=top))
    assert (code, named in message) == (2, True), message


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_each_games_example_is_a_sound_puzzle_with_a_way_to_its_answer(game):
    captions, ruleset = captions_of(game.name), Ruleset.standard(game.name)
    assert recheck(captions.EXAMPLE, ruleset).row
    assert len(captions.worked(ruleset.solve(captions.EXAMPLE, {"explain": True}))) > 3


def test_a_bank_in_another_alphabet_is_printed_in_its_own_capitals(office):
    letters = "αβψδεφγηιξκλμνοπßρστθωñχυж"
    words = " ".join(word for word in builtin_lexicon("grid").everyday if len(word) < 7)
    office.write("words.txt", words.translate(str.maketrans(f"{ascii_lowercase} ", f"{letters}\n")))
    order = "grid --size 4 --words words.txt --count 2 --output own.parquet --alphabet"
    office.ok("generate", *order.split(), letters)
    office.ok("book", plan(office, section("own.parquet", 2, 'sort = "none"')))
    pages, row = read_pages("book.pdf"), rows_of(find_bank(office.workspace, "own.parquet"))[0]
    tiles = "".join(text.text for text in pages[4].texts if len(text.text) == 1)
    assert upper(row["board"].replace("/", "")) in tiles
    assert all(upper(word) in pages[5].text for word in row["everyday_words"])
    assert "--alphabet" in office.run("book", plan(office, section("own.parquet", 3))).err
