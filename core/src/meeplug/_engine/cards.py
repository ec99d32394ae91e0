"""The verbs for cards and piles."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from .._model.content import CardKind, PileKind
from .._model.names import quoted
from .._model.pieces import Card, Event
from .verbs import Verbs


class CardVerbs(Verbs):
    __slots__ = ()

    def create_cards(
        self,
        entries: Iterable[CardKind],
        pile: str,
        seat: str | None = None,
        *,
        copies: int | None = None,
    ) -> None:
        """Bring every copy of these entries into the game, at the bottom of a pile."""
        self._uses("pile", pile, seat)
        cards = [
            Card(self._state.new_id(entry.id), entry.kind, entry.id, entry.owner or seat)
            for entry in entries
            for _ in range(entry.copies if copies is None else copies)
        ]
        self._state.piles[pile, seat] = (*self.pile(pile, seat), *cards)

    def shuffle(self, pile: str, seat: str | None = None) -> None:
        """Put a pile in a random order."""
        self._state.piles[pile, seat] = tuple(self._state.random.shuffled(self.pile(pile, seat)))

    def put(self, card: Card, pile: str, seat: str | None = None, *, top: bool = False) -> None:
        """Move a card from wherever it is to the bottom or top of a pile. Nothing is announced."""
        old = self._take(card)
        if old.area is not None or old.slot or old.memory or old.lender:
            old = Card(old.id, old.kind, old.name, old.lender or old.owner)
        rest = self.pile(pile, seat)
        self._state.piles[pile, seat] = (old, *rest) if top else (*rest, old)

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
        """Draw into a seat's hand. An empty deck is rebuilt from `discards`, if they are named."""
        self._uses("pile", deck, seat)
        self._uses("pile", hand)
        event = Event("cards_drawn", seat, None, cause, deck, amount)
        if amount <= 0 or self._engine.intercepts(self, event):
            return ()
        piles, key = self._state.piles, (deck, self._holder(deck, seat))
        cards = piles.get(key, ())
        if len(cards) < amount and discards is not None:
            spent = piles.pop((discards, self._holder(discards, seat)), ())
            cards += tuple(self._state.random.shuffled(spent))
        drawn, piles[key] = cards[:amount], cards[amount:]
        piles[hand, seat] = piles.get((hand, seat), ()) + drawn
        if drawn:
            self._engine.emit(self, Event("cards_drawn", seat, None, cause, deck, len(drawn)))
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
        """Put a card into play, by default in the first free slot; None if that is intercepted.

        Its lasting effects begin at once. For its one-off ones, return `meeplug.resolve(...)`.
        Another's card acts for the seat that it is played `by`, until it leaves play.
        """
        self._check(by, area)
        if slot is None:
            taken = [other.slot for other in self._state.cards[area]]
            slot = next(free for free in range(len(taken) + 1) if free not in taken)
        home = card.lender or card.owner
        owner, lender = (by, home) if by and home and by != home else (home, None)
        new = Card(card.id, card.kind, card.name, owner, area, slot, (), lender)
        event = Event("card_played", by, area, cause, "", 1, owner, None, new)
        if self._engine.intercepts(self, event):
            return None
        self._take(card)
        self._engine.add_card(new)
        self._engine.emit(self, event)
        return new

    def shift(self, card: Card, area: str | None, slot: int) -> Card | None:
        """Move a card in play to another area or slot, with all that it remembers and holds."""
        self._check(None, area)
        old = self.card(card)
        return old and self._engine.swap_card(old, evolve(old, area=area, slot=slot))

    def remember(self, card: Card, *memory: str) -> Card | None:
        """Replace what a card in play remembers."""
        old = self.card(card)
        if not all(isinstance(item, str) for item in memory):
            raise TypeError(f"a card remembers text, such as a figure's id, not {quoted(memory)}")
        return old and self._engine.swap_card(old, evolve(old, memory=memory))

    def discard(
        self, card: Card, pile: str = "discard", *, by: str | None = None, cause: str = ""
    ) -> bool:
        """Send a card to its owner's pile, or to the table's if that pile is shared."""
        self._check(by)
        in_play = self.card(card)
        home = (in_play or card).lender or (in_play or card).owner
        entry = self.content(PileKind).get(pile)
        shown = in_play or (card if entry is not None and entry.visible == "all" else None)
        event = Event(
            "card_discarded",
            by,
            shown.area if shown else None,
            cause,
            pile,
            1,
            card.owner,
            None,
            shown,
        )
        if self._engine.intercepts(self, event):
            return False
        self.put(in_play or card, pile, self._holder(pile, home))
        self._engine.emit(self, event)
        return True

    def _holder(self, pile: str, seat: str | None) -> str | None:
        entry = self.content(PileKind).get(pile)
        return None if entry is not None and entry.shared else seat

    def _take(self, card: Card) -> Card:
        """Remove a card from wherever it is now."""
        piles = self._state.piles
        # Nearly every card comes from its owner's hand, so that is searched first.
        hand = ("hand", card.owner)
        if card.area is None and hand in piles and (found := self._take_from(hand, card.id)):
            return found
        if in_play := self.card(card):
            self._engine.remove_card(in_play)
            self.release(card.id)
            return in_play
        # Failing that, it is most often the top of a deck.
        for key, pile in piles.items():
            if pile and pile[0].id == card.id:
                piles[key] = pile[1:]
                return pile[0]
        for key in piles:
            if found := self._take_from(key, card.id):
                return found
        raise ValueError(f"the card {card.id} is not in this game")

    def _take_from(self, key: tuple[str, str | None], wanted: str) -> Card | None:
        pile = self._state.piles.get(key, ())
        for place, card in enumerate(pile):
            if card.id == wanted:
                self._state.piles[key] = pile[:place] + pile[place + 1 :]
                return card
        return None
