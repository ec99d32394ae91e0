"""Dealing again the cards that a seat cannot see, each to a pile that it could have reached.

The deal owes nothing to where the cards really are: they are sorted before they are shuffled.
"""

from __future__ import annotations

import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from meeplug import Card, Game, PileKind, Rules
from meeplug._internal import Flow, PileKey

from ._other_setups import other_setups

Piles = frozenset[PileKey]
Sort = tuple[str, str | None]  # a card's name and owner
_SETUPS = 8  # that are compared, to find the cards that chance brings into a game


def dealt_cards(game: Game, viewer: str | None, shown: Collection[str]) -> dict[str, Card]:
    """By the id of each card that the viewer cannot see, the card that takes its place."""
    state, chance, swaps = game._state, _chance_in_setup(game.rules, game.seats), {}
    unseen = {
        key: tuple([card for card in pile if card.id not in shown and viewer not in card.seen_by])
        for key, pile in state.piles.items()
        if not game.can_see(viewer, *key)
    }
    known = _knowledge(game.rules, tuple(unseen.items()), state.flows, chance.flows)
    guesses = _guesses(game, chance, unseen)
    for keys in known.groups:
        there = [card for key in keys for card in unseen[key]]
        places = [key for key in keys for _ in unseen[key]]
        mixed = state.random.shuffled(sorted(there, key=lambda c: (guesses.get(c.id) or c).id))
        for key, old, card in zip(places, there, _matched(places, mixed, known.piles), strict=True):
            home, card = known.homes[card.id], guesses.get(card.id, card)
            owner, taken_from = known.takers.get((home, key[1])) or (home, None)
            if card.owner != owner or card.taken_from != taken_from or card.seen_by != old.seen_by:
                card = evolve(card, owner=owner, taken_from=taken_from, seen_by=old.seen_by)
            swaps[old.id] = card
    return swaps


@frozen
class _Knowledge:
    """What anyone could work out about the unseen cards."""

    homes: Mapping[str, str | None]  # by a card's id, whose it was when all last saw it
    piles: Mapping[str, Piles]  # by a card's id, where it might be
    groups: Sequence[Sequence[PileKey]]  # piles that no card can leave
    takers: Mapping[Any, Any]  # by home and holder, the `owner` and `taken_from` of a taken card


# Cached, as a bot deals one position again and again.
@functools.lru_cache(maxsize=8)
def _knowledge(
    rules: Rules, unseen: tuple[tuple[PileKey, tuple[Card, ...]], ...], *flows: frozenset[Flow]
) -> _Knowledge:
    reached, kinds = _reached(rules, *flows), rules.content(PileKind)
    pools = {key: getattr(kinds.get(key[0]), "pool", None) or key[0] for key, _ in unseen}
    cards = [(key, card, _home(card, reached)) for key, pile in unseen for card in pile]
    # The piles of a pool that hold one sort of card are mixed, even if none has gone between them.
    pooled: dict[Any, Piles] = defaultdict(Piles)
    for key, kind, home in {(key, card.kind, home) for key, card, home in cards}:
        pooled[pools[key], kind, home] |= {key}
    piles = {
        card.id: pooled[pools[key], card.kind, home].union(reached.get((card.name, home), ()))
        for key, card, home in cards
    }
    keys = sorted(pools, key=lambda key: (pools[key], str(key[::-1])))
    return _Knowledge(
        {card.id: home for _, card, home in cards},
        piles,
        _connected(keys, set(piles.values())),
        {(home, key[1]): (c.owner, c.taken_from) for key, c, home in cards if c.owner != home},
    )


def _home(card: Card, reached: Mapping[Sort, Piles]) -> str | None:
    """A card that was nobody's may have been given an owner unseen."""
    home = card.taken_from or card.owner
    return None if (card.name, home) not in reached and (card.name, None) in reached else home


