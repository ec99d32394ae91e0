"""The routes: `POST /api/METHOD` for each operation, `GET /api` to describe them, and the page."""

from __future__ import annotations

import asyncio
import concurrent.futures
import json
import mimetypes
import tempfile
import threading
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import meeplug

from .._service import MAX_MESSAGE, TOO_LARGE, Fault, FaultError, Store, call, decoded

_JSON = "application/json"
_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def application(saves: Path) -> ASGIApp:
    """The table, with its games kept in the folder `saves`."""
    _check_writable(saves)
    store = Store(saves, shared_screen=True)

    async def describe(request: Request) -> Response:
        return Response(call(store, "rpc.discover", {}), media_type=_JSON)

    async def operate(request: Request) -> Response:
        if request.method != "POST":
            raise HTTPException(405, "call a method with POST", {"Allow": "POST"})
        body = await _body(request)
        try:
            params = decoded(body) if body else {}
            result = await _in_own_thread(store, request.path_params["method"], params)
        except FaultError as error:
            return _refusal(error)
        except asyncio.CancelledError:  # Ctrl-C while a bot thinks, which merits no traceback
            return _refusal(FaultError(Fault.INTERNAL_ERROR, "the server is stopping"), 503)
        return Response(result, media_type=_JSON)

    mimetypes.add_type("text/javascript", ".js")  # the Windows registry often says text/plain
    routes = [
        Route("/api", describe),
        Route("/api/{method}", operate, methods=["GET", "POST"]),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    return _guarded(Starlette(routes=routes, exception_handlers={HTTPException: _not_served}))


def _check_writable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        problem = f"{folder}: cannot keep games there: {error.strerror}"
        raise meeplug.SaveError(f"{problem}; choose another folder with --saves") from None


async def _body(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > MAX_MESSAGE:
        raise HTTPException(413, TOO_LARGE)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_MESSAGE:
                raise HTTPException(413, TOO_LARGE)
    except ClientDisconnect:
        raise HTTPException(400, "the message was cut off") from None
    # A page elsewhere can send a form unasked, but not JSON.
    if body and request.headers.get("content-type", "").partition(";")[0].strip() != _JSON:
        raise HTTPException(415, f"send the parameters with Content-Type: {_JSON}")
    return bytes(body)


async def _in_own_thread(store: Store, method: str, params: object) -> str:
    """Slow bots could fill a pool, and its threads would keep Ctrl-C waiting for them."""
    future: concurrent.futures.Future[str] = concurrent.futures.Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(call(store, method, params))
        except FaultError as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)


def _refusal(error: FaultError, status: int | None = None) -> Response:
    body = json.dumps({"error": error.to_json()})
    return Response(body, status or error.fault.status, media_type=_JSON)


def _not_served(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = _refusal(FaultError(Fault.INVALID_REQUEST, error.detail), error.status_code)
    response.headers.update(error.headers or {})
    return response


def _guarded(app: ASGIApp) -> ASGIApp:
    """Refuse other sites: by Origin their scripts and forms, and by Host a name rebound to us."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        problem = _foreign(Headers(scope=scope))
        answer = _refusal(FaultError(Fault.NOT_ALLOWED, problem)) if problem else app
        await answer(scope, receive, send_with_headers)

    return guard


def _foreign(headers: Headers) -> str:
    host = headers.get("host", "").lower()
    name, colon, port = host.partition(":")
    if name not in _LOOPBACK or (colon and not port.isdecimal()):
        return f"this server answers only as {' or '.join(_LOOPBACK)}"
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return "this server answers only its own page"
    return ""
