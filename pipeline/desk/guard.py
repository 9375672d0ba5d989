"""Keeping other web sites away from the desk, which shows answers and changes files."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refusal(method: str, headers: Headers) -> str:
    """Why a request may not be answered, or nothing if it may."""
    host = headers.get("host", "")
    # Reads too: a site can point its own name at 127.0.0.1.
    if not _OWN_HOST.fullmatch(host):
        return "The desk answers only to 127.0.0.1 and localhost."
    if method in ("GET", "HEAD"):
        return ""
    own = f"http://{host}"
    site = headers.get("sec-fetch-site", "same-origin")
    if headers.get("origin", own) != own or site != "same-origin":
        return "The desk takes changes only from its own page."
    # No form can send JSON, and another site's script must ask first.
    if headers.get("content-type", "").split(";")[0].strip() != "application/json":
        return "The desk takes changes only as JSON."
    return ""


class OwnPageOnly:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        why = refusal(scope.get("method", ""), Headers(scope=scope))
        responder = JSONResponse({"error": why}, 403) if why else self.app
        await responder(scope, receive, send_with_headers)
