"""What Wounds lead to: a creature wakes or is slain, and a Hunter turns."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from meeplug import Board, Event, Figure, Game, Rules, Step, Steps, hookimpl, hookspec, kit, step

from .content import EncounterCard, Equipment, Miniature, Ruleset
from .den import ASLEEP, hunters_in
from .equipment import Armour
from .hunts import chosen_hunt, ruleset
from .profiles import health, printed, small_party
from .sleep import wake

SPARED = "vampire-hunters-spared"  # a plain name could be one that an older pack has taken
_LOOKED_AFTER = ("hunters.activation", "round-end.abilities", "round-end.clock")
_ONLY_ADD = (Armour.health, small_party)  # so they never bring Health below what is printed
_DEATHS = {
    "sunlight": "The {figure} in {area} burns to ash.",
    "harpoon": "The {figure} is dragged from {area} into the sun.",
}


@hookspec.react(lambda event: _DEATHS.get(event.cause, "The {figure} in {area} is slain."))
def creature_slain(game: Board, event: Event) -> Steps:
    """The creature `figure` has been killed in `area`, by `seat` if by anyone.

    `cause` is `attack`, `harpoon`, `sunlight`, the id of a card, or `wounds` if its Health fell.

    Example:
        return take_trophy(event.seat) if event.seat else None
    """


@hookspec.react("{seat} falls in {area}, and turns.")
def hunter_turned(game: Board, event: Event) -> Steps:
    """The Hunter `figure` of `seat` has died in `area`, and is out of the Hunt.

    Example:
        return avenge(event.area)
    """


@hookspec.react("The {figure} of {owner} falls in {area}.")
def ally_slain(game: Board, event: Event) -> Steps:
    """The ally `figure` of `owner` has been killed in `area`.

    Example:
        return mourn(event.owner)
    """


@hookimpl(rule="Wounds")
def figure_wounded(game: Board, event: Event) -> Steps:
    if event.figure and event.amount > 0:
        return suffer(event.figure, event.seat, event.cause)
    return pull_through(event.figure) if event.figure and SPARED in event.figure.marks else None


@step
def suffer(game: Game, figure: Figure, by: str | None, cause: str) -> Steps:
    wounded = game.figure(figure)
    if wounded is None:
        return None
    game.mark(wounded, SPARED, False)
    if wounded.wounds < health(game, wounded):
        wake(game, [wounded], "wound")
        return None
    return _kill(game, _dying(game), by, cause)  # with all that the same blow has felled


def is_dying(game: Board, figure: Figure) -> bool:
    """Whether its Wounds reach its Health. One that is printed with none needs a Wound to die."""
    if SPARED in figure.marks or not (figure.wounds or printed(game, figure, "health")):
        return False
    return figure.wounds >= health(game, figure)


def _dying(game: Board) -> list[Figure]:
    """Play looks twice for each decision, so Health is asked only where it can have run out."""
    figures = game.figures()
    changed = game.affected(health, figures, ignoring=_ONLY_ADD)
    wounded = [one for one in figures if one.wounds and one.wounds >= printed(game, one, "health")]
    if not changed and not wounded:
        return []
    dying = [one.id for one in (*changed, *wounded) if is_dying(game, one)]
    return [one for one in figures if one.id in dying] if dying else []


def health_lost(game: Board) -> Step | None:
    """Health can fall with no event, so it is looked at between Actions and after phases too."""
    return succumb() if _dying(game) else None


@hookimpl(rule="Wounds")
def phase_started(game: Board, event: Event) -> Steps:
    return health_lost(game) if event.what == "hunters" else None


@hookimpl(rule="Wounds")
def phase_ended(game: Board, event: Event) -> Steps:
    return health_lost(game) if event.what in _LOOKED_AFTER else None


@step
def succumb(game: Game) -> Steps:
    return _kill(game, _dying(game), None, "wounds")


def destroy(game: Game, creatures: Sequence[Figure], by: str | None, cause: str) -> Steps:
    """Slay ordinary creatures outright. An elder is only wounded."""
    elders = [one for one in creatures if game.content(Miniature)[one.kind].elder]
    for elder in elders:
        game.wound(elder, ruleset(game).elder_wounds, by=by, cause=cause)
    doomed = [one for one in _dying(game) if one.id in [elder.id for elder in elders]]
    return _kill(game, [one for one in creatures if one not in elders] + doomed, by, cause)


def _kill(game: Game, figures: Sequence[Figure], by: str | None, cause: str) -> list[Step]:
    """Creatures are slain and Hunters turn, all at one moment."""

    def death(figure: Figure) -> tuple[Callable[..., Any], dict[str, Any]]:
        facts = {"figure": figure, "area": figure.area}
        if _is_hunter(figure):
            return hunter_turned, facts | {"seat": figure.owner}
        if game.content(Miniature)[figure.kind].ally:
            return ally_slain, facts | {"owner": figure.owner}
        return creature_slain, facts | {"seat": by, "cause": cause}

    def announce(figure: Figure) -> None:
        hook, facts = death(figure)
        if by is not None and hook is creature_slain:
            game.set_count(by, "kills", game.count(by, "kills") + 1)
        game.emit(hook, **facts)

    removals = []
    for figure in figures:
        hook, facts = death(figure)
        if not game.intercepted(hook, **facts):
            removals.append(
                (figure, None, "turning") if _is_hunter(figure) else (figure, by, "slain")
            )
    game.remove_together(removals, announce)
    then: list[Step] = []
    for figure in figures:
        if survivor := game.figure(figure):
            if is_dying(game, survivor):
                game.mark(survivor, SPARED)
        elif _is_hunter(figure):
            _rise(game, figure)
            then.append(check_survivors())
    return [*then, succumb()] if figures else []  # the dead may have given Health to others


def _is_hunter(figure: Figure) -> bool:
    return figure.kind == figure.owner


def _rise(game: Game, hunter: Figure) -> None:
    for card in game.cards(None):
        if card.owner == hunter.owner and card.kind in (Equipment.kind, EncounterCard.kind):
            game.discard(card)
    if risen := game.place(ruleset(game).turns_into, hunter.area, cause="turning"):
        game.mark(risen, ASLEEP, False)


@step
def pull_through(game: Game, figure: Figure) -> None:
    """Once healed, a figure that was spared can die in any way again."""
    if (survivor := game.figure(figure)) and survivor.wounds < health(game, survivor):
        game.mark(survivor, SPARED, False)


@step
def slay(game: Game, creature: Figure, by: str | None, cause: str) -> Steps:
    return _kill(game, [creature], by, cause) if game.figure(creature) else None


@step
def turn_vampire(game: Game, hunter: Figure) -> Steps:
    return slay(hunter, None, "")


@step
def check_survivors(game: Game) -> None:
    if not hunters_in(game):
        game.finish([], "every Hunter has turned", ending="turned")


@frozen(kw_only=True)
class Destroy(kit.FigureRule):
    """Slays each of some creatures outright, or those you `choose`. An elder is only wounded."""

    def found(self, game: Board, source: kit.Source) -> list[Figure]:
        return [one for one in kit.FigureRule.found(self, game, source) if one.owner is None]

    def act(self, game: Game, source: kit.Source, figures: list[Figure]) -> Steps:
        return destroy(game, figures, source.owner, source.name)

    def describe(self, rules: Rules) -> str:
        wounds = rules.content(Ruleset)[chosen_hunt(rules).ruleset].elder_wounds
        elders = f"an elder takes {kit.counted(wounds, 'Wound')} instead"
        whom = self.whom(rules)
        return kit.sentence(
            f"slay {whom} ({elders})" if may_be_elder(self.figures, rules) else f"slay {whom}"
        )


def may_be_elder(figures: kit.Figures, rules: Rules) -> bool:
    kinds = rules.content(Miniature)
    is_barred = getattr(figures, "elder", None) is False
    return not is_barred and (not figures.kind or any(kinds[kind].elder for kind in figures.kind))


@frozen(kw_only=True)
class ForFigures(kit.ForFigures):
    """Resolves `then` with each of some figures, or each you `choose`, as `that` and here."""

    def describe(self, rules: Rules) -> str:
        text = kit.ForFigures.describe(self, rules)
        if may_be_elder(self.figures, rules):
            return text
        return re.sub(r"(slay that [\w ]+) \(an elder [^)]*\)", r"\1", text)
