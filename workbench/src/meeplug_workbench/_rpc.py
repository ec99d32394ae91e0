"""JSON-RPC 2.0 over a pair of streams, one message a line."""

import json
import os
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

from ._service import MAX_MESSAGE, TOO_LARGE, Fault, FaultError, Store, call, decoded

MAX_BATCH = 1000
_MEMBERS = ("jsonrpc", "method", "params", "id")


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, for our use alone.

    From here on, whatever else writes to descriptor 1 reaches standard error, be it `print`, C code
    or a child process, and whatever reads descriptor 0 finds it empty.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def serve(requests: BinaryIO, replies: BinaryIO, store: Store) -> None:
    """Answer each line in turn, until the input ends."""
    for line in _lines(requests):
        if reply := answer(store, line):
            replies.write(reply.encode() + b"\n")
            replies.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """The lines that are not blank. One past the limit is None, and is never held whole."""
    while line := stream.readline(MAX_MESSAGE + 1):
        if len(line) > MAX_MESSAGE and not line.endswith(b"\n"):
            yield None
            while line and not line.endswith(b"\n"):
                line = stream.readline(MAX_MESSAGE)
        elif line.strip():
            yield line


def answer(store: Store, line: bytes | None) -> str:
    """The reply to one message; nothing for notifications."""
    try:
        if line is None or len(line) > MAX_MESSAGE + 1:
            raise FaultError(Fault.INVALID_REQUEST, TOO_LARGE)
        message = decoded(line)
        if isinstance(message, list) and not 1 <= len(message) <= MAX_BATCH:
            problem = f"a batch holds 1 to {MAX_BATCH} requests, not {len(message)}"
            raise FaultError(Fault.INVALID_REQUEST, problem)
    except FaultError as error:
        return _failure(None, error)
    if not isinstance(message, list):
        return _reply(store, message)
    replies = [reply for request in message if (reply := _reply(store, request))]
    return f"[{','.join(replies)}]" if replies else ""


def _reply(store: Store, request: Any) -> str:
    """The response to one request; nothing for a notification, even if it fails."""
    if problem := _malformed(request):
        known = request.get("id") if isinstance(request, dict) else None
        error = FaultError(Fault.INVALID_REQUEST, problem)
        return _failure(known if _is_id(known) else None, error)
    try:
        result = call(store, request["method"], request.get("params", {}))
    except FaultError as error:
        return _failure(request["id"], error) if "id" in request else ""
    return _response(request["id"], "result", result) if "id" in request else ""


def _malformed(request: Any) -> str:
    if not isinstance(request, dict):
        return "a request is an object"
    if request.get("jsonrpc") != "2.0":
        return 'a request needs "jsonrpc": "2.0"'
    if not isinstance(request.get("method"), str):
        return "a request needs a `method`, as a string"
    if not isinstance(request.get("params", {}), (dict, list)):
        return "`params` is an object or an array"
    if not _is_id(request.get("id")):
        return "`id` is a string, a number or null"
    if any(member not in _MEMBERS for member in request):
        return f"a request has only {', '.join(_MEMBERS)}; arguments go under `params`"
    return ""


def _is_id(value: Any) -> bool:
    return value is None or type(value) in (str, int, float)


def _failure(id: Any, error: FaultError) -> str:
    return _response(id, "error", json.dumps(error.to_json(), separators=(",", ":")))


def _response(id: Any, member: str, text: str) -> str:
    return f'{{"jsonrpc":"2.0","id":{json.dumps(id)},"{member}":{text}}}'
