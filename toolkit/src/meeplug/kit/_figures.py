"""One-off effects on figures: choosing, wounding, marking, placing and removing them."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from attrs import frozen

from meeplug import (
    ActionType,
    Board,
    Effect,
    Field,
    Figure,
    Game,
    Rules,
    Step,
    Steps,
    ask,
    resolve,
    step,
)

from . import _phrasing
from ._base import AreaRule, Scaled, bound, is_possible, is_used
from ._blocks import Block, Remember
from ._english import Noun, a, counted, is_command, moved, sentence, spaced, told
from ._pieces import OWN, FigureId, Figures, MarkId
from ._vocabulary import Source, chooser, placed_in, words


@frozen(kw_only=True, slots=False)
class FigureRule(AreaRule):
    """The base for an effect on all of some `figures`, or on so many by `choose` or `random`."""

    id: ClassVar[str] = ""
    figures: Figures
    choose: int | bool = 0
    random: int | bool = 0

    def found(self, game: Board, source: Source) -> list[Figure]:
        """The figures that it could act on."""
        return self.where.figures_in(game, source, self.figures, "targeting")

    def act(self, game: Game, source: Source, figures: list[Figure]) -> Steps:
        """Do it, to those that were found or chosen."""
        raise NotImplementedError

    def is_possible(self, game: Board, source: Source) -> bool:
        return len(self.found(game, source)) >= max(self.choose, self.random, 1)

    def resolve(self, game: Game, source: Source) -> Steps:
        if self.random:
            shuffled = game.random.shuffled(self.found(game, source))
            return self.act(game, source, shuffled[: self.random])
        if self.choose:
            return pick_figures(self, source, ())
        return self.act(game, source, self.found(game, source))

    def whom(self, rules: Rules) -> str:
        """Such as "each Hunter here"."""
        count = 0 if self.figures.is_pointer else int(self.random or self.choose)
        whom = _phrasing.objects(self.figures, rules, self.where, count)
        return spaced(
            "each of" if count > 1 else "", whom, "(at random)" if self.random and count else ""
        )


@step
def pick_figures(
    game: Game, effect: FigureRule, source: Source, picked: tuple[Figure, ...]
) -> Steps:
    left = [f for f in effect.found(game, source) if f.id not in [each.id for each in picked]]
    if len(picked) >= effect.choose or not left:
        return effect.act(game, source, list(filter(None, map(game.figure, picked))))
    prompt = f"{game.entry(source).title}: choose {a(effect.figures.noun(game.rules))}."
    seat = chooser(game, source)
    return ask.figure(
        game, seat, prompt, left, lambda f: pick_figures(effect, source, (*picked, f))
    )


@frozen(kw_only=True)
class ForFigures(FigureRule, Block):
    """Resolves `then` with each of some figures, or each you `choose`, as `that` and here."""

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return {**FigureRule.gives(self, rules), "then": ("here", "that")}

    def _for(self, source: Source, figure: Figure) -> tuple[tuple[Effect, ...], Source]:
        then = bound(self.then, that=figure.id, **{"owner seat": figure.owner or ""})
        return then, placed_in(source, figure.area)

    def is_possible(self, game: Board, source: Source) -> bool:
        fitted = (self._for(source, figure) for figure in self.found(game, source))
        useful = sum(any(is_possible(e, game, there) for e in then) for then, there in fitted)
        return useful >= max(self.choose, self.random, 1)

    def act(self, game: Game, source: Source, figures: list[Figure]) -> Steps:
        steps = []
        for figure in figures:
            then, there = self._for(source, figure)
            stop = 1 if self._is_in_its_area else len(then)
            steps += resolve(then[:stop], there)
            steps += [follow_figure(effect, there, figure) for effect in then[stop:]]
        return steps

    @property
    def _is_in_its_area(self) -> bool:
        """Whether its text speaks of each figure's area, which may change, and not of "here"."""
        return self.where.scope != "here" or self.figures.is_pointer

    def describe(self, rules: Rules) -> str:
        then = told(self.then, rules)
        if not self.figures.is_pointer:
            then = then.replace("that figure", f"that {self.figures.noun(rules)}")
        if self._is_in_its_area:
            then = moved(then, f"in its {words(rules).area}")
        whom = self.whom(rules)
        if self.then == (Remember(the="figure"),):
            return sentence(f"choose {whom}")
        if whom == "yourself":
            return sentence(then.replace("that figure", whom).replace(" its ", " your "))
        that = f"that {self.figures.noun(rules)}"
        if self.choose != 1:
            is_plain = len(self.then) == 1 and re.match(
                f"(you_* )?(control |move )?{re.escape(that)}", then
            )
            plain = then.replace(that, whom, 1).replace("as it and this", "as they and this")
            return sentence(plain if is_plain else f"for {whom}, {then}")
        if then.startswith(that) or f", then {that}" in then:
            then = then.replace(f"in {that}'s ", "in its ")
            return f"{sentence(f'choose {whom}')} {sentence(then.replace(', then ', '. Then '))}"
        link = " and" if is_command(then) else ", and" if then.startswith("you") else ":"
        return sentence(f"choose {whom}{link} {then}")


