"""Effects that wait for an event or a moment, and one that stops an event."""

import functools
import inspect
from annotationlib import Format
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Literal

from attrs import Factory, evolve, frozen

from meeplug import (
    Board,
    Effect,
    Event,
    Game,
    Instead,
    Phase,
    Rules,
    Step,
    Steps,
    ask,
    hookimpl,
    hooks,
    proceed,
    resolve,
    step,
    unknown,
)

from . import _events, _phrasing
from ._base import THAT_MANY, Rule, bound, one_off, parts_of
from ._blocks import INNER, Gate, named_amount
from ._english import Noun, Tense, filled, moved, sentence, spaced, told
from ._happenings import Happening
from ._lasting import Answerer, Answers, Until
from ._pieces import Cards, Figures, Name, Whose, is_of
from ._terms import ANYWHERE, HERE, Areas, Condition, phase_id
from ._vocabulary import Source, chooser, here, phrase, placed_in, words


def _is_own(pieces: object) -> bool:
    return getattr(pieces, "which", "") in ("this", "you")


def usual_place(effect: Watching) -> Areas:
    """The default `where` of a trigger: here, unless it is about `this` piece or `you`."""
    return ANYWHERE if any(map(_is_own, (effect.by, effect.figures, effect.cards))) else HERE


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class _OnEvent(Gate):
    @functools.cached_property
    def _is_bound(self) -> bool:
        return any(_is_open_word(part) for part in parts_of(self))

    def at[G: _OnEvent](self: G, game: Board, event: Event) -> G:
        """With its words for the figures, players and amount of this event filled in."""
        if not self._is_bound:
            return self
        doer = _events.doer(game, event)
        that = event.figure or doer
        known = {"that": that.id if that else "", "doer": doer.id if doer else ""}
        known |= {"that seat": event.seat or "", "owner seat": (that and that.owner) or ""}
        known["that card"] = event.card.id if event.card else ""
        inner = {n: bound(getattr(self, n), amount=abs(event.amount), **known) for n in INNER}
        return evolve(self, **inner)


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class _Trigger(_OnEvent):
    ambush: bool = False

    @property
    def acts_unseen(self) -> bool:
        return self.ambush

    def enter(self, game: Board, source: Source) -> Steps:
        if self.ambush:
            return spring(self, source) if self.holds(game, source) else None
        return Gate.enter(self, game, source)

    def told_after(self, rules: Rules, moment: str, outcome: str) -> str:
        if not self.ambush:
            return self.worded(rules, moment, outcome)
        proviso = _phrasing.proviso(self.if_, rules)
        rest = outcome.removeprefix(proviso).removeprefix(", ")
        return f"Keep this hidden. {self.worded(rules, moment, proviso, f'reveal it: {rest}')}"

    def ambush_problems(self, rules: Rules) -> Iterator[str]:
        beside = (e for entry in rules.entries() if self in entry.effects for e in entry.effects)
        if self.ambush and any(effect.resolves for effect in beside):
            yield "its card does nothing until it is revealed; put the other effects in its `then`"
        if self.ambush and (self.optional or self.pay or self.once or self.else_):
            yield "asking would give an ambush away; put a `do` with these terms in its `then`"


@step
def spring(game: Game, effect: _Trigger, source: Source) -> Steps:
    """Reveal a card or token, unless another event just has, and resolve its ambush."""
    cards = [card for area in game.areas for card in game.face_down(area) if card.id == source.id]
    if source.id in game.hidden:
        game.reveal(game.hidden[source.id])
    elif not cards:
        return None
    for card in cards:
        game.play(card, card.area, by=card.owner)
    return resolve(effect.then, source)


