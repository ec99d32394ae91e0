"""Lasting effects on the actions of a turn: their prices, bans on them, and new ones."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Literal

from attrs import Factory, evolve, frozen

from meeplug import (
    Action,
    ActionType,
    Add,
    Board,
    Cost,
    Effect,
    Event,
    Field,
    Figure,
    FigureKind,
    Game,
    Instead,
    Refusal,
    Rules,
    Step,
    Steps,
    hookimpl,
    hooks,
    hookspec,
    unknown,
)

from . import _phrasing
from ._adjusting import Signed
from ._base import Rule, bound, can_pay, is_useful, parts_of
from ._blocks import INNER, Gate, keeping_you
from ._english import (
    a,
    denied,
    filled,
    is_command,
    joined,
    moved,
    plural,
    sentence,
    spaced,
    theirs,
    told,
)
from ._events import names_of, verbs
from ._holdings import DiscardThis, Gain
from ._lasting import Answerer, note_use, uses
from ._notes import events_of
from ._pieces import Figures, Name, Whose, is_of
from ._terms import ANYWHERE, HERE, Areas, Condition
from ._vocabulary import Source, here, used_by, words


def _stands_in(game: Board, source: Source, seat: str, where: Areas) -> bool:
    return any(f.owner == seat for area in where.find(game, source) for f in game.figures(area))


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class _OnActions(Rule):
    actions: tuple[Name, ...]
    whose: Whose = "any"
    standing: Areas | None = None
    figures: Figures | None = None
    if_: Condition | None = None
    where: Areas = ANYWHERE

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return {"if_": ("doer", *(["here"] if self._is_aimed(rules) else []))}

    @functools.cached_property
    def _is_about_that(self) -> bool:
        return any(getattr(part, "for_", "") == "that" for part in parts_of(self.if_))

    def _types(self, rules: Rules) -> list[type[ActionType]]:
        return [
            k for menu in rules.menus.values() for k in menu if {*names_of(k)} & {*self.actions}
        ]

    def _is_aimed(self, rules: Rules) -> bool:
        """Whether its `if` is about the area that an action names, and not about here."""
        return not self.where.is_everywhere or not words(rules).pieces

    def pattern(self, game: Board, source: Source, seat: str) -> dict[str, Any] | None:
        """The fields of the actions that it applies to; None if there are none."""
        if not is_of(self.whose, seat, source):
            return None
        if self.standing and not _stands_in(game, source, seat, self.standing):
            return None
        fields: dict[str, Any] = {"action": self.actions}
        terms = bound(self.if_, **{"that seat": seat}) if self._is_about_that else self.if_
        if self._is_aimed(game.rules):
            found = self.where.find(game, source)
            fields["area"] = [a for a in found if not terms or terms.holds(game, source, a)]
        elif terms and not terms.holds(game, source, here(game, source)):
            return None
        if self.figures:
            kinds = game.content(FigureKind).values()
            pieces = (Figure("", kind.id, "", kind.owner) for kind in kinds)
            fields["kind"] = [f.kind for f in pieces if self.figures.include(game, source, f)]
        if not all(fields.values()):
            return None
        if len(fields.get("area", ())) == len(game.areas):
            del fields["area"]  # so that it also matches an action that names no area
        return fields

    def worded(self, rules: Rules, template: str, **parts: str) -> str:
        who, several = _phrasing.players(self.whose, rules)
        if self.standing:
            has = "" if words(rules).pieces else f"with {a(words(rules).figure)}"
            place = spaced(has, _phrasing.place(self.standing, rules))
            who = (
                f"while you are {place}, you" if self.whose == "own" and place else f"{who} {place}"
            )
        what = _phrasing.one(evolve(self.figures, whose="any"), rules) if self.figures else ""
        deed = spaced(
            _phrasing.action_words(rules, self.actions), what, _phrasing.place(self.where, rules)
        )
        proviso = _phrasing.proviso(self.if_, rules)
        if self.where.scope != "here" and self._is_aimed(rules):
            proviso = moved(proviso, f"in that {words(rules).area}")
        they = "you" if self.whose == "own" else "they"
        return sentence(
            spaced(filled(template, several, who=who, deed=deed, they=they, **parts), proviso)
        )

    def problems(self, rules: Rules) -> Iterator[str]:
        known = [n for menu in rules.menus.values() for k in menu if k.pays for n in names_of(k)]
        for verb in self.actions:
            if verb not in known:
                free = f"'{verb}' is free, and must always be possible"
                yield free if verb in verbs(rules) else unknown("action", verb, known)
        if not self.actions:
            yield f"actions needs at least one of {', '.join(dict.fromkeys(known))}"
        for verb in set(self.actions).intersection(known):
            fields = {name for k in self._types(rules) if verb in names_of(k) for name in k.fields}
            if self.figures and "kind" not in fields:
                yield f"'{verb}' names no figure; leave `figures` out, or narrow `actions`"
            if not self.where.is_everywhere and "area" not in fields:
                yield f"'{verb}' names no area; for where its player is, write `standing`"
        if self.figures and not self.figures.is_by_kind:
            yield "an action names only a kind of figure, so `figures` can pick only by kind"


@frozen(kw_only=True)
class ChangeCosts(_OnActions):
    """Lasting: makes `actions` dearer or cheaper for `whose` players, or only the `first` of them.

    `where` is the area that an action names, and `figures` the kind. `standing` is where its
    player must have a figure.
    """

    add: Signed
    first: Literal["turn", "round"] | None = None

    @property
    def _is_choosy(self) -> bool:
        """Whether the first is one of only some actions, which no event tells from the rest."""
        return bool(self.first and (self.figures or not self.where.is_everywhere))

    def hookimpls(self) -> list[tuple[str, Answerer]]:
        watching = [("replace_step", self._note_first)] if self._is_choosy else []
        return [*Rule.hookimpls(self), *watching]

    def _note_first(self, source: Source, game: Board, step: Step) -> Instead | None:
        if step.name != "perform" or not isinstance(action := step.arguments.get("action"), Action):
            return None
        fields = self.pattern(game, source, seat := step.arguments["seat"])
        is_one = fields is not None and _matches(action, fields)
        return Instead(note_use(self, used_by(source, seat)), step) if is_one else None

    @hookimpl
    def action_costs(self, source: Source, game: Board, seat: str) -> Cost | None:
        if (fields := self.pattern(game, source, seat)) is None:
            return None
        if self._is_choosy:
            used = uses(game, self, source, events_of(game, self.first or ""))
            if any(event.seat == seat for event in used):
                return None
        elif self.first:
            taken = game.events(hooks.action_taken, this_turn=self.first == "turn")
            if any(event.seat == seat and event.what in self.actions for event in taken):
                return None
        return Cost(Add(self.add), **fields)

    def describe(self, rules: Rules) -> str:
        noun = _phrasing.counter_noun(rules, next((kind.pays for kind in self._types(rules)), ""))
        less = "less" if noun.one == noun.many else "fewer"
        price = f"{abs(self.add)} {noun(abs(self.add))} {'more' if self.add >= 0 else less}"
        if not self.first:
            return self.worded(rules, "{who} <pay> {price} to {deed}", price=price)
        first = f"the first time each {_phrasing.period(rules, self.first)}"
        return self.worded(
            rules, f"{{who}} <pay> {{price}} {first} that {{they}} {{deed}}", price=price
        )

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from _OnActions.problems(self, rules)
        if self.first and set(self.actions) - set(verbs(rules)):
            yield "first knows an action only by its first word"


@frozen(kw_only=True)
class Forbid(_OnActions):
    """Lasting: `whose` players cannot take these `actions`, picked as by `change-costs`."""

    @hookimpl
    def forbid(self, source: Source, game: Board, seat: str) -> Refusal | None:
        fields = self.pattern(game, source, seat)
        return None if fields is None else Refusal(self.describe(game.rules), **fields)

    @hookimpl
    def bans(self, source: Source, game: Board, seat: str) -> list[dict[str, Any]]:
        return list(filter(None, [self.pattern(game, source, seat)]))

    def describe(self, rules: Rules) -> str:
        return denied(self.worded(rules, "{who} cannot {deed}"))


@hookspec.contribute
def bans(game: Board, seat: str) -> list[dict[str, Any]]:
    """The values that each `forbid` effect bars to a seat, by field. Free actions obey them too.

    Asked by `unbanned`.

    Example:
        return [{"action": ["summon"], "area": ["norsca"]}]
    """
    return []


def _matches(action: Action, pattern: dict[str, Any]) -> bool:
    fields = all(action.fields.get(name) in pattern[name] for name in pattern.keys() - {"action"})
    return fields and bool({*names_of(action.type)}.intersection(pattern["action"]))


def unbanned[T](
    game: Board, seat: str, options: Iterable[tuple[Action, T]]
) -> list[tuple[Action, T]]:
    """Those options of a prompt that no `forbid` effect rules out, as it would on a turn."""
    barred = bans(game, seat)
    return [option for option in options if not any(_matches(option[0], ban) for ban in barred)]


@hookspec.contribute
def granted_actions(game: Board, seat: str) -> list[tuple[GrantAction, Source]]:
    """Each `action` effect in play that is a seat's to use, with its card or figure.

    Asked before each decision of a turn, if any content has such an effect.

    Example:
        return [(effect, card) for effect, card in borrowed(game, seat)]
    """
    return []


@hookspec.react("{seat} uses {what}.")
def granted_action_taken(game: Board, event: Event) -> Steps:
    """`seat` takes the action that the card or figure `what` grants. Its effects resolve next.

    Example:
        return backfire(event.seat) if event.what == "cursed-idol" else None
    """


@frozen(kw_only=True)
class GrantAction(Gate):
    """Lasting: on your turn, you may spend `cost` on an action that resolves `then`.

    With `whose = "any"`, it is for any player who has a figure in `where`.
    """

    id: ClassVar[str] = "action"
    cost: int = 1
    whose: Literal["own", "any"] = "own"
    where: Areas = Factory(lambda self: HERE if self.whose == "any" else ANYWHERE, takes_self=True)

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return dict.fromkeys(INNER, ("you", "stay"))

    def hookimpls(self) -> list[tuple[str, Answerer]]:
        return [("granted_actions", self._granted)]

    def _granted(self, source: Source, game: Board, seat: str) -> list[tuple[Effect, Source]]:
        if not is_of(self.whose, seat, source):
            return []
        if not self.where.is_everywhere and not _stands_in(game, source, seat, self.where):
            return []
        return [(self, used_by(source, seat))]

    def obstacle(self, game: Board, source: Source) -> str:
        """Why it cannot be taken now, unless its cost alone is too high; empty if it can."""
        if self.if_ and not self.holds(game, source):
            return sentence(f"it can be used only {_phrasing.proviso(self.if_, game.rules)}")
        paid = {price.counter for price in self.pay if isinstance(price, Gain)}
        shared = paid and paid & {kind.pays for kind in _granting(game.rules)}
        costs = [Gain(counter=name, amount=-self.cost) for name in shared]
        if not can_pay((*self.pay, *costs), game, source):
            return sentence(f"you cannot {self.price(game.rules)}")
        if self.once and not self.is_open(game, source):
            return f"It has been used up for this {_phrasing.period(game.rules, self.once)}."
        return "" if is_useful(self.then, game, source) else "It would do nothing now."

    def describe(self, rules: Rules) -> str:
        return keeping_you(self, lambda effect: effect._told(rules))

    def _told(self, rules: Rules) -> str:
        noun = _phrasing.counter_noun(rules, next((kind.pays for kind in _granting(rules)), ""))
        prices = [f"spend {self.cost} {noun(self.cost)}"] if self.cost else []
        price = joined(prices + ([self.price(rules)] if self.pay else []))
        then = told(self.then, rules, apart=True)
        if is_command(then):
            offer = f"may {price} to {then}" if price else f"may {then}"
        else:
            offer = f"may {price or 'use this'}. If you do, {then}"
        has = "" if words(rules).pieces else f"with {a(words(rules).figure)}"
        place = spaced(has, self.where.describe(rules)) if not self.where.is_everywhere else ""
        proviso, turn = _phrasing.proviso(self.if_, rules), words(rules).turn
        free = "" if self.cost else f", {words(rules).free}"
        if self.whose == "any":
            who = spaced(a(words(rules).player), place)
            return self.worded(
                rules, f"on their {turn}{free}", theirs(proviso), f"{who} {theirs(offer)}"
            )
        if place and words(rules).pieces:
            place = f"if you are {place}"
        else:
            place = place.replace("with", "if you have", 1)
        text = self.worded(rules, f"on your {turn}{free}", place, proviso, f"you {offer}")
        return text.replace(f" per {turn}, on your {turn}", f" on each of your {plural(turn)}", 1)

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from Gate.problems(self, rules)
        if not _granting(rules):
            yield "this game's turns take no actions from cards"
        if not (self.cost or self.once or self.pay or DiscardThis() in self.then):
            yield "it could be taken for ever; give it a cost, once or pay"
        if self.optional or self.else_:
            yield "an action is always a choice, so it takes neither `optional` nor `else`"


def _granting(rules: Rules) -> list[type[ActionType]]:
    return [k for menu in rules.menus.values() for k in menu if issubclass(k, GrantedAction)]


@functools.lru_cache(maxsize=64)
def _abilities(rules: Rules) -> dict[str, GrantAction]:
    """Each by the id of its card or figure, with a number after any that is not the first."""
    found: dict[str, GrantAction] = {}
    for entry in rules.entries():
        for effect in parts_of(entry.effects):
            if isinstance(effect, GrantAction):
                names = (f"{entry.id}-{n}" if n > 1 else entry.id for n in range(1, len(found) + 2))
                found[next(name for name in names if name not in found)] = effect
    return found


class GrantedAction(ActionType):
    """Subclass it with a `menu` and what it `pays`, and a turn offers what cards grant."""

    text = "use {ability}[ in {area}]"
    fields: ClassVar = {"ability": Field("word", _abilities), "area": Field("area")}

    def is_needed(self, rules: Rules) -> bool:
        return bool(self.menu and _abilities(rules))

    def _granted(
        self, game: Board, seat: str
    ) -> Iterator[tuple[tuple[str, str], GrantAction, Source]]:
        names = {id(effect): name for name, effect in _abilities(game.rules).items()}
        for effect, source in granted_actions(game, seat):
            yield (names[id(effect)], source.area or ""), effect, source

    def _named(self, game: Board, seat: str, action: Action) -> list[tuple[GrantAction, Source]]:
        """The copies that an action may mean, with any that can be used first."""
        wanted = tuple(action.fields.values())
        found = [
            (effect, source) for row, effect, source in self._granted(game, seat) if row == wanted
        ]
        return sorted(found, key=lambda pair: bool(pair[0].obstacle(game, pair[1])))

    def offers(self, game: Game, seat: str) -> Iterable[tuple[str, str]]:
        granted = self._granted(game, seat)
        return {row: None for row, effect, source in granted if not effect.obstacle(game, source)}

    def price(self, game: Game, seat: str, first: str) -> int:
        return _abilities(game.rules)[first].cost

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal | None:
        for effect, source in self._named(game, seat, action)[:1]:
            obstacle = effect.obstacle(game, source)
            return Refusal(obstacle, rule=game.entry(source).title) if obstacle else None
        return Refusal("Nothing in play grants you that action there.", rule="Granted actions")

    def subjects(self, game: Game, seat: str) -> Iterable[tuple[str, str | None]]:
        return [(source.name, source.area) for _, _, source in self._granted(game, seat)]

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        if not (found := self._named(game, seat, action)):  # a trigger has taken its card
            return None
        effect, source = found[0]
        game.emit(granted_action_taken, seat=seat, area=source.area, what=source.name)
        return effect.carried_out(source)

    def hint(self, game: Game, seat: str, action: Action) -> str:
        return told(_abilities(game.rules)[action.fields["ability"]].then, game.rules)[:-1]
