"""The operations that `meeplug rpc` and `meeplug serve` share, apart from how they travel."""

from . import games, looking, openrpc, play, rules  # noqa: F401 - importing declares their operations
from .faults import Fault, FaultError
from .operations import MAX_MESSAGE, TOO_LARGE, call, decoded
from .store import Store

__all__ = ["MAX_MESSAGE", "TOO_LARGE", "Fault", "FaultError", "Store", "call", "decoded"]
