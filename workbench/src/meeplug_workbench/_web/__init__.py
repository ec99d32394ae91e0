"""The browser table: a local server for the operations and for the page that uses them."""

from .app import application
from .server import listening, run

__all__ = ["application", "listening", "run"]
