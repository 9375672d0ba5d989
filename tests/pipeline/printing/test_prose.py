import pytest

from puzzlemill.pipeline.drawing.captions import Caption
from puzzlemill.pipeline.printing.prose import lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("see the\npage\xa012", ["see the", "page 12"]),
        ("pasted\xa0from\xa0the\xa0web", ["pasted from", "the web"]),
        ("m" * 8, ["m" * 6, "mm"]),
    ],
)
def test_a_line_breaks_at_a_space_and_elsewhere_only_if_it_must(text, expected):
    set_lines = lines(Caption("", text), 10, 65)
    assert [each.shapes[0].runs[0].text for each in set_lines] == expected
