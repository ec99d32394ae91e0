"""One-off effects that summon, kill or remove figures."""

from collections.abc import Iterator

from attrs import frozen

from meeplug import Board, Effect, Game, Rules, Steps, ask, kit, step
from meeplug.kit import Source, chooser, counted, sentence

from .. import hooks
from ..battle import Kill, battle, kill
from ..content import Follower, Rank
from ..corruption import add_corruption
from ..summoning import free_summons
from .base import RegionEffect
from .terms import ENEMY, OWN, Figures, Where, regions

# Named here, so that `all_actions` numbers it where it always has.
Move = kit.Move


@frozen(kw_only=True)
class SummonFree(Effect):
    """Offers `count` free summons, of any `rank` unless given, from stock or from the map.

    With a `where` they go there and ignore reach. Without, they are a dial's: within reach, unless
    the option `free-summons-anywhere` is on. Unless they are `optional`, they must be taken.
    """

    rank: tuple[Rank, ...] = ()
    count: int = 1
    where: Where | None = None
    optional: bool = True

    @property
    def needs_region(self) -> bool:
        return self.where is not None and regions(self.where).scope != "anywhere"

    def resolve(self, game: Game, source: Source) -> Steps:
        return pick_summon(self, source, self.count)

    def describe(self, rules: Rules) -> str:
        place = "" if self.where is None else f" {regions(self.where).describe(rules, 'to')}"
        noun = Figures(rank=self.rank).noun(rules)
        return f"Summon {'up to ' * self.optional}{counted(self.count, noun)}{place} for free."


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
        for action, summon in kit.unbanned(
            game, seat, free_summons(game, seat, kinds, areas, source.name)
        )
        if effect.where is None or action.fields["area"] in areas
    ]
    prompt = f"{game.entry(source).title}: summon for free."
    return ask.among(seat, prompt, options, optional=effect.optional)


@frozen(kw_only=True)
class KillFigures(kit.AreaRule, kit.Scaled):
    """In each region, kills `count` figures of your choice, that many `per` something, or `all`."""

    figures: Figures = ENEMY
    count: int = 1
    all: bool = False

    def _areas(self, game: Board, source: Source) -> list[str]:
        if self.figures.is_pointer:
            return [figure.area for figure in self.where.figures_in(game, source, self.figures)]
        return self.where.find(game, source)

    def is_possible(self, game: Board, source: Source) -> bool:
        return (
            len(self.figures.find(game, source, self._areas(game, source), "targeting"))
            >= self.count
        )

    def resolve(self, game: Game, source: Source) -> Steps:
        if self.all:
            found = self.figures.find(game, source, self._areas(game, source), "targeting")
            return [kill(figure, source.owner, source.name) for figure in found]
        return [
            pick_victim(self, source, area, self.scaled(self.count, game, source, area))
            for area in self._areas(game, source)
        ]

    def describe(self, rules: Rules) -> str:
        is_each = self.per is not None and self.per == type(self.per)(figures=self.figures)
        if self.all or (is_each and self.limit is None):
            return sentence(f"kill {kit.objects(self.figures, rules, self.where)}")
        whom = kit.objects(self.figures, rules, self.where, self.count, each=True)
        there = "here" if self.where.scope == "here" else "there"
        return sentence(f"kill {whom}{self.scale(self.count, rules, there)}")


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
class ConsumeFigures(RegionEffect):
    """Removes all your figures, and adds 1 corruption for every `every` of them."""

    every: int = 2

    def resolve(self, game: Game, source: Source) -> None:
        for area in self.regions.find(game, source):
            figures = OWN.find(game, source, [area], "corrupting")
            game.remove_together((figure, None, source.name) for figure in figures)
            gone = sum(game.figure(figure) is None for figure in figures)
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
