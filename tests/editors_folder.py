"""An editor's folder with a fixed clock and seed, for tests of the calendar and the desk."""

from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Place
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.cli import run

TODAY = date(2027, 3, 15)
"""A Monday."""

# Hexwords puzzles are slow to find, so most tests leave them out.
NO_HEX = '[slots.hex]\nweek = "off"\n'
GRID_ONLY = f'{NO_HEX}[slots.sieve]\nweek = "off"\n'


def day(offset):
    return TODAY + timedelta(offset)


@dataclass
class EditorsFolder:
    root: Path

    @classmethod
    def opened(cls, root, monkeypatch, settings=GRID_ONLY):
        monkeypatch.setenv("PUZZLEMILL_NOW", f"{TODAY}T12:00Z")
        office = cls(root)
        office.write("editor/seed.txt", "seed-for-tests\n")
        office.write("puzzlemill.toml", settings)
        return office

    @property
    def workspace(self):
        return Workspace(self.root)

    @property
    def decisions(self):
        return Decisions(self.workspace)

    def run(self, *arguments, **options):
        return run("--dir", self.root, *arguments, **options)

    def ok(self, *arguments):
        result = self.run(*arguments)
        assert result.code == 0, result.err
        return result

    def fill(self, days, *more):
        return self.ok("schedule", "--days", days, "--jobs", 1, *more)

    def entry(self, offset, slot="grid"):
        return self.decisions.calendar[Place(day(offset), slot)]

    def changed_since(self, calendar):
        now = self.decisions.calendar
        return {place for place in {*calendar, *now} if calendar.get(place) != now.get(place)}

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8-sig")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
