"""Lasting effects that change any number or list that a hook gives, by the hook's name.

So a new hook is open to every card with no new effect.
"""

import functools
import re
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

import attrs
from attrs import frozen

from meeplug import (
    Add,
    Adjustment,
    AreaId,
    AtLeast,
    AtMost,
    Between,
    Board,
    Figure,
    Multiply,
    Rules,
    Set,
    slug,
    unknown,
)

from . import _phrasing
from ._base import Rule, Scaled, bound, parts_of
from ._english import Noun, denied, filled, joined, moved, sentence, spaced
from ._lasting import Answerer, Answers, taking, unlooped
from ._numbers import noun_of, number_hooks, parameters
from ._pieces import Figures, Name, Whose, is_of
from ._terms import ANYWHERE, HERE, Areas, Condition
from ._vocabulary import Phrase, Source, hook_name, phrase, used_by, words

Signed = Annotated[int, Between(-1000, 1000)]
type Change = Callable[[Any, Source, Board, str | None], Adjustment | None]
ALL = 100  # a number that is set so high reads as having no limit
MOST_TIMES = 100
_KNOWN = ("figure", "kind", "target", "area", "seat")


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class _OnHook(Rule):
    """Picks the calls of a hook that it answers, by the usual names of the hook's parameters."""

    figures: Figures | None = None
    target: Figures | None = None
    whose: Whose = "own"
    where: Areas | None = None
    what: tuple[Name, ...] = ()
    if_: Condition | None = None

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def purpose(self) -> str | None:
        """What its figures must be controlled for; by default they must be owned."""
        return None

    def _has_place(self, takes: Sequence[str]) -> bool:
        return "area" in takes or "figure" in takes

    def _where(self, takes: Sequence[str]) -> Areas:
        pointed = any(each and each.is_pointer for each in (self.figures, self.target))
        return self.where or (HERE if self._has_place(takes) and not pointed else ANYWHERE)

    @functools.cached_property
    def _is_about_that(self) -> bool:
        terms = parts_of([self.if_, getattr(self, "per", None)])
        return any(
            "that" in getattr(t, "which", "") or getattr(t, "for_", "") == "that" for t in terms
        )

    @functools.cached_property
    def _asks_numbers(self) -> bool:
        def asks(term: object) -> bool:
            if isinstance(term, Figures):
                return bool(term.most or term.least or term.at_least or term.at_most)
            return getattr(term, "asks_numbers", False)

        return any(map(asks, parts_of(self))) or self.name in ("neighbours", "controller")

    def answerer(self, takes: Sequence[str], change: Change) -> tuple[str, Answerer]:
        """`change` is given this effect, with "that" filled in, and the area concerned."""
        at = {name: takes.index(name) if name in takes else -1 for name in _KNOWN}
        figure_at, kind_at, target_at, area_at, seat_at = at.values()
        others = (
            [place for place, name in enumerate(takes) if name not in _KNOWN] if self.what else ()
        )
        where, figures, target, whose = self._where(takes), self.figures, self.target, self.whose
        local, purpose, binds = where.scope == "here", self.purpose, self._is_about_that
        somewhere = not where.is_everywhere

        def answer(source: Source, game: Board, *given: Any) -> Adjustment | None:
            figure: Figure | None = given[figure_at] if figure_at >= 0 else None
            area = given[area_at] if area_at >= 0 else figure.area if figure else None
            if local and area != source.area and area and source.area:
                return None
            if seat_at >= 0 and not is_of(whose, given[seat_at], source):
                return None
            if kind_at >= 0:
                figure = Figure("", given[kind_at], area or "")
            if figure and figures and not figures.include(game, source, figure, purpose):
                return None
            if target and not target.include(game, source, given[target_at]):
                return None
            if others and not any(given[place] in self.what for place in others):
                return None
            if (
                area is None
                and seat_at >= 0
                and (piece := words(game.rules).piece(game, given[seat_at]))
            ):
                figure, area = piece, piece.area
            if somewhere and not (area and where.include(game, source, area)):
                return None
            if seat_at >= 0 and source.owner is None:  # nobody's card speaks to each player
                source = used_by(source, given[seat_at])
            effect = self
            if binds:
                seat = given[seat_at] if seat_at >= 0 else figure and figure.owner
                effect = bound(self, that=figure.id if figure else "", **{"that seat": seat or ""})
            if effect.if_ and not effect.if_.holds(game, source, area):
                return None
            return change(effect, source, game, area)

        function = unlooped(self.name, answer) if self._asks_numbers else answer
        if takes == ("area", "seat"):
            function = _sifted(function, local, whose)
        elif takes == ("figure",) and local:
            function = _sifted_by_area(function)
        return hook_name(self.name), taking(("game", *takes), function)

    def needs(self, rules: Rules) -> Iterator[str]:
        takes = parameters(rules, self.name)
        yield from self._where(takes).needs(rules)
        if "seat" in takes and self.whose != "any":
            yield "you"

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        takes = parameters(rules, self.name)
        has_figure = "figure" in takes or (takes == ("seat",) and words(rules).pieces)
        given = ["here"] if has_figure or "area" in takes else []
        if has_figure:
            given.append("that")
        if has_figure or "seat" in takes:
            given.append("doer")
        if "seat" in takes and self.whose != "own":  # nobody's card speaks to each player
            given.append("you")
        unused = {} if "figure" in takes or "kind" in takes else {"figures": ["you"]}  # a default
        return dict.fromkeys(("if_", "per", "areas", "pieces"), given) | unused

    def _given(self, key: str) -> bool:
        return getattr(self, key) is not getattr(attrs.fields(type(self)), key).default

    def subject_problems(self, rules: Rules) -> Iterator[str]:
        takes, name = parameters(rules, self.name), self.name
        of_figures = "figure" in takes or "kind" in takes
        if of_figures and self.figures is None:
            yield f'{name} belongs to a figure; say which, as in figures = "this"'
        fits = {"figures": of_figures, "target": "target" in takes, "whose": "seat" in takes}
        fits["what"] = bool(set(takes) - set(_KNOWN))
        for key in fits:
            if self._given(key) and not fits[key]:
                yield f"{name} has nothing that `{key}` could pick; leave it out"
        placed = self._has_place(takes) or ("seat" in takes and words(rules).pieces)
        if self.where and not self.where.is_everywhere and not placed:
            yield f"{name} belongs to no {words(rules).area}; leave `where` out"
        yield from (unknown("what", w, rules.titles) for w in self.what if w not in rules.titles)

    def worded(self, rules: Rules, template: str, scale: str = "", **parts: str) -> str:
        """The sentence, with `scale` and the `if` after what the template says."""
        takes = parameters(rules, self.name)
        where = self._where(takes)
        place = _phrasing.place(where, rules)
        at_home = where.scope == "here" or not self._has_place(takes)
        if self.figures and ("figure" in takes or "kind" in takes):
            is_apart = self.figures.is_pointer or "area" in takes
            who = _phrasing.objects(self.figures, rules, ANYWHERE if is_apart else where)
            who, several = who.replace("yourself", "you"), self.figures.which == "you"
            place = place if is_apart else ""
            at_home |= self.figures.is_pointer
            there = f"in the same {words(rules).area}"
        elif "seat" in takes:
            (who, several), there = _phrasing.players(self.whose, rules), "there"
            if "area" in takes and not place:
                place = f"in every {words(rules).area}"
        else:
            who = _phrasing.area_noun(where, rules, "each") if "area" in takes else "the game"
            several, place, there = False, "", "there"
        target = _phrasing.subject(self.target, rules)[0] if self.target else ""
        if "{where}" not in template and "{area}" not in template:
            template += " {where}"
        if target:
            template += " against {target}"
        text = filled(
            template,
            several and "{who}" in template.partition("<")[0],
            who=who,
            where=place,
            area=_phrasing.area_noun(where, rules, "any" if "figure" in takes else "each"),
            target=target,
            what=joined(map(rules.title, self.what), "or") or "anything",
            **parts,
        )
        proviso = _phrasing.proviso(self.if_, rules, "while")
        rest = spaced(scale, proviso).replace("that figure", "you" if who == "you" else "it")
        rest = rest.replace("you is", "you are").replace("you has", "you have")
        if who.startswith("each ") and "seat" in takes:
            rest = rest.replace(f"of that {words(rules).player}", "of theirs")
            rest = re.sub(r"there (?:is|are) (.*?) of theirs", r"they have \1", rest)
            text = text.replace("each ", "a ", 1) if "they have" in rest else text
        if not self._has_place(takes) and not words(rules).pieces:
            rest = moved(rest, "on the map")
        if self.figures and self.figures.which == "this":
            rest = rest.replace(who, "it")
        text = spaced(text, rest if at_home else moved(rest, there))
        return denied(sentence(text.removeprefix(f"for each {words(rules).player}, ")))


