"""Decks: the cards of one kind and owner, and whether they are as many as the others' are."""

from collections import Counter

from attrs import frozen

from meeplug import CardKind, Rules


@frozen
class Deck:
    """`usual` is the size of this kind's decks, if most owners' have one size."""

    kind: str
    owner: str | None
    title: str
    cards: int
    copies: int
    usual: int | None

    @property
    def is_unusual(self) -> bool:
        return self.usual not in (None, self.copies)


def kind_title(kind: str) -> str:
    return kind.replace("-", " ").title()


def decks_of(rules: Rules) -> list[Deck]:
    cards, copies = Counter[tuple[str, str | None]](), Counter[tuple[str, str | None]]()
    for entry in rules.entries():
        if isinstance(entry, CardKind):
            cards[entry.kind, entry.owner] += 1
            copies[entry.kind, entry.owner] += entry.copies
    decks = []
    for (kind, owner), size in copies.items():
        sizes = Counter(n for (its_kind, seat), n in copies.items() if its_kind == kind and seat)
        usual = next((n for n, times in sizes.items() if 2 * times > sizes.total() > 1), None)
        title = f"{kind_title(kind)}: {rules.title(owner, 'seat')}" if owner else kind_title(kind)
        decks.append(Deck(kind, owner, title, cards[kind, owner], size, usual if owner else None))
    return decks
