"""Letting a bot think in another process, where it takes no time from a server's requests."""

import contextlib
import os
import pickle

from meeplug import Game

from .._processes import Processes
from . import find_bot

_QUICK = ("random", "greedy")  # which decide in less time than it takes to send them a game
_MOST = 8  # processes


class BotPool:
    """The processes in which a server's bots think."""

    def __init__(self) -> None:
        self._processes = Processes(min(os.process_cpu_count() or 1, _MOST))

    def decide(self, bot: str, game: Game) -> str:
        """Return a bot's action. If it fails there, it thinks here, and any error is raised."""
        # A plugin's objects may not pickle, or it may end the process.
        with contextlib.suppress(Exception):
            if bot not in _QUICK:
                return self._processes.run(_decide, bot, pickle.dumps(game))
        return find_bot(game.rules, bot).decide(game)


def _decide(bot: str, pickled: bytes) -> str:
    if hasattr(os, "nice"):
        os.nice(max(10 - os.nice(0), 0))
    game = pickle.loads(pickled)
    return str(find_bot(game.rules, bot).decide(game))
