"""The standard build: banks, their verification and the studies, each skipped if up to date."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Struct

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import about
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.banks.generate import bank_to_extend, edition_to_continue
from puzzlemill.pipeline.banks.origin import Origin, standard_name
from puzzlemill.pipeline.banks.search import compile_kernels
from puzzlemill.pipeline.banks.studies import StudyRun, earlier_study, write_study
from puzzlemill.pipeline.runtime.files import file_digest, is_file, write_text
from puzzlemill.pipeline.runtime.fingerprint import fingerprint
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.pipeline.standard.lists import BuiltList

SLOW_BANK = 100
"""A standard count below this marks boards so slow to make that `--count` only ever lowers it."""
FULL_STUDIES_FROM = 300
"""A build of fewer boards a bank is a quick look, and shortens the studies in proportion."""


class _ListSize(Struct):
    list: Annotated[str, about("The list's name")]
    words: Annotated[int, about("Its size")]


class _BankCheck(Struct):
    bank: Annotated[str, about("The bank's name")]
    boards: Annotated[int, about("Rows that the plain checker went through")]
    faults: Annotated[int, about("Faults that it found")]
    sha256: Annotated[str, about("The digest of the file that it checked")]


class BankJob(NamedTuple):
    path: Path
    order: Order
    ruleset: Ruleset
    boards: int
    is_done: bool


def bank_jobs(
    workspace: Workspace,
    games: Sequence[Game],
    count: int | None,
    seed: int,
    edition: int | None,
    force: bool,
) -> list[BankJob]:
    """The standard banks. Refuses at once if any of them is in the way of another's settings.

    Unless an `edition` is named, a bank that is already there keeps its own.
    """
    jobs = []
    for game in games:
        for order, standard in game.generator.standard_banks:
            wanted = min(count or standard, standard) if standard < SLOW_BANK else count or standard
            path = workspace.banks / f"{standard_name(order)}.parquet"
            number = edition or edition_to_continue([path], order, seed, partial(_usual, game))
            ruleset = _usual(game, number)
            origin = Origin.of(order, ruleset.lexicon, seed, ruleset.lists)
            bank = bank_to_extend(path, origin, force)
            is_done = bank is not None and bank.count >= wanted
            jobs.append(BankJob(path, order, ruleset, wanted, is_done))
    return jobs


def _usual(game: Game, edition: int) -> Ruleset:
    return Ruleset.standard(game.name, game.lists.usual(edition))


def compile_games(jobs: Iterable[BankJob], workers: Workers) -> Iterator[None]:
    """Compile each game that has work to do on a worker of its own, yielding as each ends."""
    orders: dict[str, list[Order]] = {}
    for job in jobs:
        if not job.is_done:
            orders.setdefault(job.order.game, []).append(job.order)
    return workers.map(_compile_orders, [(game_orders,) for game_orders in orders.values()])


def _compile_orders(orders: Sequence[Order]) -> None:
    for order in orders:
        compile_kernels(order, game_named(order.game).lists.lexicon())


def study_runs(
    games: Sequence[Game], banks: Sequence[Bank], count: int | None, seed: int
) -> Iterator[StudyRun]:
    share = min(1, (count or FULL_STUDIES_FROM) / FULL_STUDIES_FROM)
    by_name = {bank.name: bank for bank in banks}
    for game in games:
        # A study goes with the banks that the report sets it beside.
        oldest = min(bank.origin.lists.edition for bank in banks if bank.game is game)
        for study in game.studies:
            ruleset, boards = _usual(game, oldest), None
            if study.bank:
                bank = by_name[study.bank]
                ruleset, boards = bank.ruleset, [row.board for row in bank.boards()]
            own = [bank for bank in banks if bank.game is game and study.searches]
            yield StudyRun(ruleset, study, seed, ceil(study.trials * share), boards, own)


def record_list_sizes(workspace: Workspace, built: Iterable[BuiltList]) -> None:
    write_study(workspace, "list-sizes", _ListSize, [_ListSize(b.name, b.size) for b in built])


class CheckedBanks:
    """The `recount` study: what the checkers found, which also says what needs no second check."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        earlier = earlier_study(workspace, "recount")
        self._checks = {check.bank: check for check in earlier.rows(_BankCheck)} if earlier else {}

    def has_passed(self, bank: Bank) -> bool:
        check = self._checks.get(bank.name)
        return bool(check and not check.faults and check.sha256 == file_digest(bank.path))

    def record(self, bank: Bank, boards: int, faults: int) -> None:
        self._checks[bank.name] = _BankCheck(bank.name, boards, faults, file_digest(bank.path))
        rows = [self._checks[name] for name in sorted(self._checks)]
        write_study(self._workspace, "recount", _BankCheck, rows)


def unless_unchanged(stamp: Path, folders: Sequence[Path], step: Callable[[], None]) -> bool:
    """Run a step, unless the folders and puzzlemill are as it last left them. Says if it ran."""
    if is_file(stamp) and stamp.read_bytes() == fingerprint(folders).encode():
        return False
    step()
    write_text(stamp, fingerprint(folders))
    return True
