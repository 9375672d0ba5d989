"""A game that the pipeline has never heard of works through its one registration."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlemill.engine.registry import GAME_NAMES, all_games
from tests.banks import rewrite

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def process():
    """A process of its own, since a game cannot be taken off the list again."""
    launch, pipe = [sys.executable, "-m", "tests.toy_game.launch"], subprocess.PIPE
    with subprocess.Popen(launch, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as started:
        yield started


@pytest.fixture
def command(process, tmp_path):
    def run(line, status=0):
        print(json.dumps([str(tmp_path), line]), file=process.stdin, flush=True)
        code, out, err = json.loads(process.stdout.readline())
        assert code == status, err
        return out + err * bool(status)

    return run


def test_it_is_generated_verified_and_exported(command, tmp_path):
    command("generate toy --size 6 --count 30 --jobs 1")
    assert "30 boards checked, no faults" in command("verify --jobs 1")
    rows = list(csv.DictReader(command("export toy-6x6").splitlines()))
    assert len({row["answer"] for row in rows}) == 30
    assert all(sorted(row["board"]) == sorted(row["answer"]) for row in rows)
    assert rows[0]["answer"] in command("wordlists export toy-everyday").split()

    rewrite(tmp_path / "out/banks/toy-6x6.parquet", lambda rows: rows[3].update(answer="puzzle"))
    assert "not puzzle" in command("verify --jobs 1", status=1)


def test_it_is_scheduled_and_answers_to_bans(command):
    command("schedule --days 7 --slot toy --jobs 1")
    days = [json.loads(line) for line in command("export calendar --format jsonl").splitlines()]
    assert sorted(len(day["board"]) for day in days) == [5, 5, 6, 6, 6, 7, 7]
    [word] = json.loads(command(f"solve toy {days[3]['board']} --json"))["words"]
    banned = command(f"ban {word} --yes --jobs 1")
    assert "a hidden word" in banned
    assert "replaced 1 board" in banned
    assert "no faults" in command("schedule check")


def test_its_recipe_is_held_to_its_schema(command, tmp_path):
    (tmp_path / "recipe.toml").write_text("[toy]\nshuffles = 0")
    said = command("generate toy --size 6 --recipe recipe.toml", status=2)
    assert "`toy.shuffles` must be a whole number from 1 to 9, not 0." in said


def test_the_pipeline_and_the_word_lists_name_no_game():
    """Only the folders that are named after a game may: its drawings, chapter and view."""
    names = [
        *(f'"{name}"' for name in GAME_NAMES),
        *(game.title.split()[-1] for game in all_games()),
    ]
    sources = [*ROOT.glob("pipeline/**/*.py"), *ROOT.glob("wordlists/**/*.py")]
    shared = [path for path in sources if path.parent.name not in GAME_NAMES]
    assert len(shared) > 100
    assert [
        p.name
        for p in shared
        if re.search(rf"(?<!\w)({'|'.join(names)})(?!\w)", p.read_text("utf-8"))
    ] == []
