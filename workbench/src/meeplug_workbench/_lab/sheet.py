"""A CSV row for each game."""

from __future__ import annotations

import csv
from typing import TextIO

from .journal import Journal

_COLUMNS = ("seed", "seats", "winners", "ending", "rounds", "decisions", "digest", "error")


def write_sheet(file: TextIO, journal: Journal) -> None:
    """A comparison's rows begin with their `side`."""
    sides = [[]] if len(journal.job.setups) == 1 else [["without"], ["with"]]
    sheet = csv.writer(file)
    sheet.writerow(["side"] * len(sides[0]) + list(_COLUMNS))
    for setup, side in enumerate(sides):
        for game in journal.outcomes(setup):
            cells = [" ".join(game.seats), " ".join(game.winners), _inert(game.ending)]
            lengths = ["", ""] if game.error else [game.rounds, game.decisions]
            sheet.writerow([*side, game.seed, *cells, *lengths, game.digest, _inert(game.error)])


def _inert(text: str) -> str:
    """A plugin's text on one line, marked as text if a spreadsheet would run it as a formula."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line
