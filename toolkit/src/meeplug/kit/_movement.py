"""Moving figures, so that `move_limit` and `followers` are heeded."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from attrs import evolve, field, frozen

from meeplug import (
    ActionType,
    Board,
    Effect,
    Event,
    Field,
    Figure,
    Game,
    Refusal,
    Rules,
    Step,
    Steps,
    ask,
    hookimpl,
    hooks,
    hookspec,
    resolve,
    step,
)

from . import _phrasing
from ._base import AreaRule, Rule, is_used, one_off
from ._blocks import Block
from ._english import a, counted, filled, moved, sentence, told
from ._figures import FigureRule
from ._numbers import FAR, distances
from ._pieces import HIDDEN, OWN, Figures
from ._routes import Paths, Route
from ._terms import HERE, Areas
from ._vocabulary import Source, chooser, here, placed_in, words


def within_limit(game: Board, figure: Figure) -> bool:
    """Whether `move_limit` leaves a figure another move in this turn."""
    limit = hooks.move_limit(game, figure)
    return limit is None or words(game.rules).moves_made(game, figure) < limit


def may_move(game: Board, figure: Figure) -> bool:
    """Whether a figure is free to leave its area, and within any limit that a card must heed."""
    own = words(game.rules)
    is_within = not own.counts_card_moves(figure) or within_limit(game, figure)
    return is_within and own.may_leave(game, figure)


@hookspec.react()
def area_entered(game: Board, event: Event) -> Steps:
    """A move has taken `figure` into or through `area`. It pauses there while rules answer this.

    It is announced only while something answers it.

    Example:
        return entangle(event.figure) if game.tokens("web", event.area) else None
    """


@hookspec.react("{figure} is stopped in {area}.")
def figure_halted(game: Board, event: Event) -> Steps:
    """The move of `figure` ends in `area`. To end one, announce this in answer to `area_entered`.

    Example:
        return taunt(event.figure)
    """


def travel(
    game: Game, figure: Figure, area: str, *, by: str | None = None, cause: str = ""
) -> Figure | None:
    """Move a figure, with whatever follows it. None if the move is intercepted."""
    return _go(game, figure, (area,), _set_out(game, figure, area), by, cause)


def walk(
    game: Game,
    figure: Figure,
    route: Route,
    *,
    by: str | None = None,
    cause: str = "",
    along: Sequence[Figure] | None = None,
) -> Step | None:
    """Move a figure through some areas, as one move. It pauses wherever a rule answers that.

    Args:
        game: The game.
        figure: Who moves.
        route: The areas that it enters, in order.
        by: The seat that acts.
        cause: An id that the log shows.
        along: Who goes with it. If this is given, the move is not counted toward `move_limit`.

    Returns:
        The step in which it goes on, if it has paused.
    """
    along = _set_out(game, figure, route[-1]) if along is None else along
    length = len(route)
    for place, area in enumerate(route[:-1], 1) if game.answered(area_entered) else ():
        if game.would_trigger(area_entered, seat=by, area=area, figure=evolve(figure, area=area)):
            length = place
            break
    moved = _go(game, figure, route[:length], along, by, cause)
    if moved is None or length == len(route):
        return None
    return walk_on(moved, route[length:], by, cause, tuple(along), len(game.events()))


@step
def walk_on(
    game: Game,
    figure: Figure,
    route: Route,
    by: str | None,
    cause: str,
    along: tuple[Figure, ...],
    since: int,
) -> Steps:
    halted = [event.figure.id for event in game.events()[since:] if event.name == "figure_halted"]
    if (now := game.figure(figure)) is None or now.area != figure.area or now.id in halted:
        return None
    beside = [one for one in game.figures(now.area) if one.id in [each.id for each in along]]
    return walk(game, now, route, by=by, cause=cause, along=beside)


def _set_out(game: Game, figure: Figure, area: str) -> Sequence[Figure]:
    followers = hooks.followers(game, figure, figure.area) if area != figure.area else ()
    words(game.rules).note_move(game, figure)
    return followers


def _go(
    game: Game, figure: Figure, route: Route, along: Sequence[Figure], by: str | None, cause: str
) -> Figure | None:
    moved = game.move(figure, route[-1], by=by, cause=cause)
    for follower in dict.fromkeys(along) if moved and along else ():
        if follower.id != figure.id and words(game.rules).may_leave(game, follower):
            game.move(follower, route[-1], cause="following")
    if moved and moved.area != figure.area and game.answered(area_entered):
        for area in route:
            game.emit(area_entered, seat=by, figure=moved, area=area)
    return moved


@frozen(kw_only=True)
class Halt(Rule):
    """Ends the move of `that` figure, which has just entered an area."""

    bound: str = field(default="", eq=False, metadata=HIDDEN)
    which: ClassVar[str] = "that"
    """The word whose meaning it needs filled in."""

    def needs(self, rules: Rules) -> list[str]:
        return ["that"]

    def resolve(self, game: Game, source: Source) -> None:
        if figure := game.figure(self.bound):
            game.emit(figure_halted, figure=figure, area=figure.area, cause=source.name)

    def describe(self, rules: Rules) -> str:
        return "End its move."


def going_along(game: Game, figure: Figure) -> list[str]:
    """For an action's `warnings`: each kind of figure that would follow this one, with the rule."""
    if not game.answered(hooks.followers):
        return []
    answers = game.explain("followers", figure=figure, origin=figure.area).answers
    going = {
        answer.value.id: (game.entry(answer.value).title, answer.rule)
        for answer in answers
        if not answer.suppressed
        and answer.value.id != figure.id
        and words(game.rules).may_leave(game, answer.value)
    }
    counts = Counter(going.values()).items()
    return [f"{title}{f' ({n})' * (n > 1)} will go along ({rule})" for (title, rule), n in counts]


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
    """Moves `count` chosen figures from `where` to `to`, one by one; fewer if `optional`.

    With `all`, every such figure goes to one area of `to`.
    For `you` or `this` figure, `nearby` is next to where it stands, even within a trigger.
    """

    figures: Figures = OWN
    to: Areas = HERE
    count: int = 1
    optional: bool = False
    all: bool = False

    def moves(self, game: Board, source: Source) -> list[tuple[Figure, str, str]]:
        """Each figure that can move, with its value for `nth`, and each place that it can go to."""
        figures = self.where.figures_in(game, source, self.figures, "moving")
        is_own = figures and self.figures.which in ("you", "this") and self.to.scope == "nearby"
        areas = self.to.find(game, placed_in(source, figures[0].area) if is_own else source)
        return [
            (figure, nth, area)
            for figure, nth in game.distinct([one for one in figures if may_move(game, one)])
            for area in areas
            if area != figure.area and words(game.rules).may_enter(game, figure, area)
        ]

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(self.moves(game, source))

    def demand(self, game: Board, source: Source) -> tuple[MoveFigures, int, int]:
        alike = {(figure.kind, figure.area) for figure, _, _ in self.moves(game, source)}
        found = self.where.figures_in(game, source, self.figures, "moving")
        wanted = 1 if self.optional or self.all or self.figures.is_pointer else self.count
        return self, wanted, sum((figure.kind, figure.area) in alike for figure in found)

    def resolve(self, game: Game, source: Source) -> Steps:
        if not self.all:
            return pick_move(self, source, self.count)
        figures = self.where.figures_in(game, source, self.figures, "moving")

        def there(area: str) -> Steps:
            return [move_figure(source, f, area) for f in figures if _may_go(game, f, area)]

        areas = dict.fromkeys(area for _, _, area in self.moves(game, source))
        prompt = f"{game.entry(source).title}: {self.describe(game.rules)}"
        return ask.area(chooser(game, source), prompt, areas, there, optional=self.optional)

    def describe(self, rules: Rules) -> str:
        what = _phrasing.objects(
            self.figures, rules, self.where, 0 if self.all else self.count, "from"
        )
        optionally = "you may move" if self.figures.is_pointer or self.all else "move up to"
        verb = optionally if self.optional else "move"
        place = self.to.describe(rules, "into", "one" if self.all else "any")
        text = f"{verb} {what.removeprefix('yourself')} {place}"
        is_open = self.count > 1 and re.search(r"\b(any|or a) ", text)
        return sentence(text + f" (choose {a(words(rules).area)} for each)" * bool(is_open))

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
        along = _set_out(game, now, area) if words(game.rules).counts_card_moves(now) else ()
        _go(game, now, (area,), along, source.owner, source.name)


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
        areas = self.toward or self.away or HERE
        pole = _phrasing.area_noun(areas, rules, "the nearest")
        if (figures := areas.with_) and areas == type(areas)(with_=figures):
            pole = re.sub("^an? ", "the nearest ", _phrasing.one(figures, rules))
        how = f"{counted(self.steps, words(rules).area)} {'toward' if self.toward else 'away from'}"
        tie = " (the nearest, if tied)" if re.search(" (most|fewest|least) ", pole) else ""
        return sentence(f"move {self.whom(rules)} {how} {pole}{tie}")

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

    def exits(area: str) -> list[str]:
        own = words(game.rules)
        return [a for a in own.neighbours(game, area, now.owner) if own.may_enter(game, now, a)]

    within = Paths(exits, frozenset()).around(now.area, steps)
    best = max(map(worth, within))
    ends = [area for area in within if worth(area) == best > worth(now.area)]
    prompt = f"{game.entry(source).title}: where does {game.entry(now).title} go?"
    return ask.area(
        chooser(game, source), prompt, ends, lambda area: move_figure(source, now, area)
    )


