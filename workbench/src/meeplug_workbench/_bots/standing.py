"""How well a seat stands, in a form that compares alike on every Python and machine."""

import math

from attrs import frozen

from meeplug import Game, hooks

# Far above the errors of rounding, and far below any weight. They are not round numbers, so that
# no true difference lies just on them.
_RELATIVE, _ABSOLUTE = 3.3e-13, 3.3e-10


@frozen
class Standing:
    """`fate` is 1 for a won game, -1 for a lost one and otherwise 0. `worth` is its evaluation.

    Two that differ only in their last bits tie. Those bits depend on the order of a set, and on the
    C library's `pow` and `exp`.
    """

    fate: float
    worth: float

    def __lt__(self, other: Standing) -> bool:
        if self.fate != other.fate:
            return self.fate < other.fate
        return self.worth < other.worth and not math.isclose(
            self.worth, other.worth, rel_tol=_RELATIVE, abs_tol=_ABSOLUTE
        )

    def plus(self, other: Standing, weight: float = 1.0) -> Standing:
        return Standing(self.fate + weight * other.fate, self.worth + weight * other.worth)


def standing(game: Game, seat: str) -> Standing:
    fate = 0 if game.result is None else 1 if seat in game.result.winners else -1
    return Standing(fate, hooks.evaluate(game, seat))
