"""Positions: a game as plain data, to ask about, to play on from, or to hand to another program."""

from ._building import build
from ._files import load
from ._kept import Kept, ask
from ._schema import schema
from ._writing import write

__all__ = ["Kept", "ask", "build", "load", "schema", "write"]
