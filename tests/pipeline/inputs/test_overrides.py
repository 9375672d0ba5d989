import pytest

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import open_bank
from puzzlemill.pipeline.inputs.overrides import load_overrides
from tests.banks import rows_of
from tests.cli import run

GRID = game_named("grid")


def generate(tmp_path, recipe, encoding="utf-8"):
    path = tmp_path / "recipe.toml"
    path.write_text(recipe, encoding)
    return run("generate", "grid", "--size", 4, "--count", 9, "--recipe", path, "--dir", tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_recipe_changes_what_it_names_and_the_bank_records_it(tmp_path, encoding):
    assert generate(tmp_path, "[grid.4x4]\r\nmin_longest = 8\r\n", encoding).code == 0
    [bank] = map(open_bank, (tmp_path / "out/banks").iterdir())
    assert bank.name.startswith("grid-4x4-custom-")
    assert bank.origin.order.recipe == GRID.recipe | {
        "4x4": GRID.recipe["4x4"] | {"min_longest": 8}
    }
    assert min(row["longest"] for row in rows_of(bank)) == 8
    assert GRID.recipe["4x4"]["min_longest"] == 6


@pytest.mark.parametrize(
    ("recipe", "named"),
    [
        (
            "[grid.4x4]\nmin_longets = 8",
            "`grid.4x4.min_longets` is not a known key. Did you mean `min_longest`?",
        ),
        ("[gird.4x4]\nmin_longest = 8", "Did you mean `grid`?"),
        ("[grid]\n[sieve]\nzzz = 1", "`sieve.zzz` is not a known key"),
        ("[4x4]\nmin_longest = 8", "`grid.4x4`"),
        ("[grid.4x4]\nmin_longest = '8'", "must be a whole number"),
        ("[grid.4x4]\nmin_longest = true", "must be a whole number"),
        ("[grid.4x4]\ncubes = [1]", "`grid.4x4.cubes[0]` must be 6 small letters"),
        ("[grid.4x4]\ncubes = ['abcdef']", "cubes"),
        (
            "[grid.4x4]\nseconds = 0",
            "recipe.toml: `grid.4x4.seconds` must be a whole number from 1 to 3,600, not 0.",
        ),
        ("[grid]\nwords = 3", "`grid.words` must be text in quotes, not 3."),
        ("grid = 3", "must be a table"),
        ("[sieve]", "no [grid] table"),
        ("[grid\n", "line 1"),
        ("[grid]\neveryday = 'missing.txt'", "missing.txt"),
    ],
)
def test_a_slip_in_a_recipe_is_named(tmp_path, recipe, named):
    code, _, message = generate(tmp_path, recipe)
    assert (code, len(message.splitlines())) == (2, 1)
    assert named in message


def test_a_recipe_names_its_lists_from_its_own_folder(tmp_path):
    (tmp_path / "easy.txt").write_text("cat\ndog\nr2d2\n")
    (tmp_path / "recipe.toml").write_text("[grid]\neveryday = 'easy.txt'\n")
    notes = []
    overrides = load_overrides(GRID, tmp_path / "recipe.toml", None, None, notes.append)
    assert (overrides.recipe, overrides.for_making().lexicon.everyday) == (
        GRID.recipe,
        ("cat", "dog"),
    )
    assert "r2d2" in "".join(notes)
