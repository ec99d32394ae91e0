"""Dealing again the cards that a seat cannot see, each to a pile that it could have reached.

The deal owes nothing to where the cards really are: they are sorted before they are shuffled.
"""

import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from meeplug import Card, Game, PileKind, Random, Rules
from meeplug._internal import Flow, PileKey, Trace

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
        if pile and not game.can_see(viewer, *key)  # a save leaves out empty piles
    }
    known = _knowledge(game.rules, tuple(unseen.items()), state.flows, chance.flows)
    guesses = _guesses(game, chance, unseen)
    traces = state.traces_of(viewer)
    for keys in known.groups:
        there = [card for key in keys for card in unseen[key]]
        places = [key for key in keys for _ in unseen[key]]
        cards = sorted(there, key=lambda card: (guesses.get(card.id) or card).id)
        if any(card.id in traces for card in there):
            dealt = _within_lots(places, there, cards, known.piles, traces, state.random)
        else:
            dealt = _matched(places, state.random.shuffled(cards), known.piles)
        for key, old, card in zip(places, there, dealt, strict=True):
            home, card = known.homes[card.id], guesses.get(card.id, card)
            owner, taken_from = known.takers.get((home, key[1])) or (home, None)
            if (card.owner, card.taken_from) != (owner, taken_from):
                card = evolve(card, owner=owner, taken_from=taken_from)
            if (card.seen_by, card.area) != (old.seen_by, old.area):  # these go with the place
                card = evolve(card, seen_by=old.seen_by, area=old.area)
            swaps[old.id] = card
    return swaps


def traces_after(game: Game, viewer: str | None, swaps: Mapping[str, Card]) -> dict[str, Trace]:
    """What the viewer can tell of the hidden cards, once they have changed places."""
    state, old = game._state, game._state.traces_of(viewer)
    hidden = [
        c for key, pile in state.piles.items() if not game.can_see(viewer, *key) for c in pile
    ]
    traces = {}
    for place in hidden if old else ():
        card = swaps.get(place.id, place)
        trace = old.get(place.id, Trace())._replace(lots=old.get(card.id, Trace()).lots)
        if trace != Trace() and trace.lots & trace.admits:  # a guessed card is of no lot
            traces[card.id] = trace
    return traces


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


def _within_lots(
    piles: Sequence[PileKey],
    there: Sequence[Card],
    cards: Sequence[Card],
    allowed: Mapping[str, Piles],
    traces: Mapping[str, Trace],
    chance: Random,
) -> list[Card]:
    """As `_matched`, where each place also admits only the cards of some lots."""
    lots = {card.id: traces.get(card.id, Trace()).lots for card in cards}
    # Which copy of a card is in a lot is as secret as where it lies.
    cards = chance.shuffled(sorted(cards, key=lambda card: (card.name, sorted(lots[card.id]))))
    order = chance.shuffled(range(len(piles)))  # or a card would tend to the first place that fits
    places = [(piles[n], traces.get(there[n].id, Trace()).admits) for n in order]
    fitting = {
        name: frozenset(p for p in set(places) if p[0] in allowed[name] and p[1] & lots[name])
        for name in lots
    }
    dealt = dict(zip(order, _matched(places, cards, fitting), strict=True))
    return [dealt[n] for n in range(len(piles))]


def _matched[Place](
    places: Sequence[Place], cards: Sequence[Card], allowed: Mapping[str, frozenset[Place]]
) -> list[Card]:
    """A card for each place, in their order but for those that could not be in that pile."""
    dealt = {n: card for n, card in enumerate(cards) if places[n] in allowed[card.id]}

    def settle(card: Card, tried: set[frozenset[Place]]) -> bool:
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
