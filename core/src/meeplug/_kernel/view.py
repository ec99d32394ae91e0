"""What a seat is shown: the one way in which a position leaves the engine."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from . import specs
from .actions import Action
from .content import CounterKind, FigureKind, PileKind, TokenKind
from .errors import blame
from .listing import price_of
from .markers import expecting
from .pieces import Card, Figure
from .questions import waiting_turn
from .secrecy import visible
from .steps import Step

if TYPE_CHECKING:
    from .game import Game


@frozen
class Gauge:
    """A number or word, on an `area`, `seat`, `figure` (by id) or `link`, or else the table.

    `most` is the end of its scale. `hook` and `arguments` are what `explain` takes for it.
    It is public, unless it is for one `viewer` alone.
    """

    label: str
    value: int | str = ""
    area: str | None = field(default=None, kw_only=True)
    seat: str | None = field(default=None, kw_only=True)
    figure: str | None = field(default=None, kw_only=True)
    link: tuple[str, str] | None = field(default=None, kw_only=True)
    most: int | None = field(default=None, kw_only=True)
    hook: str | None = field(default=None, kw_only=True)
    arguments: Mapping[str, str] = field(factory=dict, kw_only=True)
    viewer: str | None = field(default=None, kw_only=True)


def seen_by(game: Game, viewer: str | None) -> dict[str, Any]:
    state, decision, result = game._state, game.decision, game.result
    asked: dict[str, Any] | None = None
    if decision is not None:
        asked = {"seat": decision.seat}
        if decision.seat == viewer:
            actions = list(map(str, decision.actions))
            asked |= {"prompt": decision.prompt, "area": decision.area, "actions": actions}
    return {
        "game": game.rules.game,
        "viewer": viewer,
        "round": state.round,
        "phase": state.phase,
        "order": list(state.seats),
        "decision": asked,
        "over": result is not None,
        "winners": list(result.winners) if result else [],
        "ending": result.reason if result else None,
        "areas": {
            name: {
                "links": list(area.links),
                "marks": list(area.marks),
                "figures": [_figure(figure) for figure in state.figures[name]],
                "tokens": _tokens(game, name, (None, *state.seats)),
                "cards": [_card(card) for card in state.cards[name]],
            }
            for name, area in state.areas.items()
        },
        "seats": {seat: _belongings(game, seat, viewer) for seat in state.seats},
        "table": _belongings(game, None, viewer),
        "held": {h: [_figure(f) for f in figures] for h, figures in sorted(state.held.items())},
        "gauges": [
            _gauge(gauge)
            for gauge in expecting(Gauge, specs.gauges, game)
            if gauge.viewer in (None, viewer)
        ],
        "plugins": _slots(game, viewer),
    }


def _figure(figure: Figure) -> dict[str, Any]:
    data = {"id": figure.id, "kind": figure.kind, "owner": figure.owner, "wounds": figure.wounds}
    return data | {"marks": list(figure.marks)}


def _card(card: Card) -> dict[str, Any]:
    data = {"id": card.id, "kind": card.kind, "name": card.name, "owner": card.owner}
    return data | {"slot": card.slot, "memory": list(card.memory)}


def _gauge(gauge: Gauge) -> dict[str, Any]:
    names = ("label", "value", "area", "seat", "figure", "most", "hook")
    data = {name: getattr(gauge, name) for name in names}
    return data | {"link": gauge.link and list(gauge.link), "arguments": dict(gauge.arguments)}


def _tokens(game: Game, area: str | None, owners: tuple[str | None, ...]) -> list[dict[str, Any]]:
    return [
        {"kind": kind, "owner": owner, "count": count}
        for kind in game.content(TokenKind)
        if game.tokens(kind, area)
        for owner in owners
        if (count := game.tokens(kind, area, owner))
    ]


def _belongings(game: Game, holder: str | None, viewer: str | None) -> dict[str, Any]:
    piles = {}
    for name, entry in game.content(PileKind).items():
        if entry.shared == (holder is None):
            cards = game.pile(name, holder)
            shown = [_card(card) for card in cards] if visible(game, name, holder, viewer) else None
            piles[name] = {"count": len(cards), "cards": shown}
    return {
        "counters": {
            name: game.count(holder, name)
            for name, entry in game.content(CounterKind).items()
            if entry.shared == (holder is None)
        },
        "piles": piles,
        "cards": [_card(card) for card in game.cards(None) if card.owner == holder],
        "tokens": _tokens(game, None, (holder,)),
        "stock": {
            name: game.stock(name)
            for name, entry in game.content(FigureKind).items()
            if entry.owner == holder
        },
    }


def _slots(game: Game, viewer: str | None) -> dict[str, Any]:
    shown = {}
    for plugin, slot in game._state.slots.items():
        if hasattr(slot, "view"):
            try:
                shown[plugin] = slot.view(viewer)
            except Exception as error:
                raise blame(error, plugin, "its state's view")  # noqa: B904
    return shown


def hint(game: Game, action: Action) -> str:
    decision = game.decision
    if decision is None or action not in decision.actions:
        return ""
    kind, top = game._registry.actions[action.type.text], game._state.stack[-1]
    try:
        words = [kind.hint(game, decision.seat, action)]
    except Exception as error:
        raise blame(error, game._registry.owners[action.type], f"action '{kind.text}'")  # noqa: B904
    if top._type is not waiting_turn:
        steps: tuple[Step, ...] = top._args[2][decision.actions.index(action)][1]
        figures = [a for step in steps for a in step._args if isinstance(a, Figure)]
        for figure in [f for f in figures if f.kind in action.fields.values()][:1]:
            words += [f"{figure.wounds} wounded" * bool(figure.wounds), *figure.marks]
    elif kind.pays:
        price = price_of(game, decision.seat, kind, action, decision._changes)
        words.append(f"{price} {game.rules.title(kind.pays)}")
    return ", ".join(filter(None, words))
