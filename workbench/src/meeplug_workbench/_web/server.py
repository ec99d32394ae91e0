"""Listening: on loopback, unless another address is asked for."""

import contextlib
import errno
import gc
import os
import socket
import sys

import uvicorn

import meeplug

from .app import Guarded


def listening(port: int, host: str = "127.0.0.1") -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number not in (errno.EADDRINUSE, errno.EACCES):
            problem = "it is no address of this computer; 0.0.0.0 stands for all of them"
            raise meeplug.MeeplugError(f"cannot listen on {host!r}: {problem}") from None
        reason = os.strerror(number).lower()
        raise meeplug.MeeplugError(
            f"cannot listen on port {port}: {reason}; choose another with --port"
        ) from None
    # Accepted connections inherit this. Without it, each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """Where it is reached. If it listens everywhere, that is this computer's local address."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host, elsewhere = socket.gethostname(), "2001:db8::1" if host == "::" else "192.0.2.1"
        with (
            contextlib.suppress(OSError),
            socket.socket(listener.family, socket.SOCK_DGRAM) as probe,
        ):
            probe.connect((elsewhere, 9))  # which only looks up the route, and sends nothing
            host = probe.getsockname()[0]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def run(app: Guarded, listener: socket.socket) -> None:
    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.stop()
            await super().shutdown(sockets)

    # A request hands back the interpreter at each read and write, and may then wait this long.
    sys.setswitchinterval(0.001)
    gc.set_threshold(20_000, 20, 20)  # a full collection stops every game, so make them rare
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,  # every game is on disk; do not wait for a slow bot
    )
    Server(config).run([listener])
