"""Playtests in the background, for a server: the battles are played in other processes."""

import logging
from math import inf
from threading import Lock, Thread
from time import monotonic

from tableside.errors import BadInput
from tableside.playtest import executors
from tableside.playtest.findings import Findings
from tableside.playtest.report import Report
from tableside.playtest.running import Run
from tableside.store.club_store import ClubStore
from tableside.store.database import NotSaved

SAVE_EVERY = 10  # seconds, which is the most that a crash can cost

_log = logging.getLogger(__name__)


class Job:
    """A playtest running in a thread. Its report is saved at the start, and again as it grows."""

    def __init__(self, run: Run, store: ClubStore, tap: str | None) -> None:
        self.run = run
        self.report = Report.of(Findings(run), {})  # so far
        self.expected = run.expected
        self.id = store.add(
            self.report.game, "report", self.report.title, self._document(), tap=tap
        )
        self.unsaved = False  # the disk refused the latest report
        self.thread = Thread(target=self._work, daemon=True)
        self._store: ClubStore | None = store
        self._saved_at = -inf
        self._saving = Lock()

    @property
    def running(self) -> bool:
        """Whether it is still playing battles or drawing up its report."""
        return self.thread.is_alive()

    def close(self) -> None:
        """Stop, save what has finished, and never touch the store again."""
        self.run.stop.set()
        if self.running or self.unsaved:
            self._save(last=True)

    def _work(self) -> None:
        try:
            # One core is left for the games that are being played.
            with executors.processes(max(executors.cores() - 1, 1)) as pool:
                self.run.play(pool, self._publish)
                self._save()
                self.report = Report.of(Findings(self.run), self.run.replays(pool))
        except BadInput as error:
            self.report = self.report.model_copy(update={"failed": True, "problem": error.problem})
        except Exception:
            self.report = self.report.model_copy(update={"failed": True})
            _log.exception("A playtest failed")
        self._save()

    def _publish(self) -> None:
        self.report, self.expected = Report.of(Findings(self.run), {}), self.run.expected
        if monotonic() - self._saved_at >= SAVE_EVERY:
            self._save()

    def _document(self) -> object:
        return self.report.model_dump(mode="json")

    def _save(self, last: bool = False) -> None:
        with self._saving:
            if self._store:
                try:
                    self._store.update("report", self.id, lambda _: self._document())
                    self.unsaved = False
                except NotSaved:
                    self.unsaved = True
            self._saved_at = monotonic()
            if last:
                self._store = None


class Jobs:
    """The playtests that are held in memory: the latest, and any that the disk refused."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._lock = Lock()

    def start(self, run: Run, store: ClubStore, tap: str | None) -> int:
        """Start a run, once for each tap id, unless another is going. Returns its report's id."""
        with self._lock:
            if (started := store.saved_by(tap)) is not None:
                return started
            if busy := next((job for job in self._jobs if job.running), None):
                raise BadInput(f'"{busy.report.title}" is still running. Wait, or cancel it.')
            job = Job(run, store, tap)
            job.thread.start()
            self._jobs = [job, *(each for each in self._jobs if each.unsaved)]
        return job.id

    def listed(self) -> list[Job]:
        """The newest first."""
        return self._jobs

    def stop(self) -> None:
        """Stop them all and save what has finished, as the server stops."""
        for job in self._jobs:
            job.close()
