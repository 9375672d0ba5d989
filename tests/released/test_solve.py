"""`solve --json`: its fields for every kind of board, and its very answers for a few."""

import pytest

from tests.released.pins import RELEASED_LIST_FLAGS, assert_kept, fields, json_lines

GRID = "stre/aqlo/pind/egst"
SMALL_GRID = "cat/xqe/dog"
SIEVE = "usled/saray/emore/hhwas/eelmu:43433:34334"
HARD_SIEVE = "ppalw/fereo/leedt/yadyo/ynoew:33333:33333"
HEX = "foroaoe/soevipd/ntaqeoh/apamaad/ohadrha/anlduba/ctdhnyy"
HEX_PUZZLE = f"{HEX}:.....RR/.....RR/......./...BB../..BBB../......./.......:b"

CASES = {
    "grid": f"grid {GRID}",
    "grid 5x5": "grid rscls/deiae/gntrp/iaeso/lmidc",
    "grid 3x3": f"grid {SMALL_GRID}",
    "grid with no words": "grid xxxx/xxxx/xxxx/xxxx",
    "grid classic": f"grid {SMALL_GRID} --scoring classic",
    "grid paths": f"grid {SMALL_GRID} --scoring standard --paths",
    "grid computer": f"grid {GRID} --computer",
    "grid computer seed": "grid geeg/ctlh/rpop/altr --computer --computer-seed 7",
    "sieve easy": "sieve ears/vica/sray/eewe:3333:3333",
    "sieve medium": f"sieve {SIEVE}",
    "sieve medium explained": f"sieve {SIEVE} --explain",
    "sieve hard explained": f"sieve {HARD_SIEVE} --explain",
    "sieve with two solutions": "sieve ttea/ttan/herk/enud:3333:3333 --explain",
    "sieve with no solution": "sieve ears/vica/sray/eewe:4333:3333 --explain",
    "sieve with an unreadable line": "sieve xxxx/vica/sray/eewe:3333:3333",
    "hex opening": f"hex {HEX}",
    "hex puzzle": f"hex {HEX_PUZZLE}",
    "hex puzzle explained": f"hex {HEX_PUZZLE} --explain",
    "hex won": f"hex {HEX}:{'/'.join(['B......'] * 7)}:r --explain",
    "hex drawn": f"hex {'/'.join(['x' * 7] * 7)} --explain",
}
EXACT = [
    "grid 3x3",
    "grid classic",
    "grid paths",
    "grid computer seed",
    "sieve medium explained",
    "sieve hard explained",
    "sieve with two solutions",
    "sieve with no solution",
    "hex opening",
    "hex puzzle explained",
    "hex won",
]


def solved(case):
    (answer,) = json_lines("solve", *CASES[case].split(), "--json", *RELEASED_LIST_FLAGS)
    return answer


@pytest.mark.parametrize("case", CASES)
def test_fields(case):
    assert_kept("solve-fields", case, fields(solved(case)))


@pytest.mark.parametrize("case", EXACT)
def test_answers(case):
    assert_kept("solve-answers", case, solved(case))
