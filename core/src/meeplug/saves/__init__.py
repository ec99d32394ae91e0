"""Saves: JSON that holds a game's selection, packs, state and history."""

from ._files import dump, dumps, load, loads, replay
from ._replay import Replay

__all__ = ["Replay", "dump", "dumps", "load", "loads", "replay"]