def _is_open_word(part: object) -> bool:
    words = (getattr(part, "which", ""), getattr(part, "whose", ""), getattr(part, "for_", ""))
    return getattr(part, "that", False) is True or bool(
        {"that", "not-that", "doer", "owner"}.intersection(words)
    )


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Watching(_OnEvent):
    """The base for an effect that picks events."""

    id: ClassVar[str] = ""
    event: Name
    by: Whose | Literal["chosen"] | Figures = "any"
    figures: Figures | None = None
    cards: Cards | None = None
    what: tuple[Name, ...] = ()
    cause: tuple[Name, ...] = ()
    where: Areas = Factory(usual_place, takes_self=True)

    @functools.cached_property
    def happening(self) -> Happening:
        keys = ("event", "by", "figures", "cards", "what", "cause")
        return Happening(**{key: getattr(self, key) for key in keys})

    @property
    def _is_about_this(self) -> bool:
        return any(each and each.which == "this" for each in (self.figures, self.cards))

    def _takes_in(self, game: Board, source: Source, area: str) -> bool:
        return area in game.areas and self.where.include(game, source, area)

    def seen_from(self, game: Board, source: Source, event: Event) -> Source | None:
        """Its card or figure with the event's area as "here"; None if it is another event."""
        area = _events.area_of(self.event, event)
        if area is None:
            # An upgrade or an item comes into play nowhere, and is meant only if it is asked for.
            placed = phrase(game.rules, self.event) and _events.has_place(game.rules, self.event)
            unasked = event.name == "card_played" and not self.cards
            if unasked or (placed and not self.where.is_everywhere):
                return None
        elif not self._takes_in(game, source, area) and _events.has_place(game.rules, self.event):
            return None
        if event.card is not None and event.card.id == source.id and not self._is_about_this:
            return None
        if not self.happening.matches(game, source, event):
            return None
        if area and area != source.area and _events.has_place(game.rules, self.event):
            return placed_in(source, area)
        return source

    def needs(self, rules: Rules) -> Iterable[str]:
        return self.happening.needs(rules)

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        known, place = phrase(rules, self.event), _events.has_place(rules, self.event)
        parts = {
            "here": place,
            "doer": not known or known.has("who"),
            "amount": not known or known.noun,
            "that": not known or known.has("figure") or (known.has("who") and words(rules).pieces),
            "that card": not known or known.has("card"),
        }
        given = dict.fromkeys(INNER, ("stay", *(name for name, has in parts.items() if has)))
        return given | {"where": ("here",) if not place else ()}

    def clause(self, rules: Rules, tense: Tense = "present") -> str:
        text = _phrasing.happening(self.happening, rules, self.where, tense)
        if self.event == "card-played" and self.where.scope == "here":
            return text.replace(" a card", " another card")
        return text

    def in_its_words(self, text: str, rules: Rules) -> str:
        """The text of what follows, with the names that the event gives to things."""
        known = _phrasing.worded(rules, self.event)
        doer = self.by if isinstance(self.by, Figures) else None
        that = self.figures if known.has("figure") or not doer else doer
        usual = known.figure or words(rules).figure if known.has("figure") else words(rules).player
        text = text.replace("that figure", _again(that, rules, f"that {usual}"))
        usual = known.doer if known.has("figure") else f"that {usual}"
        text = text.replace("the doer", _again(doer, rules, usual))
        if self.event == "card-played":
            text = text.replace("discard that card", "cancel and discard that card")
        amount = Noun.of(known.noun or "point|points")
        text = named_amount(text, f"such {amount.one}", f"such {amount.many}")
        stays = self.where.scope == "here" or not _events.has_place(rules, self.event)
        return text if stays or _is_own(self.figures) else moved(text)

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from self.happening.check(rules)
        usual = self.where.is_everywhere or self.where.describe(rules) == "here"
        if not usual and not _events.has_place(rules, self.event):
            yield f"{self.event} happens in no {words(rules).area}; leave `where` out"


def _again(figures: Figures | None, rules: Rules, usual: str) -> str:
    if figures and figures.is_pointer:
        return _phrasing.pointed(figures, rules)
    return f"that {figures.noun(rules)}" if figures else usual


