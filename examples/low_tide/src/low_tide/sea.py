"""The sea: it brings shells, then decides who may keep them."""

from meeplug import Event, Game, Steps, hookspec, step

from .beach import Shore, Tide


@hookspec.adjust
def footing(game: Game, area: str, seat: str) -> int:
    """The highest tide at which a seat stays dry in an area. Starts as the area's height.

    Asked for each seat on the beach as the tide comes in.

    Example:
        return Add(1, rule="Long legs") if seat == "heron" else None
    """
    return game.content(Shore)[area].height


@hookspec.react()
def shells_gathered(game: Game, event: Event) -> Steps:
    """The dry seats in `area` have taken `amount` shells between them.

    Example:
        return attract_gulls(event.area) if event.amount > 5 else None
    """


@hookspec.react(lambda event: f"The tide stands at {event.amount:+}.")
def tide_turned(game: Game, event: Event) -> Steps:
    """The called cards are face up, and add up to `amount`.

    Example:
        return wreck_a_ship() if event.amount > 3 else None
    """


def tide(game: Game) -> int:
    called = [card for seat in game.seats for card in game.pile("called", seat)]
    return sum(game.content(Tide)[card.name].rise for card in called)


def shares(game: Game, area: str, level: int) -> dict[str, int]:
    """The dry seats in an area split its shells evenly. What is left over stays."""
    there = [figure.owner for figure in game.figures(area) if figure.owner]
    dry = [seat for seat in there if level <= footing(game, area, seat)]
    return {seat: game.tokens("shell", area) // len(dry) for seat in dry}


@step
def wash_up(game: Game) -> None:
    for area in game.areas:
        game.add_tokens("shell", area, game.content(Shore)[area].shells)


@step
def turn_tide(game: Game) -> Steps:
    level = tide(game)
    for seat in game.seats:
        for card in game.pile("called", seat):
            game.discard(card, by=seat)
    game.emit(tide_turned, amount=level)
    return [gather(area, level) for area in game.areas]


@step
def gather(game: Game, area: str, level: int) -> None:
    taken = shares(game, area, level)
    for figure in game.figures(area):
        if figure.owner:
            game.remove(figure, cause="home" if figure.owner in taken else "soaked")
            game.score(figure.owner, taken.get(figure.owner, 0), "bucket", area=area)
    if total := game.remove_tokens("shell", area, sum(taken.values())):
        game.emit(shells_gathered, area=area, amount=total)
