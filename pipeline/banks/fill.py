"""Boards that complete an editor's pattern. No bank is written, so each is checked here."""

from collections.abc import Generator
from contextlib import closing

from puzzlemill.engine.order import Order
from puzzlemill.pipeline.banks.columns import spelled
from puzzlemill.pipeline.banks.search import Search, Watcher
from puzzlemill.pipeline.banks.verify import check_rows
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.lexicon import Lexicon


def filled_boards(
    order: Order,
    lexicon: Lexicon,
    seed: int,
    *,
    count: int = 1,
    workers: Workers | None = None,
    watcher: Watcher | None = None,
) -> Generator[str]:
    """So many distinct boards for an order from `Generator.fill_order`.

    Raises `ShortfallError` if the search gives up first.
    """
    search, watcher = Search(order, lexicon, seed), watcher or Watcher()
    watcher.started(search)
    with closing(search.run(count, workers or Workers(1))) as tables:
        for table in tables:
            for fault in check_rows(order, lexicon, spelled(table, lexicon)).faults:
                raise ShortfallError(f"A filled board failed its check: {fault.message}.")
            watcher.advanced(search)
            yield from table["board"].to_pylist()
    if search.count < count:
        raise ShortfallError(search.shortfall(count))
