"""The standard build: banks, their verification and the studies, each skipped if up to date."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Column, Row
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.banks.generate import bank_to_extend
from puzzlemill.pipeline.banks.origin import Origin, digest
from puzzlemill.pipeline.banks.search import compile_kernels
from puzzlemill.pipeline.banks.studies import StudyRun, earlier_study, write_study
from puzzlemill.pipeline.runtime.files import write_text
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin import builtin_lexicon, list_sizes

SLOW_BANK = 100
"""A standard count below this marks boards so slow to make that `--count` only ever lowers it."""
FULL_STUDIES_FROM = 300
"""A build of fewer boards a bank is a quick look, and shortens the studies in proportion."""

_LIST_SIZES = (Column("list", "text", "The list's name."), Column("words", "int", "Its size."))
_RECOUNT = (
    Column("bank", "text", "The bank's name."),
    Column("boards", "int", "Rows that the plain checker went through."),
    Column("faults", "int", "Faults that it found."),
    Column("sha256", "text", "The digest of the file that it checked."),
)


class BankJob(NamedTuple):
    path: Path
    order: Order
    boards: int
    is_done: bool


def bank_jobs(
    workspace: Workspace, games: Sequence[Game], count: int | None, seed: int, force: bool
) -> list[BankJob]:
    """The standard banks. Refuses at once if any of them is in the way of another's settings."""
    jobs = []
    for game in games:
        for order, standard in game.generator.standard_banks:
            wanted = min(count or standard, standard) if standard < SLOW_BANK else count or standard
            origin = Origin.of(order, builtin_lexicon(game.name), seed)
            path = workspace.banks / f"{origin.bank_name}.parquet"
            bank = bank_to_extend(path, origin, force)
            jobs.append(BankJob(path, order, wanted, bank is not None and bank.count >= wanted))
    return jobs


def compile_games(jobs: Iterable[BankJob], workers: Workers) -> Iterator[None]:
    """Compile each game that has work to do on a worker of its own, yielding as each ends."""
    orders: dict[str, list[Order]] = {}
    for job in jobs:
        if not job.is_done:
            orders.setdefault(job.order.game, []).append(job.order)
    return workers.map(_compile_orders, [(game_orders,) for game_orders in orders.values()])


def _compile_orders(orders: Sequence[Order]) -> None:
    for order in orders:
        compile_kernels(order, builtin_lexicon(order.game))


def study_runs(
    games: Sequence[Game], banks: Sequence[Bank], count: int | None, seed: int
) -> Iterator[StudyRun]:
    share = min(1, (count or FULL_STUDIES_FROM) / FULL_STUDIES_FROM)
    by_name = {bank.name: bank for bank in banks}
    for game in games:
        for study in game.studies:
            boards = None
            if study.bank:
                boards = [row["board"] for row in by_name[study.bank].rows(columns=["board"])]
            yield StudyRun(game, study, seed, ceil(study.trials * share), boards)


def record_list_sizes(workspace: Workspace) -> None:
    rows = [{"list": name, "words": words} for name, words in list_sizes().items()]
    write_study(workspace, "list-sizes", _LIST_SIZES, rows)


class CheckedBanks:
    """The `recount` study: what the checkers found, which also says what needs no second check."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        earlier = earlier_study(workspace, "recount")
        self._rows: dict[str, Row] = {row["bank"]: row for row in earlier.rows()} if earlier else {}

    def vouches_for(self, bank: Bank) -> bool:
        row = self._rows.get(bank.name)
        return bool(row and not row["faults"] and row["sha256"] == file_digest(bank.path))

    def record(self, bank: Bank, boards: int, faults: int) -> None:
        found = {"boards": boards, "faults": faults, "sha256": file_digest(bank.path)}
        self._rows[bank.name] = {"bank": bank.name, **found}
        rows = [self._rows[name] for name in sorted(self._rows)]
        write_study(self._workspace, "recount", _RECOUNT, rows)


def unless_unchanged(stamp: Path, folders: Sequence[Path], step: Callable[[], None]) -> bool:
    """Run a step, unless the folders and puzzlemill are as it last left them. Says if it ran."""
    if stamp.is_file() and stamp.read_bytes() == _fingerprint(folders).encode():
        return False
    step()
    write_text(stamp, _fingerprint(folders))
    return True


def _fingerprint(folders: Sequence[Path]) -> str:
    from puzzlemill import engine, pipeline, wordlists

    packages = [Path(package.__path__[0]) for package in (engine, pipeline, wordlists)]
    paths = (
        path for folder in [*packages, *folders] for path in [folder, *sorted(folder.rglob("*"))]
    )
    files = (path for path in paths if path.is_file() and path.suffix != ".pyc")
    return digest([(path.name, file_digest(path)) for path in files])


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
