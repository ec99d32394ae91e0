"""Numbers by name: those that hooks give, and those that a figure has."""

import functools
import typing
from collections.abc import Iterable, Iterator

from meeplug import Board, Content, CounterKind, Effect, Figure, FigureKind, Rules, slug, unknown

from ._english import Noun, plural
from ._notes import counters_on
from ._routes import Paths
from ._vocabulary import Source, effects_in_use, here, hook_name, phrase, words

FAR = 1_000  # the distance to an area that cannot be reached


@functools.lru_cache(maxsize=64)
def number_hooks(rules: Rules, *given: str) -> tuple[str, ...]:
    """The hooks that give a number or a yes or no; if some are `given`, from those arguments."""
    found = []
    for name in rules.hooks:
        hook = rules.hook(name)
        assert hook is not None
        in_play = hook.kind == "adjust" and hook.parameters[0] == "game" and name != "evaluate"
        fits = not given or set(hook.parameters[1:]) <= set(given)
        if in_play and fits and _is_number(hook.gives) and slug(name) not in words(rules).lacks:
            found.append(slug(name))
    return tuple(found)


def _is_number(gives: object) -> bool:
    if typing.get_origin(gives) in (tuple, list):
        return False
    return gives is None or bool({gives, *typing.get_args(gives)} & {int, float, bool})


def parameters(rules: Rules, name: str) -> tuple[str, ...]:
    """What the hook of this name takes beside the game; nothing if there is no such hook."""
    hook = rules.hook(hook_name(name))
    return hook.parameters[1:] if hook else ()


@functools.lru_cache(maxsize=64)
def counter_names(rules: Rules) -> frozenset[str]:
    """The names of the counters that any effect puts on a card or figure."""
    return frozenset(e.name for e in effects_in_use(rules, Effect) if e.id == "add-counters")


def noun_of(rules: Rules, name: str) -> Noun:
    if name in counter_names(rules):
        return Noun(*(f"{name.replace('-', ' ')} {noun}" for noun in ("counter", "counters")))
    if name == "dice":
        return Noun("die", "dice")
    if name == "wounds":
        return Noun(words(rules).wound, f"{words(rules).wound}s")
    if noun := words(rules).cards.get(name):
        return Noun(noun, plural(noun))
    worded = phrase(rules, name)
    if not worded and name in words(rules).counters:
        return Noun.of(words(rules).counters[name])
    return Noun.of(worded.noun if worded and worded.noun else name.replace("-", " "))


def figure_number(game: Board, source: Source, figure: Figure, name: str) -> int:
    """Its `wounds`, its `distance` from here, what a hook gives for it, or a printed number.

    Or it is the counters of that name on it, its owner's counter, or their cards of that kind.
    """
    if name == "wounds":
        return figure.wounds
    if name == "distance":
        return distances(game, here(game, source), source.owner).get(figure.area, FAR)
    if name in counter_names(game.rules):
        return counters_on(game, figure)[name]
    if parameters(game.rules, name) == ("figure",):
        return int(game.ask(hook_name(name), figure) or 0)
    if hasattr(entry := game.entry(figure), hook_name(name)):
        return int(getattr(entry, hook_name(name)))
    if figure.owner and name in game.rules.content("counter"):
        return game.count(figure.owner, name)
    return sum((card.kind, card.owner) == (name, figure.owner) for card in game.cards(None))


def printed_numbers(entries: Iterable[Content]) -> Iterator[str]:
    """The names of the whole numbers that some entries have, such as a cost."""
    for entry in entries:
        names = [field.name for field in entry.__attrs_attrs__]
        yield from (slug(name) for name in names if type(getattr(entry, name)) is int)


def figure_number_problems(rules: Rules, *names: str | None) -> Iterator[str]:
    if not any(names):
        return
    known = ["wounds", "distance", *words(rules).cards, *counter_names(rules)]
    known += [counter.id for counter in rules.content(CounterKind).values() if not counter.shared]
    known += [name for name in number_hooks(rules, "figure") if parameters(rules, name)]
    known += printed_numbers(rules.content(FigureKind).values())
    yield from (unknown("number", name, known) for name in names if name and name not in known)


def distances(game: Board, start: str | None, seat: str | None) -> dict[str, int]:
    """The steps to each area that can be reached, nearest first."""
    ways = Paths(lambda area: words(game.rules).neighbours(game, area, seat), frozenset())
    return ways.distances(start, FAR) if start and start in game.areas else {}
