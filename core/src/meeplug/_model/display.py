"""What plugins give to be shown: gauges on the table, and the faces of printed cards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs
from attrs import field, frozen

from .content import AreaId, AreaKind, Content, SeatId, SeatKind
from .errors import FAILURES, blame
from .names import titled

if TYPE_CHECKING:
    from .._rules import Rules

_NOT_PRINTED = {each.name for kind in (AreaKind, SeatKind) for each in attrs.fields(kind)}


@frozen
class Gauge:
    """A number or word, on an `area`, `seat`, `figure` (by id) or `link`, or else the table.

    `most` is the end of its scale. `hook` and `arguments` are what `explain` takes for it.
    It is public, unless it is for one `viewer` alone. `printed` is its number before any rule.
    One on the table with a `colour` tints the map.
    """

    label: str
    value: int | str = ""
    area: AreaId | None = field(default=None, kw_only=True)
    seat: SeatId | None = field(default=None, kw_only=True)
    figure: str | None = field(default=None, kw_only=True)
    link: tuple[AreaId, AreaId] | None = field(default=None, kw_only=True)
    most: int | None = field(default=None, kw_only=True)
    hook: str | None = field(default=None, kw_only=True)
    arguments: Mapping[str, str] = field(factory=dict, kw_only=True)
    viewer: SeatId | None = field(default=None, kw_only=True)
    printed: int | None = field(default=None, kw_only=True)
    colour: str = field(default="", kw_only=True)

    def to_json(self) -> dict[str, Any]:
        """The gauge as plain data."""
        return {
            "label": self.label,
            "value": self.value,
            "area": self.area,
            "seat": self.seat,
            "figure": self.figure,
            "most": self.most,
            "hook": self.hook,
            "link": self.link and list(self.link),
            "arguments": dict(self.arguments),
            "printed": self.printed,
            "colour": self.colour,
        }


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


def usual_face(entry: Content, rules: Rules) -> Face:
    """An entry's description, with the numbers and words of its kind's own fields."""
    values = {
        titled(each.name.strip("_").replace("_", "-")): getattr(entry, each.name)
        for each in attrs.fields(type(entry))
        if each.name not in _NOT_PRINTED and each.name != "unlimited"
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
