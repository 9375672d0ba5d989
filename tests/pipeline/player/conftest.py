import pytest

from tests.browser import Site, hosting
from tests.cli import run
from tests.pipeline.player.editor import TODAY, Editor


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_NOW", TODAY.isoformat())
    return Editor(tmp_path / "work")


class DailySite(Site):
    def daily(self, slot):
        """The play data of today's board."""
        entries = self.data(f"data/days/{TODAY}.json")
        return self.data(next(entry["file"] for entry in entries if entry["slot"] == slot))


@pytest.fixture(scope="session")
def daily_site(tmp_path_factory):
    """Today's `grid`, which is timed, today's `hunt`, which is not, and two practice grids."""
    root = tmp_path_factory.mktemp("daily-site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PUZZLEMILL_NOW", TODAY.isoformat())
        editor = Editor(root / "work", count=4)
        editor.configure(
            '[site]\nlookup = "https://example.org/?q={word}"\n'
            '[slots.hunt]\ngame = "grid"\nmode = "find-all"'
        )
        editor.schedule({0: 0})
        editor.schedule({0: 1}, slot="hunt")
        assert run("publish", root / "site", "--dir", editor.root).code == 0
    with hosting(root / "site") as url:
        yield DailySite(url)
