"""Keeping a game in a file, so that no way of stopping loses it."""

import contextlib
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from meeplug import Game, MeeplugError, SaveError, saves
from meeplug.files import write_atomically

from .._saves import Version, version_of
from . import _files


class Autosave:
    """`opened` is the version of the save that the game came from, which it may overwrite.

    `options` are the words that `meeplug resume` needs beside the file.
    """

    def __init__(
        self, game: Game, path: str | None, opened: Version | None, options: Sequence[str]
    ) -> None:
        self._game, self._options = game, options
        self.path: str | None = None
        self._has_work = False
        self._spare = ""  # a temporary file, until the game is over or is saved elsewhere
        self._opened = opened
        self._written, self._decisions = b"", 0
        if path is not None:
            self.save_as(path)  # a path that cannot be written is better found now than at the end

    def save(self) -> None:
        if self.path is None:
            return
        try:
            self.save_as(self.path)
        except (SaveError, _files.OutputError) as error:
            kept = f"{self.path} holds the game as it was after decision {self._decisions:,}"
            problem = f"{error}. {kept}." if version_of(self.path) else f"{error}."
            self.path = None
            try:
                problem += f" {self.rescue()}"
            except (SaveError, _files.OutputError) as again:
                problem += f" The rest could not be saved elsewhere either: {again}"
            raise SaveError(problem) from None

    def save_as(self, path: str) -> None:
        # Another game, or this one as another program has played it on, is not ours to overwrite.
        with contextlib.suppress(OSError):
            if self._opened and version_of(path) == self._opened:
                found = Path(path).read_bytes()
                self._written = found if version_of(path) == self._opened else b""
        data = saves.dumps(self._game).encode()
        _files.replace(path, _files.SAVE, data, previous=self._written)
        self.path, self._written, self._decisions = path, data, self._game.decisions

    def note_work(self) -> None:
        """A person has decided something, which the seed alone cannot bring back."""
        self._has_work = True
        self.save()
        if self.path is None:
            with contextlib.suppress(MeeplugError, OSError):  # `finish` will tell of that
                self._spare = self._spare or self._temporary()
                write_atomically(self._spare, saves.dumps(self._game).encode(), private=True)

    def finish(self) -> None:
        """Save before anything more is printed, since the terminal may be gone."""
        if self.path is None and self._has_work and self._game.result is None:
            self.somewhere()
        else:
            self.save()
        if self._spare:
            Path(self._spare).unlink(missing_ok=True)

    def rescue(self) -> str:
        """Save, and say how to go on."""
        command = resume_command(self.somewhere(), self._options)
        return f"The game is saved. Go on with: {command}"

    def somewhere(self) -> str:
        """Save, in a private temporary file if no path was given, and return the path."""
        path = self.path or self._temporary()
        try:
            self.save_as(path)
        finally:
            if self.path is None:
                os.remove(path)
        return path

    def _temporary(self) -> str:
        try:
            handle, path = tempfile.mkstemp(".json", f"meeplug-{self._game.rules.game}-")
        except OSError as error:
            raise SaveError(f"cannot write a temporary file: {error.strerror}") from None
        os.close(handle)
        return path


def resume_command(path: str, options: Sequence[str]) -> str:
    """What to type to go on with a save, in its own file."""
    path = os.path.join(os.curdir, path) if path.startswith("-") else path
    return _files.typed("meeplug", "resume", path, *options, "--save", path)


@contextlib.contextmanager
def signals_as_interrupts(has_people: bool) -> Iterator[Callable[[], None]]:
    """Treat `kill` as Ctrl-C, and so a closed terminal, unless people type at it.

    Their game is saved already, and `readline` may go on for ever if it outlives its terminal.
    The first of them, or a call of what this yields, turns them all off, so that none stops a save.
    """
    in_main = threading.current_thread() is threading.main_thread()
    names = ("SIGINT", "SIGTERM") if has_people else ("SIGINT", "SIGTERM", "SIGHUP")
    numbers = [n for n in signal.Signals if in_main and n.name in names]
    usual = (signal.SIG_DFL, signal.default_int_handler)

    def ignore() -> None:
        for number in before:
            signal.signal(number, signal.SIG_IGN)

    def interrupt(*_: object) -> None:
        ignore()
        raise KeyboardInterrupt

    before = {n: signal.signal(n, interrupt) for n in numbers if signal.getsignal(n) in usual}
    try:
        yield ignore
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
