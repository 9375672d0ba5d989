"""The page, the CSV file and the recipe that `results` writes."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp, isfinite, log
from pathlib import Path

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.pipeline.report.pages import charts
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Cell,
    Document,
    Heading,
    Paragraph,
    Row,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.pages.folder import csv_text, save
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.pages.tables import estimate_cell
from puzzlemill.pipeline.report.pages.trends import scatter
from puzzlemill.pipeline.report.results.analysis import Analysis
from puzzlemill.pipeline.report.results.plays import Plays
from puzzlemill.pipeline.report.results.prediction import (
    FAR,
    FEWEST_PEERS,
    FEWEST_TO_REFIT,
    FOLDS,
    UNUSUAL_SPREADS,
    Forecasts,
    Rated,
)
from puzzlemill.pipeline.report.statistics.estimates import Estimate
from puzzlemill.pipeline.report.wording import number, plain, preset_title
from puzzlemill.pipeline.runtime.files import is_file
from puzzlemill.wordlists.wording import counted

BOARDS = "boards.csv"
RECIPE = "effort.toml"
_RECIPE_MARK = "# Effort weights fitted by `puzzlemill results`"
_COLUMNS = (
    *("board", "plays", "difficulty", "low", "high"),
    *("game", "id", "group", "finished", "hints", "grade", "effort", "surprise"),
)
_MOST_ROWS = 20
_MOST_DOTS = 600


def write_results(plays: Plays, analyses: Sequence[Analysis], folder: Path) -> list[str]:
    """Gives the names of the files that hold data."""
    blocks = list(_opening(plays))
    for analysis in analyses:
        blocks += _chapter(analysis)
    blocks += _skipped(plays)
    files = {BOARDS: csv_text(_COLUMNS, (row for each in analyses for row in _csv_rows(each)))}
    if recipe := "".join(_recipe(each) for each in analyses if each.forecasts.can_refit):
        files[RECIPE] = recipe
    save(Document("How hard were the boards in play?", blocks), folder, files)
    earlier = folder / RECIPE
    if not recipe and is_file(earlier) and earlier.read_bytes().startswith(_RECIPE_MARK.encode()):
        earlier.unlink()
    return list(files)


def _opening(plays: Plays) -> Blocks:
    skipped = sum(each.count for each in plays.skipped.values())
    yield Paragraph(
        f"From {counted(len(plays.table), 'play')} in {counted(len(plays.paths), 'file')}, with "
        f"{counted(skipped, 'row')} skipped. Strong players choose hard boards, so players and "
        "boards are fitted together. An unfinished play says only that more time was needed, and "
        f"hints are ignored. Brackets hold 95% intervals, and `{BOARDS}` has every board."
    )
    yield from (Paragraph(note, is_warning=True) for note in plays.notes)


def _chapter(analysis: Analysis) -> Blocks:
    yield Heading(analysis.title, level=2)
    meaning = "scores half as much" if analysis.is_scored else "takes twice as long"
    yield Paragraph(
        f"{analysis.summary} Difficulty is on a log scale: 0 is the average board, and on a "
        f"board of difficulty {log(2):.2f} the same player {meaning}."
    )
    yield from (Paragraph(caution, is_warning=True) for caution in analysis.cautions())
    if len(analysis.groups.fitted) > 1:
        yield from _groups(analysis)
    if analysis.forecasts.skills:
        yield from _predictions(analysis)
    if len(analysis.rated) >= FEWEST_PEERS:
        yield from _surprises(analysis)
    if analysis.forecasts.table and analysis.groups.fitted:
        yield from _weights(analysis.forecasts)
    if analysis.groups.fitted:
        yield from _extremes(analysis)


def _groups(analysis: Analysis) -> Blocks:
    rows = [
        [str(place), *map(number, (len(group.difficulties), group.players, group.plays))]
        for place, group in enumerate(analysis.groups.fitted[:_MOST_ROWS], 1)
    ]
    yield Paragraph("Each group has its own 0. The rest of this chapter is about group 1.")
    yield Table("The biggest groups", ("Group", "Boards", "Players", "Plays"), rows)


def _predictions(analysis: Analysis) -> Blocks:
    forecasts = analysis.forecasts
    yield Heading("Do our grades predict it?")
    yield Paragraph(
        f"The {len(forecasts.boards):,} graded boards are split into {FOLDS} parts, and each part "
        "is predicted from the others alone. Chance in the fitted difficulties lowers both figures."
    )
    rows: list[Row] = [
        [name, estimate_cell(skill.agreement, 2), f"{number(skill.explained)}%"]
        for name, skill in forecasts.skills.items()
    ]
    yield Table("Held-out predictions", ("From", "Rank agreement", "Explained"), rows)
    yield Terms(
        [
            (
                "Rank agreement",
                "Spearman's correlation: 1 is the same order, and 0 is no relation.",
            ),
            ("Explained", "The share of the variance. Below 0, the average is a better guess."),
        ]
    )
    by_kind: dict[str, list[float]] = {}
    dots: dict[str, list[tuple[float, float]]] = {}
    for board in sorted(forecasts.boards[:_MOST_DOTS], key=_easiest_kind_first):
        pair = board.graded.effort or 0, board.difficulty.value
        dots.setdefault((board.kind[1] or "ungraded").title(), []).append(pair)
        by_kind.setdefault(_kind(board), []).append(board.difficulty.value)
    which = f"of the {_MOST_DOTS} most played boards" if forecasts.boards[_MOST_DOTS:] else "board"
    caption = f"A dot for each {which}."
    grades = Titles(f"{analysis.game}-grades", "Difficulty by grade", caption, "Fitted difficulty")
    caption += " Its fitted difficulty runs up the side."
    efforts = Titles(f"{analysis.game}-efforts", "Difficulty against effort", caption, "Effort")
    yield from charts.gallery(charts.strips(grades, by_kind, 0), scatter(efforts, dots))


def _easiest_kind_first(board: Rated) -> tuple[int, int]:
    size, grade = board.kind
    return DIFFICULTIES.index(grade) if grade else -1, size


def _kind(board: Rated) -> str:
    size, grade = board.kind
    return preset_title(f"{size}x{size} {grade or ''}".strip())


def _surprises(analysis: Analysis) -> Blocks:
    found = analysis.surprises
    yield Heading("Boards that play far harder or easier than their grade")
    cut = f" These are the {_MOST_ROWS} furthest." if len(found) > _MOST_ROWS else ""
    yield Paragraph(
        f"{counted(len(found), 'board') if found else 'No board'} stood out from the others of the "
        f"same size and grade. That takes a factor of {FAR:g}, a gap of {UNUSUAL_SPREADS:g} "
        f"standard deviations, and an interval too narrow to explain it.{cut}"
    )
    rows: list[Row] = [
        [
            _board_cell(analysis, board.number),
            _kind(board),
            number(board.difficulty.n or 0),
            _difficulty_cell(board.difficulty),
            f"{exp(abs(gap)):.1f}× {'harder' if gap > 0 else 'easier'}",
        ]
        for board, gap in found[:_MOST_ROWS]
    ]
    if rows:
        yield Table("Surprises", ("Board", "Grade", "Plays", "Difficulty", "Played"), rows, 2)


def _board_cell(analysis: Analysis, place: int) -> Cell:
    board = analysis.plays.boards[place]
    return Cell(f"`{board.id}`", note=board.text and f"`{board.text}`")


def _difficulty_cell(difficulty: Estimate) -> Cell:
    if isfinite(difficulty.error) or not difficulty.interval:
        return estimate_cell(difficulty, 2)
    low, high = difficulty.interval
    bound = f"over {number(low, 2)}" if isfinite(low) else f"under {number(high, 2)}"
    return Cell(number(difficulty.value, 2), bound, "nobody finished")


def _weights(forecasts: Forecasts) -> Blocks:
    yield Heading("Refitted effort weights")
    if not forecasts.can_refit:
        yield Paragraph(f"There is too little data: a refit takes {FEWEST_TO_REFIT} graded boards.")
        return
    yield Paragraph(
        f"{_refit_verdict(forecasts)} `{RECIPE}` has the refit, for `--recipe`. A weight that "
        "these boards say little about stays near the standard one."
    )
    rows = [
        [f"`{name}`", number(weight), number(forecasts.refitted_weights[name])]
        for name, weight in forecasts.standard_weights.items()
    ]
    yield Table("Effort weights", ("Weight", "Standard", "Refitted"), rows)


def _refit_verdict(forecasts: Forecasts) -> str:
    old, new = (round(forecasts.skills[name].explained) for name in ("Effort", "Refitted effort"))
    return (
        f"On held-out boards these weights explain {number(new)}% of the variance, against "
        f"{number(old)}% for the present ones{'' if new > old + 1 else ', so keep those'}."
    )


def _recipe(analysis: Analysis) -> str:
    forecasts = analysis.forecasts
    weights = (f"{name} = {weight}\n" for name, weight in forecasts.refitted_weights.items())
    return (
        f"{_RECIPE_MARK}, on {len(forecasts.boards):,} boards.\n# {_refit_verdict(forecasts)}\n"
        f"[{analysis.game}.{forecasts.table}]\n{''.join(weights)}"
    )


def _extremes(analysis: Analysis) -> Blocks:
    found = analysis.groups.fitted[0].difficulties
    ranked = sorted(found, key=lambda board: -found[board].value)
    is_cut = len(ranked) > _MOST_ROWS
    shown = ranked[: _MOST_ROWS // 2] + ranked[-_MOST_ROWS // 2 :] if is_cut else ranked
    kinds = {board.number: _kind(board) for board in analysis.rated}
    rows: list[Row] = [
        [
            _board_cell(analysis, b),
            kinds.get(b, ""),
            number(found[b].n or 0),
            _difficulty_cell(found[b]),
        ]
        for b in shown
    ]
    yield Heading("The hardest and the easiest" if is_cut else "The boards, hardest first")
    header = "Board", "Grade", "Plays", "Difficulty"
    yield Table(f"{analysis.title} boards", header, rows, labels=2).trimmed()


def _skipped(plays: Plays) -> Blocks:
    if not (plays.skipped or plays.other_events):
        return
    yield Heading("Skipped rows", level=2)
    if plays.other_events:
        yield Paragraph(f"Passed over: {counted(plays.other_events, 'event')} that ended no game.")
    if plays.skipped:
        yield Paragraph("Files go by their order in the command, since a name may be a player's.")
        names = [f"file {place + 1}" for place in range(len(plays.paths))]
        yield Terms(
            [
                (counted(each.count, "row"), f"Because {reason}: {plays.where(each, names)}.")
                for reason, each in plays.skipped.items()
            ]
        )


def _csv_rows(analysis: Analysis) -> Iterator[Mapping[str, object]]:
    """By group, and then the hardest first."""
    surprises = {each.board.number: each.gap for each in analysis.surprises}
    places = {b: (group, -found.value) for b, (group, found) in analysis.difficulties.items()}
    last = len(analysis.groups.fitted) + 1, 0.0
    for tally in sorted(analysis.tallies, key=lambda tally: places.get(tally.board, last)):
        row: dict[str, object] = {
            "board": analysis.plays.labels[tally.board],
            "plays": tally.plays,
            "game": analysis.game,
            "id": analysis.plays.boards[tally.board].id,
            "finished": tally.finished,
            "hints": None if tally.hints is None else plain(tally.hints, 2),
        }
        if tally.board in places:
            row["group"], found = analysis.difficulties[tally.board]
            ends = (plain(value, 4) for value in (found.value, *(found.interval or ())))
            row |= dict(zip(("difficulty", "low", "high"), ends, strict=True))
        if graded := analysis.grades.get(tally.board):
            row |= {"grade": graded.row.difficulty, "effort": graded.effort}
        if gap := surprises.get(tally.board):
            row["surprise"] = "harder" if gap > 0 else "easier"
        yield row
