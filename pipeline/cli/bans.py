"""`puzzlemill ban` and `allow`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from puzzlemill.pipeline.cli.common import (
    DirOption,
    JobsOption,
    counted,
    out,
    print_table,
    say,
    warn,
)
from puzzlemill.pipeline.cli.daily import open_decisions, raise_failures, scheduler_with_progress
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Tier

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.bans.bank_impact import AffectedBank
    from puzzlemill.pipeline.editorial.bans.preview import Preview
    from puzzlemill.pipeline.editorial.bans.proposals import Proposal
    from puzzlemill.pipeline.editorial.decisions import Decisions

_BOARDS_NAMED = 30

WordsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="WORD", help="One or more words, in capitals or not.")
]
ReasonOption = Annotated[
    str, typer.Option(metavar="TEXT", help="Your reason, which is kept with the word.")
]
InflectionsOption = Annotated[
    bool | None,
    typer.Option(
        "--inflections/--no-inflections",
        help="Also take plurals, -ed, -ing and so on. Default: offer them.",
    ),
]
FileOption = Annotated[
    Path | None,
    typer.Option(
        "--file", metavar="FILE", help="A word list, or a table of word, tier and reason."
    ),
]
LiftOption = Annotated[bool, typer.Option("--lift", help="Withdraw your ban or addition.")]
ListOption = Annotated[bool, typer.Option("--list", help="List your bans and additions.")]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Only show what it would do.")]
AllBoardsOption = Annotated[
    bool, typer.Option("--all-boards", help="Name every banked board, however large the bank.")
]


class _Manner(NamedTuple):
    """How to go about a proposal."""

    inflections: bool | None
    yes: bool
    dry_run: bool
    all_boards: bool
    jobs: int | None

    @property
    def may_ask(self) -> bool:
        return sys.stdin.isatty() and not (self.yes or self.dry_run)


def register(app: typer.Typer) -> None:
    app.command()(ban)
    app.command()(allow)


def ban(
    words: WordsArgument = None,
    tier: Annotated[
        Tier,
        typer.Option(
            case_sensitive=False,
            metavar="TIER",
            help="How strict the ban is: never-on-a-board, not-accepted (it does not score) or "
            "never-shown (it scores, but is never hinted or listed).",
        ),
    ] = Tier.NEVER_ON_A_BOARD,
    reason: ReasonOption = "",
    inflections: InflectionsOption = None,
    file: FileOption = None,
    lift: LiftOption = False,
    listing: ListOption = False,
    yes: YesOption = False,
    dry_run: DryRunOption = False,
    all_boards: AllBoardsOption = False,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Ban words, and replace the future boards that hold them.

    It first shows which boards are affected.
    """
    decisions, manner = open_decisions(folder), _Manner(inflections, yes, dry_run, all_boards, jobs)
    if listing:
        _list_rulings(decisions)
    else:
        _carry_out(decisions, _proposal(decisions, words or [], file, tier, reason, lift), manner)


