"""The real server process."""

import json
import os
import re
import signal
import subprocess
import sys
from itertools import dropwhile, islice
from random import Random
from threading import Timer

import httpx
import psutil
import pytest

from tests.browser.server import Server
from tests.waiting import PATIENCE, as_long_as
from tests.web.seat import END_TURN

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path).start()
    yield server
    server.kill()


def refusal(command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_second_server_on_the_folder_is_turned_away(server):
    assert "another Tableside is using this folder" in refusal(server.command())


def test_a_port_in_use_is_named(server, tmp_path):
    port = server.url.rpartition(":")[2]
    assert f"cannot listen on port {port}" in refusal(Server(tmp_path / "other").command(port))


def test_a_change_is_sent_to_the_seats_that_follow_the_game(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client:
        seat = client.post("/demo/skirmish", data={"title": "The ford"}).headers["location"]
        with client.stream("GET", f"{seat}/events") as events:
            lines = islice(filter(None, events.iter_lines()), 10)  # pings would go on for ever
            assert next(lines) == "data: 0"
            table = client.post(f"{seat}/act", data=END_TURN).text
            sent = dropwhile(lambda line: not line.startswith("id:"), lines)
            assert [*islice(sent, 3)] == ["id: 1", "event: table", f"data: {json.dumps(table)}"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_it_with_phones_connected_and_leaves_one_file(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client:
        seat = client.post("/demo/skirmish", data={"title": "The ford"}).headers["location"]
        with client.stream("GET", f"{seat}/events"):
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE) == 0
    assert [file.name for file in server.data.iterdir()] == ["tableside.sqlite3"]


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs limits on file size")
def test_when_the_disk_fills_taps_are_refused_and_the_game_still_opens(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client:
        seat = client.post("/demo/skirmish", data={"title": "The ford"}).headers["location"]
        tap = {"offer": "read-omens|", "stamp": "side:#0", "tap": "first"}
        server.process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        refused = client.post(f"{seat}/act", data=tap)
        assert (refused.status_code, "disk is full" in refused.text) == (507, True)
        assert client.get(seat).status_code == 200
        assert len(client.get(f"{seat}/export").json()["log"]) == 1
        server.process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        client.post(f"{seat}/act", data=tap).raise_for_status()
        server.kill()
        server.start()
        assert len(client.get(f"{seat}/export").json()["log"]) == 2


def test_every_acknowledged_roll_survives_kills_at_random_moments(server):
    """For a soak, set KILLS=200."""
    chance, shown = Random(1), []
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client:
        seat = client.post("/demo/skirmish", data={"title": "The ford"}).headers["location"]

        def roll():
            # After a kill, this sends again the tap whose fate is unknown.
            tap = {"offer": "read-omens|", "stamp": f"side:#{len(shown)}", "tap": len(shown)}
            page = client.post(f"{seat}/act", data=tap).raise_for_status().text
            shown.append(re.search(r"Omens: .*?\.", page)[0])

        for _ in range(int(os.environ.get("KILLS", 3))):
            roll()  # opens the game, so that the kill falls among the writes
            killer = Timer(chance.uniform(0, 0.2), server.kill)
            killer.start()
            with pytest.raises(httpx.TransportError):
                for _ in as_long_as(killer.is_alive, most=100_000):
                    roll()
                roll()
            killer.join(PATIENCE)
            server.start()
        roll()
        log = client.get(f"{seat}/export").json()["log"]
    assert [each["entry"]["lines"][0]["text"] for each in log[1:]] == shown


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_closing_the_terminal_or_a_shutdown_leaves_one_file_with_every_game(server, name):
    httpx.post(f"{server.url}/demo/skirmish", data={"title": "The ford"}, trust_env=False)
    server.process.send_signal(getattr(signal, name))
    assert server.process.wait(PATIENCE) == 0
    assert [file.name for file in server.data.iterdir()] == ["tableside.sqlite3"]
    assert "Carry on" in httpx.get(server.start().url, trust_env=False).text


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_shutdown_during_a_playtest_leaks_no_semaphore(tmp_path, capfd):
    server = Server(tmp_path).start()
    try:
        form = {"rule": "-", "scenario": "alpha-strike", "battles": "100000"}
        httpx.post(f"{server.url}/playtests/alpha-strike", data=form, trust_env=False)
        # Until it has a worker, and the process that tracks semaphores.
        for _ in as_long_as(lambda: len(server.process.children()) < 2):
            httpx.get(server.url, trust_env=False)
    finally:
        server.stop()
    assert capfd.readouterr().err == ""


def test_the_same_command_twice_keeps_what_was_edited_between(tmp_path):
    class WithRules(Server):
        def command(self, port=0):
            return [*super().command(port), "--rules", "attacker-first"]

    server = WithRules(tmp_path).start()
    try:
        workshop = f"{server.url}/workshop/bolt-action"
        httpx.post(f"{workshop}/change", data={"example": "mmg-pins"}, trust_env=False)
        server.kill()
        server.start()
        file = httpx.get(f"{workshop}/file", trust_env=False).text
        assert re.findall('title = "(.*)"', file) == ["Attacker first", "MMG pins"]
    finally:
        server.kill()
