"""The core's hooks, as a game's own are in its `hooks`. `hookspecs.py` describes each of them.

Call a query to get its combined answer; give an event to `game.emit`.
"""

from . import hookspecs
from .hookspecs import *  # noqa: F403

__all__ = sorted(name for name, hook in vars(hookspecs).items() if hasattr(hook, "meeplug_hook"))
