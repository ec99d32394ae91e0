"""Winning and losing. An objective is an effect on the Hunt's card that answers `goals`."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from meeplug import (
    Board,
    Card,
    Effect,
    Event,
    Figure,
    Game,
    Ref,
    Rules,
    Step,
    Steps,
    TokenKind,
    abandon_round,
    hookimpl,
    hooks,
    hookspec,
    kit,
    step,
    unknown,
)

from .clock import CLOCK, midnight
from .content import DeckCard, Miniature
from .den import UNEXPLORED, Den, creatures_in, hunters_in, party
from .hunts import Hunt, chosen_hunt, current_hunt
from .profiles import health
from .searching import CACHE

# The phases that end by claiming a win. A Turn does so after each Action.
_CLAIMED_AFTER = (
    "hunters.activation",
    "round-end.abilities",
    "round-end.daylight",
    "round-end.clock",
)


@frozen
class Goal:
    """A part of the objective, met when nothing is `left`. Bots head for its `areas`.

    If only one Hunter can further it now, `seat` is theirs.
    """

    label: str
    left: int
    areas: tuple[str, ...] = ()
    seat: str | None = None


@hookspec.contribute
def goals(game: Board) -> list[Goal]:
    """The parts of the objective. The Hunters win when there are some, and all are met.

    Asked by the step `check_objective`, which runs as each Round ends, and for every view.

    Example:
        return Goal("Windows to open", sum("boarded" in a.marks for a in game.areas.values()))
    """
    return []


@hookspec.adjust
def must_be_cleared(game: Board, figure: Figure) -> bool:
    """Whether a creature keeps the Den from being clear. Starts as true.

    Asked for each creature by the objective `clear-the-den`.

    Example:
        return Set(False, rule="Harmless") if figure.kind == "thrall" else None
    """
    return True


@hookspec.replace
def after_hunt(game: Board) -> Step | None:
    """The step that follows a Hunt that is won, in place of the game's end. Starts as None.

    Asked as the Hunt is won. What remains of that Round is dropped.

    Example:
        return travel_on() if game.slot(Campaign).won < 2 else None
    """
    return None


@hookspec.react()
def objective_met(game: Board, event: Event) -> Steps:
    """Every goal is met. The Hunt is won if that still holds when the Action or phase is over.

    Example:
        return last_stand() if not game.slot(Finale).is_played else None
    """


@step
def check_objective(game: Game) -> Steps:
    """A step that wins the Hunt if every goal is met, once what is under way has been resolved."""
    if not _is_met(game):
        return None
    if game.phase != "hunters.turn" and game.phase not in _CLAIMED_AFTER:
        return win()
    game.emit(objective_met)  # a trap on the way, or a dying creature, has yet to have its say
    return None


def _is_met(game: Board) -> bool:
    parts = goals(game)
    return bool(parts) and not any(goal.left for goal in parts)


def is_won(game: Board) -> bool:
    """Whether the goals have been met in this Turn or since, and still are."""
    return bool(game.events(objective_met, this_turn=True)) and _is_met(game)


@hookimpl(specname="phase_ended", rule="Objective")
def claim_win(game: Board, event: Event) -> Steps:
    return win() if event.what in _CLAIMED_AFTER and is_won(game) else None


@step
def win(game: Game) -> Steps:
    if then := after_hunt(game):
        return abandon_round((then,))
    game.finish(party(game), "the Hunters fulfil their objective", ending="objective")
    return None


@step
def check_end(game: Game) -> Steps:
    gone = () if hunters_in(game) else game.events(hooks.figure_removed)
    if any(event.figure.kind == event.owner for event in gone):  # by an effect, with no death
        game.finish([], "no Hunter is left", ending="turned")
    return [check_objective(), check_midnight()]


@step
def check_midnight(game: Game) -> None:
    if not game.slot(Den).improvised and game.count(None, CLOCK) >= midnight(game):
        game.finish([], "midnight strikes", ending="midnight")


@frozen(kw_only=True)
class ClearTheDen(Effect):
    """Explore every room, and leave no creature in the Den."""

    @hookimpl
    def goals(self, source: Card, game: Board) -> list[Goal]:
        rooms = current_hunt(game).rooms.values()
        dark = [room for room in rooms if UNEXPLORED in game.area(next(iter(room.areas))).marks]
        lurking = [one.area for one in creatures_in(game) if must_be_cleared(game, one)]
        return [
            Goal("Rooms to explore", len(dark), tuple(a for room in dark for a in room.areas)),
            Goal("Creatures to slay", len(lurking), tuple(lurking)),
        ]

    @hookimpl
    def figure_removed(self, source: Card, game: Board, event: Event) -> Steps:
        return None if _infested(game) else check_objective()

    @hookimpl
    def room_explored(self, source: Card, game: Board, event: Event) -> Steps:
        return None if _infested(game) else check_objective()


def _infested(game: Board) -> bool:
    return any(one.owner is None and must_be_cleared(game, one) for one in game.figures())


@frozen(kw_only=True)
class Slay(Effect):
    """Kill a creature of the kind `figure`, which one of the Hunt's rooms holds."""

    figure: Annotated[str, Ref("figure")]

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def check(self, rules: Rules) -> Iterator[str]:
        if not rules.content(Miniature)[self.figure].is_creature:
            yield f"'{self.figure}' is no creature"

    def describe(self, rules: Rules) -> str:
        return f"Find and slay the {rules.title(self.figure, 'figure')}."

    def check_hunt(self, hunt: Hunt) -> Iterator[str]:
        if not any(self.figure in room.creatures for room in hunt.rooms.values()):
            yield f"slay: no room holds '{self.figure}'; give one creatures = [\"{self.figure}\"]"

    @hookimpl
    def goals(self, source: Card, game: Board) -> Goal:
        label = f"Wounds to slay the {game.rules.title(self.figure, 'figure')}"
        if self.figure in source.memory:
            return Goal(label, 0)
        for quarry in creatures_in(game):
            if quarry.kind == self.figure:
                return Goal(label, max(health(game, quarry) - quarry.wounds, 1), (quarry.area,))
        rooms = current_hunt(game).rooms.values()
        lair = tuple(area for room in rooms if self.figure in room.creatures for area in room.areas)
        return Goal(label, max(game.content(Miniature)[self.figure].health, 1), lair)

    @hookimpl
    def creature_slain(self, source: Card, game: Board, event: Event) -> Steps:
        if event.figure is None or event.figure.kind != self.figure:
            return None
        return [note_slain(source, self.figure), check_objective()]


