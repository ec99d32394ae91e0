"""Rolling and scoring dice."""

from collections.abc import Sequence

from meeplug import Game


def roll_faces(game: Game, dice: int, faces: Sequence[int], rerolls: int = 0) -> int:
    """Roll dice whose sides show these `faces`, and add those up. Some blanks may be rerolled."""
    shown = [faces[side - 1] for side in game.roll(dice, len(faces))]
    again = min(rerolls, shown.count(0))
    return sum(shown) + (roll_faces(game, again, faces) if again > 0 else 0)


def exploded(game: Game, results: Sequence[int], least: int = 6, sides: int = 6) -> list[int]:
    """These results, with one more die rolled for each that shows at `least` so much, and so on."""
    every, latest = list(results), results
    while more := sum([result >= max(least, 2) for result in latest]):
        latest = game.roll(more, sides)
        every += latest
    return every


def count_hits(results: Sequence[int], needed: Sequence[int], least: int = 6) -> int:
    """How many `exploded` results hit, given what each of the first dice has `needed`.

    A die that another has added needs the same as that one.
    """
    needs = list(needed)
    for result, need in zip(results, needs, strict=False):  # it grows as it is read
        if result >= max(least, 2):
            needs.append(need)
    return sum([result >= need for result, need in zip(results, needs, strict=False)])


def reroll(
    game: Game, results: Sequence[int], needed: Sequence[int], most: int, sides: int = 6
) -> list[int]:
    """These results, with the first `most` that fall short of what they `needed` rolled again."""
    short = [place for place, result in enumerate(results) if result < needed[place]]
    misses = short[: max(most, 0)]
    again = dict(zip(misses, game.roll(len(misses), sides), strict=True))
    return [again.get(place, result) for place, result in enumerate(results)]
