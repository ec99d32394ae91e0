"""Giving up Cultists in one region, for an effect there."""

from collections.abc import Iterator

from attrs import evolve, frozen

from meeplug import Card, Effect, Figure, Game, Rules, Steps, ask, resolve, step
from meeplug_old_world import Figures, chooser, one_off, told

CULTISTS = Figures(rank=("cultist",))
ENEMIES = Figures(whose="enemy")


@frozen(kw_only=True)
class Sacrifice(Effect):
    """Offers to give up Cultists in one region with enemies; `then` resolves there for each."""

    then: tuple[Effect, ...]

    def resolve(self, game: Game, source: Card) -> Steps:
        contested = [
            area
            for area in game.areas
            if CULTISTS.find(game, source, [area], "targeting")
            and ENEMIES.find(game, source, [area], "targeting")
        ]
        return ask.area(
            chooser(game, source),
            f"{game.entry(source).title}: you may give up Cultists in one region.",
            contested,
            lambda area: count_offerings(self, source, area),
            optional=True,
        )

    def describe(self, rules: Rules) -> str:
        then = told(self.then, rules).replace(" here", " there")
        return f"You may give up Cultists in one region; for each, {then}"

    def check(self, rules: Rules) -> Iterator[str]:
        return one_off(self.then)


@step
def count_offerings(game: Game, effect: Sacrifice, source: Card, area: str) -> Steps:
    cultists = CULTISTS.find(game, source, [area], "targeting")
    return ask.number(
        chooser(game, source),
        f"Give up how many Cultists in {game.rules.title(area)}?",
        range(1, len(cultists) + 1),
        lambda count: [give_up(effect, source, cultist) for cultist in cultists[:count]],
    )


@step
def give_up(game: Game, effect: Sacrifice, source: Card, cultist: Figure) -> Steps:
    if not game.remove(cultist, cause=source.name):
        return None
    return resolve(effect.then, evolve(source, area=cultist.area))
