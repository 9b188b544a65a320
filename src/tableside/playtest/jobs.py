"""Playtests in the background, for a server: the battles are played in other processes."""

import logging
from secrets import token_urlsafe
from threading import Lock, Thread

from tableside.errors import BadInput
from tableside.playtest import crews
from tableside.playtest.battles import Film
from tableside.playtest.findings import Findings
from tableside.playtest.running import Run

MOST_KEPT = 12


class Job:
    def __init__(self, run: Run) -> None:
        self.id = token_urlsafe(8)
        self.run = run
        self.game = run.study.scenario.setup.game
        self.findings = Findings(run)  # so far
        self.expected = run.expected
        self.films: dict[str, Film] = {}
        self.failed = False
        self.thread = Thread(target=self._work, daemon=True)

    @property
    def running(self) -> bool:
        return self.thread.is_alive()

    def _work(self) -> None:
        try:
            # One core is left for the games that are being played.
            with crews.processes(max(crews.cores() - 1, 1)) as crew:
                self.run.play(crew, self._publish)
                self.films = self.run.films(crew)
        except Exception:
            self.failed = True
            logging.getLogger(__name__).exception("A playtest failed")

    def _publish(self) -> None:
        self.findings, self.expected = Findings(self.run), self.run.expected


class Jobs:
    """The latest playtests, of which one runs at a time. They last until the server stops."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._lock = Lock()

    def start(self, run: Run) -> Job:
        with self._lock:
            if busy := next((job for job in self._jobs if job.running), None):
                raise BadInput(f'"{busy.run.study.title}" is still running. Wait, or cancel it.')
            job = Job(run)
            job.thread.start()
            self._jobs = [job, *self._jobs][:MOST_KEPT]
        return job

    def listed(self) -> list[Job]:
        return self._jobs

    def stop(self) -> None:
        for job in self._jobs:
            job.run.stop.set()
