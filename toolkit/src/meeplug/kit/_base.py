"""What the kit's effects have in common, and how one is fitted to its place and its event."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from meeplug import ActionType, Board, Effect, Rules, Term

from . import _phrasing
from ._english import Noun, moved, theirs
from ._pieces import OWN, Cards
from ._terms import HERE, Areas, Count
from ._vocabulary import Source, effects_in_use, here, words

THAT_MANY = re.compile("that (?:many|much)")  # as `amount_of` writes it
_LACKING = {
    "here": 'acts "here", but this lies in no {area}; give it a `where`',
    "this": 'is about "this" figure, but it is on no figure',
    "you": 'is about "you", but this belongs to no {player}; '
    'put `for-players` around a one-off effect, or give a lasting one or its figures whose = "any"',
    "bearer": "serves whoever bears it, but it is on no figure or item",
    "ground": "acts where it lies, but this lies in no {area}",
    "card": "is about this card, but it is on no card that an effect may discard or move",
    "hand": "acts while its card is in the hand, so it does nothing among the `effects`",
    "memory": "needs a card in play, to keep its choice or counters; or else name `figures`",
    "unseen": "waits in hiding, but this is never hidden or played face down",
    "held": "is played from the hand, but this is never in one; add `in-play = true`",
    "stay": "lasts for a while, but its card will have gone; put it in an `action` or a `when`",
    "that": 'is about "that" figure, but no event or choice around it has one',
    "that card": 'is about "that" card, but no event around it has one',
    "doer": 'is about "that" player or the "doer", but no event around it has one',
    "amount": 'counts "that", but no event or roll around it has an amount',
}


@frozen(kw_only=True)
class Rule(Effect):
    """The base of the kit's effects: one that says what it needs, and whether it can be done."""

    id: ClassVar[str] = ""

    def needs(self, rules: Rules) -> Iterable[str]:
        """What its card or figure must have: here, this, you, card, stay, that, doer or amount."""
        return ["you"] if getattr(self, "whose", None) in ("own", "enemy") else []

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        """What it supplies to the effects and terms under each of its keys."""
        return {}

    def is_possible(self, game: Board, source: Source) -> bool:
        """Whether it could be done in full now, as a payment must be."""
        _, wanted, there = self.demand(game, source)
        return wanted <= there

    def demand(self, game: Board, source: Source) -> tuple[Hashable, int, int]:
        """What it uses up, how much of that, and how much there is. Prices that share it add up."""
        return None, 0, 0

    def problems(self, rules: Rules) -> Iterable[str]:
        """What is wrong with its own keys."""
        return ()

    def check(self, rules: Rules) -> Iterator[str]:
        if self.id in words(rules).lacks:
            yield f"{rules.plugins[rules.game].title} has no use for '{self.id}'"
            return
        kept = getattr(self, "mark", None) or getattr(self, "counter", None)
        if kept in words(rules).keeps:
            yield f"only the game's own rules may change '{kept}'"
        yield from list(self.problems(rules)) or words(rules).problems(rules, self)


def _areas(where: Any) -> Areas:
    return Areas(scope=where) if isinstance(where, str) else where  # type: ignore[arg-type]


@frozen(kw_only=True, slots=False)  # so that it can be one of several bases
class AreaRule(Rule):
    """An effect with a `where`, which is "here" unless given."""

    id: ClassVar[str] = ""
    where: Areas = field(default=HERE, converter=_areas)

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        # A figure that is pointed at is found wherever it is, so it needs no "here".
        figures = getattr(self, "figures", OWN)
        return {"where": ["here"] if figures is None or figures.is_pointer else []}


