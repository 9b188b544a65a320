import pytest

from tableside.web import guard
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


def test_pages_run_only_our_own_scripts_and_keep_their_address_to_themselves(seats):
    headers = seats["North"].get().headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert headers["Referrer-Policy"] == "same-origin"


def test_a_body_over_the_limit_is_refused(seats, monkeypatch):
    monkeypatch.setattr(guard, "MOST_BYTES", 10)
    assert seats["Host"].post("/act", END_TURN).status_code == 413
