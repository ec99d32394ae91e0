"""One-off effects that move a whole group of figures, or change one into another."""

from typing import Annotated, ClassVar

from attrs import field, frozen

from meeplug import Board, Card, Effect, Figure, Game, Ref, Rules, Steps, ask, kit, step
from meeplug_old_world import Figures, RegionEffect, Regions, chooser


@frozen(kw_only=True)
class Migrate(Effect):
    """Moves any number of your figures from here to one other region, which `to` may narrow."""

    needs_region: ClassVar[bool] = True
    to: Regions = field(factory=Regions)

    def resolve(self, game: Game, source: Card) -> Steps:
        if not _migrants(game, source):
            return None
        return ask.area(
            chooser(game, source),
            f"{game.entry(source).title}: you may move figures to one region.",
            [area for area in self.to.find(game, source) if area != source.area],
            lambda area: pick_migrant(source, area),
            optional=True,
        )

    def describe(self, rules: Rules) -> str:
        to = self.to.describe(rules, "into", "one other")
        return f"You may move any of your figures here {to}."


def _migrants(game: Board, source: Card) -> list[Figure]:
    figures = Figures().find(game, source, filter(None, [source.area]), "moving")
    return [figure for figure in figures if kit.may_move(game, figure)]


@step
def pick_migrant(game: Game, source: Card, area: str) -> Steps:
    return ask.figure(
        game,
        chooser(game, source),
        f"{game.entry(source).title}: move a figure to {game.rules.title(area)}, or stop.",
        _migrants(game, source),
        lambda figure: [migrate(source, figure, area), pick_migrant(source, area)],
        optional=True,
    )


@step
def migrate(game: Game, source: Card, figure: Figure, area: str) -> Steps:
    return kit.move_figure(source, figure, area)


@frozen(kw_only=True)
class ReplaceFigure(RegionEffect):
    """Replaces a chosen figure `by` one from stock. That is neither a kill nor a summon."""

    figures: Figures = field(factory=Figures)
    by: Annotated[str, Ref("figure")]

    def resolve(self, game: Game, source: Card) -> Steps:
        if game.stock(self.by) <= 0:
            return None
        return ask.figure(
            game,
            chooser(game, source),
            f"{game.entry(source).title}: replace a figure.",
            self.regions.figures_in(game, source, self.figures, "targeting"),
            lambda figure: replace_figure(source, figure, self.by),
        )

    def describe(self, rules: Rules) -> str:
        who = kit.objects(self.figures, rules, self.regions, 1)
        return f"Replace {who} with 1 {rules.title(self.by)} from stock."


@step
def replace_figure(game: Game, source: Card, figure: Figure, kind: str) -> Steps:
    if not game.remove(figure, by=source.owner, cause=source.name):
        return None
    return kit.words(game.rules).place(game, source, kind, figure.area)
