"""The banks and studies behind a report, and which banks may be held against published figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from puzzlemill.engine.order import DIFFICULTIES, Order
from puzzlemill.engine.registry import GAME_NAMES, all_games
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.banks.parquet import opened
from puzzlemill.pipeline.banks.studies import open_study
from puzzlemill.pipeline.inputs.orders import as_typed
from puzzlemill.pipeline.report.figures.published import Figure, published_figures
from puzzlemill.pipeline.report.statistics.estimates import Estimate, exact
from puzzlemill.pipeline.report.statistics.samples import Sample, pooled
from puzzlemill.pipeline.report.wording import listed, preset_title
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

FEWEST_BOARDS = 30
"""A smaller bank says too little about its own spread to stand in for the published sample's."""


@dataclass(frozen=True)
class Evidence:
    """`workspace` is where the studies are, and is None for a report on named banks alone.

    Naming a bank from a changed recipe asks whether it still gives the published figures, so it is
    held against them. A bank whose boards were picked by an option never is.
    """

    given: Sequence[Bank]
    workspace: Workspace | None

    @cached_property
    def banks(self) -> list[Bank]:
        return sorted({bank.path.resolve(): bank for bank in self.given}.values(), key=_place)

    def banks_of(self, game: str) -> list[Bank]:
        return [bank for bank in self.banks if bank.game.name == game]

    def is_eligible(self, bank: Bank) -> bool:
        """Whether the way it was made allows it to be held against published figures."""
        return is_standard_order(bank) and not (self.workspace and changes(bank))

    @cached_property
    def _held(self) -> dict[tuple[str, str], Sample]:
        """One pool for each preset: a named experiment first, and then the biggest."""
        pools = _pools([bank for bank in self.banks if bank.count and self.is_eligible(bank)])
        fit = [pool for pool in pools if pool.count >= FEWEST_BOARDS]
        ranked = sorted(fit, key=lambda pool: (bool(changes(pool)), pool.count))
        return {(pool.game.name, preset_of(pool)): pool for pool in ranked}

    def held(self, game: str) -> dict[str, Sample]:
        """The boards that stand for a game's presets."""
        presets = (preset_of(bank) for bank in self.banks_of(game) if self.is_held(bank))
        return {preset: self._held[game, preset] for preset in presets}

    def pool_of(self, bank: Bank) -> Sample | None:
        """The boards that it is held against the figures with, its own among them."""
        pool = self._held.get((bank.game.name, preset_of(bank)))
        return pool if pool and any(part is bank for part in pool.parts) else None

    def is_held(self, bank: Bank) -> bool:
        return self.pool_of(bank) is not None

    def covers(self, figure: Figure) -> bool:
        """Whether the figure belongs in the report even if it could not be measured."""
        return self.workspace is not None or any(_is_about(figure, bank) for bank in self.banks)

    def is_passed_over(self, bank: Bank) -> bool:
        """Whether it could stand for figures, but is too small or has a rival."""
        wanted = any(_is_about(figure, bank) for figure in published_figures())
        return wanted and self.is_eligible(bank) and not self.is_held(bank)

    @property
    def experiments(self) -> list[Bank]:
        """Banks from a changed recipe or other lists that are held against the figures."""
        return [bank for bank in self.banks if self.is_held(bank) and changes(bank)]

    def why_not_held(self, bank: Bank) -> str:
        options = {**bank.origin.order.options, **bank.origin.list_options}
        if not is_standard_order(bank):
            typed = (as_typed(name, value) for name, value in options.items())
            return f"made with `{' '.join(typed)}`" if options else "not a standard preset"
        if self.workspace and changes(bank):
            return changes(bank)
        if bank.count < FEWEST_BOARDS:
            return f"under {FEWEST_BOARDS} boards"
        return f"`{self._held[bank.game.name, preset_of(bank)].name}` stands for this preset"

    def label(self, bank: Bank) -> str:
        """What tables and charts call a bank: its preset, unless that would mislead."""
        namesakes = [other for other in self.banks if other.name == bank.name]
        if len(namesakes) > 1:
            return f"{bank.name} ({namesakes.index(bank) + 1})"
        if is_standard_order(bank) and not changes(bank) and bank.name == bank.origin.bank_name:
            return preset_title(preset_of(bank))
        return bank.name.removeprefix(f"{bank.game.name}-")

    def labelled(self, game: str) -> dict[str, Bank]:
        return {self.label(bank): bank for bank in self.banks_of(game)}

    def study(self, name: str) -> pl.DataFrame | None:
        found = open_study(self.workspace, name) if self.workspace else None
        if found is None:
            return None
        with opened(found.path) as file:
            rows = pl.DataFrame(file.read())
        studies = (study for game in all_games() for study in game.studies if study.name == name)
        if any(column.name not in rows for study in studies for column in study.columns):
            raise InputError(f"{found.path} is out of date. Run `puzzlemill build` to renew it.")
        return rows

    def list_size(self, name: str) -> Estimate | None:
        study = self.study("list-sizes")
        sizes = {} if study is None else dict(study.select("list", "words").iter_rows())
        return exact(sizes[name]) if name in sizes else None


def _pools(banks: Sequence[Bank]) -> list[Sample]:
    """Banks that differ only in seed go together. A seed's longest bank holds its shorter ones."""
    alike: dict[tuple[str, int], dict[int, Bank]] = {}
    for bank in sorted(banks, key=lambda bank: bank.count):
        origin = bank.origin
        seeds = alike.setdefault((replace(origin, seed=0).key, origin.lists.edition), {})
        seeds[origin.seed] = bank
    return [pooled([seeds[seed] for seed in sorted(seeds)]) for seeds in alike.values()]


def preset_of(bank: Bank) -> str:
    return preset_name(bank.origin.order)


def preset_name(order: Order) -> str:
    """As published.toml spells it, such as `5x5 hard`, followed by any options."""
    options = (f"{name.replace('_', ' ')} {value}" for name, value in order.options.items())
    return " ".join(filter(None, (f"{order.size}x{order.size}", order.difficulty, *options)))


def _is_about(figure: Figure, bank: Bank) -> bool:
    is_its_preset = (figure.game, figure.preset) == (bank.game.name, preset_of(bank))
    return is_its_preset and is_standard_order(bank)


def changes(bank: Bank) -> str:
    """How a bank departs from the standard recipe and lists, or nothing if it does not."""
    origin = bank.origin
    found = ["changed recipe"] * origin.custom_recipe + ["custom lists"] * origin.custom_lists
    return listed(found) if found else ""


def is_standard_order(bank: Bank) -> bool:
    mine = bank.origin.order
    return not bank.origin.list_options and any(
        (order.size, order.difficulty, order.options) == (mine.size, mine.difficulty, mine.options)
        for order, _ in bank.game.generator.standard_banks
    )


def _place(bank: Bank) -> tuple[int, bool, int, int, str]:
    order = bank.origin.order
    level = DIFFICULTIES.index(order.difficulty) if order.difficulty else -1
    is_special = bool(order.options or bank.origin.list_options or changes(bank))
    return GAME_NAMES.index(order.game), is_special, order.size, level, bank.name
