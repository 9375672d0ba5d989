"""The files that ship with the package: SCOWL, ENABLE1 and the reviewed lists."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from puzzlemill.wordlists.text import fold

SCOWL_SIZES = (10, 20, 35, 40, 50, 55, 60)
AMERICAN = ("english", "american")
ALL_SPELLINGS = (*AMERICAN, "british", "british_z", "variant_1", "british_variant_1")


def data_text(name: str) -> str:
    # SCOWL is Latin-1, and every other file is ASCII.
    return files("puzzlemill.wordlists").joinpath(f"data/{name}").read_text("latin-1")


@cache
def scowl_file(spelling: str, size: int) -> tuple[str, ...]:
    """The entries that SCOWL adds at one size, without accents. Some hold apostrophes."""
    entries = data_text(f"scowl/{spelling}-words.{size}").split()
    return tuple(entry if entry.isascii() else fold(entry) for entry in entries)


def scowl(up_to: int, spellings: tuple[str, ...] = ALL_SPELLINGS) -> Iterator[str]:
    """SCOWL's entries up to a size. The smaller the size, the commoner the word."""
    for size in SCOWL_SIZES:
        if size <= up_to:
            for spelling in spellings:
                yield from scowl_file(spelling, size)


def enable() -> list[str]:
    return data_text("enable1.txt").split()


@cache
def labelled_words(name: str) -> dict[str, str]:
    """The words of a reviewed file, each with the `[heading]` that it stands under."""
    labels: dict[str, str] = {}
    heading = ""
    for line in data_text(f"{name}.txt").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif not line.startswith("#"):
            labels.update(dict.fromkeys(line.split(), heading))
    return labels
