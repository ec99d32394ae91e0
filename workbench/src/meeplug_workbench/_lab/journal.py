"""The journal: every game of a run, on disk as soon as it is over."""

from __future__ import annotations

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

import meeplug

from .builds import differences
from .errors import LabError
from .jobs import BUILDS, Job
from .playing import Outcome

_APPLICATION = int.from_bytes(b"mlab")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    "CREATE TABLE job (identity TEXT NOT NULL)",
    "CREATE TABLE games (setup INTEGER, number INTEGER, failed INTEGER, outcome TEXT,"
    " PRIMARY KEY (setup, number))",
)


class Journal:
    """An SQLite file: a kill cannot tear it, and it gives games back in order, in flat memory.

    `kept` counts its finished games, even once it cannot be read. If it is an earlier release's,
    `played_by` says which, and it is only reported.
    """

    def __init__(self, database: sqlite3.Connection, job: Job, played_by: str = "") -> None:
        self._database, self.job, self.played_by = database, job, played_by
        self.kept = self.finished()

    def record(self, setup: int, outcome: Outcome) -> None:
        number, text = outcome.seed - self.job.seeds.start, json.dumps(attrs.astuple(outcome))
        row = (setup, number, bool(outcome.error), text)
        self._database.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", row)
        self.kept += not outcome.error

    def finished(self) -> int:
        """How many of the job's games have been played to their end."""
        query = "SELECT count(*) FROM games WHERE number < ? AND NOT failed"
        return int(self._database.execute(query, (len(self.job.seeds),)).fetchone()[0])

    def pending(self) -> Iterator[tuple[int, int]]:
        """The setup and seed of each game that is still to be played, or that failed before."""
        query = "SELECT 1 FROM games WHERE setup = ? AND number = ? AND NOT failed"
        for number, seed in enumerate(self.job.seeds):
            for setup in range(len(self.job.setups)):
                if not self._database.execute(query, (setup, number)).fetchone():
                    yield setup, seed

    def outcomes(self, setup: int) -> Iterator[Outcome]:
        """One setup's games, by seed."""
        query = "SELECT outcome FROM games WHERE setup = ? AND number < ? ORDER BY number"
        for (text,) in self._database.execute(query, (setup, len(self.job.seeds))):
            yield _outcome(text)

    def pairs(self) -> Iterator[tuple[Outcome, Outcome]]:
        """Both games of each seed that was finished under both setups."""
        query = (
            "SELECT a.outcome, b.outcome FROM games a JOIN games b USING (number) WHERE a.setup = 0"
            " AND b.setup = 1 AND number < ? AND NOT a.failed AND NOT b.failed ORDER BY number"
        )
        for before, after in self._database.execute(query, (len(self.job.seeds),)):
            yield _outcome(before), _outcome(after)


def _outcome(text: str) -> Outcome:
    seed, seats, winners, ending, rounds, decisions, digest, plays, error = json.loads(text)
    plays = tuple(map(tuple, plays))
    return Outcome(
        seed, tuple(seats), tuple(winners), ending, rounds, decisions, digest, plays, error
    )


@contextlib.contextmanager
def opened(path: Path, job: Job) -> Iterator[Journal]:
    """The job's journal, new or continued. A file that is anything else is left untouched."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            played_by = _claim(database, job, path)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            yield Journal(database, job, played_by)
    except sqlite3.Error as error:
        problem = {
            "SQLITE_BUSY": "another run is using it; wait for that, or name a new file",
            "SQLITE_NOTADB": "it is not a journal; name a new file",
            "SQLITE_CORRUPT": "it is damaged; name a new file",
        }.get(error.sqlite_errorname, f"{error}; check the path and the disk")
        raise LabError(f"{path}: {problem}") from None


def _claim(database: sqlite3.Connection, job: Job, path: Path) -> str:
    """The earlier release that played all of the job's games, if any did."""
    identity = json.dumps(job.identity())
    is_new = path.stat().st_size == 0 if path.exists() else True
    database.execute("BEGIN EXCLUSIVE")
    if is_new:
        for statement in _SCHEMA:
            database.execute(statement)
        database.execute("INSERT INTO job VALUES (?)", (identity,))
    elif database.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
        raise LabError(f"{path}: it is not a journal; name a new file")
    theirs = json.loads(database.execute("SELECT identity FROM job").fetchone()[0])
    release: str = theirs[BUILDS][0]["meeplug-core"].partition(" ")[0].partition("+")[0]
    is_earlier = release != meeplug.__version__
    if difference := _difference(json.loads(identity), theirs, same_code=not is_earlier):
        raise LabError(
            f"{path} is the journal of another job: it differs in its {difference}; "
            "repeat that job's command, or name a new file"
        )
    query = "SELECT count(*) FROM games WHERE number < ?"
    played = database.execute(query, (len(job.seeds),)).fetchone()[0]
    if is_earlier and played < job.games:
        raise LabError(
            f"{path} holds {played:,} games that meeplug {release} played, and another release's "
            "are never added to them; ask for no more --games than it holds, or name a new file"
        )
    database.execute("COMMIT")
    return release * is_earlier


def _difference(ours: dict[str, Any], theirs: dict[str, Any], *, same_code: bool) -> str:
    """The first part in which two jobs differ. Without `same_code`, builds count by name alone."""
    for part, own in ours.items():
        other = theirs.get(part)
        if part != BUILDS or other is None:
            if own != other:
                return part
        elif not same_code:
            if [*map(list, own)] != [*map(list, other)]:
                return part
        elif own != other:
            unlike = next(filter(None, map(differences, own, other)), "")
            return f"{part} ({unlike})" if unlike else part
    return ""
