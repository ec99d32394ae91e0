"""The journal: every game of a run, on disk as soon as it is over."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import attrs
import msgspec
from attrs import Factory, define, evolve, field

import meeplug

from .about import About, from_identity
from .builds import differences, sources_of
from .errors import LabError
from .inputs import Input, digest
from .jobs import BUILDS, SECOND_BOT, Job, Task
from .playing import Outcome

_APPLICATION = int.from_bytes(b"mlab")
SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    "CREATE TABLE job (identity TEXT NOT NULL)",
    "CREATE TABLE games (setup INTEGER, number INTEGER, failed INTEGER, outcome TEXT,"
    " PRIMARY KEY (setup, number))",
    "CREATE TABLE inputs (setup INTEGER, plugin TEXT, path TEXT, digest TEXT,"
    " PRIMARY KEY (setup, plugin, path))",
)
MOST_CHECKED = 400  # seeds, for the second bot
_SECOND = 100  # added to the number of a setup that the second bot plays
_STORED = [name for name in attrs.fields_dict(Outcome) if name != "inputs"]


@define
class Journal:
    """One SQLite file: a kill cannot tear it, and it gives games back in order, in flat memory.

    `kept` counts its finished games, even once it cannot be read. If it is an earlier release's,
    `played_by` says which, and it is only reported. It is `concluded` once its run has needed no
    more games.
    """

    _database: sqlite3.Connection
    about: About
    seeds: range
    played_by: str = ""
    concluded: bool = False
    _first: int = 0  # the number under which its first setup is stored
    kept: int = field(init=False, default=Factory(lambda self: self.finished(), takes_self=True))

    @property
    def games(self) -> int:
        return self.about.games(self.seeds)

    def up_to(self, count: int) -> Journal:
        """Only its first seeds, so that a run which is resumed decides as it did before."""
        return evolve(self, seeds=self.seeds[:count])

    def second(self) -> Journal:
        """The second bot's games."""
        return evolve(self, first=_SECOND, seeds=self.seeds[:MOST_CHECKED])

    def conclude(self, concluded: bool) -> None:
        self.concluded = concluded
        stored = json.loads(self._database.execute("SELECT identity FROM job").fetchone()[0])
        text = json.dumps(stored | {"concluded": concluded})
        self._database.execute("UPDATE job SET identity = ?", (text,))

    def record(self, setup: int, outcome: Outcome) -> None:
        if not outcome.error:
            self._record_inputs(setup, outcome.inputs)
        values = [getattr(outcome, name) for name in _STORED]
        text = msgspec.json.encode(values).decode()
        row = (self._first + setup, outcome.seed - self.seeds.start, bool(outcome.error), text)
        self._database.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", row)
        self.kept += not outcome.error

    def _select(self, columns: str, rest: str = "", *values: int) -> sqlite3.Cursor:
        """Query the games of its own setups and seeds."""
        query = f"SELECT {columns} FROM games WHERE setup BETWEEN ? AND ? AND number < ? {rest}"
        last = self._first + len(self.about.sides) - 1
        return self._database.execute(query, (self._first, last, len(self.seeds), *values))

    def _record_inputs(self, setup: int, inputs: tuple[Input, ...]) -> None:
        known = set(_inputs(self._database, setup))
        for each in sorted(set(inputs) - known):
            try:
                self._database.execute("INSERT INTO inputs VALUES (?, ?, ?, ?)", (setup, *each))
            except sqlite3.IntegrityError:
                raise LabError(
                    f"{Path(each.path).name}, which a plugin reads, has changed during the run; "
                    "put it back as it was, or begin a new journal"
                ) from None

    def samples(self) -> Iterator[Task]:
        """Each setup's first finished game, to play again and `confirm`."""
        for setup in range(len(self.about.sides)):
            if game := self._sample(setup):
                yield Task(setup, game.seed, game.edits)

    def _sample(self, setup: int) -> Outcome | None:
        return next((game for game in self.outcomes(setup) if not game.error), None)

    def confirm(self, setup: int, again: Outcome) -> None:
        """Refuse rules that have changed in a way that no hash shows, such as by a new file."""
        known = {"", *(row[0] for row in self._database.execute("SELECT digest FROM inputs"))}
        if new := [each.path for each in again.inputs if each.digest not in known]:
            change = f"a plugin now reads {Path(new[0]).name}"
        elif again.digest != getattr(self._sample(setup), "digest", ""):
            change = f"seed {again.seed} now gives {again.error or 'another game'}"
        else:
            return
        raise LabError(
            f"the journal is of other rules: {change}; put back what has changed, "
            "or begin a new journal"
        )

    def played(self) -> int:
        """How many of the games have ended or failed."""
        return int(self._select("count(*)").fetchone()[0])

    def finished(self) -> int:
        """How many of the games have been played to their end."""
        return int(self._select("count(*)", "AND NOT failed").fetchone()[0])

    def reached(self) -> range:
        """The seeds up to the last that was played."""
        return self.seeds[: self._select("coalesce(max(number), 0)").fetchone()[0] + 1]

    def lacks(self, task: Task) -> bool:
        """Whether a game is still to be played, or has failed before."""
        query = "SELECT 1 FROM games WHERE setup = ? AND number = ? AND NOT failed"
        key = (self._first + task.setup, task.seed - self.seeds.start)
        return not self._database.execute(query, key).fetchone()

    def outcomes(self, setup: int) -> Iterator[Outcome]:
        """One setup's games, by seed."""
        rows = self._select("outcome", "AND setup = ? ORDER BY number", self._first + setup)
        return (_outcome(text) for (text,) in rows)

    def pairs(self, setup: int) -> Iterator[tuple[Outcome, Outcome]]:
        """Both games of each seed that was finished under the first setup and this one."""
        query = (
            "SELECT a.outcome, b.outcome FROM games a JOIN games b USING (number) WHERE a.setup = ?"
            " AND b.setup = ? AND number < ? AND NOT a.failed AND NOT b.failed ORDER BY number"
        )
        keys = (self._first, self._first + setup, len(self.seeds))
        for before, after in self._database.execute(query, keys):
            yield _outcome(before), _outcome(after)