@functools.lru_cache(maxsize=256)
def _reached(rules: Rules, *flows: frozenset[Flow]) -> dict[Sort, Piles]:
    """By a card's name and owner, the hidden piles in which it might be by now."""
    pools = {name: pile.pool for name, pile in rules.content(PileKind).items()}
    onward = defaultdict(set)
    for origin, into in itertools.chain(*flows):
        ends = {pools.get(origin[1]), pools.get(into[0])} - {None}
        if origin[0] == "card" or len(ends) < 2:
            onward[origin].add(into)
    reached = {}
    for (what, name, owner), first in onward.items():
        piles = list(first)
        for pile in piles:  # it grows as we go
            piles += onward.get(("pile", *pile), set()).difference(piles)
        if what == "card":
            reached[name, owner] = frozenset(piles)
    return reached


def _connected(keys: Iterable[PileKey], links: Iterable[Piles]) -> list[list[PileKey]]:
    """The piles in groups that no link joins. Their order is kept."""
    groups: dict[PileKey, Piles] = {}
    for link in links:
        merged = link.union(*(groups.get(key, ()) for key in link))
        groups |= dict.fromkeys(merged, merged)
    found = defaultdict(list)
    for key in keys:
        found[groups.get(key)].append(key)
    return list(found.values())


def _matched(
    places: Sequence[PileKey], cards: Sequence[Card], allowed: Mapping[str, Piles]
) -> list[Card]:
    """A card for each place, in their order but for those that could not be in that pile."""
    dealt = {n: card for n, card in enumerate(cards) if places[n] in allowed[card.id]}

    def settle(card: Card, tried: set[Piles]) -> bool:
        """Find a free place, or one whose card can be settled elsewhere: an augmenting path."""
        tried.add(allowed[card.id])
        fitting = [n for n, pile in enumerate(places) if pile in allowed[card.id]]
        for n in sorted(fitting, key=dealt.__contains__):
            if n not in dealt or (allowed[dealt[n].id] not in tried and settle(dealt[n], tried)):
                dealt[n] = card
                return True
        return False

    for card in [card for n, card in enumerate(cards) if n not in dealt]:
        settle(card, set())
    return [dealt[n] for n in range(len(places))]


@frozen
class _Chance:
    """What setup leaves to chance as it creates cards."""

    flows: frozenset[Flow]  # between the piles among which it chooses for a card
    certain: Collection[Sort]  # of which it always makes as many
    setups: Sequence[Mapping[str, Card]]  # cards by serial; none if all are certain


@functools.lru_cache(maxsize=64)
def _chance_in_setup(rules: Rules, seats: tuple[str, ...]) -> _Chance:
    states = other_setups(rules, seats, _SETUPS)
    entered = defaultdict(set)
    for origin, into in frozenset[Flow]().union(*(state.flows for state in states)):
        if origin[0] == "card" and any((origin, into) not in state.flows for state in states):
            entered[origin].add(into)
    pairs = [pair for piles in entered.values() for pair in itertools.permutations(piles, 2)]

    setups = [sum([*state.cards.values(), *state.piles.values()], ()) for state in states]
    counts = [set(Counter((c.name, c.owner) for c in cards).items()) for cards in setups]
    is_varied = any(each != counts[0] for each in counts)
    return _Chance(
        frozenset((("pile", *one), other) for one, other in pairs),
        dict(set.intersection(*counts)) if is_varied else (),
        [{serial_of(card.id): card for card in cards} for cards in setups if is_varied],
    )


def _guesses(
    game: Game, chance: _Chance, unseen: Mapping[PileKey, Iterable[Card]]
) -> dict[str, Card]:
    """Stand-ins, by id, for cards that chance has brought into the game and no event has named."""
    if not chance.setups:
        return {}
    state = game._state
    other, events = state.random.choice(chance.setups), state.all_events()
    named = {name for e in events for name in (e.what, e.cause, e.card and e.card.name)}
    secret = [
        card
        for card in itertools.chain(*unseen.values())
        if (card.name, card.owner) not in chance.certain
        and card.name not in named
        and serial_of(card.id) in other
    ]
    if telling := {("card", card.name, card.owner) for card in secret}:
        state.flows = frozenset(flow for flow in state.flows if flow[0] not in telling)
    return {card.id: other[serial_of(card.id)] for card in secret}


def serial_of(card_id: str) -> str:
    """The number in a card's id, which counts the pieces that were made before it."""
    return card_id.rpartition("#")[2]
