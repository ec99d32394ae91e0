"""A turn: buy a card from the market, play one, or leave one for your partner."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from meeplug import (
    Action,
    ActionType,
    Board,
    Card,
    CardKind,
    Field,
    Game,
    Refusal,
    Rules,
    Steps,
    kit,
    step,
)

MENU = "trading"
ON_SALE = 4


@frozen(kw_only=True)
class Ware(CardKind):
    """A card that is sold for its `price`, unless it is one that everyone `starts` with.

    One with a lasting effect stays in play.
    """

    kind: ClassVar[str] = "ware"
    price: int = 0
    starts: bool = False

    def describe(self, rules: Rules) -> str:
        return kit.off_map(CardKind.describe(self, rules))

    def check(self, rules: Rules) -> Iterator[str]:
        return kit.misplaced(rules, self.effects, "you", "card", "stay")


def card_from(*piles: str) -> dict[str, Field]:
    return {"card": Field("card", content="ware", piles=piles)}


def named(cards: tuple[Card, ...], action: Action) -> Card:
    return next(card for card in cards if card.name == action.fields["card"])


def playable(game: Board, seat: str) -> tuple[Card, ...]:
    return game.pile("hand", seat) + game.pile("storeroom", seat)


def play(game: Game, seat: str, card: Card) -> Steps:
    stays = any(effect.lasts for effect in game.entry(card).effects)
    return kit.play_and_resolve(game, card, None, by=seat, stays=stays)


def restock(game: Game) -> None:
    for card in game.pile("wagon")[: ON_SALE - len(game.pile("market"))]:
        game.put(card, "market")


class Buy(ActionType):
    text, fields, menu, pays = "buy {card}", card_from("market"), MENU, "actions"

    def offers(self, game: Game, seat: str) -> list[tuple[str]]:
        wares, coins = game.content(Ware), game.count(seat, "coins")
        names = dict.fromkeys(card.name for card in game.pile("market"))
        return [(name,) for name in names if wares[name].price <= coins]

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        on_sale = action.fields["card"] in [card.name for card in game.pile("market")]
        return Refusal(
            "You have too few coins." if on_sale else "It is not on sale.", rule="Market"
        )

    def hint(self, game: Game, seat: str, action: Action) -> str:
        return f"{game.content(Ware)[action.fields['card']].price} coins"

    def perform(self, game: Game, seat: str, action: Action) -> None:
        card = named(game.pile("market"), action)
        game.score(seat, -game.content(Ware)[card.name].price, "coins")
        game.give_card(card, seat, "discard", by=seat)
        restock(game)


class Play(ActionType):
    text, fields, menu, pays = "play {card}", card_from("hand", "storeroom"), MENU, "actions"

    def offers(self, game: Game, seat: str) -> list[tuple[str]]:
        return list(dict.fromkeys((card.name,) for card in playable(game, seat)))

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        return Refusal("It is neither in your hand nor in the storeroom.", rule="Playing")

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        return play(game, seat, named(playable(game, seat), action))


class PlayStored(ActionType):
    """`Play` takes the card in the hand, so this is offered when the stored one is the same."""

    text, fields = "play stored {card}", card_from("storeroom")
    menu, pays = MENU, "actions"

    def offers(self, game: Game, seat: str) -> list[tuple[str]]:
        held = {card.name for card in game.pile("hand", seat)}
        return [(card.name,) for card in game.pile("storeroom", seat) if card.name in held]

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        return play(game, seat, named(game.pile("storeroom", seat), action))


class Store(ActionType):
    """It costs no action. Whoever plays the card, it goes back to its owner's discards."""

    text, fields, menu = "store {card}", card_from("hand"), MENU

    def offers(self, game: Game, seat: str) -> list[tuple[str]]:
        room = not game.pile("storeroom", seat)
        return list(dict.fromkeys((card.name,) for card in game.pile("hand", seat) if room))

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        if game.pile("storeroom", seat):
            return Refusal("The storeroom is full: it holds only one card.", rule="Storeroom")
        return Refusal("Only a card in your hand can be stored.", rule="Storeroom")

    def perform(self, game: Game, seat: str, action: Action) -> None:
        game.put(named(game.pile("hand", seat), action), "storeroom", seat)


class Use(kit.GrantedAction):
    menu, pays = MENU, "actions"


class Pass(ActionType):
    text, menu = "pass", MENU

    def warnings(self, game: Game, seat: str, action: Action) -> list[str]:
        return [f"gives up {kit.counted(game.count(seat, 'actions'), 'action')}"]

    def perform(self, game: Game, seat: str, action: Action) -> None:
        game.set_count(seat, "actions", 0)


@step
def trade(game: Game, seats: tuple[str, ...]) -> Steps:
    return kit.round_the_table(game, seats, "actions", MENU, "Buy, play or store a card.", trade)
