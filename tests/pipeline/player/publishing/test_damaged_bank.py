import json

from tests.editors_folder import EditorsFolder, day


def test_a_damaged_bank_does_not_hold_up_a_takedown(tmp_path, monkeypatch):
    office = EditorsFolder.opened(tmp_path, monkeypatch)
    office.fill(1)
    office.ok("publish", tmp_path / "site")
    office.write("out/banks/grid-4x4.parquet", b"PAR1 cut short")
    office.ok("schedule", "reject", "today", "grid", "--force")
    published = office.run("publish", tmp_path / "site")
    assert published.code == 2
    assert "grid-4x4.parquet is truncated or damaged" in published.err
    [daily] = json.loads(office.read(f"site/data/days/{day(0)}.json"))
    assert daily["board"] == office.entry(0).board
