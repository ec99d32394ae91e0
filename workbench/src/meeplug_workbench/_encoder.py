"""A seat's observation, straight from a game: just what its view shows, several times as fast.

A game's containers hold values that never change, so the numbers of each area's figures, each pile
and each gauge are kept for as long as it is the very same object.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from meeplug import (
    Area,
    Card,
    CounterKind,
    Figure,
    FigureKind,
    Game,
    Gauge,
    PileKind,
    hooks,
)

from ._encoding import Encoding, Feature, Placed, Tensor, hashed

_MOST_KEPT = 20_000


class Encoder:
    """Makes observations. Without `gauges`, it leaves that block empty, which is quicker."""

    def __init__(self, encoding: Encoding, gauges: bool) -> None:
        self._encoding, self._gauges, rules = encoding, gauges, encoding.rules
        self._slots: list[tuple[str, Any]] = [
            (m.id, m.state) for m in rules.plugins.values() if hasattr(m.state, "view")
        ]
        self._kept: dict[Any, tuple[Any, Placed]] = {}
        self._plans: dict[tuple[str, ...], _Plan] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._encoding, self._gauges)

    def observation(self, game: Game, seat: str | None) -> Tensor:
        """Return what a seat, or else a spectator, may see."""
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        if (plan := self._plans.get(game.seats)) is None:
            plan = self._plans[game.seats] = _Plan(self._encoding, game.seats)
        places = plan.places.copy()
        amounts: list[float] = [game.count(holder, name) for holder, name in plan.counters]
        amounts += map(game.stock, plan.figures)
        for more_places, more_amounts in self._parts(game, seat, plan):
            places += more_places
            amounts += more_amounts
        return self._encoding.tensor(places, amounts)

    def _made(self, key: Any, thing: Any, features: Iterator[Feature]) -> tuple[Any, Placed]:
        """The `thing` is kept too, so that its id cannot pass to another."""
        made = self._kept[key] = (thing, self._encoding.placed(features))
        return made

    def _parts(self, game: Game, seat: str | None, plan: _Plan) -> list[Placed]:
        kept, made, parts = self._kept.get, self._made, list[Placed]()
        decision, result = game.decision, game.result
        asked = (decision.area, decision.prompt) if decision and decision.seat == seat else None
        key: Any = (
            seat,
            decision and decision.seat,
            asked,
            game.round,
            game.phase,
            game.seats,
            result,
        )
        parts.append((kept(key) or made(key, None, _progress(*key)))[1])

        cards = game.cards_by_area
        for name, area in game.areas.items():
            if area.marks or area.position:
                parts.append((kept(key := id(area)) or made(key, area, _of_area(area)))[1])
            if figures := game.figures(name):
                parts.append(
                    (kept(key := id(figures)) or made(key, figures, _of_figures(figures)))[1]
                )
        for there in filter(None, cards.values()):
            parts.append((kept(key := id(there)) or made(key, there, _in_play(there)))[1])
        for holder, name in plan.piles:
            if pile := game.pile(name, holder):
                key = (id(pile), holder, name, seat, game.can_see(seat, name, holder))
                parts.append((kept(key) or made(key, pile, _of_pile(pile, *key[1:])))[1])
        parts.append(self._of_tokens(game))
        for holder, figures in game.held_by_holder.items():
            owner = holder if holder in game.seats else None
            parts.append(
                self._encoding.placed(("held-figures", (owner, f.kind), 1) for f in figures)
            )

        if game.hidden or any(game.pile("face-down", holder) for holder in (None, *game.seats)):
            view = game.view(seat, signs=False)
            parts.append(self._encoding.placed(_of_secrets(view)))

        gauges = hooks.gauges(game) if self._gauges else ()
        where = {f.id: (f.area, f.kind) for f in game.figures()} if gauges else {}
        for gauge in gauges:
            if gauge.viewer is None or gauge.viewer == seat:
                on = where.get(gauge.figure) if gauge.figure else None
                key = (gauge.label, gauge.value, gauge.area, gauge.seat, gauge.link, on)
                parts.append((kept(key) or made(key, None, _of_gauge(gauge, on)))[1])
        views = {name: game.slot(kind).view(seat) for name, kind in self._slots}
        key = repr(views)
        parts.append((kept(key) or made(key, None, hashed("plugins", "", views)))[1])
        return parts

    def _of_tokens(self, game: Game) -> Placed:
        counts = game.token_counts
        if (found := self._kept.get(id(counts))) is None:
            found = self._made(id(counts), counts, _of_tokens(counts))
        return found[1]


class _Plan:
    """What is read at every step of a table."""

    def __init__(self, encoding: Encoding, seats: tuple[str, ...]) -> None:
        rules, holders = encoding.rules, (*seats, None)
        self.counters = [
            (holder, name)
            for name, entry in rules.content(CounterKind).items()
            for holder in holders
            if entry.shared == (holder is None)
        ]
        self.figures = [n for n, e in rules.content(FigureKind).items() if e.owner in holders]
        self.places = [encoding.place("counters", *each) for each in self.counters]
        self.places += [encoding.place("stock", kind) for kind in self.figures]
        self.piles = [
            (holder, name)
            for name, entry in rules.content(PileKind).items()
            for holder in holders
            if entry.shared == (holder is None)
        ]


def _progress(
    seat: Any, to_act: Any, asked: Any, round: int, phase: str, seats: Any, result: Any
) -> Iterator[Feature]:
    area, prompt = asked or (None, None)
    yield "viewer", (seat,), 1
    yield "to-act", (to_act,), 1
    yield "area-in-question", (area,), 1
    yield "progress", ("round",), round
    yield "progress", ("over",), result is not None
    yield "phase", (phase,), 1
    for place, each in enumerate(seats, 1):
        yield "order", (each,), place
        yield "winners", (each,), result is not None and each in result.winners
    yield from hashed("prompt", "", prompt)


def _of_area(area: Area) -> Iterator[Feature]:
    yield from hashed("plugins", f"position.{area.id}", area.position)
    yield from (("area-marks", (area.id, mark), 1) for mark in area.marks)


def _of_figures(figures: tuple[Figure, ...]) -> Iterator[Feature]:
    for figure in figures:
        yield "figures", (figure.area, figure.kind), 1
        if figure.wounds:
            yield "wounds", (figure.area, figure.kind), figure.wounds
        for mark in figure.marks:
            yield "figure-marks", (figure.area, figure.kind, mark), 1


def _in_play(cards: tuple[Card, ...]) -> Iterator[Feature]:
    for card in cards:
        if card.area is None:
            yield "held-cards", (card.owner, card.name), 1
        else:
            yield "cards", (card.area, card.name), 1
            yield "card-owners", (card.area, card.owner), 1


def _of_pile(
    pile: tuple[Card, ...], holder: str | None, name: str, viewer: str | None, is_open: bool
) -> Iterator[Feature]:
    yield "pile-sizes", (holder, name), len(pile)
    for card in pile:
        if is_open or viewer in card.seen_by:
            yield "piles", (holder, name, card.name), 1


def _of_tokens(counts: Any) -> Iterator[Feature]:
    for (kind, area, owner), count in counts.items():
        if count and "*" not in (area, owner):
            if area is None:
                yield "held-tokens", (owner, kind), count
            else:
                yield "tokens", (area, kind, owner), count


def _of_secrets(view: dict[str, Any]) -> Iterator[Feature]:
    for piece in view.get("hidden", ()):
        facts = {key: piece[key] for key in ("area", "could_be_in", "wounds", "marks")}
        yield from hashed("plugins", f"hidden.{piece['kind']}.{piece['seat']}", facts)
    for laid in view.get("face_down", ()):
        name = laid["card"]["name"] if laid["card"] else ""
        yield from hashed("plugins", f"face-down.{laid['area']}.{laid['seat']}", name)


def _of_gauge(gauge: Gauge, on: tuple[str, str] | None) -> Iterator[Feature]:
    # A figure's id differs from game to game; what and where it is does not.
    place = (gauge.area, gauge.seat, gauge.link and list(gauge.link), on)
    return hashed("gauges", f"{gauge.label}{place}", gauge.value)
