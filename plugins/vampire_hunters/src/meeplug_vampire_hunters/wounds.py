"""What Wounds lead to: a creature wakes or is slain, and a Hunter turns."""

from __future__ import annotations

from attrs import frozen

from meeplug import Board, Event, Figure, Game, Rules, Steps, hookimpl, hookspec, kit, step

from .content import Equipment, Miniature
from .den import ASLEEP, hunters_in
from .hunts import ruleset
from .profiles import health
from .sleep import wake

_DEATHS = {
    "sunlight": "The {figure} in {area} burns to ash.",
    "harpoon": "The {figure} is dragged from {area} into the sun.",
}


@hookspec.react(lambda event: _DEATHS.get(event.cause, "The {figure} in {area} is slain."))
def creature_slain(game: Board, event: Event) -> Steps:
    """The creature `figure` has been killed in `area`, by `seat` if by anyone.

    `cause` is `attack`, `harpoon`, `sunlight`, or the id of a card.

    Example:
        return take_trophy(event.seat) if event.seat else None
    """


@hookspec.react("{seat} falls in {area}, and turns.")
def hunter_turned(game: Board, event: Event) -> Steps:
    """The Hunter `figure` of `seat` has died in `area`, and is out of the Hunt.

    Example:
        return avenge(event.area)
    """


@hookimpl(rule="Wounds")
def figure_wounded(game: Board, event: Event) -> Steps:
    return (
        suffer(event.figure, event.seat, event.cause) if event.figure and event.amount > 0 else None
    )


@step
def suffer(game: Game, figure: Figure, by: str | None, cause: str) -> Steps:
    wounded = game.figure(figure)
    if wounded is None:
        return None
    if wounded.wounds < health(game, wounded):
        wake(game, [wounded], "wound")
    elif wounded.kind == wounded.owner:
        return turn_vampire(wounded)
    else:
        slay(game, wounded, by, cause)
    return None


def slay(game: Game, creature: Figure, by: str | None, cause: str) -> None:
    if game.intercepted(creature_slain, seat=by, figure=creature, area=creature.area, cause=cause):
        return
    if game.remove(creature, by=by, cause="slain"):
        if by is not None:
            game.set_count(by, "kills", game.count(by, "kills") + 1)
        game.emit(creature_slain, seat=by, figure=creature, area=creature.area, cause=cause)


def destroy(game: Game, creature: Figure, by: str | None, cause: str) -> None:
    """Slay an ordinary creature outright. An elder is only wounded."""
    if game.content(Miniature)[creature.kind].elder:
        game.wound(creature, ruleset(game).elder_wounds, by=by, cause=cause)
    else:
        slay(game, creature, by, cause)


@step
def turn_vampire(game: Game, hunter: Figure) -> Steps:
    if game.intercepted(hunter_turned, seat=hunter.owner, figure=hunter, area=hunter.area):
        return None
    if not game.remove(hunter, cause="turning"):
        return None
    game.emit(hunter_turned, seat=hunter.owner, figure=hunter, area=hunter.area)
    for card in game.cards(None):
        if card.owner == hunter.owner and card.kind == Equipment.kind:
            game.discard(card)
    if risen := game.place(ruleset(game).turns_into, hunter.area, cause="turning"):
        game.mark(risen, ASLEEP, False)
    return check_survivors()


@step
def check_survivors(game: Game) -> None:
    if not hunters_in(game):
        game.finish([], "every Hunter has turned")


@frozen(kw_only=True)
class Destroy(kit.FigureRule):
    """Slays each of some creatures outright, or those you `choose`. An elder is only wounded."""

    def found(self, game: Board, source: kit.Source) -> list[Figure]:
        return [one for one in kit.FigureRule.found(self, game, source) if one.owner is None]

    def act(self, game: Game, source: kit.Source, figures: list[Figure]) -> None:
        for creature in figures:
            destroy(game, creature, source.owner, source.name)

    def describe(self, rules: Rules) -> str:
        return kit.sentence(f"slay {self.whom(rules)}; an elder is only wounded")
