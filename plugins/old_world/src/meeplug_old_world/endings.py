"""The four ways in which the game ends."""

from meeplug import Board, Game, Set, Steps, hookimpl, step

from . import hooks
from .dials import on_victory
from .queries.end import Ending
from .queries.powers import by_threat
from .ruination import ruins_left
from .track import DECK
from .world import World


@hookimpl(specname="endings", rule="Dial victory")
def dial_victory(game: Board) -> Ending | None:
    seats = tuple(seat for seat in game.seats if on_victory(game, seat))
    return Ending("dial", "a dial reaches Victory", seats, 10) if seats else None


@hookimpl(specname="endings", rule="VP victory")
def vp_victory(game: Board) -> Ending | None:
    seats = tuple(s for s in game.seats if game.count(s, "vp") >= hooks.vp_to_win(game, s))
    return Ending("vp", "a power has enough VP", seats, 20) if seats else None


@hookimpl(specname="endings", rule="World in ruins")
def world_in_ruins(game: Board) -> Ending | None:
    if ruins_left(game) > 0 or not game.slot(World).ruins:
        return None
    most = max(game.count(seat, "vp") for seat in game.seats)
    leaders = tuple(seat for seat in game.seats if game.count(seat, "vp") == most)
    return Ending("ruin", "the last region is ruined", leaders, 30)


@hookimpl(specname="endings", rule="Old World endures")
def old_world_endures(game: Board) -> Ending | None:
    return None if game.pile(DECK) else Ending("deck", "the Old World deck is empty", (), 40)


@hookimpl(specname="winners", rule="Most VP")
def most_vp(game: Board, ending: str, contenders: tuple[str, ...]) -> Set | None:
    """Threat breaks a tie, but not between dials. A rule that calls `finish` itself has chosen."""
    if ending not in ("dial", "vp", "ruin", *(each.id for each in hooks.endings(game))):
        return None
    most = max((game.count(seat, "vp") for seat in contenders), default=0)
    best = [seat for seat in contenders if game.count(seat, "vp") == most]
    return Set(best if ending == "dial" else by_threat(game, best)[:1])


@step
def check_for_end(game: Game) -> Steps:
    if endings := hooks.endings(game):
        ending = min(endings, key=lambda each: each.order)
        if game.answered(hooks.game_ending):
            game.emit(hooks.game_ending, what=ending.id)
            return end_game(ending.id, ending.reason)
        game.finish(ending.contenders, ending.reason, ending=ending.id)
    return None


@step
def end_game(game: Game, ending: str, reason: str) -> None:
    """The last scores may have changed who contends, or have taken all below the VP to win."""
    if first := min(hooks.endings(game), key=lambda each: each.order, default=None):
        game.finish(first.contenders, first.reason, ending=first.id)
    else:
        game.finish(game.seats, reason, ending=ending)
