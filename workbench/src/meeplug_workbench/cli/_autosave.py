"""Keeping a game in a file, so that no way of stopping loses it."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import tempfile
import threading
from collections.abc import Iterator

from meeplug import Game, SaveError, saves


class Autosave:
    def __init__(self, game: Game, path: str | None) -> None:
        self._game = game
        self.path = path
        self.has_unsaved_work = False
        if path is not None:
            self.save_as(path)  # a path that cannot be written is better found now than at the end

    def save(self) -> None:
        if self.path is not None:
            try:
                saves.dump(self._game, self.path)
            except SaveError as error:
                self.path = None
                raise SaveError(f"{error}. {self.rescue()}") from None

    def save_as(self, path: str) -> None:
        _refuse_other_files(path)
        saves.dump(self._game, path)
        self.path = path

    def note_work(self) -> None:
        """A person has decided something, which the seed alone cannot bring back."""
        self.has_unsaved_work = self.path is None
        self.save()

    def rescue(self) -> str:
        """Save, in a temporary file if no path was given, and say how to go on."""
        if self.path is None:
            handle, self.path = tempfile.mkstemp(".json", f"meeplug-{self._game.rules.game}-")
            os.close(handle)
        saves.dump(self._game, self.path)
        path = shlex.quote(self.path)
        return f"The game is saved. Go on with: meeplug resume {path} --save {path}"


def _refuse_other_files(path: str) -> None:
    if os.path.isfile(path):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            start = file.read(200).replace(b"\0", b"")
            if start.strip() and b'"meeplug"' not in start:
                raise SaveError(f"{path} exists and is no save; choose another path, or delete it")


@contextlib.contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """Treat `kill` and a closed terminal as Ctrl-C."""
    in_main = threading.current_thread() is threading.main_thread()
    numbers = [n for n in signal.Signals if in_main and n.name in ("SIGTERM", "SIGHUP")]
    usual = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in usual:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in usual:
            signal.signal(number, signal.SIG_DFL)
