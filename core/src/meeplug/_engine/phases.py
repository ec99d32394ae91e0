"""Putting the phases in order, and the steps that run rounds, phases and one-off effects."""

from __future__ import annotations  # else `inspect.signature` fails on the late names

import functools
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from attrs import evolve

from .. import hookspecs
from .._hooks.answers import RawAnswer
from .._hooks.dispatch import is_named
from .._model.content import Content, Effect
from .._model.contributions import Phase
from .._model.errors import FAILURES, Culprit, SelectionError, blame, clash, unknown_id
from .._model.marks import PROJECT
from .._model.names import slug, unknown
from .._model.pieces import Event, Source, cached_event
from .._model.steps import Step, Steps, as_steps, step

if TYPE_CHECKING:
    from .._game import Game
    from .._rules import Rules


class PhaseError(SelectionError):
    """A contributed `phase` has no place in the game."""

    def __init__(self, phase: Phase, problem: str) -> None:
        super().__init__(f"the phase '{phase.id}' {problem}")
        self.phase = phase


def phases_by_id(given: Sequence[RawAnswer], expansions: Collection[str]) -> dict[str, Phase]:
    """Check the answers to the hook `phases`, and add the core's own `setup`."""
    phases, owners = {"setup": Phase("setup", title="Setup", scheduled=False)}, dict[str, str]()
    for phase, provider, _ in given:
        if phase.step is not None and not hasattr(phase.step, "meeplug_run"):
            raise PhaseError(phase, "needs a @step function, not yet called")
        if phase.before and phase.after:
            raise PhaseError(phase, "takes `before` or `after`, not both")
        owner, plugin = owners.get(phase.id, ""), provider.plugin
        if owner in expansions and owner != plugin:
            # Two expansions share a phase that they put in one place: the second adds a part.
            if evolve(phases[phase.id], step=phase.step, title=phase.title) != phase:
                raise clash(owner, plugin, "phase", phase.id)
            phase = Phase(f"{phase.id}.{plugin}", phase.step)
        if phase.id in phases or phase.id == "round":
            raise PhaseError(phase, "is declared twice; use replace_phase")
        phases[phase.id], owners[phase.id] = phase, plugin
    return phases


def schedule(phases: dict[str, Phase]) -> dict[str, tuple[str, ...]]:
    """Return the scheduled parts of each phase, in order. Those of a round are under ""."""
    parts: dict[str, list[Phase]] = {name: [] for name in ("", *phases)}
    for phase in phases.values():
        if (parent := phase.id.rpartition(".")[0]) not in parts:
            raise PhaseError(phase, f"has an {unknown('parent', parent, phases)}")
        parts[parent].append(phase)
    return {name: _in_order(siblings) for name, siblings in parts.items()}


def _in_order(siblings: Sequence[Phase]) -> tuple[str, ...]:
    """Phases that name the same sibling keep the order in which they were contributed."""

    def around(anchor: Phase) -> Iterator[Phase]:
        yield from (p for other in siblings if other.before == anchor.id for p in around(other))
        yield anchor
        yield from (p for other in siblings if other.after == anchor.id for p in around(other))

    placed = [p for free in siblings if not (free.before or free.after) for p in around(free)]
    for phase in siblings:
        if phase not in placed:
            problem = unknown("sibling", phase.before or phase.after, [p.id for p in placed])
            raise PhaseError(phase, f"cannot be placed: {problem}")
    return tuple(phase.id for phase in placed if phase.scheduled)


@step
def next_round(game: Game) -> Steps:
    """Run the phases of a round, and then this step again."""
    state = game._state
    state.past += (tuple(state.events),)
    state.events, state.turn_start = [], 0
    state.round += 1
    game._announce(cached_event("round_started", amount=state.round))
    return [*map(run_phase, game.rules._schedule[""]), next_round()]


@step
def abandon_round(game: Game, then: tuple[Step, ...] = ()) -> Steps:
    """A step that drops all that remains of this round. `then` runs, and the next round begins."""
    state = game._state
    state.restack([pending for pending in state.stack if pending.function is next_round])
    state.phase = ""
    return then


