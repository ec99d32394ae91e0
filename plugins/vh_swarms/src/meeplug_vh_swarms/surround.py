"""Surround: a Hunter among the Bats can aim at nothing else."""

from attrs import frozen

from meeplug import Adjustment, AtMost, Board, Figure, hookimpl
from meeplug_vampire_hunters import creatures_in

from .nature import Trait, has_ability


@frozen(kw_only=True)
class Surround(Trait):
    """Surround: a Hunter in its Area can target only the creatures there that Surround."""

    @hookimpl(rule="Surround")
    def legal_targets(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        if figure.area != source.area:
            return None
        there = creatures_in(game, source.area)
        return AtMost([one for one in there if has_ability(game, one.kind, Surround)])

    @hookimpl(rule="Surround")
    def harpoon_targets(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        return self.legal_targets(source, game, figure)
