"""Rechecking a board on its way to players, and making the file that the browser is given."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType

from puzzlemill.engine.records import Json, Row, as_json
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.recheck import recheck, theme_on
from puzzlemill.pipeline.player.contents import digest_of, json_file


class Case(NamedTuple):
    """All that a board's verdict and its file depend on, apart from puzzlemill itself."""

    board: str
    ruleset: Ruleset
    practice_set: str = ""
    is_linked: bool = False
    """Whether it is opened from a link, and so under its bank's rules and not the house's."""


class Passed(Struct, frozen=True, array_like=True):
    """What the listings say of a board that has passed, and the digest of its file."""

    board: str
    size: int
    difficulty: str | None
    kind: str
    digest: str


class Labels(Struct, frozen=True, rename={"practice_set": "shelf"}):
    """What a board's file holds besides its game's `Play` record."""

    id: str
    game: str
    difficulty: str | None
    practice_set: str | UnsetType = UNSET
    theme: tuple[str, ...] | UnsetType = UNSET


class Rechecks:
    """Rechecks each board when it is asked for, as `serve` does."""

    def ahead(self, cases: Sequence[Case]) -> None:
        """Take notice that all of these are about to be asked for."""

    def passed(self, case: Case) -> Passed | None:
        return examine(case)[0]

    def content(self, case: Case) -> bytes:
        """The board's file. It is empty if the board fails."""
        return examine(case)[1]

    def fault(self, case: Case, explain: Callable[[], str]) -> str:
        """Why a board fails, in the words of `explain`."""
        return explain()


@lru_cache(maxsize=160)
def examine(case: Case) -> tuple[Passed | None, bytes]:
    verdict = recheck(case.board, case.ruleset)
    if not (row := verdict.row):
        return None, b""
    content = json_file(play_data(row, case.ruleset, case.practice_set))
    return Passed(row.board, row.size, row.difficulty, verdict.kind, digest_of(content)), content


def play_data(row: Row, ruleset: Ruleset, practice_set: str = "") -> Json:
    """What the browser is told about a board that has passed its recheck."""
    theme = theme_on(row.board, ruleset)
    labels = Labels(row.id, row.game, row.difficulty, practice_set or UNSET, theme or UNSET)
    return as_json(ruleset.play(row.board)) | as_json(labels)


def board_path(game: str, board: str) -> str:
    """The file's name is the 64-bit FNV-1a hash of the text, which a browser can work out."""
    key = 0xCBF29CE484222325
    for byte in board.encode():
        key = (key ^ byte) * 0x100000001B3 % 2**64
    return f"data/boards/{game}/{key:016x}.json"
