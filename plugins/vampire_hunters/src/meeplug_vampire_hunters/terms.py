"""What the Hunt adds to the kit's ways of picking Areas and figures, and of testing."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from attrs import frozen

from meeplug import Figure, Rules, kit

from .content import Miniature
from .den import ASLEEP, area_of, is_night, room_of
from .hunts import current_hunt


@frozen(kw_only=True)
class Areas(kit.Areas):
    """Which Areas. `nearby` and `within` go through open doors only, and `room` is this room."""

    room: bool = False
    entrance: bool = False

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        return {word: True} if word in ("room", "entrance") else kit.Areas.spelt_out(word)

    def tests(self) -> Iterator[kit.Test[str]]:
        yield from kit.Areas.tests(self)
        if self.room:
            yield lambda game, source, area: area in room_of(game, area_of(game, source))
        if self.entrance:
            yield lambda game, source, area: area == current_hunt(game).entrance

    def needs(self, rules: Rules) -> Iterator[str]:
        yield from (*kit.Areas.needs(self, rules), *(["here"] if self.room else []))

    def describe(self, rules: Rules, lead: str = "in", article: str = "any") -> str:
        text = kit.Areas.describe(self, rules, lead, article)
        if self.entrance:
            return re.sub(r"((any|each|one|the nearest) )?Area", "the entrance", text, count=1)
        if not self.room:
            return text
        return "in this room" if text == "in any Area" else f"{text} of this room"


@frozen(kw_only=True)
class Figures(kit.Figures):
    """Which figures. They may be of one `side`, `asleep` or not, and an `elder` or not."""

    side: Literal["hunter", "creature", "ally"] | None = None
    asleep: bool | None = None
    elder: bool | None = None

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        side = word.replace("allies", "ally").removesuffix("s")
        return (
            {"side": side}
            if side in ("hunter", "creature", "ally")
            else kit.Figures.spelt_out(word)
        )

    def tests(self) -> Iterator[kit.Test[Figure]]:
        yield from kit.Figures.tests(self)
        if self.side == "hunter":
            yield lambda game, source, figure: figure.kind == figure.owner
        if self.side == "ally":
            yield lambda game, source, figure: game.content(Miniature)[figure.kind].ally
        if self.side == "creature" or self.asleep is not None:
            yield lambda game, source, figure: figure.owner is None
        if self.asleep is not None:
            yield lambda game, source, figure: (ASLEEP in figure.marks) == self.asleep
        if self.elder is not None:
            yield lambda game, source, f: game.content(Miniature)[f.kind].elder == self.elder

    def may_be(self, rules: Rules, hunter: bool) -> bool:
        """Whether it could pick a Hunter, or a creature."""
        side = {"you": "hunter", "active": "hunter", "this": "creature"}.get(self.which, self.side)
        if self.alike or self.asleep is not None:
            side = "creature"
        kinds = rules.content(Miniature).values()
        named = [k for k in kinds if k.id in self.kind or {*k.tags} & {*self.tag}] or kinds
        return side != ("creature" if hunter else "hunter") and any(
            bool(k.owner) == hunter for k in named
        )

    def names(self, rules: Rules) -> list[str]:
        if self.side == "ally" or (self.is_pointer and not self.side):
            return [self.side] if self.side else []
        sides = {"Hunter": self.may_be(rules, True), "creature": self.may_be(rules, False)}
        return [name for name in sides if sides[name]] if not all(sides.values()) else []

    def adjectives(self, rules: Rules) -> list[str]:
        states = {True: ["sleeping"], False: ["awake"], None: []}[self.asleep]
        return states + {True: ["elder"], False: ["non-elder"], None: []}[self.elder]


HUNTERS, CREATURES, YOU = Figures(side="hunter"), Figures(side="creature"), Figures(which="you")


@frozen(kw_only=True)
class Condition(kit.Condition):
    """Something that must hold in an Area. It may also have to be `night`, or not."""

    night: bool | None = None

    def tests(self) -> Iterator[kit.Test[str | None]]:
        yield from kit.Condition.tests(self)
        if self.night is not None:
            yield lambda game, source, area: is_night(game) == self.night

    def clauses(self, rules: Rules) -> Iterator[str]:
        yield from {True: ["it is Night"], False: ["it is Day"], None: []}[self.night]
        yield from kit.Condition.clauses(self, rules)
