import ast
import errno
import os
from pathlib import Path

import pytest

from puzzlemill.pipeline.runtime.files import exists, files_under, is_file, is_folder, paths_in

PIPELINE = Path(__file__).parents[3] / "pipeline"
HIDE_ERRORS = {"exists", "lexists", "is_file", "is_dir", "is_symlink", "isfile", "isdir", "islink"}
HIDE_ERRORS |= {"glob", "rglob", "iglob", "walk"}


def calls_that_hide_errors(source):
    calls = (node.func for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return {call.attr for call in calls if isinstance(call, ast.Attribute)} & HIDE_ERRORS


def test_the_pipeline_never_takes_an_error_for_absence():
    """Use `exists`, `is_file`, `is_folder` or `paths_in` from `runtime/files.py`."""
    found = {
        (path.relative_to(PIPELINE).as_posix(), call)
        for path in PIPELINE.rglob("*.py")
        for call in calls_that_hide_errors(path.read_bytes())
    }
    # That one only adds a hint to an error, about text that may be too long to be a name.
    assert found == {("cli/solve.py", "isfile")}


def test_what_is_not_found_is_absent(tmp_path):
    (tmp_path / "file").touch()
    for path in tmp_path / "missing", tmp_path / "file" / "below":
        assert (exists(path), is_file(path), is_folder(path)) == (False, False, False)
        assert paths_in(path) == []


@pytest.mark.parametrize("ask", [exists, is_file, is_folder, paths_in])
def test_any_other_trouble_is_an_error(tmp_path, ask):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError, match=os.strerror(errno.ELOOP)):
        ask(tmp_path / "loop")


def test_files_are_listed_at_any_depth_but_not_through_a_link(tmp_path):
    for name in "b/c.js", "a.js", ".hidden/d.js":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "link").symlink_to("b")
    assert list(files_under(tmp_path, "[!.]*")) == [tmp_path / "a.js", tmp_path / "b/c.js"]
