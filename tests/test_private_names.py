"""A dependency's private names change without notice, so only one file may use them."""

import ast
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PRIVATE = re.compile(r"\._(?!_)|^numba\.(core|cpython|np)\b|^joblib\.(externals|parallel)\b")


def statements(node):
    """Quicker than `ast.walk`, which goes through every expression too."""
    for block in "body", "orelse", "finalbody", "handlers", "cases":
        for child in getattr(node, block, ()):
            yield child
            yield from statements(child)


def private_names(source):
    names, imported = set(), set()
    for node in statements(ast.parse(source)):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    dotted = re.findall(r"(?<![\w.])\w+(?:\.\w+)+", source) if imported else []
    names |= imported | {name for name in dotted if name.split(".")[0] in imported}
    ours = sys.stdlib_module_names | {"puzzlemill"}
    return {name for name in names if name.split(".")[0] not in ours and PRIVATE.search(name)}


@pytest.mark.parametrize(
    "source",
    [
        "from joblib._dask import DaskDistributedBackend",
        "from joblib.externals import loky",
        "from numba import core",
        "def later():\n    import typer._click",
        "import joblib; joblib._dask",
    ],
)
def test_a_private_name_is_noticed(source):
    assert private_names(source)


def test_only_the_kernels_internals_use_private_names():
    sources = (p for top in ("pipeline", "engine", "wordlists") for p in (ROOT / top).rglob("*.py"))
    users = {path for path in sources if private_names(path.read_text("utf-8"))}
    assert users == {ROOT / "engine/kernels/internals.py"}
