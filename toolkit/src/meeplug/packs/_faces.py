"""What is said and printed of an entry of content."""

from collections.abc import Callable

import attrs

from meeplug import AreaKind, Content, Face, Rules, SeatKind, hooks
from meeplug._internal import blaming, titled

_NOT_PRINTED = {each.name for kind in (AreaKind, SeatKind) for each in attrs.fields(kind)}
_NOT_ON_CARDS = _NOT_PRINTED - {"shape", "outline", "spots"}  # a card may have its own of these


def _with_own_words(entry: Content, tell: Callable[[Content], str]) -> str:
    """What `tell` says of an entry. A `wording` or a `text` that it passes over still counts."""
    told = tell(entry)
    is_reworded = entry.wording and told == tell(attrs.evolve(entry, wording=""))
    if is_reworded or (entry.text and told == tell(attrs.evolve(entry, text=""))):
        return f"{entry.wording if is_reworded else told} {entry.text}".strip()
    return told


def description(entry: Content, rules: Rules) -> str:
    """What a player reads."""
    with blaming(f"the description of '{entry.id}'", entry.plugin):
        return _with_own_words(entry, lambda each: each.describe(rules))


def printed_face(entry: Content, rules: Rules) -> Face:
    """Return what is printed for an entry: its `face`, with its author's `wording` and `text`."""
    text = _with_own_words(entry, lambda each: hooks.face(rules, each).text)
    return attrs.evolve(hooks.face(rules, entry), text=text)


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
        text=description(entry, rules),
    )
