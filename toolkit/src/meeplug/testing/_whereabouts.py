"""Whether every piece is accounted for, and lies where some seat can see or reach it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from meeplug import Card, Figure, FigureKind, Game, TokenKind
from meeplug._internal import ALL


class Whereabouts:
    """Follows one game."""

    def __init__(self, game: Game) -> None:
        self._known = {card.id for card in all_cards(game)}

    def problem(self, game: Game) -> str:
        if found := _figure_problem(game) or _token_problem(game) or self._card_problem(game):
            return found
        return next(_out_of_reach(game), "")

    def _card_problem(self, game: Game) -> str:
        """No card vanishes or doubles, and after setup none is made beyond its `copies`."""
        cards = all_cards(game)
        ids = {card.id for card in cards}
        if len(ids) < len(cards):
            return f"the card {Counter(c.id for c in cards).most_common(1)[0][0]} is in two places"
        if ids == self._known:
            return ""
        if lost := self._known - ids:
            return f"the card {min(lost)} has vanished"
        made = [card for card in cards if card.id not in self._known] if game.round else []
        self._known = ids
        counts = Counter((card.kind, card.name, card.owner) for card in cards)
        for card in made:
            count, copies = counts[card.kind, card.name, card.owner], game.entry(card).copies
            if count > copies:
                return f"there are now {count} of the card {card.name}, which has copies = {copies}"
        return ""


def _out_of_reach(game: Game) -> Iterator[str]:
    """Views show a declared pile or counter for each seat at the table, or else once if shared."""
    state = game._state
    held = [
        ("pile", name, seat, cards[0].name) for (name, seat), cards in state.piles.items() if cards
    ]
    counted = [("counter", name, seat, str(n)) for (seat, name), n in state.counters.items() if n]
    for kind, name, seat, what in (*held, *counted):
        entry: Any = game.rules.content(kind).get(name)
        if entry is not None and seat not in ((None,) if entry.shared else game.seats):
            whose = "the table has" if entry.shared else "each seat at the table has"
            yield (
                f"{what} is in the {kind} '{name}' of {seat or 'nobody'}, where no seat can "
                f"see or reach it: only {whose} one"
            )
    for card in game.cards(None):
        if card.owner not in (None, *game.seats):
            yield f"{card.name} is in play for {card.owner}, who is not at the table"


def _figure_problem(game: Game) -> str:
    state = game._state
    figures = [f for there in (*state.figures.values(), *state.held.values()) for f in there]
    figures += [each.piece for each in state.hidden.values() if isinstance(each.piece, Figure)]
    if len({figure.id for figure in figures}) < len(figures):
        return "one figure is in two places"
    counts = Counter([figure.kind for figure in figures])
    for kind, used in (counts | Counter(state.in_use)).items():
        copies = game.content(FigureKind)[kind].copies
        if counts[kind] != state.in_use.get(kind, 0) or used > copies:
            return f"{counts[kind]} {kind} are out and {game.stock(kind)} in stock, of {copies}"
    for holder, kept in state.held.items():
        if kept and holder not in state.seats and game.card(holder) is None:
            return f"a {kept[0].kind} is held by '{holder}', which is no seat or card in play"
    return ""


def _token_problem(game: Game) -> str:
    kinds = game.content(TokenKind)
    for (kind, area, owner), count in game._state.tokens.items():
        if count < 0 or (area == ALL and not kinds[kind].unlimited and count > kinds[kind].copies):
            return f"there are {count} {kind} tokens, of a supply of {kinds[kind].copies}"
        if count and owner not in (None, ALL) and owner not in game.seats:
            return f"{kind} tokens belong to '{owner}', who is not at the table"
    return ""


def all_cards(game: Game) -> list[Card]:
    state = game._state
    return [card for pile in (*state.cards.values(), *state.piles.values()) for card in pile]
