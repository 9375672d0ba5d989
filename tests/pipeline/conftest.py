import pytest


@pytest.fixture
def blank_charts(monkeypatch):
    """For tests that are not about charts. Rendering them takes half of a report's time."""
    monkeypatch.setattr("puzzlemill.pipeline.report.pages.plotting.Plot.svg", lambda _: "<svg/>")
