"""A Hunt as data: its rooms, its clock and its objective."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from attrs import frozen

from meeplug import (
    AreaKind,
    Board,
    CardKind,
    Ref,
    Rules,
    SeatKind,
    hookimpl,
    hookspec,
    kit,
    map_problems,
    unknown,
)

from .content import HELD, ActivationCard, EncounterCard, Miniature, Ruleset, Small

MAX_AREAS = 200

HUNTERS = "hunters"  # their team


@frozen(kw_only=True)
class Place:
    """An Area of a room. A link into another room is a door. `caches` can be searched."""

    title: str = ""
    links: tuple[Annotated[str, Ref()], ...] = ()
    x: int | None = None
    y: int | None = None
    window: bool = False
    caches: Small = 0


@frozen(kw_only=True)
class Room:
    """Exploring it reveals its `creatures`, and an Encounter of its `level` unless that is 0."""

    title: str = ""
    level: Small = 1
    creatures: tuple[Annotated[str, Ref("figure")], ...] = ()
    areas: dict[Annotated[str, Ref()], Place]


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Hunt(CardKind):
    """A Den and what to do there. It is a card in play: its `effects` are its objective and rules.

    Night falls after `nightfall` Rounds and the Hunt is lost after `midnight`. These two and
    `extra_health` list a number for 1, 2, 3... Hunters; the last serves any larger party.
    """

    kind: ClassVar[str] = "hunt"
    lies_in: ClassVar = ()
    entrance: Annotated[str, Ref()]
    rooms: dict[Annotated[str, Ref()], Room]
    nightfall: tuple[int, ...]
    midnight: tuple[int, ...]
    extra_health: tuple[int, ...] = (0,)
    sets: tuple[Annotated[str, Ref("card-set")], ...] = ("core",)
    ruleset: Annotated[str, Ref("ruleset")] = "standard"

    def places(self) -> dict[str, Place]:
        """The Areas of all its rooms."""
        return {name: place for room in self.rooms.values() for name, place in room.areas.items()}

    @functools.cached_property
    def windows(self) -> tuple[str, ...]:
        """The Areas that have a window."""
        return tuple(name for name, place in self.places().items() if place.window)

    def room_with(self, area: str) -> Room:
        """The room that an Area is a part of."""
        return next(room for room in self.rooms.values() if area in room.areas)

    def doors(self) -> list[tuple[str, str]]:
        """Each link between two rooms, once."""
        links = (
            (min(name, other), max(name, other))
            for room in self.rooms.values()
            for name, place in room.areas.items()
            for other in place.links
            if other not in room.areas
        )
        return list(dict.fromkeys(links))

    def areas(self) -> list[AreaKind]:
        """Its map, for the core."""
        return [
            AreaKind(
                id=name,
                title=place.title or _titled(name),
                links=place.links,
                x=place.x,
                y=place.y,
                group=room.title or _titled(room_id),
                provenance=self.provenance,
                plugin=self.plugin,
            )
            for room_id, room in self.rooms.items()
            for name, place in room.areas.items()
        ]

    def describe(self, rules: Rules) -> str:
        parties = range(1, max(len(self.nightfall), len(self.midnight)) + 1)
        nightfall, midnight = (
            kit.joined([str(for_party(rounds, size)) for size in parties], "or")
            for rounds in (self.nightfall, self.midnight)
        )
        by_party = (
            f"With {kit.joined(map(str, parties), 'or')} Hunters, " if len(parties) > 1 else ""
        )
        return (
            f"{kit.off_map(super().describe(rules))} {by_party}Night falls after "
            f"{nightfall} Rounds, and the Hunt is lost after {midnight}."
        ).strip()

    def check(self, rules: Rules) -> Iterator[str]:
        if (size := len(self.places())) > MAX_AREAS:
            yield f"it has {size} areas, and the limit is {MAX_AREAS}"
            return
        yield from kit.misplaced(rules, self.effects, "memory", "stay")
        yield from self._map_problems()
        yield from self._clock_problems()
        yield from self._creature_problems(rules)
        if self.id == rules.options["hunt"]:  # a pack's cards need suit only the Hunt being played
            yield from self._deck_problems(rules)
        if self.copies != 1:
            yield f"there is one of each Hunt, so copies must be 1, not {self.copies}"
        if not any(hook == "goals" for effect in self.effects for hook, _ in effect.hookimpls()):
            yield 'it needs an objective among its effects, as in effects = ["clear-the-den"]'
        for effect in kit.parts_of(self.effects):
            if check_hunt := getattr(effect, "check_hunt", None):
                yield from check_hunt(self)

    def _map_problems(self) -> Iterator[str]:
        for name, room in self.rooms.items():
            if not room.areas:
                yield f"the room '{name}' has no areas"
        names = Counter(name for room in self.rooms.values() for name in room.areas)
        yield from (f"the area '{name}' is in two rooms" for name in names if names[name] > 1)
        if self.entrance not in names:
            yield f"entrance: {unknown('area', self.entrance, names)}"
        yield from (f"the map: {problem}" for problem in map_problems(self.areas()))

    def _clock_problems(self) -> Iterator[str]:
        lists = {"nightfall": self.nightfall, "midnight": self.midnight}
        for name, numbers in (lists | {"extra-health": self.extra_health}).items():
            if not numbers:
                yield f"{name} needs a number, or one for each size of party"
                return
        for hunters in range(1, max(map(len, lists.values())) + 1):
            dusk, end = for_party(self.nightfall, hunters), for_party(self.midnight, hunters)
            if not 1 <= dusk <= end:
                yield f"nightfall ({dusk}) must be from 1 to midnight ({end}), party of {hunters}"

    def _deck_problems(self, rules: Rules) -> Iterator[str]:
        encounters = rules.content(EncounterCard).values()
        levels = {card.level for card in encounters if card.copies and card.set in self.sets}
        for name, room in self.rooms.items():
            if room.level and room.level not in levels:
                yield f"the room '{name}' needs a level {room.level} Encounter card in its sets"
        replies = rules.content(ActivationCard).values()
        times = {card.time for card in replies if card.copies and card.set in self.sets}
        for time in ("day", "night"):
            if time not in times:
                yield f"it needs a {time.title()} Activation card in its sets"

    def _creature_problems(self, rules: Rules) -> Iterator[str]:
        wanted = Counter(kind for room in self.rooms.values() for kind in room.creatures)
        for kind, count in wanted.items():
            miniature = rules.content(Miniature)[kind]
            if not miniature.is_creature:
                yield f"its rooms hold '{kind}', which is no creature"
            elif count > miniature.copies:
                yield f"its rooms hold {count} of '{kind}', which has {miniature.copies} copies"


def _titled(name: str) -> str:
    return name.replace("-", " ").title()


def for_party(numbers: Sequence[int], hunters: int) -> int:
    return numbers[min(hunters, len(numbers)) - 1]


@functools.lru_cache(maxsize=64)
def chosen_hunt(rules: Rules) -> Hunt:
    return rules.content(Hunt)[str(rules.options["hunt"])]


@hookspec.replace
def hunt_played(game: Board) -> Annotated[str, Ref("hunt")]:
    """The id of the Hunt that is being played. Starts as the option `hunt`.

    Asked whenever a rule needs the Hunt. Change the answer only along with the step `start_hunt`.

    Example:
        return "manor" if game.slot(Campaign).won else None
    """
    return chosen_hunt(game.rules).id


def current_hunt(game: Board) -> Hunt:
    if game.answered(hunt_played):
        return game.content(Hunt)[hunt_played(game)]
    return chosen_hunt(game.rules)


def ruleset(game: Board) -> Ruleset:
    return game.content(Ruleset)[current_hunt(game).ruleset]


@hookimpl
def board(rules: Rules) -> list[AreaKind]:
    return chosen_hunt(rules).areas()


@hookimpl
def selection_problems(rules: Rules) -> list[str]:
    miniatures = rules.content(Miniature)
    misplaced = [
        f"the seat {seat.id}: {problem}"
        for seat in rules.content(SeatKind).values()
        for problem in (*kit.lasting(seat.effects), *kit.misplaced(rules, seat.effects, *HELD))
    ]
    misplaced += kit.idle(rules, "die", "ruleset", "card-set")
    return misplaced + [
        f'the Hunter {seat.id} needs a miniature: [add.figure.{seat.id}] with owner = "{seat.id}"; '
        "or if it is no Hunter, give the seat a team of its own"
        for seat in rules.content(SeatKind).values()
        if (seat.team in (None, HUNTERS) or seat.id in miniatures)
        and getattr(miniatures.get(seat.id), "owner", None) != seat.id
    ]
