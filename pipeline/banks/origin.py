"""Everything that decides a bank's rows, and the name that follows from it."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import msgspec

from puzzlemill.engine.order import DIFFICULTIES, Order, standard_recipe, theme_in
from puzzlemill.engine.records import Json, as_json
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice, Screen, Spelling, Vocabulary
from puzzlemill.wordlists.builtin.editions import FIRST_EDITION
from puzzlemill.wordlists.lexicon import Lexicon


class _StoredLists(msgspec.Struct):
    custom: bool
    sha256: dict[str, str]
    edition: int = FIRST_EDITION
    screen: Screen = "standard"
    spelling: Spelling = "any"
    vocabulary: Vocabulary = "everyday"


class GeneratorChange(msgspec.Struct, frozen=True):
    """Where a later generator took a bank over. Rows count from 0."""

    row: int
    from_version: int
    to_version: int


class _Stored(msgspec.Struct, omit_defaults=True):
    """An origin, as a bank's metadata holds it."""

    generator_version: int
    seed: str
    """JavaScript would round a number past 2**53."""
    settings: Order
    word_lists: _StoredLists
    generator_changes: list[GeneratorChange] = []
    added_words: list[str] = []
    alphabet: Alphabet = ENGLISH


@dataclass(frozen=True)
class Origin:
    """Two banks of one origin hold the same rows, as far as the shorter goes."""

    order: Order
    seed: int
    generator_version: int
    digests: Mapping[str, str]
    custom_lists: bool
    lists: ListChoice
    generator_changes: tuple[GeneratorChange, ...] = ()
    added_words: tuple[str, ...] = ()
    """The theme words that were made everyday words of the built-in lists."""
    alphabet: Alphabet = ENGLISH

    @classmethod
    def of(
        cls, order: Order, lexicon: Lexicon, seed: int, lists: ListChoice | None = None
    ) -> "Origin":
        game = game_named(order.game)
        lists = lists or game.lists.usual()
        builtin, theme = game.lists.lexicon(lists), theme_in(order.options)
        added = [w for w in theme if w in lexicon.everyday_set and w not in builtin.everyday_set]
        is_custom = lexicon != builtin.with_everyday(set(added))
        return cls(
            # Through JSON and back, so that it equals its stored form.
            order=msgspec.json.decode(msgspec.json.encode(order), type=Order),
            seed=seed,
            generator_version=game.generator.version_for(order),
            digests=lexicon.digests,
            custom_lists=is_custom,
            lists=lists,
            added_words=() if is_custom else tuple(added),
            alphabet=lexicon.alphabet,
        )

    @classmethod
    def from_json(cls, metadata: Json) -> "Origin":
        stored = msgspec.convert(metadata, _Stored)
        return cls(
            order=stored.settings,
            seed=int(stored.seed),
            generator_version=stored.generator_version,
            digests=stored.word_lists.sha256,
            custom_lists=stored.word_lists.custom,
            lists=msgspec.convert(stored.word_lists, ListChoice, from_attributes=True),
            generator_changes=tuple(stored.generator_changes),
            added_words=tuple(stored.added_words),
            alphabet=stored.alphabet,
        )

    def to_json(self) -> Json:
        lists = _StoredLists(
            custom=self.custom_lists,
            sha256=dict(self.digests),
            edition=self.lists.edition,
            screen=self.lists.screen,
            spelling=self.lists.spelling,
            vocabulary=self.lists.vocabulary,
        )
        stored = _Stored(
            generator_version=self.generator_version,
            seed=str(self.seed),
            settings=self.order,
            word_lists=lists,
            generator_changes=list(self.generator_changes),
            added_words=list(self.added_words),
            alphabet=self.alphabet,
        )
        return as_json(stored)

    def extending(self, earlier: "Origin", rows: int) -> "Origin":
        """The origin of a bank that starts with so many rows of another, perhaps older one."""
        changes = earlier.generator_changes
        if earlier.generator_version != self.generator_version:
            changes += (GeneratorChange(rows, earlier.generator_version, self.generator_version),)
        return replace(self, generator_changes=changes)

    @property
    def key(self) -> str:
        """A short digest. It leaves out the choice of lists, which their digests stand for."""
        stored = self.to_json()
        stored["word_lists"] = {"custom": self.custom_lists, "sha256": self.digests}
        return digest(stored)[:16]

    @property
    def custom_recipe(self) -> bool:
        return self.order.recipe != standard_recipe(self.order.game, self.lists.vocabulary)

    @property
    def list_options(self) -> dict[str, str]:
        """The screen, spelling and vocabulary, where they are not the game's usual ones."""
        screen = game_named(self.order.game).lists.usual(self.lists.edition).screen
        usual = {"screen": screen, "spelling": "any", "vocabulary": "everyday"}
        chosen = {name: getattr(self.lists, name) for name in usual}
        return {name: value for name, value in chosen.items() if value != usual[name]}

    @property
    def bank_name(self) -> str:
        """`GAME-NxN[-difficulty][-variant]`. A digest tells apart variants with the same tags."""
        order = self.order
        options = game_named(order.game).generator.options
        # These tags do not give an option's value, so a digest of the settings follows them.
        vague = [o.tag for o in options if o.name in order.options and "{}" not in o.tag]
        if self.custom_recipe or self.custom_lists:
            vague.append("custom")
        if vague:
            vague.append(digest([asdict(order), self.custom_lists and self.digests])[:6])
        lists = (
            value + "-screen" * (name == "screen") for name, value in self.list_options.items()
        )
        language = [self.alphabet.language] if self.alphabet.language not in ("", "en") else []
        return "-".join([standard_name(order), *language, *lists, *dict.fromkeys(vague)])

    def is_misnamed(self, path: Path) -> bool:
        """Whether readers would take a bank at `path` for a standard one that it is not."""
        is_among_banks = "banks" in (path.absolute().parent.name, path.resolve().parent.name)
        return is_among_banks and path.stem != self.bank_name and is_standard_name(path.stem)

    def differences(self, other: "Origin") -> list[str]:
        """What stops this origin from extending the other, in phrases such as `seed 7`."""
        mine, theirs = self.order, other.order
        is_same_edition = self.lists.edition == other.lists.edition
        phrases = {
            "another game": mine.game != theirs.game,
            "another size": mine.size != theirs.size,
            "another difficulty": mine.difficulty != theirs.difficulty,
            "other options": mine.options != theirs.options,
            "another alphabet": self.alphabet != other.alphabet,
            "another recipe": mine.recipe != theirs.recipe,
            f"edition {other.lists.edition} of the word lists": not is_same_edition,
            "other word lists": is_same_edition and self.digests != other.digests,
            f"seed {other.seed}": self.seed != other.seed,
            "a later generator version": self.generator_version < other.generator_version,
        }
        return [phrase for phrase, differs in phrases.items() if differs]


def standard_name(order: Order) -> str:
    """As much of a bank's name as is spelt out, such as `sieve-5x5-hard`."""
    options = (o for o in game_named(order.game).generator.options if o.name in order.options)
    tags = [
        option.tag.format(order.options[option.name]) for option in options if "{}" in option.tag
    ]
    return "-".join(
        filter(None, [order.game, f"{order.size}x{order.size}", order.difficulty, *tags])
    )


def is_standard_name(name: str) -> bool:
    games, levels = "|".join(GAME_NAMES), "|".join(DIFFICULTIES)
    return bool(re.fullmatch(rf"({games})-\d+x\d+(-({levels}))?(-[a-z]+\d)?", name))


def digest(value: object) -> str:
    """The SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
