"""A card that borrows the effects of another."""

import functools
from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from meeplug import (
    Board,
    Card,
    CardKind,
    Content,
    Effect,
    Event,
    Game,
    PileKind,
    Ref,
    Rules,
    Steps,
    ask,
    hookspec,
    resolve,
    step,
)

from . import _phrasing
from ._base import AreaRule, parts_of
from ._english import sentence
from ._holdings import OTHERS
from ._lasting import Answers, wrapped
from ._notes import events_about
from ._pieces import Cards
from ._vocabulary import Source, chooser, words


@hookspec.react("{cause} copies {card}.")
def card_copied(game: Board, event: Event) -> Steps:
    """The card with the id `what` now has the effects of `card` too.

    Example:
        return charge_a_royalty(event.card.owner)
    """


@frozen(kw_only=True)
class CopyCard(AreaRule):
    """This card gains the effects of one chosen card of its own kind: in play, or in a `pile`.

    The one-off ones resolve at once, and the others last while this card stays. Its numbers do not
    change. A card that itself copies cannot be copied.
    """

    cards: Cards = OTHERS
    pile: Annotated[str, Ref("pile")] | None = None

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def gives(self, rules: Rules) -> dict[str, list[str]]:
        return {"where": ["here"] if self.pile or self.cards.which == "that" else []}

    def _found(self, game: Board, source: Source) -> list[Card]:
        if self.pile is None:
            cards = self.cards.find(game, source, self.where.find(game, source))
        else:
            holders = (None,) if game.content(PileKind)[self.pile].shared else game.seats
            piled = [card for holder in holders for card in game.pile(self.pile, holder)]
            cards = [card for card in piled if self.cards.include(game, source, card)]
        return [c for c in cards if c.kind == source.kind and _can_be_copied(game.entry(c))]

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(self._found(game, source))

    def resolve(self, game: Game, source: Source) -> Steps:
        prompt, cards = f"{game.entry(source).title}: copy a card.", self._found(game, source)
        return ask.card(chooser(game, source), prompt, cards, lambda card: copy_card(source, card))

    def hookimpls_for(self, rules: Rules) -> Answers:
        cards = [entry for entry in rules.entries() if isinstance(entry, CardKind)]
        kinds = {card.kind for card in cards if self in parts_of(card.effects)}
        for card in cards:
            if card.kind in kinds and _can_be_copied(card):
                yield from wrapped(rules, _open(card), functools.partial(_if_copying, card.id))

    def describe(self, rules: Rules) -> str:
        what = _phrasing.one_card(self.cards, rules)
        if self.pile:
            what += f" in any {rules.title(self.pile, 'pile').lower().removesuffix(' pile')} pile"
        elif self.cards.which != "that":
            what += f" {_phrasing.place(self.where, rules) or 'in play'}"
        return sentence(f"this card gains the text of {what}, and resolves it at once")

    def problems(self, rules: Rules) -> Iterator[str]:
        for entry in (each for each in rules.entries() if self in parts_of(each.effects)):
            if sum(isinstance(part, CopyCard) for part in parts_of(entry.effects)) > 1:
                yield "a card has one copied text at a time, so give it only one `copy-card`"
        if self.pile and rules.content(PileKind)[self.pile].visible != "all":
            yield f"that would tell what lies hidden in '{self.pile}'"
        if self.cards.kind in words(rules).keeps:
            yield f"a card of the kind '{self.cards.kind}' cannot be copied"


def _can_be_copied(card: Content) -> bool:
    return not any(isinstance(part, CopyCard) for part in parts_of(card.effects))


def _open(card: Content) -> list[Effect]:
    return [effect for effect in card.effects if not effect.acts_unseen]


def _if_copying(name: str, source: Source, game: Board) -> list[Source]:
    copies = (e for e in events_about(game, source) if e.name == "card_copied")
    latest = next((event for event in copies if event.what == source.id), None)
    return [source] if latest and latest.card.name == name else []


@step
def copy_card(game: Game, source: Source, card: Card) -> Steps:
    game.emit(card_copied, seat=source.owner, card=card, what=source.id, cause=source.name)
    return resolve(game.entry(card).effects, source)
