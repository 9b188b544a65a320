"""The real `tableside serve`, in a process of its own."""

import multiprocessing
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import psutil

from tableside.cli import main
from tests.match import skirmish
from tests.waiting import PATIENCE, killed_if_slow

ROOT = Path(__file__).parents[2]


class Server:
    """Serves a data folder inside `folder`, with Skirmish installed beside the real games."""

    def __init__(self, folder):
        self.data = folder / "data"
        self.url = None
        self._path = [skirmish.install(folder / "packages"), ROOT / "src", ROOT]
        self._process = self._output = None

    def command(self, port=0):
        serve = ["-m", "tableside", "serve", "--port", str(port), "--data", str(self.data)]
        return [sys.executable, *serve]

    def start(self):
        """Start it; after a kill, at the same address."""
        self._launch(self.command(self.url.rpartition(":")[2] if self.url else 0))
        with killed_if_slow(self._process):
            address = re.search(r"http://\S+", self._output.readline())
        assert address, "the server did not start"
        self.url = address[0]
        icon = httpx.get(f"{self.url}/static/icon.svg", timeout=PATIENCE, trust_env=False)
        icon.raise_for_status()
        return self

    @property
    def process(self):
        return psutil.Process(self._process.pid)

    def processor_time(self):
        return sum(self.process.cpu_times()[:2])

    def stop(self):
        """Have it shut down in good order. A kill would orphan a playtest's semaphores."""
        if self._process:
            self._process.terminate()
            self._wait()
            self._output.read()  # until its children have ended too
        self.kill()

    def kill(self):
        if self._process:
            self._process.kill()
            self._wait()
            self._output.close()

    def _launch(self, command):
        env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, self._path))}
        self._process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8")
        self._output = self._process.stdout

    def _wait(self):
        self._process.wait(PATIENCE)


class ForkedServer(Server):
    """The same command, forked from a process that has done its imports, which saves seconds."""

    def _launch(self, command):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.browser.preloaded"])
        reader, writer = context.Pipe(duplex=False)
        with reader, writer:
            self._process = context.Process(target=_run, args=(command[2:], self._path, writer))
            self._process.start()
            self._output = os.fdopen(os.dup(reader.fileno()), encoding="utf-8")

    def _wait(self):
        self._process.join(PATIENCE)


def _run(argv, path, output):
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w", encoding="utf-8")
    sys.argv, sys.path[:0] = argv, map(str, path)
    main()
