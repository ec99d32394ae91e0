"""Who sits, the order of a round, and which guild wins."""

from collections import Counter
from typing import ClassVar

from attrs import frozen

from meeplug import (
    Add,
    Board,
    Content,
    Event,
    Face,
    Figure,
    Game,
    Gauge,
    Phase,
    Rules,
    SeatKind,
    Set,
    Steps,
    hookimpl,
    hooks,
    hookspec,
    kit,
    step,
)

from .building import auction, unbuilt
from .trading import Ware, restock, trade

COINS, HAND, ACTIONS = 150, 3, 2


@frozen(kw_only=True)
class Words(kit.Vocabulary):
    area, figure, player = "plot", "stall", "trader"
    counters: ClassVar = {"coins": "coin|coins", "renown": "renown", "actions": "action|actions"}
    phrases = (kit.Phrase("rent", "{who} <earn> {n} in rent", "coin|coins"),)
    lacks = ("wound", "heal")


@hookspec.adjust
def rent(game: Board, figure: Figure) -> int:
    """The coins that a stall earns. Starts at 5 for each plot next to it.

    Asked each evening.

    Example:
        return Add(5, rule="Fair day") if game.round == 3 else None
    """
    return 5 * len(game.area(figure.area).links)


@hookimpl
def min_players() -> Set:
    return Set(2)


@hookimpl
def seating_problems(rules: Rules, seats: tuple[str, ...]) -> str | None:
    sizes = Counter(rules.content(SeatKind)[seat].team for seat in seats)
    even = len(sizes) > 1 and len(set(sizes.values())) == 1
    return None if even else "each guild needs as many traders as the other"


@hookimpl
def phases() -> list[Phase]:
    return [
        Phase("setup.market", open_market),
        Phase("setup.traders", take_purse),
        Phase("auction", auction, title="Auction"),
        Phase("trading", start_trading, title="Trading"),
        Phase("evening", count_takings, title="Evening"),
        Phase("closing", close_town),
    ]


@step
def open_market(game: Game) -> None:
    game.create_cards([ware for ware in game.content(Ware).values() if not ware.starts], "wagon")
    game.shuffle("wagon")
    restock(game)


@step
def take_purse(game: Game, seat: str) -> None:
    game.set_count(seat, "coins", COINS)
    game.create_cards([ware for ware in game.content(Ware).values() if ware.starts], "deck", seat)
    game.shuffle("deck", seat)


@step
def start_trading(game: Game) -> Steps:
    for seat in game.seats:
        game.draw(seat, HAND - len(game.pile("hand", seat)))
        game.set_count(seat, "actions", ACTIONS)
    return trade(kit.from_the_lead(game))


@step
def count_takings(game: Game, seat: str) -> None:
    stalls = [stall for stall in game.figures() if stall.owner == seat]
    game.score(seat, sum(rent(game, stall) for stall in stalls), "coins")
    game.score(seat, len(stalls), "renown")


def standing(game: Board, seat: str) -> int:
    return sum(game.count(partner, "renown") for partner in hooks.teammates(game, seat))


@step
def close_town(game: Game) -> None:
    if not unbuilt(game):
        best = max(standing(game, seat) for seat in game.seats)
        game.finish([s for s in game.seats if standing(game, s) == best], "the town is built")


def guilds(game: Board) -> dict[str, int]:
    return {game.rules.title(name): standing(game, seats[0]) for name, seats in game.teams.items()}


@hookimpl
def signs(game: Board) -> list[Gauge]:
    totals = [Gauge(f"{guild} renown", renown) for guild, renown in guilds(game).items()]
    return [Gauge("Round", game.round, most=len(game.rules.all_areas) - 1), *totals]


@hookimpl
def face(entry: Content) -> Set | None:
    """For `meeplug print`: a stall has its trader's colour."""
    return Set(Face(per_seat=8)) if entry.id == "stall" else None


@hookimpl
def narrate(event: Event) -> str | None:
    lines = {"store": "{seat} stores a card.", "pass": "{seat} passes."}
    return lines.get(event.what) if event.name == "action_taken" else None


@hookimpl
def event_remarks(game: Board, event: Event) -> str | None:
    if event.name != "game_ended":
        return None
    totals = ", ".join(f"{guild} {renown}" for guild, renown in guilds(game).items())
    return f"The guild with the most renown wins: {totals}."


@hookimpl
def evaluate(game: Board, seat: str) -> Add:
    """For bots: the guild's lead in renown, with what its stalls, cards and coins should bring."""
    left, team = len(unbuilt(game)) + 1, hooks.teammates(game, seat)

    def worth(trader: str) -> float:
        stalls = sum(stall.owner == trader for stall in game.figures())
        piles = [game.pile(pile, trader) for pile in ("deck", "hand", "discard")]
        cards = [card for card in sum(piles, game.cards(None)) if card.owner == trader]
        prices = sum(game.content(Ware)[card.name].price for card in cards)
        coming = stalls + (prices / 100 + game.count(trader, "coins") / 150)
        return game.count(trader, "renown") + left * coming

    return Add(sum(worth(trader) * (1 if trader in team else -1) for trader in game.seats))
