"""A site file that somebody has edited is named, and kept, before it is overwritten."""

import json

from puzzlemill.pipeline.player import pages
from puzzlemill.pipeline.player.contents import digest_of
from puzzlemill.pipeline.player.publishing import edits, site_folder
from puzzlemill.pipeline.player.publishing.publish import Request, publish_site
from puzzlemill.pipeline.player.publishing.site_folder import MANIFEST
from tests.pipeline.player.publishing.sites import files_in
from tests.released.pins import RECORDS


def copies(editor):
    kept = files_in(editor.workspace.edited_site_files)
    return {name.partition("/")[2]: content for name, content in kept.items()}


def test_an_edited_file_is_told_of_while_it_is_still_there(editor, folder, publish):
    publish()
    styles = f"{pages.release()}styles/tokens.css"
    (folder / styles).write_text("mine")
    editor.workspace.publishing_cache.unlink()
    told = []

    def on_edit(name, copy):
        told.append((name, (folder / name).read_text(), copy.read_text()))

    publish_site(editor.workspace, folder, Request("today", 1), on_edit=on_edit)
    assert told == [(styles, "mine", "mine")]
    assert (folder / styles).read_text() != "mine"


def test_a_file_that_is_to_be_removed_counts_too(editor, folder, publish):
    publish()
    (folder / "data/shelves/grid-4x4/1.json").write_text("[]")
    result = publish("--practice", 1)
    assert result.code == 0
    assert "has been edited" in " ".join(result.err.split())
    assert copies(editor) == {"data/shelves/grid-4x4/1.json": b"[]"}


def test_new_content_and_other_line_ends_are_no_edit(editor, folder, publish):
    publish()
    page = folder / "index.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    editor.schedule({0: 0})
    editor.configure('[site]\nname = "Fen"')
    assert "edited" not in publish("--practice", 1).err
    assert copies(editor) == {}


def test_an_edit_to_a_site_of_the_first_release_is_noticed(editor, folder, publish, monkeypatch):
    released = json.loads((RECORDS / "site-manifest.json").read_text())["files"]
    marks = edits.first_release_marks()
    assert sorted(marks) == sorted(name for name in released if not name.startswith("data/"))
    marks["notices.txt"] = [edits.mark_of(digest_of(b"as released"))]
    monkeypatch.setattr(site_folder, "first_release_marks", lambda: marks)
    folder.mkdir()
    (folder / "notices.txt").write_text("as released")
    (folder / "index.html").write_text("our masthead")
    (folder / MANIFEST).write_text(json.dumps({"format": 1, "files": released}))
    assert publish().code == 0
    assert copies(editor) == {"index.html": b"our masthead"}
