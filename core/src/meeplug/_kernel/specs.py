"""The core's question hooks. Each body is the value before any plugin answers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .answers import Cost, Instead, Refusal
from .content import AreaKind, SeatKind
from .markers import hookspec, suppress_spec
from .pieces import Event, Figure
from .steps import Step

if TYPE_CHECKING:
    from .game import Game
    from .phases import Phase
    from .rules import Rules
    from .view import Gauge


@hookspec.adjust
def corruption_contribution(game: Game, area: str, seat: str) -> int:
    """What a seat counts for when an area's corruption is ranked. Starts at 0.

    Asked for every seat as a ruined area is scored.

    Example:
        return Add(2, rule="Old grudge") if seat == "khorne" else None
    """
    return 0


@hookspec.adjust
def move_limit(game: Game, figure: Figure) -> int | None:
    """How many Moves a figure may make this turn. Starts as None: no limit.

    Asked before each decision of a turn in which the figure could move.

    Example:
        return AtMost(1, rule="Limp") if figure.wounds else None
    """
    return None


@hookspec.contribute
def followers(game: Game, figure: Figure, origin: str) -> list[Figure]:
    """The figures that go along when `figure` leaves `origin` by a Move.

    Asked just before the Move. They arrive where it ends, before anything else happens.

    Example:
        return [other for other in game.figures(origin) if other.kind == "hound"]
    """
    return []


@hookspec.adjust
def neighbours(game: Game, area: str, seat: str | None) -> tuple[str, ...]:
    """The areas that are adjacent to `area` for `seat`, or for no seat. Starts as its links.

    Asked whenever a rule needs adjacency.

    Example:
        return AtLeast(["norsca"], rule="Longships") if seat == "khorne" else None
    """
    return game.area(area).links


@hookspec.adjust
def controller(game: Game, figure: Figure, purpose: str) -> str | None:
    """Who controls a figure for a `purpose`, which each game names. Starts as its owner.

    Asked whenever a rule counts, rolls for or moves a seat's figures.

    Example:
        return Set("slaanesh", rule="Charm") if "charmed" in figure.marks else None
    """
    return figure.owner


@hookspec.adjust
def starting_marks(game: Game, kind: str, area: str) -> tuple[str, ...]:
    """The marks that a figure of `kind` arrives with. Starts empty.

    Asked when one is placed from stock, and when a scenario sets one.

    Example:
        return Add(["hidden"], rule="Stealth") if kind == "spy" else None
    """
    return ()


@hookspec.forbid
def forbid(game: Game, seat: str) -> list[Refusal]:
    """What a seat may not do on its turn, as patterns over the fields of its actions.

    Asked once for each decision of a turn. Questions inside effects are not subject to it.

    Example:
        return Refusal("The pass is snowed in.", rule="Winter", action="summon", area="norsca")
    """
    return []


@hookspec.contribute
def action_costs(game: Game, seat: str) -> list[Cost]:
    """Changes to the prices of a seat's actions, as patterns. No price falls below 0.

    Asked once for each decision of a turn, and when the action is paid for.

    Example:
        return Cost(Add(1, rule="Toll"), action="summon", area="empire")
    """
    return []


@hookspec.replace
def intercept(game: Game, event: Event) -> Instead | None:
    """Cancel or replace a change before it lands. `event` is what would be announced.

    Asked by every verb, so also by those that the substitute steps use. The step `proceed(event)`
    lets the change land after all.

    Example:
        return Instead(rule="Ward") if event.name == "figure_removed" else None
    """
    return None


@hookspec.adjust
def turn_order(game: Game, phase: str) -> tuple[str, ...]:
    """The seats that act in a phase, in order. Starts as `game.seats`.

    Asked as a phase that goes seat by seat begins, and wherever else a game says so.

    Example:
        return Set(game.seats[::-1], rule="Backlash") if phase == "summoning" else None
    """
    return game.seats


@hookspec.replace
def replace_phase(game: Game, phase: str, seat: str | None) -> Instead | None:
    """Skip or replace a named phase.

    Asked as it starts, with `seat` None; and for each seat, if it is run seat by seat. A replaced
    phase loses its parts, but still starts and ends. A skipped one announces nothing.

    Example:
        return Instead(rule="Famine") if (phase, seat) == ("draw", "khorne") else None
    """
    return None


@hookspec.replace
def replace_step(game: Game, step: Step) -> Instead | None:
    """Skip or replace any step, known by `step.name` and `step.arguments`.

    Asked before every step. The step itself may be among the substitutes, or behind a question.

    Example:
        return Instead(warn(), step, rule="Omen") if step.name == "battle" else None
    """
    return None


@suppress_spec
def suppress(game: Game, hook: str, seat: str | None, arguments: Mapping[str, Any]) -> list[str]:
    """Names whose answers to `hook` are dropped: of rules, effects, plugins, cards or figures.

    Asked whenever another hook has answers, with that hook's `arguments` and the `seat` that it
    concerns, if any; and with the hook `resolve` before a one-off effect. It cannot be suppressed.

    Example:
        return "Reach" if seat == "tzeentch" else None
    """
    return []


@hookspec.adjust
def evaluate(game: Game, seat: str) -> float:
    """How good the position is for a seat; higher is better. Starts at 0.

    Asked by bots, on copies in which all that the seat cannot see is dealt again.

    Example:
        return Add(0.5 * game.count(seat, "favour"), rule="Favour")
    """
    return 0.0


@hookspec.contribute
def gauges(game: Game) -> list[Gauge]:
    """Numbers and labels to show on areas, links, figures, seats or the table.

    Asked for every view. Each is public, unless it names its `viewer`.

    Example:
        return [Gauge("Tide", game.round % 3, area="norsca")]
    """
    return []


@hookspec.replace
def narrate(rules: Rules, event: Event) -> str | None:
    """An event's line in the log, with its fields in braces; an empty text drops the line.

    Asked when the log is read.

    Example:
        return "{seat} banishes {figure}." if event.cause == "banish" else None
    """
    return None


@hookspec.contribute
def phases(rules: Rules) -> list[Phase]:
    """The parts of setup, the phases of a round, and whatever else a scenario can `run`.

    Asked once, when the selection is loaded.

    Example:
        return Phase("end.tithe", pay_tithe, before="end.check")
    """
    return []


@hookspec.replace
def board(rules: Rules) -> list[AreaKind]:
    """The map, in order. Starts as all content of kind `area`.

    Asked once, when the selection is loaded.

    Example:
        return [area for area in rules.content(AreaKind).values() if area.id != "norsca"]
    """
    return list(rules.content(AreaKind).values())


@hookspec.adjust
def min_players(rules: Rules) -> int:
    """The fewest seats in a game. Starts at 1.

    Asked once, when the selection is loaded.

    Example:
        return Set(2, rule="Duel")
    """
    return 1


@hookspec.adjust
def max_players(rules: Rules) -> int:
    """The most seats in a game. Starts as the number of seats, so a new seat widens it.

    Asked once, when the selection is loaded.

    Example:
        return AtMost(4, rule="Small table")
    """
    return len(rules.content(SeatKind))


@hookspec.contribute
def selection_problems(rules: Rules) -> list[str]:
    """Reasons why these options and this content cannot be played. One refuses the selection.

    Asked once, when the selection is loaded.

    Example:
        return "sudden-death needs rounds=3 or more" if rules.options["rounds"] < 3 else None
    """
    return []


@hookspec.contribute
def scenario_paths(rules: Rules) -> list[Any]:
    """The `ScenarioPath`s that scenarios and positions can `set` and `expect`.

    Asked when one is read. A later path with the same pattern replaces an earlier one.

    Example:
        return ScenarioPath("tide", lambda game: game.slot(Sea).tide)
    """
    return []


@hookspec.contribute
def bots(rules: Rules) -> list[Any]:
    """The `Bot`s that can take a seat, beside the workbench's own.

    Asked when a bot is looked up by name.

    Example:
        return Bot("first", lambda turn: turn.actions[0])
    """
    return []
