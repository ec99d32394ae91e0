"""Lasting effects on summoning and moving a kind of figure."""

from collections.abc import Iterator

from attrs import frozen

from meeplug import (
    Add,
    Board,
    Card,
    Cost,
    Effect,
    Event,
    Figure,
    Game,
    Rules,
    Set,
    Steps,
    ask,
    hookimpl,
    step,
)
from meeplug.kit import FigureId, Source

from .. import hooks
from ..content import OnceARound
from ..world import is_ruined

ON_SLOT = "on-slot"


@step
def set_memory(game: Game, card: Card, memory: tuple[str, ...]) -> None:
    if card.kind == "seat":
        FreeWhereAbsent.note(game, card, memory[-1])
    else:
        game.remember(card, *memory)


@frozen(kw_only=True)
class FreeWhereAbsent(OnceARound):
    """A kind of figure is free to summon where you have none, once a round for each figure."""

    figure: FigureId

    @hookimpl
    def action_costs(self, source: Card, game: Board, seat: str) -> Iterator[Cost] | None:
        return self._costs(source, game, seat) if seat == source.owner else None

    def _costs(self, source: Card, game: Board, seat: str) -> Iterator[Cost]:
        held = {figure.area for figure in game.figures() if figure.owner == seat}
        areas = [area for area in game.areas if area not in held]
        kind, used = self.figure, self.noted(game, source)
        if not used:
            yield Cost(Set(0), action="summon", kind=kind, area=areas)
            return
        yield Cost(Set(0), action="summon", kind=kind, area=areas, origin="")
        for figure, nth in game.distinct(
            f for f in game.controlled_by(seat, "moving") if f.kind == kind
        ):
            if figure.id not in used:
                yield Cost(
                    Set(0), action="summon", kind=kind, area=areas, origin=figure.area, nth=nth
                )

    @hookimpl
    def figure_summoned(self, source: Card, game: Board, event: Event) -> Steps:
        figure = event.figure
        if figure is None or (figure.kind, event.seat, event.cause) != (
            self.figure,
            source.owner,
            "",
        ):
            return None
        alone = sum(other.owner == source.owner for other in game.figures(figure.area)) == 1
        if not alone or event.origin == event.area or figure.id in self.noted(game, source):
            return None
        return set_memory(source, (*source.memory, figure.id))

    @hookimpl
    def phase_ended(self, source: Card, game: Board, event: Event) -> Steps:
        return set_memory(source, ()) if event.what == "summoning" and source.memory else None

    def describe(self, rules: Rules) -> str:
        name = rules.title(self.figure)
        return f"Once a round, each {name} is free to summon to a region where you have no figure."


@step
def stand_on_slot(game: Game, figure: Figure, on: bool) -> None:
    game.mark(figure, ON_SLOT, on)


@frozen(kw_only=True)
class StandOnSlot(Effect):
    """A summoned figure of a kind may close an empty card slot to rivals, for the round."""

    figure: FigureId

    @hookimpl
    def figure_summoned(self, source: Source, game: Board, event: Event) -> Steps:
        figure = event.figure
        return offer_slot(figure) if figure and figure.kind == self.figure else None

    @hookimpl
    def figure_moved(self, source: Source, game: Board, event: Event) -> Steps:
        figure = event.figure
        return stand_on_slot(figure, False) if figure and ON_SLOT in figure.marks else None

    @hookimpl
    def phase_ended(self, source: Source, game: Board, event: Event) -> Steps:
        if event.what != "end.clear-cards":
            return None
        return [stand_on_slot(f, False) for f in game.figures() if ON_SLOT in f.marks]

    @hookimpl
    def card_slots(self, source: Source, game: Board, area: str, seat: str) -> Add | None:
        standing = [f for f in game.figures(area) if ON_SLOT in f.marks and f.kind == self.figure]
        return Add(-len(standing)) if standing and seat != source.owner else None

    def describe(self, rules: Rules) -> str:
        name = rules.title(self.figure)
        return (
            f"A summoned {name} may stand on an empty card slot, closing it to rivals this round."
        )


@step
def offer_slot(game: Game, figure: Figure) -> Steps:
    area, rivals = figure.area, [seat for seat in game.seats if seat != figure.owner]
    slots = max((hooks.card_slots(game, area, rival) for rival in rivals), default=0)
    if figure.owner is None or is_ruined(game, area) or len(game.cards(area)) >= slots:
        return None
    prompt = f"Stand on an empty card slot in {game.rules.title(area)}?"
    return ask.yes_no(figure.owner, prompt, stand_on_slot(figure, True))
