"""Runs the server, for this computer alone or for the local network."""

import gc
import signal
import socket
import sys
from contextlib import suppress

import uvicorn

from tableside.errors import BadInput
from tableside.web.app import create_app
from tableside.web.server.pages import templates
from tableside.web.server.site import Website


def listen(lan: bool, port: int) -> socket.socket:
    """Open the listening socket: on every interface if `lan`, or else on loopback."""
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


def run(site: Website, listener: socket.socket) -> None:
    """Serve until interrupted, told to stop, or the terminal is closed."""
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
    server = uvicorn.Server(config)
    # These would otherwise end the process before the database is closed into one file.
    for name in ("SIGHUP", "SIGTERM", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, server.handle_exit)
    with suppress(KeyboardInterrupt):
        server.run([listener])
