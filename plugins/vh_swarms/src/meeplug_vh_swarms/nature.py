"""What all Swarms share: no sleep, no harm from Daylight, and nothing for a harpoon to hold."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from attrs import frozen

from meeplug import Adjustment, AtMost, Board, Effect, Figure, FigureKind, Rules, Set, hookimpl
from meeplug_vampire_hunters import within_harpoon_reach


def has_ability(game: Board, kind: str, ability: type[Effect]) -> bool:
    return any(isinstance(effect, ability) for effect in game.content(FigureKind)[kind].effects)


def all_but(game: Board, creature: Figure, targets: Sequence[Figure]) -> Adjustment | None:
    """Every other figure is kept, as another rule may have added one from beyond `targets`."""
    for target in targets:
        if target.id == creature.id:
            return AtMost([other for other in game.figures() if other.id != creature.id])
    return None


@frozen(kw_only=True)
class Trait(Effect):
    """The base for what only a creature can have."""

    id: ClassVar[str] = ""

    def needs(self, rules: Rules) -> list[str]:
        return ["this"]


@frozen(kw_only=True)
class AlwaysAwake(Trait):
    """It is always awake."""


# Not a method of the effect: this is asked before the creature is on the map to answer.
@hookimpl(rule="Always awake")
def sleeps(game: Board, kind: str) -> Adjustment | None:
    return Set(False) if has_ability(game, kind, AlwaysAwake) else None


@hookimpl
def position_defaults(game: Board) -> Iterator[dict[str, Any]]:
    """A Swarm that a position calls asleep is awake, as any creature is at Night."""
    for figure in game.figures():
        if "asleep" in figure.marks and has_ability(game, figure.kind, AlwaysAwake):
            count = sum(other.kind == figure.kind for other in game.figures(figure.area))
            yield {"areas": {figure.area: {"awake": {figure.kind: count}}}}


@frozen(kw_only=True)
class IgnoresDaylight(Trait):
    """Daylight has no effect on it."""

    @hookimpl(rule="Ignores Daylight")
    def fears_daylight(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        return Set(False) if figure.id == source.id else None


@frozen(kw_only=True)
class Insubstantial(Trait):
    """It cannot be harpooned."""

    @hookimpl(rule="Insubstantial")
    def harpoon_targets(self, source: Figure, game: Board, figure: Figure) -> Adjustment | None:
        return all_but(game, source, within_harpoon_reach(game, figure))
