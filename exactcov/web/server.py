"""Listening on a port, and running the application there."""

import errno
import gc
import signal
import socket
import sys
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from exactcov.errors import InputError

DEFAULT_PORT = 8642


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. Port 0 is any free one; so is None, if the usual one is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise InputError(f"Cannot listen on {host}: {error.strerror}.") from None
        if port is None:
            return listen(host, 0)
        raise InputError(
            f"Port {port} is in use. Choose another with --port, or --port 0 for any free one."
        ) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until interrupted."""
    # Otherwise a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    sys.setswitchinterval(0.0005)  # the thread with a costly answer hands over promptly
    gc.freeze()  # and nobody waits while all of SymPy is searched for garbage
    config = uvicorn.Config(
        app,
        http="h11",  # which bounds the size of a request's headers
        ws="none",
        lifespan="off",
        log_level="warning",
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)  # a closed terminal, unless under nohup
    server.run([listener])
