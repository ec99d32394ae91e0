"""Taking up a game that is under way."""

from collections.abc import Iterator
from typing import Any

from meeplug import Board, Instead, ask, hookimpl
from meeplug import hooks as core

from . import hooks
from .content import CORRUPTION, ChaosCard, Dial, OldWorldCard, Region, RuinationCard, Upgrade
from .summoning import MENU, PROMPT, summoning_turn
from .track import DECK, track
from .world import World, is_ruined


@hookimpl
def resume_phase(game: Board, phase: str, seat: str | None) -> Instead | None:
    if phase != "summoning" or seat is None:
        return None
    order = list(core.turn_order(game, phase))
    after = order.index(seat) + 1 if seat in order else 0
    seats = [s for s in order[after:] + order[:after] if core.replace_phase(game, phase, s) is None]
    return Instead(ask.turn(seat, MENU, PROMPT), summoning_turn(tuple(seats)))


@hookimpl
def position_defaults(game: Board, stated: frozenset[str]) -> Iterator[dict[str, Any]]:
    """The deck is the game's clock, so it must have lost a card for each round."""
    if any(card.slot not in (1, 2) for card in track(game)):
        yield {"track": [card.name for card in track(game)]}
    for area in game.slot(World).ruins:
        said = {"state.old-world.unscored", f"set.areas.{area}.unscored"}
        if not stated & said and game.tokens(CORRUPTION, area):  # scoring would have cleared it
            yield {"areas": {area: {"unscored": True}}}
    if not stated & {f"piles.{DECK}", f"set.{DECK}"}:
        revealed = game.round - (game.phase == "old-world")
        unseen = [
            c.name for c in (*game.pile(DECK), *game.pile("box")) if c.kind == OldWorldCard.kind
        ]
        yield {DECK: unseen[: max(hooks.old_world_deck_size(game) - revealed, 0)]}


@hookimpl
def position_problems(game: Board, seat: str | None) -> Iterator[str]:
    world = game.slot(World)
    if seat and game.phase == "summoning" and not game.count(seat, "power"):
        yield f"to-act: {seat} has no power points left, and so has no turn"
    for area in dict.fromkeys([*game.areas, *world.ruins, *world.unscored]):
        ruined = area in game.areas and is_ruined(game, area)
        if ruined != (area in world.ruins) or (area in world.unscored and not ruined):
            yield f"marks.{area}: a ruin needs its ruination card; set areas.{area}.ruined instead"
    if len(world.ruins) > (most := len(game.content(RuinationCard))):
        yield f"state.old-world.ruins: the game has only {most} ruination cards"
    for power in game.seats:
        dial = game.content(Dial).get(power)
        if game.count(power, "dial") > (last := len(dial.steps) - 1 if dial else 0):
            yield f"counters.{power}.dial: that dial ends at step {last}"
    for card in game.pile("box"):
        if card.kind == Upgrade.kind:
            advice = "it lists those that are still to be gained; put a gained one under cards"
            yield f"piles.{card.owner}.upgrades: {card.name} is missing, as {advice}"
    if not game.events(hooks.card_revealed, whole_game=True):  # or else a card may have allowed it
        yield from _unusual(game)
    for (kind, place, owner), count in game.token_counts.items():
        if count and kind == CORRUPTION and None in (place, owner):
            yield "tokens: corruption needs both an area and an owner"
    if len({card.slot for card in track(game)}) < len(track(game)):
        yield f"cards: {' and '.join(card.name for card in track(game))} share a slot of the track"
    for place, cards in game.cards_by_area.items():
        for card in cards:
            if card.kind == ChaosCard.kind and place is None:
                yield f"cards: {card.name} needs the area in which it lies"
            elif card.kind in (Upgrade.kind, OldWorldCard.kind) and place is not None:
                yield f"cards: {card.name} does not lie in a region; leave its area out"
            elif card.kind in (ChaosCard.kind, Upgrade.kind) and card.owner is None:
                yield f"cards: {card.name} needs an owner"


def _unusual(game: Board) -> Iterator[str]:
    way_out = 'if a rule has allowed that, add "unchecked": true'
    if not game.pile(DECK) and game.round > (last := hooks.old_world_deck_size(game)):
        yield f"round: the Old World deck runs out in round {last}; {way_out}"
    for area in game.areas:
        slots = max(hooks.card_slots(game, area, seat) for seat in game.seats)
        if (count := len(game.cards(area))) > max(slots, game.content(Region)[area].slots):
            yield f"cards: {area} has {count} cards in {slots} slots; {way_out}"
