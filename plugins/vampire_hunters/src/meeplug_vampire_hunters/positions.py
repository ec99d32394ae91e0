"""What scenarios and hosts can read and write, and what a map of their own does to the Hunt."""

from collections.abc import Sequence

from meeplug import Board, Figure, Game, ScenarioPath, Steps, hookimpl, hooks, step

from .clock import CLOCK, darken, nightfall
from .content import DeckCard, Equipment
from .den import (
    ASLEEP,
    BOARDED,
    DAYLIGHT,
    UNEXPLORED,
    Den,
    creatures_in,
    hunter_of,
    is_night,
    room_of,
)
from .exploring import unbar
from .hunts import Hunt
from .profiles import health
from .searching import equip, items_of
from .sleep import sleeps
from .wounds import hunter_turned


@hookimpl
def map_replaced() -> Steps:
    return forget_hunt()


@step
def forget_hunt(game: Game) -> None:
    den = game.slot(Den)
    den.shut, den.improvised, den.busy = frozenset(), True, None
    for card in game.cards(None):
        if card.kind == Hunt.kind:
            game.put(card, "box")


def _set_night(game: Game, night: bool) -> None:
    if night == is_night(game):
        return
    clock, dusk = game.count(None, CLOCK), nightfall(game)
    if night:
        darken(game)
    else:
        game.slot(Den).night = False
    if night != (clock >= dusk):
        game.set_count(None, CLOCK, dusk if night else 0)
    for creature in creatures_in(game):
        marks = hooks.starting_marks(game, creature.kind, creature.area)
        game.mark(creature, ASLEEP, ASLEEP in marks)


def _mark_path(name: str, mark: str) -> ScenarioPath:
    return ScenarioPath(
        f"areas.{{area}}.{name}",
        lambda game, area: mark in game.area(area).marks,
        lambda game, area, on: game.mark_area(area, mark, on),
        holds="boolean",
        late=True,
    )


def _set_unexplored(game: Game, area: str, unexplored: bool) -> None:
    if unexplored and game.slot(Den).improvised:
        raise ValueError("only a Hunt's own map has rooms to explore; leave `map` out")
    for part in room_of(game, area):
        game.mark_area(part, UNEXPLORED, unexplored)


def _of_kind(game: Board, area: str, kind: str) -> list[Figure]:
    return [figure for figure in game.figures(area) if figure.kind == kind]


def _asleep(game: Board, area: str, kind: str) -> int:
    return sum(ASLEEP in figure.marks for figure in _of_kind(game, area, kind))


def _awake(game: Board, area: str, kind: str) -> int:
    return len(_of_kind(game, area, kind)) - _asleep(game, area, kind)


def _set_awake(game: Game, area: str, kind: str, count: int) -> None:
    figures = _of_kind(game, area, kind)
    if count > len(figures):
        raise ValueError(f"the Area has only {len(figures)} of them")
    if count < len(figures) and not sleeps(game, kind):
        raise ValueError("they cannot be asleep now")
    for place, figure in enumerate(figures):
        game.mark(figure, ASLEEP, place >= count)


def _wounds(game: Board, area: str, kind: str) -> int:
    return sum(figure.wounds for figure in _of_kind(game, area, kind))


def _set_wounds(game: Game, area: str, kind: str, wounds: int) -> None:
    figures = _of_kind(game, area, kind)
    if wounds and not figures:
        raise ValueError("there is no such figure in the Area; place it too")
    if wounds and wounds >= (most := health(game, figures[0])):
        raise ValueError(f"it has {most} Health, so cannot stand with that many Wounds")
    for place, figure in enumerate(figures):
        game.wound(figure, (0 if place else wounds) - figure.wounds)


def _hunter_wounds(game: Board, seat: str) -> int:
    """One who has turned has the Wounds with which they fell, and must not pass for unhurt."""
    fallen = [e.figure for e in game.events(hunter_turned, whole_game=True) if e.seat == seat]
    hunter = hunter_of(game, seat) or next(reversed(fallen), None)
    return hunter.wounds if hunter else 0


def _set_hunter_wounds(game: Game, seat: str, wounds: int) -> None:
    if hunter := hunter_of(game, seat):
        _set_wounds(game, hunter.area, seat, wounds)
    elif wounds:
        raise ValueError("that Hunter is not in the Den; place them too")


def _set_equipment(game: Game, seat: str, names: Sequence[str]) -> None:
    for card in items_of(game, seat):
        game.put(card, "box")
    for name in names:
        spare = [c for pile in ("box", "equipment-deck") for c in game.pile(pile) if c.name == name]
        if not spare:
            game.create_cards([game.content(Equipment)[name]], "box", copies=1)
        equip(game, spare[0] if spare else game.pile("box")[-1], seat, "setup")


def _set_door(game: Board, area: str, other: str, shut: bool) -> None:
    if other not in game.area(area).links:
        raise ValueError("those Areas are not joined")
    unbar(game, area, other)
    if shut:
        game.slot(Den).shut |= {(area, other), (other, area)}


def _deck_path(deck: str, kind: str) -> ScenarioPath:
    def write(game: Game, names: Sequence[str]) -> None:
        entries = {entry.id: entry for entry in game.rules.entries() if entry.kind == kind}
        for card in game.pile(deck):
            game.put(card, "box")
        for entry in (entries[name] for name in names):
            if not isinstance(entry, DeckCard) or entry.deck != deck:
                raise ValueError(f"{entry.id} belongs to another deck")
            game.create_cards([entry], deck, copies=1)

    return ScenarioPath(
        deck, lambda game: [c.name for c in game.pile(deck)], write, holds="sequence", of=kind
    )


@hookimpl
def scenario_paths() -> list[ScenarioPath]:
    return [
        ScenarioPath("night", is_night, _set_night, holds="boolean"),
        _mark_path("daylight", DAYLIGHT),
        _mark_path("boarded", BOARDED),
        ScenarioPath(
            "areas.{area}.unexplored",
            lambda game, area: UNEXPLORED in game.area(area).marks,
            _set_unexplored,
            holds="boolean",
        ),
        ScenarioPath(
            "areas.{area}.shut.{area}",
            lambda game, area, other: (area, other) in game.slot(Den).shut,
            _set_door,
            holds="boolean",
        ),
        ScenarioPath("areas.{area}.asleep.{figure}", _asleep),
        ScenarioPath("areas.{area}.awake.{figure}", _awake, _set_awake, late=True),
        ScenarioPath("areas.{area}.wounds.{figure}", _wounds, _set_wounds, late=True),
        ScenarioPath("seats.{seat}.wounds", _hunter_wounds, _set_hunter_wounds, late=True),
        ScenarioPath(
            "seats.{seat}.equipment",
            lambda game, seat: [card.name for card in items_of(game, seat)],
            _set_equipment,
            holds="ids",
            of=Equipment.kind,
        ),
        _deck_path("encounter-deck", "encounter-card"),
        _deck_path("day-deck", "activation-card"),
        _deck_path("night-deck", "activation-card"),
        _deck_path("equipment-deck", "equipment"),
    ]
