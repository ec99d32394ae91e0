"""Moving figures, so that `move_limit` and `followers` are heeded."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from meeplug import (
    ActionType,
    Board,
    Field,
    Figure,
    Game,
    Refusal,
    Rules,
    Steps,
    ask,
    hookimpl,
    hooks,
    step,
)

from . import _phrasing
from ._base import AreaRule, Rule, is_used
from ._english import counted, filled, sentence
from ._figures import FigureRule
from ._numbers import FAR, distances
from ._pieces import OWN, Figures
from ._terms import HERE, Areas
from ._vocabulary import Source, chooser, words


def within_limit(game: Board, figure: Figure) -> bool:
    """Whether `move_limit` leaves a figure another move in this turn."""
    limit = hooks.move_limit(game, figure)
    return limit is None or words(game.rules).moves_made(game, figure) < limit


def may_move(game: Board, figure: Figure) -> bool:
    """Whether a figure is free to leave its area, and within its limit."""
    return words(game.rules).may_leave(game, figure) and within_limit(game, figure)


def travel(
    game: Game, figure: Figure, area: str, *, by: str | None = None, cause: str = ""
) -> Figure | None:
    """Move a figure, with whatever follows it. None if the move is intercepted."""
    own = words(game.rules)
    followers = hooks.followers(game, figure, figure.area) if area != figure.area else ()
    own.note_move(game, figure)
    moved = game.move(figure, area, by=by, cause=cause)
    for follower in dict.fromkeys(followers) if moved else ():
        if follower.id != figure.id and own.may_leave(game, follower):
            game.move(follower, area, cause="following")
    return moved


def going_along(game: Game, figure: Figure) -> list[str]:
    """For an action's `warnings`: each kind of figure that would follow this one, with the rule."""
    if not game.answered(hooks.followers):
        return []
    answers = game.explain("followers", figure=figure, origin=figure.area).answers
    warnings = [
        f"{game.entry(answer.value).title} will go along ({answer.rule})"
        for answer in answers
        if not answer.suppressed
        and answer.value.id != figure.id
        and words(game.rules).may_leave(game, answer.value)
    ]
    return list(dict.fromkeys(warnings))


def limit_refusals(game: Game, figure: Figure, sentence: str) -> list[Refusal]:
    """For `why_not`: the rules that leave a figure no move in this turn, if any do."""
    made = words(game.rules).moves_made(game, figure)
    limit = game.explain("move_limit", figure=figure)
    return limit.refusals(sentence, lambda most: most is None or made < most)


class Move(ActionType):
    """How a prompt words the move of a figure."""

    text = "move {kind} from {origin} to {area}[ #{nth}]"
    fields: ClassVar = {
        "kind": Field("figure", at="origin"),
        "origin": Field("area"),
        "area": Field("area"),
        "nth": Field("nth"),
    }

    def is_needed(self, rules: Rules) -> bool:
        return is_used(rules, self, MoveFigures)


@frozen(kw_only=True)
class MoveFigures(AreaRule):
    """Moves `count` chosen figures from `where` to `to`, one by one; fewer if `optional`."""

    figures: Figures = OWN
    to: Areas = HERE
    count: int = 1
    optional: bool = False

    def moves(self, game: Board, source: Source) -> list[tuple[Figure, str, str]]:
        """Each figure that can move, with its value for `nth`, and each place that it can go to."""
        figures = self.figures.find(game, source, self.where.find(game, source), "moving")
        areas = self.to.find(game, source)
        return [
            (figure, nth, area)
            for figure, nth in game.distinct([one for one in figures if may_move(game, one)])
            for area in areas
            if area != figure.area
        ]

    def gives(self, rules: Rules) -> dict[str, list[str]]:
        return {"where": ["here"] if self.figures.is_pointer else []}

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(self.moves(game, source))

    def resolve(self, game: Game, source: Source) -> Steps:
        return pick_move(self, source, self.count)

    def describe(self, rules: Rules) -> str:
        what = _phrasing.objects(self.figures, rules, self.where, self.count, "from")
        optionally = "you may move" if self.figures.is_pointer else "move up to"
        verb = optionally if self.optional else "move"
        return sentence(f"{verb} {what} {self.to.describe(rules, 'into')}")

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.where.scope == self.to.scope == "here" and not self.figures.is_pointer:
            yield 'it moves from here to here; set `where` or `to`, say to "elsewhere"'


