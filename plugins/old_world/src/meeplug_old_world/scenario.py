"""The paths by which scenarios and hosts read and write an Old World position."""

from collections.abc import Iterable

from meeplug import (
    Board,
    Card,
    CardKind,
    Event,
    Game,
    ScenarioPath,
    SelectionError,
    Step,
    hookimpl,
    step,
    unknown,
)

from . import hooks
from .content import CORRUPTION, ChaosCard, Dial, OldWorldCard, Region, Upgrade
from .ruination import ruins_left
from .track import DECK, DISCARDS, track
from .world import RUINED, World, is_ruined


@step
def return_hands(game: Game) -> None:
    for seat in game.seats:
        _put_back(game, game.pile("hand", seat), "deck")


@hookimpl
def table_cleared() -> Step:
    return return_hands()


@hookimpl
def map_replaced(game: Board, event: Event) -> None:
    if event.cause == "position":  # a host only asks, and most queries need no printed value
        return
    for area in game.areas:
        if area not in game.content(Region):
            problem = unknown("region", area, game.content(Region))
            raise SelectionError(f"map: {problem} (a data pack can add regions)")


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def _put_back(game: Game, cards: Iterable[Card], pile: str) -> None:
    for card in cards:
        game.put(card, pile, card.owner)


def _spare(game: Board, entry: CardKind, *piles: str) -> Card:
    if entry.owner is not None and entry.owner not in game.seats:
        raise ValueError(f"{entry.id} belongs to {entry.owner}, who is not among the seats")
    for pile in piles:
        for card in game.pile(pile, entry.owner):
            if card.name == entry.id:
                return card
    raise ValueError(f"the game has only {entry.copies} of {entry.id}, and none is spare")


def _set_corruption(game: Game, area: str, seat: str, count: int) -> None:
    missing = count - game.tokens(CORRUPTION, area, seat)
    game.remove_tokens(CORRUPTION, area, -missing, owner=seat)
    game.add_tokens(CORRUPTION, area, missing, owner=seat)


def _set_cards(game: Game, area: str, names: list[str]) -> None:
    _put_back(game, game.cards(area), "deck")
    for name in names:
        game.play(_spare(game, game.content(ChaosCard)[name], "deck", "discard", "hand"), area)


def _set_ruined(game: Game, area: str, ruined: bool) -> None:
    world = game.slot(World)
    if ruined and not is_ruined(game, area):
        if ruins_left(game) <= 0:
            raise ValueError("all the ruination cards are in use")
        world.ruins += (area,)
    elif not ruined:
        world.ruins = tuple(other for other in world.ruins if other != area)
    world.unscored = tuple(other for other in world.unscored if other != area)
    game.mark_area(area, RUINED, ruined)


def _set_unscored(game: Game, area: str, unscored: bool) -> None:
    if unscored:
        _set_ruined(game, area, True)
    world = game.slot(World)
    world.unscored = (*(other for other in world.unscored if other != area), *[area] * unscored)


def _set_dial(game: Game, seat: str, place: int) -> None:
    dial = game.content(Dial).get(seat)
    if place > (last := len(dial.steps) - 1 if dial else 0):
        raise ValueError(f"that dial ends at step {last}")
    game.set_count(seat, "dial", place)


def _set_hand(game: Game, seat: str, names: list[str]) -> None:
    _put_back(game, game.pile("hand", seat), "deck")
    for name in names:
        game.put(_spare(game, game.content(ChaosCard)[name], "deck", "discard"), "hand", seat)


def _set_discards(game: Game, seat: str, names: list[str]) -> None:
    _put_back(game, game.pile("discard", seat), "deck")
    for name in names:
        game.put(_spare(game, game.content(ChaosCard)[name], "deck", "hand"), "discard", seat)


def _upgrades(game: Board, seat: str) -> list[Card]:
    return [card for card in game.cards(None) if (card.kind, card.owner) == (Upgrade.kind, seat)]


def _set_upgrades(game: Game, seat: str, names: list[str]) -> None:
    _put_back(game, _upgrades(game, seat), "upgrades")
    for entry in map(game.content(Upgrade).__getitem__, names):
        if entry.owner != seat:
            raise ValueError(f"{entry.id} is an upgrade of {entry.owner}")
        game.play(_spare(game, entry, "upgrades"), slot=0)


def _old_world_card(game: Game, name: str, *piles: str) -> Card:
    entry = game.content(OldWorldCard)[name]
    dealt = [card for pile in ("box", DECK, DISCARDS) for card in game.pile(pile)]
    if name not in _names([*dealt, *track(game)]):
        game.create_cards([entry], "box")
    return _spare(game, entry, *piles)


def _set_deck(game: Game, names: list[str]) -> None:
    _put_back(game, game.pile(DECK), "box")
    for name in names:
        game.put(_old_world_card(game, name, "box", DISCARDS), DECK)


def _set_track(game: Game, names: list[str]) -> None:
    if len(names) > 2:
        raise ValueError("the track has two slots")
    _put_back(game, track(game), "box")
    for slot, name in enumerate(names, 1):
        game.play(_old_world_card(game, name, "box", DISCARDS, DECK), slot=slot)


def _set_held(game: Game, seat: str, token: str, count: int) -> None:
    game.remove_tokens(token, None, game.tokens(token, None, seat), owner=seat)
    if game.add_tokens(token, None, count, owner=seat) != count:
        raise ValueError("the supply does not allow that many")


@hookimpl
def scenario_paths() -> list[ScenarioPath]:
    path, chaos, old_world = ScenarioPath, ChaosCard.kind, OldWorldCard.kind
    return [
        path(
            "areas.{area}.corruption.{seat}",
            lambda game, area, seat: game.tokens(CORRUPTION, area, seat),
            _set_corruption,
        ),
        path(
            "areas.{area}.cards", lambda g, a: _names(g.cards(a)), _set_cards, holds="ids", of=chaos
        ),
        path("areas.{area}.ruined", is_ruined, _set_ruined, holds="boolean"),
        path(
            "areas.{area}.unscored",
            lambda game, area: area in game.slot(World).unscored,
            _set_unscored,
            holds="boolean",
            late=True,
        ),
        path("areas.{area}.resistance", hooks.resistance),
        path("areas.{area}.conquest", hooks.conquest_value),
        path("areas.{area}.domination.{seat}", hooks.domination),
        path("seats.{seat}.dial", lambda game, seat: game.count(seat, "dial"), _set_dial),
        path("seats.{seat}.threat", hooks.threat),
        path(
            "seats.{seat}.hand",
            lambda g, s: _names(g.pile("hand", s)),
            _set_hand,
            holds="ids",
            of=chaos,
        ),
        path(
            "seats.{seat}.discards",
            lambda g, s: _names(g.pile("discard", s)),
            _set_discards,
            holds="ids",
            of=chaos,
        ),
        path("seats.{seat}.hand-size", lambda game, seat: len(game.pile("hand", seat))),
        path(
            "seats.{seat}.upgrades",
            lambda g, s: _names(_upgrades(g, s)),
            _set_upgrades,
            holds="ids",
            of=Upgrade.kind,
        ),
        path("seats.{seat}.tokens.{token}", lambda g, s, t: g.tokens(t, None, s), _set_held),
        path(
            "old-world-deck",
            lambda g: _names(g.pile(DECK)),
            _set_deck,
            holds="sequence",
            of=old_world,
        ),
        path("track", lambda g: _names(track(g)), _set_track, holds="sequence", of=old_world),
    ]