@frozen(kw_only=True, slots=False)
class Scaled:
    """An amount that counts once for each of `per`, up to `limit` times."""

    per: Count | None = None
    limit: int | None = None

    def scaled(self, amount: int, game: Board, source: Source, area: str | None = "") -> int:
        """An amount as it comes to in an area: here by default, or with None on the whole map."""
        if self.per is None:
            return amount
        count = self.per.of(game, source, here(game, source) if area == "" else area)
        return amount * (count if self.limit is None else min(count, self.limit))

    def amount_of(
        self, amount: int, noun: Noun, rules: Rules, where: str = "here"
    ) -> tuple[str, str]:
        """Such as "2 Wounds" or "that many Wounds", and the `scale` that follows its clause."""
        is_that = self.per and self.per == type(self.per)(that=True)
        if is_that and abs(amount) == 1 and self.limit is None:
            is_mass = noun.one == noun.many != noun.many.upper()
            return f"that {'much' if is_mass else 'many'} {noun.many}", ""
        return f"{abs(amount)} {noun(abs(amount))}", self.scale(amount, rules, where)

    def scale(self, amount: int, rules: Rules, where: str = "here") -> str:
        """Such as " for each card in your hand, up to 3"."""
        if self.per is None:
            return ""
        most = "" if self.limit is None else f", up to {abs(amount) * self.limit},"
        return f" {_phrasing.each(self.per, rules, where)}{most}"


def _fields(thing: Effect | Term) -> list[tuple[str, Any]]:
    """Those that may hold an effect or a term."""
    values = [(f.name, getattr(thing, f.name)) for f in thing.__attrs_attrs__]
    return [pair for pair in values if pair[1] and isinstance(pair[1], (tuple, Effect, Term))]


def parts_of(value: Any) -> Iterator[Effect | Term]:
    """Some effects, and every effect and term within them."""
    if isinstance(value, (tuple, list)):
        for item in value:
            yield from parts_of(item)
    elif isinstance(value, (Effect, Term)):
        yield value
        for _, inner in _fields(value):
            yield from parts_of(inner)


def rebuilt[T](value: T, change: Callable[[Any], Any]) -> T:
    """Some effects, with `change` applied to each of their parts from the inside out."""
    if isinstance(value, tuple):
        items = tuple([rebuilt(item, change) for item in value])
        return value if all(a is b for a, b in zip(items, value, strict=True)) else items  # type: ignore[return-value]
    if not isinstance(value, (Effect, Term)):
        return value
    changed = {
        n.lstrip("_"): new for n, old in _fields(value) if (new := rebuilt(old, change)) is not old
    }
    return change(evolve(value, **changed) if changed else value)  # type: ignore[no-any-return]


def bound[T](value: T, **known: Any) -> T:
    """Effects with what their words stand for filled in: `that`, `doer`, `amount` and seats.

    It is then a part of them, so it is saved with any step that waits.
    """

    def bind(part: Any) -> Any:
        if not hasattr(part, "bound"):
            return part
        if getattr(part, "for_", "") == "that" and "that seat" in known:
            part = evolve(part, bound_seat=known["that seat"])
        word = "amount" if isinstance(part, Count) and part.that else getattr(part, "which", "")
        if isinstance(part, Cards):
            word = f"{word} card"
        word = word.removeprefix("not-") or f"{getattr(part, 'whose', '')} seat"
        return evolve(part, bound=known[word]) if word in known else part

    return rebuilt(value, bind)


def misplaced(rules: Rules, effects: Iterable[Effect], *has: str) -> Iterator[str]:
    """For the `check` of some content: each effect that needs what that does not have.

    It may have "here", "this" figure, "you", a "card" that can be discarded and a "memory", and
    may "stay" in play, lie "unseen" or be "held" in a hand. One with a "chooser" is nobody's, but
    someone can gain or draw for it. Any effect can say what it `needs`.
    """
    nouns = {"area": words(rules).area, "player": words(rules).player}
    problems = dict(_LACKING)
    if words(rules).pieces and "you" in has:
        problems["this"] = 'is about "this" figure; for a {player}, write "you"'
    for effect in effects:
        lacking = dict.fromkeys(_lacking(rules, effect, effect, set(has)))
        yield from (f"'{name}' {problems[need].format_map(nouns)}" for name, need in lacking)


