"""The files that ship with the package: SCOWL, ENABLE1 and the reviewed lists."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import chain, islice

from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.reading.text import is_word

SCOWL_SIZES = (10, 20, 35, 40, 50, 55, 60)
AMERICAN = ("english", "american")
ALL_SPELLINGS = (*AMERICAN, "british", "british_z", "variant_1", "british_variant_1")

# SCOWL is Latin-1, and every other file is ASCII, so a table of bytes can strip the accents.
_ACCENTED = "àáâäåçèéêëìíîïñòóôöùúûü"
_UNACCENT = bytes.maketrans(_ACCENTED.encode("latin-1"), fold(_ACCENTED).encode())


def data_text(name: str) -> str:
    """A data file's text, without accents."""
    data = files("puzzlemill.wordlists").joinpath(f"data/{name}").read_bytes()
    return data.translate(_UNACCENT).decode("ascii")


@cache
def scowl_file(spelling: str, size: int) -> tuple[str, ...]:
    """The entries that SCOWL adds at one size. Some hold apostrophes or capitals."""
    return tuple(data_text(f"scowl/{spelling}-words.{size}").split())


def scowl(up_to: int, spellings: tuple[str, ...] = ALL_SPELLINGS) -> Iterator[str]:
    """SCOWL's entries up to a size. The smaller the size, the commoner the word."""
    sizes = [size for size in SCOWL_SIZES if size <= up_to]
    return chain.from_iterable(scowl_file(each, size) for size in sizes for each in spellings)


@cache
def enable() -> tuple[str, ...]:
    return tuple(data_text("enable1.txt").split())


def headed_words(text: str) -> Iterator[tuple[str, str]]:
    """Each word of a data file, with the `[heading]` that it stands under."""
    heading = ""
    for line in text.splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif not line.startswith("#"):
            yield from ((word, heading) for word in line.split())


@cache
def scowl_sizes() -> Mapping[str, int]:
    """The smallest SCOWL size that holds each word: 10 is the commonest, and 60 the rarest."""
    return {
        word: size
        for size in reversed(SCOWL_SIZES)
        for spelling in ALL_SPELLINGS
        for word in scowl_file(spelling, size)
        if is_word(word)
    }


def sources_of(word: str) -> list[str]:
    """The names of the sources that hold a word."""
    sizes = (size for size in SCOWL_SIZES if word in scowl(size))
    return [f"SCOWL (size {size})" for size in islice(sizes, 1)] + ["ENABLE1"] * (word in enable())


def notices() -> str:
    """The credit and copyright notice that must go wherever the built-in words go."""
    return f"{data_text('CREDITS')}\n{data_text('scowl/Copyright')}"
