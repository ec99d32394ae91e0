"""Enshroud: a limit on Moves that lasts exactly as long as the Hunter shares the Area."""

from attrs import frozen

from meeplug import Adjustment, AtMost, Board, Effect, Figure, Rules, hookimpl, kit


@frozen(kw_only=True)
class Enshroud(Effect):
    """A Hunter in this Area may make only `moves` Moves in a Turn, counting those already made."""

    moves: int = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["ground"]

    def describe(self, rules: Rules) -> str:
        moves = kit.counted(self.moves, "Move")
        return f"Enshroud: a Hunter in its Area has {moves} a Turn, counting any already made."

    @hookimpl(rule="Enshroud")
    def move_limit(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        bound = figure.area == source.area and figure.kind == figure.owner
        return AtMost(self.moves) if bound else None