def _lacking(rules: Rules, part: Any, within: Effect, has: set[str]) -> Iterator[tuple[str, str]]:
    if isinstance(part, tuple):
        for item in part:
            yield from _lacking(rules, item, within, has)
    if not isinstance(part, (Effect, Term)):
        return
    within = part if isinstance(part, Effect) else within
    if isinstance(part, Effect) and not isinstance(part, Rule):
        # It may supply anything to its own parts, so only its word is taken.
        needs = stated(rules) if callable(stated := getattr(part, "needs", None)) else ()
        needs = [*needs, *(["here"] if getattr(part, "needs_region", False) else [])]
        yield from ((within.id, need) for need in needs if need not in has)
        has = (has | {"here", "you"}) - {"stay"}
    else:
        needs = getattr(part, "needs", lambda rules: ())(rules)
        is_deed = getattr(part, "resolves", False) and getattr(part, "whose", None) != "own"
        met = has | {"you"} if is_deed and "chooser" in has else has
        yield from ((within.id, need) for need in needs if need not in met)
    if isinstance(part, Effect) and not part.resolves:  # no event around it is in hand as it lasts
        has = has - {"that", "that card", "doer", "amount"}
    given = part.gives(rules) if hasattr(part, "gives") else {}
    for name, inner in _fields(part):
        yield from _lacking(rules, inner, within, has.union(given.get(name, ())))


def idle(rules: Rules, *kinds: str) -> list[str]:
    """For `selection_problems`: each entry with effects, of kinds that bring none into play."""
    return [
        f"the {kind} '{entry.id}' has effects, which act on no {kind}; put them on a card or figure"
        for kind in kinds
        for entry in rules.content(kind).values()
        if entry.effects
    ]


def one_off(effects: Iterable[Effect]) -> Iterator[str]:
    """For a `check`: a problem for each of these effects that does nothing when resolved."""
    for effect in effects:
        if not effect.resolves:
            yield f"'{effect.id}' is a lasting effect, and only one-off effects work in this place"


def lasting(effects: Iterable[Effect]) -> Iterator[str]:
    """For a `check`: a problem for each of these effects that would wait to be resolved in vain."""
    for effect in effects:
        if effect.resolves:
            yield f"'{effect.id}' happens once, so here it needs an `at` or a `when` around it"


def off_map(text: str) -> str:
    """The text of a card that lies in no area, and so counts things on the whole map."""
    text = re.sub(r"\b(?:Each|No) player [^.]*", lambda about: theirs(about[0]), text)
    return moved(text, "on the map")


def is_possible(effect: Effect, game: Board, source: Source) -> bool:
    return not isinstance(effect, Rule) or effect.is_possible(game, source)


def demand(effect: Effect, game: Board, source: Source) -> tuple[Hashable, int, int]:
    """As `Rule.demand`, which any effect may have."""
    return effect.demand(game, source) if hasattr(effect, "demand") else (None, 0, 0)


def is_useful(effects: Iterable[Effect], game: Board, source: Source) -> bool:
    """Whether any of some effects could be done, if only in part."""
    return any(is_possible(e, game, source) or demand(e, game, source)[2] > 0 for e in effects)


def can_pay(prices: Iterable[Effect], game: Board, source: Source) -> bool:
    """Whether all of some effects could be done in full, one after another."""
    owed = Counter[Hashable]()
    for price in prices:
        what, wanted, there = demand(price, game, source)
        owed[what] += wanted
        if owed[what] > there or not is_possible(price, game, source):
            return False
    return True


def is_used(rules: Rules, action: ActionType, kind: type[Effect]) -> bool:
    """Whether the game, or any content with such an effect, words a prompt with this action."""
    return type(action) in words(rules).prompts or uses_effect(rules, kind)


def uses_effect(rules: Rules, kind: Any) -> bool:
    """Whether any content has an effect of this class, however deep within it."""
    return bool(effects_in_use(rules, kind))