@step
def follow_figure(game: Game, effect: Effect, source: Source, figure: Figure) -> Steps:
    """Resolve an effect where a figure is by now, or where it was if it has left the map."""
    return resolve([effect], placed_in(source, (game.figure(figure) or figure).area))


def _actor(game: Board, source: Source) -> Figure | None:
    return source if isinstance(source, Figure) else words(game.rules).piece(game, source.owner)


@frozen(kw_only=True)
class Wound(FigureRule, Scaled):
    """Deals `wounds` to each of some figures, or to those you `choose`. It is no attack."""

    wounds: int = 1

    def act(self, game: Game, source: Source, figures: list[Figure]) -> None:
        amount, actor = self.scaled(self.wounds, game, source), _actor(game, source)
        for figure in figures:
            game.wound(figure, amount, by=source.owner, cause=source.name, actor=actor)

    def describe(self, rules: Rules) -> str:
        wounds, scale = self.amount_of(self.wounds, Noun.usual(words(rules).wound), rules)
        if self.whom(rules) == "yourself":
            return sentence(f"take {wounds}{scale}")
        return sentence(f"deal {wounds} to {self.whom(rules)}{scale}")


@frozen(kw_only=True)
class Heal(FigureRule, Scaled):
    """Heals `wounds` of each of some figures, or of those you `choose`."""

    wounds: int = 1

    def found(self, game: Board, source: Source) -> list[Figure]:
        return [figure for figure in FigureRule.found(self, game, source) if figure.wounds]

    def act(self, game: Game, source: Source, figures: list[Figure]) -> None:
        amount, actor = self.scaled(self.wounds, game, source), _actor(game, source)
        for figure in figures:
            game.wound(figure, -amount, by=source.owner, cause=source.name, actor=actor)

    def describe(self, rules: Rules) -> str:
        wounds, scale = self.amount_of(self.wounds, Noun.usual(words(rules).wound), rules)
        if (whom := self.whom(rules)) == "yourself" or self.choose or self.random:
            return sentence(f"heal {wounds} from {whom}{scale}")
        return sentence(f"{whom} heals {wounds}{scale}")


@frozen(kw_only=True)
class MarkFigures(FigureRule):
    """Puts a `mark` on some figures, for other effects to see; or with `on` false, lifts it."""

    mark: MarkId
    on: bool = True

    def found(self, game: Board, source: Source) -> list[Figure]:
        return [
            f for f in FigureRule.found(self, game, source) if (self.mark in f.marks) != self.on
        ]

    def act(self, game: Game, source: Source, figures: list[Figure]) -> None:
        for figure in figures:
            game.mark(figure, self.mark, self.on)

    def describe(self, rules: Rules) -> str:
        return _marking(self.whom(rules), rules.title(self.mark, "mark"), self.on)


def _marking(what: str, mark: str, on: bool) -> str:
    return sentence(f"mark {what} as {mark}" if on else f"take the {mark} mark off {what}")


