"""`puzzlemill wordlists`: build the lists, print one, and ask about a word or a file."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.cli.common import DirOption, out, say, warn
from puzzlemill.pipeline.cli.list_options import (
    AlphabetOption,
    EditionOption,
    EverydayOption,
    LanguageOption,
    ScreenOption,
    SpellingOption,
    VocabularyOption,
    WordsOption,
)
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.alphabet import ENGLISH, chosen_alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.files.bans import Ruling
    from puzzlemill.pipeline.standard.lists import BuiltList

_EFFECTS = {
    "never-on-a-board": "a board that holds it is thrown away",
    "not-accepted": "it does not score, and is never hidden",
    "never-shown": "it scores, but is never put forward",
}


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        no_args_is_help=True,
        subcommand_metavar="COMMAND",
        help="Build or print the word lists, and look words up in them.",
    )
    for command in build, export, why, read:
        group.command()(command)
    app.add_typer(group, name="wordlists")


def build(edition: EditionOption = None, folder: DirOption = Path()) -> None:
    """Write the built-in lists to out/lists, and say what each filter removed."""
    from puzzlemill.pipeline.standard.lists import write_lists

    workspace = Workspace(folder)
    show_lists(write_lists(workspace, edition))
    say(f"Wrote the lists to {workspace.lists}.")


def show_lists(built: "Sequence[BuiltList]") -> None:
    """A column for each list, from its source down through the filters to its size."""
    from rich import box
    from rich.table import Table

    removed = {(step.list, step.filter): step.removed for made in built for step in made.removals}
    table = Table(box=box.SIMPLE, show_footer=True, show_edge=False, padding=0)
    table.add_column("Word list", "Words")
    for made in built:
        table.add_column(made.name.replace("-", "-\n"), f"{made.size:,}", justify="right")
    table.add_row("Entries in its source", *(f"{made.candidates:,}" for made in built))
    filters = dict.fromkeys(name for (_, name), count in removed.items() if count)
    # The filters on spelling come first, and then the ones that took judgement.
    for name in sorted(filters, key=lambda name: name.partition(":")[0] * (":" in name)):
        counts = (removed.get((made.name, name)) for made in built)
        table.add_row(f" {name}", *(f"-{count:,}" if count else "" for count in counts))
    out.print(table)


def export(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            help=f"A game's dictionary ({', '.join(GAME_NAMES)}), or its everyday words, as in "
            f"{GAME_NAMES[0]}-everyday.",
        ),
    ],
    edited: Annotated[
        bool, typer.Option("--edited", help="Apply the editor's bans and additions.")
    ] = False,
    screen: ScreenOption = None,
    spelling: SpellingOption = "any",
    vocabulary: VocabularyOption = "everyday",
    edition: EditionOption = None,
    words: WordsOption = None,
    everyday: EverydayOption = None,
    language: LanguageOption = None,
    alphabet: AlphabetOption = None,
    folder: DirOption = Path(),
) -> None:
    """Print a list, one word a line."""
    from puzzlemill.pipeline.inputs.overrides import ListFlags, load_overrides
    from puzzlemill.pipeline.standard.lists import as_lines, list_named

    named = list_named(name.strip().lower())
    flags = ListFlags.typed(screen, spelling, vocabulary, language, alphabet)
    flags = flags._replace(screen=flags.screen or "standard")
    usual = load_overrides(named.game, None, words, everyday, warn, flags).for_making(edition)
    ruleset = _edited(usual, folder) if edited else usual
    sys.stdout.write(as_lines(named.words_in(ruleset.lexicon)))


def why(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="The words to look up.")],
    edition: EditionOption = None,
    folder: DirOption = Path(),
) -> None:
    """Say which lists hold a word, and which filter dropped it from the rest."""
    from puzzlemill.wordlists.reading.text import fold, unquote

    folded = [fold(unquote(word)) for word in words]
    if not all(word and word.isprintable() for word in folded):
        raise InputError("Give a word to look up, such as: puzzlemill wordlists why attic")
    rulings = _rulings(folder)
    accounts = ("\n".join(_account(word, rulings, edition, folder)) for word in folded)
    out.print("\n\n".join(accounts), soft_wrap=True)


def read(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Your word list.")],
    language: LanguageOption = None,
    alphabet: AlphabetOption = None,
    no_names: Annotated[
        bool,
        typer.Option("--no-names", help="Leave out the capitalised words of a lower-case list."),
    ] = False,
) -> None:
    """Print the words that --words would take from a file, and name every line that it skips."""
    from puzzlemill.pipeline.standard.lists import as_lines
    from puzzlemill.wordlists.reading.word_file import read_word_list

    letters = chosen_alphabet(language, alphabet)
    found = read_word_list(file, letters)
    letters.check_size(found.words)
    found = found.without_names() if no_names else found
    sys.stdout.write(as_lines(found.words))
    sys.stdout.flush()
    if notes := found.account(named=len(found.skipped)):
        warn("\n".join(notes))


def _rulings(folder: Path) -> "list[Ruling]":
    from puzzlemill.pipeline.editorial.files.bans import BANS, read_rulings
    from puzzlemill.pipeline.editorial.files.formats.sheet_reading import read_sheet
    from puzzlemill.pipeline.editorial.files.paths import sheet_path

    return read_rulings(read_sheet(sheet_path(Workspace(folder), BANS), BANS))


def _edited(usual: Ruleset, folder: Path) -> Ruleset:
    from puzzlemill.pipeline.editorial.files.bans import with_rulings
    from puzzlemill.pipeline.editorial.files.paths import load_settings

    return with_rulings(usual, _rulings(folder), load_settings(Workspace(folder)).alphabets)


def _account(
    word: str, rulings: "Sequence[Ruling]", edition: int | None, folder: Path
) -> Iterator[str]:
    from puzzlemill.pipeline.editorial.files.bans import tiers_in
    from puzzlemill.pipeline.editorial.files.paths import load_settings
    from puzzlemill.pipeline.standard.lists import all_lists
    from puzzlemill.wordlists.builtin.editions import edition_numbered
    from puzzlemill.wordlists.builtin.sources import sources_of

    chosen = edition_numbered(edition)
    yield f"{word.upper()} is in {' and '.join(sources_of(word)) or 'neither SCOWL nor ENABLE1'}."
    if tier := chosen.tiers.get(word):
        yield f"Blocked as {tier} ({chosen.blocked(tier)[word]}): {_EFFECTS[tier]}."
    in_use = load_settings(Workspace(folder)).alphabets
    ruling = next((each for each in rulings if word in tiers_in(ENGLISH, [each], in_use)), None)
    if ruling:
        yield _decision(ruling)
    blocked = ruling.tier in _EFFECTS if ruling else bool(tier)
    for named in all_lists():
        usual = (
            Ruleset.standard(named.game.name, ListChoice(edition=chosen.number)) if ruling else None
        )
        name, objection = named.name, named.filtered(edition).objection(word)
        held = word in named.words_in(_edited(usual, folder).lexicon) if usual else not objection
        if not held:
            yield f"  {name:<15} out  {objection or 'banned by the editor'}"
        elif objection:
            yield f"  {name:<15} in   allowed by the editor"
        elif blocked and named.game.lists.only_proves:
            yield f"  {name:<15} in   only to prove that a solution is unique"
        else:
            yield f"  {name:<15} in"


def _decision(ruling: "Ruling") -> str:
    when = f" on {ruling.added}" if ruling.added else ""
    reason = f" ({ruling.reason})" if ruling.reason else ""
    if ruling.tier in _EFFECTS:
        return f"The editor banned it{when} as {ruling.tier}{reason}: {_EFFECTS[ruling.tier]}."
    return f"The editor allowed it{when}{reason}, which lifts any block."
