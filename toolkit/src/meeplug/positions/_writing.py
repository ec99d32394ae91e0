"""From a game to a position."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from meeplug import (
    Card,
    CounterKind,
    Figure,
    FigureKind,
    Game,
    Hidden,
    PileKind,
    QuestionError,
    ScenarioError,
)
from meeplug._internal import (
    ALL,
    PileKey,
    plain_packs,
    plain_piece,
    plain_state,
    replaced,
    stored_state,
)

from ..redeals import reasked, serial_of
from ._building import build, empty_table
from ._cards import card_kinds, pool_of
from ._reading import NOBODY

Parts = dict[str, Any]
_INCIDENTAL = ("seed", "random", "serial", "decisions", "dice", "held")


def write(game: Game, *, viewer: str | None = None) -> dict[str, Any]:
    """A game as a position, ready for JSON, from which `build` gives the same game again.

    It holds every hand and deck. With a `viewer`, it holds only what that seat may know.
    """
    viewer = viewer if viewer is None else game.view(viewer, signs=False)["viewer"]
    known = game if viewer is None else _with_usual_ids(game.copy(), viewer).redeal(viewer, 0)
    selection, table, problem = _selection(known), _table(known), "it is not the same game"
    forms, piled = _piles(known, viewer), known._state.piles.items()
    unseen = {c.id for key, cards in piled for c in cards if not _is_seen(known, key, c, viewer)}
    ways = itertools.product(({}, {"unchecked": True}), forms, _courses(known))
    for unchecked, piles, course in ways:  # the plainest way of stating it comes first
        if piles is forms[0] and not unseen.isdisjoint(_texts(course.get("pending"))):
            continue  # a card that a step holds cannot be left to be dealt
        position = selection | course | table | {"piles": piles} | _past(known) | unchecked
        try:
            if _facts(build(game.rules, position), viewer) == _facts(known, viewer):
                return position
        except ScenarioError as error:
            problem = str(error)
    raise QuestionError(f"no position can state this game ({problem}); save it instead")


def _with_usual_ids(game: Game, viewer: str) -> Game:
    """An id that an earlier position gave to an unseen card would tell where that was stated."""
    state, start = game._state, empty_table(game.rules, game.seats, None, 0, True).game
    usual = {card.id: card.name for pile in start._state.piles.values() for card in pile}
    cards = itertools.chain(*state.piles.values(), *state.cards.values())
    used = {serial_of(card.id) for card in cards}
    vacant, swaps = sorted(id for id in usual if serial_of(id) not in used), {}
    for key, pile in state.piles.items():
        for card in pile:
            if usual.get(card.id) == card.name or _is_seen(game, key, card, viewer):
                continue
            if free := next((id for id in vacant if usual[id] == card.name), None):
                vacant.remove(free)
                swaps[card] = evolve(card, id=free)

    def swap(value: Any) -> Any:
        return swaps.get(value, value) if type(value) is Card else value

    state.piles.update({key: replaced(pile, swap) for key, pile in state.piles.items()})
    state.stack[:] = replaced(tuple(state.stack), swap)
    return game


def _facts(game: Game, viewer: str | None) -> Any:
    if viewer is not None:  # of a copy that is ours to change
        game._state.stack[:] = reasked(game, tuple(game._state.stack), viewer)
    facts = plain_state(game._state, game.rules._definitions)
    if viewer is not None:
        piles = game._state.piles.items()
        facts["piles"] = Counter((pool_of(game, k), c.name) for k, cards in piles for c in cards)
    return game.view(viewer), {key: facts[key] for key in facts if key not in _INCIDENTAL}


def _selection(game: Game) -> Parts:
    rules, packs = game.rules, plain_packs(game.rules)
    parts: Parts = {"game": rules.game, "expansions": list(rules.plugins)[1:]}
    parts |= {"options": dict(rules.options)} | ({"packs": packs} if packs else {})
    return parts | {"seats": list(game.seats), "seed": str(game.seed), "round": game.round}


def _courses(game: Game) -> list[Parts]:
    decision, result = game.decision, game.result
    course: Parts = {"phase": game.phase} if game.phase else {}
    if result is not None:
        return [course | {"result": {"winners": list(result.winners), "reason": result.reason}}]
    acted = _acted(game)
    turn = course | ({"to-act": decision.seat} if decision else {})
    others = [seat for seat in acted if not decision or seat != decision.seat]
    plain = [turn, turn | {"acted": others}] if decision and decision.menu else []
    plain += [course, course | {"acted": acted}] if decision and not decision.menu else []
    stack = plain_state(game._state, game.rules._definitions)["stack"]
    return [*(plain if course else ()), turn | {"pending": stack[::-1]}]


def _acted(game: Game) -> list[str]:
    outer, seats = game.phase.partition(".")[0], list[str]()
    for event in game.events():
        if (event.name, event.what) == ("phase_started", outer):
            seats = []
        elif event.name == "turn_started" and event.seat and event.seat not in seats:
            seats.append(event.seat)
    return seats


def _past(game: Game) -> Parts:
    state = game._state
    return {"events": [list(map(plain_piece, events)) for events in (*state.past, state.events)]}


def _table(game: Game) -> Parts:
    state, start = game._state, empty_table(game.rules, game.seats, None, game.seed, True).game
    links = {name: list(area.links) for name, area in game.areas.items()}
    is_changed = list(game.links.items()) != list(start.links.items())
    is_marked = any(area.marks for each in (game, start) for area in each.areas.values())
    tokens = dict.fromkeys(key for key, n in start._state.tokens.items() if n)
    tokens |= dict.fromkeys(key for key, n in state.tokens.items() if n)
    parts = {
        "areas": links if is_changed else {},
        "order": list(links) if is_changed else [],
        "layout": {name: list(a.position) for name, a in game.areas.items() if a.position},
        "marks": {name: list(area.marks) for name, area in game.areas.items() if is_marked},
        "figures": [
            *(_figure(game, figure, {"area": figure.area}) for figure in game.figures()),
            *(_figure(game, f, {"holder": by}) for by, held in state.held.items() for f in held),
        ],
        "tokens": [_tokens(*key, state.tokens.get(key, 0)) for key in tokens if ALL not in key],
        "hidden": [_hidden(piece) for piece in game.hidden.values()],
        "cards": [_card(game, card, None) for there in state.cards.values() for card in there],
        "counters": _by_seat({key: game.count(*key[::-1]) for key in _counters(game, start)}),
        "state": stored_state(state, game.rules)["slots"],
    }
    return {name: part for name, part in parts.items() if part}


def _declared(game: Game, kind: type[CounterKind | PileKind]) -> Iterator[PileKey]:
    for name, entry in game.content(kind).items():
        seats = [seat for seat in game.seats if entry.owner in (None, seat)]
        if not getattr(entry, "per_team", False):
            yield from ((name, seat) for seat in ([None] if entry.shared else seats))


def _counters(game: Game, start: Game) -> list[PileKey]:
    used = [key[::-1] for g in (game, start) for key, n in g._state.counters.items() if n]
    return [*_declared(game, CounterKind), *used]


def _by_seat(values: dict[PileKey, Any]) -> Parts:
    nested: Parts = {}
    for (name, seat), value in sorted(values.items(), key=lambda item: item[0][1] is None):
        (nested.setdefault(seat, {}) if seat else nested)[name] = value
    return nested


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, (dict, list)):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
    elif isinstance(data, str):
        yield data


def _is_seen(game: Game, key: PileKey, card: Card, viewer: str | None) -> bool:
    return viewer is None or viewer in card.seen_by or game.can_see(viewer, *key)


def _piles(game: Game, viewer: str | None) -> list[Parts]:
    """A viewer's unseen cards are left to be dealt; or else they are guessed."""
    start = empty_table(game.rules, game.seats, None, game.seed, True).game
    used = [key for g in (game, start) for key, cards in g._state.piles.items() if cards]
    counted: dict[PileKey, Any] = {}
    guessed: dict[PileKey, Any] = {}
    for key in (*_declared(game, PileKind), *used):
        cards = [(_card(game, c, key[1]), _is_seen(game, key, c, viewer)) for c in game.pile(*key)]
        seen = [card if is_seen else None for card, is_seen in cards]
        counted[key] = seen if any(seen) or not seen else len(seen)
        guessed[key] = [card if is_seen else card | {"guess": True} for card, is_seen in cards]
    return [_by_seat(counted), *([_by_seat(guessed)] if viewer else [])]


