"""Playing the bots of games that have links, since no one page can be relied on to."""

import contextlib
import sys
import threading
import time

from attrs import evolve

import meeplug

from .._bots import MOST_DECISIONS, endless
from .faults import Fault, FaultError, as_fault
from .store import Session, Store


class BotRunner:
    """A game has a thread for as long as one of its bots is to act."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._wanted: dict[str, bool] = {}  # by game with a thread: whether to look once more

    def schedule(self, id: str) -> None:
        if self._pause(id) is None:
            return
        with self._lock:
            if id not in self._wanted:
                threading.Thread(target=self._run, args=(id,), daemon=True).start()
            self._wanted[id] = True

    def _pause(self, id: str) -> int | None:
        return self._store.links.pause(id) if self._store.links else None

    def _run(self, id: str) -> None:
        while self._is_wanted(id):
            with contextlib.suppress(FaultError, meeplug.MeeplugError):  # it is gone or damaged
                self._play(id)

    def _is_wanted(self, id: str) -> bool:
        with self._lock:
            if wanted := self._wanted.pop(id):
                self._wanted[id] = False
            return wanted

    def _play(self, id: str) -> None:
        for count in range(MOST_DECISIONS + 1):
            session = self._store.get(id)
            if session.to_act not in session.bots or session.proposal or session.trouble:
                return
            due, game = time.monotonic() + (self._pause(id) or 0) / 1000, session.game
            try:
                if count == MOST_DECISIONS:
                    raise endless(game)
                game.apply(self._store.decide(session.bots[session.to_act], game))
                time.sleep(max(due - time.monotonic(), 0))
                self._store.commit(session, by_bot=True)
            except (Exception, SystemExit) as error:
                if (failure := as_fault(error)).fault not in (Fault.STALE, Fault.UNKNOWN_ID):
                    self._stop(session, failure)

    def _stop(self, failed: Session, failure: FaultError) -> None:
        """The error may tell of the seed or a hand, so the players get none of it."""
        print(f"A bot has stopped in {failed.id!r}: {failure!r}", file=sys.stderr)
        words = "A bot has failed. The host's terminal says why, and the host can change the bot."

        def marked(now: Session) -> Session:
            return evolve(now, trouble=words) if now.revision == failed.revision else now

        self._store.amend(failed.id, marked)
