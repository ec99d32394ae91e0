"""Effects that hold other effects, and say when, where or for whom those resolve."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from attrs import evolve, field, frozen

from meeplug import Board, Effect, Event, Game, Rules, Step, Steps, ask, resolve, slug, unknown

from ..content import one_off
from .base import RegionEffect
from .terms import ANYWHERE, Condition, Figures, Source, Where, Whose, a, chooser, is_of, regions

_DEEDS = {
    "figure-summoned": "{who} summon{s} {a}",
    "figure-killed": "{who} kill{s} {a}",
    "token-killed": "{who} kill{s} a Peasant",
    "card-played": "{who} play{s} another card",
    "region-dominated": "{who} dominate{s}",
    "region-corrupted": "{who} place{s} corruption in the corruption step",
    "battle-started": "a battle begins",
    "battle-ended": "a battle ends",
    "ruin-approaching": "the ruin check is about to be made",
    "region-ruined": "ruin strikes",
}
_MOMENTS = {"end.old-world": "the end phase", "corruption.place": "the corruption step"}
_MOMENTS |= {"corruption.dominate": "the domination step"}


def told(effects: Iterable[Effect], rules: Rules) -> str:
    """Effects as one clause, to follow a colon."""
    sentences = [effect.describe(rules).removesuffix(".") for effect in effects]
    return "; then ".join(sentence[:1].lower() + sentence[1:] for sentence in sentences) + "."


def _any_local(effects: Iterable[Effect]) -> bool:
    return any(getattr(effect, "needs_region", False) for effect in effects)


def _checked(then: tuple[Effect, ...]) -> Iterator[str]:
    yield from one_off(then) if then else ["then needs at least one effect"]


@frozen(kw_only=True)
class At(Effect):
    """Resolves `then` at the start or end of a phase. An Old World "End" is `end.old-world`."""

    phase: str
    moment: Literal["start", "end"] = "start"
    then: tuple[Effect, ...]

    @property
    def needs_region(self) -> bool:
        return _any_local(self.then)

    def _phase(self) -> str:
        return ".".join(map(slug, self.phase.split(".")))

    def hookimpls(self) -> list[tuple[str, Callable[..., Steps]]]:
        phase = self._phase()

        def at(source: Source, game: Board, event: Event) -> Steps:
            return resolve(self.then, source) if event.what == phase else None

        return [("phase_started" if self.moment == "start" else "phase_ended", at)]

    def describe(self, rules: Rules) -> str:
        phase = self._phase()
        if phase == "end.old-world":
            return f"In {_MOMENTS[phase]}: {told(self.then, rules)}"
        name = _MOMENTS.get(phase, f"the {phase.replace('.', ' ')} phase")
        return f"As {name} {self.moment}s: {told(self.then, rules)}"

    def check(self, rules: Rules) -> Iterator[str]:
        yield from _checked(self.then)
        if self._phase() not in rules.phases:
            yield unknown("phase", self.phase, rules.phases)


@frozen(kw_only=True)
class When(RegionEffect):
    """Resolves `then` after an event, with the event's region as "here".

    `by` says whose deed it must be, and `figures` which figure it must concern.
    """

    event: Literal[
        "figure-summoned",
        "figure-killed",
        "token-killed",
        "card-played",
        "region-dominated",
        "region-corrupted",
        "battle-started",
        "battle-ended",
        "ruin-approaching",
        "region-ruined",
    ]
    by: Whose = "own"
    figures: Figures | None = None
    if_: Condition | None = None
    then: tuple[Effect, ...]

    def hookimpls(self) -> list[tuple[str, Callable[..., Steps]]]:
        return [(self.event.replace("-", "_"), self._when)]

    def _when(self, source: Source, game: Board, event: Event) -> Steps:
        if event.area is None or not self.regions.include(game, source, event.area):
            return None
        if event.seat is not None and not is_of(self.by, event.seat, source):
            return None
        if event.card is not None and event.card.id == source.id:
            return None
        if self.figures and not (event.figure and self.figures.include(game, source, event.figure)):
            return None
        if self.if_ and not self.if_.holds(game, source, event.area):
            return None
        return resolve(self.then, evolve(source, area=event.area))

    def describe(self, rules: Rules) -> str:
        who = {"own": "you", "enemy": "a rival", "any": "anyone"}[self.by]
        noun = self.figures.describe(rules) if self.figures else "figure"
        deed = _DEEDS[self.event].format(who=who, s="s" * (who != "you"), a=a(noun))
        condition = (
            f", if {self.if_.describe(rules, self.regions.scope == 'here')}" if self.if_ else ""
        )
        then = told(self.then, rules)
        then = then if self.regions.scope == "here" else then.replace(" here", " there")
        return f"When {deed} {self.regions.describe(rules)}{condition}: {then}"

    def check(self, rules: Rules) -> Iterator[str]:
        yield from _checked(self.then)
        if self.figures and not self.event.startswith("figure-"):
            yield f"{self.event} concerns no figure; leave `figures` out"


@frozen(kw_only=True)
class InRegions(RegionEffect):
    """Resolves `then` in each of some regions as "here", or with `choose` in one of them."""

    choose: bool = False
    if_: Condition | None = None
    then: tuple[Effect, ...]

    def resolve(self, game: Game, source: Source) -> Steps:
        def there(area: str) -> list[Step]:
            return resolve(self.then, evolve(source, area=area))

        found = self.regions.find(game, source)
        areas = [a for a in found if not self.if_ or self.if_.holds(game, source, a)]
        if self.choose:
            prompt = f"{game.entry(source).title}: choose a region."
            return ask.area(chooser(game, source), prompt, areas, there)
        return [pending for area in areas for pending in there(area)]

    def describe(self, rules: Rules) -> str:
        condition = (
            f"if {self.if_.describe(rules, self.regions.scope == 'here')}" if self.if_ else ""
        )
        if self.regions.scope == "here" and condition:
            return f"I{condition[1:]}: {told(self.then, rules)}"
        place = self.regions.describe(rules, "In", "one" if self.choose else "each")
        then = told(self.then, rules).replace(" here", " there")
        return f"{place[:1].upper()}{place[1:]}{', ' * bool(condition)}{condition}, {then}"

    def check(self, rules: Rules) -> Iterator[str]:
        return _checked(self.then)


@frozen(kw_only=True)
class ForPlayers(RegionEffect):
    """Resolves `then` with each of some seats as "you", or with `choose` one of them.

    With `having`, only seats with such a figure in `where` count. With `fewest_vp`, only the last.
    """

    where: Where = field(default=ANYWHERE, converter=regions)
    whose: Whose = "any"
    having: Figures | None = None
    fewest_vp: bool = False
    choose: bool = False
    then: tuple[Effect, ...]

    @property
    def needs_region(self) -> bool:
        return self.regions.scope != "anywhere" or _any_local(self.then)

    def resolve(self, game: Game, source: Source) -> Steps:
        def as_theirs(seat: str) -> list[Step]:
            return resolve(self.then, evolve(source, owner=seat))

        seats = [seat for seat in game.seats if is_of(self.whose, seat, source)]
        if self.having:
            areas, having = self.regions.find(game, source), self.having
            seats = [
                s for s in seats if having.find(game, evolve(source, owner=s), areas, "targeting")
            ]
        if self.fewest_vp:
            fewest = min((game.count(seat, "vp") for seat in seats), default=0)
            seats = [seat for seat in seats if game.count(seat, "vp") == fewest]
        if self.choose:
            prompt = f"{game.entry(source).title}: choose a player."
            return ask.seat(chooser(game, source), prompt, seats, as_theirs)
        return [pending for seat in seats for pending in as_theirs(seat)]

    def describe(self, rules: Rules) -> str:
        who = "One chosen " if self.choose else "Each "
        who += "rival" if self.whose == "enemy" else "player"
        if self.having:
            who += f" with {a(self.having.noun(rules))} {self.regions.describe(rules)}"
        who += " who has the fewest VP" * self.fewest_vp
        return f"{who} must {told(self.then, rules).replace('of yours', 'of theirs')}"

    def check(self, rules: Rules) -> Iterator[str]:
        yield from _checked(self.then)
        if self.regions != ANYWHERE and not self.having:
            yield "where goes with having; write having = {} for any figure"


@frozen(kw_only=True)
class OneOf(Effect):
    """Resolves one of `options`, as chosen."""

    options: tuple[Effect, ...]

    @property
    def needs_region(self) -> bool:
        return _any_local(self.options)

    def resolve(self, game: Game, source: Source) -> Steps:
        texts = [f"{n}: {e.describe(game.rules)}" for n, e in enumerate(self.options, 1)]
        return ask.number(
            chooser(game, source),
            f"{game.entry(source).title}: choose. {' '.join(texts)}",
            range(1, len(self.options) + 1),
            lambda number: resolve([self.options[number - 1]], source),
        )

    def describe(self, rules: Rules) -> str:
        options = [told([option], rules).removesuffix(".") for option in self.options]
        return f"Either {', or '.join(options)}."

    def check(self, rules: Rules) -> Iterator[str]:
        yield from one_off(self.options)
        if not 2 <= len(self.options) <= 100:
            yield "options needs from 2 to 100 effects"
