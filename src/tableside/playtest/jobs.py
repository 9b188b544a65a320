"""Playtests in the background, which go on between requests."""

import logging
from contextlib import AbstractContextManager
from math import inf
from threading import Event, Lock, Thread
from time import monotonic
from typing import Protocol

from tableside.errors import BadInput
from tableside.playtest import executors
from tableside.playtest.executors import Steps, Workers
from tableside.playtest.findings import Findings
from tableside.playtest.report import Report
from tableside.playtest.running import Run
from tableside.store.club_store import ClubStore
from tableside.store.database import NotSaved

SAVE_EVERY = 10  # seconds, which is the most that a crash can cost

_log = logging.getLogger(__name__)


class Background(Protocol):
    """Where a playtest goes on between requests."""

    def workers(self) -> AbstractContextManager[Workers]:
        """The workers that play its battles, for the length of the block."""

    def start(self, steps: Steps) -> None:
        """Begin the work, and return at once."""


class ThreadAndProcesses(Background):
    """A server's `Background`."""

    def workers(self) -> AbstractContextManager[Workers]:
        # One core is left for the games that are being played.
        return executors.processes(max(executors.cores() - 1, 1))

    def start(self, steps: Steps) -> None:
        Thread(target=executors.wait_through, args=(steps,), daemon=True).start()


class Job:
    """A playtest in the background. Its report is saved at the start, and again as it grows."""

    def __init__(self, run: Run, store: ClubStore, tap: str | None) -> None:
        self.run = run
        self.report = Report.of(Findings(run), {})  # so far
        self.expected = run.expected
        self.id = store.add(
            self.report.game, "report", self.report.title, self._document(), tap=tap
        )
        self.unsaved = False  # the disk refused the latest report
        self.ended = Event()
        self._store: ClubStore | None = store
        self._saved_at = -inf
        self._saving = Lock()

    @property
    def running(self) -> bool:
        """Whether it is still playing battles or drawing up its report."""
        return not self.ended.is_set()

    def close(self) -> None:
        """Stop, save what has finished, and never touch the store again."""
        self.run.stop.set()
        if self.running or self.unsaved:
            self._save(last=True)

    def steps(self, background: Background) -> Steps:
        """Play the battles, draw up the report and save it."""
        try:
            yield from self._play(background)
            self._save()
        finally:
            self.ended.set()

    def _play(self, background: Background) -> Steps:
        try:
            with background.workers() as pool:
                yield from self.run.steps(pool, self._publish)
                self._save()
                if self._store is None:  # the server is stopping, and replays could not be saved
                    return
                recording = self.run.start_replays(pool)
                for future in recording.values():
                    while not future.done():
                        yield future
                replays = {title: future.result() for title, future in recording.items()}
                self.report = Report.of(Findings(self.run), replays)
        except BadInput as error:
            self.report = self.report.model_copy(update={"failed": True, "problem": error.problem})
        except Exception:
            self.report = self.report.model_copy(update={"failed": True})
            _log.exception("A playtest failed")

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

    def __init__(self, background: Background | None = None) -> None:
        self._background = background or ThreadAndProcesses()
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
            self._background.start(job.steps(self._background))
            self._jobs = [job, *(each for each in self._jobs if each.unsaved)]
        return job.id

    def listed(self) -> list[Job]:
        """The newest first."""
        return self._jobs

    def stop(self) -> None:
        """Stop them all and save what has finished, as the server stops."""
        for job in self._jobs:
            job.close()
