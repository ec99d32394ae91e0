"""The steps that run rounds, named phases, and one-off effects."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .. import hookspecs
from .._hooks.dispatch import is_named
from .._model.content import Content, Effect
from .._model.errors import FAILURES, Culprit, blame, unknown_id
from .._model.names import slug
from .._model.pieces import Source, new_event
from .._model.steps import Step, Steps, as_steps, step
from .verbs import engine_of

if TYPE_CHECKING:
    from .._game import Game


@step
def next_round(game: Game) -> Steps:
    engine = engine_of(game)
    state = engine.state
    state.past += (tuple(state.events),)
    state.events, state.turn_start = [], 0
    state.round += 1
    engine.emit(game, new_event("round_started", amount=state.round))
    return [*map(run_phase, engine.rulebook.schedule[""]), next_round()]


@step
def abandon_round(game: Game, then: tuple[Step, ...] = ()) -> Steps:
    """A step that drops all that remains of this round. `then` runs, and the next round begins."""
    state = engine_of(game).state
    state.stack[:] = [pending for pending in state.stack if pending.function is next_round]
    state.phase = ""
    return then


@step
def run_phase(game: Game, phase: str, seat: str | None = None) -> Steps:
    """A step that runs a named phase, for one seat if given."""
    if phase not in game.rules.phases:
        raise unknown_id("phase", phase, game.rules.phases)
    instead = hookspecs.replace_phase(game, phase, seat)
    if instead is not None and not instead.steps:
        return None
    engine = engine_of(game)
    outer, engine.state.phase = engine.state.phase, phase
    engine.emit(game, new_event("phase_started", seat, None, "", phase))
    if instead is not None:
        return [*instead.steps, end_phase(phase, seat, outer)]
    body: Any = game.rules.phases[phase].step
    by_seat = body is not None and seat is None and "seat" in body.meeplug_required
    seats = tuple(hookspecs.turn_order(game, phase)) if by_seat else None
    return _phase_steps(body, phase, seat, seats, engine.rulebook.schedule[phase], outer)


@functools.lru_cache(maxsize=4096)  # every round needs the same ones
def _phase_steps(
    body: Any,
    phase: str,
    seat: str | None,
    seats: tuple[str, ...] | None,
    parts: tuple[str, ...],
    outer: str,
) -> tuple[Step, ...]:
    if seats is not None:
        own = [seat_part(phase, each) for each in seats]
    elif body is not None:
        own = [body(seat) if "seat" in body.meeplug_parameters else body()]
    else:
        own = []
    return (*own, *[run_phase(part, seat) for part in parts], end_phase(phase, seat, outer))


@step
def seat_part(game: Game, phase: str, seat: str) -> Steps:
    if (instead := hookspecs.replace_phase(game, phase, seat)) is not None:
        return instead.steps
    body: Any = game.rules.phases[phase].step
    return body(seat)  # type: ignore[no-any-return]


@step
def continue_phase(game: Game, phase: str, seat: str | None, steps: tuple[Step, ...]) -> Steps:
    """A step that runs these as the rest of a phase that has begun, for `resume_phase`."""
    state = engine_of(game).state
    outer, state.phase = state.phase, phase
    return [*steps, end_phase(phase, seat, outer)]


@step
def end_phase(game: Game, phase: str, seat: str | None, outer: str) -> None:
    engine = engine_of(game)
    engine.state.phase = outer
    engine.emit(game, new_event("phase_ended", seat, None, "", phase))


@step
def resolve_effect(game: Game, effect: Effect, source: Source) -> Steps:
    engine, parameters = engine_of(game), ("game", "effect", "source")
    if names := engine.dispatcher.suppressed("resolve", parameters, (game, effect, source)):
        entry = game.entry(source)
        if is_named(names, {entry.plugin, effect.id, entry.id, slug(entry.title)}, "", source.id):
            return None
    try:
        return as_steps(effect.resolve(game, source))
    except FAILURES as error:
        culprit = effect_culprit(game, effect, source)
        blame(error, culprit.plugin, f"effect '{effect.id}'", culprit.content)


def effect_culprit(game: Game, effect: Effect, source: Source) -> Culprit:
    rulebook = engine_of(game).rulebook
    author = rulebook.definitions.owners.get(type(effect), "")
    return culprit_of(game.entry(source), author, game.rules.game, rulebook.editors)


def culprit_of(
    entry: Content, author: str, game: str, editors: Mapping[tuple[str, str], str]
) -> Culprit:
    """An effect's `author` answers for it; but for the game's own effects, whoever used them."""
    user = editors.get((entry.kind, entry.id), entry.plugin)
    plugin = user if author in (game, "meeplug", "") else author
    return Culprit(plugin, f"the {entry.kind} '{entry.id}'" + f" of '{user}'" * (user != plugin))


def resolve(effects: Iterable[Effect], source: Source) -> list[Step]:
    """Steps that resolve the one-off ones among `effects`, in order, for a card or figure."""
    return [resolve_effect(effect, source) for effect in effects if effect.resolves]
