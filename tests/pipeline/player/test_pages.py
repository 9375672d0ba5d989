from puzzlemill.pipeline.player.branding.brand import UNBRANDED
from puzzlemill.pipeline.player.pages import STATIC, content_at


def test_a_script_is_served_with_its_code_on_the_same_lines_but_no_leading_jsdoc():
    for path in STATIC.rglob("*.js"):
        served = content_at(path.relative_to(STATIC).as_posix(), UNBRANDED).decode()
        assert "@file" not in served
        for line, kept in zip(path.read_text("utf-8").split("\n"), served.split("\n"), strict=True):
            assert kept == line or (line.lstrip().startswith(("/**", "*")) and line.endswith(kept))
