import pytest

from tests.banks import grid_bank, rewrite, rows_of
from tests.cli import run


@pytest.fixture
def bank(tmp_path):
    return grid_bank(tmp_path / "out/banks/grid-4x4.parquet", 40)


def test_a_sound_bank_passes_on_two_workers(bank, tmp_path):
    code, printed, _ = run("verify", "--jobs", 2, "--dir", tmp_path)
    assert (code, printed) == (0, "grid-4x4: 40 boards checked, no faults\n")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"id": "0123456789abcdef"}, "id is 0123456789abcdef"),
        ({"game": "hex"}, "game is hex"),
        ({"size": 5}, "size is 5"),
        ({"candidate": 3}, "out of order"),
        ({"candidate": 4000}, "out of order"),
        ({"attempts": 0}, "attempts is 0"),
        ({"attempts": None}, "attempts is None"),
        ({"word_count": None}, "missing or malformed"),
        ({"board": None}, "missing or malformed"),
        ({"board": "STRE/AQLO/PIND/EGST"}, "not written as board text"),
        ({"points": 1}, "points"),
    ],
)
def test_a_tampered_row_is_named_with_its_fault(bank, change, named):
    row = rows_of(bank, 17)[0] | change
    rewrite(bank.path, lambda rows: rows[17].update(change))
    code, printed, _ = run("verify", bank.path, "--jobs", 1)
    *faults, whole, summary = printed.splitlines()
    assert (code, "do not match its digest" in whole) == (1, True)
    assert all(f"{row['id']} {row['board']}: " in fault for fault in faults)
    assert any(named in fault for fault in faults)
    assert summary.startswith("grid-4x4: 40 boards checked")


def test_a_repeat_is_found_even_by_a_sample(bank):
    rewrite(bank.path, lambda rows: rows[30].update(rows[2], candidate=30))
    code, printed, _ = run("verify", bank.path, "--sample", 1, "--jobs", 1)
    assert code == 1
    assert "in the bank twice" in printed


def test_a_sample_is_seeded_and_says_that_it_is_one(bank):
    rewrite(bank.path, lambda rows: [row.update(points=0) for row in rows])
    first, again, other = (
        run("verify", bank.path, "--sample", 5, "--seed", seed, "--jobs", 1).out
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first.endswith("a sample of 5 from 40 boards checked, 6 faults\n")  # with the digest


def test_one_unreadable_bank_does_not_hide_the_others(bank, tmp_path):
    (bank.path.parent / "a.parquet").write_text("not a bank")
    code, printed, message = run("verify", "--jobs", 1, "--dir", tmp_path)
    assert code == 2
    assert "grid-4x4: 40 boards checked" in printed
    assert "a.parquet is not a Parquet file" in message


def test_no_banks_is_no_success(tmp_path):
    code, _, message = run("verify", "--dir", tmp_path)
    assert (code, "puzzlemill build" in message) == (2, True)
