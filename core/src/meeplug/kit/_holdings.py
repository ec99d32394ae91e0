"""One-off effects on what a player has: counters, and cards in hand."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from meeplug import Board, Card, CounterKind, Game, Ref, Rules, Steps, ask, step

from . import _phrasing
from ._adjusting import Signed
from ._base import Rule, Scaled
from ._decks import discard_card, discard_cards
from ._english import a, counted, sentence
from ._vocabulary import Source, chooser, words


@frozen(kw_only=True)
class Gain(Rule, Scaled):
    """Adds `amount` to a `counter` of yours or of the table's, or takes it away down to 0."""

    counter: Annotated[str, Ref("counter")]
    amount: Signed

    def _holder(self, game: Board, source: Source) -> str | None:
        return None if game.content(CounterKind)[self.counter].shared else chooser(game, source)

    def needs(self, rules: Rules) -> list[str]:
        return [] if rules.content(CounterKind)[self.counter].shared else ["you"]

    def is_possible(self, game: Board, source: Source) -> bool:
        now = game.count(self._holder(game, source), self.counter)
        return now + self.scaled(self.amount, game, source) >= 0

    def resolve(self, game: Game, source: Source) -> None:
        amount = self.scaled(self.amount, game, source)
        if seat := self._holder(game, source):
            game.score(seat, amount, self.counter, area=source.area, cause=source.name)
        else:
            game.set_count(None, self.counter, max(game.count(None, self.counter) + amount, 0))

    def describe(self, rules: Rules) -> str:
        size, scale = abs(self.amount), self.scale(self.amount, rules)
        if not self.needs(rules):
            name = rules.title(self.counter, "counter")
            return sentence(
                f"{'raise' if self.amount >= 0 else 'lower'} the {name} by {size}{scale}"
            )
        noun = _phrasing.counter_noun(rules, self.counter)(size)
        return sentence(f"{'gain' if self.amount >= 0 else 'lose'} {size} {noun}{scale}")


@frozen(kw_only=True)
class _OnHand(Rule, Scaled):
    count: int = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def cards(self, rules: Rules, kind: str = "card") -> str:
        return counted(self.count, kind) + self.scale(self.count, rules)

    def problems(self, rules: Rules) -> Iterator[str]:
        if "hand" not in rules.content("pile"):
            yield "nobody has a hand of cards in this game"


@frozen(kw_only=True)
class DrawCards(_OnHand):
    """Draws `count` cards into your hand."""

    def resolve(self, game: Game, source: Source) -> None:
        game.draw(chooser(game, source), self.scaled(self.count, game, source), cause=source.name)

    def describe(self, rules: Rules) -> str:
        return sentence(f"draw {self.cards(rules)}")


@frozen(kw_only=True)
class DiscardCards(_OnHand):
    """Discards `count` cards from your hand: of your choice, or at `random`."""

    random: bool = False

    def is_possible(self, game: Board, source: Source) -> bool:
        return len(game.pile("hand", chooser(game, source))) >= self.scaled(
            self.count, game, source
        )

    def resolve(self, game: Game, source: Source) -> Steps:
        seat, count = chooser(game, source), self.scaled(self.count, game, source)
        if not self.random:
            return discard_cards(seat, count, False, source.name)
        for card in game.random.shuffled(game.pile("hand", seat))[:count]:
            game.discard(card, by=seat, cause=source.name)
        return None

    def describe(self, rules: Rules) -> str:
        return sentence(f"discard {self.cards(rules, 'random card' if self.random else 'card')}")


@frozen(kw_only=True)
class TakeCards(_OnHand):
    """Takes `count` random cards for good from the hand of a rival whom you choose."""

    def resolve(self, game: Game, source: Source) -> Steps:
        seat, count = chooser(game, source), self.scaled(self.count, game, source)
        rivals = [other for other in game.seats if other != seat and game.pile("hand", other)]
        prompt = f"{game.entry(source).title}: choose whom to take from."
        return ask.seat(
            seat, prompt, rivals, lambda rival: take_cards(seat, rival, count, source.name)
        )

    def describe(self, rules: Rules) -> str:
        cards, hand = counted(self.count, "random card"), f"{a(words(rules).rival)}'s hand"
        return sentence(f"take {cards} from {hand} for good{self.scale(self.count, rules)}")


@step
def take_cards(game: Game, seat: str, rival: str, count: int, cause: str) -> None:
    for card in game.random.shuffled(game.pile("hand", rival))[:count]:
        game.give_card(card, seat, by=seat, cause=cause)


@frozen(kw_only=True)
class DiscardThis(Rule):
    """Discard this card."""

    def needs(self, rules: Rules) -> list[str]:
        return ["card"]

    def is_possible(self, game: Board, source: Source) -> bool:
        return game.card(source.id) is not None

    def resolve(self, game: Game, source: Source) -> Steps:
        return discard_card(source) if isinstance(source, Card) else None
