"""Each action runs as a job, in a thread of its own, so that none waits for another.

Jobs belong to the server. A page that is reloaded, or a second tab, finds them as they stand.
"""

import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.desk.refusals import STATUSES
from puzzlemill.pipeline.runtime.cancellation import Cancellation, CancelledError, cancellable
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.progress import watched_by

RUNNING, DONE, FAILED, CANCELLED = "running", "done", "failed", "cancelled"
MAX_RUNNING = 32
_SECONDS_TO_RELOAD = 5
_KEPT = 200
"""How many jobs are remembered, besides the current ones."""


@dataclass
class Job:
    id: str
    action: str
    fields: Mapping[str, object]
    cancellation: Cancellation
    state: str = RUNNING
    done: int = 0
    total: int = 0
    stage: str = ""
    """What `done` and `total` count. Empty for a search for boards."""
    answer: Json = field(default_factory=dict)
    error: Exception | None = None
    ended_at: float = 0
    is_cancelled_too_late: bool = False
    is_dismissed: bool = False

    @property
    def saved(self) -> dict[str, int]:
        return {kind: count for kind, count in dict(self.cancellation.saved).items() if count}

    @property
    def has_news(self) -> bool:
        """Whether it ended in a way that the editor must be shown, however much later."""
        is_half_done = self.state == CANCELLED and self.saved
        is_change = "message" in self.answer  # a preview has none
        is_surprising = is_change and (self.answer.get("warnings") or self.is_cancelled_too_late)
        return bool(self.error or is_half_done or is_surprising) and not self.is_dismissed

    @property
    def is_current(self) -> bool:
        """Whether a page that has just been loaded needs to know of it."""
        is_recent = time.monotonic() - self.ended_at < _SECONDS_TO_RELOAD and not self.is_dismissed
        return self.state == RUNNING or self.has_news or is_recent

    def advance(self, done: int, total: int, stage: str = "") -> None:
        self.done, self.total, self.stage = done, total, stage


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._threads = 0
        self._ended = threading.Condition()
        self._signals = tempfile.TemporaryDirectory(prefix="puzzlemill-desk-")

    def all(self) -> list[Job]:
        """Oldest first."""
        with self._ended:
            return list(self._jobs.values())

    def find(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def start(self, action: str, fields: Mapping[str, object], work: Callable[[Job], Json]) -> Job:
        """A request that is already being carried out gets the same job."""
        with self._ended:
            running = [job for job in self.all() if job.state == RUNNING]
            for job in running:
                if (job.action, job.fields) == (action, fields):
                    return job
            if len(running) >= MAX_RUNNING:
                raise ShortfallError(f"The desk has {MAX_RUNNING} jobs running. Let one finish.")
            for job in self.all()[:-_KEPT]:
                if not job.is_current:
                    del self._jobs[job.id]
            job_id = token_hex(8)
            job = Job(job_id, action, fields, Cancellation(Path(self._signals.name, job_id)))
            self._jobs[job_id] = job
            self._threads += 1
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def wait(self, jobs: Collection[Job], seconds: float | None = None) -> None:
        """Until one of these jobs has ended."""
        with self._ended:
            self._ended.wait_for(lambda: any(job.state != RUNNING for job in jobs), seconds)

    def cancel(self, job: Job) -> None:
        """When this returns, the job saves nothing more. One that has ended stays as it is."""
        with self._ended:
            if job.state == RUNNING:
                job.cancellation.cancel()
                self._end(job, CANCELLED)
            job.is_cancelled_too_late = job.state == DONE

    def close(self) -> None:
        """Cancel what runs, and let it wind down: workers that are cut off print tracebacks."""
        for job in self.all():
            self.cancel(job)
        self.join()

    def join(self) -> None:
        """Wait for every job's thread, which goes on for a moment after a cancellation."""
        with self._ended:
            self._ended.wait_for(lambda: not self._threads)

    def _run(self, job: Job, work: Callable[[Job], Json]) -> None:
        answer, error = {}, None
        try:
            with cancellable(job.cancellation), watched_by(job.advance):
                answer = work(job)
        except Exception as raised:
            error = raised
            if not isinstance(error, (CancelledError, *STATUSES)):
                traceback.print_exc()
        with self._ended:
            self._threads -= 1
            self._ended.notify_all()
            if job.state == RUNNING:
                job.answer, job.error = answer, error
                self._end(job, FAILED if error else DONE)

    def _end(self, job: Job, state: str) -> None:
        job.ended_at, job.state = time.monotonic(), state
        self._ended.notify_all()
