"""Cards and figures that act out of turn."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from attrs import frozen

from meeplug import (
    Action,
    Board,
    Card,
    Event,
    Field,
    Game,
    Interruption,
    Refusal,
    Rules,
    Steps,
    unknown,
)

from . import _events, _phrasing
from ._actions import granted_action_taken
from ._base import is_useful, misplaced, uses_effect
from ._blocks import INNER, Gate
from ._decks import discard_card
from ._english import sentence, spaced, told
from ._holdings import TakeCards
from ._pieces import Name, in_play
from ._terms import ANYWHERE, Areas, phase_id
from ._triggers import Watching
from ._vocabulary import Source, used_by, words

_ANY_TIME = ("action_taken", "turn_started", "phase_started")


@frozen(kw_only=True, slots=False, getstate_setstate=True)
class Interrupt(Watching):
    """You may play this card from your hand out of turn, to resolve `then` and discard it.

    That is after an `event`, picked as by `when`; as a `phase` begins; or else at any time. With
    `in-play`, it is an ability of a card or figure that is in play, and needs `once` or `pay`.
    Only `pay` is paid for it, and not a card's printed cost.
    """

    event: Name = ""
    phase: str = ""
    where: Areas = ANYWHERE
    in_play: bool = False

    def needs(self, rules: Rules) -> Iterable[str]:
        return "you", *([] if self.in_play else ["held"])

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return Watching.gives(self, rules) if self.event else dict.fromkeys(INNER, ("stay",))

    def is_due(self, event: Event) -> bool:
        """Whether a window after this event is for it, by what all can see."""
        if self.phase:
            return (event.name, event.what) == ("phase_started", phase_id(self.phase))
        return event.name == self.happening.hook if self.event else event.name in _ANY_TIME

    def fitted(self, game: Board, source: Source, event: Event) -> tuple[Interrupt, Source] | None:
        """It and its piece as they stand to an event; None if it cannot be used after that."""
        there = self.seen_from(game, source, event) if self.event else source
        if there is None or not self.is_due(event):
            return None
        effect = self.at(game, event)
        can = is_useful(effect.then, game, there) and effect.holds(game, there)
        return (effect, there) if can and effect.is_open(game, there) else None

    def describe(self, rules: Rules) -> str:
        moment = f"as {_phrasing.phase_name(rules, phase_id(self.phase))} begins"
        moment = f"when {self.clause(rules)}" if self.event else moment if self.phase else ""
        proviso, price = _phrasing.proviso(self.if_, rules), self.price(rules)
        then = f"{price} to {told(self.then, rules)}" if price else told(self.then, rules)
        then, proviso = (self.in_its_words(t, rules) if self.event else t for t in (then, proviso))
        if self.in_play:
            return self.worded(rules, moment or "at any time", proviso, f"you may {then}")
        moment = spaced(moment or "at any time", proviso)
        is_priced = any(getattr(e, "cost", 0) for e in rules.entries() if self in e.effects)
        free = ", without paying its cost" if is_priced else ""
        return sentence(f"play this from your hand {moment}{free}: {then}")

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from Gate.problems(self, rules)
        yield from Watching.problems(self, rules) if self.event else ()
        if self.event and self.phase:
            yield "give event or phase, not both"
        if self.phase and phase_id(self.phase) not in rules.phases:
            yield unknown("phase", self.phase, rules.phases)
        if any(self in token.effects for token in rules.content("token").values()):
            yield "a token cannot interrupt; put this on a card, a figure or a mark"
        if self.optional or self.else_:
            yield "it is always a choice, so it takes neither `optional` nor `else`"
        if self.in_play and not (self.once or self.pay):
            yield "it could be used for ever; give it once or pay"
        if not self.in_play:  # the card lies nowhere, and is gone at once
            has = {"you", "that", "that card", "doer", "amount"}
            is_placed = words(rules).pieces or (self.event and _events.has_place(rules, self.event))
            yield from misplaced(
                rules, self.then + self.pay, *has, *(["here"] if is_placed else [])
            )


@functools.lru_cache(maxsize=64)
def _interrupts(rules: Rules) -> dict[str, tuple[str, str | None, Interrupt]]:
    """Each with its content's id and owner, by that id, with a number after any but the first."""
    return {
        f"{entry.id}-{n}" if n > 1 else entry.id: (entry.id, entry.owner, effect)
        for entry in rules.entries()
        for n, effect in enumerate([e for e in entry.effects if isinstance(e, Interrupt)], 1)
    }


