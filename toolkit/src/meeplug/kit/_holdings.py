"""One-off effects on what a player has: counters and cards."""

from collections.abc import Iterator
from typing import Annotated, Literal

from attrs import field, frozen

from meeplug import (
    Board,
    Card,
    CounterKind,
    Game,
    PileKind,
    Ref,
    Rules,
    Step,
    Steps,
    ask,
    step,
    unknown,
)

from . import _phrasing
from ._adjusting import Signed
from ._base import AreaRule, Rule, Scaled
from ._decks import discard_card, discard_cards
from ._english import Noun, a, counted, joined, sentence
from ._notes import Pointed, pointed_seat
from ._pieces import HIDDEN, Cards
from ._vocabulary import Source, chooser, words

OTHERS = Cards(which="other")
_KEPT = {"you": "take {} for good", "loan": "take control of {} until it leaves play"}
_REMOVALS = {"discard": "discard {}", "hand": "return {} to its owner's hand", **_KEPT}


@frozen(kw_only=True)
class Gain(Rule, Scaled):
    """Adds `amount` to a `counter` of yours or of the table's, or takes it away down to 0.

    With `whose`, you take it from that player, or give it to them, as far as there is enough.
    """

    counter: Annotated[str, Ref("counter")]
    amount: Signed
    whose: Pointed | None = None
    bound: str = field(default="", eq=False, metadata=HIDDEN)

    def _holder(self, game: Board, source: Source) -> str | None:
        return None if game.content(CounterKind)[self.counter].shared else chooser(game, source)

    def needs(self, rules: Rules) -> list[str]:
        return [] if rules.content(CounterKind)[self.counter].shared else ["you"]

    def demand(self, game: Board, source: Source) -> tuple[str, int, int]:
        now = game.count(self._holder(game, source), self.counter)
        return self.counter, -self.scaled(self.amount, game, source), now

    def resolve(self, game: Game, source: Source) -> Steps:
        amount, seat = self.scaled(self.amount, game, source), self._holder(game, source)
        if seat and self.whose:
            other = pointed_seat(game, source, self.whose) or seat
            giver, taker = (other, seat) if amount > 0 else (seat, other)
            since = len(game.events())
            game.score(giver, -abs(amount), self.counter, area=source.area, cause=source.name)
            return receive(source, self.counter, giver, taker, since)
        if seat:
            game.score(seat, amount, self.counter, area=source.area, cause=source.name)
        else:
            game.set_count(None, self.counter, max(game.count(None, self.counter) + amount, 0))
        return None

    def describe(self, rules: Rules) -> str:
        if not self.needs(rules):
            size, scale = self.amount_of(self.amount, Noun.of(""), rules)
            verb = "raise" if self.amount >= 0 else "lower"
            return sentence(f"{verb} the {rules.title(self.counter, 'counter')} by {size}{scale}")
        noun = _phrasing.counter_noun(rules, self.counter)
        size, scale = self.amount_of(self.amount, noun, rules)
        if self.whose:
            who = "you_" if self.bound else _phrasing.players(self.whose, rules)[0]
            deed = f"take {size} from" if self.amount >= 0 else f"give {size} to"
            return sentence(f"{deed} {who}{scale}")
        return sentence(f"{'gain' if self.amount >= 0 else 'lose'} {size}{scale}")

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.whose and not self.needs(rules):
            yield f"'{self.counter}' is the table's; leave `whose` out"


@step
def receive(game: Game, source: Source, counter: str, giver: str, taker: str, since: int) -> None:
    """Give one player what another has really lost, now that rules have had their say in that."""
    wanted = ("scored", giver, counter, source.name)
    for event in game.events()[since:]:
        if (event.name, event.seat, event.what, event.cause) == wanted and event.amount < 0:
            game.score(taker, -event.amount, counter, area=source.area, cause=source.name)
            return


