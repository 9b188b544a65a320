import re
import time
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient

from tableside.playtest.jobs import Jobs
from tableside.store.database import Database
from tableside.web.app import create_app
from tableside.web.server.site import Website
from tests.playtest import toss

CONNECT_TIMEOUT = 240  # seconds; the workers give way to every other process


@pytest.fixture
def site(toss_file, tmp_path, monkeypatch):
    monkeypatch.setattr(toss.TossTactics, "scenarios", tmp_path / "packages")
    database = Database(tmp_path / "data")
    yield Website.of(database)
    database.close()


@pytest.fixture
def host(site):
    with TestClient(create_app(site), "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        yield client


def start(host, battles, **more):
    form = {"rule": "edge", "scenario": "toss", "battles": battles, **more}
    return host.post("/playtests/toss", data=form)


def finished(site, host, battles=20):
    url = start(host, battles).url.path
    site.playtests.listed()[0].ended.wait(CONNECT_TIMEOUT)
    return url


def first_battles(site):
    job, deadline = site.playtests.listed()[0], time.monotonic() + CONNECT_TIMEOUT
    while job.running and not job.report.battles:
        assert time.monotonic() < deadline, "no battle was played"
        job.ended.wait(0.02)
    return job


def restarted(site):
    """The host's browser, on a server that has only what is on the store."""
    fresh = replace(site, playtests=Jobs())
    return TestClient(create_app(fresh), "http://127.0.0.1", client=("127.0.0.1", 1))


def test_a_playtest_runs_to_its_report(site, host):
    assert "/playtests/toss" in host.get("/").text
    url = finished(site, host, 200)
    assert "Red gains" in host.get(url).text
    assert "Step through a battle" in host.get(f"{url}/report").text
    assert "attachment" in host.get(f"{url}/download").headers["content-disposition"]


def test_a_form_sent_twice_leads_to_the_same_playtest(site, host):
    assert 'action="/playtests/toss" data-send="tap"' in host.get("/playtests/toss").text
    first = start(host, 1_000_000, tap="once")
    for browser in (host, restarted(site)):
        again = start(browser, 1_000_000, tap="once")
        assert (again.status_code, again.url) == (200, first.url)
    assert "still running" in start(host, 10, tap="another").text
    assert len(site.store.listed("toss", "report")) == 1
    host.post(f"{first.url}/cancel")
    site.playtests.listed()[0].ended.wait(CONNECT_TIMEOUT)


@pytest.mark.slow
def test_one_runs_at_a_time_and_cancelling_keeps_what_is_done(site, host):
    url = start(host, 1_000_000).url
    assert "still running" in start(host, 10).text
    job = first_battles(site)
    assert "So far" in host.get(f"{url}/progress").text
    host.post(f"{url}/cancel")
    job.ended.wait(CONNECT_TIMEOUT)
    assert "Stopped early" in host.get(url).text
    assert "Stopped early" in restarted(site).get(f"{url}/report").text


@pytest.mark.slow
def test_a_report_outlasts_the_server_has_a_way_back_and_can_be_deleted(site, host):
    url = finished(site, host)
    later = restarted(site)
    report = later.get(f"{url}/report").text
    assert report == host.get(f"{url}/report").text
    assert "Step through a battle" in report
    assert 'href="/playtests/toss"' in report
    assert 'href="/playtests' not in later.get(f"{url}/download").text
    assert url in later.get("/playtests/toss").text
    assert url not in later.post(f"{url}/delete").text
    assert later.get(url).status_code == 404


@pytest.mark.slow
def test_stopping_the_server_keeps_what_a_playtest_has_done(site):
    with restarted(site) as host:
        url = start(host, 1_000_000).url.path
        job = first_battles(host.app.state.site)
    job.ended.wait(CONNECT_TIMEOUT)
    assert re.search(r"Stopped early. [1-9][\d,]* battles", restarted(site).get(url).text)


@pytest.mark.slow
def test_deleting_a_playtest_stops_it_for_good(site, host):
    url = start(host, 1_000_000).url.path
    job = first_battles(site)
    host.post(f"{url}/delete")
    job.ended.wait(CONNECT_TIMEOUT)
    assert (job.running, site.store.listed("toss", "report")) == (False, [])


@pytest.mark.slow
def test_a_game_lists_only_its_own_playtests(site, host):
    assert finished(site, host) not in host.get("/playtests/bolt-action").text


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"sweep": "nonsense"}, "sweep"), ({"sweep": "a=1"}, "sweep"), ({"battles": "0"}, "battles")],
)
def test_a_fault_in_the_form_names_its_field(host, typed, field):
    form = {"rule": "edge", "scenario": "toss", **typed}
    reply = host.post("/playtests/toss", data=form, headers={"X-Fragment": "yes"})
    assert (reply.status_code, reply.headers["X-Field"]) == (422, field)


def test_only_the_host_may_playtest(host):
    guest = TestClient(host.app, "http://127.0.0.1", client=("a-phone", 1))
    assert start(guest, 10).status_code == 403


def test_a_form_with_no_rule_is_refused(host):
    assert host.post("/playtests/toss", data={"battles": 10}).status_code == 422


@pytest.mark.slow
def test_a_server_that_is_stopping_records_no_replays(site, host):
    start(host, 10_000)
    job = first_battles(site)
    site.playtests.stop()
    assert job.ended.wait(CONNECT_TIMEOUT)
    assert job.report.battles
    assert not (job.report.replays or job.report.failed)
