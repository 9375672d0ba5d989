"""Commands give the same answers with the compiler off, and no warning of an overflow."""

import os
import subprocess

import pytest

from tests.cli import COMMAND, run

pytestmark = pytest.mark.plain

HEX = "foroaoe/soevipd/ntaqeoh/apamaad/ohadrha/anlduba/ctdhnyy"
OWNERS = ".....RR/.....RR/......./...BB../..BBB../......./......."


def run_plainly(*arguments):
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONWARNINGS": "error::RuntimeWarning"}
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "grid stre/aqlo/pind/egst --paths --computer",
        "grid strea/aqlon/pindt/egste/railm",
        "sieve usled/saray/emore/hhwas/eelmu:43433:34334 --explain",
        f"hex {HEX}:{OWNERS}:b --explain",
    ],
    ids=["grid-4x4", "grid-5x5", "sieve", "hex"],
)
def test_solve_gives_the_same_answer(arguments):
    command = "solve", *arguments.split(), "--json"
    assert run_plainly(*command) == run(*command).out


@pytest.mark.parametrize(
    ("arguments", "recipe"),
    [
        ("grid --size 4 --count 5 --include snow", ""),
        ("sieve --size 5 --count 2 --difficulty medium --include snow", ""),
        ("sieve --size 5 --count 1 --difficulty hard --search directed", ""),
        (
            "hex --size 5 --count 1 --edition 1",
            "[hex.fair]\ngames = 16\nmax_margin = 100\nmax_draws = 100",
        ),
    ],
    ids=["grid", "sieve", "sieve-directed", "hex"],
)
def test_generate_gives_the_same_bank(arguments, recipe, tmp_path):
    (tmp_path / "recipe.toml").write_text(recipe)
    command = ["generate", *arguments.split(), "--seed", 1, "--jobs", 1, "--dir", tmp_path]
    command += ["--recipe", tmp_path / "recipe.toml"] if recipe else []
    plain, compiled = tmp_path / "plain.parquet", tmp_path / "compiled.parquet"
    run_plainly(*command, "--output", plain)
    run(*command, "--output", compiled)
    assert plain.read_bytes() == compiled.read_bytes()
