"""`serve --lan` and a phone, each in a network namespace of its own, joined by a virtual cable.

The namespaces are made here and lead nowhere else, so nothing listens on a real network.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.waiting import PATIENCE, killed_if_slow

pytestmark = pytest.mark.slow

SOURCE = Path(__file__).parents[3] / "src"
LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"

# Makes the requests on its standard input with one cookie jar, and prints what came of each.
BROWSER = """
import json, sys, httpx
with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
    for method, url, form in json.load(sys.stdin):
        try:
            reply = client.request(method, url, data=form)
            came = {"status": reply.status_code, "url": str(reply.url), "text": reply.text}
        except httpx.ConnectError:
            came = {"status": None}
        print(json.dumps(came))
"""


class Computer:
    """A network namespace, which lasts as long as the idle process in it."""

    def __init__(self, stack, *unshare):
        self._stack, self._enter = stack, []
        idle = self.start(*unshare, "sh", "-c", "echo ready; exec cat")
        with killed_if_slow(idle):
            ready = idle.stdout.readline()
        if not ready:
            pytest.skip("Network namespaces are not allowed here.")
        self.pid = str(idle.pid)
        self.joined = ["nsenter", "--target", self.pid, "--user", "--preserve-credentials"]
        self._enter = [*self.joined, "--net"]

    def start(self, *command):
        process = subprocess.Popen(
            [*self._enter, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(SOURCE)},
            encoding="utf-8",
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def run(self, *command, given=None):
        options = {"input": given, "encoding": "utf-8", "timeout": PATIENCE}
        return subprocess.check_output([*self._enter, *command], **options)

    def plug_in(self, device, address):
        self.run("ip", "address", "add", f"{address}/24", "dev", device)
        for each in (device, "lo"):
            self.run("ip", "link", "set", each, "up")

    def serve(self, data, *flags):
        """Start Tableside, and return what it prints."""
        serve = ["-m", "tableside", "serve", "--data", str(data), *flags]
        server, said = self.start(sys.executable, "-u", *serve), ""
        with killed_if_slow(server):
            for line in server.stdout:
                said += line
                if "Ctrl+C" in line:
                    return said
        raise AssertionError(f"It stopped after saying: {said}")

    def browse(self, *requests):
        """The reply to each request: an address to get, or an address and a form to post."""
        sent = [("GET", r, None) if isinstance(r, str) else ("POST", *r) for r in requests]
        replies = self.run(sys.executable, "-c", BROWSER, given=json.dumps(sent))
        return [json.loads(line) for line in replies.splitlines()]


@pytest.fixture
def room():
    """A laptop and a phone."""
    with ExitStack() as stack:
        try:
            laptop = Computer(stack, "unshare", "--user", "--map-root-user", "--net")
            phone = Computer(stack, *laptop.joined, "unshare", "--net")
            cable = ["type", "veth", "peer", "name", "phone", "netns", phone.pid]
            laptop.run("ip", "link", "add", "name", "laptop", *cable)
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"No virtual network can be made here: {error}")
        laptop.plug_in("laptop", LAPTOP)
        phone.plug_in("phone", PHONE)
        yield laptop, phone


def test_a_phone_plays_by_a_seats_code_and_hosts_only_by_the_hosts_link(room, tmp_path):
    laptop, phone = room
    first_page = f"http://{LAPTOP}:8642/"
    hosts_link = re.search(r"http://\S+/host/\S+", laptop.serve(tmp_path, "--lan"))[0]
    assert hosts_link.startswith(first_page)
    demo = {"title": "Club night"}
    [table] = laptop.browse(("http://127.0.0.1:8642/demo/bolt-action", demo))
    [seats] = laptop.browse(f"{table['url']}/seats")
    code = re.search(r'value="([^"]+)" readonly aria-label="Link for US"', seats["text"])[1]
    assert code.startswith(first_page)

    seat, *refused = phone.browse(
        code, first_page, (f"{first_page}demo/bolt-action", demo), f"{first_page}host/old"
    )
    assert [each["status"] for each in refused] == [403, 403, 403]
    assert "Scan a seat" in refused[0]["text"]
    start = dict(re.findall(r'name="(unit|offer|stamp)" value="([^"]*)"', seat["text"]))
    [started] = phone.browse((f"{code}/act", start))
    assert started["status"] == 200
    assert 'data-seen="1"' in laptop.browse(table["url"])[0]["text"]

    _, lobby = phone.browse(hosts_link, first_page)
    assert lobby["status"] == 200
    assert "Club night" in lobby["text"]


def test_without_lan_a_phone_cannot_connect(room, tmp_path):
    laptop, phone = room
    laptop.serve(tmp_path)
    assert laptop.browse("http://127.0.0.1:8642/")[0]["status"] == 200
    assert phone.browse(f"http://{LAPTOP}:8642/") == [{"status": None}]
