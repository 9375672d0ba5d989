import json

import pytest

from puzzlemill.pipeline.editorial.files.settings.settings import Settings

SETTINGS = 'timezone = "America/Chicago"\nwarn_days = 3\n\n[slots.big]\ngame = "grid"\nsize = 5\n'


@pytest.mark.parametrize(
    ("zone", "instant", "today"),
    [
        # 00:30 in New York, on the days after the clocks go forward and back.
        ("America/New_York", "2027-03-15T04:30Z", "2027-03-15"),
        ("America/New_York", "2027-11-08T05:30Z", "2027-11-08"),
        ("America/New_York", "2027-11-08T04:30Z", "2027-11-07"),
        # 23:00 in Chicago is already tomorrow in UTC.
        ("America/Chicago", "2027-03-16T04:00Z", "2027-03-15"),
        ("UTC", "2027-03-15T23:00-05:00", "2027-03-16"),
    ],
)
def test_today_is_the_date_in_the_calendars_zone(office, monkeypatch, zone, instant, today):
    office.write("puzzlemill.toml", f'timezone = "{zone}"')
    monkeypatch.setenv("PUZZLEMILL_NOW", instant)
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert json.loads(office.run("schedule", "status", "--json").out)["today"] == today


def test_a_slots_message_keeps_its_order(office):
    slot = '[slots.sieve]\nsize = 6\ninclude = ["will", "you", "marry"]\nin_order = true'
    office.write("puzzlemill.toml", slot)
    slots = {slot.name: slot for slot in office.decisions.settings.slots}
    assert slots["sieve"].options["include"] == ["will", "you", "marry"]


def test_the_file_is_optional(office):
    (office.root / "puzzlemill.toml").unlink()
    assert office.decisions.settings == Settings()


@pytest.mark.parametrize(
    "saved",
    [
        SETTINGS.encode("utf-8-sig"),
        SETTINGS.replace("\n", "\r\n").encode("utf-16"),
        f"# Café\n{SETTINGS}".encode("cp1252"),
        SETTINGS.upper().encode(),
        SETTINGS.replace(' "', " \u201c").replace('"', "\u201d").encode(),
        SETTINGS.replace("warn_days = 3", '  warn-days =" 3 "').encode(),
    ],
)
def test_settings_read_alike_however_they_were_saved(office, saved):
    office.write("puzzlemill.toml", saved)
    settings = office.decisions.settings
    assert (settings.timezone, settings.warn_days) == ("America/Chicago", 3)
    assert [slot.name for slot in settings.slots] == ["grid", "sieve", "hex", "big"]
    assert settings.slot("big").sizes == (5, 5, 5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            '\ntimezone = "Chicago"',
            "line 2: `timezone` cannot be 'Chicago'. "
            'Use a zone\'s name, such as "America/Chicago"',
        ),
        ("timezone = America/Chicago", "line 1"),
        ("\n\nwarn_day = 3", "line 3: `warn_day` is not a known key. Did you mean `warn_days`?"),
        ("repeat_days = -1", "`repeat_days` must be a whole number from 0 to 3,660, not -1."),
        ('week = ["gentle", "hard"]', "a list of 7"),
        ("\n[slots.mini]\nsize = 4", "line 2: `slots.mini.game` is missing"),
        (
            '[slots.grid]\nsize = 5\n[slots.sieve]\nsize = "big"',
            "line 4: `slots.sieve.size` must be",
        ),
        ('[slots.grid]\ntimezone = "UTC"', "line 2: `slots.grid.timezone` is not a known key"),
        ('[slots."a/b"]\ngame = "grid"', "cannot name a slot"),
        (
            '[slots.grid]\ninclude = ["snow", "r2d2"]',
            "`slots.grid.include` must be a word, or",
        ),
        ("warn_days = 1\nwarn-days = 2", "`warn_days` is set twice"),
        ("format = 2", "Upgrade puzzlemill"),
    ],
)
def test_a_bad_setting_is_named(office, text, said):
    office.write("puzzlemill.toml", text)
    result = office.run("schedule", "status")
    assert result.code == 2
    assert "puzzlemill.toml" in result.err
    assert said in result.err