@frozen(kw_only=True)
class _OnHand(Rule, Scaled):
    count: int = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def cards(self, rules: Rules, kind: str = "card") -> str:
        return "".join(self.amount_of(self.count, Noun.usual(kind), rules))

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

    def demand(self, game: Board, source: Source) -> tuple[str, int, int]:
        others = [card for card in game.pile("hand", chooser(game, source)) if card.id != source.id]
        return "hand", self.scaled(self.count, game, source), len(others)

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
        return game.card(source.id) is not None or source.kind == "token"

    def resolve(self, game: Game, source: Source) -> Steps:
        if isinstance(source, Card) and source.kind == "token":
            area = next(iter(source.memory), None)
            owners = [
                o for o in (source.owner, None, *game.seats) if game.tokens(source.name, area, o)
            ]
            game.remove_tokens(source.name, area, owner=next(iter(owners), None), cause=source.name)
        return discard_card(source) if isinstance(source, Card) else None


@frozen(kw_only=True)
class RemoveCards(AreaRule):
    """Takes one chosen card out of play, or `all` such: `to` its owner's discards or hand.

    With `to = "you"`, it stays in play, and becomes yours for good. With `to = "loan"`, it is yours
    until it leaves play. Or you give it `to` the `chosen`, `active` or `next` player, or back to
    the `card-owner`. To discard `that` card as it is played cancels it.
    """

    cards: Cards = OTHERS
    all: bool = False
    to: Literal["discard", "hand", "you", "loan"] | Pointed = "discard"

    def _found(self, game: Board, source: Source) -> list[Card]:
        found = self.cards.find(game, source, self.where.find(game, source))
        cancels = (self.cards.which, self.to) == ("that", "discard")
        return [c for c in found if c.kind not in words(game.rules).keeps or (cancels and c.area)]

    def needs(self, rules: Rules) -> list[str]:
        return ["you"] if self.to in _KEPT else []

    def gives(self, rules: Rules) -> dict[str, list[str]]:
        return {"where": ["here"] if self.cards.which in ("this", "that") else []}

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(self._found(game, source))

    def resolve(self, game: Game, source: Source) -> Steps:
        def removal(card: Card) -> Step:
            return remove_card(source, card, self.to)

        found = self._found(game, source)
        if self.all or len(found) < 2:
            return list(map(removal, found))
        prompt = f"{game.entry(source).title}: {self.describe(game.rules)}"
        return ask.card(chooser(game, source), prompt, found, removal)

    def describe(self, rules: Rules) -> str:
        what = _phrasing.one_card(self.cards, rules)
        if self.cards.which not in ("this", "that"):
            what = f"each {_phrasing.cards(self.cards, rules, False)}" if self.all else what
            what += (
                f" {_phrasing.place(self.where, rules) or 'in play' * (not words(rules).pieces)}"
            )
        deed = _REMOVALS.get(self.to) or f"give {{}} to {_phrasing.players(self.to, rules)[0]}"
        return sentence(deed.replace("{}", what).replace("this card for good", "this card"))

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.to in ("discard", "hand") and self.to not in rules.content("pile"):
            yield unknown("pile", self.to, rules.content("pile"))
        if self.cards.kind in words(rules).keeps:
            yield f"only the game's own rules may remove a card of the kind '{self.cards.kind}'"


@step
def remove_card(game: Game, source: Source, card: Card, pile: str) -> None:
    if game.card(card) and pile in ("discard", "hand"):
        game.discard(card, pile, by=source.owner, cause=source.name)
    elif game.card(card):
        seat = chooser(game, source) if pile in _KEPT else pointed_seat(game, source, pile)
        if seat:
            game.give_card(card, seat, by=source.owner, cause=source.name, lent=pile == "loan")


@frozen(kw_only=True)
class RecoverCards(_OnHand):
    """Takes `count` chosen cards from your discards into your hand, if `matching`."""

    matching: Cards | None = None

    def resolve(self, game: Game, source: Source) -> Steps:
        return [pick_discard(self, source)] * self.scaled(self.count, game, source)

    def describe(self, rules: Rules) -> str:
        sort = _phrasing.cards(self.matching or Cards(), rules, self.count != 1)
        scale = self.scale(self.count, rules)
        return sentence(f"take {self.count} {sort} from your discards into your hand{scale}")


