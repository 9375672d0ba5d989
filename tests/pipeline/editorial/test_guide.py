"""Runs the editor's guide as it is written."""

import re
import shlex

import httpx2
import pytest

from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.player import listening
from tests.browser import serving
from tests.cli import run
from tests.editors_folder import NO_HEX, day
from tests.guides import blocks, run_commands


@pytest.mark.slow
def test_a_week_at_the_desk(office, monkeypatch):
    def look_at_the_desk(app, listener):
        with listener, serving(app) as url:
            assert listener.getsockname()[0] == "127.0.0.1"
            month = httpx2.get(f"{url}desk/views/month", trust_env=False, timeout=120).json()
        seen.extend(place for place in month["places"] if place["entry"])

    seen, listen = [], listening.listen
    monkeypatch.setattr(listening, "run_until_stopped", look_at_the_desk)
    monkeypatch.setattr(listening, "listen", lambda host, _port: listen(host, 0))
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.chdir(office.root)
    office.write("puzzlemill.toml", *blocks("editors-guide.md", "toml"))
    run_commands("editors-guide.md")

    entries = office.decisions.entries()
    assert len(seen) == len(entries) == 40
    assert all(entry.approved for entry in entries)
    assert {entry.date for entry in entries if entry.published} == {day(0)}
    assert [office.entry(n).source for n in (6, 8)] == ["pinned", "big-grids"]
    assert {"pistol", "pistols", "moist", "zorb"} <= {
        ruling.word for ruling in office.decisions.rulings
    }
    assert (office.root / "site/index.html").exists()
    assert (office.root / "week.pdf").exists()

    # Quick slots only: cron's top-up is four weeks long.
    office.write("puzzlemill.toml", office.read("puzzlemill.toml") + NO_HEX)
    [crontab] = blocks("editors-guide.md", "crontab")
    jobs = re.findall(r"\$\(puzzlemill (.*) 2>&1\)", crontab)
    assert [run(*shlex.split(job)).code for job in jobs] == [0, 0, 0]
    assert office.entry(27)


@pytest.mark.parametrize("page", ["settings.md", "house-rules.md"])
@pytest.mark.parametrize("block", [0, 1])
def test_the_references_settings_load_and_the_first_are_the_defaults(office, page, block):
    office.write("puzzlemill.toml", blocks(page, "toml")[block])
    assert (office.decisions.settings == Settings()) == (block == 0)
