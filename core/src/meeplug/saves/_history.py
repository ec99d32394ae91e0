"""A game's history as a save holds it, and taking a game up again from one."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import frozen

from .._engine import loop
from .._engine.engine import Engine
from .._engine.history import Anchor, History
from .._engine.verbs import engine_of
from .._game import Game
from .._model.errors import SaveError
from .._model.state import State
from .._present.record import KeptPage, kept_pages, restore_pages
from .._present.rewinding import reaching
from .._rules import Rules, rulebook_of
from ._state import stored_state


@frozen
class KeptHistory:
    """A history with no links. `anchors` are states by the number of actions before each."""

    checkpoint: State
    actions: Sequence[str]
    anchors: Mapping[int, State]
    pages: Sequence[KeptPage]


def kept_history(game: Game) -> KeptHistory:
    history = engine_of(game).history
    anchors = {
        place: link.anchor.state
        for place, link in enumerate(history.links())
        if link.anchor and link.anchor.is_worth_saving
    }
    return KeptHistory(history.checkpoint, history.actions(), anchors, kept_pages(game))


def plain_history(kept: KeptHistory, rules: Rules) -> dict[str, Any]:
    anchors = [
        {"after": place, "state": stored_state(state, rules), "rounds-before": len(state.past)}
        for place, state in kept.anchors.items()
    ]
    return {
        "checkpoint": stored_state(kept.checkpoint, rules),
        "rounds-before": len(kept.checkpoint.past),
        "actions": list(kept.actions),
        "anchors": anchors,
    }


def history_from(
    data: dict[str, Any], pages: Sequence[KeptPage], read: Callable[[Any, int], State]
) -> KeptHistory:
    """`read` gives the state in some data, which had so many rounds before it."""
    anchors = {}
    for anchor in data.get("anchors", ()):
        # It only shortens a replay, so one with a step or card that has gone can be spared.
        with contextlib.suppress(SaveError):
            anchors[int(anchor["after"])] = read(anchor["state"], anchor["rounds-before"])
    checkpoint = read(data["checkpoint"], data["rounds-before"])
    return KeptHistory(checkpoint, list(map(str, data["actions"])), anchors, pages)


def resumed(rules: Rules, state: State, kept: KeptHistory, changes: tuple[str, ...] = ()) -> Game:
    """A game that stands at the decision of a stored state."""
    links = History(kept.checkpoint).then(kept.actions).links()
    for place, then in kept.anchors.items():
        links[place].anchor = Anchor(then, is_old=True)
    engine = Engine(rulebook_of(rules), state, links[-1])
    game, holds = Game(rules, engine), None
    if len(kept.pages) < len(links):
        # Such an older save lacks the flows too, and the types in a plugin's state.
        again = reaching(game, links, state)
        if holds := again is not None:
            played = engine_of(again).state
            state.slots, state.flows, state.drawn = played.slots, played.flows, played.drawn
    links[-1].anchor = Anchor(state.copy(), holds, changes, is_old=links[-1].anchor is not None)
    engine.decision = loop.decision_at(game, engine)
    restore_pages(game, kept.pages)
    return game
