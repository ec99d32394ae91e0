"""Rules with some numbers edited, or with blank cards, which keep their numbers but do nothing."""

import json
import re
from collections.abc import Iterable, Sequence

import attrs

import meeplug
from meeplug import CardKind, Effect, MeeplugError, Pack, Random, Rules, SelectionError

from .about import Card, Edits


def patched(rules: Rules, name: str, changes: Iterable[tuple[Sequence[str], str]]) -> Rules:
    """These rules with one more pack, which sets each path to a value that is written as TOML."""
    later = json.dumps(list(rules.packs))
    lines = [f"{'.'.join(map(json.dumps, path))} = {value}" for path, value in changes]
    text = "\n".join(["[pack]", f"after = {later}", "[patch]", *lines])
    return meeplug.load(rules, [Pack(text, f"{name}.toml")])


def edited(rules: Rules, edits: Edits) -> Rules:
    return patched(rules, "edited-by-the-lab", [(path.split("."), str(n)) for path, n in edits])


def reason(error: MeeplugError) -> str:
    """Why the rules refuse one of the lab's own packs, without that pack's name."""
    return re.sub(
        r"\w+-by-the-lab\.toml(, line \d+|:\d+)?: (patch\.)?| \(line \d+\)", "", str(error)
    )


def blanked(rules: Rules, cards: Iterable[Card]) -> Rules:
    changes = [((*card, key), "[]") for card in cards for key in _keys_of_effects(rules, card)]
    return patched(rules, "blanked-by-the-lab", changes)


def _keys_of_effects(rules: Rules, card: Card) -> list[str]:
    entry = rules.content(card[0])[card[1]]
    return [
        field.rstrip("_").replace("_", "-")
        for field, value in attrs.asdict(entry, recurse=False).items()
        if isinstance(value, tuple) and value and isinstance(value[0], Effect)
    ]


def chosen(cards: Iterable[Card], seed: int) -> tuple[Card, ...]:
    """Each has an even chance, whatever becomes of the others."""
    return tuple(card for card in cards if Random.derived("blank", seed, *card).below(2))


def candidates(
    rules: Rules, seats: Iterable[str], owner: str | None
) -> tuple[tuple[Card, ...], list[Card]]:
    """The cards of these seats and of nobody, or of one `owner`: those to blank, and the rest.

    One with no effects would play the same as its blank, whatever a plugin's code does with it.
    """
    owners = {owner} if owner else {None, *seats}
    entries = [e for e in rules.entries() if isinstance(e, CardKind) and e.copies]
    wanted = [(e.kind, e.id) for e in entries if e.owner in owners]
    cards = _dispensable(rules, [card for card in wanted if _keys_of_effects(rules, card)])
    if not cards:
        raise SelectionError(
            f"{owner or rules.game} has no card with effects that can be blanked; "
            "to measure another change, use `meeplug compare`"
        )
    return tuple(cards), [card for card in wanted if card not in cards]


def _dispensable(rules: Rules, cards: list[Card]) -> list[Card]:
    """A Hunt's own card, for one, is refused without its objective."""
    try:
        blanked(rules, cards)
    except MeeplugError:
        half = len(cards) // 2
        return _dispensable(rules, cards[:half]) + _dispensable(rules, cards[half:]) if half else []
    return cards
