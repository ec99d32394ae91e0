"""The operations of the service, apart from how they travel."""

# Importing these declares their operations.
from . import games, looking, notes, openrpc, play, positions, rules, sharing, undo  # noqa: F401
from .dealer import Dealer
from .faults import Fault, FaultError, as_fault, for_guests
from .links import PREFIX, Guest, Links
from .offers import Offers
from .operations import MAX_MESSAGE, TOO_LARGE, call, decoded
from .shelves import Folder, Texts
from .store import Store

__all__ = [
    "MAX_MESSAGE",
    "PREFIX",
    "TOO_LARGE",
    "Dealer",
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
