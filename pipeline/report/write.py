"""Putting a report together, and writing its files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.banks.bank import Bank, all_banks
from puzzlemill.pipeline.report.figures.evidence import Evidence, changes
from puzzlemill.pipeline.report.figures.verdicts import Findings, Verdict
from puzzlemill.pipeline.report.games.chapters import chapter_of, find, games_in_order
from puzzlemill.pipeline.report.pages.document import Blocks, Document, Heading, Paragraph
from puzzlemill.pipeline.report.pages.figures_csv import to_csv
from puzzlemill.pipeline.report.pages.folder import FIGURES, save
from puzzlemill.pipeline.report.sections.banks import describe_banks
from puzzlemill.pipeline.report.sections.scoreboard import scoreboard
from puzzlemill.pipeline.report.sections.seeds import pooled_seeds
from puzzlemill.pipeline.report.sections.sources import sources
from puzzlemill.pipeline.report.statistics.measures import check_pages
from puzzlemill.pipeline.report.wording import listed
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.wording import counted


@dataclass(frozen=True)
class Report:
    folder: Path
    evidence: Evidence
    findings: Findings

    @property
    def missed(self) -> Findings:
        return self.findings.given(Verdict.MISSED)


def write_report(
    workspace: Workspace, banks: Sequence[Bank] | None = None, folder: Path | None = None
) -> Report:
    """Report on the workspace's studies, and on these banks or else all that it has."""
    evidence = Evidence(all_banks(workspace) if banks is None else banks, workspace)
    return _write(evidence, games_in_order(), folder or workspace.reports)


def write_bank_report(banks: Sequence[Bank], folder: Path) -> Report:
    """Report on these banks alone, holding even a changed recipe against the published figures."""
    games = [game for game in games_in_order() if any(bank.game is game for bank in banks)]
    return _write(Evidence(banks, None), games, folder)


def _write(evidence: Evidence, games: Sequence[Game], folder: Path) -> Report:
    for bank in evidence.banks:
        check_pages(bank)
    findings = Findings(
        each for each in find(evidence) if each.estimate or evidence.covers(each.figure)
    )
    blocks = [*_opening(evidence), *scoreboard(findings, evidence)]
    for game in games:
        blocks += _chapter(game, evidence, findings.of_game(game.name))
    blocks += sources(evidence)
    document = Document("Do the published figures hold?", blocks)
    save(document, folder, {FIGURES: to_csv(findings)})
    return Report(folder, evidence, findings)


def _opening(evidence: Evidence) -> Blocks:
    boards = counted(sum(bank.count for bank in evidence.banks), "board")
    studies = "and on seeded studies" if evidence.workspace else "named for this report"
    yield Paragraph(
        "Each game's makers describe it with numbers. This report sets those beside what "
        f"puzzlemill measures on {boards} in {counted(len(evidence.banks), 'bank')} "
        f"{studies}. `{FIGURES}` has the same figures for your own tools."
    )
    if evidence.experiments:
        named = listed([f"`{bank.name}` ({changes(bank)})" for bank in evidence.experiments])
        yield Paragraph(
            f"This is an experiment, not the standard build: the verdicts are about {named}.",
            is_warning=True,
        )


def _chapter(game: Game, evidence: Evidence, findings: Findings) -> Blocks:
    chapter, banks = chapter_of(game), evidence.labelled(game.name)
    yield Heading(game.title, level=2)
    yield from chapter.sections(evidence, findings)
    yield from pooled_seeds(evidence.held(game.name), chapter)
    yield from describe_banks(game, banks, chapter)
