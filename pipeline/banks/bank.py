"""A bank file: one row a board, and the record of the search that made them."""

import base64
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa
from msgspec import convert, structs

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import theme_in
from puzzlemill.engine.records import Json, Row, as_json
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.columns import arrow_schema, spelled
from puzzlemill.pipeline.banks.digest import RowsDigest, RowsRecord
from puzzlemill.pipeline.banks.origin import Origin
from puzzlemill.pipeline.banks.parquet import opened, stored_metadata, write_parquet
from puzzlemill.pipeline.runtime.files import is_file, paths_in
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    import polars as pl

_LEXICON_KEY = "puzzlemill.lexicon"


class Banked(NamedTuple):
    """A board as its bank holds it, unchecked."""

    id: str
    board: str


@dataclass(frozen=True)
class Bank:
    """Opening one reads only its footer, whatever its size."""

    path: Path
    count: int
    origin: Origin
    candidates: int
    """How many were run: a longer search carries on from this index."""
    rejections: Mapping[str, int]
    recorded: RowsRecord | None
    """What it held when it was written. Banks of the first release do not say."""
    metadata: Json
    """All of the above, as stored."""
    absent: tuple[str, ...]
    """Optional columns that the file lacks, having been made before them. They read as null."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def game(self) -> Game:
        return game_named(self.origin.order.game)

    @cached_property
    def schema(self) -> pa.Schema:
        return arrow_schema(self.game.columns)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The custom lists that the bank carries with it, or else its edition's built-in ones."""
        if not self.origin.custom_lists:
            builtin = self.game.lists.lexicon(self.origin.lists)
            return builtin.with_everyday(set(self.origin.added_words))
        with opened(self.path) as file:
            packed = file.metadata.metadata.get(_LEXICON_KEY.encode(), b"")
        with suppress(ValueError, TypeError, zlib.error):
            lexicon = Lexicon.from_text(zlib.decompress(base64.b64decode(packed)).decode())
            if lexicon.digests == self.origin.digests:
                return lexicon
        raise InputError(f"{self.path} has lost the word lists it was made with.")

    @property
    def ruleset(self) -> Ruleset:
        """Whatever checks or shows one of its boards goes through this."""
        order, lists = self.origin.order, self.origin.lists
        return Ruleset(order.game, lists, self.lexicon, order.recipe, theme_in(order.options))

    def board_of(self, row: Banked) -> str:
        """A row's board, fit for the kernels even if the file has been edited."""
        try:
            return self.game.parse(row.board or "", self.origin.alphabet)
        except InputError as error:
            raise InputError(f"{self.path}, board {row.id}: {error}") from None

    def scan(self) -> "pl.LazyFrame":
        import polars as pl

        rows = pl.scan_parquet(self.path, glob=False)
        own = pl.DataFrame(self.schema.empty_table()).schema
        return rows.with_columns(pl.lit(None, own[name]).alias(name) for name in self.absent)

    def tables(
        self,
        start: int = 0,
        stop: int | None = None,
        columns: Sequence[str] | None = None,
        numbered_in: Lexicon | None = None,
    ) -> Iterator[pa.Table]:
        """Rows `start` to `stop`, a row group at a time. Other groups are not read.

        A checkpoint's parts need the lexicon that their words are `numbered_in`.
        """
        stop = self.count if stop is None else stop
        with opened(self.path) as file:
            first = 0
            for group in range(file.num_row_groups):
                end = first + file.metadata.row_group(group).num_rows
                if max(start, first) < min(stop, end):
                    table = file.read_row_group(group, columns, use_threads=False)
                    table = spelled(table, numbered_in) if numbered_in else table
                    yield self._conformed(table[max(start - first, 0) : stop - first], columns)
                first = end

    def _conformed(self, table: pa.Table, columns: Sequence[str] | None) -> pa.Table:
        """With the game's own columns, order and types, whatever release or library saved it."""
        own = {field.name: field for field in self.schema}
        names = columns or list(dict.fromkeys([*own, *table.column_names]))
        arrays = [pa.nulls(len(table)) if name in self.absent else table[name] for name in names]
        fields = [own[name] if name in own else table.field(name) for name in names]
        return pa.table(arrays, names=names).cast(pa.schema(fields))

    def change_since_written(self) -> str | None:
        """How the rows differ from those recorded. It reads them all, so it meets any damage."""
        found = RowsDigest(self.schema.names)
        for _ in found.reading(self.tables()):
            pass
        return found.difference_from(self.recorded)

    def boards(self, start: int = 0, stop: int | None = None) -> Iterator[Banked]:
        for table in self.tables(start, stop, Banked._fields):
            yield from map(Banked, table["id"].to_pylist(), table["board"].to_pylist())


