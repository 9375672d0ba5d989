"""Making one bank: started afresh, resumed or extended, and never at the cost of an old one."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from puzzlemill.engine.order import Order
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank, open_bank, write_bank
from puzzlemill.pipeline.banks.checkpoint import Checkpoint
from puzzlemill.pipeline.banks.columns import spelled
from puzzlemill.pipeline.banks.origin import Origin
from puzzlemill.pipeline.banks.search import Search, Watcher
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.files import exists, in_turn, is_file
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import latest_edition
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class GaveUpError(ShortfallError):
    """The search ran its course. Unlike after a lost worker, trying again would change nothing."""

    def __init__(self, reason: str, path: Path | None = None) -> None:
        super().__init__(f"{reason} What it found is in {path}." if path else reason)
        self.reason = reason


class Generated(NamedTuple):
    bank: Bank
    new_rows: int


def generate_bank(
    path: Path,
    order: Order,
    lexicon: Lexicon,
    count: int,
    seed: int = 1,
    *,
    lists: ListChoice | None = None,
    workers: Workers | None = None,
    force: bool = False,
    watcher: Watcher | None = None,
) -> Generated:
    """See that `path` holds at least `count` of the order's boards.

    `lists` is what the lexicon starts from. Raises `GaveUpError` if the search gives up,
    after saving what it found.
    """
    search, watcher = Search(order, lexicon, seed), watcher or Watcher()
    origin = Origin.of(order, lexicon, seed, lists)
    if (bank := bank_to_extend(path, origin, force)) and bank.count >= count:
        return Generated(bank, 0)
    with _work_folder(path, watcher.waiting) as folder:
        # Another command may have written it while this one waited.
        if (bank := bank_to_extend(path, origin, force)) and bank.count >= count:
            return Generated(bank, 0)
        if bank:
            _refuse_added_columns(bank)
            if not force:  # with `force`, `bank_to_extend` has checked it
                _refuse_damage(bank)
            origin = origin.extending(bank.origin, bank.count)
        checkpoint = Checkpoint(folder, origin, search)
        checkpoint.resume(bank, count)
        watcher.started(search)
        write = partial(
            write_bank, origin=origin, record=lambda: search.record, lexicon=lexicon, scratch=folder
        )
        try:
            with closing(_rows(search, count, workers or Workers(1), checkpoint, watcher)) as rows:
                made = write(path, tables=rows)
        except (KeyboardInterrupt, ShortfallError):
            checkpoint.save()
            raise
        except _EndedShortError:
            if not search.count:
                checkpoint.clear()
                raise GaveUpError(search.shortfall(count)) from None
            if bank is None and exists(path):
                path = _unused_path(path)  # an incomplete bank replaces nothing
            made = write(path, tables=checkpoint.tables())
        checkpoint.clear()
    if made.count < count:
        raise GaveUpError(search.shortfall(count), path)
    return Generated(made, made.count - (bank.count if bank else 0))


class _EndedShortError(Exception):
    """The search ended short of its count."""


def _rows(
    search: Search, count: int, workers: Workers, checkpoint: Checkpoint, watcher: Watcher
) -> Generator[pa.Table]:
    """All the rows, the new ones as they are found, so that writing keeps pace with the search."""
    yield from checkpoint.tables()
    with closing(search.run(count, workers)) as tables:
        for table in tables:
            checkpoint.add(table)
            watcher.advanced(search)
            yield spelled(table, search.lexicon)
    if search.count < count:
        raise _EndedShortError


def edition_to_continue(
    paths: Iterable[Path], order: Order, seed: int, ruleset_in: Callable[[int], Ruleset]
) -> int:
    """The edition for a search that names none: that of a bank which it extends, or the latest."""
    editions = []
    for path in filter(is_file, paths):
        with suppress(InputError):
            theirs = open_bank(path).origin
            if (theirs.order, theirs.seed) == (order, seed) and (
                ruleset_in(theirs.lists.edition).lexicon.digests == theirs.digests
            ):
                editions.append(theirs.lists.edition)
    return max(editions, default=latest_edition())


def bank_to_extend(path: Path, origin: Origin, force: bool) -> Bank | None:
    """The bank at `path`, if it is of this origin. Anything else there needs `force`."""
    if not exists(path):
        return None
    if not is_file(path):
        raise InputError(f"{path} is not a file, so it cannot hold a bank.")
    try:
        bank = open_bank(path)
        differences = origin.differences(bank.origin)
        if not differences:
            if force:
                _refuse_damage(bank)
            return bank
        obstacle = f"{path} was made with {' and '.join(differences)}."
    except InputError as error:
        obstacle = str(error)
    if force:
        return None
    raise InputError(f"{obstacle} Add --force to replace it, or write somewhere else.")


def _refuse_added_columns(bank: Bank) -> None:
    own = {column.name for column in bank.game.columns}
    for first in bank.tables(stop=1):
        if added := [name for name in first.column_names if name not in own]:
            raise InputError(
                f"{bank.path} has columns that new rows would lack: {', '.join(added)}. "
                "Move it, or write somewhere else."
            )


def _refuse_damage(bank: Bank) -> None:
    """An extension records a new digest, after which the damage would go unnoticed."""
    if change := bank.change_since_written():
        raise InputError(
            f"{bank.path} cannot be extended: {change}. "
            "Add --force to make it again, or write somewhere else."
        )


def _unused_path(path: Path) -> Path:
    stem, copy = f"{path.stem}-partial", 1
    while exists(other := path.with_stem(stem if copy == 1 else f"{stem}{copy}")):
        copy += 1
    return other


@contextmanager
def _work_folder(path: Path, on_wait: Callable[[], None]) -> Iterator[Path]:
    """A hidden folder beside the bank, for this command alone until the block ends."""
    path = path.resolve()
    folder, lock_path = (path.with_name(f".{path.name}.{end}") for end in ("work", "lock"))
    with in_turn(lock_path, on_wait):
        try:
            folder.mkdir(exist_ok=True)
            yield folder
        finally:
            with suppress(OSError):  # it stays while it holds a checkpoint
                folder.rmdir()
