"""The plays that count: each player's first of each board, however the board was written."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.report.games.chapters import chapter_of
from puzzlemill.pipeline.report.results.boards import Board, KnownBoards
from puzzlemill.pipeline.report.results.rows import PlayRows, Skipped
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.wording import counted

MOST_SECONDS = 1_000_000


class Plays:
    """`table` has a row for each player's first play of a board: `player`, `board`, `game`,
    `mode`, `outcome`, `finished` and `hints`. `board` is a place in `boards`, and in `labels`,
    which has each board as it was first written.
    """

    def __init__(self, paths: Sequence[Path], workspace: Workspace) -> None:
        read = PlayRows(paths)
        self.paths, self.units = paths, read.units
        self.skipped, self.notes, self.other_events = read.skipped, read.notes, read.other_events
        self.known = KnownBoards(workspace, {board.id for board in read.named})
        self.boards: list[Board] = []
        self.labels: list[str] = []
        self.table = self._usable(self._with_boards(read.table, read.named), read)

    def where(self, skipped: Skipped, names: Sequence[str]) -> str:
        """The first few places, with each file called by its name in `names`."""
        numbers = defaultdict(list)
        for place in skipped.places:
            numbers[place.file].append(str(place.number))
        text = "; ".join(
            f"{names[file]}, {self.units[file]}{'s' * bool(found[1:])} {', '.join(found)}"
            for file, found in numbers.items()
        )
        more = skipped.count - len(skipped.places)
        return f"{text}, and {more:,} more" if more else text

    def _with_boards(self, rows: pl.DataFrame, named: Sequence[Board]) -> pl.DataFrame:
        """One board may be written in several ways: as its id, its text, or its mirror image."""
        completed = [self.known.completed(board) for board in named]
        games = {board.game for board in completed if board.game}
        only_game = next(iter(games)) if len(games) == 1 else ""
        places: dict[str, int] = {}
        for typed, board in zip(named, completed, strict=True):
            if (place := places.setdefault(board.id, len(places))) == len(self.boards):
                self.boards.append(board._replace(game=board.game or only_game))
                self.labels.append(typed.text or typed.id)
            elif board.text or not self.boards[place].game:
                self.boards[place] = board
        of_spelling = pl.Series([places[board.id] for board in completed], dtype=pl.Int32)
        played = of_spelling.gather(rows["spelling"])
        game = pl.Series([board.game for board in self.boards], dtype=pl.String).gather(played)
        return rows.with_columns(board=played, game=game)

    def _usable(self, rows: pl.DataFrame, read: PlayRows) -> pl.DataFrame:
        scored = [game.name for game in all_games() if chapter_of(game).is_scored]
        is_scored, seconds = pl.col("game").is_in(scored), pl.col("seconds")
        is_in_range = seconds.is_between(0, MOST_SECONDS, closed="right")
        is_first_play = pl.struct("player", "board").is_first_distinct()
        # Abandoned plays come last, so any result for the same board stands in their place.
        rows = rows.filter(~pl.col("is_abandoned") | is_first_play & is_in_range & ~is_scored)
        if abandoned := int(rows["is_abandoned"].sum()):
            self.other_events -= abandoned
            self.notes.append(
                f"The logs have {counted(abandoned, 'play')} with moves but no end. Each counts as "
                "unfinished at its last move."
            )
        faults = {
            "the score is missing, or is not a number": is_scored & pl.col("score").is_null(),
            "the time is missing, or is neither seconds nor m:ss": ~is_scored & seconds.is_null(),
            f"the time is 0, or over {MOST_SECONDS:,} seconds": ~is_scored & ~is_in_range,
            "the player had played that board before": ~is_first_play,
        }
        for reason, is_faulty in faults.items():
            rows = read.skip(rows, is_faulty, reason)
        outcome = pl.when(is_scored).then("score").otherwise("seconds")
        mode = pl.when(is_scored).then("mode").otherwise(0)
        return rows.select("player", "board", "game", "finished", "hints", mode, outcome=outcome)
