"""Listening, on loopback only."""

from __future__ import annotations

import os
import socket

import uvicorn
from starlette.types import ASGIApp

import meeplug


def listening(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise meeplug.MeeplugError(
            f"cannot listen on port {port}: {reason}; choose another with --port"
        ) from None
    # Accepted connections inherit this. Without it, each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,  # every game is on disk; do not wait for a slow bot
    )
    uvicorn.Server(config).run([listener])
