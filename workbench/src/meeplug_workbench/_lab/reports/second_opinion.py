"""What a second bot makes of the main findings."""

from ..second_opinion import Check, SecondOpinion
from .findings import Row, Section, change_cells, counted


def of_second_opinion(opinion: SecondOpinion) -> Section:
    notes = [
        f"The bot {opinion.bot} has played {counted(opinion.games, 'game')} more, in every seat."
    ]
    if disputed := [check.finding for check in opinion.checks if check.verdict == "disagrees"]:
        notes.append(
            f"It disagrees on these, so they may be the bots' doing: {'; '.join(disputed)}."
        )
    else:
        notes.append("It disagrees with none of the main findings.")
    columns = ("Finding", "Found", opinion.bot, "Interval", "Verdict")
    return Section("A second bot", notes, columns, list(map(_row, opinion.checks)))


def _row(check: Check) -> Row:
    scale = 100 if check.in_wins else 1
    first, second = change_cells(check.first, scale, 1), change_cells(check.second, scale, 1)
    cells = (first[0], *second[:2], check.verdict)
    return Row(check.finding, cells, marked=check.verdict == "disagrees")
