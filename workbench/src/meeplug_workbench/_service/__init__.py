"""The operations of the service, apart from how they travel."""

# Importing these declares their operations.
from . import (  # noqa: F401
    games,
    interrupting,
    notes,
    openrpc,
    pictures,
    play,
    positions,
    read_operations,
    rules,
    sharing,
    undo,
)
from .bot_runner import BotRunner
from .faults import Fault, FaultError, as_fault, for_guests
from .links import PREFIX, Guest, Links
from .offers import Offers
from .operations import MAX_MESSAGE, TOO_LARGE, call, decoded
from .storage import Folder, Texts
from .store import Store

__all__ = [
    "MAX_MESSAGE",
    "PREFIX",
    "TOO_LARGE",
    "BotRunner",
    "Fault",
    "FaultError",
    "Folder",
    "Guest",
    "Links",
    "Offers",
    "Store",
    "Texts",
    "as_fault",
    "call",
    "decoded",
    "for_guests",
]
