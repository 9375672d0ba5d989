"""The `[site]` table: an editor's own name and look, under `serve` and `publish` alike."""

import gzip
import json
import re
from io import BytesIO

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image
from playwright.sync_api import expect
from starlette.testclient import TestClient

from puzzlemill.pipeline.player import pages
from puzzlemill.pipeline.player.branding import colours
from puzzlemill.pipeline.player.current import CurrentCatalogue
from puzzlemill.pipeline.player.server import player_app
from tests.browser import assert_accessible, click, hosting, served_app
from tests.cli import run
from tests.pipeline.player.publishing.sites import assert_whole, files_in

NAME = 'Fen <b>& "Field"'
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10" onload="alert(1)">
<script>alert(2)</script><circle cx="10" cy="5" r="5" fill="#102030"/></svg>"""
SITE = f"""[site]
name = '{NAME}'
logo = "Logo.svg"
accent = "#0A2B4F"
css = "house.css"
footer = "<i>New</i> every morning"
url = "https://example.com/Puzzles"
"""
THEMES = colours.themes((pages.STATIC / "styles/tokens.css").read_text())


@pytest.fixture
def branded(editor):
    editor.schedule({0: 0})
    (editor.root / "Logo.svg").write_text(LOGO)
    (editor.root / "house.css").write_text(".grid-board { margin-top: 3px }")
    editor.configure(SITE)
    return editor


def publish(editor):
    return run("publish", editor.root / "site", "--practice", 1, "--dir", editor.root)


def picture(kind, size=(40, 30), colour="red", mode="RGB"):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind)
    return file.getvalue()


def test_serve_and_publish_give_the_same_branded_files(branded):
    assert publish(branded).code == 0
    assert_whole(branded.root / "site")
    files = files_in(branded.root / "site")
    client = TestClient(served_app(branded.root))
    manifest = json.loads(files["manifest.webmanifest"])
    for name in "index.html", "manifest.webmanifest", *filter(re.compile("brand/").match, files):
        assert client.get(name).content == files[name]
    for icon in manifest["icons"]:
        assert "{}x{}".format(*Image.open(BytesIO(files[icon["src"]])).size) == icon["sizes"]
    assert manifest["name"] == json.loads(files["data/site.json"])["name"] == NAME
    assert b'content="https://example.com/Puzzles/brand/icon-512.png"' in files["index.html"]
    assert "<b>" not in client.get("nowhere").text + client.get("").text
    assert not any(b"alert(" in content for content in files.values())


@pytest.mark.parametrize("logo", ['logo = "Logo.svg"', ""])
def test_an_icon_stands_for_the_logo_outside_the_page(branded, logo):
    (branded.root / "mark.png").write_bytes(picture("PNG", (30, 30), "blue"))
    branded.configure(f'[site]\nicon = "mark.png"\n{logo}')
    client = TestClient(served_app(branded.root))
    assert 'rel="icon" href="brand/favicon.png"' in client.get("").text
    for name, spot in ("favicon", (0, 0)), ("icon-192", (96, 96)):
        icon = Image.open(BytesIO(client.get(f"brand/{name}.png").content))
        assert icon.getpixel(spot) == (0, 0, 255)


def test_what_is_no_longer_set_leaves_the_site(branded):
    publish(branded)
    branded.configure()
    publish(branded)
    left = {path.name for path in (branded.root / "site/brand").iterdir()}
    assert left == {"icon-180.png", "icon-192.png", "icon-512.png"}


def test_a_server_follows_the_style_sheet_and_outlives_a_broken_logo(branded):
    warnings = []
    client = TestClient(player_app(CurrentCatalogue(branded.workspace, warnings.append)))
    (branded.root / "house.css").write_text("p { content: 'é' }", encoding="utf-16")
    assert client.get("brand/house.css").content.decode("utf-8-sig") == "p { content: 'é' }"
    logo = client.get("brand/logo.png").content
    (branded.root / "Logo.svg").unlink()
    assert [client.get("brand/logo.png").content for _ in range(2)] == [logo, logo]
    [warning] = warnings
    assert "Logo.svg" in warning


@pytest.mark.parametrize(
    "content",
    [
        *map(picture, ["PNG", "JPEG", "WEBP", "GIF"]),
        picture("JPEG", mode="CMYK"),
        gzip.compress(LOGO.encode()),
        f'\n<?xml version="1.0"?>\r\n{LOGO}'.encode("utf-16"),
        LOGO.replace("viewBox", 'width="20mm" height="10mm" viewBox').encode(),
    ],
    ids=["png", "jpeg", "webp", "gif", "cmyk", "svgz", "utf-16", "millimetres"],
)
def test_a_logo_is_read_by_its_content(branded, content):
    (branded.root / "Logo.svg").write_bytes(content)
    logo = TestClient(served_app(branded.root)).get("brand/logo.png").content
    assert Image.open(BytesIO(logo), formats=["PNG"]).height == 96


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a picture"),
        (b"%PDF-1.4", "is not a picture"),
        (LOGO[:90].encode(), "is not a sound SVG"),
        (picture("PNG")[:50], "is damaged"),
        (picture("PNG", colour=(0, 0, 0, 0), mode="RGBA"), "is blank"),
        (picture("PNG", (6000, 5000), 0, "1"), "25,000,000 pixels"),
    ],
    ids=["empty", "pdf", "cut-svg", "cut-png", "blank", "huge"],
)
def test_a_bad_logo_is_named(branded, content, cause):
    (branded.root / "Logo.svg").write_bytes(content)
    result = publish(branded)
    assert result.code == 2
    assert re.search(f"Logo.svg.*{cause}", " ".join(result.err.split()))


@pytest.mark.parametrize(
    "line",
    [
        'accent = "green; x: y"',
        'url = "javascript:alert(1)"',
        'url = "example.com"',
        'lookup = "javascript:{word}"',
        'lookup = "https://example.com/"',
        'css = "editor/seed.txt"',
        'name = ""',
        f'footer = "{"x" * 301}"',
    ],
    ids=lambda line: line[:30],
)
def test_a_bad_setting_is_named_with_its_line(editor, line):
    editor.configure(f"[site]\n{line}")
    result = publish(editor)
    assert result.code == 2
    assert f"line 2: `site.{line.split()[0]}` must" in " ".join(result.err.split())


def test_contrast_is_as_wcag_defines_it():
    assert colours.contrast(colours.WHITE, colours.BLACK) == pytest.approx(21)
    assert colours.contrast(colours.parsed("#767676"), colours.WHITE) == pytest.approx(4.54, 0.002)


@given(st.tuples(*[st.integers(0, 255)] * 3), st.sampled_from(THEMES))
@example((255, 255, 255), THEMES[0])
@example((0, 0, 0), THEMES[1])
@example((120, 120, 120), THEMES[0])
def test_any_accent_keeps_text_legible(accent, theme):
    tokens = {**theme, **colours.shades(accent, theme)}
    pairs = [("on-accent", "accent"), ("ink", "accent-soft"), ("ink-soft", "accent-soft")]
    pairs += [("accent-ink", ground) for ground in ("paper", "surface", "sunken", "accent-soft")]
    for text, ground in pairs:
        assert colours.contrast(tokens[text], tokens[ground]) >= 4.5, (text, ground)


@pytest.mark.parametrize("pastel", ["#ffe9a8", "#d9ffd9", "#ccffff"])
def test_a_pastel_is_darkened_but_made_no_louder(pastel):
    accent = colours.parsed(pastel)
    fill = colours.shades(accent, THEMES[0])["accent"]
    assert max(fill) < max(accent)
    assert max(fill) - min(fill) == max(accent) - min(accent)


def test_an_accent_that_needs_no_change_is_kept():
    green = colours.parsed("#0a6b4f")
    shades = colours.shades(green, THEMES[0])
    assert shades["accent"] == green
    assert shades["on-accent"] == colours.WHITE


@pytest.mark.browser
@pytest.mark.parametrize("scheme", ["dark", pytest.param("light", marks=pytest.mark.slow)])
def test_the_pages_wear_the_brand(branded, new_page, scheme):
    publish(branded)
    page = new_page(color_scheme=scheme)
    with hosting(branded.root / "site") as url:
        page.goto(url)
        expect(page).to_have_title(f"Today · {NAME}")
        expect(page.get_by_role("banner").get_by_role("link").first).to_have_text(NAME)
        expect(page.get_by_role("contentinfo")).to_contain_text("<i>New</i> every morning")
        plate = "rgb(250, 245, 234)" if scheme == "dark" else "rgba(0, 0, 0, 0)"
        expect(page.locator(".logo")).to_have_css("background-color", plate)
        assert_accessible(page)
        page.goto(f"{url}#/daily/2027-03-15/grid")
        click(page.get_by_role("button", name="Start"))
        expect(page.locator(".grid-board")).to_have_css("margin-top", "3px")
        fill = colours.shades(colours.parsed("#0a2b4f"), THEMES[scheme == "dark"])["accent"]
        expect(page.locator(".grid-board")).to_have_css("--accent", colours.written(fill))
        assert_accessible(page)
