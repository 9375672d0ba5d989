"""Compares today's product with records of the first release, which never change.

These tests reach the product only as its users do. A field, flag or column may be added, but none
may go or change its type.
"""

import json
import shutil
from collections import defaultdict
from functools import cache
from pathlib import Path

from tests.cli import run

RELEASED_LISTS = {"edition": 1}
"""The keyword arguments that choose the first release's word lists."""
RELEASED_LIST_FLAGS = [f"--{name}={value}" for name, value in RELEASED_LISTS.items()]
RELEASED_HOUSE = '\n[house]\nscreen = "standard"\n'
"""The settings under which practice offers the boards that the first release did."""

RECORDS = Path(__file__).parents[1] / "fixtures/released-1"
FORMAT_1 = RECORDS.with_name("format-1")
BANKS = ["grid-4x4", "grid-4x4-own-lists", "sieve-5x5-hard", "hex-9x9", "hex-9x9-win2"]
NOW = "2027-03-16T18:00Z"
"""The second day of the released calendar."""


@cache
def records(name):
    return json.loads((RECORDS / f"{name}.json").read_text(encoding="utf-8"))


def assert_kept(name, case, found):
    """`found` holds everything that the file `name` records for this case."""
    losses = list(_losses(records(name)[case], found, case))
    assert not losses, "\n".join(losses)


def assert_order_kept(name, case, found):
    """`found` holds the recorded items in their order, perhaps among others."""
    released = records(name)[case]
    kept = [item for item in found if item in released]
    assert kept == released, f"{case} was {released}, and is {found}"


def _losses(released, found, path):
    if isinstance(released, dict) and isinstance(found, dict):
        for key, value in released.items():
            if key in found:
                yield from _losses(value, found[key], f"{path} > {key}")
            else:
                yield f"{path} > {key} is gone"
    elif isinstance(released, list) and isinstance(found, list) and len(released) == len(found):
        for index, pair in enumerate(zip(released, found, strict=True)):
            yield from _losses(*pair, f"{path} > {index}")
    elif type(released) is not type(found) or released != found:
        yield f"{path} was {released!r}, and is {found!r}"


def fields(*values):
    """The types at every path into the values, as in `{".words[].points": "int"}`."""
    types = defaultdict(set)

    def visit(value, path):
        types[path or "."].add(type(value).__name__)
        if isinstance(value, dict):
            for key, item in value.items():
                # A key that starts with a digit is data, such as a date or a run of tiles.
                visit(item, f"{path}.{'*' if key[:1].isdigit() else key}")
        elif isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")

    for value in values:
        visit(value, "")
    return {path: " | ".join(sorted(names)) for path, names in types.items()}


def printed(*arguments):
    """The output of a command that must succeed."""
    result = run(*arguments)
    assert result.code == 0, result.err
    return result.out


def json_lines(*arguments):
    return [json.loads(line) for line in printed(*arguments).splitlines()]


def copy_released_files(folder, house=RELEASED_HOUSE):
    """Make a folder as a user of the first release left it, with banks and a calendar."""
    shutil.copytree(FORMAT_1 / "editor", folder, dirs_exist_ok=True)
    shutil.copytree(FORMAT_1 / "banks", folder / "out/banks")
    with (folder / "puzzlemill.toml").open("a") as settings:
        settings.write(house)
    return folder
