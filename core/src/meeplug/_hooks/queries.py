"""The queries that play asks. Each body is the value before any plugin answers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._model.content import AreaId, SeatId
from .._model.pieces import Event, Figure
from .._model.steps import Step
from .answers import Cost, Instead, Refusal
from .board import Board
from .markers import declare, hookspec


@hookspec.adjust
def corruption_contribution(game: Board, area: str, seat: str) -> int:
    """What a seat counts for when an area's corruption is ranked. Starts at 0.

    Asked for every seat as a ruined area is scored.

    Example:
        return Add(2, rule="Old grudge") if seat == "khorne" else None
    """
    return 0


@hookspec.adjust
def move_limit(game: Board, figure: Figure) -> int | None:
    """How many Moves a figure may make this turn. Starts as None: no limit.

    Asked before each decision of a turn in which the figure could move.

    Example:
        return AtMost(1, rule="Limp") if figure.wounds else None
    """
    return None


@hookspec.contribute
def followers(game: Board, figure: Figure, origin: str) -> list[Figure]:
    """The figures that go along when `figure` leaves `origin` by a Move.

    Asked just before the Move. They arrive where it ends, before anything else happens.

    Example:
        return [other for other in game.figures(origin) if other.kind == "hound"]
    """
    return []


@hookspec.adjust
def neighbours(game: Board, area: str, seat: str | None) -> tuple[AreaId, ...]:
    """The areas that are adjacent to `area` for `seat`, or for no seat. Starts as its links.

    Asked whenever a rule needs adjacency.

    Example:
        return AtLeast(["norsca"], rule="Longships") if seat == "khorne" else None
    """
    return game.area(area).links


@hookspec.adjust
def starting_marks(game: Board, kind: str, area: str) -> tuple[str, ...]:
    """The marks that a figure of `kind` arrives with. Starts empty.

    Asked when one is placed from stock, and when a scenario sets one.

    Example:
        return Add(["hidden"], rule="Stealth") if kind == "spy" else None
    """
    return ()


@hookspec.forbid
def forbid(game: Board, seat: str) -> list[Refusal]:
    """What a seat may not do on its turn, as patterns over the fields of its actions.

    Asked once for each decision of a turn. Prompts inside effects are not subject to it.

    Example:
        return Refusal("The pass is snowed in.", rule="Winter", action="summon", area="norsca")
    """
    return []


@declare("contribute", Cost)
def action_costs(game: Board, seat: str) -> list[Cost]:
    """Changes to the prices of a seat's actions, as patterns. No price falls below 0.

    Asked once for each decision of a turn, and when the action is paid for.

    Example:
        return Cost(Add(1, rule="Toll"), action="summon", area="empire")
    """
    return []


@declare("replace", Instead)
def intercept(game: Board, event: Event) -> Instead | None:
    """Cancel or replace a change before it lands. `event` is what would be announced.

    Asked by every verb, so also by those that the substitute steps use. The step `proceed(event)`
    lets the change land after all.

    Example:
        return Instead(rule="Ward") if event.name == "figure_removed" else None
    """
    return None


@hookspec.adjust
def turn_order(game: Board, phase: str) -> tuple[SeatId, ...]:
    """The seats that act in a phase, in order. Starts as `game.seats`.

    Asked as a phase that goes seat by seat begins, and wherever else a game says so.

    Example:
        return Set(game.seats[::-1], rule="Backlash") if phase == "summoning" else None
    """
    return game.seats


@declare("replace", Instead)
def replace_phase(game: Board, phase: str, seat: str | None) -> Instead | None:
    """Skip or replace a named phase.

    Asked as it starts, with `seat` None; and for each seat, if it is run seat by seat. A replaced
    phase loses its parts, but still starts and ends. A skipped one announces nothing.

    Example:
        return Instead(rule="Famine") if (phase, seat) == ("draw", "khorne") else None
    """
    return None


@declare("replace", Instead)
def replace_step(game: Board, step: Step) -> Instead | None:
    """Skip or replace any step, known by `step.name` and `step.arguments`.

    Asked before every step. The step itself may be among the substitutes, or behind a prompt.

    Example:
        return Instead(warn(), step, rule="Omen") if step.name == "battle" else None
    """
    return None


@declare("suppress", str)
def suppress(game: Board, hook: str, seat: str | None, arguments: Mapping[str, Any]) -> list[str]:
    """Names whose answers to `hook` are dropped: of rules, effects, plugins, cards or figures.

    Asked whenever another hook has answers, with that hook's `arguments` and the `seat` that it
    concerns, if any; and with the hook `resolve` before a one-off effect. It cannot be suppressed.

    Example:
        return "Reach" if seat == "tzeentch" else None
    """
    return []
