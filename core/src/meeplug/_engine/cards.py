"""The verbs for cards and piles."""

from __future__ import annotations

import functools
from collections.abc import Iterable

from attrs import evolve

from .._hooks.board import Board
from .._model.content import CardKind, PileKind
from .._model.names import quoted
from .._model.pieces import Card, new_event
from .._model.state import PileKey, numbered
from ..hookspecs import teammates
from .verbs import Verbs

_card = functools.lru_cache(maxsize=4096)(
    Card
)  # games make the same ones, and a frozen one is dear


class CardVerbs(Verbs):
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
        """Bring every copy of these entries into the game, at the bottom of a pile.

        Each belongs to `owner` if one is given, or else to its entry's, or else to the seat.
        """
        self._require_step()
        self._check(owner)
        key, state = self._pile_key(pile, seat), self._state
        cards: list[Card] = []
        for entry in entries:
            count, home = entry.copies if copies is None else copies, owner or entry.owner or seat
            cards += (made := _copies(entry.kind, entry.id, home, state.serial, count))
            state.serial += len(made)
        state.piles[key] = (*state.piles.get(key, ()), *cards)
        self._note_flow(cards, None, key)

    def _is_open(self, key: PileKey) -> bool:
        return getattr(self._content[PileKind.kind].get(key[0]), "visible", "") == "all"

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

    def shuffle(self, pile: str, seat: str | None = None) -> None:
        """Put a pile in a random order. Nobody then knows any card of it."""
        self._require_step()
        self._state.piles[self._pile_key(pile, seat)] = self._shuffled(self.pile(pile, seat))

    def _shuffled(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        mixed = self._state.random.shuffled(cards)
        return tuple([evolve(card, seen_by=()) if card.seen_by else card for card in mixed])

    def put(self, card: Card, pile: str, seat: str | None = None, *, top: bool = False) -> None:
        """Move a card from wherever it is to the bottom or top of a pile. Nothing is announced."""
        self._require_step()
        self._put(card, self._pile_key(pile, seat), top)

    def _put(self, card: Card, key: PileKey, top: bool = False) -> None:
        is_open = self._is_open(key)
        old, origin = self._take(card, is_open)
        if old.area is not None or old.slot or old.memory or old.lender or old.seen_by:
            lost_by, old = old.taken_from, _bare(old, old.lender or old.owner)
            old = evolve(old, taken_from=lost_by) if lost_by else old
        if old.taken_from and is_open:
            old = evolve(old, taken_from=None)
        rest = self._state.piles.get(key, ())
        self._state.piles[key] = (old, *rest) if top else (*rest, old)
        self._note_flow([old], origin, key)

    def show(self, card: Card, seat: str) -> None:
        """Let a seat know a card of a hidden pile, for as long as it could keep track of it."""
        self._require_step()
        self._check(seat)
        if key := self._pile_with(card):
            self._state.shown = True
            self._state.piles[key] = tuple(
                evolve(one, seen_by=tuple(sorted({*one.seen_by, seat})))
                if one.id == card.id
                else one
                for one in self._state.piles[key]
            )

    def give_card(
        self, card: Card, owner: str, pile: str = "hand", *, by: str | None = None, cause: str = ""
    ) -> Card | None:
        """Make a card a seat's for good: where it is in play, or else in that seat's `pile`.

        Those who could see it before still know it. None if it is intercepted.
        """
        self._require_step()
        self._check(by, None, owner)
        in_play, origin = self.card(card), self._pile_with(card)
        was_open = origin is None or visible(self, *origin, None)
        public = was_open or visible(self, pile, owner, None)
        area, shown = (in_play.area if in_play else None), (in_play or _bare(card, owner))
        shown = evolve(shown, owner=owner, lender=None)
        what = "" if in_play else pile
        event = new_event(
            "card_given", by, area, cause, what, 1, owner, None, shown if public else None
        )
        if self._engine.intercepts(self, event):
            return None
        if in_play:
            new = self._engine.swap_card(in_play, shown)
        else:
            (old, _), key = self._take(card, public), self._pile_key(pile, owner)
            knowing = [s for s in self.seats if origin and visible(self, *origin, s)]
            seen_by = tuple(sorted(s for s in knowing if not visible(self, pile, owner, s)))
            self._state.shown = True
            lost_by = None if public else old.taken_from or old.owner
            new = evolve(shown, seen_by=seen_by, taken_from=None if lost_by == owner else lost_by)
            self._state.piles[key] = (*self._state.piles.get(key, ()), new)
            self._note_flow([new], origin, key)
        self._engine.emit(self, event)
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
        """Draw into a seat's hand. An empty deck is rebuilt from `discards`, if they are named."""
        self._require_step()
        key, into = self._own_key(deck, seat), self._pile_key(hand, seat)
        event = new_event("cards_drawn", seat, None, cause, deck, amount)
        if amount <= 0 or self._engine.intercepts(self, event):
            return ()
        piles = self._state.piles
        cards = piles.get(key, ())
        if len(cards) < amount and discards is not None:
            spent = self._own_key(discards, seat, False)
            self._note_flow(piles.get(spent, ()), spent, key)
            cards += self._shuffled(piles.pop(spent, ()))
        drawn, piles[key] = cards[:amount], cards[amount:]
        piles[into] = piles.get(into, ()) + drawn
        if drawn:
            self._note_flow(drawn, key, into)
            self._engine.emit(self, new_event("cards_drawn", seat, None, cause, deck, len(drawn)))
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
        Another's card acts for the seat that it is played `by`, until it leaves play. Nobody's
        card becomes that seat's.
        """
        self._require_step()
        self._check(by, area)
        if slot is None:
            slot = 0
            for other in self._state.cards[area]:  # they are in the order of their slots
                slot += other.slot == slot
        home = card.lender or card.owner
        owner, lender = (by, home) if by and by != home else (home, None)
        new = _card(card.id, card.kind, card.name, owner, area, slot, (), lender)
        event = new_event("card_played", by, area, cause, "", 1, owner, None, new)
        if self._engine.intercepts(self, event):
            return None
        self._take(card, True)
        self._engine.add_card(new)
        self._engine.emit(self, event)
        return new

    def shift(self, card: Card, area: str | None, slot: int) -> Card | None:
        """Move a card in play to another area or slot, with all that it remembers and holds."""
        self._require_step()
        self._check(None, area)
        old = self.card(card)
        return old and self._engine.swap_card(old, evolve(old, area=area, slot=slot))

    def remember(self, card: Card, *memory: str) -> Card | None:
        """Replace what a card in play remembers."""
        self._require_step()
        old = self.card(card)
        if not all(isinstance(item, str) for item in memory):
            raise TypeError(f"a card remembers text, such as a figure's id, not {quoted(memory)}")
        return old and self._engine.swap_card(old, evolve(old, memory=memory))

    def discard(
        self, card: Card, pile: str = "discard", *, by: str | None = None, cause: str = ""
    ) -> bool:
        """Send a card to its owner's pile, or its holder's, or to the table's if that is shared."""
        self._require_step()
        self._check(by)
        in_play = self.card(card)
        home = (in_play or card).lender or (in_play or card).owner
        if home is None:
            home = (not in_play and (self._pile_with(card) or (pile, None))[1]) or by
        shown = in_play or (_bare(card, card.owner) if visible(self, pile, home, None) else None)
        event = new_event(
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
        self._put(in_play or card, self._own_key(pile, home))
        self._engine.emit(self, event)
        return True

    def _own_key(self, pile: str, seat: str | None, must_exist: bool = True) -> PileKey:
        """The pile that a seat uses: the table's, if it is shared."""
        entry = self.content(PileKind).get(pile)
        if entry is not None and entry.shared:
            return pile, None
        return self._pile_key(pile, seat) if entry or must_exist else (pile, seat)

    def _pile_with(self, card: Card) -> PileKey | None:
        found = self._find(card)
        return found and found[0]

    def _find(self, card: Card) -> tuple[PileKey, int] | None:
        """Its pile and place. Most often that pile has a card of the same kind on top."""
        for likely in (True, False):
            for key, pile in self._state.piles.items():
                if pile and (pile[0].kind == card.kind) is likely:
                    for place, other in enumerate(pile):
                        if other.id == card.id:
                            return key, place
        return None

    def _take(self, card: Card, openly: bool) -> tuple[Card, PileKey | None]:
        """Remove a card from wherever it is now. Returns it as it was, and its pile if any."""
        state = self._state
        # Nearly every card comes from its owner's hand, so that is searched first.
        key: PileKey = ("hand", card.owner)
        for place, other in enumerate(state.piles.get(key, ()) if card.area is None else ()):  # noqa: B007
            if other.id == card.id:
                break
        else:
            if in_play := self.card(card):
                self._engine.remove_card(in_play)
                self.release(card.id)
                return in_play, None
            if (found := self._find(card)) is None:
                raise ValueError(f"the card {card.id} is not in this game")
            key, place = found
        pile = state.piles[key]
        rest = pile[:place] + pile[place + 1 :]
        known = state.shown and any(other.seen_by for other in rest)
        state.piles[key] = _lost_track(rest, pile[place], openly) if known else rest
        return pile[place], key


def visible(game: Board, pile: str, holder: str | None, viewer: str | None) -> bool:
    """Whether a seat, or a spectator, may see the cards of a pile."""
    entry = game.content(PileKind).get(pile)
    if entry is None or entry.visible in ("all", "nobody"):
        return entry is not None and entry.visible == "all"
    if holder is None or viewer is None or holder == viewer:
        return holder is not None and holder == viewer
    return (entry.visible == "team" or entry.per_team) and viewer in teammates(game, holder)


@functools.lru_cache(maxsize=2048)
def _copies(kind: str, name: str, owner: str | None, serial: int, count: int) -> tuple[Card, ...]:
    return tuple([Card(numbered(name, serial + n + 1), kind, name, owner) for n in range(count)])


def _bare(card: Card, owner: str | None) -> Card:
    return _card(card.id, card.kind, card.name, owner)


def _lost_track(rest: tuple[Card, ...], gone: Card, openly: bool) -> tuple[Card, ...]:
    """A seat that knew a card of a pile cannot tell whether it was that one that has left."""
    kept, doubting = [], {seat for card in rest for seat in card.seen_by} - {*gone.seen_by}
    for card in rest:
        if not openly:
            card = evolve(card, seen_by=())
        elif card.name == gone.name:
            seen_by = tuple([seat for seat in card.seen_by if seat not in doubting])
            doubting -= {*card.seen_by}
            card = evolve(card, seen_by=seen_by)
        kept.append(card)
    return tuple(kept)
