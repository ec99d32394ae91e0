"""The auction of a plot, and where its buyer lays it."""

from typing import ClassVar

from attrs import define, field

from meeplug import (
    ActionType,
    AtLeast,
    Board,
    Event,
    Field,
    Game,
    Step,
    Steps,
    ask,
    hookimpl,
    hookspec,
    kit,
    step,
)

HIGHEST_BID = 150
SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@define
class Town:
    plots: dict[tuple[int, int], str] = field(factory=lambda: {(0, 0): "square"})


class Build(ActionType):
    text = "build {side} of {area}"
    fields: ClassVar = {"side": Field("word", list(SIDES)), "area": Field("area")}


@hookspec.react("{seat} bids {amount} for the {what}.")
def bid_shown(game: Board, event: Event) -> Steps:
    """All have bid for the plot `what`, and `seat` has bid `amount`.

    Example:
        return pity(event.seat) if not event.amount else None
    """


@hookspec.react("{seat} wins the auction for the {what}.")
def auction_won(game: Board, event: Event) -> Steps:
    """`seat` has bid most for the plot `what`, and is about to pay.

    Example:
        return toast(event.seat)
    """


@hookimpl
def highest_number() -> AtLeast:
    return AtLeast(HIGHEST_BID)


def unbuilt(game: Board) -> list[str]:
    return [area for area in game.rules.all_areas if area not in game.areas]


@step
def auction(game: Game) -> Steps:
    if not (plots := unbuilt(game)):
        return None

    def bidding(seat: str) -> Step:
        amounts = range(min(game.count(seat, "coins"), HIGHEST_BID) + 1)
        prompt = f"Bid in secret for the {game.rules.title(plots[0])}."
        return ask.number(seat, prompt, amounts, lambda amount: show_bid(seat, plots[0], amount))

    return *ask.secretly(map(bidding, kit.from_the_lead(game))), award(plots[0])


@step
def show_bid(game: Game, seat: str, plot: str, amount: int) -> None:
    game.emit(bid_shown, seat=seat, what=plot, amount=amount)


@step
def award(game: Game, plot: str) -> Steps:
    """The highest bidder pays, and builds. A tie goes to whoever bid first."""
    bids = [bid for bid in game.events(bid_shown) if bid.what == plot]
    best = max(bids, key=lambda bid: bid.amount)
    seat, plots = best.seat or game.seats[0], game.slot(Town).plots
    game.emit(auction_won, seat=seat, what=plot)
    game.score(seat, -best.amount, "coins")
    options = [
        (Build.make(side, area), build(seat, plot, (x + dx, y + dy)))
        for (x, y), area in plots.items()
        for side, (dx, dy) in SIDES.items()
        if (x + dx, y + dy) not in plots
    ]
    return ask.among(
        seat, f"Beside which plot will you build the {game.rules.title(plot)}?", options
    )


@step
def build(game: Game, seat: str, plot: str, site: tuple[int, int]) -> None:
    plots, (x, y) = game.slot(Town).plots, site
    beside = [plots[x + dx, y + dy] for dx, dy in SIDES.values() if (x + dx, y + dy) in plots]
    plots[site] = plot
    game.add_area(plot, beside, position=site, by=seat)
    game.place("stall", plot, by=seat, owner=seat)
