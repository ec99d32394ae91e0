"""Counters that lie on a card or figure, such as a fuse's. They are kept among the events."""

import functools
from collections.abc import Iterator

from attrs import frozen

from meeplug import Board, Effect, Figure, Game, Gauge, Rules, Steps, hookimpl, resolve

from . import _phrasing
from ._adjusting import Signed
from ._base import AreaRule, Scaled, one_off, parts_of, uses_effect
from ._blocks import Block, Remember
from ._english import Noun, sentence, told
from ._lasting import Until
from ._notes import counters_changed, counters_on, notes_on
from ._pieces import Figures, Name, in_play
from ._vocabulary import Source, words


@frozen(kw_only=True)
class AddCounters(Block, AreaRule, Scaled):
    """Puts `amount` counters of one `name` on this card, or else on some `figures`.

    A negative amount takes some off, and `then` resolves only if that takes a piece's last one.
    They go when their piece leaves play.
    """

    name: Name
    amount: Signed = 1
    figures: Figures | None = None
    then: tuple[Effect, ...] = ()

    def needs(self, rules: Rules) -> list[str]:
        return [] if self.figures else ["memory"]

    def _pieces(self, game: Board, source: Source) -> list[Source]:
        if self.figures:
            return [*self.where.figures_in(game, source, self.figures, "targeting")]
        return list(filter(None, [game.card(source.id)]))

    def is_possible(self, game: Board, source: Source) -> bool:
        amount = self.scaled(self.amount, game, source)
        return any(
            counters_on(game, p)[self.name] + amount >= 0 for p in self._pieces(game, source)
        )

    def resolve(self, game: Game, source: Source) -> Steps:
        wanted, ran_out = self.scaled(self.amount, game, source), False
        for piece in self._pieces(game, source):
            figure, card = (piece, None) if isinstance(piece, Figure) else (None, piece)
            if amount := max(wanted, -counters_on(game, piece)[self.name]):
                game.emit(counters_changed, figure=figure, card=card, what=self.name, amount=amount)
                ran_out |= not counters_on(game, piece)[self.name]
        return resolve(self.then, source) if ran_out else None

    def describe(self, rules: Rules) -> str:
        noun = Noun.usual(f"{self.name.replace('-', ' ')} counter")
        counters, scale = self.amount_of(self.amount, noun, rules)
        is_each = self.per and self.per == type(self.per)(number=self.name)
        if self.amount < 0 and is_each and self.limit is None:
            counters, scale = f"all {noun.many}", ""
        whom = _phrasing.objects(self.figures, rules, self.where) if self.figures else "this card"
        verb = f"put {counters} on" if self.amount >= 0 else f"take {counters} off"
        last = f". If that was the last one, {told(self.then, rules)}" if self.then else ""
        return sentence(f"{verb} {whom}{scale}{last}")

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from one_off(self.then)
        if self.then and self.amount >= 0:
            yield "then is for when the last counter is taken off, so the amount must be negative"
        if self.name in ("wounds", "distance", *rules.content("counter"), *words(rules).cards):
            yield f"'{self.name}' is a number of the game; give these counters another name"


@functools.lru_cache(maxsize=64)
def _notes_figures(rules: Rules) -> bool:
    """Whether any content gives a figure counters, remembers one, or has one that remembers."""
    own = parts_of([e.effects for kind in ("figure", "mark") for e in rules.content(kind).values()])
    is_limited = any(getattr(part, "once", None) or isinstance(part, Until) for part in own)
    return is_limited or uses_effect(rules, (AddCounters, Remember))


@hookimpl
def figure_differences(game: Board, figure: Figure, other: Figure) -> str | None:
    if not _notes_figures(game.rules):
        return None
    return "notes" if notes_on(game, figure) != notes_on(game, other) else None


@hookimpl(rule="Counters")
def gauges(game: Board) -> Iterator[Gauge]:
    if not uses_effect(game.rules, AddCounters):
        return
    for piece in in_play(game):
        for name, count in (+counters_on(game, piece)).items():
            label = name.replace("-", " ").capitalize()
            if isinstance(piece, Figure):
                yield Gauge(label, count, figure=piece.id)
            else:
                label = f"{game.entry(piece).title}: {label.lower()}"
                yield Gauge(label, count, area=piece.area, seat=piece.owner)
