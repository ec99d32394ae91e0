"""What data files can hold, apart from a Hunt itself: miniatures, dice, cards and basic numbers."""

import functools
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from attrs import Factory, asdict, evolve, fields, frozen

from meeplug import Between, CardKind, Content, Effect, FigureKind, Ref, Rules, kit
from meeplug.kit import counted

Level = Annotated[int, Between(1, 20)]
Small = Annotated[int, Between(0, 20)]
HELD = ("here", "you", "bearer")  # what the effects that serve a Hunter may speak of


@frozen(kw_only=True)
class Die(Content):
    """A die. `faces` are the hits that each of its sides shows, from side 1 up."""

    kind: ClassVar[str] = "die"
    faces: tuple[Small, ...]

    def describe(self, rules: Rules) -> str:
        return f"Hits by side: {', '.join(map(str, self.faces))}. {self.text}".strip()

    def check(self, rules: Rules) -> Iterator[str]:
        if not self.faces:
            yield "a die needs faces, as in faces = [0, 0, 1, 1, 1, 2]"


@frozen(kw_only=True)
class NightProfile:
    """The numbers that differ at Night."""

    health: int | None = None
    speed: Small | None = None
    dice: Small | None = None


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Miniature(FigureKind):
    """A creature; or a Hunter, if its `owner` is the seat with the same id.

    Without a `night` table it has one profile for Day and Night. An `elder` is no ordinary
    creature: Daylight and the Extractor only wound it. Its one-off effects resolve each time
    that it has activated. A Hunter starts with its `equipment`. Unless given, its `die` is
    `steel-die`, and a creature's is `fang-die`. An `ally` belongs to the Hunter who places it: it
    never sleeps or activates, and creatures attack it as they do a Hunter.
    """

    plural: str = ""
    health: int = 1
    speed: Small = 1
    dice: Small = 1
    die: Annotated[str, Ref("die")] = Factory(
        lambda self: "steel-die" if self.owner else "fang-die", takes_self=True
    )
    night: NightProfile | None = None
    elder: bool = False
    ally: bool = False
    equipment: tuple[Annotated[str, Ref("equipment")], ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.is_creature:
            object.__setattr__(self, "effects", kit.rebuilt(self.effects, _as_a_creatures))

    @property
    def is_creature(self) -> bool:
        """Whether it is neither a Hunter nor an ally."""
        return self.owner is None and not self.ally

    @functools.cached_property
    def profiles(self) -> tuple[dict[str, int], dict[str, int]]:
        """Its numbers by name: by Day, and then at Night."""
        day = {"health": self.health, "speed": self.speed, "dice": self.dice}
        night = asdict(self.night) if self.night else {}
        return day, day | {name: value for name, value in night.items() if value is not None}

    @functools.cached_property
    def powers(self) -> tuple[Effect, ...]:
        """Its one-off effects."""
        return tuple(effect for effect in self.effects if effect.resolves)

    def describe(self, rules: Rules) -> str:
        parts = [f"Health {self.health}, speed {self.speed}, {counted(self.dice, 'die')}."]
        if night := self.night:
            numbers = {"Health": night.health, "speed": night.speed}
            changes = [f"{name} {value}" for name, value in numbers.items() if value is not None]
            changes += [] if night.dice is None else [counted(night.dice, "die")]
            parts += [f"At Night: {', '.join(changes)}."] if changes else []
        if self.ally:
            parts = [f"Ally. Health {self.health}."]
        if self.elder:
            parts.append("Elder: Daylight and the Extractor only wound it.")
        if self.equipment:
            items = (rules.title(item, Equipment.kind) for item in self.equipment)
            parts.append(f"Starts with: {', '.join(items)}.")
        lasting = tuple(effect for effect in self.effects if not effect.resolves)
        parts.append(Content.describe(evolve(self, effects=lasting, text=""), rules))
        if self.powers and not self.wording:
            parts.append(f"After it activates, {kit.told(self.powers, rules)}")
        text = " ".join(filter(None, [*parts, self.text]))
        return text.replace("his creature", "his ally") if self.ally else text

    def check(self, rules: Rules) -> Iterator[str]:
        has = ("ground", "stay", *(HELD if self.owner else ("here", "this", "bearer")))
        yield from kit.misplaced(rules, self.effects, *has, *(["you"] if self.ally else []))
        if self.ally and (self.owner or self.powers):
            yield "an ally has no `owner` and never activates; give it an `action` for its Hunter"
        if self.owner == self.id and self.copies != 1:
            yield f"a Hunter has one miniature, so copies must be 1, not {self.copies}"
        if self.owner == self.id and not self.health:
            yield "a Hunter needs a health of 1 or more"
        if self.owner == self.id and self.powers:
            yield f"a Hunter never resolves '{self.powers[0].id}'; put it on an item of equipment"
        if self.equipment and self.owner != self.id:
            yield f'only a Hunter has equipment; add a seat, and owner = "{self.id}"'


def _as_a_creatures(part: Any) -> Any:
    """A creature heals itself, and not the Hunters, unless the effect says whom."""
    unsaid = isinstance(part, kit.Heal) and part.figures is fields(type(part)).figures.default
    return evolve(part, figures=type(part.figures)(which="this")) if unsaid else part


@frozen(kw_only=True)
class Ruleset(Content):
    """The numbers that belong to no card or miniature."""

    kind: ClassVar[str] = "ruleset"
    actions: Level
    sleeper_dice: Small
    harpoons: Small
    harpoon_reach: Small
    window_wounds: int
    elder_wounds: int
    turns_into: Annotated[str, Ref("figure")]

    def describe(self, rules: Rules) -> str:
        return (
            f"A Turn has {counted(self.actions, 'Action')}. "
            f"A sleeping creature is attacked with {counted(self.sleeper_dice, 'die')} "
            f"more. The party fires {counted(self.harpoons, 'harpoon')} a Round, up to "
            f"{counted(self.harpoon_reach, 'Area')} away. "
            f"Opening a window deals {counted(self.window_wounds, 'Wound')}. "
            f"An elder takes {counted(self.elder_wounds, 'Wound')} where others are destroyed. "
            f"A fallen Hunter rises as: {rules.title(self.turns_into, 'figure')}. {self.text}"
        ).strip()


@frozen(kw_only=True)
class CardSet(Content):
    """A name for cards that go together. A Hunt builds its decks from the sets that it lists."""

    kind: ClassVar[str] = "card-set"


@frozen(kw_only=True)
class DeckCard(CardKind):
    """A card that is in a Hunt's decks if the Hunt lists its `set`."""

    set: Annotated[str, Ref("card-set")] = "core"
    level: Level = 1

    @property
    def deck(self) -> str:
        """The id of the pile that it is drawn from."""
        raise NotImplementedError

    @property
    def lies_in(self) -> tuple[str, ...]:
        """The piles in which a position may have it."""
        return self.deck, "discard"

    @property
    def sort(self) -> str:
        """Its level and type in words. Cards of one sort can take each other's place."""
        raise NotImplementedError

    def describe(self, rules: Rules) -> str:
        return f"{self.sort[0].upper()}{self.sort[1:]}. {super().describe(rules)}".strip()


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class EncounterCard(DeckCard):
    """What a room of its `level` holds. It stays in the room if it has a lasting effect.

    One that is `kept` goes to the active Hunter instead, who is then its "you", as for an item.
    """

    kind: ClassVar[str] = "encounter-card"
    kept: bool = False

    @functools.cached_property
    def stays(self) -> bool:
        """Whether it is left in play once it has been resolved."""
        return self.kept or any(effect.lasts for effect in self.effects)

    def describe(self, rules: Rules) -> str:
        keep = "Encounter. Keep this card." if self.kept else "Encounter."
        return DeckCard.describe(self, rules).replace("Encounter.", keep, 1)

    def check(self, rules: Rules) -> Iterator[str]:
        has = HELD if self.kept else ("here", "ground")
        return kit.misplaced(rules, self.effects, *has, "card", "memory", "stay")

    @property
    def deck(self) -> str:
        return "encounter-deck"

    @property
    def sort(self) -> str:
        return f"level {self.level} Encounter"


@frozen(kw_only=True)
class ActivationCard(DeckCard):
    """The creatures' reply to a Turn. It lies in that Hunter's Area while it is resolved."""

    kind: ClassVar[str] = "activation-card"
    time: Literal["day", "night"]

    def describe(self, rules: Rules) -> str:
        text = DeckCard.describe(self, rules)
        for effect in self.effects:
            if isinstance(effect, (kit.Adjust, kit.AdjustList)):
                own = effect.describe(rules)
                text = text.replace(own, f"For this Activation, {own[0].lower()}{own[1:]}")
        return text.replace("this room", "the active Hunter's room")

    def check(self, rules: Rules) -> Iterator[str]:
        yield from kit.misplaced(rules, self.effects, "here", "ground")
        for part in kit.parts_of(self.effects):
            if isinstance(part, (kit.At, kit.ChangeCosts, kit.Forbid, kit.GrantAction, kit.Until)):
                yield f"'{part.id}' would never act, as this card is discarded once it has resolved"

    @property
    def deck(self) -> str:
        return f"{self.time}-deck"

    @property
    def sort(self) -> str:
        return f"level {self.level} {self.time.title()} Activation"


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Equipment(DeckCard):
    """An item. Its lasting effects serve its holder; one with one-off effects can be used, once."""

    kind: ClassVar[str] = "equipment"

    @property
    def deck(self) -> str:
        return "equipment-deck"

    @property
    def sort(self) -> str:
        return f"level {self.level} equipment"

    @functools.cached_property
    def usable(self) -> bool:
        """Whether the `use` action applies to it."""
        return any(effect.resolves for effect in self.effects)

    def describe(self, rules: Rules) -> str:
        text = CardKind.describe(self, rules)
        if not any(isinstance(part, kit.MoveCard) for part in kit.parts_of(self.effects)):
            text = text.replace("this room", "your room")  # as it is always carried
        return f"Use once, as an Action. {text}" if self.usable else text

    def check(self, rules: Rules) -> Iterator[str]:
        return kit.misplaced(rules, self.effects, "card", "memory", *HELD)
