"""The web application: the static files, with the site's data beside them. It only ever reads."""

import hashlib
import mimetypes
import os
from collections.abc import Callable
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.player import routes
from puzzlemill.pipeline.player.catalogue import Index
from puzzlemill.pipeline.player.current import CurrentCatalogue
from puzzlemill.pipeline.player.routes import Address
from puzzlemill.wordlists.errors import InputError

# Browsers must ask again each time: a board may be replaced, and the scripts upgraded.
_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


def player_app(catalogue: CurrentCatalogue) -> Starlette:
    """What `serve` runs."""
    return _app(lambda address: routes.content_at(address, catalogue.current()))


def playtest_app(load: Callable[[str, str], Json]) -> Starlette:
    """The games alone, to mount inside another application, where `#/GAME/BOARD` plays whatever
    `load(game, board)` gives. It raises `InputError` for a board that cannot be played."""

    def content_at(address: Address) -> bytes | None:
        if match := routes.BOARD.fullmatch(address.path):
            try:
                return routes.as_json(load(match[1], address.board))
            except InputError:
                return None
        if address.path in routes.FIXED:
            return routes.FIXED[address.path]()
        return routes.as_json(Index()) if address.path == routes.INDEX else None

    return _app(content_at)


def _app(content_at: Callable[[Address], bytes | None]) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text

    def answer(request: Request, path: str, media_type: str) -> Response:
        content = content_at(Address(path, request.query_params.get("board", "")))
        if content is None:
            return _not_found(request)
        headers = {**_HEADERS, "ETag": f'"{hashlib.sha256(content).hexdigest()[:32]}"'}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=media_type, headers=headers)

    def data(request: Request) -> Response:
        return answer(request, f"data/{request.path_params['rest']}", "application/json")

    def notices(request: Request) -> Response:
        return answer(request, routes.NOTICES, "text/plain")

    def games(request: Request) -> Response:
        return answer(request, routes.GAMES, "text/javascript")

    return Starlette(
        routes=[
            Route("/data/{rest:path}", data),
            Route(f"/{routes.NOTICES}", notices),
            Route(f"/{routes.GAMES}", games),
            Mount("/", _StaticFiles(directory=routes.STATIC, html=True)),
        ],
        middleware=[Middleware(GZipMiddleware)],
        exception_handlers={404: _not_found, InputError: _damaged},
    )


class _StaticFiles(StaticFiles):
    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        shared = routes.shared_files().get(PurePath(path).as_posix())
        return (str(shared), shared.stat()) if shared else super().lookup_path(path)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def _not_found(_request: Request, _error: Exception | None = None) -> Response:
    return HTMLResponse(routes.STATIC.with_name("not-found.html").read_bytes(), 404, _HEADERS)


def _damaged(_request: Request, _error: Exception) -> Response:
    """The error names a path on the server, which is no business of a player's."""
    return PlainTextResponse("A bank is damaged. `puzzlemill verify` says which.", 500, _HEADERS)