def _may_go(game: Board, figure: Figure, area: str) -> bool:
    is_open = area != figure.area and words(game.rules).may_enter(game, figure, area)
    return is_open and may_move(game, figure)


@frozen(kw_only=True)
class SwapFigures(FigureRule):
    """One of some figures, which you choose, changes places with the figure `other`.

    Or all those here change places with all such figures in one area, chosen from `to`.
    """

    other: Figures | None = None
    to: Areas | None = None
    choose: int | bool = 1

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(self.to) or FigureRule.is_possible(self, game, source)

    def resolve(self, game: Game, source: Source) -> Steps:
        if self.to is None:
            return FigureRule.resolve(self, game, source)
        prompt = f"{game.entry(source).title}: {self.describe(game.rules)}"
        areas = [area for area in self.to.find(game, source) if area != here(game, source)]
        return ask.area(chooser(game, source), prompt, areas, lambda a: swap_all(self, source, a))

    def act(self, game: Game, source: Source, figures: list[Figure]) -> Steps:
        assert self.other is not None
        for one, other in zip(figures, self.other.find(game, source, ()), strict=False):
            if _may_go(game, one, other.area) and _may_go(game, other, one.area):
                if _may_be_stopped(game, source, other, one.area):  # it must go first, or neither
                    one, other = other, one
                return move_figure(source, one, other.area), swap_back(source, one, other)
        return None

    def describe(self, rules: Rules) -> str:
        if self.other is None:
            who, area = _phrasing.subject(self.figures, rules)[0], self.to or HERE
            place = area.describe(rules, "in", "one")
            return sentence(f"all {who} here change places with all {who} {place}")
        if self.other.which == "you":
            return sentence(f"change places with {self.whom(rules)}")
        return sentence(f"{self.other.describe(rules)} changes places with {self.whom(rules)}")

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.to and (self.other or self.figures.is_pointer or self.where.scope != "here"):
            yield "with `to`, all such figures here are swapped; leave `other` and `where` out"
        is_single = self.other and self.other.is_pointer and max(self.choose, self.random) == 1
        if not (self.to or is_single):
            yield 'it swaps one figure with `other`, which is "this", "you", "that" or "chosen"'


