"""The tokens in the links to seats. They have a private file, apart from the saves."""

import contextlib
import secrets
import threading
from collections.abc import Iterator
from pathlib import Path

import msgspec
from attrs import frozen

import meeplug
from meeplug.files import write_atomically

from .._saves import Version, version_of
from .storage import sole_writer

PREFIX = "mp_"
SPECTATOR = "spectator"


@frozen
class Guest:
    """Whoever holds the link to a `seat` of a game; with no seat, to watch it."""

    game: str
    seat: str | None


class _Book(msgspec.Struct):
    host: str = ""
    games: dict[str, dict[str, str]] = {}  # by id, and then by seat or SPECTATOR
    pauses: dict[str, int] = {}  # by id


def _new_token() -> str:
    return PREFIX + secrets.token_urlsafe(18)


class Links:
    """`base` is the address at which guests reach the server."""

    def __init__(self, folder: Path, base: str) -> None:
        self.base = base
        self._folder, self._file = folder, folder / ".meeplug-links"
        self._lock = threading.Lock()
        self._read: tuple[Version | None, _Book, dict[str, Guest]] = None, _Book(), {}

    def _current(self) -> tuple[_Book, dict[str, Guest]]:
        """Another server on the folder may have renewed a link."""
        version, book, guests = self._read
        if (now := version_of(self._file)) != version:
            try:
                book = msgspec.json.decode(self._file.read_bytes(), type=_Book) if now else _Book()
            except (OSError, msgspec.DecodeError) as error:
                problem = f"cannot read it ({error}); delete it, and hand out new links"
                raise meeplug.SaveError(f"{self._file}: {problem}") from None
            guests = {
                token: Guest(game, None if name == SPECTATOR else name)
                for game, tokens in book.games.items()
                for name, token in tokens.items()
            }
            self._read = now, book, guests
        return book, guests

    @contextlib.contextmanager
    def _editing(self) -> Iterator[_Book]:
        with self._lock, sole_writer(self._folder):
            before = msgspec.json.encode(self._current()[0])
            yield (book := msgspec.json.decode(before, type=_Book))
            if (after := msgspec.json.encode(book)) != before:
                self._write(after)

    def _write(self, data: bytes) -> None:
        try:
            write_atomically(self._file, data, private=True)
        except OSError as error:
            raise meeplug.SaveError(f"{self._file}: cannot write it: {error.strerror}") from None

    def address(self, token: str) -> str:
        """A browser sends no fragment, so the token reaches no log and no other site."""
        return f"{self.base}#token={token}"

    def guest(self, token: str) -> Guest | None:
        return self._current()[1].get(token)

    def is_host(self, token: str) -> bool:
        own = self._current()[0].host
        return bool(own) and secrets.compare_digest(token.encode(), own.encode())

    def host_token(self, *, renew: bool = False) -> str:
        with self._editing() as book:
            book.host = (book.host if not renew else "") or _new_token()
        return book.host

    def pause(self, game: str) -> int | None:
        """The milliseconds before each move of its bots; None if the game has no links."""
        return self._current()[0].pauses.get(game)

    def invite(
        self, game: str, people: list[str], renew: list[str], pause: int | None
    ) -> dict[str, str]:
        """The tokens for these people and for spectators. Any other seat's is void from now on."""
        with self._editing() as book:
            old = book.games.get(game, {})
            for name in renew:
                old.pop(name, None)
            names = (*people, SPECTATOR)
            book.games[game] = {name: old.get(name) or _new_token() for name in names}
            book.pauses[game] = book.pauses.get(game, 0) if pause is None else pause
        return book.games[game]

    def forget(self, game: str) -> None:
        with self._editing() as book:
            book.games.pop(game, None)
            book.pauses.pop(game, None)
