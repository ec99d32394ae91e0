"""What is noted as a game is played: its scores, its events, and when each card first comes up."""

import itertools
from collections import Counter
from collections.abc import Iterable

from attrs import field, frozen

from meeplug import Action, Card, CardKind, Event, Game, PileKind, SelectionError, hooks

from . import about

Play = tuple[str, str, str]  # a card's kind and id, and who played it: a seat, or "" for the game
Source = tuple[str, str, str]  # a seat; and a rule, or else a card's id and kind
_LARGEST_MARGIN = 1e50  # so that sums of its squares are still numbers


@frozen
class Sighting:
    """A card was first offered to a `seat`, or turned up by the game, when `margins` stood so.

    `at_once` is how they moved during all the actions in which it was played or turned up.
    """

    kind: str
    id: str
    seat: str
    margins: dict[str, float]
    at_once: dict[str, float] = field(factory=dict)


@frozen
class Details:
    """`course` has each seat's score after each round. `drawn` counts cards that came to a hand."""

    scores: dict[str, int] = field(factory=dict)
    margins: dict[str, float] = field(factory=dict)
    sources: list[tuple[Source, int]] = field(factory=list)
    course: dict[str, list[int]] = field(factory=dict)
    drawn: list[tuple[about.Card, int]] = field(factory=list)
    events: dict[str, int] = field(factory=dict)
    sightings: list[Sighting] = field(factory=list)
    teams: dict[str, tuple[str, ...]] = field(factory=dict)


class Watcher:
    """Takes each action of a game. The first sighting of each of the `watched` cards is noted."""

    def __init__(self, game: Game, watched: Iterable[about.Card]) -> None:
        self._game, self._drawn = game, Counter[about.Card]()
        piles = game.content(PileKind).values()
        hands = [
            pile.id for pile in piles if pile.visible in ("holder", "team") and not pile.shared
        ]
        self._hands: dict[tuple[str, str], tuple[Card, ...]] = {
            (hand, seat): () for hand in hands for seat in game.seats
        }
        self._unseen: dict[str, list[str]] = {}  # the kinds, by id
        for kind, name in watched:
            self._unseen.setdefault(name, []).append(kind)
        self._sightings: list[Sighting] = []
        self._offered: set[Action] = set()
        self._told = 0
        self._look(None)

    def apply(self, action: Action) -> None:
        before = self._game.copy() if self._unseen or self._sightings else None
        self._game.apply(action)
        self._look(before)

    def _look(self, before: Game | None) -> None:
        game = self._game
        for key, old in self._hands.items():
            if (new := game.pile(*key)) is not old:
                had, self._hands[key] = {card.id for card in old}, new
                self._drawn.update((card.kind, card.name) for card in new if card.id not in had)
        if not self._unseen and not self._sightings:
            return
        events = game.events(whole_game=True)
        for event in events[self._told :]:
            if event.card:
                self._sight(event.card.name, event.seat or event.card.owner or "", before)
        if before is not None:
            self._note_changes(before, events[self._told :])
        self._told = len(events)
        if decision := game.decision:
            for action in [action for action in decision.actions if action not in self._offered]:
                self._offered.add(action)
                for name, value in action.fields.items():
                    if action.type.fields[name].type == "card":
                        self._sight(value, decision.seat, game)

    def _note_changes(self, before: Game, events: list[Event]) -> None:
        used = {e.card.name for e in events if e.card and e.name != hooks.card_discarded.__name__}
        if sightings := [seen for seen in self._sightings if seen.id in used]:
            old = _margins(before)
            for seen, (seat, new) in itertools.product(sightings, _margins(self._game).items()):
                seen.at_once[seat] = seen.at_once.get(seat, 0.0) + new - old[seat]

    def _sight(self, name: str, seat: str, then: Game | None) -> None:
        """The margins are from before the card can have had any effect."""
        for kind in self._unseen.pop(name, ()):
            self._sightings.append(Sighting(kind, name, seat, _margins(then) if then else {}))

    def details(self) -> Details:
        game, events = self._game, self._game.events(whole_game=True)
        score = about.score_counter(game.rules)
        return Details(
            scores={seat: game.count(seat, score) for seat in game.seats} if score else {},
            margins=_margins(game),
            sources=sorted(_sources(game, events, score).items()) if score else [],
            course=_course(game, events, score) if score else {},
            drawn=sorted(self._drawn.items()),
            events=dict(Counter(event.name for event in events)),
            sightings=self._sightings,
            teams=game.teams,
        )


def _margins(game: Game) -> dict[str, float]:
    graded = game.answered(hooks.margin)
    return {seat: _margin(game, seat) for seat in game.seats} if graded else {}


def _margin(game: Game, seat: str) -> float:
    """Rounded, since the last bits of a plugin's arithmetic differ between Pythons."""
    margin = hooks.margin(game, seat)
    if _is_measurable(margin):
        return round(float(margin), 9)
    answers = game.explain(hooks.margin.__name__, seat=seat).answers
    culprit = next((a for a in answers if not _is_measurable(a.value.value)), answers[-1])
    raise SelectionError(
        f"plugin '{culprit.plugin}' makes the margin of {seat} {margin!r} (seed {game.seed}), "
        "which cannot be averaged; its `margin` must answer a finite number"
    )


def _is_measurable(margin: float) -> bool:
    return abs(margin) < _LARGEST_MARGIN


def _sources(game: Game, events: list[Event], score: str) -> Counter[Source]:
    """The log knows every score's cause, but is only worth making if an event does not say."""
    cards = {e.id: e.kind for e in game.rules.entries() if isinstance(e, CardKind)}
    scored = [event for event in events if (event.name, event.what) == ("scored", score)]
    totals, found = Counter[str | None](), Counter[Source]()
    for event in scored:
        totals[event.seat] += event.amount
    told = all(event.cause for event in scored)
    if told and all(totals[seat] == game.count(seat, score) for seat in game.seats):
        changes = [(event, None) for event in scored]
    else:
        lines = game.log(bookkeeping=True)
        changes = [(line.event, line.cause) for line in lines if line.event.what == score]  # type: ignore[misc]
    for event, cause in changes:
        if event.seat and event.name in ("scored", "counter_set"):
            name = event.cause or (cause and (cause.name or cause.rule)) or ""
            found[event.seat, name, cards.get(name, "")] += event.amount
    return found


def _course(game: Game, events: list[Event], score: str) -> dict[str, list[int]]:
    running = dict.fromkeys(game.seats, 0)
    course: dict[str, list[int]] = {seat: [] for seat in game.seats}
    for event in events:
        if event.name == "round_started" and event.amount > 1:
            for seat in game.seats:
                course[seat].append(running[seat])
        elif (event.name, event.what) == ("scored", score) and event.seat in running:
            running[event.seat] += event.amount
    return {seat: [*course[seat], game.count(seat, score)] for seat in game.seats}


def plays_of(game: Game) -> tuple[Play, ...]:
    """Each `card_played`; and once, each card that the game itself only turned up."""
    played, turned_up = [], {}
    for event in game.events(whole_game=True):
        if (card := event.card) is None:
            continue
        if event.name == hooks.card_played.__name__:
            played.append((card, event.seat or event.owner or ""))
        elif event.seat is None and card.owner is None:
            turned_up[card.id] = card
    for card, _ in played:
        turned_up.pop(card.id, None)
    played += [(card, "") for card in turned_up.values()]
    return tuple((card.kind, card.name, seat) for card, seat in played)
