"""Effects that store a Chaos card, pay with one, or play one over another."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from meeplug import (
    AtLeast,
    Board,
    Card,
    Effect,
    Event,
    Game,
    Rules,
    Steps,
    ask,
    hookimpl,
    hookspec,
    kit,
    resolve,
    step,
)
from meeplug_old_world import Condition, OnceARound, Region, chooser, one_off, told


@hookspec.react("{seat} stores {card}.")
def card_stored(game: Board, event: Event) -> Steps:
    """`seat` has taken `card` from `area`, to keep it in play off the map.

    Example:
        return envy(event.seat) if event.area == "empire" else None
    """


@step
def give_up(game: Game, card: Card, by: str | None, cause: str) -> None:
    game.discard(card, by=by, cause=cause)


@frozen(kw_only=True)
class StoreCard(Effect):
    """In the end phase, `if` something holds, keeps this card off the map to be spent on `then`.

    Its owner may spend it as any later summoning phase starts.
    """

    needs_region: ClassVar[bool] = True
    if_: Condition | None = None
    then: tuple[Effect, ...]

    def needs(self, rules: Rules) -> list[str]:
        return ["card"]

    @hookimpl
    def phase_started(self, source: Card, game: Board, event: Event) -> Steps:
        if event.what == "end.clear-cards" and source.area:
            earned = self.if_ is None or self.if_.holds(game, source, source.area)
            return store(source) if earned else None
        if event.what == "summoning" and not source.area and event.seat in (None, source.owner):
            spend = [give_up(source, source.owner, source.name), *resolve(self.then, source)]
            prompt = f"Spend a stored {game.entry(source).title}?"
            return ask.yes_no(chooser(game, source), prompt, spend)
        return None

    def describe(self, rules: Rules) -> str:
        condition = f", {kit.proviso(self.if_, rules)}" if self.if_ else ""
        then = kit.off_map(told(self.then, rules))
        return (
            f"In the end phase{condition}, store this card off the map. "
            f"As a summoning phase starts, you may spend it to {then}"
        )

    def check(self, rules: Rules) -> Iterable[str]:
        return one_off(self.then)


@step
def store(game: Game, card: Card) -> None:
    if game.shift(card, None, 0):
        game.emit(card_stored, seat=card.owner, area=card.area, card=card)


@frozen(kw_only=True)
class ForADiscard(kit.Block):
    """Resolves `then` only if you discard a card from your hand."""

    id: ClassVar[str] = "for-a-discard"

    def resolve(self, game: Game, source: Card) -> Steps:
        seat = chooser(game, source)
        return ask.card(
            seat,
            f"{game.entry(source).title}: you may discard a card to {told(self.then, game.rules)}",
            game.pile("hand", seat),
            lambda card: [give_up(card, seat, source.name), *resolve(self.then, source)],
            optional=True,
        )

    def describe(self, rules: Rules) -> str:
        return kit.Do(pay=(kit.DiscardCards(),), then=self.then).describe(rules)


@frozen(kw_only=True)
class PlayOver(OnceARound):
    """Once a round, you may play a card into a full region, in place of any card there."""

    @hookimpl
    def card_slots(self, source: Card, game: Board, area: str, seat: str) -> AtLeast | None:
        if seat != source.owner or self.noted(game, source):
            return None
        cards = len(game.cards(area))
        return AtLeast(cards + 1) if cards >= game.content(Region)[area].slots else None

    @hookimpl
    def card_played(self, source: Card, game: Board, event: Event) -> Steps:
        new, area = event.card, event.area
        if event.seat != source.owner or new is None or area is None or self.noted(game, source):
            return None
        others = [card for card in game.cards(area) if card.id != new.id]
        if len(others) < game.content(Region)[area].slots:
            return None
        prompt = f"{game.entry(source).title}: choose the card to replace."
        return ask.card(chooser(game, source), prompt, others, lambda old: cover(source, old, new))

    @hookimpl
    def phase_ended(self, source: Card, game: Board, event: Event) -> Steps:
        return refresh(source) if event.what == "summoning" and source.memory else None


@step
def cover(game: Game, source: Card, old: Card, new: Card) -> None:
    PlayOver.note(game, source, "used")
    if game.discard(old, by=source.owner, cause=source.name):
        game.shift(new, old.area, old.slot)


@step
def refresh(game: Game, card: Card) -> None:
    game.remember(card)
