"""Effects that hold others, and say whether, where, for whom or how often those resolve."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, Literal, TypeGuard

from attrs import evolve, field, frozen

from meeplug import (
    Board,
    Effect,
    Event,
    Game,
    Rules,
    Step,
    Steps,
    Term,
    ask,
    hookspec,
    resolve,
    step,
)

from . import _phrasing
from ._base import (
    THAT_MANY,
    AreaRule,
    Rule,
    Scaled,
    bound,
    can_pay,
    demand,
    is_possible,
    one_off,
    parts_of,
    rebuilt,
)
from ._english import (
    a,
    clause,
    counted,
    done_by,
    is_command,
    joined,
    moved,
    sentence,
    spaced,
    theirs,
    times,
    told,
    with_subject,
)
from ._lasting import Answers, Until, note_use, uses
from ._notes import Pointed, choice_noted, events_of, pointed_seat
from ._pieces import HIDDEN, Figures, Period, Whose, is_of
from ._terms import ANYWHERE, Areas, Condition, Count, leaders
from ._vocabulary import Source, chooser, here, placed_in, used_by, words

INNER = ("if_", "pay", "then", "else_")


@frozen(kw_only=True)
class Block(Rule):
    """The base for an effect that resolves others, `then`."""

    id: ClassVar[str] = ""
    then: tuple[Effect, ...]
    is_price: bool = field(default=False, eq=False, metadata=HIDDEN)  # as `_as_price` marks it

    def is_possible(self, game: Board, source: Source) -> bool:
        return all(is_possible(effect, game, source) for effect in self.then)

    def hookimpls_for(self, rules: Rules) -> Answers:
        yield from self.hookimpls()
        yield from delayed_answers(self, rules)

    @property
    def lasts(self) -> bool:
        return not self.resolves or any(isinstance(part, Until) for part in parts_of(self))

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from one_off(self.then) if self.then else ["then needs at least one effect"]


def _as_price[T](part: T) -> T:
    """Mark a part of a price, so that a choice within it offers only what can be paid in full."""
    return evolve(part, is_price=True) if isinstance(part, Block | OneOf) else part


def delayed_answers(effect: Effect, rules: Rules) -> Answers:
    """An `until` or a remembered choice within an effect must be listening before it resolves."""
    for part in dict.fromkeys(part for part in parts_of(effect) if _listens(part, rules)):
        yield from part.hookimpls_for(rules)


def _listens(part: Effect | Term, rules: Rules) -> TypeGuard[Effect]:
    if not isinstance(part, Effect) or not part.resolves or isinstance(part, (Block, OneOf)):
        return False
    remembers = part.lasts and "memory" in getattr(part, "needs", lambda rules: ())(rules)
    return remembers or isinstance(part, Until)


@frozen(kw_only=True)
class Gate(Block):
    """The base for a block with terms: `if` something holds, `once` in a while, or at a price.

    `times` allows that many in place of once. If it is `optional`, or there is something to `pay`,
    its player is asked. A price must be possible in full. It counts as paid even if another rule
    then prevents it.
    """

    id: ClassVar[str] = ""
    if_: Condition | None = None
    once: Period | None = None
    times: int = 1
    optional: bool = False
    pay: tuple[Effect, ...] = ()
    else_: tuple[Effect, ...] = ()
    is_personal: bool = field(default=False, eq=False, metadata=HIDDEN)  # each has their own `once`

    def holds(self, game: Board, source: Source) -> bool:
        """Whether its `if` holds."""
        return self.if_ is None or self.if_.holds(game, source, here(game, source))

    def is_open(self, game: Board, source: Source) -> bool:
        """Whether it is not used up, and can be paid for."""
        if self.once:
            used = uses(game, self, source, events_of(game, self.once))
            if sum(e.seat == source.owner or not self.is_personal for e in used) >= self.times:
                return False
        return can_pay(self.pay, game, source)

    def enter(self, game: Board, source: Source) -> Steps:
        """The steps that follow, now that its moment has come."""
        if not self.holds(game, source):
            return resolve(self.else_, source)
        if self.once or self.optional or self.pay:
            return try_gate(self, source)
        return resolve(self.then, source)

    def carried_out(self, source: Source) -> list[Step]:
        """The steps that use it up, pay for it and resolve it."""
        steps = [note_use(self, source)] if self.once else []
        steps += resolve(rebuilt(self.pay[:1], _as_price), source)
        if rest := self.pay[1:]:
            return [*steps, pay_on(evolve(self, once=None, pay=rest), source)]
        return steps + resolve(self.then, source)

    def outcome(self, rules: Rules) -> str:
        """What happens, from the `if` on, as a clause."""
        is_asked = self.pay or self.optional
        then = told(self.then, rules, apart=not (self.if_ or is_asked))[:-1]
        if self.pay:
            link = " to" if is_command(then) else ". If you do,"
            then = f"you may {self.price(rules)}{link} {then}"
        elif self.optional:
            first, *rest = self.then
            then = told([first], rules)[:-1]
            then = f"you may {then}" if is_command(then) else f"if you wish, {then}"
            then += f". If you do, {told(rest, rules)[:-1]}" if rest else ""
        # It must be plain how far the "if" reaches, and which one an "otherwise" belongs to.
        is_long = "otherwise" in then.lower() or ("; then" in then and not is_asked)
        link = ", do the following: " if is_long else ", "
        if self.else_:
            otherwise = told(self.else_, rules)[:-1]
            lead = ". Otherwise" if re.search("[;.]", then + otherwise) else "; otherwise"
            refusal = ". If you cannot or do not" if self.if_ else ". If you do not"
            then += f"{refusal if is_asked else lead}, {otherwise}"
        return link.join(filter(None, [_phrasing.proviso(self.if_, rules), then]))

    def price(self, rules: Rules) -> str:
        """Such as "pay 2 PP and discard 1 card"."""
        clauses = (clause(each.describe(rules)) for each in self.pay)
        return joined(f"pay {c[5:]}" if c.startswith("lose ") else c for c in clauses)

    def worded(self, rules: Rules, *parts: str) -> str:
        """A sentence of these clauses, after how often it can happen."""
        often = f"{times(self.times)} per {_phrasing.period(rules, self.once)}" if self.once else ""
        often = f"up to {often}" if self.times > 2 else often
        return sentence(", ".join(part.rstrip(",") for part in (often, *parts) if part))

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from Block.problems(self, rules)
        yield from one_off((*self.pay, *self.else_))
        if self.times != 1 and not (self.once and self.times):
            yield 'times goes with once, as in once = "game", times = 3'
        if {"until", "discard-this"} <= {effect.id for effect in (*self.pay, *self.then)}:
            yield 'an `until` ends with its card, so do not discard that; write once = "game"'
        if any(isinstance(price, Until) for price in self.pay):
            yield "an `until` is no price; put it in `then`"
        if self.else_ and not (self.if_ or self.optional or self.pay or self.once):
            yield "else goes with if, once, optional or pay"


@step
def pay_on(game: Game, effect: Gate, source: Source) -> Steps:
    """A choice for one part of a price may have used up what the rest needs."""
    return effect.carried_out(source) if effect.is_open(game, source) else None


@step
def try_gate(game: Game, effect: Gate, source: Source) -> Steps:
    otherwise = resolve(effect.else_, source)
    if not effect.is_open(game, source):
        return otherwise
    if not (effect.optional or effect.pay):
        return effect.carried_out(source)
    offer = sentence(evolve(effect, if_=None, else_=(), optional=True).outcome(game.rules))
    prompt = f"{game.entry(source).title}: {offer}"
    return ask.yes_no(chooser(game, source), prompt, effect.carried_out(source), otherwise)


@frozen(kw_only=True)
class Do(Gate):
    """Resolves `then` on its terms: `if` something holds, by choice, or at a price; or `else`."""

    def resolve(self, game: Game, source: Source) -> Steps:
        return self.enter(game, source)

    def describe(self, rules: Rules) -> str:
        return self.worded(rules, self.outcome(rules))


@frozen(kw_only=True)
class InAreas(Block, AreaRule):
    """Resolves `then` in each of some areas as "here", or in one: by `choose`, or at `random`."""

    choose: bool = False
    random: bool = False
    if_: Condition | None = None

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return dict.fromkeys(INNER, ("here",))

    def _areas(self, game: Board, source: Source, in_full: bool) -> list[str]:
        return [
            area
            for area in self.where.find(game, source)
            if not self.if_ or self.if_.holds(game, source, area)
            if not in_full or Block.is_possible(self, game, placed_in(source, area))
        ]

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(self._areas(game, source, True))

    def resolve(self, game: Game, source: Source) -> Steps:
        def there(area: str) -> list[Step]:
            return resolve(self.then, placed_in(source, area))

        areas = self._areas(game, source, self.is_price)
        if self.random:
            areas = game.random.shuffled(areas)[:1]
        elif self.choose:
            prompt = f"{game.entry(source).title}: choose {a(words(game.rules).area)}."
            return ask.area(chooser(game, source), prompt, areas, there)
        return [pending for area in areas for pending in there(area)]

    def describe(self, rules: Rules) -> str:
        rest = ", ".join(filter(None, [_phrasing.proviso(self.if_, rules), told(self.then, rules)]))
        article = "one random" if self.random else "one" if self.choose else "each"
        place = self.where.describe(rules, "in", article)
        if self.where.scope == "here":
            return sentence(spaced(place.removeprefix("here").removeprefix(", "), rest))
        if owner := re.fullmatch(r"in (your|([\w ]+)'s) (\w+)", place):  # it is one figure's area
            whose = "their" if owner[2] and owner[2] in rest else owner[1]
            rest = re.sub(r"\bthis (?=[Aa]rea|region|room)", f"{whose} ", rest)
            return sentence(moved(rest, f"in {whose} {owner[3]}"))
        if not self.choose or self.random or self.if_:
            return sentence(f"{place}, {moved(rest)}")
        place = place.removeprefix("in ")
        choice = f"choose {a(place.removeprefix('one ')) if place.startswith('one ') else place}"
        if not (others := [each for each in self.then if each != Remember(the="area")]):
            return sentence(choice)
        rest = moved(told(others, rules))
        return sentence(f"{choice}{' and' if is_command(rest) else ':'} {rest}")


@frozen(kw_only=True)
class ForPlayers(Block, AreaRule):
    """Resolves `then` with each of some players as "you", or with `choose` one of them.

    `whose` may be `that` player, who brought an event about; the `owner` of that figure; the
    `chosen` one that `remember` has noted; the `active` one, whose turn it is or last was; the
    `next` one at the table; or the `card-owner`, for use within another `for-players`. With
    `having`, only those with such a figure in `where` count.
    `most` and `least` keep the leaders. A `once` within it is counted for each player.
    """

    where: Areas = ANYWHERE
    whose: Whose | Literal["that", "owner"] | Pointed = "any"
    having: Figures | None = None
    if_: Condition | None = None
    most: Count | None = None
    least: Count | None = None
    choose: bool = False
    bound: str = field(default="", eq=False, metadata=HIDDEN)

    def needs(self, rules: Rules) -> list[str]:
        if self.whose in ("any", "chosen", "active"):
            return []
        return [{"that": "doer", "owner": "that"}.get(self.whose, "you")]

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return dict.fromkeys((*INNER, "having", "most", "least"), ("you",))

    @property
    def is_about_others(self) -> bool:
        """Whether the text that follows it must say who acts."""
        return self.whose not in ("own", "card-owner") and self.then != (Remember(the="player"),)

    def ranking(self) -> tuple[Count | None, Count | None]:
        """What they must have the most of, and the least of."""
        return self.most, self.least

    def seats(self, game: Board, source: Source) -> list[str]:
        """The players whom it is for."""
        if self.whose not in ("own", "enemy", "any"):
            is_bound = self.whose in ("that", "owner")
            wanted = self.bound if is_bound else pointed_seat(game, source, self.whose)
            seats = [seat for seat in game.seats if seat == wanted]
        else:
            seats = [seat for seat in game.seats if is_of(self.whose, seat, source)]
        if having := self.having:
            areas, own = self.where.find(game, source), self._own(having)
            found = {s: own.find(game, used_by(source, s), areas, "targeting") for s in seats}
            seats = [s for s in seats if any(figure.area in areas for figure in found[s])]
        area = here(game, source)
        if self.if_:
            seats = [seat for seat in seats if self.if_.holds(game, used_by(source, seat), area)]
        seats = leaders(game, source, area, seats, *self.ranking())
        return [
            seat
            for seat in seats
            if not self.is_price or Block.is_possible(self, game, used_by(source, seat))
        ]

    def is_possible(self, game: Board, source: Source) -> bool:
        return bool(_as_price(self).seats(game, source))

    @staticmethod
    def _own(having: Figures) -> Figures:
        return evolve(having, whose="own") if having.whose == "any" else having

    @property
    def _theirs(self) -> tuple[Effect, ...]:
        """Its `then`, in which a rival cannot dodge a penalty by an option that does nothing.

        The card's owner chooses freely, even within what a rival must do.
        """

        def forced[T](part: T) -> T:
            return evolve(part, is_forced=is_rival) if isinstance(part, OneOf) else part

        is_rival = self.whose in ("enemy", "that", "owner", "chosen", "next")
        return rebuilt(self.then, forced) if is_rival or self.whose == "card-owner" else self.then

    def resolve(self, game: Game, source: Source) -> Steps:
        def personal[T](part: T) -> T:
            return evolve(part, is_personal=True) if isinstance(part, Gate) and part.once else part

        def as_theirs(seat: str) -> list[Step]:
            return resolve(then, used_by(source, seat))

        then = rebuilt(self._theirs, personal)

        if self.choose:
            prompt = f"{game.entry(source).title}: choose {a(words(game.rules).player)}."
            return ask.seat(chooser(game, source), prompt, self.seats(game, source), as_theirs)
        return [pending for seat in self.seats(game, source) for pending in as_theirs(seat)]

    def who(self, rules: Rules) -> str:
        """Such as "each rival with a Cultist here"."""
        player, article = words(rules).player, "a" if self.choose else "each"
        article = "the" if self.choose and any(self.ranking()) else article
        who = {"that": f"that {player}", "owner": "the owner of that figure"}.get(self.whose)
        who = who or _phrasing.players(self.whose, rules, article)[0]
        has = []
        if self.having:
            figure = a(_phrasing.figures(self._own(self.having), rules, False, bare=True))
            place = _phrasing.place(self.where, rules)
            if words(rules).pieces and self.having.noun(rules) in (player, words(rules).figure):
                who = spaced(who, place)  # each player is a figure
            else:
                has.append(spaced(figure, place))
        most, least = self.ranking()
        if count := most or least:
            has.append(_phrasing.extreme(count, rules, bool(most), "here"))
        tie = "(you break ties)" if count and self.choose else ""
        who = spaced(who, f"with {joined(has)}" if has else "", tie)
        proviso = theirs(_phrasing.proviso(self.if_, rules))
        if proviso.startswith("if they have ") and proviso.count("they") == 1:
            what = proviso.removeprefix("if they have ")
            return f"{who} (of those who have {what})" if count else f"{who} who has {what}"
        return f"{who}, {proviso}," if proviso else who

    def describe(self, rules: Rules) -> str:
        if self.whose == "own" or (self.whose == "card-owner" and self.bound):
            text = with_subject(told(self._theirs, rules))
            return sentence(re.sub(r"\b(you\w*|rival\b)", r"\1_", text) if self.bound else text)
        return keeping_you(self, lambda effect: effect._about_them(rules))

    def _about_them(self, rules: Rules) -> str:
        who = self.who(rules)
        others = [each for each in self._theirs if each != Remember(the="player")]
        if len(others) == len(self.then) and not who.startswith(("a ", "an")):
            return done_by(who, others, rules)
        rest = done_by(f"that {words(rules).player}", others, rules) if others else ""
        rest = rest.replace(f"of the chosen {words(rules).player}", "of theirs")
        return spaced(sentence(f"choose {re.sub('^each', 'the', who)}"), rest)

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from Block.problems(self, rules)
        if not self.where.is_everywhere and not self.having:
            yield "where goes with having; write having = {} for any figure"
        if all(self.ranking()):
            yield "give most or least, not both"


def keeping_you[T](effect: T, describe: Callable[[T], str]) -> str:
    """Describe an effect that is about other players, with its card's owner still called "you".

    Meanwhile that "you" is spelt `you_`, so that `theirs` leaves it alone.
    """

    def mark(part: Any) -> Any:
        is_owner = getattr(part, "whose", "") == "card-owner" and not part.bound
        return evolve(part, bound="you") if is_owner else part

    if (marked := rebuilt(effect, mark)) is effect:
        return describe(effect)
    return re.sub(r"\b([Yy]ou[a-z]*|rival)_+", r"\1", describe(marked))


@frozen(kw_only=True)
class OneOf(Rule):
    """Resolves one of `options`, as chosen. With `whose`, those players pick at the same time.

    A `do` with no `else` is offered only if its terms can be met, and whoever picks it must pay.
    A rival whom `for-players` makes choose must pick one that they can do in full, if there is any.
    """

    options: tuple[Effect, ...]
    whose: Whose | None = None
    is_price: bool = field(default=False, eq=False, metadata=HIDDEN)
    is_forced: bool = field(default=False, eq=False, metadata=HIDDEN)

    def is_possible(self, game: Board, source: Source) -> bool:
        return any(is_possible(option, game, source) for option in self.options)

    def _offered(self, game: Board, source: Source) -> dict[int, Effect]:
        """The options that may be picked, by number."""
        offered = {
            number: each
            for number, each in enumerate(self.options, 1)
            if not _is_deal(each) or (each.holds(game, source) and each.is_open(game, source))
        }
        if not (self.is_price or self.is_forced):
            return offered
        in_full = {n: each for n, each in offered.items() if can_pay([each], game, source)}
        return in_full if in_full or self.is_price else offered

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return {"options": ["you"] if self.whose else []}

    def hookimpls_for(self, rules: Rules) -> Answers:
        return delayed_answers(self, rules)

    @property
    def lasts(self) -> bool:
        return any(isinstance(part, Until) for part in parts_of(self))

    def resolve(self, game: Game, source: Source) -> Steps:
        def choice(source: Source) -> Step:
            offered = self._offered(game, source)
            texts = [f"{n}: {sentence(_as_option(e, game.rules))}" for n, e in offered.items()]
            return ask.number(
                chooser(game, source),
                f"{game.entry(source).title}: choose. {' '.join(texts)}",
                offered,
                lambda number: _taken(offered[number], source),
            )

        if self.whose is None:
            return choice(source)
        seats = [seat for seat in game.seats if is_of(self.whose, seat, source)]
        return ask.secretly(choice(used_by(source, seat)) for seat in seats)

    def describe(self, rules: Rules) -> str:
        if self.whose in (None, "own"):
            which = "an option that is possible" if self.is_forced else "one"
            return f"Choose {which}: {self._listed(rules)}."
        who = _phrasing.players(self.whose or "", rules)[0]
        options = keeping_you(self, lambda effect: theirs(with_subject(effect._listed(rules))))
        return sentence(f"{who} secretly chooses one, and then all reveal: {options}")

    def _listed(self, rules: Rules) -> str:
        options = [_as_option(option, rules) for option in self.options]
        if self.is_forced or self.whose not in (None, "own") or _has_others(self.options):
            options = list(map(with_subject, options))
        if re.search("[,:;]", "".join(options)):
            options = [f"({number}) {text}" for number, text in enumerate(options, 1)]
        return "; or ".join(options)

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from one_off(self.options)
        if not 2 <= len(self.options) <= 100:
            yield "options needs from 2 to 100 effects"


def _has_others(effects: tuple[Effect, ...]) -> bool:
    return any(isinstance(part, ForPlayers) for part in parts_of(effects))


def _is_deal(option: Effect) -> TypeGuard[Do]:
    return isinstance(option, Do) and not option.else_


def _taken(option: Effect, source: Source) -> list[Step]:
    if _is_deal(option) and option.pay:  # asking again would let a penalty be dodged
        return option.carried_out(source)
    return resolve([option], source)


def _as_option(option: Effect, rules: Rules) -> str:
    text = clause(option.describe(rules))
    if _is_deal(option) and option.pay:
        return text.replace("you may ", "", 1).replace(". If you do,", ", and", 1)
    return text


@frozen(kw_only=True)
class Repeat(Block, Scaled):
    """Resolves `then` some `times`, or that many for each of `per`."""

    times: int = 1

    def demand(self, game: Board, source: Source) -> tuple[Hashable, int, int]:
        what, wanted, there = demand(self.then[0], game, source)
        return what, wanted * self.scaled(self.times, game, source), there

    def resolve(self, game: Game, source: Source) -> Steps:
        return resolve(self.then, source) * self.scaled(self.times, game, source)

    def describe(self, rules: Rules) -> str:
        often = times(self.times) + self.scale(self.times, rules)
        then = told(self.then, rules).replace("If you do,", "Each time that you do,")
        return sentence(
            f"up to {often}, {then}" if then.startswith("you may") else f"do this {often}: {then}"
        )


@frozen(kw_only=True)
class Remember(Rule):
    """Notes that `figure`, the `player` who is "you", or the `area` that is "here", as `chosen`.

    Put it inside whatever makes the choice. A card or figure keeps its latest note of each
    sort, and a figure's area is noted with it.
    """

    the: Literal["figure", "player", "area"]
    bound: str = field(default="", eq=False, metadata=HIDDEN)
    which: ClassVar[str] = "that"
    """The word whose meaning it needs filled in."""

    def needs(self, rules: Rules) -> list[str]:
        return [{"figure": "that", "player": "you", "area": "here"}[self.the]]

    def resolve(self, game: Game, source: Source) -> None:
        figure = game.figure(self.bound) if self.the == "figure" else None
        seat = source.owner if self.the == "player" else None
        area = figure.area if figure else here(game, source) if self.the == "area" else None
        if figure or seat or area:
            game.emit(
                choice_noted, seat=seat, area=area, figure=figure, what=source.id, cause=source.name
            )

    def describe(self, rules: Rules) -> str:
        own = words(rules)
        if self.the == "player":
            return f"Become the chosen {own.player}."
        if self.the == "area":
            return f"This {own.area} becomes the chosen {own.area}."
        return "Choose that figure."


@hookspec.react("{cause}: the roll is {what}.")
def card_rolled(game: Board, event: Event) -> Steps:
    """The effect `roll` on the card or figure `cause` has rolled `what`, for `amount` successes.

    Example:
        return curse_luck(event.seat) if not event.amount else None
    """


@frozen(kw_only=True)
class Roll(Block, Scaled):
    """Rolls `dice`. If any shows `at-least` so much, `then` resolves, and otherwise `else`.

    The number of those that do is `that`, for a count.
    """

    dice: int = 1
    sides: int = 6
    at_least: int = 4
    then: tuple[Effect, ...] = ()
    else_: tuple[Effect, ...] = ()

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return {"then": ("amount",)}

    def resolve(self, game: Game, source: Source) -> Steps:
        rolled = game.roll(self.scaled(self.dice, game, source), self.sides)
        successes = sum(die >= self.at_least for die in rolled)
        if rolled:
            shown = " ".join(map(str, rolled))
            game.emit(
                card_rolled, seat=source.owner, cause=source.name, what=shown, amount=successes
            )
        return resolve(bound(self.then, amount=successes) if successes else self.else_, source)

    def describe(self, rules: Rules) -> str:
        sided = f"{self.sides}-sided " if self.sides != 6 else ""
        dice = counted(self.dice, f"{sided}die") + self.scale(self.dice, rules)
        result = f"{self.at_least}{' or more' if self.at_least < self.sides else ''}"
        if not self.then:
            test = "unless it shows" if self.dice == 1 and not self.per else "unless any shows"
            return sentence(f"roll {dice}: {test} {result}, {told(self.else_, rules)}")
        then = named_amount(told(self.then, rules)[:-1], "die that does", "dice that do")
        test = f"on {result}" if self.dice == 1 and not self.per else f"if any shows {result}"
        if THAT_MANY.search(then):
            test = f"count those that show {result}; if there are any"
        otherwise = f"; otherwise, {told(self.else_, rules)}" if self.else_ else ""
        return sentence(f"roll {dice}: {test}, {then}{otherwise}")

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from one_off((*self.then, *self.else_))
        if not (self.then or self.else_):
            yield "it needs a then or an else"
        if not 1 <= self.at_least <= self.sides:
            yield f"at-least must be from 1 to the {self.sides} sides of the die"


def named_amount(text: str, one: str, many: str) -> str:
    """Text in which the amount of `that` goes by its proper name."""
    return text.replace(_phrasing.AMOUNT.many, many).replace(_phrasing.AMOUNT.one, one)