def _sifted(answer: Answerer, local: bool, whose: Whose) -> Answerer:
    """A number of each seat in each area is asked very often, and nearly always of another."""
    own = whose == "own"

    def sifted(source: Source, game: Board, area: str, seat: str) -> Any:
        if (own and seat != source.owner) or (local and area != source.area and source.area):
            return None
        return answer(source, game, area, seat)

    return sifted


def _sifted_by_area(answer: Answerer) -> Answerer:
    def sifted(source: Source, game: Board, figure: Figure) -> Any:
        return None if source.area and figure.area != source.area else answer(source, game, figure)

    return sifted


@frozen(kw_only=True)
class Adjust(_OnHook, Scaled):
    """Lasting: changes a `number`, which may be any that the game or an expansion has.

    `figures`, `target`, `whose` and `where` say whose number, and `what` picks by anything else
    that it depends on. `add`, or else `set`, counts for each of `per`, up to `limit` times; a count
    `for` "that" player is made for whoever has the number. `multiply` applies after every `add`, is
    never negative, and rounds down. A number that is true or false is `set`.
    """

    number: Name
    set: Signed | bool | None = None
    add: Signed = 0
    multiply: float | None = None
    at_least: Signed | None = None
    at_most: Signed | None = None

    @property
    def name(self) -> str:
        return self.number

    def _changes(self) -> list[Adjustment]:
        given: dict[Any, float | None] = {Set: self.set, Add: self.add or None}
        given |= {Multiply: self.multiply, AtLeast: self.at_least, AtMost: self.at_most}
        return [kind(value) for kind, value in given.items() if value is not None]

    def hookimpls_for(self, rules: Rules) -> Answers:
        def scaled(effect: Adjust, source: Source, game: Board, area: str | None) -> Any:
            amount = effect.scaled(self.add or self.set or 0, game, source, area)
            return Set(amount) if not self.add else Add(amount) if amount else None

        if self.number not in number_hooks(rules):  # `check` says so
            return
        takes = parameters(rules, self.number)
        for fixed in self._changes():
            varies = self.per is not None and isinstance(fixed, Add if self.add else Set)
            yield self.answerer(takes, scaled if varies else functools.partial(_always, fixed))

    def describe(self, rules: Rules) -> str:
        noun = noun_of(rules, self.number)
        known = phrase(rules, self.number) or _plain_phrase(rules, self.number)
        if _is_boolean(rules, self.number) or (known.other and self._changes() == [Set(0)]):
            return self.worded(rules, known.text if self.set else known.other)
        if known.noun == "" and phrase(rules, self.number):
            noun = Noun("", "")
        first, *rest = self._changes() or [Add(0)]
        if self.set == 0 and self.add > 0:  # one sum, in place of "none, plus some"
            first, rest = Set(self.add), rest[1:]
        per = self.scale(
            self.add or self.set or 0, rules
        )  # it follows the `add`, wherever that comes
        scale = "" if any(isinstance(change, Add) for change in rest) else per
        for change in rest:
            scale += f", {_then(change)}{per if isinstance(change, Add) else ''}"
        scale += "," if rest and self.if_ else ""
        if isinstance(first, Set) and scale.startswith(" for"):
            scale += ", in place of the usual amount,"
        n = _amount(first, noun)
        return self.worded(rules, known.text, scale, n=n, some=n.replace(" more ", " "))

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.number not in (known := number_hooks(rules)):
            yield unknown("number", self.number, known)
            return
        yield from self.subject_problems(rules)
        if _is_boolean(rules, self.number):
            if self.set not in (True, False) or len(self._changes()) > 1:
                yield f"{self.number} is true or false; write set = true or set = false"
        elif isinstance(self.set, bool):
            yield f"{self.number} is a number, so it cannot be set to true or false"
        if not self._changes():
            yield "it changes nothing; give it add, set, multiply, at-least or at-most"
        if not 0 <= (self.multiply or 0) <= MOST_TIMES:
            yield f"multiply must be from 0 to {MOST_TIMES}"
        if (self.per and not (self.add or self.set)) or (self.limit is not None and not self.per):
            yield "limit goes with per, and per with add or set"


