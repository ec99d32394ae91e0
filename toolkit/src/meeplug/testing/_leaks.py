"""Whether what a seat is shown depends on anything that it cannot see."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from meeplug import Card, CardKind, Event, Game, Interruption, PileKind, Random, slug
from meeplug._internal import loop, slot_views
from meeplug.hooks import event_remarks, step_remarks

from ..explanations._log import sentence
from ..explanations._record import entries_of, moment_of
from ..explanations._recorder import REMARK
from ._playing import Record
from ._report import FaultError, Finding
from ._snapshots import first_differences
from ._whereabouts import all_cards

_ADVICE = "if a rule reveals it, announce that with an event"


def check_redeals(record: Record, game: Game) -> None:
    """A seat must be shown the same when all that it cannot see is dealt again."""
    actor = game.decision.seat if game.decision else None
    other = game.seats[game.decisions % len(game.seats)]
    for seat in dict.fromkeys([actor, other, None]):
        twin = game.redeal(seat, record.seed + game.decisions + 1)
        twin._decision = loop.current_decision(twin)
        if places := first_differences(_shown(game, seat), _shown(twin, seat)):
            raise FaultError(
                "leak",
                f"{record.where(game.decisions)}: what {seat or 'a spectator'} is shown depends on "
                f"hidden cards or pieces, or on the seed, in: {places}",
            )


def check_remarks(record: Record, game: Game) -> None:
    """The log is public, so its remarks must be the same when all that is hidden is dealt again."""
    entries = enumerate(entries_of(game))
    kinds = {(e.event.name, e.cause and e.cause.rule): (n, e) for n, e in entries if e.remarks}
    for index, entry in kinds.values():
        is_ours = entry.event.name == REMARK and entry.event.what  # and so from no remarks hook
        if is_ours or (moment := moment_of(game, index)[0]) is None:
            continue
        then = game.at_line(index).redeal(None, record.seed + index)
        if entry.event.name == REMARK and moment.step:
            same = entry.remarks[0] in step_remarks(then, moment.step)
        else:
            same = list(entry.remarks) == event_remarks(then, entry.event, moment.rolled)
        if not same:
            problem = f'the remark "{" ".join(entry.remarks)}" in the log depends on hidden cards'
            raise FaultError("leak", f"seed {record.seed}: {problem}; {_ADVICE}")


def _shown(game: Game, seat: str | None) -> dict[str, Any]:
    view = game.view(seat)
    try:
        json.dumps(view)
    except (TypeError, ValueError) as error:
        problem = f"a view is not ready for JSON ({error}); see the gauges and each state's `view`"
        raise FaultError("view", problem) from None
    menu = game.rules._menus.by_name.get(game.decision.menu, ()) if game.decision else ()
    windows = [kind for kind in menu if isinstance(kind, Interruption)]
    offered = (view["decision"] or {}).get("actions", [])
    return view | {
        "gauges": {f"{gauge['label']} ({n})": gauge for n, gauge in enumerate(view["gauges"], 1)},
        "signs": {f"{gauge['label']} ({n})": gauge for n, gauge in enumerate(view["signs"], 1)},
        "hints": [game.hint(action) for action in offered[:3]],
        "the seats that may interrupt": [[*each.seats(game, each.event(game))] for each in windows],
    }


class Secrets:
    """Follows a game for what a re-deal cannot find: secrets that a plugin has copied."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._entries = [e for e in record.rules.entries() if isinstance(e, CardKind)]
        # An id that two kinds of content share may mean the one that is no secret.
        kinds = Counter(entry.id for entry in record.rules.entries())
        self._unseen = {entry.id for entry in self._entries if kinds[entry.id] == 1}
        self._told = 0
        self._before: Game | None = None
        self._public: dict[str, Any] = {}
        self.doubts: list[Finding] = []

    def follow(self, game: Game) -> Game:
        events = game._state.all_events(self._told)
        if self._before and game.hidden:
            _check_places(self._record, self._before, game)
        self._note_seen(game, events)
        public = slot_views(game, None)
        for plugin, shown in public.items():
            if shown != self._public.get(plugin):
                self._check_names(game, plugin, shown)
                self._check_cause(game, plugin, shown, events)
        self._told += len(events)
        self._before, self._public = game.copy(), public
        return game

    def _note_seen(self, game: Game, events: list[Event]) -> None:
        state = game._state
        piles = [cards for key, cards in state.piles.items() if game.can_see(None, *key)]
        self._unseen -= {card.name for cards in (*piles, *state.cards.values()) for card in cards}
        for event in events:
            names = {event.card.name if event.card else event.cause, *event.what.split()}
            for name in sorted(names & self._unseen):
                if holder := _holder(game, name):
                    problem = f"the event {event.name} names {name}, which {holder} holds unseen"
                    advice = "every event is public, so that reveals it"
                    self.doubts.append(Finding("leak", f"{problem}; {advice}", "", "warning"))
            self._unseen -= names

    def _check_names(self, game: Game, plugin: str, shown: Any) -> None:
        words = {slug(text.partition("#")[0]) for text in _texts(shown)}
        for card in all_cards(game) if words & self._unseen else ():
            if card.name in words & self._unseen and not self._lists_all(card, words):
                problem = f"the state of '{plugin}' shows everyone the unseen card {card.name}"
                where = self._record.where(game.decisions)
                raise FaultError("leak", f"{where}: {problem}; {_ADVICE}", plugin)

    def _lists_all(self, card: Card, words: set[str]) -> bool:
        return all(entry.id in words for entry in self._entries if entry.kind == card.kind)

    def _check_cause(self, game: Game, plugin: str, shown: Any, events: list[Event]) -> None:
        """With other hidden cards but the same public events, the same must be shown."""
        before = self._before
        if before is None or before.decision is None:
            return
        twin = before.redeal(before.decision.seat, game.decisions)
        state = twin._state
        state.seed, state.random = before.seed, Random(before._state.random.state)
        twin.apply(self._record.actions[before.decisions])
        if state.all_events(self._told) == events and slot_views(twin, None)[plugin] != shown:
            problem = f"what the state of '{plugin}' shows everyone depends on hidden cards"
            where = self._record.where(game.decisions)
            raise FaultError("leak", f"{where}: {problem}; {_ADVICE}", plugin)


