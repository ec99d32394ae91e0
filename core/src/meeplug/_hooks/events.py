"""The core's events: react hooks that the verbs and the step loop announce."""

from __future__ import annotations

from .._model.pieces import Event
from .._model.steps import Steps
from .board import Board
from .markers import hookspec


@hookspec.react()
def any_event(game: Board, event: Event) -> Steps:
    """Every event of every plugin, after the answers to its own hook. `event.name` says which.

    Example:
        return count_omen() if event.area == "kislev" else None
    """


@hookspec.react()
def round_started(game: Board, event: Event) -> Steps:
    """Round number `amount` is about to run its first phase.

    Example:
        return raise_tide() if event.amount > 1 else None
    """


@hookspec.react()
def phase_started(game: Board, event: Event) -> Steps:
    """The phase `what` is about to run; only for `seat`, if there is one.

    Example:
        return ambush() if event.what == "battle" else None
    """


@hookspec.react()
def phase_ended(game: Board, event: Event) -> Steps:
    """The phase `what` has run, with all of its parts.

    Example:
        return offer_sacrifice() if event.what == "summoning" else None
    """


@hookspec.react()
def turn_started(game: Board, event: Event) -> Steps:
    """A turn of `seat` begins. `game.events(this_turn=True)` starts here.

    Example:
        return pay_upkeep(event.seat)
    """


@hookspec.react()
def action_taken(game: Board, event: Event) -> Steps:
    """`seat` has paid `amount` for an action of its turn whose first word is `what`.

    It is announced before the action is carried out.

    Example:
        return reward_patience(event.seat) if event.what == "pass" else None
    """


@hookspec.react()
def choice_forced(game: Board, event: Event) -> Steps:
    """A prompt to `seat` had only the option `what`, which is taken at once.

    Example:
        return console(event.seat)
    """


@hookspec.react()
def figure_placed(game: Board, event: Event) -> Steps:
    """`figure` has come from stock into `area`.

    Example:
        return welcome(event.figure) if event.area == "empire" else None
    """


@hookspec.react()
def figure_moved(game: Board, event: Event) -> Steps:
    """`figure` has gone from `origin` to `area`.

    Example:
        return leave_trail(event.origin)
    """


@hookspec.react()
def figure_removed(game: Board, event: Event) -> Steps:
    """`figure` has left `area` for its stock, or for the holder `what`.

    Example:
        return leave_bones(event.area) if event.cause == "battle" else None
    """


@hookspec.react()
def figure_wounded(game: Board, event: Event) -> Steps:
    """`figure` has taken `amount` wounds, or has healed them if that is negative.

    Example:
        return enrage(event.figure) if event.amount > 0 else None
    """


@hookspec.react()
@hookspec.giving_way
def figure_given(game: Board, event: Event) -> Steps:
    """`figure`, in `area`, now belongs to `owner` for good.

    Example:
        return swear_oath(event.figure)
    """


@hookspec.react()
def tokens_placed(game: Board, event: Event) -> Steps:
    """`amount` tokens of kind `what`, belonging to `owner` if anyone, have come into `area`.

    With no area, `owner` has taken them off the map to hold.

    Example:
        return spread(event.area) if event.what == "warpstone" else None
    """


@hookspec.react()
def tokens_removed(game: Board, event: Event) -> Steps:
    """`amount` tokens of kind `what`, belonging to `owner` if anyone, have left `area`.

    Example:
        return mourn(event.area) if event.what == "peasant" else None
    """


@hookspec.react()
def tokens_moved(game: Board, event: Event) -> Steps:
    """`amount` tokens of kind `what` have gone from `origin` to `area`.

    Example:
        return escort(event.origin, event.area) if event.what == "noble" else None
    """


@hookspec.react()
def scored(game: Board, event: Event) -> Steps:
    """The counter `what` of `seat` has changed by `amount`, through `game.score`.

    Example:
        return envy(event.seat) if event.what == "vp" and event.amount >= 5 else None
    """


@hookspec.react()
def cards_drawn(game: Board, event: Event) -> Steps:
    """`seat` has drawn `amount` cards from the pile `what`. Which ones is not announced.

    Example:
        return tax_learning(event.seat) if event.amount > 2 else None
    """


@hookspec.react()
def card_played(game: Board, event: Event) -> Steps:
    """`card` has come into play, in `area` if any. Its one-off effects are still to resolve.

    Example:
        return echo(event.card) if event.area == "kislev" else None
    """


@hookspec.react()
def card_discarded(game: Board, event: Event) -> Steps:
    """A card has gone to the pile `what`, from `area` if it lay in one.

    `card` is None if it was hidden before and still is.

    Example:
        return scavenge(event.card) if event.area else None
    """


@hookspec.react()
@hookspec.giving_way
def card_given(game: Board, event: Event) -> Steps:
    """A card now belongs to `owner` for good, in the pile `what` or else in play.

    `card` is None if it was hidden before and still is.

    Example:
        return pay_duty(event.owner)
    """


@hookspec.react()
@hookspec.giving_way
def map_changed(game: Board, event: Event) -> Steps:
    """A rule has `added` or `removed` `area`, as `what` says, or `replaced` the whole map.

    Or it has `linked` or `unlinked` `origin` and `area`.

    Example:
        return settle(event.area) if event.what == "added" else None
    """


@hookspec.react()
def table_cleared(game: Board, event: Event) -> Steps:
    """A scenario or position has taken every figure, token and card off the map.

    Answer with steps that put your own things back, such as hands into decks.

    Example:
        return return_hands()
    """


@hookspec.react()
def map_replaced(game: Board, event: Event) -> Steps:
    """A scenario or position has put its own areas and links in place of the map.

    Answer with steps that forget the old one. `cause` is `position` for a host's.

    Example:
        return forget_doors()
    """


@hookspec.react()
def game_ended(game: Board, event: Event) -> Steps:
    """The game is over, for the reason `what`. Its answers are the last steps to run.

    Example:
        return reveal_secret_goals()
    """