def allow(
    words: WordsArgument = None,
    reason: ReasonOption = "",
    inflections: InflectionsOption = None,
    file: FileOption = None,
    lift: LiftOption = False,
    listing: ListOption = False,
    yes: YesOption = False,
    dry_run: DryRunOption = False,
    all_boards: AllBoardsOption = False,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Add words to the dictionaries, even words that are blocked or banned.

    It first shows which boards are affected.
    """
    from puzzlemill.pipeline.editorial.files.bans import ALLOWED

    decisions, manner = open_decisions(folder), _Manner(inflections, yes, dry_run, all_boards, jobs)
    if listing:
        _list_rulings(decisions)
    else:
        _carry_out(
            decisions, _proposal(decisions, words or [], file, ALLOWED, reason, lift), manner
        )


def _carry_out(decisions: "Decisions", proposal: "Proposal", manner: _Manner) -> None:
    from puzzlemill.pipeline.editorial.bans.preview import StalePreviewError, preview_of

    preview = preview_of(decisions, _with_inflections(decisions, proposal, manner))
    if not (preview.changes_rulings or preview.days):
        print(f"{preview.proposal}: already so. Nothing to change.")
        return
    _print_preview(preview, manner.all_boards)
    while not manner.dry_run:
        try:
            _apply(preview, manner)
            return
        except StalePreviewError as stale:
            print("\nThe files have changed meanwhile. This is the new preview.\n")
            _print_preview(preview := stale.preview, manner.all_boards)
            if not manner.may_ask:
                raise


def _apply(preview: "Preview", manner: _Manner) -> None:
    from puzzlemill.pipeline.editorial.bans.preview import apply

    if not (manner.yes or manner.may_ask):
        raise InputError("Nothing was changed. Add --yes to apply it.")
    if manner.may_ask and not typer.confirm("Apply it?", err=True):
        raise typer.Abort
    with scheduler_with_progress(preview.before.workspace.root, manner.jobs) as scheduler:
        outcome = apply(scheduler, preview.proposal, preview.token)
    replaced = f", and replaced {counted(len(outcome.entries), 'board')}" if outcome.entries else ""
    print(f"\nSaved{replaced}.")
    for remark in outcome.remarks:
        warn(remark)
    _warn_of_withheld(preview)
    raise_failures(outcome.failures, "No new board for")


def _warn_of_withheld(preview: "Preview") -> None:
    today = preview.before.settings.today()
    places = [day.entry.place for day in preview.days if day.is_withheld]
    if past := sum(place.date < today for place in places):
        warn(f"The archive will leave out {counted(past, 'past board')}.")
    for place in places[past:]:
        warn(f"{place} is withheld. To replace it: puzzlemill schedule replace {place} --force")


def _list_rulings(decisions: "Decisions") -> None:
    columns = "word", "tier", "added", "reason"
    rulings = sorted(decisions.rulings, key=lambda ruling: ruling.word)
    print_table([{column: getattr(ruling, column) for column in columns} for ruling in rulings])
    if not rulings:
        say("You have not banned or allowed any word.")


def _proposal(
    decisions: "Decisions", typed: Sequence[str], file: Path | None, tier: str, why: str, lift: bool
) -> "Proposal":
    from puzzlemill.pipeline.editorial.bans.ban_file import read_ban_file
    from puzzlemill.pipeline.editorial.bans.proposals import Proposal, lifting
    from puzzlemill.pipeline.editorial.files.bans import Ruling
    from puzzlemill.pipeline.editorial.files.typed_text import typed_words

    alphabet = decisions.ban_alphabet()
    made = [Ruling(word, str(tier), why) for word in typed_words(" ".join(typed), alphabet)]
    if file:
        brought, skipped = read_ban_file(file, str(tier), why, alphabet)
        made += brought
        for note in skipped:
            warn(note)
    if not made:
        raise InputError(f"{file} holds no words." if file else "Name a word, or give --file.")
    return lifting(decisions, [ruling.word for ruling in made]) if lift else Proposal(made)


def _with_inflections(decisions: "Decisions", proposal: "Proposal", manner: _Manner) -> "Proposal":
    """`--yes` alone never takes them in: a ban on CORN should not cost CORNER unseen."""
    from puzzlemill.wordlists.wording import listed

    wanted = manner.inflections
    offered = [] if wanted is False else proposal.inflections(decisions)
    if offered and wanted is None:
        if manner.may_ask:
            wanted = typer.confirm(f"The inflections too: {listed(offered)}?", True, err=True)
        else:
            print(f"Add --inflections to cover {listed(offered)} too.")
    return proposal.joined_by(offered) if wanted else proposal


def _print_banks(banks: Sequence["AffectedBank"], all_boards: bool) -> None:
    if not banks:
        print("\nNo banked board is affected.")
        return
    print("\nBanked boards (the banks do not change):")
    names_all = all_boards or sum(len(bank.effects) for bank in banks) <= _BOARDS_NAMED
    for bank in banks:
        print(f"  {bank.name}: {bank.summary}")
        for board_id, effect in bank.effects.items() if names_all else ():
            print(f"    {board_id}  {effect}")
    if not names_all or any(bank.is_sampled for bank in banks):
        print("  Add --all-boards to name every one.")


def _print_preview(preview: "Preview", all_boards: bool) -> None:
    if preview.changes_rulings:
        out.print(str(preview.proposal), style="bold", soft_wrap=True)
        for warning in preview.warnings():
            warn(warning)
        _print_banks(preview.banks(thorough=all_boards), all_boards)
    else:
        left = counted(sum(day.is_replaced for day in preview.days), "board")
        print(f"{preview.proposal}: already so, with {left} still to replace.")
    print("\nScheduled days:" if preview.days else "\nNo scheduled day is affected.")
    rows = [
        {"date": str(day.entry.date), "slot": day.entry.slot}
        | {"status": ", ".join(["draft"] * (not day.entry.approved) + day.marks)}
        | {"effect": day.effect, "outcome": day.outcome}
        for day in preview.days
    ]
    print_table(rows)