def _outcome(text: str) -> Outcome:
    """A row has the fields in order. An earlier release's has fewer."""
    return msgspec.convert(dict(zip(_STORED, json.loads(text), strict=False)), Outcome)


def _inputs(database: sqlite3.Connection, setup: int) -> list[Input]:
    query = "SELECT plugin, path, digest FROM inputs WHERE setup = ?"
    return [Input(*row) for row in database.execute(query, (setup,))]


@contextlib.contextmanager
def _connected(path: Path, advice: str, flags: str = "") -> Iterator[sqlite3.Connection]:
    # Not `as_uri`, which gives a Windows share's server as a host, and SQLite takes none.
    address = f"file:{quote(os.fsencode(path.resolve()), safe='')}?{flags}"
    try:
        database = sqlite3.connect(address, timeout=0, isolation_level=None, uri=True)
        with contextlib.closing(database):
            yield database
    except sqlite3.Error as error:
        problem = {
            "SQLITE_BUSY": f"another run is using it; wait for that, or {advice}",
            "SQLITE_NOTADB": f"it is not a journal; {advice}",
            "SQLITE_CORRUPT": f"it is damaged; {advice}",
        }.get(error.sqlite_errorname, f"{error}; check the path and the disk")
        raise LabError(f"{path}: {problem}") from None


@contextlib.contextmanager
def opened(path: Path, job: Job) -> Iterator[Journal]:
    """The job's journal, new or continued. A file that is anything else is left untouched."""
    with _connected(path, "name a new file") as database:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        # With no write-ahead log, which would keep the latest games in a second file.
        yield Journal(database, job.about, job.seeds, _claim(database, job, path))