def _always(change: Adjustment, *_: object) -> Adjustment:
    return change


def _is_boolean(rules: Rules, name: str) -> bool:
    return getattr(rules.hook(hook_name(name)), "gives", None) is bool


def _plain_phrase(rules: Rules, name: str) -> Phrase:
    if not _is_boolean(rules, name):
        return Phrase(name, "{who} <have> {n}")
    quality = name.replace("-", " ")
    counts = f'<count> as "{quality}"'
    return Phrase(name, f"{{who}} {counts}", other=f"{{who}} never {counts}")


def _amount(change: Adjustment, noun: Noun) -> str:
    """Such as "1 more die", "2 dice fewer" or "at most 1 attack"."""
    value, mass = abs(change.value), noun.one == noun.many
    if isinstance(change, Multiply):
        how = {0.5: "half", 2: "twice"}.get(value, f"{value:g} times")
        return spaced(how, "as much" if mass else "as many", noun.many, _rounding(change))
    if change.value >= ALL and isinstance(change, Set) and not mass:
        return f"any number of {noun.many}"
    if isinstance(change, Add):
        if change.value < 0 and not mass:
            return f"{value} {noun(value)} fewer"
        return f"{value} {'more' if change.value >= 0 else 'less'} {noun(value)}"
    if change.value == 0 and noun.one and not isinstance(change, AtLeast):
        return f"no {noun.many}"
    how = {AtLeast: "at least", AtMost: "at most"}.get(type(change), "")
    return spaced(how, str(change.value), noun(value))