def _figure(game: Game, figure: Figure, place: Parts) -> Parts:
    entry = {"id": figure.id, "kind": figure.kind} | place
    if figure.owner != game.content(FigureKind)[figure.kind].owner:
        entry["owner"] = figure.owner or NOBODY
    wounds = {"wounds": figure.wounds} if figure.wounds else {}
    return entry | wounds | {"marks": list(figure.marks)}


def _hidden(piece: Hidden) -> Parts:
    entry = {key.replace("_", "-"): value for key, value in plain_piece(piece).items()}
    return {"owner": NOBODY, "seat": NOBODY} | entry


def _tokens(kind: str, area: str | None, owner: str | None, count: int) -> Parts:
    entry: Parts = {"kind": kind} | ({"area": area} if area else {})
    return entry | ({"owner": owner or NOBODY} if owner or not area else {}) | {"count": count}


def _card(game: Game, card: Card, holder: str | None) -> Parts:
    entry = {
        key.replace("_", "-"): value for key, value in plain_piece(card).items() if key != "owner"
    }
    if len(card_kinds(game.rules)[card.name]) == 1:
        del entry["kind"]
    printed = game.entry(card).owner
    if card.owner != (printed or holder) or (printed and holder not in (None, printed)):
        entry["owner"] = card.owner or NOBODY
    return entry | ({"slot": card.slot} if game.card(card) else {})
