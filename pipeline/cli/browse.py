"""`puzzlemill list` and `show`."""

import json
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.engine.order import Options
from puzzlemill.engine.records import Json
from puzzlemill.pipeline.cli.common import (
    DirOption,
    JsonOption,
    between,
    counted,
    out,
    print_table,
    say,
    warn,
)
from puzzlemill.pipeline.cli.solve import show_solved
from puzzlemill.pipeline.inputs.orders import MAX_COUNT, as_typed
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank, Banked


def register(app: typer.Typer) -> None:
    app.command("list")(list_boards)
    app.command()(show)


def list_boards(
    bank: Annotated[
        str | None,
        typer.Argument(metavar="BANK", help="A bank's name or file. Without one, list the banks."),
    ] = None,
    sort: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="Sort by this column, lowest first. A list of words sorts by its length.",
        ),
    ] = None,
    descending: Annotated[
        bool, typer.Option("--descending", help="Put the highest first.")
    ] = False,
    limit: Annotated[
        int,
        typer.Option(
            callback=between(0, MAX_COUNT), metavar="N", help="Rows to show, or 0 for all."
        ),
    ] = 50,
    as_json: JsonOption = False,
    folder: DirOption = Path(),
) -> None:
    """List the banks, or the boards in one."""
    from puzzlemill.pipeline.banks.bank import find_bank
    from puzzlemill.pipeline.banks.lookup import listing

    if bank is None and sort:
        raise InputError("--sort orders the boards of one bank. Name the bank.")
    if bank is None:
        _print_rows([_describe(each) for each in _readable_banks(Workspace(folder))], as_json)
        return
    found = find_bank(Workspace(folder), bank)
    names = [column.name for column in found.game.columns]
    if sort is not None and sort not in names:
        near = get_close_matches(sort.lower(), names, n=1)
        advice = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(names)}."
        raise InputError(f"{found.name} has no column {sort!r}. {advice}")
    rows = listing(found, sort, descending, limit or found.count)
    _print_rows(rows, as_json)
    if len(rows) < found.count:
        say(f"{len(rows):,} of {counted(found.count, 'board')}. For all of them, add --limit 0.")


def show(
    board_id: Annotated[str, typer.Argument(metavar="ID", help="A board's id, or its start.")],
    bank: Annotated[
        str | None, typer.Option(metavar="BANK", help="Look only in this bank or file.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give the reasoning too.")] = False,
    as_json: JsonOption = False,
    folder: DirOption = Path(),
) -> None:
    """Draw a banked board with its answer."""
    from puzzlemill.pipeline.banks.bank import find_bank
    from puzzlemill.pipeline.banks.lookup import find_board

    workspace = Workspace(folder)
    banks = [find_bank(workspace, bank)] if bank else _readable_banks(workspace)
    found, row = find_board(banks, board_id)
    show_row(found, row, {"explain": True} if explain else {}, as_json)


def show_row(bank: "Bank", row: "Banked", options: Options, as_json: bool = False) -> None:
    solved = bank.ruleset.solve(bank.board_of(row), options)
    if not as_json:
        out.print(f"{row.id} in {bank.name}", style="bold", soft_wrap=True)
    show_solved(bank.game, solved, as_json, id=row.id, bank=bank.name)


def _readable_banks(workspace: Workspace) -> list["Bank"]:
    from puzzlemill.pipeline.banks.bank import bank_paths, no_banks, open_bank

    banks = []
    for path in bank_paths(workspace):
        try:
            banks.append(open_bank(path))
        except InputError as error:
            warn(str(error))
    if not banks:
        raise no_banks(workspace)
    return banks


def _describe(bank: "Bank") -> Json:
    origin = bank.origin
    options = {**origin.order.options, **origin.list_options}
    made_with = [as_typed(name, value) for name, value in options.items()]
    made_with += ["a custom recipe"] * origin.custom_recipe + ["custom lists"] * origin.custom_lists
    settings = ", ".join(made_with)
    return {
        "bank": bank.name,
        "boards": bank.count,
        "seed": str(origin.seed),
        "edition": origin.lists.edition,
        "settings": settings,
    }


def _print_rows(rows: list[Json], as_json: bool) -> None:
    if as_json:
        for row in rows:
            print(json.dumps(row))
    else:
        print_table(rows)