@frozen(kw_only=True)
class When(Watching, _Trigger):
    """Lasting: resolves `then` after an `event`, with the event's area as "here".

    `by` says whose deed it must be, and `figures` which figure it must concern. It must happen in
    `where`: here, unless it is about `this` figure or `you`. With `ambush`, its card is played
    face down, or its token waits hidden, and it is revealed then.
    """

    def needs(self, rules: Rules) -> Iterable[str]:
        return *Watching.needs(self, rules), *(["unseen"] if self.ambush else [])

    @property
    def sees_own_leaving(self) -> bool:
        return self._is_about_this

    def hookimpls(self) -> list[tuple[str, Answerer]]:
        return [(self.happening.hook, self._when)]

    def hookimpls_for(self, rules: Rules) -> Answers:
        if self.event in _events.event_names(rules):  # if not, `check` says so
            yield from Gate.hookimpls_for(self, rules)

    def _when(self, source: Source, game: Board, event: Event) -> Steps:
        there = self.seen_from(game, source, event)
        return self.at(game, event).enter(game, there) if there else None

    def describe(self, rules: Rules) -> str:
        outcome = self.in_its_words(self.outcome(rules), rules)
        when = _phrasing.worded(rules, self.event).when
        return self.told_after(rules, f"{when} {self.clause(rules)}", outcome)

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from (*Gate.problems(self, rules), *self.ambush_problems(rules))
        yield from Watching.problems(self, rules)
        is_gone = self.event in words(rules).endings and _is_own(self.figures)
        if is_gone and any(isinstance(part, Until) for part in parts_of(self.then)):
            yield "an `until` ends with its piece, which will have gone; use a token or mark"


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class At(_Trigger):
    """Lasting: resolves `then` at the start or end of a `phase`, a `round` or a `turn`.

    `whose` narrows a turn, whose player is then `that`. `ambush` is as for `when`.
    """

    phase: str
    moment: Literal["start", "end"] = "start"
    whose: Whose = "any"

    @functools.cached_property
    def _phase(self) -> str:
        return phase_id(self.phase)

    def needs(self, rules: Rules) -> list[str]:
        return [*Rule.needs(self, rules), *(["unseen"] if self.ambush else [])]

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return dict.fromkeys(
            INNER, ("stay", "that", "doer") if self._phase == "turn" else ("stay",)
        )

    def hookimpls(self) -> list[tuple[str, Answerer]]:
        if self._phase not in ("round", "turn"):
            return [("phase_started" if self.moment == "start" else "phase_ended", self._at_phase)]
        hooks = ("phase_started", "phase_ended", f"{self._phase}_started")
        return [(hook, self._at_moment) for hook in hooks]

    def _at_phase(self, source: Source, game: Board, event: Event) -> Steps:
        return self._now(source, game, event) if event.what == self._phase else None

    def _at_moment(self, source: Source, game: Board, event: Event) -> Steps:
        moment = words(game.rules).moment(game.rules, self._phase, self.moment)
        return self._now(source, game, event) if (event.name, event.what) == moment else None

    def _now(self, source: Source, game: Board, event: Event) -> Steps:
        if not is_of(self.whose, event.seat, source):
            return None
        return self.at(game, event).enter(game, source)

    def describe(self, rules: Rules) -> str:
        own, phase = words(rules), self._phase
        whose = {"own": "your", "enemy": f"each {own.rival}'s", "any": "each"}[self.whose]
        name = {"round": f"each {own.round}", "turn": f"{whose} {own.turn}"}.get(phase)
        when = f"at the {self.moment} of {name or _phrasing.phase_name(rules, phase)}"
        when = when.replace("each ", "any ") if self.once == "game" else when
        outcome = self.outcome(rules).replace("that figure", f"that {own.player}")
        return self.told_after(rules, when, outcome.replace("the doer", f"that {own.player}"))

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from (*Gate.problems(self, rules), *self.ambush_problems(rules))
        if self._phase not in (known := [*rules.phases, "round", "turn"]):
            yield unknown("phase", self.phase, known)
        elif self._phase in known[-2:] and not words(rules).moment(rules, self._phase, self.moment):
            yield f"this game does not announce the {self.moment} of a {self._phase}"
        if self.whose != "any" and self._phase != "turn":
            yield '`whose` goes with phase = "turn"'


@frozen(kw_only=True)
class Prevent(Watching):
    """Lasting: stops an `event` before it happens, or takes `amount` off it. `then` follows.

    It picks events as `when` does. It is paid for unasked, unless it is `optional`.
    """

    amount: int | None = None
    then: tuple[Effect, ...] = ()

    def hookimpls(self) -> list[tuple[str, Answerer]]:
        return [("intercept", self._intercept)]

    def _intercept(self, source: Source, game: Board, event: Event) -> Instead | None:
        if event.name != self.happening.hook or not (there := self.seen_from(game, source, event)):
            return None
        effect = self.at(game, event)
        return Instead(prevent(event, effect, there)) if effect.applies(game, there) else None

    def applies(self, game: Board, source: Source) -> bool:
        """Tell whether its condition holds, and it can still be used and paid for."""
        return self.holds(game, source) and self.is_open(game, source)

    def describe(self, rules: Rules) -> str:
        noun = Noun.of(_phrasing.worded(rules, self.event).noun)
        threat = self.clause(rules, "would").replace("be wounded", f"take {noun.many}")
        stop = "them" if f"take {noun.many}" in threat else "it"
        stop = stop if self.amount is None else f"{self.amount} of those {noun.many}"
        paid = f"{self.price(rules)} to " if self.pay else ""
        paid = f"you may {paid}" if self.optional else paid
        then = f". If you do, {told(self.then, rules)[:-1]}" if self.then else ""
        then = THAT_MANY.sub("the full amount of", then) if self.amount else then
        deed = f"{paid}prevent {stop}{then}"
        rest = ", ".join(filter(None, [_phrasing.proviso(self.if_, rules), deed]))
        return self.worded(rules, f"when {threat}", self.in_its_words(rest, rules))

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from (*Watching.problems(self, rules), *one_off((*self.then, *self.pay)))
        known = phrase(rules, self.event)
        if known and not known.stoppable:
            stoppable = [
                n for n in _events.event_names(rules) if getattr(phrase(rules, n), "stoppable", 0)
            ]
            yield f"{self.event} cannot be prevented; these can: {', '.join(stoppable)}"
        elif self.amount is not None and self.happening.hook not in _BY_AMOUNT:
            yield f"{self.event} can only be prevented whole; leave `amount` out"
        if self.else_:
            yield "it takes no `else`"
        if self.optional and self.happening.hook not in (*_REDONE, *words(rules).redoes):
            yield f"{self.event} cannot wait for a choice; leave `optional` out"