@step
def note_slain(game: Game, hunt: Card, kind: str) -> None:
    if current := game.card(hunt):
        game.remember(current, *current.memory, kind)


@frozen(kw_only=True)
class Recover(Effect):
    """Search `area` for a `token`, and carry it to the entrance. A fallen carrier drops it."""

    token: Annotated[str, Ref("token")]
    area: Annotated[str, Ref()]

    def describe(self, rules: Rules) -> str:
        prize, place = rules.title(self.token, "token"), self.area.replace("-", " ").title()
        return f"Search {place} for the {prize}, and bring it back to the entrance."

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def check_hunt(self, hunt: Hunt) -> Iterator[str]:
        if self.area not in hunt.places():
            yield f"recover: {unknown('area', self.area, hunt.places())}"

    def check(self, rules: Rules) -> Iterator[str]:
        token = rules.content(TokenKind)[self.token]
        if not token.copies and not token.unlimited:
            yield f"'{self.token}' has no copies to recover"
        for entry in rules.entries():
            if not any(part is self for part in kit.parts_of(entry.effects)):
                continue
            if self not in entry.effects:
                yield "an objective cannot lie within another effect"
            elif isinstance(entry, DeckCard) and not _is_for_another_hunt(rules, entry):
                yield from self.check_hunt(chosen_hunt(rules))

    def resolve(self, game: Game, source: Card) -> Steps:
        return hide_prize(self.token, game.area(self.area).id)  # another map may lack it

    @hookimpl
    def goals(self, source: Card, game: Board) -> Goal:
        prize, entrance = game.rules.title(self.token, "token"), current_hunt(game).entrance
        for hunter in hunters_in(game):
            if game.tokens(self.token, None, hunter.owner):
                left = int(hunter.area != entrance)
                return Goal(f"{prize} to bring out", left, (entrance,), hunter.owner)
        lies = tuple(area for area in game.areas if game.tokens(self.token, area))
        return Goal(f"{prize} to find and bring out", 1, lies)

    @hookimpl
    def area_searched(self, source: Card, game: Board, event: Event) -> Steps:
        if event.seat and event.area and game.tokens(self.token, event.area):
            return [take_prize(self.token, event.area, event.seat), check_objective()]
        return None

    @hookimpl
    def figure_moved(self, source: Card, game: Board, event: Event) -> Steps:
        carried = event.owner and game.tokens(self.token, None, event.owner)
        return check_objective() if carried else None

    @hookimpl
    def hunter_turned(self, source: Card, game: Board, event: Event) -> Steps:
        if event.seat and event.area and game.tokens(self.token, None, event.seat):
            return drop_prize(self.token, event.area, event.seat)
        return None


def _is_for_another_hunt(rules: Rules, card: DeckCard) -> bool:
    hunts = [hunt.id for hunt in rules.content(Hunt).values() if card.set in hunt.sets]
    return bool(hunts) and chosen_hunt(rules).id not in hunts


@step
def hide_prize(game: Game, token: str, area: str) -> None:
    game.add_tokens(token, area, cause="hiding")
    game.add_tokens(CACHE, area, cause="setup")


@step
def take_prize(game: Game, token: str, area: str, seat: str) -> None:
    taken = game.remove_tokens(token, area, by=seat, cause="search")
    game.add_tokens(token, None, taken, owner=seat)


@step
def drop_prize(game: Game, token: str, area: str, seat: str) -> Steps:
    return hide_prize(token, area) if game.remove_tokens(token, None, owner=seat) else None
