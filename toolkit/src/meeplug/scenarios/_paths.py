"""Paths: the names by which a scenario reads and writes a position."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from attrs import frozen

from meeplug import (
    Between,
    CardKind,
    CounterKind,
    FigureKind,
    Game,
    PackError,
    PileKind,
    ScenarioError,
    ScenarioPath,
    slug,
    unknown,
)
from meeplug._internal import MAX_LIST, boolean, number, quoted, text
from meeplug.hooks import scenario_paths

_COUNT = Between(0, 10_000)


@frozen
class Assignment:
    name: str
    path: ScenarioPath
    ids: tuple[str, ...]
    value: Any


def _figures(game: Game, area: str, kind: str) -> int:
    return sum(figure.kind == kind for figure in game.figures(area))


def _set_figures(game: Game, area: str, kind: str, count: int) -> None:
    entry = game.content(FigureKind)[kind]
    if count and entry.owner is not None and entry.owner not in game.seats:
        raise ValueError(f"it belongs to {entry.owner}, who is not among the seats")
    there = [figure for figure in game.figures(area) if figure.kind == kind]
    for figure in there[count:]:
        game.remove(figure)
    for _ in range(count - len(there)):
        if game.place(kind, area) is None:
            elsewhere = [f for f in game.figures() if f.kind == kind and f.area != area]
            if entry.copies != 1 or not elsewhere:
                raise ValueError(f"the game has only {entry.copies} of them in all")
            game.move(elsewhere[0], area)


def _set_tokens(game: Game, area: str, kind: str, count: int) -> None:
    missing = count - game.tokens(kind, area)
    game.remove_tokens(kind, area, -missing)
    game.add_tokens(kind, area, missing)
    if game.tokens(kind, area) != count:
        raise ValueError("the supply does not allow that many, or they belong to seats")


def _hidden(game: Game, area: str) -> list[str]:
    pieces = [piece.kind for piece in game.hidden.values() if piece.area == area]
    return pieces + [card.name for card in game.face_down(area)]


FIGURES = ScenarioPath("areas.{area}.figures.{figure}", _figures, _set_figures)
TOKENS = ScenarioPath("areas.{area}.tokens.{token}", lambda g, a, k: g.tokens(k, a), _set_tokens)
_CORE = (
    FIGURES,
    TOKENS,
    ScenarioPath("tokens.{token}", lambda g, kind: sum(g.tokens(kind, area) for area in g.areas)),
    ScenarioPath("areas.{area}.hidden", _hidden, holds="ids"),
    ScenarioPath("order", lambda game: game.seats, holds="sequence", of="seat"),
    ScenarioPath("to-act", lambda g: g.decision.seat if g.decision else "", holds="id", of="seat"),
    ScenarioPath("over", lambda game: game.result is not None, holds="boolean"),
    ScenarioPath(
        "winners", lambda g: g.result.winners if g.result else (), holds="sequence", of="seat"
    ),
    ScenarioPath("round", lambda game: game.round),
)


def _counter_path(counter: CounterKind) -> ScenarioPath:
    name = counter.id
    if counter.shared:
        return ScenarioPath(
            name, lambda g: g.count(None, name), lambda g, n: g.set_count(None, name, n)
        )
    return ScenarioPath(
        f"seats.{{seat}}.{name}",
        lambda g, s: g.count(s, name),
        lambda g, s, n: g.set_count(s, name, n),
    )


def _pile_path(pile: PileKind) -> ScenarioPath:
    """Its ids are the seat, unless the pile is shared. A deck's order counts, and a hand's not."""
    return ScenarioPath(
        f"piles.{pile.id}" if pile.shared else f"piles.{{seat}}.{pile.id}",
        lambda game, seat=None: [card.name for card in game.pile(pile.id, seat)],
        lambda game, *given: _set_pile(game, pile.id, None if pile.shared else given[0], given[-1]),
        holds="sequence" if pile.visible == "nobody" else "ids",
    )


def _set_pile(game: Game, pile: str, seat: str | None, names: list[str]) -> None:
    """What the pile held goes to the box. A card is taken from there, or else from another pile."""
    entries = {entry.id: entry for entry in game.rules.entries() if isinstance(entry, CardKind)}
    in_play = {card.name for cards in game.cards_by_area.values() for card in cards}
    for card in game.pile(pile, seat):
        game.put(card, "box")
    for name in names:
        if name not in entries:
            raise ValueError(unknown("card", name, entries))
        here, piles = game.pile(pile, seat), game._state.piles
        keys = sorted(piles, key=lambda key: (key[0] != "box", game.can_see(key[1], *key)))
        copies = [card for key in keys for card in piles[key] if card.name == name]
        own = [card for card in copies if seat is None or card.owner in (None, seat)] or copies
        if spare := [card for card in own if card not in here]:
            game.put(spare[0], pile, seat)
        elif not copies and name not in in_play:
            game.create_cards([entries[name]], "box", owner=entries[name].owner or seat)
            game.put(game.pile("box")[-1], pile, seat)
        else:
            raise ValueError(f"no copy of {name} is left")


def paths_of(game: Game) -> list[ScenarioPath]:
    counters = map(_counter_path, game.content(CounterKind).values())
    piles = map(_pile_path, game.content(PileKind).values())
    paths = (*counters, *piles, *_CORE, *scenario_paths(game.rules))
    return list({path.pattern: path for path in paths}.values())


def assignments(game: Game, table: Any, writing: bool) -> list[Assignment]:
    """A nested table as checked paths and values."""
    if not isinstance(table, Mapping):
        raise ScenarioError(f"expected a table of paths, not {quoted(table)}")
    paths = paths_of(game)
    found: dict[str, Assignment] = {}
    if not table:
        raise ScenarioError("the table is empty; name a value, such as 0")
    for words, value in _spelt_out(game, paths, table, writing):
        path, ids = resolved(game, paths, words, writing)
        name = ".".join(words)
        if name in found:
            raise ScenarioError(f"{name} is given twice")
        if writing and path.write is None:
            raise ScenarioError(f"{name} is read only")
        try:
            found[name] = Assignment(name, path, ids, _value(game, path, value, name))
        except PackError as error:
            raise ScenarioError(str(error)) from None
    return list(found.values())


def _spelt_out(
    game: Game, paths: list[ScenarioPath], table: Mapping[str, Any], writing: bool
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """An empty table, as in `tokens = {}`, is 0 of each kind. A null is a path left out."""
    for words, value in _flattened(table, (), game.areas):
        if not isinstance(value, Mapping):
            if value is not None or not writing:
                yield (words, value)
            continue
        counts = [
            (path, parts)
            for path, parts in _fitting(game, paths, words, writing)
            if len(parts) == len(words) + 1 and parts[-1][0] == "{" and path.holds == "number"
        ]
        if not counts and not writing:
            raise ScenarioError(f"{'.'.join(words)} is empty; name a value, such as 0")
        for path, parts in counts:
            for name in _ids(game, parts[-1][1:-1], seated=True):
                ids = resolved(game, paths, (*words, name), writing)[1]
                if path is TOKENS and any(game.tokens(name, ids[0], s) for s in game.seats):
                    continue  # seats' tokens have paths of their own
                if not writing or path.read(game, *ids):
                    yield (*words, name), 0


def _flattened(
    table: Mapping[str, Any], start: tuple[str, ...], areas: Container[str]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        # A position's areas keep the host's own spelling.
        parts = [key] if key in areas else str(key).split(".")
        words = (*start, *(word if word in areas else slug(word) or word for word in parts))
        if isinstance(value, Mapping) and value:
            yield from _flattened(value, words, areas)
        else:
            yield words, value


def _ids(game: Game, kind: str, seated: bool = False) -> Any:
    if kind == "area":
        return game.areas
    return game.seats if kind == "seat" and seated else game.rules.content(kind)


def _fitting(
    game: Game, paths: list[ScenarioPath], words: tuple[str, ...], writing: bool
) -> list[tuple[ScenarioPath, list[str]]]:
    """The paths that begin with these words, each with its own."""
    fitting = [(path, path.pattern.split(".")) for path in paths]
    for depth, word in enumerate(words):
        choices: dict[str, list[tuple[ScenarioPath, list[str]]]] = {}
        what = "path"
        for path, parts in fitting:
            if depth < len(parts):
                part = parts[depth]
                what = part[1:-1] if part[0] == "{" else what
                seated = writing or words[0] in ("seats", "piles")
                for choice in _ids(game, part[1:-1], seated) if part[0] == "{" else [part]:
                    choices.setdefault(choice, []).append((path, parts))
        if word not in choices:
            place = f"{'.'.join(words[:depth])}: " if depth else ""
            raise ScenarioError(place + unknown(what, word, choices))
        fitting = choices[word]
    return fitting


def resolved(
    game: Game, paths: list[ScenarioPath], words: tuple[str, ...], writing: bool
) -> tuple[ScenarioPath, tuple[str, ...]]:
    fitting = _fitting(game, paths, words, writing)
    for path, parts in fitting:
        if len(parts) == len(words):
            return path, tuple(w for w, part in zip(words, parts, strict=True) if part[0] == "{")
    raise ScenarioError(
        f"{'.'.join(words)} is not a whole path; go on as in {fitting[0][0].pattern}"
    )


def _value(game: Game, path: ScenarioPath, value: Any, where: str) -> Any:
    if path.holds == "number":
        return number(value, where, _COUNT)
    if path.holds == "boolean":
        return boolean(value, where)
    items = list(value) if path.holds != "id" and isinstance(value, (list, tuple)) else [value]
    if len(items) > MAX_LIST:
        raise ScenarioError(f"{where}: it has more than {MAX_LIST:,} items, the limit")
    names = [slug(text(item, where)) for item in items]
    for name in names:
        if path.of and name not in _ids(game, path.of) and (name or path.holds != "id"):
            raise ScenarioError(f"{where}: {unknown(path.of, name, _ids(game, path.of))}")
    return names[0] if path.holds == "id" else names
