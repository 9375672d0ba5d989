"""The errors that the desk answers with, and reading a request's body within its limit."""

import json

from starlette.requests import Request

from puzzlemill.pipeline.editorial.bans.preview import StalePreviewError
from puzzlemill.pipeline.editorial.scheduling.actions import LockedError
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.errors import InputError

MAX_REQUEST_BYTES = 2**20


class NotFoundError(InputError):
    """The address names no view, action or job."""


STATUSES: dict[type[Exception], int] = {
    NotFoundError: 404,
    LockedError: 423,
    InputError: 400,
    StalePreviewError: 412,
    ShortfallError: 409,
    OSError: 500,
}
"""The errors whose message the editor is shown, each subclass before its base."""


def refusal(error: Exception) -> tuple[int, str]:
    """An error's status, and what to tell the editor."""
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            text = f"The editor's files cannot be used: {error}" if kind is OSError else str(error)
            return status, text.encode(errors="replace").decode()  # a file's name may not be text
    return 500, "The desk failed. Its terminal says why."


async def fields_of(request: Request) -> dict[str, object]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise InputError(f"The request is over the limit of {MAX_REQUEST_BYTES:,} bytes.")
    try:
        fields = json.loads(body)
        json.dumps(fields, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise InputError("The text holds half of a character. Type it again.") from None
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("The request is not a JSON object.")
    return fields