def _may_be_stopped(game: Board, source: Source, figure: Figure, area: str) -> bool:
    move = Event("figure_moved", source.owner, area, source.name, origin=figure.area)
    return hooks.intercept(game, evolve(move, figure=evolve(figure, area=area))) is not None


@step
def swap_back(game: Game, source: Source, one: Figure, other: Figure) -> Steps:
    """The second half of a swap, unless `one` has been kept where it was."""
    has_stayed = getattr(game.figure(one), "area", None) == one.area
    return None if has_stayed else move_figure(source, other, one.area)


@step
def swap_all(game: Game, effect: SwapFigures, source: Source, area: str) -> Steps:
    ends = (here(game, source) or area, area)
    return [
        move_figure(source, figure, end)
        for start, end in (ends, ends[::-1])
        for figure in effect.figures.find(game, source, [start], "moving")
        if _may_go(game, figure, end)
    ]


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
        leader = _phrasing.one(self.leaders, rules)
        who, several = _phrasing.subject(self.figures, rules)
        moves = filled("when {who} <move>", leader == "you", who=leader)
        goes = filled(
            "{who} <go> along, if in the same {area}", several, who=who, area=words(rules).area
        )
        return sentence(f"{moves}, {goes}")


@hookspec.react("{card} moves to {area}.")
def card_moved(game: Board, event: Event) -> Steps:
    """The `card`, which is in play, has gone to `area`: from `origin`, if it lay on the map.

    Example:
        return leave_trail(event.origin)
    """


