"""Positions: a game as plain data, to ask about, to play on from, or to hand to another program."""

from ._building import ask, build
from ._files import load
from ._schema import schema
from ._writing import write

__all__ = ["ask", "build", "load", "schema", "write"]
