"""The published site in a browser, on a host like S3, as boards are withheld and releases pass."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from puzzlemill.pipeline.player import pages
from puzzlemill.pipeline.player.publishing.site_folder import MANIFEST, RELEASES_KEPT
from puzzlemill.pipeline.player.routes import board_address
from tests.browser import SUB_PATH, click, make_bank, served_app, serving, wait_for_offline_copy
from tests.pipeline.player.editor import GRID
from tests.pipeline.player.grid_player import Player, press, start, type_words
from tests.pipeline.player.publishing.bucket import Bucket
from tests.pipeline.player.publishing.sites import files_in

FORGET_THE_GAME = "for (const k in localStorage) /dealt|helped/.test(k) || delete localStorage[k]"


@pytest.fixture
def bucket(folder, all_scripts):
    bucket = Bucket(folder)
    with serving(bucket.app) as url:
        bucket.url = f"{url}{SUB_PATH[1:]}/index.html"
        yield bucket


@pytest.fixture
def upgrade(tmp_path, monkeypatch, all_scripts):
    """Installs a release in which one script differs, and gives its folder."""
    static = shutil.copytree(pages.STATIC, tmp_path / "static")
    monkeypatch.setattr(pages, "STATIC", static)

    def forget():
        for function in pages.site_files, pages.release, pages._sources:
            function.cache_clear()

    def upgrade():
        with (static / "shell/text.js").open("a") as script:
            script.write("globalThis.upgrades = (globalThis.upgrades ?? 0) + 1;\n")
        forget()
        return pages.release()

    yield upgrade
    forget()


def lay_out_as_the_first_release(folder):
    """Its scripts were at the top of the site, and its worker knew of no others."""
    shutil.copytree(folder / pages.release(), folder, dirs_exist_ok=True)
    shutil.rmtree(folder / "app")
    page = folder / "index.html"
    page.write_text(re.sub(f"{pages.release()}|<script defer.*", "", page.read_text()))
    worker = folder / "offline-worker.js"
    worker.write_text(worker.read_text().replace("app\\/", "unknown\\/"))
    names = sorted(files_in(folder).keys() - {MANIFEST})
    (folder / MANIFEST).write_text(json.dumps({"format": 1, "files": names}))


def test_the_scripts_of_the_last_few_releases_are_kept(folder, publish, upgrade):
    publish()
    lay_out_as_the_first_release(folder)
    releases = []
    for _ in range(RELEASES_KEPT + 1):
        releases.append(upgrade())
        assert publish().code == 0
        kept = {f"app/{path.name}/" for path in (folder / "app").iterdir()}
        assert kept == set(releases[-RELEASES_KEPT:])
        assert (folder / "main.js").exists() == (len(releases) < RELEASES_KEPT)
    top = {path.name for path in folder.iterdir()}
    assert top == {MANIFEST, "app", "brand", "data", "manifest.webmanifest", *pages.AT_THE_TOP}


def test_what_the_first_release_left_unclaimed_is_cleared(editor, folder, publish):
    publish("--practice", 1)
    lay_out_as_the_first_release(folder)
    wanted = board_address("grid", editor.boards[1]).path
    strays = [
        "data/days/.0a1b2c3d.tmp.json",
        "data/days/2027-03-20.json",
        "styles/.0a1b2c3d.tmp.css",
    ]
    (folder / "data/days").mkdir()
    for name in *strays, wanted, "data/days/mine.json":
        (folder / name).write_text("{}")
    assert publish("--practice", 2).code == 0
    files = files_in(folder)
    assert (files.keys() & strays, files["data/days/mine.json"]) == (set(), b"{}")
    assert json.loads(files[wanted])["board"] == editor.boards[1]


@pytest.mark.browser
def test_practice_steps_over_what_a_stale_cache_still_names(
    new_page, editor, folder, publish, bucket
):
    page = new_page()
    publish()
    names = "data/site.json", "data/shelves/grid-4x4/0.json"
    bucket.stale = {name: (folder / name).read_bytes() for name in names}
    for row in range(10):
        if row != 2:
            editor.reject(row)
    publish()
    page.expected_errors.append("403")
    for _ in range(2):  # the second deal meets seven missing boards and a missing page
        page.goto(f"{bucket.url}#/grid")
        expect(page).to_have_url(f"{bucket.url}#/grid/{editor.boards[2]}")
        click(page.get_by_role("link", name="Home"))
        expect(page.get_by_role("link", name=re.compile("Word Grid"))).to_be_visible()
        page.evaluate(FORGET_THE_GAME)
    assert "data/shelves/grid-4x4/1.json" in bucket.refused
    page.goto(f"{bucket.url}#/grid/{editor.boards[0]}")
    expect(page.get_by_role("heading", level=1)).to_have_text("No such board")


@pytest.mark.browser
def test_a_served_bank_with_no_board_gives_way_to_another(page, host, editor, all_scripts):
    editor.ban_every_board()
    make_bank(editor.root, GRID.order(5), 12)
    page.goto(f"{host.serve(served_app(editor.root))}#/grid")
    expect(page).to_have_url(re.compile(r"#/grid/\w{5}/"))


@pytest.mark.browser
def test_an_open_tab_keeps_its_release_and_a_reload_gets_all_of_the_next(
    new_page, editor, publish, bucket, upgrade
):
    page = new_page()
    editor.schedule({0: 0})
    publish()
    page.goto(bucket.url)
    daily = page.locator("a[href='#/daily/2027-03-15/grid']")
    expect(daily).to_be_visible()
    old, new = pages.release(), upgrade()
    publish()

    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    click(daily)
    start(page)
    type_words(page, word := editor.rows[0]["words"][0])
    assert set(re.findall(r"app/\w+/", " ".join(loaded))) == {old}
    loaded.clear()
    page.reload()
    press(page, "Resume")
    assert Player(page).found() == [word]
    assert set(re.findall(r"app/\w+/", " ".join(loaded))) == {new}
    assert (page.evaluate("globalThis.upgrades"), bucket.refused) == (1, [])


@pytest.mark.slow
@pytest.mark.browser
def test_a_player_of_the_first_release_keeps_a_game_and_an_offline_copy(
    new_page, editor, folder, publish, bucket
):
    publish()
    lay_out_as_the_first_release(folder)
    page, word = new_page(service_workers="allow", now=None), editor.rows[0]["words"][0]
    page.goto(f"{bucket.url}#/grid/{editor.boards[0]}")
    press(page, "Start")
    expect(Player(page).tiles.first).to_be_enabled()
    type_words(page, word)
    wait_for_offline_copy(page)
    publish()
    page.reload()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    wait_for_offline_copy(page)
    page.context.set_offline(True)
    page.reload()
    press(page, "Resume")
    assert Player(page).found() == [word]
    assert pages.release() in page.evaluate("document.scripts[0].src")
