"""The real server process."""

import re
import subprocess
from random import Random
from threading import Timer

import httpx
import pytest

from tests.browser.server import Server
from tests.web.seat import END_TURN


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path).start()
    yield server
    server.kill()


def refusal(command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_second_server_on_the_folder_is_turned_away(server):
    assert "another Tableside is using this folder" in refusal(server.command())


def test_a_port_in_use_is_named(server, tmp_path):
    port = server.url.rpartition(":")[2]
    assert f"cannot listen on port {port}" in refusal(Server(tmp_path / "other").command(port))


def test_every_acknowledged_action_survives_kills_at_random_moments(server):
    chance = Random(1)
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        seat = client.post("/demo/skirmish", data={"title": "The ford"}).headers["location"]
        acknowledged = 0

        def end_turn():
            # After a kill this is the tap whose fate is unknown, sent again.
            tap = END_TURN | {"stamp": f"side:#{acknowledged}", "tap": acknowledged}
            page = client.post(f"{seat}/act", data=tap).raise_for_status().text
            assert re.search(r"<h1>Turn (\d+)", page)[1] == str(acknowledged + 2)
            return acknowledged + 1

        for _ in range(3):
            acknowledged = end_turn()
            killer = Timer(chance.uniform(0.02, 0.2), server.kill)
            killer.start()
            with pytest.raises(httpx.TransportError):
                while True:
                    acknowledged = end_turn()
            killer.join()
            server.start()
        end_turn()
