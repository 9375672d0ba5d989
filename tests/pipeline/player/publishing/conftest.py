import pytest

from puzzlemill.pipeline.player import pages
from tests.cli import run


@pytest.fixture
def all_scripts():
    """For a test that needs the whole player in its site."""


@pytest.fixture(autouse=True)
def _few_scripts(request, monkeypatch):
    """Other sites have only the scripts and styles that the front page names."""

    def few(brand, site_files=pages.site_files):
        files = site_files(brand)
        page = files[pages.FRONT_PAGE].decode()
        return {n: files[n] for n in files if n in page or not n.startswith(pages.RELEASES)}

    if "all_scripts" not in request.fixturenames:
        monkeypatch.setattr(pages, "site_files", few)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def publish(editor, folder):
    return lambda *options: run("publish", folder, "--dir", editor.root, *options)
