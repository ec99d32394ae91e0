"""A position's cards. Each that it states leaves the place where setup put it."""

import functools
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from meeplug import Between, Card, CardKind, Game, PileKind, Rules, ScenarioError
from meeplug._internal import FACE_DOWN, MAX_LIST, PileKey
from meeplug.hooks import teammates

from ._pieces import Entries
from ._reading import Position, an_id, area_of, count, items, known, record, seat_of
from ._schema import CARD, PILED

Pool = tuple[str, str | None]  # its name and holder
_IN_PLAY: PileKey = ("", None)
_BOX: PileKey = ("box", None)


@functools.lru_cache(maxsize=64)
def card_kinds(rules: Rules) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for entry in rules.entries():
        if isinstance(entry, CardKind):
            kinds.setdefault(entry.id, []).append(entry.kind)
    return kinds


def pool_of(game: Game, key: PileKey) -> Pool:
    entry = game.content(PileKind).get(key[0])
    return (entry.pool if entry and entry.pool else key[0]), key[1]


def is_hidden(game: Game, key: PileKey) -> bool:
    return key != _IN_PLAY and not game.can_see(None, *key)


class Cards:
    """`entries` has each card that is stated. A pile has None for each that is to be dealt."""

    def __init__(self, game: Game, position: Position) -> None:
        self._game, self._position, self._state = game, position, game._state
        self._in_play = list(position.records("cards", CARD))
        self._piles: dict[PileKey, tuple[str, list[str | None]]] = {}
        self._places = dict.fromkeys((where for where, _ in self._in_play), _IN_PLAY)
        self.entries: Entries = [*self._in_play]
        seats, names = [*game.seats, None], [*game.content(PileKind)]
        for where, seat, name, given in sorted(  # they are dealt in the game's own order
            position.by_seat(game, "piles"),
            key=lambda pile: (seats.index(pile[1]), [*names, pile[2]].index(pile[2])),
        ):
            self._read_pile(where, seat, name, given)

    def _read_pile(self, table: str, seat: str | None, name: Any, given: Any) -> None:
        game, kinds, where = self._game, self._game.content(PileKind), f"{table}.{name}"
        own = [pile for pile, kind in kinds.items() if kind.shared == (seat is None)]
        what = "pile" if seat else "shared pile"
        pile = self._position.declared(what, name, [*own, FACE_DOWN], table)
        self._position.stated.add(".".join(filter(None, ("piles", seat, pile))))
        if seat and pile in kinds and kinds[pile].per_team:
            seat = next(other for other in game.seats if other in teammates(game, seat))
        if (pile, seat) in self._piles:
            raise ScenarioError(f"{where}: it is the same pile as {self._piles[pile, seat][0]}")
        if not isinstance(given, (list, tuple)):
            given = [None] * count(given, where, Between(0, MAX_LIST))
        if pile == FACE_DOWN and None in given:
            raise ScenarioError(f"{where}: each card that lies face down needs a name and an area")
        self._piles[pile, seat] = where, []
        for at, item in items(given, where):
            self._piles[pile, seat][1].append(None if item is None else at)
            if item is not None:
                entry = item if isinstance(item, Mapping) else {"name": item}
                self.entries.append((at, record(entry, PILED["properties"], ("name",), at)))
                self._places[at] = pile, seat

    def place(self, taken_ids: set[str]) -> None:
        game, state = self._game, self._state
        if not (self.entries or self._piles or self._position.live):
            return
        cards = {where: self._card(entry, where) for where, entry in self.entries}
        setup = state.piles | {_IN_PLAY: game.cards(None)}
        if self._position.live:
            self._check_supply(cards, setup)
        left = self._left_by(cards, setup)
        for key, rest in left.items():
            left[key] = [
                evolve(c, id=state.new_id(c.name)) if c.id in taken_ids else c for c in rest
            ]
        spare = {key: left.pop(key, []) for key in self._piles}
        spare[_IN_PLAY] = self._replace_in_play(left.pop(_IN_PLAY), cards)
        for where, entry in self._in_play:
            card = cards[where]
            after = max((other.slot + 1 for other in game.cards(card.area)), default=0)
            slot = count(entry.get("slot", after), f"{where}.slot")
            taken = [other.name for other in game.cards(card.area) if other.slot == slot]
            if card.area and taken and not self._position.unchecked:
                raise ScenarioError(f"{where}.slot: {taken[0]} lies in slot {slot} of {card.area}")
            game._add_card(evolve(card, slot=slot))
        self._deal(cards, setup, left, spare)

    def _card(self, entry: dict[str, Any], where: str) -> Card:
        game, kinds = self._game, card_kinds(self._game.rules)
        name = known("card", entry["name"], kinds, f"{where}.name")
        if len(kinds[name]) > 1 and "kind" not in entry:
            raise ScenarioError(f"{where}: it needs kind, which is {' or '.join(kinds[name])}")
        kind = known("kind", entry.get("kind", kinds[name][0]), kinds[name], f"{where}.kind")
        content, (pile, holder) = game.rules.content(kind)[name], self._places[where]
        printed, piles = content.owner, getattr(content, "lies_in", (pile,))
        is_the_games = getattr(game.content(PileKind).get(pile), "plugin", "") == game.rules.game
        if is_the_games and pile not in (*piles, "box") and not self._position.unchecked:
            raise ScenarioError(f"{where}: the {kind} {name} is never in the pile '{pile}'")
        if printed and holder not in (None, printed) and "owner" not in entry:
            raise ScenarioError(f"{where}: {name} is a card of {printed}; if it is not, give owner")
        if (pile == FACE_DOWN) != ("area" in entry) and pile:
            raise ScenarioError(f"{where}: a card has an area in the pile '{FACE_DOWN}' alone")
        seen_by = items(entry.get("seen-by", ()), f"{where}.seen-by")
        return Card(
            entry.get("id") or self._state.new_id(name),
            kind,
            name,
            seat_of(game, entry.get("owner", printed or holder), where),
            area_of(game, entry, where),
            0,
            tuple(an_id(id, at) for at, id in items(entry.get("memory", ()), f"{where}.memory")),
            seat_of(game, entry.get("lender"), where, "lender"),
            tuple(sorted(known("seat", seat, game.seats, at) for at, seat in seen_by)),
            seat_of(game, entry.get("taken-from"), where, "taken-from"),
        )

    def _check_supply(self, cards: dict[str, Card], setup: dict[PileKey, Any]) -> None:
        made = Counter((card.kind, card.name) for there in setup.values() for card in there)
        stated = Counter[tuple[str, str]]()
        for where, card in cards.items():
            stated[key := (card.kind, card.name)] += 1
            most = max(made[key], self._game.entry(card).copies, 1)
            if stated[key] > most and not self._position.unchecked:
                raise ScenarioError(f"{where}: the game has only {most} of {card.name}")

    def _left_by(
        self, cards: dict[str, Card], setup: dict[PileKey, tuple[Card, ...]]
    ) -> dict[PileKey, list[Card]]:
        """What setup dealt, less one copy for each card that is stated."""
        left = {key: list(there) for key, there in setup.items()}
        copies = defaultdict[tuple[str, str], list[tuple[PileKey, Card]]](list)
        for key, there in setup.items():
            for card in there:
                copies[card.kind, card.name].append((key, card))
        ids = {(card.id, card.name) for there in setup.values() for card in there}

        def fitness(where: str, key: PileKey, copy: Card) -> tuple[Any, ...]:
            card = cards[where]
            here = key == self._places[where] and (key != _IN_PLAY or copy.owner == card.owner)
            own = copy.owner in (None, card.taken_from or card.lender or card.owner)
            return (
                copy.id == card.id,
                here,
                own,
                key in self._piles,
                key != _IN_PLAY,
                len(setup[key]),
            )

        for where in sorted(cards, key=lambda at: (cards[at].id, cards[at].name) not in ids):
            if alike := copies[cards[where].kind, cards[where].name]:
                key, copy = max(alike, key=lambda found: fitness(where, *found))
                if key != _IN_PLAY or any(fitness(where, key, copy)[:2]) or self._places[where][0]:
                    alike.remove((key, copy))
                    left[key].remove(copy)
        return left

    def _replace_in_play(self, left: list[Card], cards: dict[str, Card]) -> list[Card]:
        """Cards that setup put into play give way to stated ones of their kind and owner."""
        game, sorts = self._game, {_sort(cards[at]) for at, _ in self._in_play}
        if "cards" in self._position.parts and not self._in_play:  # it says that no seat has any
            sorts = {_sort(card) for card in left if card.owner}
        for card in self._game.cards(None):
            game._remove_card(card)
        for card in left:
            if _sort(card) not in sorts:
                game._add_card(card)
        return [evolve(card, slot=0, memory=()) for card in left if _sort(card) in sorts]

    def _deal(
        self,
        cards: dict[str, Card],
        setup: dict[PileKey, tuple[Card, ...]],
        left: dict[PileKey, list[Card]],
        spare: dict[PileKey, list[Card]],
    ) -> None:
        """Of each pool's unstated piles, the largest gives what others lack, and takes the rest."""
        game, piles = self._game, self._state.piles
        unstated = [key for key in {_BOX: ()} | setup if key not in spare and is_hidden(game, key)]
        unstated.sort(key=lambda key: len(setup.get(key, ())))
        sources = {pool_of(game, key): key for key in unstated}
        pools = defaultdict[Pool, list[Card]](list)
        for key, there in spare.items():
            for card in there:
                pools[pool_of(game, self._home(card, key, setup))].append(card)
        for pool in dict.fromkeys([*pools, *sources]):
            rest = left.pop(sources[pool], []) if pool in sources else []
            pools[pool] = game.random.shuffled([*pools[pool], *rest]) if pools[pool] else rest
        for key, (where, places) in self._piles.items():
            stock = pools[pool_of(game, key)]
            if (wanted := places.count(None)) > len(stock):
                problem = f"{wanted} of its cards are to be dealt, and only {len(stock)} are left"
                raise ScenarioError(f"{where}: {problem}")
            piles[key] = tuple([cards[at] if at else stock.pop(0) for at in places])
        for key, rest in left.items():
            stock = pools[pool_of(game, key)] if is_hidden(game, key) else []
            lacking = min(len(setup[key]) - len(rest), len(stock))
            piles[key] = (*rest, *(stock.pop(0) for _ in range(lacking)))
        piles.update({key: tuple(pools[pool]) for pool, key in sources.items()})

    def _home(self, card: Card, key: PileKey, setup: dict[PileKey, tuple[Card, ...]]) -> PileKey:
        """The hidden pile to which a card returns, when it is not where setup put it."""
        if is_hidden(self._game, key):
            return key
        hidden = [(k, c) for k, there in setup.items() if is_hidden(self._game, k) for c in there]
        alike = [(c.name != card.name, k) for k, c in hidden if _sort(c) == _sort(card)]
        return min(alike, key=lambda found: found[0])[1] if alike else _BOX


def _sort(card: Card) -> tuple[str, str | None]:
    return card.kind, card.owner
