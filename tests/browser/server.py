"""The real `tableside serve`, in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import psutil

from tests.match import skirmish
from tests.waiting import PATIENCE, killed_if_slow

ROOT = Path(__file__).parents[2]


class Server:
    def __init__(self, folder):
        self.data = folder / "data"
        self.url = None
        self._path = [skirmish.install(folder / "packages"), ROOT / "src", ROOT]
        self._process = None

    def command(self, port=0):
        serve = ["-m", "tableside", "serve", "--port", str(port), "--data", str(self.data)]
        return [sys.executable, *serve]

    def start(self):
        """Start it; after a kill, at the same address."""
        self._process = subprocess.Popen(
            self.command(self.url.rpartition(":")[2] if self.url else 0),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, self._path))},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        with killed_if_slow(self._process):
            address = re.search(r"http://\S+", self._process.stdout.readline())
        assert address, "the server did not start"
        self.url = address[0]
        httpx.get(
            f"{self.url}/static/icon.svg", timeout=PATIENCE, trust_env=False
        ).raise_for_status()
        return self

    @property
    def process(self):
        return psutil.Process(self._process.pid)

    def processor_time(self):
        return sum(self.process.cpu_times()[:2])

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait(PATIENCE)
            self._process.stdout.close()