@step
def pick_discard(game: Game, effect: RecoverCards, source: Source) -> Steps:
    seat, wanted = chooser(game, source), effect.matching or Cards()
    cards = [card for card in game.pile("discard", seat) if wanted.include(game, source, card)]
    prompt = f"{game.entry(source).title}: take a card back."
    return ask.card(seat, prompt, cards, lambda card: take_back(seat, card))


@step
def take_back(game: Game, seat: str, card: Card) -> None:
    game.give_card(card, seat, by=seat)


@frozen(kw_only=True)
class SeeCards(Rule):
    """Shows you a `pile`, or its top `count` cards: the table's, a chosen rival's or your `own`.

    The top cards are those that will come next.
    With `bury`, you may then put one of them at the bottom, or with "must" you have to.
    With `reorder`, you put the rest back in any order.
    """

    pile: Annotated[str, Ref("pile")] = "hand"
    count: int | None = None
    own: bool = False
    bury: bool | Literal["must"] = False
    reorder: bool = False

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def resolve(self, game: Game, source: Source) -> Steps:
        seat, shared = chooser(game, source), game.content(PileKind)[self.pile].shared
        if shared or self.own:
            return see_cards(self, seat, None if shared else seat)
        rivals = [other for other in game.seats if other != seat]
        prompt = f"{game.entry(source).title}: choose whose cards to see."
        return ask.seat(seat, prompt, rivals, lambda rival: see_cards(self, seat, rival))

    def describe(self, rules: Rules) -> str:
        top = "" if self.count is None else f"the next {counted(self.count, 'card')} of "
        ways = ["one of them at the bottom"] if self.bury else []
        ways += [f"{'the rest' if ways else 'them'} back in any order"] if self.reorder else []
        verb = "you may put" if self.bury is True else "put"
        put = f", and {verb} {joined(ways)}" if ways else ""
        return sentence(f"look at {top}{self.pile_name(rules)}{put}")

    def pile_name(self, rules: Rules) -> str:
        """Such as "a rival's hand"."""
        pile = rules.content(PileKind)[self.pile]
        whose = "your" if self.own else f"{a(words(rules).rival)}'s"
        return f"the {pile.title}" if pile.shared else f"{whose} {pile.title.lower()}"

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.reorder and not self.count:
            yield "reorder needs a count"


@step
def see_cards(game: Game, effect: SeeCards, seat: str, holder: str | None) -> Steps:
    cards = words(game.rules).upcoming(game, effect.pile, holder)[: effect.count]
    for card in cards:
        game.show(card, seat)

    def stacking(buried: Card | None) -> Step | None:
        rest = tuple([card for card in cards if card is not buried])
        return stack_cards(seat, rest, effect.pile, holder) if effect.reorder else None

    def burial(card: Card) -> Steps:
        return filter(None, [bury(card, effect.pile, holder, seat), stacking(card)])

    is_optional = effect.bury is True
    prompt = f"{'You may put' if is_optional else 'Put'} one of these at the bottom."
    if not effect.bury:
        return stacking(None)
    if is_optional and effect.reorder:
        return ask.yes_no(seat, prompt, ask.card(seat, "Which?", cards, burial), stacking(None))
    return ask.card(seat, prompt, cards, burial, optional=is_optional)


@step
def bury(game: Game, card: Card, pile: str, holder: str | None, by: str | None = None) -> None:
    words(game.rules).note_put_back(game, card, pile, top=False)
    game.put(card, pile, holder, by=by)


@step
def stack_cards(
    game: Game, seat: str, cards: tuple[Card, ...], pile: str, holder: str | None
) -> Steps:
    def then(card: Card) -> Steps:
        rest = tuple([other for other in cards if other.id != card.id])
        return stack_cards(seat, rest, pile, holder), put_on_top(card, pile, holder, seat)

    if len(cards) < 2:
        return [put_on_top(card, pile, holder, seat) for card in cards]
    return ask.card(seat, "Which of these comes next?", cards, then)


@step
def put_on_top(
    game: Game, card: Card, pile: str, holder: str | None, by: str | None = None
) -> None:
    words(game.rules).note_put_back(game, card, pile, top=True)
    game.put(card, pile, holder, top=True, by=by)
