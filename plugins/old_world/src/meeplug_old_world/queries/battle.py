"""What a battle asks."""

from meeplug import Board, Figure, hookspec, kit
from meeplug import hooks as core

from ..content import Follower, numbers
from ..world import World


@hookspec.adjust
def battles(game: Board, area: str) -> int:
    """How many battles a region has in the battle phase. Starts at 1.

    Asked as the phase reaches the region, and again after each battle there.

    Example:
        return AtMost(0, rule="Truce") if game.round == 1 else None
    """
    return 1


@hookspec.adjust
def attack(game: Board, figure: Figure) -> int:
    """A figure's attack. Starts as printed.

    Asked for its dice, and by effects that count attack.

    Example:
        return Add(3, rule="Risen") if figure.kind == "bloodthirster" else None
    """
    return game.content(Follower)[figure.kind].attack


@hookspec.adjust
def defence(game: Board, figure: Figure) -> int:
    """How many hits kill a figure; never fewer than 1. Starts as printed.

    Asked whenever hits are assigned.

    Example:
        return Add(1, rule="Walls") if figure.area == "empire" else None
    """
    return game.content(Follower)[figure.kind].defence


@hookspec.adjust
def figure_dice(game: Board, figure: Figure) -> int:
    """How many battle dice a figure gives. Starts as its attack.

    Asked before each roll.

    Example:
        return AtMost(1, rule="Mud") if figure.area == "badlands" else None
    """
    return attack(game, figure)


@hookspec.adjust
def rolls_early(game: Board, figure: Figure) -> bool:
    """Whether a figure's dice are early dice, in place of normal ones. Starts false.

    Asked before each roll.

    Example:
        return Set(True, rule="Ambush") if figure.kind == "horror" else None
    """
    return False


def _dice(game: Board, area: str, seat: str, early: bool) -> int:
    if not (figures := game.controlled_by(seat, "rolling", area)):
        return 0
    if early or game.answered(rolls_early):
        figures = [figure for figure in figures if rolls_early(game, figure) == early]
    if game.answered(attack) or game.answered(figure_dice):
        return sum([max(figure_dice(game, figure), 0) for figure in figures])
    printed = game.content(Follower)
    return sum([printed[figure.kind].attack for figure in figures])


@hookspec.adjust
def early_dice(game: Board, area: str, seat: str) -> int:
    """How many early dice a seat rolls. Starts as those of its figures that roll early.

    Asked as a battle begins.

    Example:
        return Add(1, rule="Archers") if (area, seat) == ("bretonnia", "slaanesh") else None
    """
    return _dice(game, area, seat, True)


@hookspec.adjust
def battle_dice(game: Board, area: str, seat: str) -> int:
    """How many dice a seat's normal roll has. Starts as those of the figures that it controls.

    Asked as a battle begins, and as the seat rolls.

    Example:
        return Add(1, rule="Home ground") if (area, seat) == ("norsca", "khorne") else None
    """
    return _dice(game, area, seat, False)


def all_dice(game: Board, area: str, seat: str) -> int:
    """A seat's normal and early dice together."""
    has_early = game.answered(early_dice) or game.answered(rolls_early)
    return battle_dice(game, area, seat) + (early_dice(game, area, seat) if has_early else 0)


@hookspec.adjust
def hit_roll(game: Board, area: str, seat: str) -> int:
    """The least that one of a seat's dice must show to hit. Starts at 4.

    Asked by `hits`.

    Example:
        return Add(1, rule="Fog") if area == "norsca" else None
    """
    return numbers(game.rules).hit


@hookspec.adjust
def figure_hit_roll(game: Board, figure: Figure) -> int:
    """The least that a figure's own dice must show to hit. Starts as its controller's `hit_roll`.

    Asked by `hits`. The dice that need least are rolled first, and a six adds a die like itself.

    Example:
        return AtMost(3, rule="Veterans") if figure.kind == "bloodletter" else None
    """
    seat = core.controller(game, figure, "rolling")
    return hit_roll(game, figure.area, seat) if seat else numbers(game.rules).hit


@hookspec.adjust
def rerolls(game: Board, area: str, seat: str) -> int:
    """How many of a seat's dice that miss are rolled again, once. Starts at 0.

    Asked for each roll.

    Example:
        return Add(1, rule="Luck") if seat == "tzeentch" else None
    """
    return 0


@hookspec.adjust
def extra_die_roll(game: Board, area: str, seat: str) -> int:
    """The least that one of a seat's dice must show to add another. Starts at 6.

    Asked for each roll.

    Example:
        return Set(7, rule="Calm") if area == "tilea" else None
    """
    return 6


def needs_of_dice(game: Board, area: str, seat: str, count: int) -> list[int]:
    """What each of a seat's first dice must show to hit."""
    needed = hit_roll(game, area, seat)
    if not game.answered(figure_hit_roll):
        return [needed] * count
    early = seat not in game.slot(World).rolled_early and early_dice(game, area, seat) > 0
    figures = [
        f for f in game.controlled_by(seat, "rolling", area) if rolls_early(game, f) == early
    ]
    needs = [figure_hit_roll(game, f) for f in figures for _ in range(figure_dice(game, f))]
    return sorted(needs + [needed] * (count - len(needs)))[:count]


@hookspec.adjust
def hits(game: Board, area: str, seat: str, dice: tuple[int, ...]) -> int:
    """How many hits a roll makes. Starts as the number of its `dice` that reach `hit_roll`.

    Asked after each roll, with the dice that sixes added.

    Example:
        return Add(-dice.count(1), rule="Fumbles")
    """
    if not game.answered(figure_hit_roll):
        needed = hit_roll(game, area, seat)
        return sum([die >= needed for die in dice])
    least = max(extra_die_roll(game, area, seat), 2)
    first = max(sum([die < least for die in dice]), 1)
    return kit.count_hits(dice, needs_of_dice(game, area, seat, first), least)


@hookspec.adjust
def killable(game: Board, figure: Figure) -> bool:
    """Whether hits in battle can be assigned to a figure. Starts true.

    Asked whenever hits are assigned.

    Example:
        return Set(False, rule="Sanctuary") if figure.area == "tilea" else None
    """
    return True
