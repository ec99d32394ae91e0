"""One-off effects that summon, move, kill or remove figures."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from attrs import field, frozen

from meeplug import ActionType, Effect, Field, Figure, Game, Rules, Steps, ask, step

from .. import hooks
from ..battle import Kill, battle, kill
from ..content import Follower, Rank
from ..corruption import add_corruption
from ..heroes import lose, lose_one
from ..summoning import free_summons
from .base import RegionEffect
from .terms import ENEMY, HERE, OWN, Count, Figures, Source, Where, chooser, counted, regions


class Move(ActionType):
    text = "move {kind} from {origin} to {area}[ #{nth}]"
    fields: ClassVar = {
        "kind": Field("figure", at="origin"),
        "origin": Field("area"),
        "area": Field("area"),
        "nth": Field("nth"),
    }


@frozen(kw_only=True)
class SummonFree(Effect):
    """Offers `count` free summons, of any `rank` unless given, from stock or from the map.

    With a `where` they go there and ignore reach. Without, they are a dial's: within reach, unless
    the option `free-summons-anywhere` is on.
    """

    rank: tuple[Rank, ...] = ()
    count: int = 1
    where: Where | None = None

    @property
    def needs_region(self) -> bool:
        return self.where is not None and regions(self.where).scope != "anywhere"

    def resolve(self, game: Game, source: Source) -> Steps:
        return pick_summon(self, source, self.count)

    def describe(self, rules: Rules) -> str:
        place = "" if self.where is None else f" {regions(self.where).describe(rules, 'to')}"
        noun = Figures(rank=self.rank).noun(rules)
        return f"Summon up to {counted(self.count, noun)}{place} for free."


@step
def pick_summon(game: Game, effect: SummonFree, source: Source, left: int) -> Steps:
    if left <= 0:
        return None
    seat = chooser(game, source)
    if effect.where is not None:
        areas = tuple(regions(effect.where).find(game, source))
    else:
        anywhere = game.rules.options["free-summons-anywhere"]
        areas = tuple(game.areas) if anywhere else hooks.reach(game, seat)
    followers = game.content(Follower).values()
    kinds = [kind.id for kind in followers if not effect.rank or kind.rank in effect.rank]
    rest = pick_summon(effect, source, left - 1)
    options = [
        (action, [summon, rest])
        for action, summon in free_summons(game, seat, kinds, areas, source.name)
        if effect.where is None or action.fields["area"] in areas
    ]
    return ask.among(seat, f"{game.entry(source).title}: summon for free.", options, optional=True)


@frozen(kw_only=True)
class MoveFigures(RegionEffect):
    """Moves `count` chosen figures from `where` to `to`, one by one; fewer if `optional`."""

    figures: Figures = OWN
    to: Where = field(default=HERE, converter=regions)
    count: int = 1
    optional: bool = False

    @property
    def needs_region(self) -> bool:
        return (self.regions.scope, regions(self.to).scope) != ("anywhere", "anywhere")

    def resolve(self, game: Game, source: Source) -> Steps:
        return pick_move(self, source, self.count)

    def describe(self, rules: Rules) -> str:
        what = self.figures.describe(rules, self.count != 1)
        origin, to = self.regions.describe(rules, ""), regions(self.to).describe(rules, "")
        return f"Move {'up to ' * self.optional}{self.count} {what} from {origin} to {to}."

    def check(self, rules: Rules) -> Iterator[str]:
        if self.regions.scope == regions(self.to).scope == "here":
            yield 'it moves from here to here; set `where` or `to`, say to "elsewhere"'


@step
def pick_move(game: Game, effect: MoveFigures, source: Source, left: int) -> Steps:
    if left <= 0:
        return None
    figures = effect.figures.find(game, source, effect.regions.find(game, source), "moving")
    areas, rest = regions(effect.to).find(game, source), pick_move(effect, source, left - 1)
    options = [
        (Move.make(figure.kind, figure.area, area, nth), (move_figure(source, figure, area), rest))
        for figure, nth in game.distinct(figures)
        if hooks.may_leave(game, figure)
        for area in areas
        if area != figure.area
    ]
    prompt = f"{game.entry(source).title}: move a figure."
    return ask.among(chooser(game, source), prompt, options, optional=effect.optional)


@step
def move_figure(game: Game, source: Source, figure: Figure, area: str) -> None:
    game.move(figure, area, by=source.owner, cause=source.name)


@frozen(kw_only=True)
class KillFigures(RegionEffect):
    """In each region, kills `count` figures of your choice, or that many `per` something."""

    figures: Figures = ENEMY
    count: int = 1
    per: Count | None = None

    def resolve(self, game: Game, source: Source) -> Steps:
        return [
            pick_victim(
                self,
                source,
                area,
                self.count * (self.per.of(game, source, area) if self.per else 1),
            )
            for area in self.regions.find(game, source)
        ]

    def describe(self, rules: Rules) -> str:
        per = f" per {self.per.describe(rules)}" if self.per else ""
        place = self.regions.describe(rules, "in", "each")
        return f"Kill {self.count} {self.figures.describe(rules, self.count != 1)} {place}{per}."


@step
def pick_victim(game: Game, effect: KillFigures, source: Source, area: str, left: int) -> Steps:
    if left <= 0:
        return None
    rest = pick_victim(effect, source, area, left - 1)
    options = [
        (Kill.make(figure.kind, nth), [kill(figure, source.owner, source.name), rest])
        for figure, nth in game.distinct(effect.figures.find(game, source, [area], "targeting"))
    ]
    prompt = f"{game.entry(source).title}: kill a figure in {game.rules.title(area)}."
    return ask.among(chooser(game, source), prompt, options, area=area)


@frozen(kw_only=True)
class LoseFigures(RegionEffect):
    """In each region, returns one chosen figure to stock, or `all`. That is no kill."""

    figures: Figures = OWN
    all: bool = False

    def resolve(self, game: Game, source: Source) -> Steps:
        found = [
            self.figures.find(game, source, [a], "targeting")
            for a in self.regions.find(game, source)
        ]
        if self.all:
            return [lose(figure, source.name) for figures in found for figure in figures]
        return [lose_one(game, chooser(game, source), figures, source.name) for figures in found]

    def describe(self, rules: Rules) -> str:
        place = self.regions.describe(rules, "in", "each")
        which = "every" if self.all else "one"
        return f"Return {which} {self.figures.describe(rules)} {place} to stock."


@frozen(kw_only=True)
class ConsumeFigures(RegionEffect):
    """Removes all your figures, and adds 1 corruption for every `every` of them."""

    every: int = 2

    def resolve(self, game: Game, source: Source) -> None:
        for area in self.regions.find(game, source):
            figures = OWN.find(game, source, [area], "corrupting")
            gone = sum(game.remove(figure, cause=source.name) for figure in figures)
            add_corruption(game, area, chooser(game, source), gone // self.every, source.name)

    def describe(self, rules: Rules) -> str:
        place = self.regions.describe(rules, "in", "each")
        return (
            f"Remove all your figures {place}, and add 1 corruption for every {self.every} of them."
        )

    def check(self, rules: Rules) -> Iterator[str]:
        if not self.every:
            yield "every must be 1 or more"


@frozen(kw_only=True)
class FightBattle(RegionEffect):
    """Fights a battle at once."""

    def resolve(self, game: Game, source: Source) -> Steps:
        return [battle(area) for area in self.regions.find(game, source)]

    def describe(self, rules: Rules) -> str:
        return f"Fight a battle {self.regions.describe(rules, 'in', 'each')} at once."
