"""A CSV row for each game."""

import csv
from typing import TextIO

from ..journal import Journal

_COLUMNS = ("seed", "seats", "winners", "ending", "rounds", "decisions", "digest", "error")


def write_sheet(file: TextIO, journal: Journal) -> None:
    """If a run has several sides, each row begins with its `side` and ends with that one's name."""
    about, sheet = journal.about, csv.writer(file)
    seats = list(dict.fromkeys(seat for side in about.sides for seat in side.bots))
    scored = seats * any(side.score for side in about.sides)
    graded = seats * any(side.has_margin for side in about.sides)
    names = [([_inert(side.name)] if len(about.sides) > 1 else []) for side in about.sides]
    is_addition = about.kind == "compare" and not about.replaces
    labels = [["without"], ["with"]] if is_addition else names
    more = [*(f"score {s}" for s in scored), *(f"margin {s}" for s in graded)]
    varied = {"impact": ["blank"], "tune": ["edits"]}.get(about.kind, [])
    more += varied + ["name"] * len(names[0])
    sheet.writerow(["side"] * len(names[0]) + [*_COLUMNS, *more])
    for setup, (label, name) in enumerate(zip(labels, names, strict=True)):
        for game in journal.outcomes(setup):
            cells = [" ".join(game.seats), " ".join(game.winners), _inert(game.ending)]
            lengths = ["", ""] if game.error else [game.rounds, game.decisions]
            scores = [game.details.scores.get(seat, "") for seat in scored]
            margins = [
                round(game.details.margins[s], 3) if s in game.details.margins else ""
                for s in graded
            ]
            changes = [*map(".".join, game.blanked), *(f"{path}={n}" for path, n in game.edits)]
            blank = [" ".join(changes)] if varied else []
            row = [game.seed, *cells, *lengths, game.digest, _inert(game.error)]
            sheet.writerow([*label, *row, *scores, *margins, *blank, *name])


def _inert(text: str) -> str:
    """A plugin's text on one line, marked as text if a spreadsheet would run it as a formula."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line
