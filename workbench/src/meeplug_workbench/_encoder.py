"""A seat's observation, straight from a game: just what its view shows, several times as fast.

A game's containers hold values that never change, so the numbers of each area's figures, each pile
and each gauge are kept for as long as it is the very same object.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from meeplug import Area, Card, CounterKind, Figure, FigureKind, Game, Gauge, PileKind, hooks

from ._encoding import Encoding, Feature, Placed, Tensor, hashed

_MOST_KEPT = 20_000


class Encoder:
    """Makes observations. Without `gauges`, it leaves that block empty, which is quicker."""

    def __init__(self, encoding: Encoding, gauges: bool) -> None:
        self._encoding, self._gauges, rules = encoding, gauges, encoding.rules
        self._slots: list[tuple[str, Any]] = [
            (m.id, m.state) for m in rules.plugins.values() if hasattr(m.state, "view")
        ]
        self._kept: dict[Any, tuple[Placed, Any]] = {}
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

    def _part(
        self, key: Any, features: Callable[..., Iterable[Feature]], *arguments: Any
    ) -> Placed:
        """Kept under the `key`. So are the arguments, so that their ids cannot pass to others."""
        if (found := self._kept.get(key)) is None:
            found = self._kept[key] = (self._encoding.placed(features(*arguments)), arguments)
        return found[0]

    def _parts(self, game: Game, seat: str | None, plan: _Plan) -> Iterator[Placed]:
        part, decision = self._part, game.decision
        to_act = decision and decision.seat
        asked = (decision.area, decision.prompt) if decision and to_act == seat else None
        progress = (seat, to_act, asked, game.round, game.phase, game.seats, game.result)
        yield part(progress, _progress, *progress)
        for name, area in game.areas.items():
            if area.marks or area.position:
                yield part(id(area), _of_area, area)
            if figures := game.figures(name):
                yield part(id(figures), _of_figures, figures)
        for cards in filter(None, game.cards_by_area.values()):
            yield part(id(cards), _in_play, cards)
        for holder, name in plan.piles:
            if pile := game.pile(name, holder):
                is_open = game.can_see(seat, name, holder)
                key: Any = (id(pile), holder, name, seat, is_open)
                yield part(key, _of_pile, pile, holder, name, seat, is_open)
        tokens = game.token_counts
        yield part(id(tokens), _of_tokens, tokens)
        for holder, figures in game.held_by_holder.items():
            owner = holder if holder in game.seats else None
            yield self._encoding.placed(("held-figures", (owner, f.kind), 1) for f in figures)
        if game.hidden or any(game.pile("face-down", holder) for holder in (None, *game.seats)):
            yield self._encoding.placed(_of_secrets(game.view(seat, signs=False)))
        gauges = hooks.gauges(game) if self._gauges else ()
        where = {f.id: (f.area, f.kind) for f in game.figures()} if gauges else {}
        for gauge in gauges:
            if gauge.viewer is None or gauge.viewer == seat:
                on = where.get(gauge.figure) if gauge.figure else None
                key = (gauge.label, gauge.value, gauge.area, gauge.seat, gauge.link, on)
                yield part(key, _of_gauge, gauge, on)
        views = {name: game.slot(kind).view(seat) for name, kind in self._slots}
        yield part(repr(views), hashed, "plugins", "", views)


class _Plan:
    """What is read at every step of a table."""

    def __init__(self, encoding: Encoding, seats: tuple[str, ...]) -> None:
        rules, holders = encoding.rules, (*seats, None)
        self.counters = _held(rules.content(CounterKind), holders)
        self.piles = _held(rules.content(PileKind), holders)
        self.figures = [n for n, e in rules.content(FigureKind).items() if e.owner in holders]
        self.places = [encoding.place("counters", *each) for each in self.counters]
        self.places += [encoding.place("stock", kind) for kind in self.figures]


def _held(
    kinds: Mapping[str, CounterKind | PileKind], holders: tuple[str | None, ...]
) -> list[tuple[str | None, str]]:
    """Each holder with each kind that it has. The table, which is None, has the shared ones."""
    return [
        (holder, name)
        for name, entry in kinds.items()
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
