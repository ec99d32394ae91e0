"""The routes: `POST /api/METHOD` for each operation, `GET /api` to describe them, `GET /events/ID`
to follow a game, and the page.
"""

import asyncio
import contextlib
import json
import mimetypes
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import frozen
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import meeplug

from .._bots.pool import BotPool
from .._service import (
    MAX_MESSAGE,
    TOO_LARGE,
    Fault,
    FaultError,
    Folder,
    Links,
    Offers,
    Store,
    as_fault,
    call,
    decoded,
    for_guests,
)
from .access import AccessControl
from .push import Push
from .threads import in_own_thread

_JSON = "application/json"
_GUESTS_MESSAGE = 16_000  # bytes
_STREAM = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}  # as nginx would buffer
# Of the page's files. Windows would take them from its registry, which often says text/plain.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_ADVICE = {
    Fault.BAD_TOKEN: {"WWW-Authenticate": "Bearer"},
    Fault.TOO_MANY_REQUESTS: {"Retry-After": "1"},
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def application(
    saves: Path,
    base: str = "http://127.0.0.1/",
    *,
    shared: bool = False,
    offers: Sequence[str] = (),
) -> Guarded:
    """The table, with its games kept in the folder `saves`. Its links begin with `base`."""
    links = links_in(saves, base)
    store = Store(
        Folder(saves),
        shared_screen=True,
        links=links,
        offers=Offers(offers),
        decide=BotPool().decide,
    )
    access, push = AccessControl(links, shared=shared), Push(store)

    async def describe(request: Request) -> Response:
        with access.admitting(visitor := access.visitor(request.headers)):
            return Response(call(store, "rpc.discover", {}, visitor.guest), media_type=_JSON)

    async def operate(request: Request) -> Response:
        with access.admitting(visitor := access.visitor(request.headers)):
            if request.method != "POST":
                raise HTTPException(405, "call a method with POST", {"Allow": "POST"})
            guest, method = visitor.guest, request.path_params["method"]
            body = await _body(request, _GUESTS_MESSAGE if guest else MAX_MESSAGE)
            access.check(visitor)  # the body may have been held back until the link was renewed
            params = decoded(body) if body else {}
            try:
                result = await in_own_thread(store, method, params, guest)
            except asyncio.CancelledError:  # Ctrl-C while a bot thinks, which merits no traceback
                return _refusal(FaultError(Fault.INTERNAL_ERROR, "the server is stopping"), 503)
        if method == "game.status":
            push.attend(json.loads(result)["id"])
        return Response(result, media_type=_JSON)

    async def watch(request: Request) -> ASGIApp:
        visitor, id = access.visitor(request.headers), request.path_params["id"]

        async def stream(scope: Scope, receive: Receive, send: Send) -> None:
            with (
                access.admitting(visitor, stream=True),
                contextlib.suppress(asyncio.CancelledError),
            ):
                await in_own_thread(store, "game.status", {"id": id}, visitor.guest)
                push.attend(id)
                async with contextlib.aclosing(
                    push.events(id, lambda: access.check(visitor))
                ) as events:
                    await StreamingResponse(events, headers=_STREAM)(scope, receive, send)

        return stream

    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    routes = [
        Route("/api", describe),
        Route("/api/{method}", operate, methods=["GET", "POST"]),
        Route("/events/{id}", watch),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    handlers = dict.fromkeys((HTTPException, FaultError, meeplug.SaveError), _not_served)
    return Guarded(Starlette(routes=routes, exception_handlers=handlers), access, push.stop)


def links_in(saves: Path, base: str) -> Links:
    return Links(Folder.made(saves).path, base)


async def _body(request: Request, limit: int) -> bytes:
    problem = TOO_LARGE if limit == MAX_MESSAGE else f"a guest's message is at most {limit:,} bytes"
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, problem)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise HTTPException(413, problem)
    except ClientDisconnect:
        raise HTTPException(400, "the message was cut off") from None
    # A page elsewhere can send a form unasked, but not JSON.
    if body and request.headers.get("content-type", "").partition(";")[0].strip() != _JSON:
        raise HTTPException(415, f"send the parameters with Content-Type: {_JSON}")
    return bytes(body)


def _refusal(error: FaultError, status: int | None = None) -> Response:
    body, headers = json.dumps({"error": error.to_json()}), _ADVICE.get(error.fault)
    return Response(body, status or error.fault.status, headers, media_type=_JSON)


def _not_served(request: Request, error: Exception) -> Response:
    # A damaged file of links is met before anyone is known.
    if not isinstance(error, HTTPException):
        return _refusal(error if isinstance(error, FaultError) else for_guests(as_fault(error)))
    response = _refusal(FaultError(Fault.INVALID_REQUEST, error.detail), error.status_code)
    response.headers.update(error.headers or {})
    return response


@frozen
class Guarded:
    """The routes, closed to other sites. `stop` ends their streams."""

    _routes: ASGIApp
    _access: AccessControl
    stop: Callable[[], None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        problem = self._access.foreign(Headers(scope=scope))
        answer = _refusal(FaultError(Fault.NOT_ALLOWED, problem)) if problem else self._routes
        await answer(scope, receive, send_with_headers)
