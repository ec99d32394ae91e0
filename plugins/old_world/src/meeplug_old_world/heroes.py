"""Heroes: tokens or figures that take a figure in the end phase."""

from meeplug import Game, Steps, kit, step

from . import hooks
from .content import Follower, OldWorldToken
from .queries.powers import by_threat

# Named here, so that `all_actions` numbers it where it always has.
Remove = kit.Remove


@step
def heroes_strike(game: Game) -> Steps:
    tokens = [token.id for token in game.content(OldWorldToken).values() if token.strikes]
    figures = [kind.id for kind in game.content(Follower).values() if kind.strikes]
    strikes = []
    for area in game.areas:
        for token in tokens:
            if count := game.tokens(token, area):
                strikes += [strike(area, token)] * count
        if figures:
            strikes += [strike(area, f.kind) for f in game.figures(area) if f.kind in figures]
    return strikes


@step
def strike(game: Game, area: str, token: str) -> Steps:
    """A step in which a Hero, a `token` or figure of that kind, takes a figure in a region."""
    hero = game.content(OldWorldToken).get(token) or game.content(Follower)[token]
    sides, spared = game.controlled(area, "targeting"), (*hero.spares, hero.owner)
    sides = {seat: [f for f in sides[seat] if hooks.fears_heroes(game, f)] for seat in sides}
    exposed = [seat for seat in game.seats if sides.get(seat) and seat not in spared]
    if not exposed:
        return None
    seat = by_threat(game, exposed)[0]
    return kit.lose_one(game, seat, sides[seat], token)
