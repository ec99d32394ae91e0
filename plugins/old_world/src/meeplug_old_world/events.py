"""What the game announces, beyond the core's events."""

from meeplug import Board, Event, Steps, hookspec


@hookspec.react("The Old World card is {card}.")
def card_revealed(game: Board, event: Event) -> Steps:
    """The Old World `card` has been turned up. It has not entered the track or resolved yet.

    Example:
        return read_omens() if event.card.name == "meteor-showers" else None
    """


@hookspec.react(
    lambda event: (
        "{seat} summons {figure} " + ("from {origin} " if event.origin else "") + "to {area}."
    )
)
def figure_summoned(game: Board, event: Event) -> Steps:
    """`seat` has summoned `figure` to `area`, from `origin` or from stock.

    `cause` is empty for a paid summon, and else names the card or power that gave it.

    Example:
        return celebrate(event.area) if event.origin is None else None
    """


@hookspec.react("Battle in {area}.")
def battle_started(game: Board, event: Event) -> Steps:
    """A battle begins in `area`.

    Example:
        return sound_horns(event.area)
    """


@hookspec.react(
    lambda event: (
        f"{{seat}} rolls {{what}}{' early' if event.cause == 'early' else ''}: "
        f"{{amount}} hit{'s' if event.amount != 1 else ''}."
    )
)
def dice_rolled(game: Board, event: Event) -> Steps:
    """`seat` has rolled the dice `what` in `area`, for `amount` hits. `cause` may be `early`.

    Example:
        return curse_luck(event.seat) if event.amount == 0 else None
    """


@hookspec.react()
def hits_assigned(game: Board, event: Event) -> Steps:
    """`seat` has assigned the hits of one roll in `area`.

    Example:
        return strike_back(event.area, event.seat)
    """


@hookspec.react("{seat} kills {figure} in {area}.")
def figure_killed(game: Board, event: Event) -> Steps:
    """`seat` has killed `figure` in `area`. `cause` is `battle`, or names a card or power.

    One killed by a normal hit stays on the map, marked `killed`, until the battle ends.
    It is not in stock until then, and no card can move it. To save it, `prevent` this event.

    Example:
        return take_skull(event.seat) if event.cause == "battle" else None
    """


@hookspec.react("{seat} kills a {what} in {area}, and keeps it.")
def token_killed(game: Board, event: Event) -> Steps:
    """`seat` has killed a token of kind `what`, such as a Peasant, in `area`.

    Example:
        return raise_militia(event.area)
    """


@hookspec.react()
def battle_ended(game: Board, event: Event) -> Steps:
    """A battle in `area` is over, and its dead have left.

    Example:
        return loot(event.area)
    """


@hookspec.react("{seat} dominates {area}.")
def region_dominated(game: Board, event: Event) -> Steps:
    """`seat` has dominated `area`, which is worth `amount` VP. `scored` says what it gains.

    Example:
        return collect_tribute(event.seat) if event.area == "empire" else None
    """


@hookspec.react()
def region_corrupted(game: Board, event: Event) -> Steps:
    """`seat` has placed `amount` corruption in `area` in the corruption step.

    Example:
        return earn_counter(event.seat, event.area) if event.amount >= 3 else None
    """


@hookspec.react()
def ruin_approaching(game: Board, event: Event) -> Steps:
    """`area` has had its corruption and counters, and its ruin check is next.

    Example:
        return last_rites(event.area)
    """


@hookspec.react("{area} is ruined!")
def region_ruined(game: Board, event: Event) -> Steps:
    """`area` has taken ruination card number `amount`. Answers run after the ruiners are paid.

    Example:
        return flee(event.area)
    """


@hookspec.react()
def ruin_scored(game: Board, event: Event) -> Steps:
    """The ruin of `area` has been scored, and its corruption cleared.

    Example:
        return haunt(event.area)
    """


@hookspec.react("{seat}'s dial turns to step {amount}.")
def dial_advanced(game: Board, event: Event) -> Steps:
    """The dial of `seat` has reached step `amount`, whose reward is still to come.

    Example:
        return alarm() if event.amount == 5 else None
    """


@hookspec.react()
def game_ending(game: Board, event: Event) -> Steps:
    """The ending `what` is met. Who wins is decided after the answers, so they can still score.

    It is announced only while something answers it.

    Example:
        return score_relics()
    """