@contextlib.contextmanager
def for_reading(path: Path) -> Iterator[Journal]:
    """Any release's journal, with all the games that it holds. No code or pack is run for it."""
    advice = "give a file that --journal wrote"
    if not path.is_file():
        raise LabError(f"{path}: there is no such file; {advice}")
    # After a kill, SQLite has a file beside it to take in. Otherwise it need write nothing.
    is_whole = not any(Path(f"{path.resolve()}-{end}").exists() for end in ("journal", "wal"))
    with _connected(path, advice, "immutable=1" if is_whole else "") as database:
        if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
            raise LabError(f"{path}: it is not a journal; {advice}")
        try:
            identity = json.loads(database.execute("SELECT identity FROM job").fetchone()[0])
            if "about" in identity:
                about = msgspec.convert(identity["about"], About)
            else:
                about = from_identity(identity, identity[BUILDS])
            (last,) = database.execute("SELECT max(number) FROM games").fetchone()
            if last is None:
                raise LabError(f"{path} holds no game yet; repeat the command that began it")
            (planned,) = database.execute("PRAGMA user_version").fetchone()  # 0 before release 0.3
            seeds = range(identity["seed"], identity["seed"] + max(planned, last + 1))
            release = _release(identity)
            played_by = release if release != meeplug.__version__ else ""
            yield Journal(database, about, seeds, played_by, identity.get("concluded", False))
        except (ValueError, LookupError, TypeError, msgspec.ValidationError) as error:
            raise LabError(f"{path}: it is damaged, or from a later release ({error})") from None


def _release(identity: dict[str, Any]) -> str:
    return str(identity[BUILDS][0]["meeplug-core"].partition(" ")[0].partition("+")[0])


def _claim(database: sqlite3.Connection, job: Job, path: Path) -> str:
    """The earlier release that played all of the job's games, if any did."""
    identity = json.dumps(job.identity())
    is_new = path.stat().st_size == 0 if path.exists() else True
    database.execute("BEGIN EXCLUSIVE")
    if is_new:
        for statement in SCHEMA:
            database.execute(statement)
        stored = json.loads(identity) | {"about": msgspec.to_builtins(job.about)}
        database.execute("INSERT INTO job VALUES (?)", (json.dumps(stored),))
    elif database.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
        raise LabError(f"{path}: it is not a journal; name a new file")
    theirs = json.loads(database.execute("SELECT identity FROM job").fetchone()[0])
    release = _release(theirs)
    is_earlier = release != meeplug.__version__
    if difference := _difference(json.loads(identity), theirs, same_code=not is_earlier):
        raise LabError(
            f"{path} is the journal of another job: it differs in its {difference}; "
            "repeat that job's command, or name a new file"
        )
    query = "SELECT count(*) FROM games WHERE number < ?"
    played = database.execute(query, (len(job.seeds),)).fetchone()[0]
    if is_earlier and played < job.about.games(job.seeds):
        raise LabError(
            f"{path} holds {played:,} games that meeplug {release} played, and another release's "
            "are never added to them; ask for no more --games than it holds, or name a new file"
        )
    if not is_earlier:
        _check_inputs(database, job, path)
        database.execute(f"PRAGMA user_version = {len(job.seeds)}")
    database.execute("COMMIT")
    return release if is_earlier else ""


def _check_inputs(database: sqlite3.Connection, job: Job, path: Path) -> None:
    for number, setup in enumerate(job.setups):
        sources = sources_of(setup.load(), setup.bots.values())
        for each in _inputs(database, number):
            if digest(file := each.file(sources)) != each.digest:
                raise LabError(
                    f"{path} is the journal of other rules: {file}, which a plugin reads, has "
                    "changed; put it back as it was, or name a new file"
                )


def _difference(ours: dict[str, Any], theirs: dict[str, Any], *, same_code: bool) -> str:
    """The first part in which two jobs differ. Without `same_code`, builds count by name alone."""
    for part, own in ours.items():
        other = theirs.get(part)
        if part != BUILDS or other is None:
            if own != other and (same_code or part != SECOND_BOT):
                return part
        elif not same_code:
            if [*map(list, own)] != [*map(list, other)]:
                return part
        elif own != other:
            unlike = next(filter(None, map(differences, own, other, strict=False)), "")
            return f"{part} ({unlike})" if unlike else part
    return ""