_BY_AMOUNT = ("figure_wounded", "tokens_placed", "tokens_removed", "scored")
_REDONE = (*_BY_AMOUNT, "figure_placed", "figure_moved", "figure_removed")


@step
def prevent(
    game: Game, event: Event, effect: Prevent | None = None, source: Source | None = None
) -> Steps:
    """Looks again, as an effect that works once may just have been used on another event."""
    if effect is None and (instead := hooks.intercept(game, event)):  # as release 0.2 saved it
        return instead.steps
    left = abs(event.amount) if event.name in _BY_AMOUNT else 1
    if effect and source and effect.applies(game, source):
        return prevent_next(event, left, ((effect, source),), ())
    return prevent_next(event, left, (), ())


@step
def prevent_next(
    game: Game,
    event: Event,
    left: int,
    waiting: tuple[tuple[Prevent, Source], ...],
    then: tuple[Step, ...],
) -> Steps:
    if left <= 0:
        return then
    if not waiting:
        if event.name not in _REDONE:
            return [*words(game.rules).redo(event), *then]
        amount = (left if event.amount > 0 else -left) if event.name in _BY_AMOUNT else None
        return [proceed(event, amount), *then]
    (effect, source), rest = waiting[0], waiting[1:]
    less = 0 if effect.amount is None else left - effect.amount
    then_too = (*then, *effect.carried_out(source))
    used = [prevented(event, effect.event, source), prevent_next(event, less, rest, then_too)]
    if not effect.optional:
        return used
    whom = f", for {game.entry(event.figure).title}" if event.figure else ""
    prompt = f"{game.entry(source).title}: {effect.describe(game.rules)} Do so now{whom}?"
    return ask.yes_no(chooser(game, source), prompt, used, prevent_next(event, left, rest, then))


@step
def prevented(game: Game, event: Event, name: str, source: Source) -> None:
    """It does nothing but give the log a line, as an event that is prevented has none."""


@hookimpl
def step_remarks(game: Board, step: Step) -> str | None:
    if step.function is not prevented or step.args[0].name == "scored":  # that has its own
        return None
    (event, name, source), title = step.args, game.rules.title
    known, area = _phrasing.worded(game.rules, name), title(_events.area_of(name, event) or "")
    parts = {"who": title(event.seat or ""), "area": area, "what": title(event.what)}
    parts |= {"where": f"in {area}" if area else "", "to": f"to {area}"}
    parts["figure"] = game.entry(event.figure).title if event.figure else ""
    deed = filled(known.other or known.text, False, "would", **parts)
    return sentence(f"{deed}, but {game.entry(source).title} applies")


@frozen(kw_only=True)
class SkipPhase(Rule):
    """Lasting: a `phase` does not take place, or not for `whose` players, while `if` holds."""

    phase: str
    whose: Whose = "any"
    if_: Condition | None = None

    @hookimpl
    def replace_phase(
        self, source: Source, game: Board, phase: str, seat: str | None
    ) -> Instead | None:
        if phase != phase_id(self.phase) or (self.whose != "any" and seat is None):
            return None
        holds = self.if_ is None or self.if_.holds(game, source, here(game, source))
        return Instead() if holds and is_of(self.whose, seat, source) else None

    def describe(self, rules: Rules) -> str:
        whom = f"for {_phrasing.players(self.whose, rules)[0]}" if self.whose != "any" else ""
        phase = _phrasing.phase_name(rules, phase_id(self.phase))
        return sentence(
            spaced(phase, "is skipped", whom, _phrasing.proviso(self.if_, rules, "while"))
        )

    def problems(self, rules: Rules) -> Iterator[str]:
        name = phase_id(self.phase)
        if name not in rules.phases:
            yield unknown("phase", self.phase, rules.phases)
        elif any(f"{kept}.".startswith(f"{name}.") for kept in (*words(rules).keeps, "setup")):
            yield f"the game cannot go on without the phase '{name}'"
        elif self.whose != "any" and not _is_by_seat(rules.phases[name]):
            yield f"the phase '{name}' is no one player's; leave `whose` out"


def _is_by_seat(phase: Phase) -> bool:
    signature = phase.step and inspect.signature(phase.step, annotation_format=Format.FORWARDREF)
    return signature is not None and "seat" in signature.parameters
