"""What is said and printed of an entry of content."""

from __future__ import annotations

import attrs

from meeplug import AreaKind, Content, Face, Rules, SeatKind
from meeplug._internal import blaming, titled

_NOT_PRINTED = {each.name for kind in (AreaKind, SeatKind) for each in attrs.fields(kind)}
_NOT_ON_CARDS = _NOT_PRINTED - {"shape", "outline", "spots"}  # a card may have its own of these


def descriptions(entry: Content, rules: Rules) -> tuple[str, str]:
    """What a player reads, and what that would be with no `wording`."""
    with blaming(f"the description of '{entry.id}'", entry.plugin):
        description = generated = entry.describe(rules)
        if entry.wording:
            generated = attrs.evolve(entry, wording="").describe(rules)
            description = entry.wording if description == generated else description
    return description, generated


def usual_face(entry: Content, rules: Rules) -> Face:
    """An entry's description, with the numbers and words of its kind's own fields."""
    left_out = _NOT_PRINTED if isinstance(entry, AreaKind) else _NOT_ON_CARDS
    values = {
        titled(each.name.strip("_").replace("_", "-")): getattr(entry, each.name)
        for each in attrs.fields(type(entry))
        if each.name not in left_out and each.name != "unlimited"
    }
    words = [
        name if value is True else rules.title(value)
        for name, value in values.items()
        if value is True or (value and isinstance(value, str))
    ]
    return Face(
        label=" · ".join([titled(entry.kind), *words]),
        numbers=tuple((name, value) for name, value in values.items() if type(value) is int),
        text=descriptions(entry, rules)[0],
    )
