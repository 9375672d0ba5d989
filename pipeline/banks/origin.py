"""Everything that decides a bank's rows, and the name that follows from it."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from puzzlemill.engine.order import DIFFICULTIES, Order
from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.wordlists.builtin import builtin_lexicon
from puzzlemill.wordlists.lexicon import Lexicon


@dataclass(frozen=True)
class Origin:
    """Two banks of one origin hold the same rows, as far as the shorter goes."""

    order: Order
    seed: int
    generator_version: int
    digests: Mapping[str, str]
    custom_lists: bool

    @classmethod
    def of(cls, order: Order, lexicon: Lexicon, seed: int) -> "Origin":
        version = game_named(order.game).generator.version
        custom = lexicon != builtin_lexicon(order.game)
        # Through JSON and back, so that it equals its own stored form: tuples become lists.
        stored = json.dumps(cls(order, seed, version, lexicon.digests, custom).to_json())
        return cls.from_json(json.loads(stored))

    @classmethod
    def from_json(cls, stored: Json) -> "Origin":
        lists = stored["word_lists"]
        order, seed = Order(**stored["settings"]), int(stored["seed"])
        if not (type(order.size) is int and type(order.options) is type(order.recipe) is dict):
            raise TypeError("The settings are not an order's.")
        return cls(order, seed, stored["generator_version"], lists["sha256"], lists["custom"])

    def to_json(self) -> Json:
        return {
            "generator_version": self.generator_version,
            "seed": str(self.seed),  # JavaScript would round a number past 2**53
            "settings": asdict(self.order),
            "word_lists": {"custom": self.custom_lists, "sha256": dict(self.digests)},
        }

    @property
    def custom_recipe(self) -> bool:
        return self.order.recipe != game_named(self.order.game).recipe

    @property
    def bank_name(self) -> str:
        """`GAME-NxN[-difficulty][-variant]`. A digest tells apart variants with the same tags."""
        order = self.order
        options = game_named(order.game).generator.options
        tags = [(option.tag, order.options.get(option.name)) for option in options]
        spelt_out = [tag.format(value) for tag, value in tags if value is not None and "{}" in tag]
        vague = [tag for tag, value in tags if value is not None and "{}" not in tag]
        if self.custom_recipe or self.custom_lists:
            vague.append("custom")
        if vague:
            vague.append(digest([asdict(order), self.custom_lists and self.digests])[:6])
        parts = [order.game, f"{order.size}x{order.size}", order.difficulty, *spelt_out, *vague]
        return "-".join(dict.fromkeys(part for part in parts if part))

    def is_misnamed(self, path: Path) -> bool:
        """Whether readers would take a bank at `path` for a standard one that it is not."""
        is_among_banks = "banks" in (path.absolute().parent.name, path.resolve().parent.name)
        return is_among_banks and path.stem != self.bank_name and is_standard_name(path.stem)

    def differences(self, other: "Origin") -> list[str]:
        """How the other origin differs from this one, in phrases such as `seed 7`."""
        mine, theirs = self.order, other.order
        phrases = {
            "another game": mine.game != theirs.game,
            "another size": mine.size != theirs.size,
            "another difficulty": mine.difficulty != theirs.difficulty,
            "other options": mine.options != theirs.options,
            "another recipe": mine.recipe != theirs.recipe,
            "other word lists": self.digests != other.digests,
            f"seed {other.seed}": self.seed != other.seed,
            "another generator version": self.generator_version != other.generator_version,
        }
        return [phrase for phrase, differs in phrases.items() if differs]


def is_standard_name(name: str) -> bool:
    games, levels = "|".join(GAME_NAMES), "|".join(DIFFICULTIES)
    return bool(re.fullmatch(rf"({games})-\d+x\d+(-({levels}))?(-[a-z]+\d)?", name))


def digest(value: object) -> str:
    """The SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