@step
def run_phase(game: Game, phase: str, seat: str | None = None) -> Steps:
    """A step that runs the phase with this id, and its parts. With a `seat`, only that one acts."""
    rules, state = game.rules, game._state
    if phase not in rules.phases:
        raise unknown_id("phase", phase, rules.phases)
    instead = hookspecs.replace_phase(game, phase, seat)
    if instead is not None and not instead.steps:
        return None
    outer, state.phase = state.phase, phase
    game._announce(_phase_event("phase_started", phase, seat))
    if instead is not None:
        return [*instead.steps, end_phase(phase, seat, outer)]
    body: Any = rules.phases[phase].step
    by_seat = body is not None and seat is None and "seat" in body.meeplug_required
    seats = tuple(hookspecs.turn_order(game, phase)) if by_seat else None
    return _phase_steps(body, phase, seat, seats, rules._schedule[phase], outer)


@functools.lru_cache(maxsize=4096)  # every round has the same ones
def _phase_event(name: str, phase: str, seat: str | None) -> Event:
    return Event(name, seat=seat, what=phase)


@functools.lru_cache(maxsize=4096)
def _phase_steps(
    body: Any,
    phase: str,
    seat: str | None,
    seats: tuple[str, ...] | None,
    parts: tuple[str, ...],
    outer: str,
) -> tuple[Step, ...]:
    own = []
    if seats is not None:
        own = [seat_part(phase, each) for each in seats]
    elif body is not None:
        own = [body(seat) if "seat" in body.meeplug_parameters else body()]
    return (*own, *[run_phase(part, seat) for part in parts], end_phase(phase, seat, outer))


@step
def seat_part(game: Game, phase: str, seat: str) -> Steps:
    """Run one seat's share of a phase that goes seat by seat."""
    if (instead := hookspecs.replace_phase(game, phase, seat)) is not None:
        return instead.steps
    body: Any = game.rules.phases[phase].step
    return body(seat)  # type: ignore[no-any-return]


@step
def continue_phase(game: Game, phase: str, seat: str | None, steps: tuple[Step, ...]) -> Steps:
    """A step that runs `steps` as the rest of a phase that has begun, for `resume_phase`."""
    outer, game._state.phase = game._state.phase, phase
    return [*steps, end_phase(phase, seat, outer)]


@step
def end_phase(game: Game, phase: str, seat: str | None, outer: str) -> None:
    """End a phase, and go back to the `outer` one that it is a part of."""
    game._state.phase = outer
    game._announce(_phase_event("phase_ended", phase, seat))


def resolve(effects: Iterable[Effect], source: Source) -> list[Step]:
    """Make the steps that resolve some effects, in order. Those that only last are left out.

    Args:
        effects: The effects, such as `game.entry(card).effects`.
        source: The card or figure that has them.
    """
    return [resolve_effect(effect, source) for effect in effects if effect.resolves]


@step
def resolve_effect(game: Game, effect: Effect, source: Source) -> Steps:
    """Run one effect's `resolve`, unless it is suppressed."""
    parameters = ("game", "effect", "source")
    if names := game._dispatcher.suppressed("resolve", parameters, (game, effect, source)):
        entry = game.entry(source)
        if is_named(names, {entry.plugin, effect.id, entry.id, slug(entry.title)}, "", source.id):
            return None
    try:
        return as_steps(effect.resolve(game, source))
    except FAILURES as error:
        blame(error, f"effect '{effect.id}'", *culprit_of(game.rules, effect, game.entry(source)))


def culprit_of(rules: Rules, effect: Effect, entry: Content) -> Culprit:
    """Blame an effect's author; but for one of the game's own effects, whoever has used it."""
    author = rules._definitions.owners.get(type(effect), PROJECT)
    user = rules._records[entry.kind][entry.id].editor
    content = f"the {entry.kind} '{entry.id}'"
    if author in (rules.game, PROJECT, user):
        return Culprit(user, content)
    return Culprit(author, f"{content} of '{user}'")
