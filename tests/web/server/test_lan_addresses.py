"""`--lan`. The networks are made up, and nothing listens beyond this computer."""

import socket
from types import SimpleNamespace

import ifaddr
import pytest
from typer.testing import CliRunner

from tableside.cli import app
from tableside.web import serving
from tableside.web.server.lan_addresses import lan_urls


@pytest.fixture
def networks(monkeypatch):
    addresses = []

    def adapters():
        return [SimpleNamespace(ips=[ifaddr.IP(each, 24, "") for each in addresses])]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return addresses


def test_the_wifi_comes_before_a_containers_network(networks):
    networks += ["127.0.0.1", "172.17.0.1", "169.254.3.4", ("fe80::1", 0, 1), "192.168.1.9"]
    assert lan_urls(80) == ["http://192.168.1.9:80", "http://172.17.0.1:80"]


def test_lan_prints_the_hosts_link_and_seats_follow_a_change_of_network(
    networks, client, tmp_path, monkeypatch
):
    asked, pages, create = [], [], socket.create_server

    def on_loopback(address):
        asked.append(address)
        return create(("127.0.0.1", 0))

    def run(site, listener):
        client.app.state.site = site
        seat = client.post("/demo/skirmish", data={"title": "The ford"}).url.path
        networks[:] = ["172.20.10.2"]
        pages.append(client.get(f"{seat}/seats").text)

    networks.append("192.168.1.9")
    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(serving, "run", run)
    said = CliRunner().invoke(app, ["serve", "--lan", "--data", str(tmp_path / "lan")]).output
    site = client.app.state.site
    assert asked == [("0.0.0.0", 8642)]
    assert f"http://192.168.1.9:{site.lan_port}/host/{site.host_key}" in said
    assert f'value="http://172.20.10.2:{site.lan_port}/t/' in pages[0]