def _in_play(game: Board, seat: str, name: str) -> list[Source]:
    """A seat's pieces that are of some content, or bear it as a mark."""
    own = [game.sheet(seat), *(piece for piece in in_play(game) if piece.owner == seat)]
    return [piece for piece in own if name in (piece.name, *getattr(piece, "marks", ()))]


def _hand(game: Board, seat: str) -> tuple[Card, ...]:
    return game.pile("hand", seat) if "hand" in game.rules.content("pile") else ()


class UseInterrupt(Interruption):
    text = "interrupt with {ability}[ in {area}]"
    fields: ClassVar = {"ability": Field("word", _interrupts), "area": Field("area")}

    def is_needed(self, rules: Rules) -> bool:
        return bool(_interrupts(rules))

    def moments(self, rules: Rules) -> Iterator[str]:
        for _, _, effect in _interrupts(rules).values():
            # An unknown event or phase is the pack's fault, and `problems` says where it is.
            if effect.event in _events.event_names(rules):
                yield effect.happening.hook
            elif phase_id(effect.phase) in rules.phases:
                yield phase_id(effect.phase)
            else:
                yield from super().moments(rules)

    def seats(self, game: Game, event: Event) -> Iterable[str]:
        can_steal = uses_effect(game.rules, TakeCards)
        return [
            seat
            for seat in game.seats
            for name, owner, effect in _interrupts(game.rules).values()
            if effect.is_due(event)
            if (
                _in_play(game, seat, name)
                if effect.in_play
                else _hand(game, seat) and (can_steal or owner in (None, seat))
            )
        ]

    def _usable(
        self, game: Game, seat: str, event: Event
    ) -> dict[tuple[str, ...], tuple[Interrupt, Source]]:
        found: dict[tuple[str, ...], tuple[Interrupt, Source]] = {}
        for ability, (name, _, effect) in _interrupts(game.rules).items():
            held = [card for card in _hand(game, seat) if card.name == name]
            for piece in _in_play(game, seat, name) if effect.in_play else held:
                if pair := effect.fitted(game, used_by(piece, seat), event):
                    found.setdefault((ability, piece.area or ""), pair)
        return found

    def options(self, game: Game, seat: str, event: Event) -> Iterable[tuple[str, ...]]:
        return self._usable(game, seat, event)

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        name, _, effect = _interrupts(game.rules)[action.fields["ability"]]
        sentence = f"You lack it, or its terms are not met: {effect.describe(game.rules)}"
        if areas := {p.area for p in _in_play(game, seat, name)} - {None, action.fields["area"]}:
            sentence += f" Name where it is, as in 'in {min(map(str, areas))}'."
        return Refusal(sentence, rule=game.rules.title(name))

    def hint(self, game: Game, seat: str, action: Action) -> str:
        effect = _interrupts(game.rules)[action.fields["ability"]][2]
        text = told(effect.then, game.rules)[:-1]
        return effect.in_its_words(text, game.rules) if effect.event else text

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        found = self._usable(game, seat, self.event(game)).get(tuple(action.fields.values()))
        if found is None:  # a trigger has taken its card
            return None
        effect, source = found
        if effect.in_play or not isinstance(source, Card):
            game.emit(granted_action_taken, seat=seat, area=source.area, what=source.name)
            return effect.carried_out(source)
        played = game.play(source, by=seat)
        return [*effect.carried_out(source), discard_card(played)] if played else None
