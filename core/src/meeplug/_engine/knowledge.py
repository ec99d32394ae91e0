"""Keeping track of what each viewer can know of hidden cards, for views and re-deals.

`Card.seen_by` has the seats that know exactly where a card is. `State.flows` has the piles that a
card could have reached, and `State.traces` the places within those.
"""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from attrs import evolve

from .._model.pieces import Card
from .._model.state import FACE_DOWN, PileKey, Trace
from .verbs import Verbs

_SEEN_BY = attrgetter("seen_by")
_UNKNOWN = Trace()


class Knowledge(Verbs):
    """What the verbs for cards call as they move them. A pile of None means in play."""

    __slots__ = ()

    def _is_deck(self, key: PileKey) -> bool:
        entry: Any = self._content["pile"].get(key[0])
        return key[0] != FACE_DOWN if entry is None else bool(entry.visible == "nobody")

    def _is_open(self, key: PileKey) -> bool:
        entry: Any = self._content["pile"].get(key[0])
        return entry is not None and entry.visible == "all"

    def _is_traced(self, cards: Sequence[Card]) -> bool:
        for traces in self._state.traces.values():
            for card in cards:
                if card.id in traces:
                    return True
        return False

    def _note_flow(self, cards: Iterable[Card], origin: PileKey | None, into: PileKey) -> None:
        """Keep what all can tell of a move, from which a re-deal knows where a card might be."""
        if self._is_open(into):
            return
        if origin is None or self._is_open(origin):
            flows = {(("card", card.name, card.owner), into) for card in cards}
        else:
            flows = {(("pile", *origin), into)}
        if not flows <= self._state.flows:
            self._state.flows |= flows

    def _note_move(
        self, cards: Sequence[Card], origin: PileKey | None, into: PileKey | None, top: bool = False
    ) -> None:
        """Keep what each viewer learns from cards that are about to go to one end of a pile."""
        traces = self._state.traces
        if origin and self._is_deck(origin) and not self._is_traced(cards):
            return  # as it is for nearly every card that is drawn
        was_public = origin is None or self._is_open(origin)
        is_alike = into is None or self._is_open(into) or (was_public and self._is_deck(into))
        # Seats come first, as one with no traces of its own starts from the spectator's.
        for viewer in [*(seat for seat in self.seats if seat in traces or not is_alike), None]:
            saw = origin is None or self.can_see(viewer, *origin)
            if into is None or self.can_see(viewer, *into):
                for card in () if saw else cards:
                    self._note_sight(viewer, card)
            elif saw:
                self._note_lot(viewer, cards, self._state.piles.get(into, ()), top)

    def _note_lot(
        self, viewer: str | None, cards: Iterable[Card], pile: Sequence[Card], top: bool
    ) -> None:
        """Cards that go to one end of a pile with no event between are one lot, in any order."""
        state, traces = self._state, self._state.traces_of(viewer)
        moment = f"{state.decisions}/{len(state.events)}/{top}"
        trace = traces.get(pile[0 if top else -1].id, _UNKNOWN) if pile else _UNKNOWN
        if trace.moment != moment:
            last = max((max(each.lots | each.admits) for each in traces.values()), default=0)
            trace = Trace(frozenset({last + 1}), frozenset({last + 1}), moment)
        self._retrace(viewer, {card.id: trace for card in cards})

    def _note_leaving(
        self, card: Card, origin: PileKey | None, is_public: bool, by: str | None
    ) -> None:
        """All see from where in a deck a card is turned up. Any other might have been chosen."""
        if origin and not (self._is_open(origin) or (is_public and self._is_deck(origin))):
            pile, by = self._state.piles[origin], by if by in card.seen_by else None
            self._note_mixing([c for c in pile if by in c.seen_by] if by else pile, origin, by)

    def _note_mixing(self, cards: Sequence[Card], key: PileKey, by: str | None = None) -> None:
        """Any of these cards of a pile may now lie in the place of any other."""
        for viewer, traces in self._state.traces.items() if self._is_traced(cards) else ():
            if any(card.id in traces for card in cards) and not self.can_see(viewer, *key):
                old = {card.id: traces.get(card.id, _UNKNOWN) for card in cards}
                admits = frozenset[int]().union(*(trace.admits for trace in old.values()))
                if by is None or viewer != by:
                    self._retrace(viewer, {name: Trace(t.lots, admits) for name, t in old.items()})

    def _note_sight(self, viewer: str | None, card: Card) -> None:
        """A viewer who sees a card cannot tell which copy it is, so the copies share their lots."""
        traces = self._state.traces_of(viewer)
        if len(admits := traces.get(card.id, _UNKNOWN).admits) > 1:
            copies = {
                other.id: trace
                for pile in self._state.piles.values()
                for other in pile
                if other.name == card.name
                and (trace := traces.get(other.id, _UNKNOWN)).lots & admits
            }
            lots = frozenset[int]().union(*(trace.lots for trace in copies.values()))
            self._retrace(viewer, {name: t._replace(lots=lots) for name, t in copies.items()})

    def _retrace(self, viewer: str | None, changes: Mapping[str, Trace]) -> None:
        state = self._state  # its copies share the traces, so they are replaced
        state.traces = {**state.traces, viewer: {**state.traces_of(viewer), **changes}}


def with_doubt(
    rest: tuple[Card, ...], gone: Card, is_public: bool, by: str | None
) -> tuple[Card, ...]:
    """Return the rest of a pile that a card has left, less what seats can no longer be sure of.

    If the card left unseen, it may have been any, except to the seat that it was moved `by`.
    If all saw it, a seat that knew of one such card cannot tell whether it was that one.
    """
    if not any(map(_SEEN_BY, rest)):
        return rest
    if not is_public:
        return tuple([evolve(card, seen_by=known_to(by, card)) for card in rest])
    kept, doubting = [], {seat for card in rest for seat in card.seen_by} - {*gone.seen_by}
    for card in rest:
        if card.name == gone.name:
            seen_by = tuple([seat for seat in card.seen_by if seat not in doubting])
            doubting -= {*card.seen_by}
            card = evolve(card, seen_by=seen_by)
        kept.append(card)
    return tuple(kept)


def known_to(seat: str | None, card: Card) -> tuple[str, ...]:
    """Return a card's `seen_by`, once all but one seat have lost track of it."""
    return tuple([other for other in card.seen_by if other == seat])
