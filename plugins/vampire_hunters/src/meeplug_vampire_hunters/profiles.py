"""A figure's numbers, by Day and at Night."""

from meeplug import Add, Adjustment, Board, Figure, hookimpl, hookspec

from .content import Miniature
from .den import Den, party
from .hunts import current_hunt, for_party


def printed(game: Board, figure: Figure, number: str) -> int:
    """Its `health`, `speed` or `dice`, from the profile for this time of day."""
    return game.content(Miniature)[figure.kind].profiles[game.slot(Den).night][number]


@hookspec.adjust
def health(game: Board, figure: Figure) -> int:
    """The Wounds at which a creature is slain, or a Hunter turns. Starts as its profile's.

    Asked whenever a figure is wounded or dies, and of every figure between Actions.

    Example:
        return Add(1, rule="Thick hide") if figure.kind == "ghoul" else None
    """
    return printed(game, figure, "health")


@hookspec.adjust
def speed(game: Board, figure: Figure) -> int:
    """How many Areas a Hunter's Move, or a creature's activation, covers. Starts as its profile's.

    Asked before each decision of a Turn, and when a creature goes after a Hunter.

    Example:
        return AtMost(1, rule="Limp") if figure.wounds > 3 else None
    """
    return printed(game, figure, "speed")


@hookimpl(specname="health", rule="Small party")
def small_party(game: Board, figure: Figure) -> Adjustment | None:
    if figure.kind != figure.owner:
        return None
    extra = for_party(current_hunt(game).extra_health, len(party(game)))
    return Add(extra) if extra else None
