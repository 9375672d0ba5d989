import pytest

from tests.cli import run


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def publish(editor, folder):
    return lambda *options: run("publish", folder, "--dir", editor.root, *options)