def _then(change: Adjustment) -> str:
    if isinstance(change, Add):
        return f"{'plus' if change.value > 0 else 'less'} {abs(change.value)}"
    if isinstance(change, Multiply):
        return spaced(f"times {change.value:g}", _rounding(change))
    return f"to a {'minimum' if isinstance(change, AtLeast) else 'maximum'} of {change.value}"


def _rounding(change: Multiply) -> str:
    return "(rounded down)" if change.value % 1 else ""


_ADVERBS = {"add": "also", "remove": "never", "keep": "", "set": ""}


@frozen(kw_only=True)
class AdjustList(_OnHook):
    """Lasting: changes a `list` of areas or figures, such as the targets that can be chosen.

    The `change` is to `add`, `remove`, `keep` only, or `set` it to some `areas` or `pieces`. Pieces
    that are added or set are those in the area concerned, unless `areas` says where they are. One
    such as `this` may be anywhere.
    A change to `neighbours` holds one way, unless it is made `both-ways`.
    """

    list: Name
    change: Literal["add", "remove", "keep", "set"] = "add"
    areas: Areas | None = None
    pieces: Figures | None = None
    both_ways: bool = False

    @property
    def name(self) -> str:
        return self.list

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return {"if_": _OnHook.gives(self, rules)["if_"]}

    def hookimpls_for(self, rules: Rules) -> Answers:
        if self.list in _list_hooks(rules):  # if not, `check` says so
            yield self.answerer(parameters(rules, self.list), AdjustList._changed)
        if self.both_ways:
            back = attrs.evolve(self, where=self.areas, areas=self.where or HERE, both_ways=False)
            yield from back.hookimpls_for(rules)

    def _changed(self, source: Source, game: Board, area: str | None) -> Adjustment:
        every: Sequence[Any]
        chosen: Sequence[Any]
        if self.pieces:
            nearby = (area,) if area and self.change in ("add", "set") else game.areas
            places = self.areas.find(game, source) if self.areas else nearby
            every, chosen = game.figures(), self.pieces.find(game, source, places)
        else:
            every, chosen = tuple(game.areas), (self.areas or ANYWHERE).find(game, source)
            chosen = [other for other in chosen if self.list != "neighbours" or other != area]
        if self.change == "remove":
            return AtMost([item for item in every if item not in chosen])
        return {"add": AtLeast, "keep": AtMost, "set": Set}[self.change](chosen)

    def describe(self, rules: Rules) -> str:
        if self.pieces:
            found = _phrasing.subject(self.pieces, rules)[0]
            if self.areas:
                found = spaced(found, _phrasing.place(self.areas, rules))
            elif self.change in ("add", "set") and not self.pieces.is_pointer:
                found += f" in the same {words(rules).area}"
        else:
            found = _phrasing.area_noun(self.areas or ANYWHERE, rules)
        usual = f"{{who}} {{adverb}} <have> {{list}} among the {self.list.replace('-', ' ')}"
        template = getattr(phrase(rules, self.list), "text", usual)
        if self.both_ways:
            never = "do not " * (self.change == "remove")
            template = f"for {{who}}, {{area}} and {{list}} {never}border each other"
        found = f"only {found}" if self.change in ("keep", "set") else found
        text = self.worded(rules, template, adverb=_ADVERBS[self.change], list=found)
        return text.replace(" for only ", " only for ")

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.list not in (known := _list_hooks(rules)):
            yield unknown("list", self.list, known)
            return
        yield from self.subject_problems(rules)
        if known[self.list] and not self.pieces:
            yield f"{self.list} takes `pieces`"
        if not known[self.list] and (self.pieces or not self.areas):
            yield f"{self.list} takes `areas`, and no `pieces`"
        if self.both_ways and (self.list != "neighbours" or self.change not in ("add", "remove")):
            yield "both-ways is for adding or removing neighbours"


@functools.lru_cache(maxsize=16)
def _list_hooks(rules: Rules) -> dict[str, bool]:
    """The hooks that give areas or figures, with whether it is figures."""
    found = {}
    for name in rules.hooks:
        hook = rules.hook(name)
        if hook and hook.kind == "adjust" and typing.get_origin(hook.gives) is tuple:
            item = typing.get_args(hook.gives)[0]
            if item is Figure or item == AreaId:
                found[slug(name)] = item is Figure
    return found
