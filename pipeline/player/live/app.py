"""The player's application with live play: a socket at `/live`, and more fields in the index."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.routing import Mount, WebSocketRoute

from puzzlemill.engine.records import as_json
from puzzlemill.pipeline.player import routes
from puzzlemill.pipeline.player.contents import json_file
from puzzlemill.pipeline.player.current import CurrentCatalogue
from puzzlemill.pipeline.player.live.boards import Boards
from puzzlemill.pipeline.player.live.connections import Connections
from puzzlemill.pipeline.player.live.rooms import Rooms
from puzzlemill.pipeline.player.live.store import Store
from puzzlemill.pipeline.player.server import site_app
from puzzlemill.pipeline.runtime.workspace import Workspace

_COLLECTION_SECONDS = 10


def live_app(
    workspace: Workspace,
    catalogue: CurrentCatalogue,
    warn: Callable[[str], None],
    monotonic: Callable[[], float] = time.monotonic,
) -> Starlette:
    """What `serve --live` runs. It takes up the games that the last server left."""
    store, boards = Store(workspace.live_games, warn), Boards(catalogue)
    if not boards.warm_up():
        warn("No bank has a fair board for a live game. `puzzlemill build` makes some.")
    rooms = Rooms(store, boards, monotonic)

    def content_at(address: routes.Address) -> bytes | None:
        if address.path == routes.INDEX:
            return json_file(as_json(catalogue.current().index()) | as_json(boards.offer()))
        content = routes.content_at(address, catalogue.current())
        if content is None and routes.BOARD.fullmatch(address.path):
            return boards.file_in_use(address.board)
        return content

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(each) for each in (rooms.keep_time(), _collect_garbage())]
        yield
        for task in tasks:
            task.cancel()
        rooms.close()

    socket = WebSocketRoute("/live", Connections(rooms, monotonic, warn).serve)
    site = Mount("/", site_app(content_at, catalogue.brand))
    return Starlette(routes=[socket, site], lifespan=lifespan)


async def _collect_garbage() -> None:
    """Free closed sockets. Each is a reference cycle, which Python would seldom collect."""
    while True:
        await asyncio.sleep(_COLLECTION_SECONDS)
        gc.collect()
