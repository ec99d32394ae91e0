"""Effects for equipment. Each serves the Hunter who holds the card, or whose miniature has it."""

from typing import Annotated

from attrs import frozen

from meeplug import (
    Add,
    Adjustment,
    AtLeast,
    Between,
    Board,
    Effect,
    Figure,
    Game,
    Rules,
    hookimpl,
    kit,
)
from meeplug.kit import Source, counted

from .acting import ACTIONS
from .content import Equipment, Level
from .den import area_of, creatures_in
from .pathfinding import paths
from .sleep import lull
from .terms import CREATURES, HUNTERS


def _serves(game: Board, source: Source, figure: Figure) -> bool:
    """An item that has been put down serves nobody."""
    if source.id != figure.id and source.owner != figure.kind:
        return False
    # Within a trigger, a source has the event's area, so only the card itself can tell.
    card = source.area and game.card(source.id)
    return not (card and card.kind == Equipment.kind and card.area)


def _is_within(game: Board, figure: Figure, target: Figure, areas: int) -> bool:
    return target.area in paths(game, figure.owner).around(figure.area, areas)


@frozen(kw_only=True, slots=False)  # so that it can be one of several bases
class _Borne(Effect):
    def needs(self, rules: Rules) -> list[str]:
        return ["bearer"]


@frozen(kw_only=True)
class Melee(_Borne):
    """Roll `dice` more against a creature in your own Area."""

    dice: Level = 1

    def describe(self, rules: Rules) -> str:
        return f"+{counted(self.dice, 'attack die')} against a target in the same Area."

    @hookimpl
    def attack_dice(
        self, source: Source, game: Board, figure: Figure, target: Figure
    ) -> Adjustment | None:
        return (
            Add(self.dice) if _serves(game, source, figure) and target.area == figure.area else None
        )


@frozen(kw_only=True)
class Ranged(_Borne):
    """Attack up to `areas` away, and roll at least `dice` that far."""

    areas: Level = 1
    dice: Level = 2

    def describe(self, rules: Rules) -> str:
        dice = counted(self.dice, "die")
        return f"Attack up to {counted(self.areas, 'Area')} away, with at least {dice}."

    @hookimpl
    def reach(self, source: Source, game: Board, figure: Figure) -> Adjustment | None:
        return AtLeast(self.areas) if _serves(game, source, figure) else None

    @hookimpl
    def attack_dice(
        self, source: Source, game: Board, figure: Figure, target: Figure
    ) -> Adjustment | None:
        in_range = _serves(game, source, figure) and _is_within(game, figure, target, self.areas)
        return AtLeast(self.dice) if in_range else None


@frozen(kw_only=True)
class Weapon(_Borne, kit.Scaled):
    """A weapon with `dice` of its own, and `extra` ones `against` some creatures or `per` a count.

    It reaches so many `areas` away. Its bearer attacks with whatever rolls the most, and other
    items' dice are added to that.
    """

    dice: Level = 2
    areas: Annotated[int, Between(0, 20)] = 0
    against: kit.Figures | None = None
    extra: Level = 1

    def describe(self, rules: Rules) -> str:
        where = f"up to {counted(self.areas, 'Area')} away" if self.areas else "in the same Area"
        dice = counted(self.dice, "die")
        if self.per:
            dice += f", plus {self.extra}{self.scale(self.extra, rules)}"
            dice += f" against {kit.subject(self.against, rules)[0]}" if self.against else ""
        elif self.against:
            dice += f" ({self.dice + self.extra} against {kit.subject(self.against, rules)[0]})"
        return f"Weapon: attack a target {where} with {dice}, in place of your own dice."

    @hookimpl
    def reach(self, source: Source, game: Board, figure: Figure) -> Adjustment | None:
        return AtLeast(self.areas) if self.areas and _serves(game, source, figure) else None

    @hookimpl
    def weapon_dice(
        self, source: Source, game: Board, figure: Figure, target: Figure
    ) -> Adjustment | None:
        if not (_serves(game, source, figure) and _is_within(game, figure, target, self.areas)):
            return None
        has_extra = self.against.include(game, source, target) if self.against else self.per
        return AtLeast(self.dice + (self.scaled(self.extra, game, source) if has_extra else 0))


@frozen(kw_only=True)
class Armour(_Borne):
    """Have `amount` more Health."""

    amount: Level = 1

    def describe(self, rules: Rules) -> str:
        return f"+{self.amount} Health."

    @hookimpl
    def health(self, source: Source, game: Board, figure: Figure) -> Add | None:
        return Add(self.amount) if _serves(game, source, figure) else None


@frozen(kw_only=True)
class Stride(_Borne):
    """Go `areas` further with each Move."""

    areas: Level = 1

    def describe(self, rules: Rules) -> str:
        return f"Each Move goes {counted(self.areas, 'Area')} further."

    @hookimpl
    def speed(self, source: Source, game: Board, figure: Figure) -> Add | None:
        return Add(self.areas) if _serves(game, source, figure) else None


@frozen(kw_only=True)
class Heal(kit.Heal):
    """Heals `wounds` of each Hunter here, or of other `figures`. On a creature, it heals that."""

    figures: kit.Figures = HUNTERS
    wounds: Level = 2


@frozen(kw_only=True)
class Blast(kit.Wound):
    """Another name for `wound`, for every creature here."""

    figures: kit.Figures = CREATURES
    wounds: Level = 1


@frozen(kw_only=True)
class Lull(Effect):
    """By Day, the creatures here and in each neighbouring Area fall asleep."""

    def resolve(self, game: Game, source: Source) -> None:
        for near in paths(game, source.owner).around(area_of(game, source), 1):
            lull(game, creatures_in(game, near), source.name)


@frozen(kw_only=True)
class SecondWind(Effect):
    """Gain `actions` for this Turn."""

    actions: Level = 2

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def describe(self, rules: Rules) -> str:
        return f"Gain {counted(self.actions, 'Action')} for this Turn."

    def resolve(self, game: Game, source: Source) -> None:
        if source.owner is not None:
            game.score(source.owner, self.actions, ACTIONS, cause=source.name)
