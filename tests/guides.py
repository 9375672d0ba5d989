"""The examples in the docs, for tests that run them as they are written."""

import re
import shlex
from pathlib import Path

from tests.cli import run

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def run_commands(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line)
        result = run(*arguments)
        assert (program, result.code) == ("puzzlemill", 0), f"{line}\n{result.err}"
