"""The operations that `meeplug rpc` and `meeplug serve` share, apart from how they travel."""

# Importing these declares their operations.
from . import games, looking, notes, openrpc, play, rules, sharing, undo  # noqa: F401
from .dealer import Dealer
from .faults import Fault, FaultError, as_fault, for_guests
from .links import PREFIX, Guest, Links
from .offers import Offers
from .operations import MAX_MESSAGE, TOO_LARGE, call, decoded
from .store import Store

__all__ = [
    "MAX_MESSAGE",
    "PREFIX",
    "TOO_LARGE",
    "Dealer",
    "Fault",
    "FaultError",
    "Guest",
    "Links",
    "Offers",
    "Store",
    "as_fault",
    "call",
    "decoded",
    "for_guests",
]
