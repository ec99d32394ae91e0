"""Follow: going along with a Hunter who Moves away."""

from attrs import frozen

from meeplug import Board, Figure, hookimpl

from .nature import Trait


@frozen(kw_only=True)
class Follow(Trait):
    """Follow: when a Hunter Moves out of its Area, it goes to where that Move ends."""

    @hookimpl(rule="Follow")
    def followers(self, source: Figure, game: Board, figure: Figure, origin: str) -> Figure | None:
        left_behind = source.area == origin and isinstance(source, Figure)
        return source if left_behind and figure.kind == figure.owner else None
