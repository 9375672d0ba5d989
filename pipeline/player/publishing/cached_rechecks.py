"""Rechecks that are done once: again only if the board, its ruleset or puzzlemill has changed."""

import zlib
from collections.abc import Callable, Sequence
from contextlib import closing

import msgspec

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.player.contents import digest_of
from puzzlemill.pipeline.player.publishing.cache import Cache
from puzzlemill.pipeline.player.rechecks import Case, Passed, Rechecks, examine

BOARDS_WORTH_WORKERS = 1000
_BOARDS_A_TASK = 25
_KEPT = tuple[Passed | None]
"""In a tuple, to tell a board that failed from one that is not in the cache."""


class CachedRechecks(Rechecks):
    """`progress` is told how many boards have been rechecked, and how many are known to need it."""

    def __init__(
        self, cache: Cache, jobs: int | None, progress: Callable[[int, int], None]
    ) -> None:
        self._cache, self._jobs, self._progress = cache, jobs, progress
        self._verdicts: dict[Case, Passed | None] = {}
        self._bases: dict[Ruleset, str] = {}
        self._done = 0

    def ahead(self, cases: Sequence[Case]) -> None:
        unknown = []
        for case in dict.fromkeys(cases):
            if case not in self._verdicts:
                if kept := self._cache.get(_key("verdict", case), self._basis(case), _KEPT):
                    self._verdicts[case] = kept[0]
                else:
                    unknown.append(case)
        if unknown:
            self._recheck(unknown)

    def passed(self, case: Case) -> Passed | None:
        try:
            return self._verdicts[case]
        except KeyError:
            self.ahead([case])
            return self._verdicts[case]

    def content(self, case: Case) -> bytes:
        packed = self._cache.get(_key("file", case), self._basis(case), bytes)
        return zlib.decompress(packed) if packed else super().content(case)

    def fault(self, case: Case, explain: Callable[[], str]) -> str:
        key, basis = _key("fault", case), self._basis(case)
        fault: str | None = self._cache.get(key, basis, str)
        if fault is None:
            fault = explain()
            self._cache.put({key: (basis, fault)})
        return fault

    def _recheck(self, cases: Sequence[Case]) -> None:
        from puzzlemill.pipeline.runtime.workers import Workers

        total = self._done + len(cases)
        batches = [cases[i : i + _BOARDS_A_TASK] for i in range(0, len(cases), _BOARDS_A_TASK)]
        workers = Workers(self._jobs if total >= BOARDS_WORTH_WORKERS else 1)
        with closing(workers.map(_examine_all, ((batch,) for batch in batches))) as results:
            for batch, examined in zip(batches, results, strict=True):
                values: dict[str, tuple[str, object]] = {}
                for case, (passed, packed) in zip(batch, examined, strict=True):
                    self._verdicts[case] = passed
                    values[_key("verdict", case)] = self._basis(case), (passed,)
                    values[_key("file", case)] = self._basis(case), packed
                self._cache.put(values)
                self._done += len(batch)
                self._progress(self._done, total)

    def _basis(self, case: Case) -> str:
        if (basis := self._bases.get(case.ruleset)) is None:
            basis = self._bases[case.ruleset] = _ruleset_digest(case.ruleset)
        return basis


def _key(what: str, case: Case) -> str:
    return f"{what} {case.ruleset.game_name} {case.board} {case.practice_set} {case.is_linked}"


def _ruleset_digest(ruleset: Ruleset) -> str:
    """It covers every field, whatever fields a ruleset has."""
    return digest_of(msgspec.json.encode(ruleset, enc_hook=dict, order="deterministic"))


def _examine_all(cases: Sequence[Case]) -> list[tuple[Passed | None, bytes]]:
    return [(passed, zlib.compress(content, 1)) for passed, content in map(examine, cases)]
