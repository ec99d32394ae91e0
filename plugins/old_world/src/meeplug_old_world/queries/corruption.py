"""What the corruption phase asks."""

from meeplug import Board, Card, Figure, SeatId, hookspec
from meeplug import hooks as core

from ..content import CORRUPTION, ChaosCard, Follower, Region, RuinationCard, numbers
from ..world import World


@hookspec.adjust
def domination_worth(game: Board, figure: Figure) -> int:
    """What a figure adds to its controller's domination value. Starts at 1.

    Asked by `domination`.

    Example:
        return Set(2, rule="Dread") if figure.kind == "horror" else None
    """
    return 1


@hookspec.adjust
def domination(game: Board, area: str, seat: str) -> int:
    """A seat's domination value. Starts as its figures' worth plus its cards' printed costs.

    Asked in the domination step.

    Example:
        return Add(1, rule="Old claim") if (area, seat) == ("kislev", "khorne") else None
    """
    return presence(game, seat, game.controlled_by(seat, "dominating", area), game.cards(area))


def presence(game: Board, seat: str, figures: list[Figure], cards: tuple[Card, ...]) -> int:
    value = len(figures)
    if figures and game.answered(domination_worth):
        value = sum([domination_worth(game, figure) for figure in figures])
    for card in cards:
        if card.owner == seat and card.kind == ChaosCard.kind:
            value += game.content(ChaosCard)[card.name].cost
    return value


@hookspec.adjust
def wins_ties(game: Board, area: str, seat: str) -> bool:
    """Whether a seat dominates when others equal its value, unless they also do. Starts false.

    Asked in the domination step, if there is a tie.

    Example:
        return Set(True, rule="Old claim") if seat == "khorne" else None
    """
    return False


@hookspec.adjust
def lowest_dominates(game: Board, area: str) -> bool:
    """Whether the lowest domination value above 0 leads. It must still exceed the Resistance.

    Asked in the domination step. Starts false.

    Example:
        return Set(True, rule="Feast of fools") if game.round == 3 else None
    """
    return False


@hookspec.adjust
def populous(game: Board, area: str) -> bool:
    """Whether a region is Populous. Starts as printed.

    Asked by effects that pick regions by that.

    Example:
        return Set(True, rule="Refugees") if game.tokens("peasant", area) > 1 else None
    """
    return game.content(Region)[area].populous


@hookspec.adjust
def resistance(game: Board, area: str) -> int:
    """What a domination value must exceed; never below 0. Starts as the region's value.

    Asked in the domination step.

    Example:
        return Add(-1, rule="Famine") if game.round > 4 else None
    """
    return game.content(Region)[area].value


@hookspec.adjust
def conquest_value(game: Board, area: str) -> int:
    """The VP for dominating a region. Starts as its value.

    Asked in the domination step.

    Example:
        return Add(2, rule="Gold mines") if area == "badlands" else None
    """
    return game.content(Region)[area].value


@hookspec.adjust
def figure_corruption(game: Board, figure: Figure) -> int:
    """How much corruption a figure places for its controller. Starts at 1 for a Cultist, else 0.

    Asked by `corruption_to_place`.

    Example:
        return Set(1, rule="Carrier") if figure.kind == "plaguebearer" else None
    """
    return int(game.content(Follower)[figure.kind].rank == "cultist")


@hookspec.adjust
def corruption_to_place(game: Board, area: str, seat: str) -> int:
    """How much corruption a seat places in a region. Starts as that of the figures it controls.

    Asked in the corruption step. Effects place theirs without it: intercept `tokens_placed`.

    Example:
        return AtMost(3, rule="Slow rot")
    """
    amount = 0
    for figure in game.controlled_by(seat, "corrupting", area):
        amount += figure_corruption(game, figure)
    return amount


@hookspec.adjust
def magic(game: Board, area: str) -> int:
    """The magic in a region. Starts as the symbols on everyone's cards there; Warpstone adds.

    Asked by effects that mention magic.

    Example:
        return Add(1, rule="Ley line") if area == "troll-country" else None
    """
    printed = game.content(ChaosCard)
    return sum(printed[c.name].magic for c in game.cards(area) if c.kind == ChaosCard.kind)


@hookspec.adjust
def ruin_total(game: Board, area: str) -> int:
    """What counts toward a region's ruin. Starts as all corruption there; Warpstone adds.

    Asked at the ruin check, last in the region's corruption step.

    Example:
        return Add(game.tokens("skaven", area), rule="Undermined")
    """
    return game.tokens(CORRUPTION, area)


@hookspec.adjust
def ruin_threshold(game: Board, area: str) -> int:
    """The total at which a region is ruined. Starts at 12.

    Asked at the ruin check.

    Example:
        return Add(3, rule="Bastion") if area == "empire" else None
    """
    return numbers(game.rules).ruin


@hookspec.adjust
def ruiners(game: Board, area: str) -> tuple[SeatId, ...]:
    """Who is paid as a region is ruined. Starts as all who added corruption there this round.

    Asked as it is ruined. A seat is paid once.

    Example:
        return AtLeast(["khorne"], rule="Gloating")
    """
    placed = game.events(core.tokens_placed)
    adders = {event.owner for event in placed if event.area == area and event.what == CORRUPTION}
    return tuple(seat for seat in game.seats if seat in adders)


@hookspec.adjust
def ruiner_vp(game: Board, area: str, seat: str) -> int:
    """What a ruiner is paid. Starts as the region's ruination card says, or else the next one.

    Asked as the region is ruined.

    Example:
        return Add(1, rule="Spoils")
    """
    cards, ruins = list(game.content(RuinationCard).values()), game.slot(World).ruins
    place = ruins.index(area) if area in ruins else len(ruins)
    return cards[place].vp if place < len(cards) else 0


@hookspec.adjust
def ruin_prizes(game: Board, area: str) -> tuple[int, ...]:
    """A ruin's VP for first and second. Starts as on its ruination card, or else the next one.

    Asked as the ruin is scored. A third value would pay a third rank.

    Example:
        return Add([1], rule="Scraps")
    """
    ruins, values = game.slot(World).ruins, game.content(Region)[area].ruin
    return values[min(ruins.index(area) if area in ruins else len(ruins), len(values) - 1)]