@step
def pick_move(game: Game, effect: MoveFigures, source: Source, left: int) -> Steps:
    if left <= 0:
        return None
    rest = pick_move(effect, source, left - 1)
    options = [
        (Move.make(figure.kind, figure.area, area, nth), (move_figure(source, figure, area), rest))
        for figure, nth, area in effect.moves(game, source)
    ]
    prompt = f"{game.entry(source).title}: move a figure."
    return ask.among(chooser(game, source), prompt, options, optional=effect.optional)


@step
def move_figure(game: Game, source: Source, figure: Figure, area: str) -> None:
    """A step in which a card or figure moves a figure, with whatever follows that."""
    if now := game.figure(figure):
        travel(game, now, area, by=source.owner, cause=source.name)


@frozen(kw_only=True)
class PushFigures(FigureRule):
    """Moves some figures up to some `steps` `toward` the nearest of some areas, or `away` from it.

    Where two ways are as good, the effect's player chooses.
    """

    steps: int = 1
    toward: Areas | None = None
    away: Areas | None = None

    def act(self, game: Game, source: Source, figures: list[Figure]) -> Steps:
        poles = tuple((self.toward or self.away or HERE).find(game, source))
        return [
            push(source, figure, poles, self.steps, self.toward is not None) for figure in figures
        ]

    def describe(self, rules: Rules) -> str:
        pole = _phrasing.area_noun(self.toward or self.away or HERE, rules, "the nearest")
        how = f"{counted(self.steps, words(rules).area)} {'toward' if self.toward else 'away from'}"
        return sentence(f"move {self.whom(rules)} {how} {pole}")

    def problems(self, rules: Rules) -> Iterator[str]:
        if (self.toward is None) == (self.away is None):
            yield 'give it one of toward and away, as in away = "here"'


@step
def push(
    game: Game, source: Source, figure: Figure, poles: tuple[str, ...], steps: int, toward: bool
) -> Steps:
    now = game.figure(figure)
    if now is None or not may_move(game, now):
        return None
    maps = [distances(game, pole, now.owner) for pole in poles if pole in game.areas]

    def worth(area: str) -> int:
        nearest = min((each.get(area, FAR) for each in maps), default=FAR)
        return -nearest if toward else nearest

    within = [area for area, far in distances(game, now.area, now.owner).items() if far <= steps]
    best = max(map(worth, within))
    ends = [area for area in within if worth(area) == best > worth(now.area)]
    prompt = f"{game.entry(source).title}: where does {game.entry(now).title} go?"
    return ask.area(
        chooser(game, source), prompt, ends, lambda area: move_figure(source, now, area)
    )


@frozen(kw_only=True)
class SwapFigures(FigureRule):
    """One of some figures, which you choose, changes places with the figure `other`."""

    other: Figures
    choose: int | bool = 1

    def act(self, game: Game, source: Source, figures: list[Figure]) -> None:
        for one, other in zip(figures, self.other.find(game, source, ()), strict=False):
            if one.area != other.area and may_move(game, one) and may_move(game, other):
                travel(game, one, other.area, by=source.owner, cause=source.name)
                if (now := game.figure(other)) is not None:
                    travel(game, now, one.area, by=source.owner, cause=source.name)

    def describe(self, rules: Rules) -> str:
        if self.other.which == "you":
            return sentence(f"change places with {self.whom(rules)}")
        return sentence(f"{self.other.describe(rules)} changes places with {self.whom(rules)}")

    def problems(self, rules: Rules) -> Iterator[str]:
        if not self.other.is_pointer or max(self.choose, self.random) != 1:
            yield 'it swaps one figure with `other`, which is "this", "you", "that" or "chosen"'


@frozen(kw_only=True)
class GoAlong(Rule):
    """Lasting: when one of `leaders` moves, these `figures` go along from the area that it left."""

    figures: Figures
    leaders: Figures

    @hookimpl
    def followers(self, source: Source, game: Board, figure: Figure, origin: str) -> list[Figure]:
        if not self.leaders.include(game, source, figure):
            return []
        return [one for one in self.figures.find(game, source, [origin]) if one.area == origin]

    def describe(self, rules: Rules) -> str:
        leader, (who, several) = (
            _phrasing.one(self.leaders, rules),
            _phrasing.subject(self.figures, rules),
        )
        moves = filled("when {who} <move>", leader == "you", who=leader)
        goes = filled(
            "{who} <go> along, if in the same {area}", several, who=who, area=words(rules).area
        )
        return sentence(f"{moves}, {goes}")
