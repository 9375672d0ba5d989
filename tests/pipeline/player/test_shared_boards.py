"""A board that two banks hold, with other answers in each."""

import json

from starlette.testclient import TestClient

from puzzlemill.pipeline.player.routes import board_address
from puzzlemill.wordlists.lexicon import Lexicon
from tests.banks import rows_of
from tests.browser import make_bank, served_app
from tests.cli import run
from tests.lexicons import builtin_lexicon
from tests.pipeline.player.editor import GRID


def test_every_listed_board_is_played_with_its_own_banks_words(tmp_path):
    everyday = builtin_lexicon("grid").everyday
    own = make_bank(tmp_path, GRID.order(4), 4, Lexicon.of(everyday, everyday))
    standard = make_bank(tmp_path, GRID.order(4), 10)
    assert set(own.boards()) & set(standard.boards())
    assert run("publish", tmp_path / "site", "--jobs", 1, "--dir", tmp_path).code == 0
    client = TestClient(served_app(tmp_path))
    for bank in own, standard:
        words = {row["board"]: row["words"] for row in rows_of(bank)}
        listed = json.loads((tmp_path / f"site/data/shelves/{bank.name}/0.json").read_text())
        assert listed
        for board in listed:
            path = board_address("grid", board).path
            assert json.loads((tmp_path / "site" / path).read_text())["words"] == words[board]
            assert client.get(path, params={"board": board}).json()["words"] == words[board]
