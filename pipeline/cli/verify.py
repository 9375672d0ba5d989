"""`puzzlemill verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.pipeline.cli.common import DirOption, JobsOption, between, counted, out, warn
from puzzlemill.pipeline.cli.list_options import (
    EverydayOption,
    WordsOption,
)
from puzzlemill.pipeline.inputs.orders import MAX_COUNT, MAX_SEED
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank
    from puzzlemill.pipeline.runtime.workers import Workers


def register(app: typer.Typer) -> None:
    app.command()(verify)


def verify(
    banks: Annotated[
        list[str] | None,
        typer.Argument(metavar="BANK", help="Banks' names or files. Default: every bank."),
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(
            callback=between(1, MAX_COUNT), metavar="N", help="Check N random boards of each bank."
        ),
    ] = None,
    seed: Annotated[
        int,
        typer.Option(
            callback=between(0, MAX_SEED), metavar="S", help="The same seed gives the same sample."
        ),
    ] = 1,
    words: WordsOption = None,
    everyday: EverydayOption = None,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Recheck every board of a bank with its game's independent checker."""
    from puzzlemill.pipeline.banks.bank import bank_path, bank_paths, no_banks, open_bank
    from puzzlemill.pipeline.inputs.own_lists import read_own_lists
    from puzzlemill.pipeline.runtime.workers import Workers

    workspace, workers = Workspace(folder), Workers(jobs)
    paths = [bank_path(workspace, name) for name in banks] if banks else bank_paths(workspace)
    if not paths:
        raise no_banks(workspace)
    faults, unreadable = 0, []
    for path in paths:
        try:
            bank = open_bank(path)
        except InputError as error:
            unreadable.append(str(error))
            continue
        lexicon = None
        if words or everyday:
            alphabet = bank.origin.alphabet
            own = read_own_lists(words, everyday, alphabet, warn)
            lexicon = bank.game.lists.custom_lexicon(
                *own, bank.origin.lists, alphabet
            ).with_everyday(bank.lexicon.everyday_set.intersection(bank.ruleset.theme))
        try:
            rows, found = check_bank(bank, workers, sample, seed, lexicon)
        except InputError as error:
            unreadable.append(str(error))
            continue
        faults += found
        out.print(f"{bank.name}: {verdict(bank, rows, found)}", soft_wrap=True)
    if unreadable:
        for message in unreadable[:-1]:
            warn(message)
        raise InputError(unreadable[-1])
    if faults:
        raise ShortfallError(f"Verification failed, with {counted(faults, 'fault')}.")


def check_bank(
    bank: "Bank", workers: "Workers", sample: int | None, seed: int, lexicon: Lexicon | None = None
) -> tuple[int, int]:
    """Print each fault as it is found, and give the numbers of rows and faults."""
    from puzzlemill.pipeline.banks.verify import verify_bank
    from puzzlemill.pipeline.cli.progress import bar

    if lexicon is None and bank.origin.digests != bank.lexicon.digests:
        warn(f"{bank.name} was not made with edition {bank.origin.lists.edition}'s lists.")
    if bank.origin.is_misnamed(bank.path):
        warn(f"{bank.name} has a standard bank's name, but holds {bank.origin.bank_name}.")
    faults = 0
    with bar(f"verify {bank.name}", min(sample or bank.count, bank.count)) as checked:
        for step in verify_bank(bank, workers, sample=sample, seed=seed, lexicon=lexicon):
            for fault in step.faults:
                where = " ".join(map(str, [bank.name, *(fault.row or ())]))
                out.print(f"{where}: {fault.message}", soft_wrap=True)
            faults += len(step.faults)
            checked.advance(step.rows)
    return checked.done, faults


def verdict(bank: "Bank", rows: int, faults: int) -> str:
    boards = counted(bank.count, "board")
    checked = boards if rows == bank.count else f"a sample of {rows:,} from {boards}"
    return f"{checked} checked, {counted(faults, 'fault') if faults else 'no faults'}"
