"""The desk's routes. `serve` has none of them."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.desk import views
from puzzlemill.pipeline.desk.actions import ACTIONS
from puzzlemill.pipeline.desk.draft import setup_of
from puzzlemill.pipeline.desk.form import Form
from puzzlemill.pipeline.desk.guard import OwnPageOnly
from puzzlemill.pipeline.desk.jobs import RUNNING, Job, Jobs
from puzzlemill.pipeline.desk.refusals import STATUSES, NotFoundError, fields_of, refusal
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.paths import files_stamp
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.editorial.scheduling.scheduler import Scheduler
from puzzlemill.pipeline.player import pages
from puzzlemill.pipeline.player.branding.brand import UNBRANDED
from puzzlemill.pipeline.player.rechecks import play_data
from puzzlemill.pipeline.player.server import playtest_app
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.alphabet import ANY_LETTERS
from puzzlemill.wordlists.errors import InputError

STATIC = Path(str(files("puzzlemill.pipeline.desk") / "static"))

_PATIENCE_SECONDS = 0.3
"""How long a request waits for a job to end, before it answers with the job's progress."""

_VIEWS: dict[str, Callable[[Form], object]] = {
    "embed": lambda form: views.embed_view(form.decisions.settings),
    "month": lambda form: views.month_view(form.decisions, *form.days()),
    "flags": lambda form: views.flags_view(form.decisions, form.decisions.entries(*form.days())),
    "board": lambda form: views.board_view(form.decisions, form.entry()),
    "bans": lambda form: views.bans_view(form.decisions),
    "setup": lambda form: setup_of(form.decisions, form.place(), form.slot()),
    "draft": lambda form: form.draft().feedback(),
}


class Desk:
    """Holds no decision of its own: the files are read again whenever one has changed."""

    def __init__(self, workspace: Workspace, workers: int | None) -> None:
        self.workspace, self.workers, self.jobs = workspace, workers, Jobs()
        self._read = files_stamp(workspace), Decisions(workspace)

    def decisions(self) -> Decisions:
        if (stamp := files_stamp(self.workspace)) != self._read[0]:
            self._read = stamp, Decisions(self.workspace)
        return self._read[1]

    def view(self, request: Request) -> Response:
        if not (view := _VIEWS.get(request.path_params["name"])):
            raise NotFoundError("The desk has no such view.")
        return _json(view(Form(request.query_params, self.decisions())))

    def progress(self, _request: Request) -> Response:
        """How far the latest search for boards has come."""
        searches = (job for job in reversed(self.jobs.all()) if job.total and not job.stage)
        latest = next(searches, None)
        done, total = (latest.done, latest.total) if latest else (0, 0)
        return _json({"done": done, "total": total})

    def picture(self, request: Request) -> Response:
        from puzzlemill.pipeline.drawing.svg import board_svg

        form = Form(request.query_params, self.decisions())
        entry = form.entry()
        svg = board_svg(entry.game, form.decisions.solve(entry), answer=bool(form.text("answer")))
        return Response(svg, media_type="image/svg+xml")

    async def act(self, request: Request) -> Response:
        """Answer once the action is over, however long it takes."""
        job = await self._started(request, None)
        job.is_dismissed = True
        if job.error:
            return _refused(request, job.error)
        return _json(job.answer or {"message": "Cancelled."})

    async def start_job(self, request: Request) -> Response:
        return _json(views.job_view(await self._started(request, _PATIENCE_SECONDS)))

    def list_jobs(self, request: Request) -> Response:
        """`running` names the jobs that the page is waiting for."""
        ids = request.query_params.get("running", "").split(",")
        if awaited := [job for job in self.jobs.all() if job.id in ids]:
            self.jobs.wait(awaited, _PATIENCE_SECONDS)
        shown = (job for job in self.jobs.all() if job.id in ids or job.is_current)
        return _json({"jobs": [views.job_view(job) for job in shown]})

    def cancel_job(self, request: Request) -> Response:
        if not (job := self.jobs.find(request.path_params["id"])):
            raise NotFoundError("The desk has no such job.")
        self.jobs.cancel(job)
        return _json(views.job_view(job))

    def dismiss_job(self, request: Request) -> Response:
        job = self.jobs.find(request.path_params["id"])
        if job and job.state != RUNNING:
            job.is_dismissed = True
        return _json({})

    def playable(self, game_name: str, typed: str) -> Json:
        decisions, board = self.decisions(), game_named(game_name).parse(typed, ANY_LETTERS)
        entries = (
            e for e in decisions.calendar.values() if (e.game, e.board) == (game_name, board)
        )
        entry = next(entries, None)
        ruleset = decisions.ruleset_of(entry) if entry else decisions.ruleset(game_name)
        verdict = recheck(board, ruleset)
        if not verdict.row:
            raise InputError(verdict.fault)
        return play_data(verdict.row, ruleset)

    async def _started(self, request: Request, seconds_to_wait: float | None) -> Job:
        if not (action := ACTIONS.get(name := request.path_params["name"])):
            raise NotFoundError("The desk has no such action.")
        fields = await fields_of(request)

        def work(job: Job) -> Json:
            scheduler = Scheduler(self.workspace, self.workers, job.advance)
            return action(Form(fields, self.decisions()), scheduler)

        job = self.jobs.start(name, fields, work)
        await run_in_threadpool(self.jobs.wait, [job], seconds_to_wait)
        return job


def desk_app(workspace: Workspace, jobs: int | None = None) -> Starlette:
    desk = Desk(workspace, jobs)
    app = Starlette(
        routes=[
            Route("/", lambda _request: FileResponse(STATIC / "index.html")),
            Route("/desk/progress", desk.progress),
            Route("/desk/picture", desk.picture),
            Route("/desk/views/{name}", desk.view),
            Route("/desk/actions/{name}", desk.act, methods=["POST"]),
            Route("/desk/jobs", desk.list_jobs),
            Route("/desk/jobs/{name}", desk.start_job, methods=["POST"]),
            Route("/desk/jobs/{id}/cancel", desk.cancel_job, methods=["POST"]),
            Route("/desk/jobs/{id}/dismiss", desk.dismiss_job, methods=["POST"]),
            Route("/player/static/", _playtest_page),
            # These two mirror the source folders, so a script's imports also resolve on disk.
            Mount("/desk/static", StaticFiles(directory=STATIC)),
            Mount("/player/static", playtest_app(desk.playable)),
        ],
        middleware=[Middleware(OwnPageOnly)],
        exception_handlers=dict.fromkeys(STATUSES, _refused),
    )
    app.state.jobs = desk.jobs
    return app


def _playtest_page(_request: Request) -> Response:
    """The player's own page, with a script that leads back to the desk."""
    page = pages.site_files(UNBRANDED)[pages.FRONT_PAGE].decode()
    script = '<script type="module" src="/desk/static/playtest.js"></script>'
    return HTMLResponse(page.replace("<script", f"{script}<script", 1))


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def _refused(_request: Request, error: Exception) -> Response:
    status, message = refusal(error)
    return _json({"error": message}, status)
