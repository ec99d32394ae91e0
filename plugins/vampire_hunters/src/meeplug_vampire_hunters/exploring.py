"""Doors, and the Encounters behind them."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from meeplug import (
    Action,
    Board,
    Card,
    Effect,
    Event,
    Field,
    Figure,
    Game,
    Refusal,
    Rules,
    Steps,
    ask,
    hookimpl,
    hooks,
    hookspec,
    kit,
    step,
)
from meeplug.kit import Source, counted

from .acting import HunterAction, Row
from .content import EncounterCard, Level
from .decks import next_card, note_taken, reshuffle
from .den import UNEXPLORED, Den, area_of, creatures_in, hunters_in, interned, room_of
from .hunts import current_hunt
from .sleep import wake
from .spawning import spawn_creature


@hookspec.react("{seat} opens the door from {origin} to {area}.")
def door_opened(game: Board, event: Event) -> Steps:
    """`seat` has opened the door from `origin` to `area`, whose room is explored next.

    Example:
        return creak(event.area)
    """


@hookspec.react()
def room_explored(game: Board, event: Event) -> Steps:
    """The room with `area` has been explored, and its Encounter of level `amount` is resolved.

    Example:
        return leave_loot(event.area) if event.amount > 2 else None
    """


class OpenDoor(HunterAction):
    text = "open door to {area}"
    fields: ClassVar = {"area": Field("area")}

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        here, shut = hunter.area, game.slot(Den).shut
        return [(other,) for other in game.area(here).links if (here, other) in shut]

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterable[Refusal]:
        here, there = map(game.rules.title, (hunter.area, action.fields["area"]))
        return [Refusal(f"No shut door leads from {here} to {there}.", rule="Doors")]

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> Steps:
        here, there = hunter.area, action.fields["area"]
        unbar(game, here, there)
        game.emit(door_opened, seat=seat, origin=here, area=there)
        return explore(there)

    def hint(self, game: Game, seat: str, action: Action) -> str:
        area = action.fields["area"]
        level = UNEXPLORED in game.area(area).marks and current_hunt(game).room_with(area).level
        return f"level {level} Encounter" if level else ""


def unbar(game: Board, area: str, other: str) -> None:
    game.slot(Den).shut = interned(game.slot(Den).shut - {(area, other), (other, area)})


@hookimpl(specname="figure_moved", rule="Exploring")
def wandered_in(game: Board, event: Event) -> Steps:
    """A rule may take a Hunter past a shut door."""
    if event.owner and event.area and UNEXPLORED in game.area(event.area).marks:
        return explore(event.area)
    return None


@step
def explore(game: Game, area: str) -> Steps:
    if UNEXPLORED not in game.area(area).marks:
        return None
    room = current_hunt(game).room_with(area)
    for part in room.areas:
        game.mark_area(part, UNEXPLORED, False)
    depths = list(room.areas)[-1]
    return [
        *[spawn_creature(kind, depths) for kind in room.creatures],
        *([encounter(area, room.level)] if room.level else []),
        finish_exploring(area, room.level),
    ]


@step
def encounter(game: Game, area: str, level: int) -> Steps:
    card = next_card(game, "encounter-deck", EncounterCard, level)
    if card is None:
        reshuffle(game, "encounter-deck", level)
        card = next_card(game, "encounter-deck", EncounterCard, level)
    if card is None:
        return None
    note_taken(game, card, "encounter-deck")
    entry = game.content(EncounterCard)[card.name]
    if entry.kept:
        return kit.play_and_resolve(game, card, None, by=_active_hunter(game))
    return kit.play_and_resolve(game, card, area, stays=entry.stays)


def _active_hunter(game: Game) -> str | None:
    """Whose Turn it is or last was; or if that Hunter has turned, the first who has not."""
    living = [hunter.owner for hunter in hunters_in(game)]
    latest = [event.seat for event in game.events(hooks.turn_started)[-1:]]
    return next((seat for seat in (*latest, *living) if seat in living), None)


@step
def finish_exploring(game: Game, area: str, level: int) -> None:
    game.emit(room_explored, area=area, amount=level)


@frozen(kw_only=True)
class Alarm(Effect):
    """Every creature in the room wakes."""

    def resolve(self, game: Game, source: Source) -> None:
        for area in room_of(game, area_of(game, source)):
            wake(game, creatures_in(game, area), source.name)


@frozen(kw_only=True)
class SetDoors(kit.AreaRule):
    """Shuts every door of some Areas, or one you `choose`; or opens them, which explores."""

    shut: bool = True
    choose: bool = False

    def resolve(self, game: Game, source: Source) -> Steps:
        shut, areas = game.slot(Den).shut, self.where.find(game, source)
        doors = [(a, b) for a in areas for b in game.area(a).links if b not in room_of(game, a)]
        steps = {d: set_door(*d, self.shut) for d in doors if (d in shut) != self.shut}
        if not self.choose:
            return list(steps.values())
        beyond = {door[1]: pending for door, pending in steps.items()}
        return ask.area(kit.chooser(game, source), "The door to where?", beyond, beyond.__getitem__)

    def describe(self, rules: Rules) -> str:
        doors = f"{'shut' if self.shut else 'open'} {'a' if self.choose else 'every'} door"
        return kit.sentence(f"{doors} {self.where.describe(rules, 'in', 'any')}")


@step
def set_door(game: Game, area: str, other: str, shut: bool) -> Steps:
    unbar(game, area, other)
    if shut:
        game.slot(Den).shut |= {(area, other), (other, area)}
    return None if shut else [explore(area), explore(other)]


@frozen(kw_only=True)
class DrawEncounter(Effect):
    """Resolves the next Encounter card of a `level` here."""

    level: Level = 1

    def resolve(self, game: Game, source: Source) -> Steps:
        return encounter(area_of(game, source), self.level)

    def describe(self, rules: Rules) -> str:
        return f"Resolve a level {self.level} Encounter here."


@frozen(kw_only=True)
class Trap(Effect):
    """The first Hunter to enter this card's Area takes `wounds`."""

    wounds: Level = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["ground", "card"]

    def describe(self, rules: Rules) -> str:
        return f"The first Hunter to enter this Area takes {counted(self.wounds, 'Wound')}."

    @hookimpl
    def hazards(self, source: Card, game: Board, figure: Figure) -> str | None:
        return source.area

    @hookimpl
    def hazard_entered(self, source: Card, game: Board, event: Event) -> Steps:
        if event.figure is None or event.area != source.area:
            return None
        return [spring_trap(source.name, event.figure, self.wounds), kit.discard_card(source)]


@step
def spring_trap(game: Game, trap: str, hunter: Figure, wounds: int) -> None:
    game.wound(hunter, wounds, cause=trap)
