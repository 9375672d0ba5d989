"""The web application: the static files, with the site's data beside them. It only ever reads."""

import mimetypes
from collections.abc import Callable

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.player import pages, routes
from puzzlemill.pipeline.player.branding.brand import UNBRANDED, Brand
from puzzlemill.pipeline.player.catalogue import EMPTY_INDEX
from puzzlemill.pipeline.player.contents import digest_of, json_file
from puzzlemill.pipeline.player.current import CurrentCatalogue
from puzzlemill.pipeline.player.routes import Address
from puzzlemill.wordlists.errors import InputError

# Browsers must ask again each time, since a board may be replaced.
_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
# A release's folder is named after its contents, so its files never change.
_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}


def player_app(catalogue: CurrentCatalogue) -> Starlette:
    """What `serve` runs."""
    return site_app(
        lambda address: routes.content_at(address, catalogue.current()), catalogue.brand
    )


def playtest_app(load: Callable[[str, str], Json]) -> Starlette:
    """The games alone, to mount inside another application, where `#/GAME/BOARD` plays whatever
    `load(game, board)` gives. It raises `InputError` for a board that cannot be played."""

    def content_at(address: Address) -> bytes | None:
        if match := routes.BOARD.fullmatch(address.path):
            try:
                return json_file(load(match[1], address.board))
            except InputError:
                return None
        return json_file(EMPTY_INDEX) if address.path == routes.INDEX else None

    return site_app(content_at, lambda: UNBRANDED)


def site_app(
    content_at: Callable[[Address], bytes | None], brand: Callable[[], Brand]
) -> Starlette:
    """The pages, with whatever `content_at` gives under `data/`."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text
    mimetypes.add_type("font/woff2", ".woff2")
    mimetypes.add_type("application/manifest+json", ".webmanifest")

    def not_found(_request: Request, _error: Exception | None = None) -> Response:
        return HTMLResponse(pages.not_found_page(brand()), 404, _HEADERS)

    def answer(request: Request) -> Response:
        path = request.path_params["path"] or pages.FRONT_PAGE
        if path.startswith("data/"):
            content = content_at(Address(path, request.query_params.get("board", "")))
        else:
            content = pages.content_at(path, brand())
        if content is None:
            return not_found(request)
        headers = {**_HEADERS, "ETag": f'"{digest_of(content)}"'}
        if path.startswith(pages.RELEASES):
            headers |= _FOR_EVER
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=mimetypes.guess_type(path)[0], headers=headers)

    return Starlette(
        routes=[Route("/{path:path}", answer)],
        middleware=[Middleware(GZipMiddleware)],
        exception_handlers={404: not_found, InputError: _damaged},
    )


def _damaged(_request: Request, _error: Exception) -> Response:
    """The error names a path on the server, which is no business of a player's."""
    return PlainTextResponse("A bank is damaged. `puzzlemill verify` says which.", 500, _HEADERS)
