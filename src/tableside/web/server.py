"""Listening: on this computer alone, or to the room."""

import gc
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from tableside.errors import BadInput
from tableside.web.app import create_app
from tableside.web.pages import templates
from tableside.web.site import Site


def listen(lan: bool, port: int) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0].lower()
        raise BadInput(
            f"cannot listen on port {port}: {reason}. Pick another with --port."
        ) from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def room_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be the room's wifi first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    usable = [ip for ip in map(IPv4Address, found) if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for ip in sorted(usable, key=_unlikeliness)]


def _unlikeliness(address: IPv4Address) -> int:
    # Home routers and phones' hotspots come first; containers and VPNs favour the other ranges.
    usual = ("192.168.", "172.20.10.", "10.")
    return next((rank for rank, start in enumerate(usual) if str(address).startswith(start)), 3)


def run(site: Site, listener: socket.socket) -> None:
    """Serve until interrupted."""
    # A thread that is working out odds must give way quickly to those that carry play.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        create_app(site),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        timeout_keep_alive=120,  # players pause for longer than the default five seconds
        timeout_graceful_shutdown=2,
    )
    for name in templates.list_templates():
        templates.get_template(name)
    # What is loaded by now stays for good; sweeping it, or sweeping often, would stall play.
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
