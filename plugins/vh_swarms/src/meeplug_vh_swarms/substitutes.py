"""Not enough miniatures: the table that says what is placed instead."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from attrs import frozen

from meeplug import Board, Content, Ref, Rules, hookimpl, unknown
from meeplug_vampire_hunters import Miniature


@frozen(kw_only=True)
class Substitute(Content):
    """A row of the table. When the creature with this id has run out, `figure` is placed."""

    kind: ClassVar[str] = "substitute"
    figure: Annotated[str, Ref("figure")]

    def describe(self, rules: Rules) -> str:
        missing, placed = (rules.title(kind, "figure") for kind in (self.id, self.figure))
        return f"For each missing {missing}, place 1 {placed}. {self.text}".strip()

    def check(self, rules: Rules) -> Iterator[str]:
        if self.effects:
            yield "a substitute has no effects; put them on its figure"
        creatures = [kind.id for kind in rules.content(Miniature).values() if kind.is_creature]
        for kind in (self.id, self.figure):
            if kind not in creatures:
                yield unknown("creature", kind, creatures)


@hookimpl(rule="Not enough miniatures")
def substitute(game: Board, kind: str) -> str | None:
    row = game.content(Substitute).get(kind)
    return row.figure if row else None
