"""A state as a save holds it, and rebuilding one against the rules that are installed now."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from .._engine.serialize import PIECES, plain, plain_state
from .._model.chance import Random
from .._model.content import Effect
from .._model.errors import Place, SaveError
from .._model.names import unknown
from .._model.pieces import Area, Card, Event, Figure, Result
from .._model.state import Link, State
from .._packs.reader import Reader
from .._rules import Rules
from ._slots import migrated_slot, plain_slot, structured


def stored_state(state: State, rules: Rules) -> dict[str, Any]:
    """Turn a state into plain data, with each plugin's own state in its exact form."""
    data = plain_state(state, rules._definitions)
    for kind, plugin in rules._definitions.slots.items():
        data["slots"][plugin] = plain_slot(state.slots[kind], plugin)
    return data | ({"chains": plain(state.chains)} if state.chains else {})


def _known(what: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise SaveError(
            f"the installed rules lack something in it: {unknown(what, name, known).rstrip('?')}. "
            "Install the plugin versions that it names"
        )


def state_from(data: dict[str, Any], rules: Rules, versions: Mapping[str, str]) -> State:
    """Rebuild a state. `versions` are those of the plugins that wrote it."""
    slots: dict[type, Any] = {}
    for name, manifest in rules.plugins.items():
        slot = migrated_slot(data["slots"].get(name, {}), manifest, versions[name])
        if manifest.state:
            slots[manifest.state] = slot
    state = State(tuple(data["seats"]), int(data["seed"]), Random(int(data["random"])), slots)
    for seat in state.seats:
        _known("seat", seat, rules.seats)
    state.lay_out({area.id: area for area in structured(data["areas"], list[Area])})
    for figure in structured(data["figures"], list[Figure]):
        state.figures[figure.area] += (figure,)
    state.held = structured(dict(sorted(data["held"].items())), dict[str, tuple[Figure, ...]])
    for figure in chain(*state.figures.values(), *state.held.values()):
        _known("figure", figure.kind, rules.content("figure"))
        state.in_use[figure.kind] = state.in_use.get(figure.kind, 0) + 1
    for card in structured(data["cards"], list[Card]):
        state.cards[card.area] += (card,)
    for pile, holder, cards in data["piles"]:
        state.piles[pile, holder] = tuple(structured(cards, list[Card]))
    for card in chain(*state.cards.values(), *state.piles.values()):
        _known(card.kind, card.name, rules.content(card.kind))
    for kind, area, owner, count in data["tokens"]:
        _known("token", kind, rules.content("token"))
        state.add_tokens(kind, area, owner, int(count))
    state.counters = {(seat, name): int(count) for seat, name, count in data["counters"]}
    state.events = structured(data["events"], list[Event])
    state.stack = [argument_from(pending, rules) for pending in data["stack"]]
    for height, links in data.get("chains", ()):
        state.chains += ((int(height), tuple(Link(*link) for link in links)),)
    state.round, state.phase = int(data["round"]), str(data["phase"])
    state.turn_start, state.serial = int(data["turn-start"]), int(data["serial"])
    state.decisions = int(data["decisions"])
    state.dice = None if data["dice"] is None else tuple(data["dice"])
    state.result = None if data["result"] is None else structured(data["result"], Result)
    return state


def argument_from(data: Any, rules: Rules) -> Any:
    """Rebuild a step, or one of its arguments."""
    defined = rules._definitions
    if isinstance(data, list):
        return tuple(argument_from(item, rules) for item in data)
    if not isinstance(data, dict):
        return data
    if "step" in data:
        _known("step", data["step"], defined.steps)
        maker = defined.steps[data["step"]]
        arguments = {name: argument_from(value, rules) for name, value in data["arguments"].items()}
        return maker(**arguments)
    if "action" in data:
        _known("action", data["action"], defined.actions)
        return defined.actions[data["action"]].make(*data["values"])
    if "effect" in data:
        effects = defined.effects_for(list(rules.plugins)[1:])
        return Reader(defined, effects).read(data["effect"], Effect, Place("an effect"))
    ((tag, fields),) = data.items()
    return structured(fields, PIECES[tag])