@frozen(kw_only=True)
class MoveCard(Block):
    """Moves this card, with its counters, to one of the areas `to` that has room for it.

    A card that its player holds in play, as an item, is left there. `then` resolves in its
    new area, and `else` if it cannot move.
    """

    to: Areas
    then: tuple[Effect, ...] = ()
    else_: tuple[Effect, ...] = ()

    def needs(self, rules: Rules) -> list[str]:
        return ["card", "memory"]

    @property
    def leaves_here(self) -> bool:
        """Whether the "here" of the effects that follow it is no longer where its card is."""
        return self.to.scope != "here"

    def _areas(self, game: Board, source: Source) -> list[str]:
        card, own = game.card(source.id), words(game.rules)
        areas = self.to.find(game, source)
        return [a for a in areas if card and a != card.area and own.may_enter(game, card, a)]

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(self._areas(game, source))

    def resolve(self, game: Game, source: Source) -> Steps:
        prompt, areas = f"{game.entry(source).title}: where does it go?", self._areas(game, source)

        def moving(area: str) -> Steps:
            return move_card(source, area), *resolve(self.then, placed_in(source, area))

        if not areas:
            return resolve(self.else_, source)
        return ask.area(chooser(game, source), prompt, areas, moving)

    def describe(self, rules: Rules) -> str:
        place = self.to.describe(rules, "into")
        room = " and room for it" if " with " in place else " that has room for it"
        room = ", if it has room" if len(self.to.named) == 1 else room
        room = "" if self.to.scope in ("here", "chosen") or words(rules).pieces else room
        then = f", then {moved(told(self.then, rules))[:-1]}" if self.then else ""
        then = re.sub(
            r"move ([^,]*) (from the \w+ that it left) to that \w+", r"bring \1 along \2", then
        )
        otherwise = f". If it cannot move, {told(self.else_, rules)}" if self.else_ else ""
        verb, place = ("put", "down here") if self.to.scope == "here" else ("move", place)
        return sentence(f"{verb} this card {place}{room}{then}{otherwise}")

    def problems(self, rules: Rules) -> Iterator[str]:
        return one_off((*self.then, *self.else_))


@step
def move_card(game: Game, source: Source, area: str) -> None:
    slots = {card.slot for card in game.cards(area)}
    if card := game.card(source.id):
        moved = game.shift(card, area, min(set(range(len(slots) + 1)) - slots))
        game.emit(card_moved, card=moved, origin=card.area, area=area, owner=card.owner)
