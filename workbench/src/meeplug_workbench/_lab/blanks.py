"""Blank cards: each keeps its cost, its symbols and its place in the deck, but does nothing."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence

import attrs

import meeplug
from meeplug import CardKind, Effect, MeeplugError, Pack, Random, Rules, SelectionError

from .about import Card


def patched(rules: Rules, name: str, changes: Iterable[tuple[Sequence[str], str]]) -> Rules:
    """These rules with one more pack, which sets each path to a value that is written as TOML."""
    later = json.dumps(list(rules.packs))
    lines = [f"{'.'.join(map(json.dumps, path))} = {value}" for path, value in changes]
    text = "\n".join(["[pack]", f"after = {later}", "[patch]", *lines])
    return meeplug.load(rules, [Pack(text, f"{name}.toml")])


def blanked(rules: Rules, cards: Iterable[Card]) -> Rules:
    changes = []
    for kind, name in cards:
        entry = rules.content(kind)[name]
        for field in attrs.fields_dict(type(entry)):
            value = getattr(entry, field)
            if isinstance(value, tuple) and value and isinstance(value[0], Effect):
                changes.append(((kind, name, field.rstrip("_").replace("_", "-")), "[]"))
    return patched(rules, "blanked-by-the-lab", changes)


def chosen(cards: Iterable[Card], seed: int) -> list[Card]:
    """Each has an even chance, whatever becomes of the others."""
    return [card for card in cards if Random.derived("blank", seed, *card).below(2)]


def candidates(rules: Rules, seats: Iterable[str], owner: str | None) -> tuple[Card, ...]:
    """The cards of these seats and of nobody, or of one `owner`, that the game can do without."""
    owners = {None, *seats}
    if owner is not None:
        if meeplug.slug(owner) not in owners:
            raise SelectionError(f"--owner: {meeplug.unknown('seat', owner, seats)}")
        owners = {meeplug.slug(owner)}
    entries = [e for e in rules.entries() if isinstance(e, CardKind) and e.copies]
    cards = _dispensable(rules, [(e.kind, e.id) for e in entries if e.owner in owners])
    if not cards:
        raise SelectionError(f"{owner or rules.game} has no card that can be blanked")
    return tuple(cards)


def _dispensable(rules: Rules, cards: list[Card]) -> list[Card]:
    """A Hunt's own card, for one, is refused without its objective."""
    try:
        blanked(rules, cards)
    except MeeplugError:
        half = len(cards) // 2
        return _dispensable(rules, cards[:half]) + _dispensable(rules, cards[half:]) if half else []
    return cards
