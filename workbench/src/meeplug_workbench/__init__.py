"""The `meeplug` command, the bots and the adapters. It names no game."""

from . import bots

__all__ = ["bots"]
