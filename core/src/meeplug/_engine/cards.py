"""The verbs for cards and piles."""

from collections.abc import Iterable

from attrs import evolve

from .._model.content import CardKind, PileKind
from .._model.names import quoted
from .._model.pieces import Card, Event, cached_card, cached_event
from .._model.state import FACE_DOWN, PileKey
from .knowledge import Knowledge, known_to, with_doubt

_WHOLE = slice(None)


class CardVerbs(Knowledge):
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

    def shuffle(self, pile: str, seat: str | None = None, *, part: slice | None = None) -> None:
        """Put a pile in a random order, or only a `part` of it: `slice(5)` is the top five."""
        self._check_verb()
        key, cards, part = self._pile_key(pile, seat), list(self.pile(pile, seat)), part or _WHOLE
        self._note_mixing(cards[part], key)
        cards[part] = self._shuffled(cards[part])
        self._state.piles[key] = tuple(cards)

    def put(
        self,
        card: Card,
        pile: str,
        seat: str | None = None,
        *,
        top: bool = False,
        by: str | None = None,
    ) -> None:
        """Move a card from wherever it is to the bottom or top of a pile. Nothing is announced.

        If a seat has chosen it among cards that it was shown, say `by` whom. That seat then keeps
        track of them all, and the others forget only how those lie.
        """
        self._check_verb(by)
        self._put(*self._locate(card), self._pile_key(pile, seat), top, by)

    def show(self, card: Card, seat: str) -> None:
        """Let a seat know a card of a hidden pile, for as long as it could keep track of it."""
        self._check_verb(seat)
        card, key = self._locate(card)
        if key is not None:
            self._note_sight(seat, card)
            seen = evolve(card, seen_by=tuple(sorted({*card.seen_by, seat})))
            pile = self._state.piles[key]
            self._state.piles[key] = tuple([seen if other is card else other for other in pile])

    def give_card(
        self,
        card: Card,
        owner: str,
        pile: str = "hand",
        *,
        by: str | None = None,
        cause: str = "",
        lent: bool = False,
    ) -> Card | None:
        """Make a card a seat's for good: where it is in play, or else in that seat's `pile`.

        Those who could see it before still know it. A card in play that is `lent` goes back to its
        first owner when it leaves play.

        Returns:
            The card as it is then, or None if it is intercepted.
        """
        self._check_verb(by, other_seat=owner)
        card, origin = self._locate(card)
        in_play = card if origin is None else None
        is_public = origin is None or self._is_open(origin) or self._is_open((pile, owner))
        lender = (card.lender or card.owner) if lent and in_play else None
        new = evolve(in_play or _bare(card, owner), owner=owner, lender=lender)
        event = Event("card_given", seat=by, area=new.area, cause=cause, amount=1, owner=owner)
        event = evolve(event, what="" if in_play else pile, card=new if is_public else None)
        if self._is_intercepted(event):
            return None
        if in_play:
            self._replace_card(in_play, new)
        else:
            key = self._pile_key(pile, owner)
            self._take(card, origin, key)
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
            self._note_mixing(piles.get(spent, ()), spent)
            self._note_move(piles.get(spent, ()), spent, key)
            cards += self._shuffled(piles.pop(spent, ()))
        piles[key] = cards
        if drawn := cards[:amount]:
            self._note_flow(drawn, key, into)
            self._note_move(drawn, key, into)
        piles[key] = cards[amount:]
        piles[into] = piles.get(into, ()) + drawn
        if drawn:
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
        self._take(card, origin, None)
        self._add_card(new)
        self._announce(event)
        return new

    def play_face_down(
        self,
        card: Card,
        area: str,
        could_be: Iterable[str] | None = None,
        *,
        by: str | None = None,
        cause: str = "",
    ) -> None:
        """Lay a card face down in an area. It takes no slot, and `play` turns it up.

        Args:
            card: The card, from any pile.
            area: Where it goes.
            could_be: The names of the cards that may be played so, if not all may.
            by: The seat that lays it. Only that seat and its teammates see it.
            cause: An id that the log shows.
        """
        self._check_verb(by, self.area(area).id)
        (card, origin), key, state = self._locate(card), (FACE_DOWN, by), self._state
        self._take(card, origin, key)
        state.piles[key] = (*self.pile(*key), evolve(_bare(card, card.owner), area=area))
        if could_be is None or origin is None or self._is_open(origin):
            self._note_flow([card], origin, key)
        else:
            self._note_flow([evolve(card, name=name) for name in could_be], None, key)
        self._dispatcher.forget(card.name)
        self._announce(cached_event("card_laid", seat=by, area=area, cause=cause, amount=1))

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

    def _shuffled(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        mixed = self._state.random.shuffled(cards)
        return tuple([evolve(card, seen_by=()) if card.seen_by else card for card in mixed])

    def _locate(self, card: Card) -> tuple[Card, PileKey | None]:
        """Return a card as it is now, with its pile; or with None, if it is in play."""
        piles, hand = self._state.piles, ("hand", card.owner)
        for other in self._state.cards.get(card.area, ()):  # most often it has not moved
            if other is card:
                return card, None
        for other in piles.get(hand, ()):  # or else it comes from there
            if other.id == card.id:
                return other, hand
        for is_alike in (True, False):  # most often, its pile has a card of the same kind on top
            for key, pile in piles.items():
                if pile and (pile[0].kind == card.kind) is is_alike:
                    for other in pile:
                        if other.id == card.id:
                            return other, key
        if in_play := self.card(card):
            return in_play, None
        raise ValueError(f"the card {card.id} is not in this game")

    def _take(
        self,
        card: Card,
        origin: PileKey | None,
        into: PileKey | None,
        top: bool = False,
        by: str | None = None,
    ) -> None:
        """Remove a card from where `_locate` has found it, on its way into a pile or into play."""
        is_public = into is None or self._is_open(into)
        if not is_public or (origin and self._state.traces):
            self._note_leaving(card, origin, is_public, by)
            self._note_move([card], origin, into, top)
        if origin is None:
            self._remove_card(card)
            self.release(card.id)
        else:
            rest = tuple([other for other in self._state.piles[origin] if other is not card])
            self._state.piles[origin] = with_doubt(rest, card, is_public, by)
            if card.area is not None:  # it lay face down
                self._dispatcher.forget(card.name)

    def _put(
        self,
        old: Card,
        origin: PileKey | None,
        key: PileKey,
        top: bool = False,
        by: str | None = None,
    ) -> None:
        self._take(old, origin, key, top, by)
        new = _bare(old, old.lender or old.owner)
        if (old.taken_from or old.seen_by) and not self._is_open(key):
            new = evolve(new, taken_from=old.taken_from, seen_by=known_to(by, old))
        rest = self._state.piles.get(key, ())
        self._state.piles[key] = (new, *rest) if top else (*rest, new)
        self._note_flow([new], origin, key)


def _bare(card: Card, owner: str | None) -> Card:
    """Return a card as it is in a pile: with no area, memory or lender."""
    return cached_card(card.id, card.kind, card.name, owner)
