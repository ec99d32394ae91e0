"""Named phases, and the steps that run them round after round."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from . import events, specs
from .answers import Instead
from .content import Effect
from .dispatch import suppressed
from .errors import SelectionError, blame
from .markers import expecting
from .names import unknown
from .pieces import Event, Source
from .steps import Step, Steps, as_steps, step

if TYPE_CHECKING:
    from .game import Game


@frozen
class Phase:
    """A named part of the game. `end.check` is a part of `end`; `setup` runs once, before round 1.

    `step` is a `@step` function. If it needs a `seat`, it runs for each seat in order; if its
    `seat` is optional, it runs once. A phase runs its step and then its parts, in the order of
    contribution unless `before` or `after` names a sibling. One that is not `scheduled` runs only
    through `game.run` or `run_phase`. A `title` makes it a heading in the log.
    """

    id: str
    step: Callable[..., Step] | None = None
    title: str = field(default="", kw_only=True)
    before: str = field(default="", kw_only=True)
    after: str = field(default="", kw_only=True)
    scheduled: bool = field(default=True, kw_only=True)


def arranged(contributed: Iterable[Phase]) -> tuple[dict[str, Phase], dict[str, tuple[str, ...]]]:
    """The phases by id, and the scheduled parts of each; those of a round are under ''."""
    phases = {"setup": Phase("setup", title="Setup", scheduled=False)}
    for phase in contributed:
        if phase.id in phases or phase.id == "round":
            raise SelectionError(f"the phase '{phase.id}' is declared twice; use replace_phase")
        if phase.step is not None and not hasattr(phase.step, "meeplug_run"):
            raise SelectionError(f"the phase '{phase.id}' needs a @step function, not yet called")
        if phase.before and phase.after:
            raise SelectionError(f"the phase '{phase.id}' takes `before` or `after`, not both")
        phases[phase.id] = phase
    parts: dict[str, list[str]] = {"": []} | {name: [] for name in phases}
    waiting = sorted(phases.values(), key=lambda phase: bool(phase.before or phase.after))
    while waiting:
        placed = [phase for phase in waiting if _placed(phase, parts)]
        if not placed:
            stuck = waiting[0]
            problem = unknown("sibling", stuck.before or stuck.after, parts[_parent(stuck.id)])
            raise SelectionError(f"the phase '{stuck.id}' cannot be placed: {problem}")
        waiting = [phase for phase in waiting if phase not in placed]
    return phases, {
        name: tuple(part for part in ids if phases[part].scheduled) for name, ids in parts.items()
    }


def _parent(name: str) -> str:
    return name.rpartition(".")[0]


def _placed(phase: Phase, parts: dict[str, list[str]]) -> bool:
    siblings = parts.get(_parent(phase.id))
    if siblings is None:
        problem = unknown("parent", _parent(phase.id), filter(None, parts))
        raise SelectionError(f"the phase '{phase.id}' has an {problem}")
    anchor = phase.before or phase.after
    if anchor and anchor not in siblings:
        return False
    place = siblings.index(anchor) + (not phase.before) if anchor else len(siblings)
    siblings.insert(place, phase.id)
    return True


@step
def next_round(game: Game) -> Steps:
    game._turn_page()
    game._emit(Event(events.round_started.__name__, amount=game.round))
    return [*map(run_phase, game.rules._parts[""]), next_round()]


@step
def run_phase(game: Game, phase: str, seat: str | None = None) -> Steps:
    """A step that runs a named phase, for one seat if given."""
    instead = expecting(Instead, specs.replace_phase, game, phase, seat)
    if instead is not None and not instead.steps:
        return None
    outer, game._state.phase = game._state.phase, phase
    game._emit(Event("phase_started", seat, None, "", phase))
    if instead is not None:
        return [*instead.steps, end_phase(phase, seat, outer)]
    body: Any = game.rules.phases[phase].step
    steps: list[Step]
    if body is None:
        steps = []
    elif "seat" not in body.meeplug_parameters:
        steps = [body()]
    elif seat is None and "seat" in body.meeplug_required:
        steps = [seat_part(phase, each) for each in specs.turn_order(game, phase)]
    else:
        steps = [body(seat)]
    return [
        *steps,
        *[run_phase(part, seat) for part in game.rules._parts[phase]],
        end_phase(phase, seat, outer),
    ]


@step
def seat_part(game: Game, phase: str, seat: str) -> Steps:
    if (instead := expecting(Instead, specs.replace_phase, game, phase, seat)) is not None:
        return instead.steps
    body: Any = game.rules.phases[phase].step
    return body(seat)  # type: ignore[no-any-return]


@step
def end_phase(game: Game, phase: str, seat: str | None, outer: str) -> Steps:
    game._state.phase = outer
    game._emit(Event("phase_ended", seat, None, "", phase))
    return None


@step
def resolve_effect(game: Game, effect: Effect, source: Source) -> Steps:
    silenced = suppressed("resolve", ("game", "effect", "source"), (game, effect, source))
    if silenced and game.rules._silences(silenced, effect, source):
        return None
    try:
        return as_steps(effect.resolve(game, source))
    except Exception as error:
        plugin = game._registry.owners.get(type(effect), "")
        raise blame(error, plugin, f"effect '{effect.id}'")  # noqa: B904


def resolve(effects: Iterable[Effect], source: Source) -> list[Step]:
    """Steps that resolve the one-off ones among `effects`, in order, for a card or figure."""
    return [resolve_effect(effect, source) for effect in effects if effect.resolves]
