"""The desk's routes. `serve` has none of them."""

import json
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.desk import views
from puzzlemill.pipeline.desk.actions import ACTIONS, Form
from puzzlemill.pipeline.desk.guard import OwnPageOnly
from puzzlemill.pipeline.editorial.decisions import Decisions, files_stamp
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.editorial.scheduling.actions import LockedError
from puzzlemill.pipeline.editorial.scheduling.scheduler import Scheduler
from puzzlemill.pipeline.player.practice import play_data
from puzzlemill.pipeline.player.server import playtest_app
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

STATIC = Path(str(files("puzzlemill.pipeline.desk") / "static"))

_VIEWS: dict[str, Callable[[Form], Json]] = {
    "month": lambda form: views.month_view(form.decisions, *form.days()),
    "flags": lambda form: views.flags_view(form.decisions, form.decisions.entries(*form.days())),
    "board": lambda form: views.board_view(form.decisions, form.entry()),
    "bans": lambda form: views.bans_view(form.decisions),
}


class Desk:
    """Holds no decision of its own: the files are read again whenever one has changed."""

    def __init__(self, workspace: Workspace, jobs: int | None) -> None:
        self.workspace, self.jobs = workspace, jobs
        self._read = files_stamp(workspace), Decisions(workspace)
        self._progress = 0, 0

    def decisions(self) -> Decisions:
        if (stamp := files_stamp(self.workspace)) != self._read[0]:
            self._read = stamp, Decisions(self.workspace)
        return self._read[1]

    def view(self, request: Request) -> Response:
        if not (view := _VIEWS.get(request.path_params["name"])):
            return _error("The desk has no such view.", 404)
        return JSONResponse(view(Form(request.query_params, self.decisions())))

    def progress(self, _request: Request) -> Response:
        """How far the latest search for boards has come."""
        return JSONResponse(dict(zip(("done", "total"), self._progress, strict=True)))

    def picture(self, request: Request) -> Response:
        from puzzlemill.pipeline.drawing.svg import board_svg

        form = Form(request.query_params, self.decisions())
        entry = form.entry()
        svg = board_svg(entry.game, form.decisions.solve(entry), answer=bool(form.text("answer")))
        return Response(svg, media_type="image/svg+xml")

    async def act(self, request: Request) -> Response:
        if not (action := ACTIONS.get(request.path_params["name"])):
            return _error("The desk has no such action.", 404)
        try:
            fields = json.loads(await request.body())
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            return _error("The request is not a JSON object.", 400)
        self._progress = 0, 0
        scheduler = Scheduler(self.workspace, self.jobs, self._advance)
        answer = await run_in_threadpool(lambda: action(Form(fields, self.decisions()), scheduler))
        return JSONResponse(answer)

    def playable(self, game_name: str, typed: str) -> Json:
        decisions, board = self.decisions(), game_named(game_name).parse(typed)
        entries = (
            e for e in decisions.calendar.values() if (e.game, e.board) == (game_name, board)
        )
        entry = next(entries, None)
        ruleset = decisions.ruleset_of(entry) if entry else decisions.ruleset(game_name)
        verdict = recheck(board, ruleset)
        if not verdict.row:
            raise InputError(verdict.fault)
        return play_data(verdict.row, ruleset)

    def _advance(self, done: int, total: int) -> None:
        self._progress = done, total


def desk_app(workspace: Workspace, jobs: int | None = None) -> Starlette:
    desk = Desk(workspace, jobs)
    return Starlette(
        routes=[
            Route("/", lambda _request: FileResponse(STATIC / "index.html")),
            Route("/desk/progress", desk.progress),
            Route("/desk/picture", desk.picture),
            Route("/desk/views/{name}", desk.view),
            Route("/desk/actions/{name}", desk.act, methods=["POST"]),
            # These two mirror the source folders, so a script's imports also resolve on disk.
            Mount("/desk/static", StaticFiles(directory=STATIC)),
            Mount("/player/static", playtest_app(desk.playable)),
        ],
        middleware=[Middleware(OwnPageOnly)],
        exception_handlers={
            LockedError: lambda _, error: _error(str(error), 423),
            InputError: lambda _, error: _error(str(error), 400),
            ShortfallError: lambda _, error: _error(str(error), 409),
            OSError: lambda _, error: _error(f"The editor's files cannot be used: {error}", 500),
        },
    )


def _error(message: str, status: int) -> Response:
    return JSONResponse({"error": message}, status)
