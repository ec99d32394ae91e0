"""Rolling and scoring dice."""

from __future__ import annotations

from collections.abc import Sequence

from meeplug import Game


def roll_faces(game: Game, dice: int, faces: Sequence[int]) -> int:
    """Roll dice whose sides show these `faces`, and add those up."""
    return sum([faces[side - 1] for side in game.roll(dice, len(faces))])


def roll_exploding(game: Game, dice: int, sides: int = 6) -> list[int]:
    """Roll dice, and then one more for each that shows its highest side, and so on."""
    results: list[int] = []
    while dice > 0:
        rolled = game.roll(dice, sides)
        results += rolled
        dice = rolled.count(sides) * (sides > 1)
    return results


def count_hits(results: Sequence[int], needed: Sequence[int], sides: int = 6) -> int:
    """How many of an exploding roll's results hit, given what each first die has `needed`.

    A die that another has added needs the same as that one.
    """
    needs = list(needed)
    for result, need in zip(results, needs, strict=False):  # it grows as it is read
        needs += [need] * (result == sides)
    return sum([result >= need for result, need in zip(results, needs, strict=False)])
