"""Letting a bot think in a process of its own, where it takes no time from a server's requests."""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import subprocess
import threading

from meeplug import Game

from . import children, find_bot

_QUICK = ("random", "greedy")  # which decide in less time than it takes to send them a game
_MOST = 8  # processes


class Thinkers:
    def __init__(self) -> None:
        self._idle: queue.LifoQueue[subprocess.Popen[bytes] | None] = queue.LifoQueue()
        for _ in range(_MOST):
            self._idle.put(None)

    def decide(self, bot: str, game: Game) -> str:
        """If it fails there, the bot thinks here, where any error of its own is raised in full."""
        action = None if bot in _QUICK else self._asked(bot, game)
        is_legal = action and game.decision and action in game.decision.actions
        return action if action and is_legal else find_bot(game.rules, bot).decide(game)

    def _asked(self, bot: str, game: Game) -> str | None:
        process = self._idle.get()
        try:
            task = pickle.dumps((bot, game))
            process = process or children.start(__name__)
            assert process.stdin and process.stdout  # noqa: PT018 - for mypy
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            action: str | None = pickle.load(process.stdout)
        except Exception:  # a plugin's objects may not pickle, or it may end the process
            if process:
                with contextlib.suppress(OSError), process:
                    process.kill()
            process = action = None
        finally:
            self._idle.put(process)
        return action


def serve() -> None:
    tasks, answers = children.pipes()
    if hasattr(os, "nice"):
        os.nice(10)

    def answer(task: bytes) -> None:
        action = None
        with contextlib.suppress(BaseException):
            bot, game = pickle.loads(task)
            action = str(find_bot(game.rules, bot).decide(game))
        pickle.dump(action, answers)
        answers.flush()

    # This thread only reads, so that the process ends with the server, even in mid-thought.
    while tasks.peek(1):
        threading.Thread(target=answer, args=(pickle.load(tasks),), daemon=True).start()
    os._exit(0)
