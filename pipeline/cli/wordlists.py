"""`puzzlemill wordlists`: build the lists, print one, and ask about a word or a file."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.engine.registry import GAME_NAMES, all_games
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
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet, chosen_alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import unquote

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.files.bans import Ruling
    from puzzlemill.pipeline.standard.lists import BuiltList
    from puzzlemill.wordlists.builtin.editions import Edition

_EFFECTS = {
    "never-on-a-board": "a board that holds it is thrown away",
    "not-accepted": "it does not score, and is never hidden",
    "never-shown": "it scores, but is never hinted or listed",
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
    from puzzlemill.pipeline.standard.lists import list_named

    named = list_named(name.strip().lower())
    flags = ListFlags.typed(screen, spelling, vocabulary, language, alphabet)
    flags = flags._replace(screen=flags.screen or "standard")
    usual = load_overrides(named.game, None, words, everyday, warn, flags).for_making(edition)
    ruleset = _edited(usual, folder) if edited else usual
    _print_words(named.words_in(ruleset.lexicon))


def why(
    typed: Annotated[list[str], typer.Argument(metavar="WORD", help="The words to look up.")],
    words: WordsOption = None,
    everyday: EverydayOption = None,
    language: LanguageOption = None,
    alphabet: AlphabetOption = None,
    edition: EditionOption = None,
    folder: DirOption = Path(),
) -> None:
    """Say which lists hold a word, and which filter dropped it from the rest."""
    from puzzlemill.wordlists.reading.diagnosis import typed_folding_notes

    letters = chosen_alphabet(language, alphabet)
    folded = [letters.fold(unquote(word)) for word in typed]
    if not all(word and word.isprintable() for word in folded):
        raise InputError("Give a word to look up, such as: puzzlemill wordlists why attic")
    for note in typed_folding_notes(" ".join(typed), letters):
        warn(note)
    if words or everyday or not letters.is_english:
        accounts = _own_accounts(folded, words, everyday, letters, edition, folder)
    else:
        accounts = (_account(word, edition, folder) for word in folded)
    out.print("\n\n".join(map("\n".join, accounts)), soft_wrap=True)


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
    from puzzlemill.wordlists.reading.word_file import read_word_list

    letters = chosen_alphabet(language, alphabet)
    found = read_word_list(file, letters)
    letters.check_size(found.words)
    found = found.without_names() if no_names else found
    _print_words(found.words)
    if notes := found.account(named=len(found.skipped)):
        warn("\n".join(notes))


def _print_words(words: Sequence[str]) -> None:
    """In UTF-8 whatever the locale, which would otherwise turn AÑO into A?O."""
    from puzzlemill.pipeline.standard.lists import as_lines

    sys.stdout.buffer.write(as_lines(words).encode())
    sys.stdout.flush()


def _rulings(folder: Path) -> "list[Ruling]":
    from puzzlemill.pipeline.editorial.files.bans import BANS, read_rulings
    from puzzlemill.pipeline.editorial.files.formats.sheet_reading import read_sheet
    from puzzlemill.pipeline.editorial.files.paths import sheet_path

    return read_rulings(read_sheet(sheet_path(Workspace(folder), BANS), BANS))


def _edited(usual: Ruleset, folder: Path) -> Ruleset:
    from puzzlemill.pipeline.editorial.files.bans import with_rulings
    from puzzlemill.pipeline.editorial.files.paths import load_settings

    return with_rulings(usual, _rulings(folder), load_settings(Workspace(folder)).alphabets)


def _ruling_on(word: str, alphabet: Alphabet, folder: Path) -> "Ruling | None":
    from puzzlemill.pipeline.editorial.files.bans import tiers_in
    from puzzlemill.pipeline.editorial.files.paths import load_settings

    in_use = load_settings(Workspace(folder)).alphabets
    rulings = _rulings(folder)
    return next((each for each in rulings if word in tiers_in(alphabet, [each], in_use)), None)


def _own_accounts(
    sought: Sequence[str],
    words: Path | None,
    everyday: Path | None,
    alphabet: Alphabet,
    edition: int | None,
    folder: Path,
) -> Iterator[Iterator[str]]:
    """For each word, whether the user's files have it, and what each game makes of that."""
    from puzzlemill.pipeline.inputs.own_lists import read_own_lists
    from puzzlemill.pipeline.standard.lists import all_lists
    from puzzlemill.wordlists.builtin.editions import edition_numbered

    own = read_own_lists(words, everyday, alphabet, warn)
    choice = ListChoice(edition=edition_numbered(edition).number)
    lexicons = {}
    for game in all_games():
        lexicon = game.lists.custom_lexicon(*own, choice, alphabet)
        lexicons[game.name] = _edited(Ruleset(game.name, choice, lexicon, {}), folder).lexicon

    def account(word: str) -> Iterator[str]:
        for path, listed in zip((words, everyday), own, strict=True):
            if path and listed:
                yield f"{alphabet.upper(word)} is {'in' if word in listed else 'not in'} {path}."
        if alphabet.is_english:
            yield from _block(word, choice.source)
        if ruling := _ruling_on(word, alphabet, folder):
            yield _decision(ruling)
        for named in all_lists():
            held = word in named.words_in(lexicons[named.game.name])
            yield f"  {named.name:<15} {'in' if held else 'out'}"

    return map(account, sought)


def _block(word: str, edition: "Edition") -> Iterator[str]:
    if tier := edition.tiers.get(word):
        yield f"Blocked as {tier} ({edition.blocked(tier)[word]}): {_EFFECTS[tier]}."


def _account(word: str, edition: int | None, folder: Path) -> Iterator[str]:
    """The built-in lists' sources, and the filter that drops the word from each."""
    from puzzlemill.pipeline.standard.lists import all_lists
    from puzzlemill.wordlists.builtin.editions import edition_numbered
    from puzzlemill.wordlists.builtin.sources import sources_of

    chosen = edition_numbered(edition)
    yield f"{word.upper()} is in {' and '.join(sources_of(word)) or 'neither SCOWL nor ENABLE1'}."
    yield from _block(word, chosen)
    if ruling := _ruling_on(word, ENGLISH, folder):
        yield _decision(ruling)
    blocked = ruling.tier in _EFFECTS if ruling else word in chosen.tiers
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
