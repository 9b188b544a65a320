import pytest

from tableside.web.server import guard, rate_limit
from tests.web.seat import END_TURN


@pytest.mark.parametrize("host", ["localhost:8642", "127.0.0.1", "[::1]:8642"])
def test_the_server_answers_to_its_own_names(client, host):
    assert client.get("/new/skirmish", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["elsewhere.test", "127.0.0.1.elsewhere.test:8642", ""])
def test_the_server_answers_to_no_other_name(client, host):
    assert client.get("/new/skirmish", headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_form_changes_nothing(client, seats, match, headers):
    reply = client.post(f"{seats['Host'].url}/act", data=END_TURN, headers=headers)
    assert (reply.status_code, match.now.entry.number) == (403, 0)


@pytest.mark.parametrize(("use", "status"), [("document", 200), ("image", 403), ("iframe", 403)])
def test_another_site_may_link_to_a_page_but_not_load_it(client, use, status):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}
    assert client.get("/new/skirmish", headers=headers).status_code == status


def test_pages_run_only_our_own_scripts_and_keep_their_address_to_themselves(seats):
    headers = seats["North"].get().headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert headers["Referrer-Policy"] == "same-origin"


def test_a_body_over_the_limit_is_refused(seats, monkeypatch):
    monkeypatch.setattr(guard, "MOST_BYTES", 10)
    assert seats["Host"].post("/act", END_TURN).status_code == 413


def test_a_device_gets_a_burst_and_then_a_steady_rate_whatever_others_do():
    now = 0.0
    limit = rate_limit.RateLimiter(lambda: now)
    assert sum(limit.admits("a phone") for _ in range(3000)) == 1000
    assert limit.admits("another")
    now = 2.0
    assert sum(limit.admits("a phone") for _ in range(3000)) == 200


def test_a_hasty_phone_is_told_to_wait_but_the_hosts_computer_never_is(seats, client, monkeypatch):
    monkeypatch.setattr(rate_limit, "BURST", 2)
    monkeypatch.setattr(rate_limit, "RATE", 1e-6)
    assert [seats["North"].get().status_code for _ in range(3)] == [200, 200, 429]
    assert [client.get(seats["North"].url).status_code for _ in range(3)] == [200] * 3
