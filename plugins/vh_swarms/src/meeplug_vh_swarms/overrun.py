"""Overrun, a stand-in: the rulebook gives the Rats no power."""

from attrs import frozen

from meeplug import Adjustment, AtLeast, Board, Figure, hookimpl
from meeplug_vampire_hunters import hunters_in

from .nature import Trait


@frozen(kw_only=True)
class Overrun(Trait):
    """Overrun (stand-in): when it activates, it attacks every Hunter in its Area."""

    @hookimpl(rule="Overrun")
    def victims(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        return AtLeast(hunters_in(game, figure.area)) if figure.id == source.id else None
