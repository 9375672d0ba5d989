"""Looking into a published folder."""

import json
import re

from puzzlemill.pipeline.player.routes import board_address


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def rows_mentioned(editor, folder):
    """The rows of the bank that any file gives away, by text, by id or by name."""
    everything = b"\n".join(name.encode() + text for name, text in files_in(folder).items())
    signs = [(r["board"], r["id"], board_address("grid", r["board"]).path) for r in editor.rows]
    return [row for row, each in enumerate(signs) if any(s.encode() in everything for s in each)]


def assert_whole(folder):
    """Every file that the page or a listing names is there."""

    def read(name):
        return json.loads((folder / name).read_bytes())

    for name in re.findall(r'(?:href|src)="([^#].*?)"', (folder / "index.html").read_text()):
        assert (folder / name).is_file(), name
    index = read("data/site.json")
    boards = [(e["game"], e["board"]) for d in index["days"] for e in read(f"data/days/{d}.json")]
    for shelf in index["shelves"]:
        pages = (read(f"data/shelves/{shelf['name']}/{n}.json") for n in range(shelf["pages"]))
        boards += [(shelf["game"], board) for page in pages for board in page]
    for game, board in boards:
        assert read(board_address(game, board).path)["board"] == board