def _check_places(record: Record, before: Game, after: Game) -> None:
    """With a hidden piece elsewhere, the log must be the same, unless that place is ruled out."""
    decision, chance = before.decision, Random.derived("places", record.seed, after.decisions)
    assert decision is not None
    action, twin = before.parse(record.actions[before.decisions]), before.copy()
    real = chance.choice(list(after.hidden.values()))
    old, is_hiders = before.hidden.get(real.id), before.shares_secrets(decision.seat, real.seat)
    if old and (decision.menu or not is_hiders):  # a prompt's options are made for the true place
        with twin.editing():
            twin.move_hidden(old, chance.choice(old.could_be_in), old.could_be_in)
    is_move = is_hiders and decision.secret and real != old  # any other should look the same
    offered = twin.decision.actions if twin.decision else ()
    if not (alike := [a for a in offered if a == action or (is_move and a.type is action.type)]):
        return
    twin.apply(chance.choice(alike))
    other = twin.hidden.get(real.id)
    if other and other.area != real.area and other.area in real.could_be_in:
        start = len(entries_of(before))
        for line, otherwise in zip_longest(_told(after, start), _told(twin, start)):
            if line != otherwise:
                told = f'"{(line or otherwise)[0]}" depends on where the hidden {real.kind} is'
                advice = "leave that out of events, or make it known with `kit.disclose`"
                raise FaultError("leak", f"{record.where(after.decisions)}: {told}; {advice}")


def _told(game: Game, start: int) -> list[tuple[str, Any]]:
    """List all that has become public from one entry of the log on, each with some words for it."""
    entries = entries_of(game)[start:]
    texts = [" ".join([sentence(game.rules, e.event), *e.remarks]).strip() for e in entries]
    told = [(text or e.event.name, e.event) for text, e in zip(texts, entries, strict=True)]
    return [*told, ("a spectator's view", game.view())]


def _holder(game: Game, name: str) -> str | None:
    for (pile, seat), cards in game._state.piles.items():
        entry = game.content(PileKind).get(pile)
        is_hand = entry and entry.visible in ("holder", "team")
        if is_hand and any(card.name == name for card in cards):
            return seat
    return None


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, tuple, dict)):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)
