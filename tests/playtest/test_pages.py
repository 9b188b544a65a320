import time

import pytest
from fastapi.testclient import TestClient

from tableside.store.database import Database
from tableside.web.app import create_app
from tableside.web.site import Site
from tests.playtest import toss


@pytest.fixture
def site(toss_file, tmp_path, monkeypatch):
    monkeypatch.setattr(toss.TossTactics, "scenarios", tmp_path / "packages")
    database = Database(tmp_path / "data")
    yield Site.of(database)
    database.close()


@pytest.fixture
def host(site):
    with TestClient(create_app(site), "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        yield client


def start(host, battles):
    return host.post(
        "/playtests/toss", data={"rule": "edge", "scenario": "toss", "battles": battles}
    )


def test_a_playtest_runs_to_its_report(site, host):
    assert "/playtests/toss" in host.get("/").text
    url = start(host, 200).url
    site.playtests.listed()[0].thread.join()
    assert "Red gains" in host.get(url).text
    assert "Step through a battle" in host.get(f"{url}/report").text
    assert "attachment" in host.get(f"{url}/download").headers["content-disposition"]


def test_one_runs_at_a_time_and_cancelling_keeps_what_is_done(site, host):
    url = start(host, 1_000_000).url
    job = site.playtests.listed()[0]
    assert "still running" in start(host, 10).text
    while job.running and not job.findings.battles:
        time.sleep(0.02)
    assert "So far" in host.get(f"{url}/progress").text
    host.post(f"{url}/cancel")
    job.thread.join()
    assert "Stopped early" in host.get(url).text


def test_only_the_host_may_playtest(host):
    guest = TestClient(host.app, "http://127.0.0.1", client=("a-phone", 1))
    assert start(guest, 10).status_code == 403


def test_a_form_with_no_rule_is_refused(host):
    assert host.post("/playtests/toss", data={"battles": 10}).status_code == 422
