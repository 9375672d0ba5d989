"""`puzzlemill export`."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.engine.records import as_json
from puzzlemill.pipeline.cli.common import DirOption, say
from puzzlemill.pipeline.runtime.files import atomic_path
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    import polars as pl

_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".tsv", ".pdf")


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"
    SPREADSHEET = "spreadsheet"


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    source: Annotated[
        str, typer.Argument(metavar="BANK", help="A bank's name or file, or the word `calendar`.")
    ],
    form: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            metavar="FORMAT",
            help="csv, jsonl, or spreadsheet, which is CSV that is safe to open in Excel. "
            "Default: what the name of --output suggests, or else csv.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    folder: DirOption = Path(),
) -> None:
    """Write a bank or the calendar as CSV or JSON Lines."""
    from puzzlemill.pipeline.banks.export import write_csv, write_jsonl
    from puzzlemill.pipeline.banks.parquet import is_parquet

    workspace = Workspace(folder)
    pieces = _calendar(workspace) if source == "calendar" else _bank(workspace, source)
    suffix = output.suffix.lower() if output else ""
    if form is None:
        form = Format.JSONL if suffix in (".jsonl", ".ndjson", ".json") else Format.CSV
    as_csv = partial(write_csv, for_spreadsheet=form == Format.SPREADSHEET)
    write = write_jsonl if form == Format.JSONL else as_csv
    if output is None:
        write(pieces, sys.stdout.buffer)
        return
    if suffix in _NOT_WRITTEN:
        raise InputError(
            f"export writes no {suffix} files. Name a .csv or a .jsonl file. "
            "For a .csv to open in a spreadsheet, add: --format spreadsheet"
        )
    is_editors = output.resolve().parent == workspace.editor.resolve()
    if is_editors or suffix == ".parquet" or is_parquet(output):
        raise InputError(f"{output} looks like a bank or an editor's file. Write somewhere else.")
    with atomic_path(output) as temporary, temporary.open("wb") as stream:
        write(pieces, stream)
    say(f"Wrote {output}.")


def _bank(workspace: Workspace, name: str) -> Iterator["pl.DataFrame"]:
    from puzzlemill.pipeline.banks.bank import find_bank
    from puzzlemill.pipeline.banks.export import bank_pieces

    return bank_pieces(find_bank(workspace, name))


def _calendar(workspace: Workspace) -> Iterator["pl.DataFrame"]:
    import polars as pl

    from puzzlemill.pipeline.editorial.decisions import Decisions
    from puzzlemill.pipeline.editorial.review.export import calendar_rows

    decisions = Decisions(workspace)
    rows = [as_json(row) for row in calendar_rows(decisions, decisions.entries())]
    if not rows:
        raise InputError("The calendar is empty. Fill it with: puzzlemill schedule")
    return iter([pl.DataFrame(rows, infer_schema_length=None)])
