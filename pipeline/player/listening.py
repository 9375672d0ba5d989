"""Running a web application on a port, with clear errors for a port that cannot be had."""

import errno
import gc
import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from puzzlemill.wordlists.errors import InputError

_MAX_FRAME_BYTES = 65_536


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 takes any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        if code == errno.EACCES:
            raise InputError(f"You may not use port {port}. Choose one above 1023.") from None
        raise InputError(f"{host!r} is not an address of this machine.") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def quiet_server(app: ASGIApp, *, live: bool = False) -> uvicorn.Server:
    """A `live` one has WebSockets, and closes any whose other end is silent for 15 seconds."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        timeout_graceful_shutdown=2,
        lifespan="on" if live else "off",
        ws="auto" if live else "none",
        ws_max_size=_MAX_FRAME_BYTES,
        ws_ping_interval=5,
        ws_ping_timeout=10,
        ws_per_message_deflate=False,
    )
    return uvicorn.Server(config)


def run_until_stopped(app: ASGIApp, listener: socket.socket, *, live: bool = False) -> None:
    gc.freeze()  # so that no request waits while imports and word lists are searched for cycles
    with listener, suppress(KeyboardInterrupt):
        quiet_server(app, live=live).run([listener])