def open_bank(path: Path) -> Bank:
    with opened(path) as file:
        metadata = stored_metadata(file, path, "bank")
        count, schema = file.metadata.num_rows, file.schema_arrow
    try:
        origin = Origin.from_json(metadata)
        rejections = {reason: int(times) for reason, times in metadata["rejections"].items()}
        candidates = int(metadata["candidates"])
        recorded = convert(metadata.get("rows"), RowsRecord | None)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path} has damaged metadata. Make or copy it again.") from None
    absent = _absent_columns(path, game_named(origin.order.game), schema.names)
    return Bank(path, count, origin, candidates, rejections, recorded, metadata, absent)


def _absent_columns(path: Path, game: Game, stored: Sequence[str]) -> tuple[str, ...]:
    """Only a game's own fields may be left out, and only those with a default."""
    absent = [field for field in structs.fields(game.row_type) if field.name not in stored]
    needed = [f.name for f in absent if f.required or f.name in Row.__struct_fields__]
    if needed:
        raise InputError(f"{path} lacks columns that a bank must have: {', '.join(needed)}.")
    return tuple(field.name for field in absent)


def write_bank(
    path: Path,
    origin: Origin,
    tables: Iterable[pa.Table],
    record: Callable[[], Json],
    lexicon: Lexicon | None = None,
    scratch: Path | None = None,
) -> Bank:
    """Write a bank atomically. After the last row, `record` gives `candidates` and `rejections`.

    A custom `lexicon` goes into the file, so that the bank can be verified and played anywhere.
    """
    extra = {}
    if lexicon and origin.custom_lists:
        extra[_LEXICON_KEY] = base64.b64encode(zlib.compress(lexicon.text.encode())).decode()
    schema = arrow_schema(game_named(origin.order.game).columns)
    digest = RowsDigest(schema.names)

    def metadata() -> Json:
        own = {"kind": "bank", "rows": as_json(digest.record)}
        return own | origin.to_json() | record() | ({"unshown": lexicon.unshown} if lexicon else {})

    write_parquet(path, schema, digest.reading(tables), metadata, extra, scratch)
    return open_bank(path)


def bank_paths(workspace: Workspace) -> list[Path]:
    return paths_in(workspace.banks, "[!.]*.parquet")


def all_banks(workspace: Workspace) -> list[Bank]:
    return [open_bank(path) for path in bank_paths(workspace)]


def no_banks(workspace: Workspace) -> InputError:
    return InputError(f"There are no banks in {workspace.banks}. Make them with: puzzlemill build")


def bank_path(workspace: Workspace, wanted: str | Path) -> Path:
    """The file of a bank given by its name, as in `sieve-5x5-hard`, or by a path."""
    name = str(wanted).removesuffix(".parquet")
    for path in Path(wanted), workspace.root / wanted, workspace.banks / f"{name}.parquet":
        if is_file(path):
            return path
    names = [path.stem for path in bank_paths(workspace)]
    if near := get_close_matches(Path(name).name.lower(), names, n=1):
        advice = f"Did you mean {near[0]}?"
    else:
        advice = "`puzzlemill list` names them." if names else "`puzzlemill build` makes some."
    raise InputError(f"There is no bank called {wanted}. {advice}")


def find_bank(workspace: Workspace, wanted: str | Path) -> Bank:
    return open_bank(bank_path(workspace, wanted))
