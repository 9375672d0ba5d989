"""A web host that behaves like an S3 bucket behind a cache."""

import hashlib
import mimetypes

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from tests.browser import SUB_PATH

_DENIED = "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"


class Bucket:
    """It has no folders, so no index pages, and it answers 403 for whatever it lacks.

    Browsers may keep anything but the page for a year. The cache hands out `stale` copies,
    by path, whatever a browser asks of it.
    """

    def __init__(self, folder):
        self.folder, self.stale, self.refused = folder, {}, []
        self.app = Starlette(routes=[Route(f"{SUB_PATH}/{{key:path}}", self._get)])

    def _get(self, request):
        key = request.path_params["key"]
        path = self.folder / key
        if key not in self.stale and not path.is_file():
            self.refused.append(key)
            return Response(_DENIED, 403, media_type="application/xml")
        content = self.stale.get(key) or path.read_bytes()
        headers = {
            "ETag": f'"{hashlib.sha256(content).hexdigest()}"',
            "Cache-Control": "no-cache" if key == "index.html" else "max-age=31536000",
        }
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, headers=headers, media_type=mimetypes.guess_type(key)[0])
