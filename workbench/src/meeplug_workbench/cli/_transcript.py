"""The transcript of a game: its log round by round, and the table at the end."""

import contextlib
import io
import sys
from collections.abc import Collection, Mapping
from typing import Any

from meeplug import Game, LogLine

from .._board.words import standing
from .._interruptions import past_decisions
from ._output import counted, say, show_table

_CLEAR = "\033[H\033[2J\033[3J"  # the screen, and what has scrolled off it


def read_log(game: Game, start: int = 0) -> list[LogLine]:
    """Reading it plays the game again, and what a plugin prints has been shown once already."""
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return game.log(start)


def last_round_of(game: Game, seats: Collection[str]) -> int:
    """The round in which one of these seats last acted. They have yet to hear what followed."""
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        past = past_decisions(game, game.earliest)
        rounds = [number for _, decision, number in past if decision.seat in seats]
    return max(rounds, default=0) if seats else game.round


class Transcript:
    def __init__(
        self, game: Game, players: dict[str, str], *, first_round: int = 0, with_seed: bool = True
    ) -> None:
        self._game, self._players, self._with_seed = game, players, with_seed
        self._opened = False
        self._heading = self._notice = ""
        self._exposed: str | None = None  # a seat whose secret the screen may show
        self._read: dict[str, int] = {}  # by seat, its `_next` when it last had the keyboard
        lines = read_log(game) if first_round else []
        rounds = [line.index for line in lines if line.heading == 1 and line.round <= first_round]
        self._first = self._next = max(rounds, default=0)

    def catch_up(self) -> None:
        """Print what has happened since the last call."""
        if not self._opened:
            self._open()
        for line in read_log(self._game, self._next):
            self._next = line.index + 1
            if line.heading == 1:
                self._heading = ""
                say(f"\n{line.text}", bold=True, underline=True)
            elif line.heading:
                self._heading = line.text  # held back, in case nothing happens under it
            else:
                if self._heading:
                    say(f"  {self._heading}", bold=True)
                    self._heading = ""
                say(f"    {line.text}")

    def note_reader(self, seat: str, is_secret: bool) -> None:
        """A person has read all that is printed so far, and is shown what may be a secret."""
        self._read[seat], self._notice = self._next, ""
        self._exposed = seat if is_secret else self._exposed

    def hide_secrets(self, reader: str | None = None) -> None:
        """Clear the screen if it may show a secret. `catch_up` then repeats what was not read."""
        if self._exposed and _clear_screen():
            self._next = min(self._read.get(reader or self._exposed, self._first), self._next)
            if self._notice:
                say(self._notice)
        self._exposed = None

    def rewind(self, earlier: Game, notice: str = "") -> None:
        """Go on from where an undo has left the log. The `notice` outlasts a cleared screen."""
        self._next = max((line.index + 1 for line in read_log(earlier)), default=0)
        self._read = {seat: min(read, self._next) for seat, read in self._read.items()}
        self._first, self._heading, self._notice = min(self._first, self._next), "", notice

    def _open(self) -> None:
        game, rules = self._game, self._game.rules
        base, *extras = [m.title for m in (*rules.plugins.values(), *rules.packs.values())]
        say(f"{base} with {', '.join(extras)}" if extras else base, bold=True)
        say(
            ", ".join(
                f"{rules.title(seat)} ({' '.join(player.split())})"
                for seat, player in self._players.items()
            )
        )
        options = [f"{name}={value}".lower() for name, value in rules.options.items()]
        say(", ".join([*([f"Seed {game.seed}"] if self._with_seed else []), *options]) + "\n")
        self._opened = True

    def close(self) -> None:
        self.catch_up()
        game, title = self._game, self._game.rules.title
        results = dict.fromkeys(game.result.winners if game.result else (), "wins")
        show_seats(game, game.view(), Player=self._players, Result=results)
        say()
        length = f"{counted(game.round, 'round')} and {counted(game.decisions, 'decision')}"
        if game.result is None:
            say(f"Stopped in round {game.round}, after {counted(game.decisions, 'decision')}.")
        else:
            teams = [name for name, seats in game.teams.items() if seats == game.result.winners]
            winners = [title(each) for each in teams or game.result.winners]
            who = f"Winner{'s' if len(winners) > 1 else ''}: {', '.join(winners) or 'nobody'}"
            say(f"{who} ({game.result.reason}), after {length}.", bold=True)


def _clear_screen() -> bool:
    """Clear the terminal and what Up would recall, and tell whether there is a terminal."""
    if readline := sys.modules.get("readline"):
        readline.clear_history()
    sys.stdout.flush()
    # Under `| tee`, only stderr leads to it.
    for stream in (sys.stdout, sys.stderr) if sys.stdin and sys.stdin.isatty() else (sys.stdout,):
        if stream.isatty():
            print(_CLEAR, end="", file=stream, flush=True)
            return True
    return False


def show_seats(game: Game, view: dict[str, Any], **columns: Mapping[str, str]) -> None:
    """Print each seat's standing, and then some more columns, given by seat."""
    rows = {seat: standing(game, view, seat) for seat in game.seats}
    teams = {seat: game.rules.title(name) for name, seats in game.teams.items() for seat in seats}
    columns = {"Team": teams, **columns}
    labels = list(dict.fromkeys(label for row in rows.values() for label in row))
    cells = [
        [game.rules.title(seat)]
        + [row.get(label, "") for label in labels]
        + [column.get(seat, "") for column in columns.values()]
        for seat, row in rows.items()
    ]
    say()
    show_table(["Seat", *labels, *columns], cells)


def summary(game: Game) -> dict[str, Any]:
    result = game.result
    return {
        "game": game.rules.game,
        "seed": game.seed,
        "seats": list(game.seats),
        "players": game.players,
        "over": result is not None,
        "winners": list(result.winners) if result else [],
        "ending": result.reason if result else None,
        "rounds": game.round,
        "decisions": game.decisions,
        "digest": game.digest,
    }