@frozen(kw_only=True)
class MarkAreas(AreaRule):
    """Puts a `mark` on each of some areas; or with `on` false, lifts it."""

    mark: MarkId
    on: bool = True

    def resolve(self, game: Game, source: Source) -> None:
        for area in self.where.find(game, source):
            game.mark_area(area, self.mark, self.on)

    def describe(self, rules: Rules) -> str:
        areas = _phrasing.area_noun(self.where, rules, "each")
        return _marking(areas, rules.title(self.mark, "mark"), self.on)


@frozen(kw_only=True)
class TakeFigures(FigureRule):
    """Makes some figures yours until they leave the map."""

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def act(self, game: Game, source: Source, figures: list[Figure]) -> None:
        for figure in figures:
            game.give_figure(figure, chooser(game, source), by=source.owner, cause=source.name)

    def describe(self, rules: Rules) -> str:
        return sentence(f"take {self.whom(rules)} as your own, until it leaves the map")


@frozen(kw_only=True)
class PlaceFigures(AreaRule, Scaled):
    """Places `count` of a kind of `figure` from stock, in each area or in one you `choose`."""

    figure: FigureId
    count: int = 1
    choose: bool = False

    def is_possible(self, game: Board, source: Source) -> bool:
        return game.stock(self.figure) > 0 and bool(self.where.find(game, source))

    def resolve(self, game: Game, source: Source) -> Steps:
        def there(area: str) -> list[Step]:
            count = self.scaled(self.count, game, source, area)
            return [place_figure(source, self.figure, area)] * count

        areas = self.where.find(game, source)
        if not self.choose:
            return [pending for area in areas for pending in there(area)]
        prompt = f"{game.entry(source).title}: {self.describe(game.rules)}"
        return ask.area(chooser(game, source), prompt, areas, there)

    def describe(self, rules: Rules) -> str:
        kind = rules.content("figure")[self.figure]
        what = counted(self.count, kind.title, getattr(kind, "plural", ""))
        place = self.where.describe(rules, "in", "one" if self.choose else "each")
        there = "here" if self.where.scope == "here" else "there"
        return sentence(f"place {what} {place}{self.scale(self.count, rules, there)}")


@step
def place_figure(game: Game, source: Source, kind: str, area: str) -> Steps:
    """A step in which a card or figure brings a figure from stock, by the game's own rule."""
    return words(game.rules).place(game, source, kind, area)


class Remove(ActionType):
    """How a prompt words the removal of a figure."""

    text = "remove {kind} from {area}[ #{nth}]"
    fields: ClassVar = {
        "kind": Field("figure", at="area"),
        "area": Field("area"),
        "nth": Field("nth"),
    }

    def is_needed(self, rules: Rules) -> bool:
        return is_used(rules, self, LoseFigures)


def lose_one(game: Board, seat: str, figures: Iterable[Figure], cause: str) -> Step:
    """A step in which a seat returns one of these figures to stock."""
    options = [
        (Remove.make(figure.kind, figure.area, nth), lose(figure, cause))
        for figure, nth in game.distinct(figures)
    ]
    return ask.among(seat, f"{game.rules.title(cause)}: lose a figure.", options)


@step
def lose(game: Game, figure: Figure, cause: str) -> None:
    game.remove(figure, cause=cause)


@frozen(kw_only=True)
class LoseFigures(AreaRule):
    """In each area, returns one chosen figure to stock, or `all`. That is no kill."""

    figures: Figures = OWN
    all: bool = False

    def _found(self, game: Board, source: Source) -> list[list[Figure]]:
        if self.figures.is_pointer:
            return [self.where.figures_in(game, source, self.figures, "targeting")]
        return [
            self.figures.find(game, source, [a], "targeting") for a in self.where.find(game, source)
        ]

    def demand(self, game: Board, source: Source) -> tuple[frozenset[str], int, int]:
        found = frozenset(figure.id for some in self._found(game, source) for figure in some)
        return found, 1, len(found)

    def resolve(self, game: Game, source: Source) -> Steps:
        found = self._found(game, source)
        if self.all:
            game.remove_together((one, None, source.name) for figures in found for one in figures)
            return None
        return [lose_one(game, chooser(game, source), figures, source.name) for figures in found]

    def describe(self, rules: Rules) -> str:
        what = _phrasing.objects(self.figures, rules, self.where, int(not self.all), each=True)
        return sentence(f"return {what} to stock")
