"""Where play stands in a position: the round, the phase, what has been, and what is to come."""

from collections.abc import Iterator
from typing import Any

import attrs

from meeplug import (
    Event,
    Game,
    MeeplugError,
    Result,
    ScenarioError,
    Step,
    hooks,
    run_phase,
    slug,
    unknown,
)
from meeplug._internal import (
    DAMAGE,
    argument_from,
    end_phase,
    next_round,
    seat_part,
    structured,
    text,
)
from meeplug.hooks import resume_phase, turn_started

from ._pieces import keep_clear_of
from ._reading import Position, an_id, count, items, known, record, table
from ._schema import RESULT

MAX_EVENTS = 20_000  # in one round
_EVENT_KEYS = attrs.fields_dict(Event)


def set_clock(game: Game, position: Position) -> None:
    state, parts = game._state, position.parts
    for key in ("to-act", "acted"):
        if key in parts and "phase" not in parts and "pending" not in parts:
            raise ScenarioError(f"{key}: it needs a phase too")
    state.round = count(parts.get("round", int("phase" in parts)), "round")
    if "phase" in parts:
        state.phase = _phase(game, an_id(parts["phase"], "phase"))
        if "pending" not in parts and "result" not in parts:
            if state.phase.partition(".")[0] not in game.rules._schedule[""]:
                raise ScenarioError(f"phase: '{state.phase}' is not a part of a round")
            if not state.round:
                raise ScenarioError("round: the first round is 1")
    if "result" in parts:
        given = record(parts["result"], RESULT["properties"], ("reason",), "result")
        named = items(given.get("winners", ()), "result.winners")
        winners = {known("seat", seat, game.seats, where) for where, seat in named}
        reason = text(given["reason"], "result.reason")
        state.result = Result(tuple(seat for seat in game.seats if seat in winners), reason)


def _phase(game: Game, given: str) -> str:
    phases = game.rules.phases
    name = given if given in phases else ".".join(map(slug, given.split(".")))
    titled = [id for id, phase in phases.items() if slug(phase.title) == name]
    if name not in phases and len(titled) != 1:
        raise ScenarioError(f"phase: {unknown('phase', given, phases)}")
    return name if name in phases else titled[0]


def to_act(game: Game, position: Position) -> str | None:
    given = position.parts.get("to-act")
    return None if given is None else known("seat", given, game.seats, "to-act")


def set_events(game: Game, position: Position) -> None:
    rounds = [
        [_event(game, given, at) for at, given in items(events, where, MAX_EVENTS)]
        for where, events in position.items("events")
    ]
    state = game._state
    if len(rounds) > state.round + 1:
        raise ScenarioError(f"events: it lists {len(rounds) - 1} rounds, but this is {state.round}")
    if rounds:
        state.past, state.events = tuple(map(tuple, rounds[:-1])), rounds[-1]
        turns = [n for n, event in enumerate(state.events) if event.name == "turn_started"]
        state.turn_start = turns[-1] if turns else 0
        pieces = (p for events in rounds for e in events for p in (e.figure, e.card) if p)
        keep_clear_of(game, (piece.id for piece in pieces))


def areas_laid(parts: dict[str, Any]) -> dict[str, int]:
    """When each area was added to the map, by the position's events."""
    rounds = items(parts.get("events", ()), "events")
    events = [
        table(event, at) for where, each in rounds for at, event in items(each, where, MAX_EVENTS)
    ]
    return {
        str(event.get("area")): number
        for number, event in enumerate(events)
        if (event.get("name"), event.get("what")) == ("map_changed", "added")
    }


def _event(game: Game, given: Any, where: str) -> Event:
    try:
        event = structured(record(given, _EVENT_KEYS, ("name",), where), Event)
    except DAMAGE as error:
        raise ScenarioError(f"{where}: it is not an event ({error})") from None
    for seat in filter(None, (event.seat, event.owner)):
        known("seat", seat, game.rules.seats, where)
    if event.figure:
        known("figure", event.figure.kind, game.rules.content("figure"), f"{where}.figure")
    if event.card and event.card.name not in _names_of(game, event.card.kind):
        raise ScenarioError(f"{where}.card: there is no such {event.card.kind}")
    return event


