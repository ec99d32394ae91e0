"""What is printed on an entry's card, sheet or token."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
from attrs import frozen

from .._hooks.markers import hookspec
from .._model.content import AreaKind, Content, SeatKind
from .._model.errors import FAILURES, blame
from .._model.names import titled

if TYPE_CHECKING:
    from .._rules import Rules

_NOT_PRINTED = {field.name for kind in (AreaKind, SeatKind) for field in attrs.fields(kind)}


@frozen(kw_only=True)
class Face:
    """An entry in print, below its title. `label` says what sort of thing it is.

    `numbers` are each a name and a value; a card has the first in its corner. Each space of a
    `track`, such as a dial, is a name, a note and what happens there. Cards of one kind, owner
    and `deck` have one back.
    """

    label: str = ""
    numbers: tuple[tuple[str, int | str], ...] = ()
    text: str = ""
    track: tuple[tuple[str, str, str], ...] = ()
    deck: str = ""


def descriptions(entry: Content, rules: Rules) -> tuple[str, str]:
    """What a player reads, and what that would be with no `wording`."""
    try:
        description = generated = entry.describe(rules)
        if entry.wording:
            generated = attrs.evolve(entry, wording="").describe(rules)
            description = entry.wording if description == generated else description
    except FAILURES as error:
        blame(error, entry.plugin, f"the description of '{entry.id}'")
    return description, generated


@hookspec.adjust
@hookspec.giving_way
def face(rules: Rules, entry: Content) -> Face:
    """What is printed for an entry. Starts with its description, and its kind's own fields.

    Asked by `meeplug print`.

    Example:
        return Set(Face(label="Omen", text=entry.describe(rules))) if entry.id == "comet" else None
    """
    values = {
        titled(field.name.strip("_").replace("_", "-")): getattr(entry, field.name)
        for field in attrs.fields(type(entry))
        if field.name not in _NOT_PRINTED and field.name != "unlimited"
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
