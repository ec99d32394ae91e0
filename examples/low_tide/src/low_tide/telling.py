"""What the game tells players, bots and scenarios. It would run without any of this."""

from meeplug import Add, Event, Game, Gauge, ScenarioPath, hookimpl

from .beach import Shore
from .sea import shares, tide

LINES = {
    "figure_placed": "{figure} goes to the {area}.",
    "card_discarded": "{seat} called {card}.",
    "scored": "{seat} gathers {amount} in the {area}.",
    "cards_drawn": "",
    "tokens_placed": "",
    "tokens_removed": "",
}


@hookimpl
def narrate(event: Event) -> str | None:
    if event.name == "figure_removed":
        return "{figure} is soaked in the {area}." if event.cause == "soaked" else ""
    return LINES.get(event.name)


@hookimpl
def gauges(game: Game) -> list[Gauge]:
    return [Gauge("Dry up to", shore.height, area=a) for a, shore in game.content(Shore).items()]


@hookimpl
def signs(game: Game) -> Gauge:
    return Gauge("Round", game.round, most=game.rules.options["rounds"])


@hookimpl
def evaluate(game: Game, seat: str) -> Add:
    """A bucket, and what it would gain now. Bots ask on a re-deal, so they only guess the tide."""
    hoped = sum(shares(game, area, tide(game)).get(seat, 0) for area in game.areas)
    return Add(game.count(seat, "bucket") + hoped)


def hand(game: Game, seat: str) -> list[str]:
    return [card.name for card in game.pile("hand", seat)]


def set_hand(game: Game, seat: str, names: list[str]) -> None:
    for card in game.pile("hand", seat):
        game.put(card, "deck", seat)
    for name in names:
        copies = [card for card in game.pile("deck", seat) if card.name == name]
        if not copies:
            raise ValueError(f"the deck has no more {name}")
        game.put(copies[0], "hand", seat)


@hookimpl
def scenario_paths() -> ScenarioPath:
    return ScenarioPath("seats.{seat}.hand", hand, set_hand, holds="ids", of="tide")
