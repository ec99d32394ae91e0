"""The verbs for cards and piles. They also track what each seat can know of hidden cards."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter

from attrs import evolve

from .._model.content import CardKind, PileKind
from .._model.names import quoted
from .._model.pieces import Card, Event, cached_card, cached_event
from .._model.state import PileKey
from .verbs import Verbs

_SEEN_BY = attrgetter("seen_by")


class CardVerbs(Verbs):
    """The verbs for cards and piles. A pile is named by its id and seat, or None for the table."""

    __slots__ = ()

    def create_cards(
        self,
        entries: Iterable[CardKind],
        pile: str,
        seat: str | None = None,
        *,
        copies: int | None = None,
        owner: str | None = None,
    ) -> None:
        """Bring cards into the game, at the bottom of a pile.

        Args:
            entries: Their content.
            pile: The pile's id.
            seat: Whose pile it is.
            copies: How many to make of each. By default, as many as its entry says.
            owner: Whose they are. By default, that is the entry's owner, or else the seat.
        """
        self._check_verb(owner)
        key, state = self._pile_key(pile, seat), self._state
        cards = [
            cached_card(state.new_id(entry.id), entry.kind, entry.id, owner or entry.owner or seat)
            for entry in entries
            for _ in range(entry.copies if copies is None else copies)
        ]
        state.piles[key] = (*state.piles.get(key, ()), *cards)
        self._note_flow(cards, None, key)

    def shuffle(self, pile: str, seat: str | None = None) -> None:
        """Put a pile in a random order. Nobody then knows any card of it."""
        self._check_verb()
        self._state.piles[self._pile_key(pile, seat)] = self._shuffled(self.pile(pile, seat))

    def put(self, card: Card, pile: str, seat: str | None = None, *, top: bool = False) -> None:
        """Move a card from wherever it is to the bottom or top of a pile. Nothing is announced."""
        self._check_verb()
        self._put(*self._locate(card), self._pile_key(pile, seat), top)

    def show(self, card: Card, seat: str) -> None:
        """Let a seat know a card of a hidden pile, for as long as it could keep track of it."""
        self._check_verb(seat)
        card, key = self._locate(card)
        if key is not None:
            seen = evolve(card, seen_by=tuple(sorted({*card.seen_by, seat})))
            pile = self._state.piles[key]
            self._state.piles[key] = tuple([seen if other is card else other for other in pile])

    def give_card(
        self, card: Card, owner: str, pile: str = "hand", *, by: str | None = None, cause: str = ""
    ) -> Card | None:
        """Make a card a seat's for good: where it is in play, or else in that seat's `pile`.

        Those who could see it before still know it.

        Returns:
            The card as it is then, or None if it is intercepted.
        """
        self._check_verb(by, other_seat=owner)
        card, origin = self._locate(card)
        in_play = card if origin is None else None
        is_public = origin is None or self._is_open(origin) or self._is_open((pile, owner))
        new = evolve(in_play or _bare(card, owner), owner=owner, lender=None)
        event = Event("card_given", seat=by, area=new.area, cause=cause, amount=1, owner=owner)
        event = evolve(event, what="" if in_play else pile, card=new if is_public else None)
        if self._is_intercepted(event):
            return None
        if in_play:
            self._replace_card(in_play, new)
        else:
            key = self._pile_key(pile, owner)
            self._take(card, origin, is_public)
            knowing = [seat for seat in self.seats if origin and self.can_see(seat, *origin)]
            seen_by = tuple(sorted(seat for seat in knowing if not self.can_see(seat, *key)))
            lost_by = None if is_public else card.taken_from or card.owner
            new = evolve(new, seen_by=seen_by, taken_from=None if lost_by == owner else lost_by)
            self._state.piles[key] = (*self._state.piles.get(key, ()), new)
            self._note_flow([new], origin, key)
        self._announce(event)
        return new

    def draw(
        self,
        seat: str,
        amount: int = 1,
        *,
        deck: str = "deck",
        hand: str = "hand",
        discards: str | None = "discard",
        cause: str = "",
    ) -> tuple[Card, ...]:
        """Draw cards from a seat's deck, or the table's if that is shared, into the seat's hand.

        If the deck runs out, the pile `discards` is shuffled to make a new one, unless it is None.

        Returns:
            The cards that were drawn.
        """
        self._check_verb(seat)
        key, into, piles = self._own_key(deck, seat), self._pile_key(hand, seat), self._state.piles
        event = cached_event("cards_drawn", seat=seat, cause=cause, what=deck, amount=amount)
        if amount <= 0 or self._is_intercepted(event):
            return ()
        cards = piles.get(key, ())
        has_discards = discards != "discard" or discards in self._content["pile"]
        if len(cards) < amount and discards is not None and has_discards:
            spent = self._own_key(discards, seat)
            self._note_flow(piles.get(spent, ()), spent, key)
            cards += self._shuffled(piles.pop(spent, ()))
        drawn, piles[key] = cards[:amount], cards[amount:]
        piles[into] = piles.get(into, ()) + drawn
        if drawn:
            self._note_flow(drawn, key, into)
            self._announce(event if len(drawn) == amount else evolve(event, amount=len(drawn)))
        return drawn

    def play(
        self,
        card: Card,
        area: str | None = None,
        *,
        slot: int | None = None,
        by: str | None = None,
        cause: str = "",
    ) -> Card | None:
        """Put a card into play, in an area or off the map. By default it takes the first free slot.

        Its lasting effects begin at once. For its one-off ones, return `meeplug.resolve(...)`.
        Another's card acts for the seat that it is played `by`, until it leaves play. Nobody's
        card becomes that seat's.

        Returns:
            The card as it is in play, or None if it is intercepted.
        """
        self._check_verb(by, area)
        if slot is None:
            slot = 0
            for other in self._state.cards[area]:  # they are in the order of their slots
                if other.slot == slot:
                    slot += 1
        card, origin = self._locate(card)
        home = card.lender or card.owner
        owner, lender = (by, home) if by and by != home else (home, None)
        new = cached_card(card.id, card.kind, card.name, owner, area, slot, lender=lender)
        event = Event(
            "card_played", seat=by, area=area, cause=cause, amount=1, owner=owner, card=new
        )
        if self._is_intercepted(event):
            return None
        self._take(card, origin, is_public=True)
        self._add_card(new)
        self._announce(event)
        return new

    def shift(self, card: Card, area: str | None, slot: int) -> Card | None:
        """Move a card in play to another area or slot, with all that it remembers and holds.

        Returns:
            The card as it is then, or None if it had left play.
        """
        self._check_verb(area=area)
        old = self.card(card)
        return old and self._replace_card(old, evolve(old, area=area, slot=slot))

    def remember(self, card: Card, *memory: str) -> Card | None:
        """Replace what a card in play remembers, which is some texts such as a figure's id.

        Returns:
            The card as it is then, or None if it had left play.
        """
        self._check_verb()
        if not all(isinstance(item, str) for item in memory):
            raise TypeError(f"a card remembers text, such as a figure's id, not {quoted(memory)}")
        old = self.card(card)
        return old and self._replace_card(old, evolve(old, memory=memory))

    def discard(
        self, card: Card, pile: str = "discard", *, by: str | None = None, cause: str = ""
    ) -> bool:
        """Send a card to its owner's pile, or its holder's, or to the table's if that is shared.

        Returns:
            Whether it has gone, which it has unless it is intercepted.
        """
        self._check_verb(by)
        card, origin = self._locate(card)
        in_play = card if origin is None else None
        _, holder = origin or (None, None)
        home = card.lender or card.owner or holder or by
        shown = in_play or (_bare(card, card.owner) if self._is_open((pile, home)) else None)
        event = Event(
            "card_discarded",
            seat=by,
            area=in_play.area if in_play else None,
            cause=cause,
            what=pile,
            amount=1,
            owner=card.owner,
            card=shown,
        )
        if self._is_intercepted(event):
            return False
        self._put(card, origin, self._own_key(pile, home))
        self._announce(event)
        return True

    def _own_key(self, pile: str, seat: str | None) -> PileKey:
        """Return the key of the pile that a seat uses, which is the table's if it is shared."""
        entry = self.content(PileKind).get(pile)
        return (pile, None) if entry and entry.shared else self._pile_key(pile, seat)

    def _is_open(self, key: PileKey) -> bool:
        entry = self.content(PileKind).get(key[0])
        return entry is not None and entry.visible == "all"

    def _shuffled(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        mixed = self._state.random.shuffled(cards)
        return tuple([evolve(card, seen_by=()) if card.seen_by else card for card in mixed])

    def _locate(self, card: Card) -> tuple[Card, PileKey | None]:
        """Return a card as it is now, with its pile; or with None, if it is in play."""
        piles, hand = self._state.piles, ("hand", card.owner)
        for other in piles.get(hand, ()):  # nearly every card comes from there
            if other.id == card.id:
                return other, hand
        if in_play := self.card(card):
            return in_play, None
        for is_alike in (True, False):  # most often, its pile has a card of the same kind on top
            for key, pile in piles.items():
                if pile and (pile[0].kind == card.kind) is is_alike:
                    for other in pile:
                        if other.id == card.id:
                            return other, key
        raise ValueError(f"the card {card.id} is not in this game")

    def _take(self, card: Card, origin: PileKey | None, is_public: bool) -> None:
        """Remove a card from where `_locate` has found it."""
        if origin is None:
            self._remove_card(card)
            self.release(card.id)
        else:
            rest = tuple([other for other in self._state.piles[origin] if other is not card])
            self._state.piles[origin] = _with_doubt(rest, card, is_public)

    def _put(self, old: Card, origin: PileKey | None, key: PileKey, top: bool = False) -> None:
        is_open = self._is_open(key)
        self._take(old, origin, is_open)
        new = _bare(old, old.lender or old.owner)
        if old.taken_from and not is_open:
            new = evolve(new, taken_from=old.taken_from)
        rest = self._state.piles.get(key, ())
        self._state.piles[key] = (new, *rest) if top else (*rest, new)
        if not is_open:
            self._note_flow([new], origin, key)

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


def _bare(card: Card, owner: str | None) -> Card:
    """Return a card as it is in a pile: with no area, memory or lender."""
    return cached_card(card.id, card.kind, card.name, owner)


def _with_doubt(rest: tuple[Card, ...], gone: Card, is_public: bool) -> tuple[Card, ...]:
    """Return the rest of a pile that a card has left, less what seats can no longer be sure of.

    If the card left unseen, it may have been any. If all saw it, a seat that knew of one such card
    cannot tell whether it was that one.
    """
    if not any(map(_SEEN_BY, rest)):
        return rest
    if not is_public:
        return tuple([evolve(card, seen_by=()) for card in rest])
    kept, doubting = [], {seat for card in rest for seat in card.seen_by} - {*gone.seen_by}
    for card in rest:
        if card.name == gone.name:
            seen_by = tuple([seat for seat in card.seen_by if seat not in doubting])
            doubting -= {*card.seen_by}
            card = evolve(card, seen_by=seen_by)
        kept.append(card)
    return tuple(kept)
