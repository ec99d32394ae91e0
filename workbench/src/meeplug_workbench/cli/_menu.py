"""A decision's actions, numbered. A long list becomes a grid with a column for each area."""

from collections.abc import Sequence

from meeplug import Action, Game

from ._output import console, flow, say, table

_SHORT_LIST = 16
_LETTERS = 4  # of an area's name, in a column's heading
_ROOM_FOR_TEXT = 30

Rows = dict[tuple[str, str], dict[str, int]]  # by text and hint, the number for each area


def show_actions(game: Game, actions: Sequence[Action]) -> None:
    """Print some of the decision's actions, each with its number among them all."""
    assert game.decision is not None
    numbers = {action: number for number, action in enumerate(game.decision.actions, 1)}
    rows: Rows = {}
    singles = []
    for action in actions:
        text, _, last = action.rpartition(" ")
        if len(actions) > _SHORT_LIST and last in game.areas:
            rows.setdefault((text, game.hint(action)), {})[last] = numbers[action]
        else:
            singles.append(action)
    if rows:
        _show_rows(game, rows)
    for action in singles:
        hint = game.hint(action)
        say(f"{numbers[action]:>4}  {action}" + (f"  ({hint})" if hint else ""))


def _show_rows(game: Game, rows: Rows) -> None:
    screen = console()
    areas = [area for area in game.areas if any(area in row for row in rows.values())]
    headings = [area[:_LETTERS] for area in areas]
    fits = _ROOM_FOR_TEXT + (_LETTERS + 1) * len(areas) <= screen.width
    labelled = {
        f"{text}" + (f" ({hint})" if hint else ""): row for (text, hint), row in rows.items()
    }
    if fits and len(set(headings)) == len(areas):
        cells = [[label, *(row.get(area, "") for area in areas)] for label, row in labelled.items()]
        grid = table(["", *headings], cells)
        grid.box = None
        for column in grid.columns[1:]:
            column.justify, column.no_wrap = "right", True
        screen.print(grid)
        return
    for label, row in labelled.items():
        say(f"  {label}")
        flow("", (f"{number} {area}" for area, number in row.items()), margin=6)
