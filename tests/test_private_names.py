"""A dependency's private names change without notice, so only one file may use them."""

import ast
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PRIVATE = re.compile(r"\._(?!_)|^numba\.(core|cpython|np)\b|^joblib\.(externals|parallel)\b")


def private_names(source):
    names, imported = set(), set()
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    dotted = (ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute))
    names |= imported | {name for name in dotted if name.split(".")[0] in imported}
    ours = sys.stdlib_module_names | {"puzzlemill"}
    return {name for name in names if name.split(".")[0] not in ours and PRIVATE.search(name)}


@pytest.mark.parametrize(
    "source",
    [
        "from joblib._dask import DaskDistributedBackend",
        "from joblib.externals import loky",
        "from numba import core",
        "import typer._click",
        "import joblib; joblib._dask",
    ],
)
def test_a_private_name_is_noticed(source):
    assert private_names(source)


def test_only_the_kernels_internals_use_private_names():
    sources = (p for top in ("pipeline", "engine", "wordlists") for p in (ROOT / top).rglob("*.py"))
    users = {path for path in sources if private_names(path.read_bytes())}
    assert users == {ROOT / "engine/kernels/internals.py"}
