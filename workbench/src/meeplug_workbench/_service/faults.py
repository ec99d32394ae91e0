"""What can go wrong with a request, as JSON-RPC and HTTP tell it."""

import enum
import sys
import traceback
from typing import Any

import meeplug


class Fault(enum.Enum):
    """A kind of error: its JSON-RPC code, its HTTP status, and what it means."""

    PARSE_ERROR = -32700, 400, "The message is not JSON."
    INVALID_REQUEST = -32600, 400, "The message is not a request, or is past a limit."
    METHOD_NOT_FOUND = -32601, 404, "There is no such method."
    INVALID_PARAMS = -32602, 400, "A parameter is missing, unknown or of the wrong type."
    INTERNAL_ERROR = -32603, 500, "A fault in meeplug; standard error has the traceback."
    BAD_SELECTION = 1, 422, "The game, expansions, options, seats or bots cannot be played."
    BAD_PACK = 2, 422, "A data pack is malformed."
    BAD_SAVE = 3, 422, "A save cannot be opened or written."
    BAD_POSITION = 4, 422, "A position is malformed."
    BAD_QUESTION = 5, 422, "A hook, argument, seat or point in the history is unknown."
    UNKNOWN_ID = 6, 404, "No open game has that id."
    ILLEGAL_ACTION = 7, 422, "The action is refused; `data.refusals` says why."
    STALE = 8, 409, "The game has changed since that revision; `data.revision` is the current one."
    NOT_ALLOWED = 9, 403, "The request would see or do what is not the caller's to."
    TOO_MANY_GAMES = 10, 429, "The limit on open games is reached."
    PLUGIN_FAILED = 11, 500, "A plugin raised; the game stays at its last decision."
    BAD_TOKEN = 12, 401, "The request has no token, or one that is no longer valid."
    TOO_MANY_REQUESTS = 13, 429, "The token is past its limit of requests or connections."

    def __init__(self, code: int, status: int, meaning: str) -> None:
        self.code, self.status, self.meaning = code, status, meaning
        self.kind = self.name.lower().replace("_", "-")


class FaultError(Exception):
    """A refused request. Nothing has changed."""

    def __init__(self, fault: Fault, message: str, **data: Any) -> None:
        super().__init__(message)
        self.fault, self.data = fault, data

    def to_json(self) -> dict[str, Any]:
        data = {"kind": self.fault.kind, **self.data}
        return {"code": self.fault.code, "message": str(self), "data": data}


_ASK_THE_HOST = "the host's terminal says more"
_PRIVATE = {
    Fault.INTERNAL_ERROR: f"meeplug has failed; {_ASK_THE_HOST}",
    Fault.BAD_SAVE: f"the game cannot be opened or saved; {_ASK_THE_HOST}",
    Fault.UNKNOWN_ID: "the host has deleted this game",
    Fault.PLUGIN_FAILED: f"a plugin has failed, and nothing was done; {_ASK_THE_HOST}",
}
_PLAIN = {
    meeplug.SelectionError: Fault.BAD_SELECTION,
    meeplug.PackError: Fault.BAD_PACK,
    meeplug.SaveError: Fault.BAD_SAVE,
    meeplug.ScenarioError: Fault.BAD_POSITION,
    meeplug.MeeplugError: Fault.BAD_QUESTION,
}


def for_guests(error: FaultError) -> FaultError:
    """Some errors tell of the seed, a hand, a path or another game. The host reads those."""
    if error.fault not in _PRIVATE:
        return error
    if error.fault is not Fault.UNKNOWN_ID:
        print(f"A guest's request failed: {error!r}", file=sys.stderr)
    return FaultError(error.fault, _PRIVATE[error.fault])


def as_fault(error: BaseException) -> FaultError:
    if isinstance(error, FaultError):
        return error
    if isinstance(error, meeplug.IllegalActionError):
        refusals = [refusal.to_json() for refusal in error.refusals]
        return FaultError(Fault.ILLEGAL_ACTION, str(error), refusals=refusals)
    if isinstance(error, meeplug.PluginError):
        return FaultError(Fault.PLUGIN_FAILED, str(error), plugin=error.plugin, hook=error.hook)
    for kind, fault in _PLAIN.items():
        if isinstance(error, kind):
            return FaultError(fault, str(error))
    traceback.print_exception(error)
    return FaultError(Fault.INTERNAL_ERROR, f"{type(error).__name__}: {error}")
