"""What a seat is shown. This is the one way in which a position leaves the engine."""

from typing import TYPE_CHECKING, Any

from ._model.content import Content, CounterKind, FigureKind, PileKind, TokenKind
from ._model.contributions import Gauge
from ._model.errors import blaming
from ._model.pieces import Card, Figure, Hidden
from ._model.state import FACE_DOWN
from .hookspecs import gauges, signs

if TYPE_CHECKING:
    from ._game import Game


def _shown(given: list[Gauge], viewer: str | None) -> list[dict[str, Any]]:
    return [gauge.to_json() for gauge in given if gauge.viewer in (None, viewer)]


def seen_by(game: Game, viewer: str | None, with_signs: bool) -> dict[str, Any]:
    """Return all that a seat, or a spectator if `viewer` is None, may see."""
    state, decision, result = game._state, game.decision, game.result
    teams = {name: list(seats) for name, seats in game.teams.items()}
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
        **({"teams": teams} if teams else {}),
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
            | ({"position": list(area.position)} if area.position else {})
            for name, area in state.areas.items()
        },
        "seats": {seat: _belongings(game, seat, viewer) for seat in state.seats},
        "table": _belongings(game, None, viewer),
        "held": {h: [_figure(f) for f in figures] for h, figures in sorted(state.held.items())},
        **_secrets(game, viewer),
        "gauges": _shown(gauges(game), viewer),
        "signs": _shown(signs(game), viewer) if with_signs else [],
        "plugins": slot_views(game, viewer),
    }


def _secrets(game: Game, viewer: str | None) -> dict[str, Any]:
    """List the hidden pieces and the face-down cards, if there are any."""
    hidden = [
        _figure(piece)
        | {"sort": piece.sort, "seat": piece.seat, "could_be_in": list(piece.could_be_in)}
        | {"area": piece.area if game.shares_secrets(viewer, piece.seat) else None}
        for piece in game.hidden.values()
    ]
    face_down = []
    for seat, card in game._state.face_down():
        is_seen = viewer in card.seen_by or game.can_see(viewer, FACE_DOWN, seat)
        shown = _card(card) if is_seen else None
        face_down.append({"area": card.area, "seat": seat, "card": shown})
    return {name: some for name, some in {"hidden": hidden, "face_down": face_down}.items() if some}


def _figure(figure: Figure | Hidden) -> dict[str, Any]:
    data = {"id": figure.id, "kind": figure.kind, "owner": figure.owner, "wounds": figure.wounds}
    return data | {"marks": list(figure.marks)}


def _card(card: Card) -> dict[str, Any]:
    data = {"id": card.id, "kind": card.kind, "name": card.name, "owner": card.owner}
    return data | {"slot": card.slot, "memory": list(card.memory)}


def _tokens(game: Game, area: str | None, owners: tuple[str | None, ...]) -> list[dict[str, Any]]:
    return [
        {"kind": kind, "owner": owner, "count": count}
        for kind in game.content(TokenKind)
        if game.tokens(kind, area)
        for owner in owners
        if (count := game.tokens(kind, area, owner))
    ]


def _has(holder: str | None, entry: Content) -> bool:
    return holder is None or entry.owner in (None, holder)


def _pile(cards: tuple[Card, ...], is_open: bool, viewer: str | None) -> dict[str, Any]:
    shown = {"count": len(cards), "cards": [_card(card) for card in cards] if is_open else None}
    known = [] if is_open else [_card(card) for card in cards if viewer in card.seen_by]
    return shown | {"known": sorted(known, key=lambda card: card["id"])} if known else shown


def _belongings(game: Game, holder: str | None, viewer: str | None) -> dict[str, Any]:
    piles = {}
    for name, entry in game.content(PileKind).items():
        if entry.shared == (holder is None):
            cards = game.pile(name, holder)
            if cards or _has(holder, entry):
                piles[name] = _pile(cards, game.can_see(viewer, name, holder), viewer)
    return {
        "counters": {
            name: game.count(holder, name)
            for name, entry in game.content(CounterKind).items()
            if entry.shared == (holder is None)
            and (_has(holder, entry) or game.count(holder, name))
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


def slot_views(game: Game, viewer: str | None) -> dict[str, Any]:
    """Return what each plugin's own state shows to a seat, by plugin."""
    shown = {}
    for kind, plugin in game.rules._definitions.slots.items():
        if hasattr(kind, "view"):
            with blaming("its state's view", plugin):
                shown[plugin] = game._state.slots[kind].view(viewer)
    return shown
