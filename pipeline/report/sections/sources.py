"""The closing chapter: each bank, its part in the report, and whether it was rechecked."""

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.figures.evidence import Evidence, changes
from puzzlemill.pipeline.report.figures.verdicts import Verdict
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Cell,
    Heading,
    Paragraph,
    Row,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.sections.settings import changed_settings
from puzzlemill.pipeline.report.wording import number
from puzzlemill.pipeline.runtime.files import file_digest
from puzzlemill.wordlists.wording import counted

_RECHECKED = (
    "Boards whose words, answers, grade and measures `build` worked out again, with plain checkers "
    "that share no code with the searches. `puzzlemill verify` does the same for any bank."
)


def sources(evidence: Evidence) -> Blocks:
    yield Heading("Banks", level=2)
    if not evidence.banks:
        yield Paragraph("There are none. `puzzlemill build` makes them.")
        return
    yield Paragraph(
        "A bank holds the first boards that its seed gave, and no board is chosen for how well it "
        "fits a table. Banks made with a filter, a theme or a directed search are described, and "
        "never held against published figures. One from a changed recipe or other word lists is "
        "held against them only when it is named, as in `puzzlemill report BANK`."
    )
    recount = evidence.study("recount")
    checked = {} if recount is None else {row["bank"]: row for row in recount.to_dicts()}
    rows: list[Row] = [
        [
            f"`{bank.name}`",
            _role(evidence, bank),
            number(bank.count),
            str(bank.origin.seed),
            _verified(bank, checked.get(bank.name)),
        ]
        for bank in evidence.banks
    ]
    yield Table("Banks", ("Bank", "Role", "Boards", "Seed", "Rechecked"), rows, labels=2).trimmed()
    if checked:
        yield Terms([("Rechecked", _RECHECKED)])
    changed = [
        (f"`{b.name}`", "; ".join(changed_settings(b)) + ".") for b in evidence.banks if changes(b)
    ]
    if changed:
        yield Paragraph("How the experiments differ from the standard recipe and lists:")
        yield Terms(changed)


def _role(evidence: Evidence, bank: Bank) -> Cell:
    if not evidence.is_eligible(bank):
        role = f"Described only: {evidence.why_not_held(bank)}"
    elif changes(bank):
        role = f"Experiment: {changes(bank)}"
    else:
        role = "Standard"
    notes = []
    if (pool := evidence.pool_of(bank)) and pool.parts[1:]:
        notes.append(f"Pooled with {counted(len(pool.parts) - 1, 'other seed')}.")
    if evidence.is_passed_over(bank):
        notes.append(f"Not held against the figures: {evidence.why_not_held(bank)}.")
    if _is_stale(bank):
        notes.append("Made with other lists or another generator than today's.")
    return Cell(role, note=" ".join(notes))


def _verified(bank: Bank, check: Json | None) -> Cell:
    """What the checkers found, if it was this very file that they saw."""
    if check is None or check["sha256"] != file_digest(bank.path):
        return Cell("")
    if check["faults"]:
        text = f"{number(check['boards'])}, with {counted(check['faults'], 'fault')}"
        return Cell(text, verdict=Verdict.MISSED)
    return Cell(f"{number(check['boards'])}, no faults")


def _is_stale(bank: Bank) -> bool:
    origin = bank.origin
    is_current = origin.generator_version == bank.game.generator.version_for(origin.order)
    return (
        not is_current or bool(origin.generator_changes) or origin.digests != bank.lexicon.digests
    )
