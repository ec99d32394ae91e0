"""A turn: lay a tile, perhaps put out a sheep, and score each field that is now closed."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from meeplug import (
    Action,
    ActionType,
    Board,
    Event,
    Field,
    Figure,
    Game,
    Phase,
    Refusal,
    Set,
    Steps,
    ask,
    hookimpl,
    hookspec,
    step,
)

from .fields import Farm, Tile, field_of, field_worth, is_closed, tile_at

HAND, FLOCK, CENTRE = 2, 3, "c3"
TURNS = ["0", "90", "180", "270"]


@hookspec.react()
def tile_laid(game: Board, event: Event) -> Steps:
    """`seat` has laid the tile `card` on `area`. No field has been scored for it yet.

    Example:
        return harvest(event.seat) if event.card.name == "clover" else None
    """


@hookspec.react("The field at {area} is closed, and is worth {amount}.")
def field_closed(game: Board, event: Event) -> Steps:
    """The field of `area`, which has sheep in it, is closed. It is worth `amount`.

    Example:
        return fair(event.area) if event.amount > 9 else None
    """


def free_plots(game: Board) -> tuple[str, ...]:
    """List the empty plots beside a tile."""
    empty = (area for area in game.areas if not tile_at(game, area))
    return tuple(a for a in empty if any(tile_at(game, other) for other in game.area(a).links))


def sheep_in(game: Board, area: str) -> list[Figure]:
    return [f for plot in field_of(game, area) for f in game.figures(plot) if f.kind == "sheep"]


def sheep_left(game: Board, seat: str) -> int:
    return FLOCK - sum(f.kind == "sheep" and f.owner == seat for f in game.figures())


def keepers(game: Board, area: str) -> list[str]:
    """List the seats that have the most sheep in a field."""
    flocks = Counter(sheep.owner for sheep in sheep_in(game, area))
    return [seat for seat in game.seats if flocks[seat] == max(flocks.values(), default=1)]


class Lay(ActionType):
    # The table shows a card's picture turned, if the fields have these names.
    text, menu = "lay {card} on {area} turned {turn}", "turn"
    fields: ClassVar = {
        "card": Field("card", content="tile"),
        "area": Field("area"),
        "turn": Field("word", TURNS),
    }

    def offers(
        self, game: Game, seat: str
    ) -> Iterator[tuple[str, tuple[str, ...], tuple[str, ...]]]:
        for name in dict.fromkeys(card.name for card in game.pile("hand", seat)):
            looks = {game.content(Tile)[name].turned(int(turn)): turn for turn in reversed(TURNS)}
            yield name, free_plots(game), tuple(sorted(looks.values(), key=int))

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        if action.fields["area"] not in free_plots(game):
            return Refusal("A tile goes on an empty plot beside another tile.", rule="Laying")
        return Refusal("It is not in your hand, or a smaller turn looks the same.", rule="Laying")

    def hint(self, game: Game, seat: str, action: Action) -> str:
        hedges = game.content(Tile)[action.fields["card"]].turned(int(action.fields["turn"]))
        return f"hedges {', '.join(hedges)}" if hedges else ""

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        area = action.fields["area"]
        card = next(c for c in game.pile("hand", seat) if c.name == action.fields["card"])
        game.slot(Farm).turns[area] = int(action.fields["turn"])
        game.emit(tile_laid, seat=seat, area=area, card=game.play(card, area, by=seat))
        return offer_sheep(seat, area), score_around(area)


@step
def offer_sheep(game: Game, seat: str, area: str) -> Steps:
    if sheep_in(game, area) or not sheep_left(game, seat):
        return None
    stage = "is closed, and is worth" if is_closed(game, area) else "is open, and so far worth"
    prompt = f"Put a sheep on {area.upper()}? Its field {stage} {field_worth(game, area)}."
    prompt += f" You have {sheep_left(game, seat)} left."
    return ask.yes_no(seat, prompt, put_sheep(seat, area))


@step
def put_sheep(game: Game, seat: str, area: str) -> None:
    game.place("sheep", area, by=seat, owner=seat)


@step
def score_around(game: Game, area: str) -> None:
    for plot in (area, *game.area(area).links):
        if tile_at(game, plot) and (flock := sheep_in(game, plot)) and is_closed(game, plot):
            worth = field_worth(game, plot)
            game.emit(field_closed, area=flock[0].area, amount=worth)
            for seat in keepers(game, plot):
                game.score(seat, worth, "points", area=flock[0].area, cause="most-sheep")
            for sheep in flock:
                game.remove(sheep)


@step
def lay_out(game: Game) -> None:
    game.create_cards(game.content(Tile).values(), "deck")
    game.play(next(card for card in game.pile("deck") if card.name == "meadow"), CENTRE)
    game.shuffle("deck")


@step
def take_turn(game: Game, seat: str) -> Steps:
    game.start_turn(seat)
    game.draw(seat, HAND - len(game.pile("hand", seat)), discards=None)
    return ask.turn(seat, "turn", "Lay a tile.") if can_lay(game, seat) else None


def can_lay(game: Board, seat: str) -> bool:
    return bool(free_plots(game) and (game.pile("hand", seat) or game.pile("deck")))


@step
def count_up(game: Game) -> None:
    if not any(can_lay(game, seat) for seat in game.seats):
        best = max(game.count(seat, "points") for seat in game.seats)
        game.finish(
            [s for s in game.seats if game.count(s, "points") == best], "the farm is laid out"
        )


@hookimpl
def phases() -> list[Phase]:
    return [
        Phase("setup.farm", lay_out),
        Phase("laying", take_turn, title="Laying"),
        Phase("dusk", count_up),
    ]


@hookimpl
def min_players() -> Set:
    return Set(2)
