"""The browser table: a server for the operations and for the page that uses them."""

from .app import application, links_in
from .server import address_of, listening, run

__all__ = ["address_of", "application", "links_in", "listening", "run"]