def _names_of(game: Game, kind: str) -> Any:
    try:
        return game.rules.content(kind)
    except MeeplugError, LookupError:
        return ()


def pending_steps(game: Game, position: Position) -> list[Step]:
    """All that remains to be done, the next first."""
    if "result" in position.parts:
        return []
    if "pending" in position.parts:
        return [_step(game, given, where) for where, given in position.items("pending")]
    state, schedule = game._state, game.rules._schedule
    seat, wanted = to_act(game, position), state.phase
    acted = tuple(known("seat", s, game.seats, where) for where, s in position.items("acted"))
    if seat in acted:
        raise ScenarioError(f"acted: it lists {seat}, whose turn it is")
    chain = [wanted.rsplit(".", depth)[0] for depth in range(wanted.count("."), -1, -1)]
    while chain[-1] not in schedule[_parent(chain[-1])]:
        chain.pop()
    phase = chain[-1]
    if seat is None and not acted and phase == wanted:
        state.phase, first, begun = _parent(phase), [run_phase(phase)], chain[:-1]
    else:
        own = _under_way(game, wanted, seat, acted)
        first = [*own, *map(run_phase, schedule[phase]), end_phase(phase, None, _parent(phase))]
        state.phase, begun = phase, chain
    if "events" not in position.parts:
        state.events = [Event("round_started", amount=state.round)]
        state.events += [Event("phase_started", what=name) for name in begun]
    return [*first, *_after(game, phase), next_round()]


def _parent(phase: str) -> str:
    return phase.rpartition(".")[0]


def _after(game: Game, phase: str) -> Iterator[Step]:
    """What follows a phase in its round."""
    parent = _parent(phase)
    siblings = game.rules._schedule[parent]
    yield from map(run_phase, siblings[siblings.index(phase) + 1 :])
    if parent:
        yield end_phase(parent, None, _parent(parent))
        yield from _after(game, parent)


def _under_way(game: Game, phase: str, seat: str | None, acted: tuple[str, ...]) -> list[Step]:
    if (instead := resume_phase(game, phase, seat, acted)) is not None:
        return list(instead.steps)
    entry = game.rules.phases[phase]
    if not entry.scheduled:
        raise ScenarioError(f"phase: '{phase}' cannot be taken up alone; name the one that runs it")
    body: Any = entry.step
    if body is None or "seat" not in body.meeplug_required:
        if not acted and seat == next(iter(hooks.turn_order(game, phase)), None):
            return [body()] if body else []
        where = "to-act" if seat else "acted"
        raise ScenarioError(f"{where}: '{phase}' is taken up from its start; leave {where} out")
    order = [other for other in hooks.turn_order(game, phase) if other not in acted]
    if seat is not None and seat not in order:
        raise ScenarioError(f"to-act: {seat} takes no part in '{phase}'")
    return [seat_part(phase, each) for each in order[order.index(seat) if seat else 0 :]]


def _step(game: Game, given: Any, where: str) -> Step:
    try:
        step = argument_from(given, game.rules)
    except (MeeplugError, *DAMAGE) as error:
        raise ScenarioError(f"{where}: it is not a step of these rules ({error})") from None
    if type(step) is not Step:
        raise ScenarioError(f"{where}: expected a step")
    return step


def note_turn(game: Game, position: Position) -> None:
    """Rules tell whose turn it is by its event, which must not set anything off a second time."""
    state, decision = game._state, game.decision
    begun = "events" in position.parts or game.events(turn_started)
    if decision and decision.menu and not begun:
        with game.editing():
            state.turn_start = len(state.events)
            state.events.append(Event("turn_started", decision.seat))
